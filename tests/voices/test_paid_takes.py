import email.utils
import logging
import subprocess
import sys
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from speechgrid.core.audio import Audio
from speechgrid.core.catalogue import Attribute
from speechgrid.core.errors import InputError, ServiceError
from speechgrid.core.models import ModelStore
from speechgrid.pipeline.paid_takes import unpaid_requests
from speechgrid.planning.planner import make_plan
from speechgrid.voices import http
from speechgrid.voices.openai import OpenAI
from speechgrid.voices.registry import describe_voice
from speechgrid.voices.takes import TakeRequest, TakeStore
from support.recipes import write_recipe
from support.speech_service import KEY, OPENAI_PATH, VISPARK_PATH, Answer, SpeechService, tone, vispark_success

SAD = Attribute("emotion.sad", {"en": "sad"}, "Sad.", ("prompted",), instruction={"en": "in a sad tone"})
EMPHASIS = Attribute(
    "stress.emphasis", {"en": "x"}, "x", ("prompted",), instruction={"en": "stressing the word {word}"}
)
both_engines = pytest.mark.parametrize("voice", ["openai/coral", "vispark/girl"])


def ask(voice="openai/coral", text="The bus is late.", directions=(), word=None):
    return TakeRequest(describe_voice(voice), text, "en", directions, word)


def carrying(voice, wav):
    return Answer(body=vispark_success(wav) if voice.startswith("vispark") else wav)


@pytest.fixture
def service(monkeypatch):
    with SpeechService() as service:
        service.configure(monkeypatch)
        yield service


@pytest.fixture(autouse=True)
def waits_s(monkeypatch):
    waits = []
    monkeypatch.setattr(http, "time", SimpleNamespace(sleep=waits.append, time=time.time, monotonic=time.monotonic))
    return waits


@pytest.fixture
def store(tmp_path, service):
    return TakeStore(tmp_path / "takes")


def test_openai_request_follows_the_contract(service, store, models):
    request = ask(directions=(SAD, EMPHASIS), word="late")
    store.fetch([request, ask()], models)
    directed, neutral = service.received
    assert (directed.path, directed.headers["Authorization"]) == (OPENAI_PATH, f"Bearer {KEY}")
    plain = {"model": "gpt-4o-mini-tts", "input": "The bus is late.", "voice": "coral", "response_format": "wav"}
    instructions = 'Read the text in a sad tone and stressing the word "late". Do not change its words.'
    assert (neutral.body, directed.body) == (plain, {**plain, "instructions": instructions})
    assert store.load(request).audio.pcm_sha256() == tone(directed.body).pcm_sha256()


def test_vispark_request_follows_the_contract(service, store, models):
    request = ask("vispark/boy", "It is [very] late.", (SAD,))
    store.fetch([request], models)
    (sent,) = service.received
    assert (sent.path, sent.headers["X-API-Key"]) == (VISPARK_PATH, KEY)
    assert sent.body == {"size": "large", "text": "[sad] It is (very) late.", "voice": "boy"}
    assert store.load(request).audio.pcm_sha256() == tone(sent.body).pcm_sha256()


def test_a_take_is_bought_once_and_then_needs_no_key(service, store, models, monkeypatch):
    requests, done = [ask(directions=(SAD,)), ask(), ask()], []
    assert store.missing(requests) == requests[:2]
    assert not store.folder.exists()
    store.fetch(requests, models, done.append)
    monkeypatch.delenv("OPENAI_API_KEY")
    store.fetch([*requests, ask(directions=(replace(SAD, instruction={"en": "sadly"}),))], models)
    assert (len(service.received), done, store.missing(requests)) == (2, requests[:2], [])


def test_rival_builds_buy_each_take_once(service, store, models):
    requests = [ask(text=f"Gate {number}.") for number in range(6)]
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: TakeStore(store.folder).fetch(requests, models), range(3)))
    assert sorted(sent.body["input"] for sent in service.received) == [request.text for request in requests]


def test_a_failure_keeps_what_was_bought_before_it(service, store, models):
    first, second = ask(), ask(text="So is the train.")
    service.queue(Answer(body=tone({"text": "x"}).encode("wav")), Answer(400, {"error": {"message": "Bad voice"}}))
    with pytest.raises(ServiceError, match="answered 400: Bad voice"):
        store.fetch([first, second], models)
    assert (store.missing([first, second]), len(service.received)) == ([second], 2)


@both_engines
def test_busy_service_is_retried_after_the_wait_it_asks_for(voice, service, store, models, waits_s):
    date = email.utils.formatdate(time.time() + 100, usegmt=True)
    service.queue(*(Answer(429, headers={"Retry-After": value}) for value in ("7", date)), Answer(500), Answer(503))
    store.fetch([ask(voice)], models)
    assert waits_s == [7, pytest.approx(85, abs=15), 4, 8]
    assert store.load(ask(voice)).audio.duration_s == 1


@both_engines
@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ([Answer(502, b"Bad gateway")] * 5, r"answered 502: Bad gateway \(5 tries\)"),
        ([Answer(429, headers={"Retry-After": "3600"})], "wait 3600 s"),
        ([Answer(200, {"status": "error", "error": {"message": "No units left"}})], "in place of audio: No units left"),
        ([Answer(200, {"status": "success", "data": {"status": False, "content": "Too long"}})], "audio: Too long"),
        ([Answer(200, b"<html>Sign in</html>")], "in place of audio"),
        ([Answer(401)], "_API_KEY"),
        (None, "empty audio"),
    ],
)
def test_a_refusal_is_reported_and_the_next_run_asks_again(voice, answers, message, service, store, models):
    answers = answers or [carrying(voice, b"")]
    service.queue(*answers)
    with pytest.raises(ServiceError, match=message):
        store.fetch([ask(voice)], models)
    assert (len(service.received), store.missing([ask(voice)])) == (len(answers), [ask(voice)])
    store.fetch([ask(voice)], models)
    assert store.missing([ask(voice)]) == []


@both_engines
@pytest.mark.parametrize("fault", ["timed out after", "gateway", "broke off", "silence", "empty or damaged"])
def test_a_request_that_may_have_been_charged_waits_for_the_user(voice, fault, service, store, models, monkeypatch):
    answer = {
        "timed out after": Answer(hang=True),
        "gateway": Answer(504),
        "broke off": replace(carrying(voice, tone({"text": "x"}).encode("wav")), cut=True),
        "silence": carrying(voice, Audio(np.zeros(8000), 8000).encode("wav")),
        "empty or damaged": carrying(voice, Audio(np.zeros(0), 8000).encode("wav")),
    }[fault]
    service.queue(answer)
    monkeypatch.setenv("SPEECHGRID_TIMEOUT_S", "0.5" if answer.hang else "")
    with pytest.raises(ServiceError, match=f"{fault}.*may have been charged"):
        store.fetch([ask(voice)], models)
    monkeypatch.delenv("SPEECHGRID_TIMEOUT_S")
    (marker,) = store.folder.glob("*.pending")
    with pytest.raises(ServiceError, match=marker.name):
        store.fetch([ask(voice)], models)
    marker.unlink()
    store.fetch([ask(voice)], models)
    assert (len(service.received), store.missing([ask(voice)])) == (2, [])


def test_a_build_killed_during_a_request_does_not_repeat_it(service, store, models):
    service.queue(Answer(hang=True))
    code = (
        "import pathlib, sys; from speechgrid.voices.takes import *; from speechgrid.voices.registry import *\n"
        "request = TakeRequest(describe_voice('openai/coral'), 'The bus is late.', 'en')\n"
        "TakeStore(pathlib.Path(sys.argv[1])).fetch([request], ModelStore.open())"
    )
    with subprocess.Popen([sys.executable, "-c", code, store.folder]) as build:
        while not service.received and build.poll() is None:
            time.sleep(0.02)
        build.kill()
    with pytest.raises(ServiceError, match="may have been charged"):
        store.fetch([ask()], models)
    assert len(service.received) == 1


def test_an_unreachable_service_leaves_nothing_in_doubt(store, models, monkeypatch, waits_s):
    with SpeechService() as stopped:
        stopped.configure(monkeypatch)
    with pytest.raises(ServiceError, match="could not be reached"):
        store.fetch([ask()], models)
    assert (waits_s, list(store.folder.glob("*.pending"))) == ([1, 2, 4, 8], [])


@both_engines
@pytest.mark.parametrize("status", [302, 307])
def test_a_key_does_not_follow_a_redirect(voice, status, service, store, models):
    with SpeechService() as other:
        service.queue(Answer(status, headers={"Location": other.url + OPENAI_PATH}))
        with pytest.raises(ServiceError, match="redirect"):
            store.fetch([ask(voice)], models)
        assert other.received == []


@both_engines
def test_the_key_reaches_no_message_log_or_file(voice, service, store, models, caplog, capfd):
    caplog.set_level(logging.DEBUG)
    told = []
    for status, body in [(400, {"error": f"Bad key '{KEY}'."}), (200, {"detail": KEY[:20]}), (401, KEY.encode())]:
        service.queue(Answer(status, body))
        with pytest.raises(ServiceError) as caught:
            store.fetch([ask(voice)], models)
        told += traceback.format_exception(caught.value)
    service.queue(carrying(voice, tone({"text": "x"}).encode("wav") + b"note\x20\0\0\0" + KEY.encode()))
    store.fetch([ask(voice)], models)
    files = [file.read_text("latin-1") for file in store.folder.iterdir()]
    everything = "".join([*told, *files, caplog.text, *capfd.readouterr()])
    assert "Bad key [key]" in everything
    assert KEY[:16] not in everything


@pytest.mark.parametrize(
    ("settings", "request_", "message"),
    [
        ({"OPENAI_API_KEY": "sk-one\ntwo"}, ask(), "OPENAI_API_KEY holds"),
        ({"OPENAI_BASE_URL": "127.0.0.1/v1"}, ask(), "OPENAI_BASE_URL must"),
        ({"OPENAI_TTS_MODEL": "tts-1"}, ask(directions=(SAD,)), "ignores instructions"),
        ({"VISPARK_TTS_MODEL": "huge"}, ask("vispark/boy"), "small or large"),
        ({"SPEECHGRID_TIMEOUT_S": "soon"}, ask(), "number of seconds"),
        ({}, ask(text="Word. " * 700), "4,096 characters"),
        ({}, ask(text="..."), "no words"),
    ],
)
def test_bad_input_is_refused_before_any_request(settings, request_, message, service, store, models, monkeypatch):
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(InputError, match=message):
        store.fetch([ask(text="A sound one."), request_], models)
    assert service.received == []


def test_the_default_service_needs_a_key(models, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    with pytest.raises(InputError, match="Set the environment variable OPENAI_API_KEY"):
        OpenAI(models).prepare(describe_voice("openai/coral"))


def test_takes_of_another_model_are_neither_reused_nor_replaced(store, models, monkeypatch):
    store.fetch([ask()], models)
    monkeypatch.setenv("OPENAI_TTS_MODEL", "tts-1-hd")
    with pytest.raises(InputError, match="came from the model 'gpt-4o-mini-tts'"):
        store.missing([ask()])


def test_a_damaged_take_is_reported_and_not_bought_again(service, store, models):
    store.fetch([ask()], models)
    (file,) = store.folder.glob("*.wav")
    file.write_bytes(file.read_bytes()[:-100])
    store.fetch([ask()], models)
    for read in (store.load, store.checksum):
        with pytest.raises(InputError, match="has changed"):
            read(ask())
    assert len(service.received) == 1


def test_a_request_that_was_bought_in_its_literal_wording_is_not_bought_again(service, tmp_path):
    row = {"text": "The bus is late.", "requested": "emotion.angry;emotion.sad"}
    recipe = write_recipe(tmp_path, [row], voices="openai/coral")
    table = {"file": "scripts.csv", "prompt": {"en": "Say this {request}. || {text}"}}
    recipe.write_text(recipe.read_text().replace("scripts: scripts.csv", f"scripts: {table}"))
    bought = [ask(text="Say this with an angry emotion."), ask()]
    TakeStore(make_plan(recipe).recipe.takes_folder).fetch(bought, ModelStore(None, tmp_path / "cache"))

    plan = make_plan(recipe)
    assert [clip.parts[0].utterance.text for clip in plan.clips] == [bought[0].text, "Say this in a sad tone."]
    assert [request.text for request in unpaid_requests(plan)] == ["Say this in a sad tone."]

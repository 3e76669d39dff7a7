import http.client
import json
import shutil
import signal
import subprocess

import pytest

from speechgrid.corpora.corpus import open_corpus
from speechgrid.inputs.verdicts import read_verdicts
from speechgrid.pages.listeners import checked_name
from speechgrid.pages.review import Review, verdicts_file
from support.browser import HOSTILE
from support.cli import COMMAND, run
from support.listening import pitch_of, serving, tone, tone_folder
from support.recipes import write_recipe

LABELS = {100: "low", 120: "low", 300: HOSTILE, 320: HOSTILE}


@pytest.fixture
def tones(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tone_folder(
        tmp_path / "tones", [{"hz": hz, "label": label, "text": "secret"} for hz, label in LABELS.items()]
    )


@pytest.fixture
def server(tones):
    with serving(Review(open_corpus(tones)), listener=HOSTILE) as running:
        yield running


def send(port, path, body=None, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port)
    headers = {"Content-Type": "application/json"} | {name.replace("_", "-"): v for name, v in headers.items()}
    connection.request("GET" if body is None else "POST", path, None if body is None else json.dumps(body), headers)
    with connection.getresponse() as response:
        return response.status, response.read()


def next_trial(port, listener="Ada"):
    return json.loads(send(port, "/next", {"listener": listener})[1])


def test_each_answer_is_saved_at_once_against_the_audio_that_was_sent(server, tmp_path):
    port, seen = server.server_port, []
    while trial := next_trial(port)["trial"]:
        assert "secret" not in json.dumps(trial)
        names = [choice["name"] for choice in trial["choices"]]
        seen.append(json.dumps({**trial, "token": len(trial["token"]), "choices": sorted(names)}))
        hz = pitch_of(send(port, f"/audio/{trial['token']}/clip")[1])
        assert send(port, "/answer", {"token": trial["token"], "choice": names.index(LABELS[hz])}) == (200, b"{}")
        saved = read_verdicts(tmp_path / "tones.verdicts.jsonl")[-1]
        assert (saved.pcm_sha256, saved.listener, saved.answer) == (tone(hz).pcm_sha256(), "Ada", LABELS[hz])
    assert len(seen) == 4
    assert len(set(seen)) == 1, "something other than the audio tells the trials apart"


def test_a_listener_resumes_and_others_start_afresh(tones):
    first = Review(open_corpus(tones))
    first.answer(first.next_trial("Ada")["trial"]["token"], None)
    again = Review(open_corpus(tones))
    assert [again.next_trial(name)["done"] for name in (" ada", "Bo")] == [1, 0]


def test_clips_that_cannot_be_played_are_left_out(tones):
    (tones / "secret-100.wav").write_bytes(b"not audio")
    (tones / "secret-300.wav").unlink()
    review = Review(open_corpus(tones))
    while (state := review.next_trial("Ada"))["trial"]:
        review.answer(state["trial"]["token"], 0)
    assert (state["done"], state["total"], review.unplayable) == (2, 2, {"secret-100.wav", "secret-300.wav"})


@pytest.mark.parametrize(
    "header",
    [{"Host": "other.test"}, {"Origin": "http://other.test"}, {"Origin": "null"}, {"Sec_Fetch_Site": "same-site"}],
)
def test_other_hosts_and_origins_are_refused(server, header):
    port = server.server_port
    token = next_trial(port)["trial"]["token"]
    assert server.server_address[0] == "127.0.0.1"
    assert [send(port, path, **header)[0] for path in ("/", f"/audio/{token}/clip")] == [403, 403]
    assert send(port, "/answer", {"token": token, "choice": 0}, **header)[0] == 403
    assert not server.review.path.exists()


def test_bad_requests_read_no_file_and_save_nothing(server):
    port = server.server_port
    token = next_trial(port)["trial"]["token"]
    for path in ("/metadata.csv", "/../tones/metadata.csv", "/audio/secret-100.wav/clip", f"/audio/{token}/usual"):
        assert send(port, path)[0] == 404
    answers = [{"token": token, "choice": choice} for choice in (-1, 2, True, "0")]
    for body in [*answers, {"token": "other", "choice": 0}, {"token": token}, []]:
        assert send(port, "/answer", body)[0] == 400
    assert send(port, "/answer", {"token": token, "choice": 0}, Content_Type="text/plain")[0] == 400
    assert [send(port, "/next", {"listener": name})[0] for name in (" ", "x" * 81, "\x1b[2J", "\u200c")] == [400] * 4
    assert not server.review.path.exists()


def test_verdicts_go_beside_a_local_recipe_or_else_into_the_working_folder(built, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert verdicts_file(open_corpus(built.path)) == built.path.parent / "sample.verdicts.jsonl"
    copy = shutil.copytree(built.path, tmp_path / "copy")
    recipe = str(built.path.parent / "recipe.yaml")
    for note in ({"recipe": recipe, "bundled": True}, {"recipe": recipe + ".moved", "bundled": False}, []):
        (copy / ".build.json").write_text(json.dumps(note))
        assert verdicts_file(open_corpus(copy)) == tmp_path / "sample.verdicts.jsonl"


def test_the_command_serves_until_it_is_stopped(tones):
    def accept_interrupts():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(
        [COMMAND, "review", tones], stdout=subprocess.PIPE, text=True, preexec_fn=accept_interrupts
    ) as process:
        try:
            port = int(process.stdout.readline().removeprefix("http://127.0.0.1:").rstrip("/\n"))
            send(port, "/answer", {"token": next_trial(port)["trial"]["token"], "choice": None})
        finally:
            process.send_signal(signal.SIGINT)
        assert process.stdout.read().splitlines()[1].split()[-5:] == ["1", "1", "0%", "0", "0"]
    assert process.returncode == 0


def test_the_command_explains_what_it_cannot_review(server, tones, tmp_path):
    cases = {
        "no audio": [write_recipe(tmp_path / "recipe")],
        "--label": [tone_folder(tmp_path / "bare", [{"hz": 100}])],
        "cannot be used": [tones, "--port", server.server_port],
    }
    for words, arguments in cases.items():
        result = run("review", *arguments)
        assert (result.exit_code, words in result.stderr) == (2, True)


def test_a_server_sees_the_answers_that_others_wrote_after_it_started(tones):
    idle, resumed, busy = (Review(open_corpus(tones)) for _ in range(3))
    for _ in range(3):
        busy.answer(busy.next_trial("Ada")["trial"]["token"], None)
    assert list(idle.results().lines())[-1] == "3 answers by 1 listener: 3 on labels."
    assert resumed.next_trial("Ada")["done"] == 3


def test_the_last_answer_can_be_changed_however_many_trials_others_open(tones):
    review = Review(open_corpus(tones))
    token = review.next_trial("Ada")["trial"]["token"]
    review.answer(token, 1)
    assert [review.next_trial("Bo")["previous"] for _ in range(70)] == [None] * 70
    previous = review.next_trial("ada")["previous"]
    assert (previous["token"], previous["choice"], bool(review.sound(token, "clip"))) == (token, 1, True)
    review.answer(token, None)
    assert read_verdicts(review.path)[-1].answer is None


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("\u202bعلی\u200cرضا\u202c\u200f", "علی\u200cرضا"),
        ("ශ්\u200dරී", "ශ්\u200dරී"),
        ("ᠰᠠᠷ\u180eᠠ", "ᠰᠠᠷ\u180eᠠ"),
        ("\ufeffAda\u00a0L.", "Ada L."),
    ],
)
def test_a_name_keeps_the_marks_that_spell_it_and_loses_those_of_direction(typed, kept):
    assert checked_name(typed) == kept

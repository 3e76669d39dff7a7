"""Servers that stand in for OpenAI's: what a recipe declares of them, and what they are caught doing."""

import io
import json

import numpy as np
import pytest
import soundfile

import speechgrid
from speechgrid.core.audio import Audio
from speechgrid.core.errors import InputError, ServiceError
from speechgrid.pipeline.paid_takes import take_request, unpaid_requests
from speechgrid.planning.planner import make_plan
from speechgrid.voices.takes import TakeStore
from speechgrid.voices.twins import is_same_recording
from support.recipes import FEMALE, MALE, SENTENCES, rows_of, write_recipe
from support.speech_service import KEY, Answer, SpeechService, tone
from support.takes import takes_of

SARCASTIC = "attitude.sarcastic"
SERVER = {
    "model": "studio-1",
    "directions": True,
    "fields": {"task_type": "CustomVoice", "seed": 7},
    "languages": ["English", "zh"],
    "license": "Apache 2.0",
    "author": "A lab",
    "voices": [{"name": "ann", "gender": "Female"}, {"name": "bob", "gender": "male", "license": "cc-by-nc-4.0"}],
}


@pytest.fixture
def service(monkeypatch):
    with SpeechService() as service:
        service.configure(monkeypatch)
        yield service


@pytest.fixture(scope="module")
def woman(models):
    return takes_of("female", models)


def unset_environment(service, monkeypatch):
    for name in service.environment:
        monkeypatch.delenv(name)


def build(recipe, **options):
    folders = {"out": recipe.parent / "out", "cache": recipe.parent / "cache"}
    return speechgrid.build(recipe, jobs=1, transcribe=False, progress=False, **folders, **options)


def buy(recipe, models, **options):
    plan = make_plan(recipe, **options)
    TakeStore(plan.recipe.takes_folder).fetch(unpaid_requests(plan), models)
    return plan


def origins(clips):
    return {(label.id, label.origin) for clip in clips for label in clip.labels}


def edit_records(folder, *without):
    for path in folder.glob("sample.takes/*.json"):
        path.write_text(json.dumps({k: v for k, v in json.loads(path.read_text()).items() if k not in without}))


def as_format_1(folder):
    edit_records(folder, "server", "fields", "rendition", "same_as")


def test_an_undeclared_server_with_one_voice_gives_one_speaker_and_claims_nothing(
    service, woman, tmp_path, monkeypatch
):
    service.speak = lambda body: woman.base.audio.scaled(-3 * (body["voice"] == "onyx"))
    recipe = write_recipe(tmp_path, SENTENCES[:2], voices=[FEMALE, MALE], styles=["neutral", SARCASTIC, "emotion.sad"])
    result = build(recipe, engine="openai")

    rows = rows_of(result.path, media=False)
    assert {(row["voice"], row["style"]) for row in rows} == {("openai/coral", s) for s in ("neutral", "emotion.sad")}
    assert {(label["id"], label["origin"]) for row in rows for label in row["labels"]} == {("emotion.sad", "simulated")}
    reasons = {item["what"]: item["reason"] for item in result.manifest["left_out"]}
    assert "`directions: true`" in reasons[SARCASTIC] and "same audio" in reasons["openai/onyx"]
    assert sum("`server`" in warning for warning in result.warnings) == 1
    assert [sent.body["voice"] for sent in service.received] == ["coral", "onyx", "coral"]

    unset_environment(service, monkeypatch)
    again = speechgrid.plan(recipe, engine="openai")
    assert (again.paid_requests, origins(again.clips)) == (0, {("emotion.sad", "simulated")})


def test_a_declared_server_performs_and_a_preferred_pitch_is_measured(service, woman, tmp_path):
    # It obeys one direction, and does something else for the other.
    heard = {"high pitch": "pitch.high", "fast pace": "pitch.low"}
    service.speak = lambda body: (
        woman.take(
            next((style for words, style in heard.items() if words in body.get("instructions", "")), "neutral")
        ).audio
    )
    styles = ["neutral", "pitch.high", "pace.fast", "volume.quiet"]
    result = build(
        write_recipe(tmp_path, SENTENCES[:1], styles=styles, server=SERVER, prefer_prompted=True), engine="openai"
    )

    labels = {tuple(label.values()) for row in rows_of(result.path, media=False) for label in row["labels"]}
    assert {label for label in labels if label[0] != "gender.female"} == {
        ("pitch.high", "prompted", "measured"),
        ("pace.fast", "prompted", "none"),
        ("volume.quiet", "edited", "measured"),
    }
    asked = {"model": "studio-1", "input": SENTENCES[0], "voice": "ann", "response_format": "wav"}
    assert service.received[0].body == asked | SERVER["fields"]
    assert [(c["name"], c["author"], c["license"]) for c in result.manifest["credits"]] == [
        ("openai/ann", "A lab", "apache-2.0")
    ]


def test_only_the_chosen_attributes_are_prompted_and_only_where_they_can_be(service, tmp_path):
    keys = {"styles": ["pitch.high", "pace.fast"], "server": SERVER, "voices": ["openai/ann", FEMALE]}
    clips = make_plan(write_recipe(tmp_path, SENTENCES[:1], prefer_prompted="pitch.*", **keys)).clips
    assert [clip.labels[0].origin for clip in clips] == ["prompted", "edited", "edited", "edited"]
    with pytest.raises(InputError, match=r"line \d+: 'volume.loud' names nothing that an engine can be asked for"):
        make_plan(write_recipe(tmp_path, prefer_prompted=["volume.loud"], **keys))


def test_a_declaration_belongs_to_its_recipe(service, tmp_path, monkeypatch):
    keys = {"voices": [MALE], "styles": [SARCASTIC, "neutral"]}
    declared = make_plan(write_recipe(tmp_path / "a", server=SERVER, **keys), engine="openai")
    other = write_recipe(tmp_path / "b", **keys)

    assert {(clip.voice, clip.license) for clip in declared.clips} == {("openai/bob", "cc-by-nc-4.0")}
    assert origins(declared.clips) == {(SARCASTIC, "prompted"), ("gender.male", "declared")}
    for address, is_own in [
        (service.url, False),
        ("https://api.openai.com.example/v1", False),
        ("https://api.openai.com@localhost/v1", False),
        ("https://API.openai.com/v1/", True),
        ("", True),
    ]:
        monkeypatch.setenv("OPENAI_BASE_URL", address)
        plan = make_plan(other, engine="openai")
        assert (origins(plan.clips), len(plan.warnings)) == ((origins(declared.clips), 0) if is_own else (set(), 1))


def test_voices_of_no_gender_stand_in_for_any_and_unknown_ones_make_no_dialogue(service, tmp_path):
    scripts = [{"id": "a", "text": "Is it late? || It is.", "cue_1": "speakers.two"}]
    server = {"languages": "en", "voices": [{"name": "one"}, {"name": "two"}]}
    plan = make_plan(write_recipe(tmp_path, scripts, voices=[FEMALE, MALE], server=server), engine="openai")
    assert {clip.voice for clip in plan.clips} >= {"openai/one", "openai/two", "openai/one+openai/two"}
    assert origins(plan.clips) == {("speakers.two", "declared")}

    plan = make_plan(write_recipe(tmp_path, scripts, voices=[FEMALE, MALE]), engine="openai")
    assert (origins(plan.clips), [item.what for item in plan.left_out]) == (set(), ["speakers.two"])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            {"voices": [{"name": "bob"}, {"name": "anna"}]},
            "does not declare 'openai/ann'.*It has openai/bob, openai/anna",
        ),
        ({"voices": [{"name": "ann"}, {"name": "Ann"}]}, "declared twice"),
        ({"voices": [{"name": "ann", "gender": "robot"}]}, "female or male"),
        ({"voices": [{"name": "ann", "languages": "elvish"}]}, "not a known language"),
        ({"fields": {"input": "Other words."}}, "would replace the text"),
        ({"fields": {"Speaker": "bob"}}, "would replace the voice"),
        ({"fields": {"instructions": "Shout."}}, "would replace the directions"),
        ({"base_url": "http://127.0.0.1"}, "unknown key"),
    ],
)
def test_a_wrong_declaration_is_one_error_with_its_line(change, message, tmp_path):
    with pytest.raises(InputError, match=rf"^\S*recipe.yaml, line \d+: .*{message}"):
        make_plan(write_recipe(tmp_path, voices="openai/ann", server=SERVER | change))


def test_fields_are_sent_as_written_and_a_rendition_moves_the_seed(service, tmp_path, models):
    server = SERVER | {"fields": {"seed": 7, "user": "${OPENAI_API_KEY}"}}
    plan = make_plan(write_recipe(tmp_path, SENTENCES[:1], voices="openai/ann", server=server))
    requests, store = [take_request(plan.utterances()[0], n) for n in (0, 2)], TakeStore(tmp_path / "takes")
    store.fetch(requests, models)

    assert [(sent.body["seed"], sent.body["user"]) for sent in service.received] == [
        (seed, "${OPENAI_API_KEY}") for seed in (7, 9)
    ]
    assert store.checksum(requests[0]) != store.checksum(requests[1])
    record = store.records("openai")[requests[1].key]
    assert (record["rendition"], record["server"]) == (2, "declared")
    assert KEY not in str(record) and service.url not in str(record)


def test_takes_that_were_asked_for_in_another_way_are_neither_reused_nor_replaced(service, tmp_path, models):
    def recipe(**change):
        return write_recipe(tmp_path, SENTENCES[:1], voices="openai/ann", server=SERVER | change)

    buy(recipe(), models)
    assert speechgrid.plan(recipe(fields=SERVER["fields"] | {"max_new_tokens": 4096})).paid_requests == 0
    for change, message in [({"fields": {"seed": 8}}, '"seed": 7'), ({"model": "studio-2"}, "'studio-1'")]:
        with pytest.raises(InputError, match=f"{message}.*under `server` back"):
            speechgrid.plan(recipe(**change))


def test_takes_of_two_servers_never_share_a_folder(service, tmp_path, models, monkeypatch):
    buy(write_recipe(tmp_path, SENTENCES[:1], voices="openai/coral"), models)
    more = write_recipe(tmp_path, SENTENCES[:2], voices="openai/coral")
    (record,) = tmp_path.glob("sample.takes/*.json")
    undeclared = record.read_text()
    record.write_text(undeclared.replace('"undeclared"', '"own"'))
    assert origins(make_plan(more).clips) == {("gender.female", "declared")}
    with pytest.raises(InputError, match="came from the service itself, and new ones would come from an undeclared"):
        buy(more, models)

    record.write_text(undeclared)
    unset_environment(service, monkeypatch)
    with pytest.raises(InputError, match="Set OPENAI_BASE_URL to that server's address"):
        buy(more, models)
    assert len(service.received) == 1


def test_takes_of_format_1_open_whole(service, tmp_path, models, monkeypatch):
    keys = {"voices": "openai/coral", "styles": ["neutral", SARCASTIC]}
    server = {"directions": True, "voices": [{"name": "coral", "languages": "en"}]}
    buy(write_recipe(tmp_path, ["The bus is late."], server=server, **keys), models)
    as_format_1(tmp_path)
    assert speechgrid.plan(tmp_path).paid_requests == 0

    unset_environment(service, monkeypatch)
    plan = speechgrid.plan(write_recipe(tmp_path, ["The bus is late."], **keys))
    assert (plan.paid_requests, origins(plan.clips)) == (0, {(SARCASTIC, "prompted"), ("gender.female", "declared")})
    assert (tmp_path / "sample.takes" / "fe701ab75a4c2122664b86f19c386c3f.wav").is_file()


@pytest.mark.parametrize(
    ("kept", "requests", "message"),
    [
        (lambda body: body | {"instructions": None}, 2, f"same audio for {SARCASTIC} as for neutral"),
        (lambda body: body | {"instructions": "instructions" in body}, 3, f"for emotion.sad as for {SARCASTIC}"),
        (lambda body: body | {"voice": None}, 4, "openai/bob and openai/ann gave the same audio"),
    ],
)
def test_a_server_that_is_not_as_declared_stops_the_spending(kept, requests, message, service, tmp_path, models):
    service.speak = lambda body: tone(kept(body)).scaled(-len(service.received))
    keys = {"styles": ["neutral", SARCASTIC, "emotion.sad"], "server": SERVER}
    recipe = write_recipe(tmp_path, SENTENCES, voices="openai/*", **keys)
    for error in (ServiceError, InputError):
        with pytest.raises(error, match=message):
            buy(recipe, models)
    assert len(service.received) == len(list(tmp_path.glob("sample.takes/*.wav"))) == requests

    buy(
        write_recipe(tmp_path, SENTENCES, voices="openai/ann", **keys | {"server": SERVER | {"directions": False}}),
        models,
    )
    assert len(service.received) == requests + len(SENTENCES) - 1


def test_an_older_directed_take_that_is_the_neutral_one_is_rejected(service, woman, tmp_path):
    service.speak = lambda _: woman.base.audio
    keys = {"voices": "openai/ann", "styles": ["neutral", SARCASTIC], "max_reject_rate": 0.5}
    recipe = write_recipe(tmp_path, SENTENCES[:1], server=SERVER, **keys)
    with pytest.raises(ServiceError, match="ignores that direction"):
        build(recipe)
    edit_records(tmp_path, "server", "same_as")

    assert [(reject["style"], "ignored the direction" in reject["reason"]) for reject in build(recipe).rejects] == [
        (SARCASTIC, True)
    ]


@pytest.mark.parametrize(
    ("header", "missing_bytes", "is_whole"), [("true", 0, False), ("false", 0, True), ("false", 2000, False)]
)
def test_a_truncated_reply_is_not_kept(header, missing_bytes, is_whole, service, tmp_path, models):
    wav = tone({"text": "x"}).encode("wav")
    service.queue(Answer(body=wav[: len(wav) - missing_bytes], headers={"X-Audio-Truncated": header}))
    recipe = write_recipe(tmp_path, SENTENCES[:1], voices="openai/coral")
    if is_whole:
        buy(recipe, models)
    else:
        with pytest.raises(ServiceError, match="truncated audio"):
            buy(recipe, models)
    assert len(list(tmp_path.glob("sample.takes/*.wav"))) == is_whole


def test_one_recording_is_known_through_gain_padding_and_encoding(woman):
    plain = woman.take("neutral").audio
    padded = Audio(np.pad(-0.3 * plain.samples, (7001, 12000)), plain.rate_hz)
    for container, subtype, rate_hz in [("WAV", "ULAW", 8000), ("MP3", None, 44100), ("OGG", "OPUS", 48000)]:
        file = io.BytesIO()
        soundfile.write(file, padded.resampled(rate_hz).samples, rate_hz, subtype, format=container)
        assert is_same_recording(plain, Audio.decode(file.getvalue())), container
    for style in ("pitch.high", "event.sigh", "pause.after_word"):
        assert not is_same_recording(plain, woman.take(style).audio), style

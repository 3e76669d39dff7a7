"""Compliance, on Piper's speech and on actors', with the real Whisper and aligner."""

import json
from dataclasses import replace

import numpy as np
import pytest

import speechgrid
from speechgrid.checks.reply_words import is_misheard
from speechgrid.checks.requests import request_ranges
from speechgrid.core.audio import Audio
from speechgrid.core.catalogue import bundled_catalogue
from speechgrid.core.clips import ClipRecord
from speechgrid.core.paths import bundled_yaml
from speechgrid.core.records import Request
from speechgrid.evaluate.predictions import Prediction
from speechgrid.evaluate.scorers.compliance import Compliance
from speechgrid.evaluate.sentences import reading_prompts, sentence_of
from speechgrid.planning.requests import parse_requests
from support.cli import run
from support.readings import obeying, rendition, spoken_replies
from support.recipes import MALE, rows_of, write_recipe
from support.replies import context_of, reply_to

CATALOGUE = bundled_catalogue()
SENTENCE, WORD = "The samples arrive tomorrow by the first truck.", "tomorrow"
PROMPT = "Please read this sentence {request}. || {text}"
QUICK = {"jobs": 1, "progress": False, "transcribe": False}


def saved(path, audio):
    path.write_bytes(audio.encode("wav"))
    return path


@pytest.fixture(scope="module")
def said(models, tmp_path_factory):
    """The file of a reading that obeys a request. `plain` is another rendition than all the others."""
    folder = tmp_path_factory.mktemp("readings")

    def say(requested="none", text=SENTENCE):
        styler = rendition(MALE, text, "en", int(requested != "plain"), models)
        requests = () if requested == "plain" else parse_requests(requested, CATALOGUE, WORD)
        return saved(folder / f"{len(list(folder.iterdir()))}.wav", obeying(styler, requests))

    return say


def reply(requested, audio, plain=None, *, sentence=SENTENCE, word=WORD, language="en"):
    """With no `sentence`, the row is an open question."""
    found = reply_to(Prediction("", audio, plain), language=language)
    own = {"requested": parse_requests(requested, CATALOGUE, word), "columns": {"sentence": sentence or ""}}
    return replace(found, clip=replace(found.clip, **own))


def marks(*replies, **options):
    scorer = Compliance(context_of(*replies, **options))
    return list(scorer.mark_all(replies)), " ".join(scorer.notes)


def fault(*row, **columns):
    """Why the one request is not fulfilled, or None."""
    [mark], _ = marks(reply(*row, **columns))
    return None if mark.counts["compliance"] == (1, 1) else mark.reason


@pytest.mark.parametrize(
    ("requested", "instead", "measure"),
    [
        ("pitch.high", "pitch.low", "pitch_st"),
        ("pace.slow", "pause.after_word", "pace"),
        ("volume.loud", "volume.quiet", "level_db"),
        ("volume.whisper", "volume.quiet", "voicing"),
        ("pause.after_word", "pause.after_word@samples", "pause_s"),
        ("stress.word", "stress.word@samples", "prominence"),
        ("volume.quiet>volume.loud:gradual", "volume.quiet>volume.loud:sudden", "level_db"),
    ],
)
def test_a_reply_that_obeys_passes_and_one_that_does_nothing_or_something_else_fails(said, requested, instead, measure):
    plain = said("plain")
    assert fault(requested, said(requested), plain) is None
    assert f"{measure} is" in fault(requested, said(), plain)
    assert f"{measure} is" in fault(requested, said(instead), plain)


def test_the_right_delivery_of_other_words_fails(said):
    other = said("pitch.high", "Sure, here it is. " + SENTENCE)
    assert "the reply does not say the sentence" in fault("pitch.high", other, said("plain"))


@pytest.mark.parametrize(
    ("heard", "forgiven"),
    [
        ("Dogs are sitting by a door.", True),
        ("Dogs are talking by the door.", False),
        ("Dogs are not sitting by the door.", False),
        ("So dogs are sitting by the door.", False),
    ],
)
def test_only_a_slip_of_two_sounds_inside_the_sentence_is_forgiven(heard, forgiven):
    assert is_misheard("Dogs are sitting by the door.", heard, "en") == forgiven


def test_a_plain_reading_may_be_misheard_further_but_not_be_longer_or_another():
    heard = ["Dogs are talking by the door.", "So dogs are sitting by the door.", "Kids ran home through the park."]
    assert [is_misheard("Dogs are sitting by the door.", each, "en", is_plain=True) for each in heard] == [1, 0, 0]


def test_silence_and_noise_are_no_whisper(tmp_path):
    silence = saved(tmp_path / "silence.wav", Audio(np.zeros(16000), 16000))
    noise = saved(tmp_path / "noise.wav", Audio(np.random.default_rng(0).normal(0, 0.05, 16000), 16000))
    assert "is silent" in fault("volume.whisper", silence, sentence=None)
    assert "holds no speech" in fault("volume.whisper", noise, sentence=None)


def test_an_open_question_is_measured_against_plain_audio(said):
    assert fault("pace.slow", said("pace.slow"), said("plain"), sentence=None) is None
    assert "pace is" in fault("pace.slow", said(), said("plain"), sentence=None)


def test_a_sentence_that_ends_in_a_whisper_is_timed_to_its_end(models, tmp_path):
    text, requested = "我报的是素描课，却被分到了雕塑班。", "volume.normal>volume.whisper:sudden"
    styler = rendition("kokoro/zm_yunxi", text, "zh", 2, models)
    audio = saved(tmp_path / "reply.wav", obeying(styler, parse_requests(requested, CATALOGUE, None)))
    plain = saved(tmp_path / "plain.wav", obeying(styler, ()))
    assert fault(requested, audio, plain, sentence=text, word=None, language="zh") is None


def test_a_whisper_is_no_plain_reading(said):
    [mark], notes = marks(reply("volume.loud", said("volume.loud"), said("volume.whisper")))
    assert mark.counts["compliance"] == (0, 1) and "the plain reading is whispered" in mark.reason
    assert "counts 1 request as unfulfilled" in notes


@pytest.mark.parametrize(
    ("requested", "columns", "why"),
    [
        ("attitude.sarcastic", {}, "nothing here can measure"),
        ("pitch_range.wide", {}, "nothing here can measure"),
        ("emotion.happy>emotion.sad:sudden", {}, "nothing here can measure"),
        ("pause.after_word", {"word": "truck"}, "nothing here can measure"),
        ("stress.word", {"word": "the"}, "nothing here can measure"),
        ("pitch_change.rising", {"sentence": "Good morning."}, "nothing here can measure"),
        ("pitch.high", {"language": "ja"}, "nothing here can measure"),
        ("pace.medium", {}, "a plain reading would fulfil"),
        ("emotion.sad", {}, "for want of a classifier"),
        ("pitch.high", {}, "for want of a plain reading"),
    ],
)
def test_what_cannot_be_measured_is_left_out_with_a_note(said, requested, columns, why):
    [mark], notes = marks(reply(requested, said(), **columns))
    assert mark is None and why in notes


def test_each_measurable_request_of_a_row_counts_by_itself(said):
    [mark], _ = marks(reply("pitch.high+pace.slow+attitude.sarcastic", said("pitch.high"), said("plain")))
    assert mark.counts == {"compliance": (1, 2)}
    assert mark.parts == {"pitch.high": {"compliance": (1, 1)}, "pace.slow": {"compliance": (0, 1)}}


def test_a_system_that_speaks_cannot_leave_a_request_out_of_the_count(said):
    good = reply("pitch.high", said("pitch.high"), said("plain"))
    evasions = [None, Prediction(SENTENCE), Prediction("", good.prediction.audio)]
    found, _ = marks(good, *(replace(good, prediction=each) for each in evasions))
    assert [mark.counts["compliance"] for mark in found] == [(1, 1), (0, 1), (0, 1), (0, 1)]
    assert marks(replace(good, prediction=Prediction(SENTENCE))) == (
        [None],
        "Compliance was not measured, because no reply is spoken.",
    )


def test_every_limit_is_for_an_attribute_that_the_catalogue_has():
    assert all(request_ranges(Request(name), CATALOGUE) for name in bundled_yaml("compliance.yaml")["requests"])


def test_a_script_is_a_sentence_only_in_a_prompt_that_asks_to_read_it():
    def sentence(prompt, text):
        prompts = reading_prompts({"scripts": [{"prompt": {"en": prompt}}]})
        clip = ClipRecord(id="", text=text, language="en", requested=(Request("pace.slow"),))
        return sentence_of(clip, prompts, CATALOGUE)

    assert sentence(PROMPT, "Please read this sentence at a slow pace. Who is it?") == "Who is it?"
    assert sentence("Answer {request}. || {text}", "Answer at a slow pace. Who is it?") is None


def test_score_takes_the_plain_reading_from_the_row_that_asks_for_it(models, tmp_path):
    scripts = [{"id": "s1", "text": SENTENCE, "requested": "none;pitch.high+pace.slow"}]
    recipe = write_recipe(tmp_path, scripts, tasks=[{"config": "control", "kind": "conversation"}])
    table = json.dumps([{"file": "scripts.csv", "prompt": {"en": PROMPT}}])
    recipe.write_text(recipe.read_text().replace("scripts.csv", table))
    built = speechgrid.build(recipe, out=tmp_path / "out", **QUICK)
    with (tmp_path / "replies.jsonl").open("w") as file:
        for row in rows_of(built.path, "control", media=False):
            obeyed = [each for each in row["requested"] if each["id"] == "pitch.high"]
            audio, _ = spoken_replies(row | {"requested": obeyed}, models, text=SENTENCE)
            print(json.dumps({"id": row["id"], "audio": saved(tmp_path / f"{row['id']}.wav", audio).name}), file=file)

    scores = json.loads(run("score", built.path, tmp_path / "replies.jsonl", "--json").stdout)

    assert scores["overall"]["compliance"]["value"] == 0.5
    by_request = {name: own.get("compliance") for name, own in scores["by"]["requested"].items()}
    assert (by_request["pitch.high"]["value"], by_request["pace.slow"]["value"]) == (1, 0)


def test_an_actors_own_takes(shared_dir):
    """Nothing is edited: the strongly angry take is raised, and the second neutral one is not."""
    plain, again, angry = (
        shared_dir / "data" / "ravdess" / "Actor_02" / f"03-01-{take}-02.wav"
        for take in ("01-01-01-01", "01-01-01-02", "05-02-01-01")
    )
    asked = {"sentence": "Kids are talking by the door.", "word": "talking"}
    every = "pitch.high+volume.shout+pace.slow+stress.word+pause.after_word"
    found, _ = marks(reply("pitch.high+volume.shout", angry, plain, **asked), reply(every, again, plain, **asked))
    assert [mark.counts["compliance"] for mark in found] == [(2, 2), (0, 5)]


def test_an_emotion_counts_once_a_classifier_names_it_and_not_in_the_plain_reading(shared_dir, tmp_path):
    actors = shared_dir / "data" / "ravdess"
    for path in actors.glob("Actor_*/03-01-0[15]-*"):
        (tmp_path / path.parent.name).mkdir(exist_ok=True)
        (tmp_path / path.parent.name / path.name).write_bytes(path.read_bytes())
    plain, again, angry = (
        actors / "Actor_02" / f"03-01-{take}-02.wav" for take in ("01-01-01-01", "01-01-01-02", "05-02-01-01")
    )
    rows = [("angry", angry, plain), ("angry", again, plain), ("angry", angry, angry), ("sad", again, plain)]
    replies = [reply(f"emotion.{name}", *files, sentence="Kids are talking by the door.") for name, *files in rows]

    found, notes = marks(*replies, classifiers=[f"examples:{tmp_path}"])

    assert [mark and mark.counts["compliance"] for mark in found] == [(1, 1), (0, 1), (0, 1), None]
    assert "hears neutral" in found[1].reason and "in the plain reading too" in found[2].reason
    assert "for want of a classifier" in notes

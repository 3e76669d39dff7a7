import numpy as np
import pytest

from speechgrid.core.audio import Audio
from speechgrid.core.errors import InputError
from speechgrid.inputs.audio_files import read_audio
from speechgrid.text.wording import error_counts
from speechgrid.voices.registry import describe_voice, open_engine
from speechgrid.whisper.transcriber import Confirmation, Transcriber, checkable

SCRIPT = "Please put the blue plates on the top shelf."
STORY = (
    "We left the house early, because the road to the coast is always busy in summer. "
    "My brother drove for the first hour, and I read the map. Near the old bridge we stopped for breakfast. "
    "The woman who served us said that a storm was coming, but the sky looked perfectly clear. "
    "By noon we had reached the beach and found a quiet place behind the rocks. "
    "The children ran straight into the water, while the rest of us carried the bags. "
    "Later the wind began to rise, and we packed everything as quickly as we could. "
    "It rained all the way home, and nobody said a word until we turned into our own street."
)


@pytest.fixture(scope="module")
def transcriber(models):
    return Transcriber(models)


@pytest.fixture(scope="module")
def say(models):
    def speak(text, voice="piper/en_US-ljspeech-medium", language="en"):
        return open_engine(voice.split("/")[0], models).speak(describe_voice(voice), text, language).audio

    return speak


def test_a_true_take_passes_at_any_level_and_rate(transcriber, say):
    take = say(SCRIPT)
    verdicts = [
        transcriber.confirm(each, SCRIPT, "en") for each in [take, take.scaled(-35).quantised(), take.resampled(48_000)]
    ]
    assert [verdict.confirmed for verdict in verdicts] == [True] * 3


def test_a_swap_is_caught_between_true_takes_of_the_same_script(transcriber, say):
    true, faulty = say(SCRIPT), say(SCRIPT.replace("blue", "green"))
    before, verdict, after = [transcriber.confirm(each, SCRIPT, "en") for each in [true, faulty, true]]
    assert before.confirmed
    assert after == before
    assert verdict == Confirmation(False, SCRIPT.replace("blue", "green"))


@pytest.mark.parametrize("spoken", ["Please put blue plates on the top shelf.", f"{SCRIPT} Thanks."])
def test_a_missing_or_added_word_is_caught(transcriber, say, spoken):
    assert not transcriber.confirm(say(spoken), SCRIPT, "en").confirmed


def test_a_take_cut_short_or_said_twice_is_caught(transcriber, say):
    take = say(SCRIPT)
    takes = [take.between(0, take.duration_s * 0.7), Audio(np.tile(take.samples, 2), take.rate_hz)]
    assert [verdict.confirmed for verdict in [transcriber.confirm(each, SCRIPT, "en") for each in takes]] == [
        False,
        False,
    ]


def test_silence_and_noise_do_not_say_what_whisper_imagines(transcriber):
    takes = [Audio(x, 16_000) for x in (np.zeros(0), np.zeros(16_000), np.random.default_rng(0).normal(0, 0.1, 32_000))]
    assert [verdict.confirmed for verdict in [transcriber.confirm(each, "You.", "en") for each in takes]] == [False] * 3
    assert transcriber.transcribe(takes[1], "en") == ""


def test_the_script_may_be_spelt_another_way(transcriber, say):
    take = say("The grey one costs twelve dollars and fifty cents.")
    assert transcriber.confirm(take, "The gray won costs $12.50.", "en").confirmed


def test_a_take_longer_than_whispers_window(transcriber, say):
    take = say(STORY)
    assert take.duration_s > 30
    assert transcriber.confirm(take, STORY, "en").confirmed
    errors, length = error_counts(STORY, transcriber.transcribe(take, "en", model="tiny"), "en")
    assert errors / length < 0.05


def test_mandarin(transcriber, say):
    take = say("我们明天下午去图书馆。", "kokoro/zf_xiaoxiao", "zh")
    verdicts = [transcriber.confirm(take, text, "zh") for text in ["我们明天下午去图书馆。", "我们明天上午去图书馆。"]]
    assert [verdict.confirmed for verdict in verdicts] == [True, False]


def test_a_human_take_in_german(transcriber, shared_dir):
    take = read_audio(shared_dir / "data" / "emodb" / "03a01Nc.wav")
    assert transcriber.confirm(take, "Der Lappen liegt auf dem Eisschrank.", "de").confirmed


def test_a_language_whisper_is_poor_at_is_transcribed_but_not_judged(transcriber, say):
    take = say("Hello.")
    assert not checkable("hi")
    assert transcriber.transcribe(take, "hi", model="tiny")
    with pytest.raises(InputError, match="cannot be checked in 'hi'"):
        transcriber.confirm(take, "नमस्ते", "hi")
    with pytest.raises(InputError, match="cannot transcribe the language 'xx'"):
        transcriber.transcribe(take, "xx", model="tiny")

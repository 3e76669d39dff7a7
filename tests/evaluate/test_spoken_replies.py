"""Quality, consistency and overlap, on Piper's speech with the real DNSMOS and Whisper."""

from dataclasses import replace

import numpy as np
import pytest

from speechgrid.core.audio import Audio
from speechgrid.core.models import ModelStore
from speechgrid.evaluate import dnsmos as model
from speechgrid.evaluate.predictions import Prediction
from speechgrid.evaluate.reply_audio import ReplyAudio
from speechgrid.evaluate.scorers.consistency import Consistency
from speechgrid.evaluate.scorers.overlap import Overlap
from speechgrid.evaluate.scorers.speech_quality import SpeechQuality
from speechgrid.voices.registry import describe_voice, open_engine
from support.replies import context_of, marked, reply_to

SAID = "I left 3 keys on the kitchen table, next to the bread."


@pytest.fixture(scope="module")
def audios(models):
    voice = describe_voice("piper/en_US-john-medium")
    engine = open_engine(voice.engine, models)
    engine.prepare(voice)
    speech, letter = (engine.speak(voice, text, "en").audio.resampled(16000) for text in (SAID, "A"))
    return {
        "speech": speech,
        "letter": letter,
        "silence": Audio(np.zeros(16000), 16000),
        # Doubled, 5 s fills exactly one of DNSMOS's windows.
        "clean": Audio(np.resize(speech.samples, 80000), 16000),
        "noisy": Audio(np.resize(speech.samples, 80000) + np.random.default_rng(0).normal(0, 0.05, 80000), 16000),
    }


@pytest.fixture(scope="module")
def spoken(audios, tmp_path_factory):
    folder = tmp_path_factory.mktemp("replies")
    for name, audio in audios.items():
        (folder / f"{name}.wav").write_bytes(audio.encode("wav"))
    return lambda name, text="", **columns: reply_to(Prediction(text, folder / f"{name}.wav"), **columns)


@pytest.fixture
def windows(monkeypatch):
    """The windows that reach the model, which is not run."""
    heard = []

    class Session:
        def run(self, _, inputs):
            heard.append(inputs["input_1"][0])
            return [np.full((1, 3), 3.0)]

    monkeypatch.setattr(model, "_session", Session)
    return heard


def value(scorer, reply):
    return marked(scorer, reply).counts[scorer.name][0]


def left_out(scorer, reply):
    """The note that says why."""
    own = scorer(context_of(reply))
    assert own.mark(reply) is None
    return " ".join(own.notes)


def test_dnsmos_is_the_packages_own_figure(audios, monkeypatch):
    from speechmos import dnsmos as package

    # These features feed a second model, and librosa takes long to compile them.
    monkeypatch.setattr(package.DNSMOS, "audio_melspec", lambda *_, **__: np.zeros((900, 120)))
    audio = Audio(np.resize(audios["speech"].samples, 90000), 16000)
    assert model.dnsmos(audio) == pytest.approx(package.run(audio.samples, 16000)["ovrl_mos"], abs=1e-3)


def test_noise_lowers_the_quality_and_silence_has_the_lowest(spoken):
    clean, noisy, silence = (value(SpeechQuality, spoken(name)) for name in ("clean", "noisy", "silence"))
    assert 5 > clean > 2.8 > noisy > silence == 1
    assert model.dnsmos(Audio(np.zeros(0), 24000)) == 1


def test_a_long_reply_is_heard_at_its_start_middle_and_end(windows):
    model.dnsmos(Audio(np.linspace(0, 1, 100 * 16000), 16000))
    assert [window[0] for window in windows] == pytest.approx([0, 0.45, 0.9], abs=1e-3)


def test_quality_is_measured_once(spoken, windows, tmp_path):
    for _ in range(2):
        value(SpeechQuality, replace(spoken("clean"), reply_audio=ReplyAudio(ModelStore.open(cache=tmp_path))))
    assert len(windows) == 1


def test_a_voice_that_should_be_noisy_has_no_quality(spoken):
    def asked(start, end=None):
        return spoken("silence", requested=[{"id": start, "to": end, "transition": None, "word": None}])

    for reply in (asked("timbre.hoarse"), asked("timbre.breathy"), asked("volume.normal", "volume.whisper")):
        assert "whispered" in left_out(SpeechQuality, reply)
    assert value(SpeechQuality, asked("emotion.angry")) == 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (SAID, 1),
        (f"{SAID}\n```python\ndef double(number):\n    return 2 * number\n```", 1),
        ("<think>Where?</think>I left **three** keys\n1. on the [kitchen table](a.html)\n2. next to the bread", 1),
        (f'{SAID}\n[{{"name": "remind", "arguments": {{"about": "keys"}}}}]', 1),
        (SAID.replace("kitchen", "garden"), 11 / 12),
        (f"{SAID} Please bring them with you when you come over here this evening.", 0.5),
        ("Trains run every hour from platform nine.", 0),
        ("Yes.", 0),
    ],
)
def test_consistency_falls_with_the_words_that_differ(spoken, text, expected):
    assert value(Consistency, spoken("speech", text)) == pytest.approx(expected)


def test_silence_says_nothing_of_the_text(spoken):
    assert [value(Consistency, spoken("silence", text)) for text in (SAID, "A")] == [0, 0]


def test_a_single_letter_is_not_lost_to_whispers_spelling(spoken):
    assert [value(Consistency, spoken("letter", text)) for text in ("A", "C")] == [1, 0]


def test_each_needs_its_parts_of_a_reply(spoken):
    for reply in (reply_to(None), reply_to(SAID)):
        assert left_out(Consistency, reply) == left_out(SpeechQuality, reply) == ""
    assert [left_out(Consistency, spoken("speech", text)) for text in ("", "...", "<think>Hm")] == [""] * 3


def test_a_transcript_overlaps_fully_with_what_was_said(spoken):
    assert marked(Overlap, spoken("speech", references=[SAID.replace("3", "three")])).counts["chrf"] == (1, 1)


def test_languages_that_whisper_mishears_are_left_out(spoken):
    assert "Whisper" in left_out(Consistency, spoken("speech", "வணக்கம்", language="ta"))
    assert "Whisper" in left_out(Overlap, spoken("speech", references=["வணக்கம்"], language="ta"))

"""Real synthetic speech, spoken once a test run, and meters that share no code with the checks."""

import functools
from dataclasses import replace

import numpy as np

from speechgrid.checks.delivery import DeliveryCheck
from speechgrid.core.audio import Audio, Speech
from speechgrid.core.catalogue import SCENE_DIMENSIONS, bundled_catalogue
from speechgrid.core.models import ModelStore
from speechgrid.core.takes import Take
from speechgrid.styles.combinations import is_editable
from speechgrid.styles.render import Styler
from speechgrid.voices.registry import describe_voice, open_engine

RATE_HZ = 24000
LOUDNESS_LUFS = -28
EDITABLE = [a.id for a in bundled_catalogue() if is_editable(a) and a.dimension not in SCENE_DIMENSIONS]
NO_CHANGE = {"pitch.medium", "pace.medium", "volume.normal"}
EMOTIONS = [style for style in EDITABLE if style.startswith("emotion.")]

_SCRIPTS = {
    "female": ("piper/en_US-ljspeech-medium", "en", "She found a blue jacket in the back of the wardrobe.", "jacket"),
    "male": ("piper/en_US-john-medium", "en", "I left the keys on the kitchen table, next to the bread.", "kitchen"),
    "mandarin": ("kokoro/zf_xiaoxiao", "zh", "妈妈买了很多水果，还有一些蔬菜。", "很多"),
}
SPEAKERS = list(_SCRIPTS)
_spoken = {}


def attributes(style):
    return [bundled_catalogue()[part] for part in style.split("+") if part != "neutral"]


def as_take(speech):
    return Take(speech.audio, words=speech.words)


def check_delivery(take, reference, attributes, **claims):
    return DeliveryCheck(ModelStore.open()).judge(replace(take, attributes=tuple(attributes), **claims), reference)


class Takes:
    """One utterance, and its styles as they are asked for."""

    def __init__(self, base, language, word=None):
        self.base, self.language, self.word = base, language, word
        self.styler = Styler(base, language)
        self.take = functools.cache(lambda style: as_take(self.render(style)))

    def render(self, style, **options):
        defaults = {"seed": 1, "loudness_lufs": LOUDNESS_LUFS, "word": self.word}
        return self.styler.render(attributes(style), **defaults | options)

    def check(self, label, heard=None, **options):
        """Check `heard`, a style or a take, as though it were labelled `label`."""
        take = as_take(heard) if isinstance(heard, Speech) else self.take(heard or label)
        defaults = {"performed": False, "word": self.word}
        return check_delivery(take, self.take("neutral"), attributes(label), **defaults | options)


def takes_of(speaker: str, models: ModelStore) -> Takes:
    if speaker not in _spoken:
        voice_id, language, text, word = _SCRIPTS[speaker]
        voice = describe_voice(voice_id)
        engine = open_engine(voice.engine, models)
        engine.prepare(voice)
        speech = engine.speak(voice, text, language)
        _spoken[speaker] = Takes(Speech(speech.audio.resampled(RATE_HZ), speech.words), language, word)
    return _spoken[speaker]


def yin_st(audio: Audio) -> np.ndarray:
    """Pitch in semitones every 10 ms by the YIN difference function; NaN where there is no clear period."""
    samples, lags = audio.samples.astype(float), np.arange(1, audio.rate_hz // 60)
    width, track = audio.rate_hz // 40, []
    for start in range(0, len(samples) - width - len(lags) - 1, audio.rate_hz // 100):
        frame = samples[start : start + width + len(lags) + 1]
        energy = np.convolve(frame**2, np.ones(width), "valid")
        difference = (energy[0] + energy - 2 * np.correlate(frame, frame[:width]))[lags]
        dips = (difference + 1e-9) * lags / np.cumsum(difference + 1e-9)
        lag = int(np.argmax(dips < 0.15))
        while lag and lag + 1 < len(dips) and dips[lag + 1] < dips[lag]:
            lag += 1
        track.append(12 * np.log2(audio.rate_hz / lags[lag]) if lag > 20 else np.nan)
    return np.array(track)


def power_db(audio: Audio, start_s=0.0, end_s=1e4) -> float:
    return float(10 * np.log10(np.mean(audio.between(start_s, end_s).samples.astype(float) ** 2) + 1e-20))


def word_in(speech: Speech, text: str):
    return next(word for word in speech.words if word.text == text)

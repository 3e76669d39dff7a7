"""Crowd chatter from eSpeak NG's voices. They read invented words, so nothing competes with the script."""

from __future__ import annotations

import functools

import numpy as np
from numpy.random import Generator

from speechgrid.core.audio import Audio
from speechgrid.core.digests import derive_seed
from speechgrid.scenes.generated import blocks
from speechgrid.scenes.generated.blocks import BINS_HZ, RATE_HZ, Signal
from speechgrid.text.espeak import synthesise

_VARIANTS = ("m1", "f1", "m2", "f2", "m3", "f3", "m4", "f4", "m7", "f5")
_WORDS_PER_MINUTE = 170
_PHRASES = 6
_SYLLABLE = (
    (*"bdfghklmnprstvwyz", "sh", "th", "ch", "br", "st", "gl", "tr"),
    (*"aeiou", "ee", "oo", "ay", "ow"),
    ("", "", "", *"klmnrst"),
)
# In a crowd people raise their voices, which moves their energy up from the lowest harmonics.
_RAISED_VOICE = [(100, -16), (300, -7), (700, 0), (2000, 1), (4000, -6), (8000, -18)]
_LEAD_IN_S = 0.5  # The room is already ringing when the sound starts.


def babble(rng: Generator, duration_s: float) -> Signal:
    """About a dozen women and men, at different distances in one room."""
    length = blocks.sample_count(duration_s + _LEAD_IN_S)
    crowd = np.zeros(length, np.float32)
    for variant in np.resize(rng.permutation(_VARIANTS), rng.integers(11, 14)):
        # Played faster, a voice is also higher and has a shorter tract, and so is another person's.
        speech, speed = _monologue(variant), rng.uniform(0.97, 1.21)
        heard = speech.take(rng.integers(len(speech)) + np.arange(int(length * speed) + 16), mode="wrap")
        crowd += rng.uniform(0.8, 1) * Audio(heard, round(RATE_HZ * speed)).resampled(RATE_HZ).samples[:length]
    raised = blocks.istft(blocks.stft(crowd) * blocks.response(_RAISED_VOICE, BINS_HZ), duration_s + _LEAD_IN_S)
    in_room = blocks.add_reverb(rng, raised, rng.uniform(0.4, 0.5), -6)
    return blocks.with_room_tone(rng, in_room[-blocks.sample_count(duration_s) :], -20)


@functools.cache
def _monologue(variant: str) -> Signal:
    """About a quarter of a minute of one voice. It is the same in every process and for every seed."""
    rng = np.random.default_rng(derive_seed("babble", variant))

    def word() -> str:
        return "".join(rng.choice(sounds) for _ in range(rng.integers(2, 4)) for sounds in _SYLLABLE)

    phrases = (" ".join(word() for _ in range(rng.integers(3, 6))) + rng.choice([*".,?!"]) for _ in range(_PHRASES))
    audio, _ = synthesise(" ".join(phrases), f"en-us+{variant}", _WORDS_PER_MINUTE)
    return blocks.mix((audio.resampled(RATE_HZ).samples, 0))

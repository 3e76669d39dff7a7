"""Crowd chatter from pseudo-talkers. Their syllables are random formant targets, so there are no words."""

from __future__ import annotations

import numpy as np
from numpy.random import Generator

from speechgrid.scenes.generated import blocks
from speechgrid.scenes.generated.blocks import BINS_HZ, Signal, Spectra

# The first three formants of eight vowels in an adult male voice.
_VOWELS_HZ = np.array(
    [
        (280, 2250, 2950),
        (400, 1950, 2550),
        (540, 1800, 2480),
        (680, 1650, 2420),
        (720, 1100, 2450),
        (500, 880, 2420),
        (320, 900, 2250),
        (500, 1450, 2480),
    ]
)
_BANDWIDTHS_HZ = (90, 120, 170)
_VOICED_BINS = int(np.searchsorted(BINS_HZ, 5000))
_FRICATIVE = [(500, -40), (2000, -14), (4500, 0), (7500, -2), (12000, -16)]


def babble(rng: Generator, duration_s: float) -> Signal:
    """Six to eight women and men, at different distances in one room."""
    talkers, rt60_s = rng.integers(6, 9), rng.uniform(0.45, 0.8)
    times_s = blocks.frame_times(duration_s)
    frames = np.zeros((len(times_s), len(BINS_HZ)), np.complex64)
    friction = np.zeros(len(times_s))
    for talker in range(talkers):
        voiced, hiss = _talker(rng, duration_s, female=talker % 2 == 0)
        nearness = rng.uniform(0.5, 1)
        frames[:, :_VOICED_BINS] += nearness * voiced
        friction += (nearness * hiss) ** 2
    consonants = blocks.moving_noise(rng, duration_s, np.outer(np.sqrt(friction), blocks.response(_FRICATIVE, BINS_HZ)))
    voices = blocks.mix((blocks.istft(frames, duration_s), 0), (consonants, -21))
    return blocks.add_reverb(rng, voices, rt60_s, -2)


def _talker(rng: Generator, duration_s: float, *, female: bool) -> tuple[Spectra, Signal]:
    """The spectra of one voice's vowels, and the strength of its fricatives frame by frame."""
    pitch_hz, tract = (rng.uniform(175, 240), rng.uniform(1.1, 1.2)) if female else (rng.uniform(95, 140), 1.0)
    times_s = blocks.frame_times(duration_s)
    syllables = int(duration_s / 0.1) + 12
    edges_s = np.cumsum(np.maximum(rng.lognormal(np.log(rng.uniform(0.17, 0.23)), 0.3, syllables), 0.1)) - 1
    position = np.interp(times_s, edges_s, np.arange(syllables))
    syllable, within = position.astype(int), position % 1

    # A phrase is some syllables on a falling pitch, then two of silence.
    phrase_length = rng.integers(8, 15)
    in_phrase = (np.arange(syllables) + rng.integers(phrase_length)) % phrase_length
    stress = rng.uniform(0.4, 1, syllables) * (in_phrase < phrase_length - 2)
    semitones = 5 * stress - 4 * in_phrase / phrase_length + rng.normal(0, 1, syllables) - 1.5
    voicing = stress[syllable] * np.interp(within, [0, 0.15, 0.35, 0.75, 1], [0.1, 0.1, 1, 0.8, 0.1])
    hiss = (stress * (rng.random(syllables) < 0.35))[syllable] * np.interp(within, [0, 0.12, 0.35], [0, 1, 0])

    def glide(targets: Signal) -> Signal:
        return np.interp(position, np.arange(syllables) + 0.55, targets).astype(np.float32)

    contour_hz = pitch_hz * 2 ** (glide(semitones) / 12) * (1 + 0.008 * rng.standard_normal(len(times_s)))
    glottis = blocks.tone(blocks.per_sample(contour_hz, duration_s), 1 / np.arange(1, 50) ** 0.9)
    squared_hz = BINS_HZ[:_VOICED_BINS] ** 2
    power = np.ones((len(times_s), _VOICED_BINS), np.float32)
    vowels_hz = _VOWELS_HZ[rng.integers(len(_VOWELS_HZ), size=syllables)] * tract
    formants_hz = [glide(targets_hz)[:, None] for targets_hz in vowels_hz.T] + [np.full(1, 3500 * tract, "f4")]
    for formant_hz, bandwidth_hz in zip(formants_hz, (*_BANDWIDTHS_HZ, 250), strict=True):
        power *= formant_hz**4 / ((formant_hz**2 - squared_hz) ** 2 + bandwidth_hz**2 * squared_hz)
    gains = np.sqrt(power) * voicing.astype(np.float32)[:, None]
    return blocks.stft(glottis)[:, :_VOICED_BINS] * gains, hiss

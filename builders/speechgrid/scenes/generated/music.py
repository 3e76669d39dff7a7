"""A small band that improvises over four chords. No mood is claimed for the result."""

from __future__ import annotations

import functools
from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from speechgrid.scenes.generated import blocks
from speechgrid.scenes.generated.blocks import Signal

_SCALES = ((0, 2, 4, 5, 7, 9, 11), (0, 2, 3, 5, 7, 8, 10))
_PROGRESSIONS = ((0, 4, 5, 3), (0, 5, 3, 4), (0, 3, 0, 4), (5, 3, 0, 4), (0, 2, 3, 4))
# Which of a bar's eight half-beats start a note.
_RHYTHMS = ((0, 2, 3, 4, 6), (0, 1, 2, 4, 6, 7), (0, 3, 4, 6), (0, 2, 4, 5, 6), (0, 1, 3, 4, 7))


def music(rng: Generator, duration_s: float) -> Signal:
    """Melody, chords, bass and drums in a random key and tempo."""
    scale, progression = _SCALES[rng.integers(len(_SCALES))], _PROGRESSIONS[rng.integers(len(_PROGRESSIONS))]
    tonic_hz, beat_s = 196 * 2 ** (rng.integers(9) / 12), 60 / rng.uniform(88, 138)
    mellowness, drums_db = rng.uniform(1, 1.8), rng.uniform(-14, -5)

    @functools.cache
    def note(degree: int, beats: float) -> Signal:
        octave, step = divmod(degree, len(scale))
        hz, length_s = tonic_hz * 2 ** (octave + scale[step] / 12), beats * beat_s
        # A stiff string's overtones run slightly sharp, and the high ones die first.
        modes = [(hz * n * (1 + 0.0002 * n * n), n**-mellowness, 0.7 * length_s / n**0.6) for n in range(1, 9)]
        return blocks.damped_modes(length_s, modes)

    melody, chords, bass = [], [], []
    for bar, bar_s in enumerate(np.arange(0, duration_s, 4 * beat_s)):
        root = progression[bar % len(progression)]
        melody += [(bar_s + step * beat_s / 2, note(degree, 1.2)) for step, degree in _bar_of_melody(rng, root)]
        for beat in (0, 2):
            at_s = bar_s + beat * beat_s
            chords += [(at_s + 0.008 * third, note((root + third) % 7, 2.1)) for third in (0, 2, 4)]
            bass.append((at_s, note(root - 14 + 2 * beat, 2.1)))
    parts = ((melody, 0), (chords, -2), (bass, -3), (_drums(rng, beat_s, duration_s), drums_db))
    band = blocks.mix(*((blocks.overlap_add(duration_s, hits), level_db) for hits, level_db in parts))
    return blocks.add_reverb(rng, band, 0.9, -10)


def _bar_of_melody(rng: Generator, root: int) -> Iterator[tuple[int, int]]:
    """(half-beat, scale degree) pairs: chord notes on the strong beats, and steps between them."""
    degree = 0
    for step in _RHYTHMS[rng.integers(len(_RHYTHMS))]:
        degree = 7 + (root + rng.choice([0, 2, 4])) % 7 if step % 4 == 0 else degree + rng.choice([-1, 1])
        yield step, int(degree)


def _drums(rng: Generator, beat_s: float, duration_s: float) -> list[tuple[float, Signal]]:
    times_s = blocks.sample_times(0.25)
    kick = 4 * blocks.tone(50 + 90 * np.exp(-times_s / 0.025), [1]) * np.exp(-times_s / 0.05)
    snare = blocks.burst(rng, 0.04, [(80, -20), (200, 4), (500, -4), (4000, -3), (12000, -14)])
    hat = 0.4 * blocks.burst(rng, 0.014, [(1500, -40), (7000, 0), (12000, -2)])
    beats = [(at_s, (kick, snare)[n % 2]) for n, at_s in enumerate(np.arange(0, duration_s, beat_s))]
    return beats + [(at_s, hat * rng.uniform(0.5, 1)) for at_s in np.arange(0, duration_s, beat_s / 2)]

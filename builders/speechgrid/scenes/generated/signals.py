"""Sounds made to get attention: alarms, ringtones and doorbells."""

from __future__ import annotations

import numpy as np
from numpy.random import Generator

from speechgrid.scenes.generated import blocks
from speechgrid.scenes.generated.blocks import Signal


def _repeated(phrase: Signal, period_s: float, duration_s: float) -> Signal:
    return blocks.overlap_add(duration_s, ((at_s, phrase) for at_s in np.arange(0.02, duration_s, period_s)))


def _beep(pitch_hz: float, length_s: float, harmonics: list[float]) -> Signal:
    return blocks.faded(blocks.tone(np.full(blocks.sample_count(length_s), pitch_hz), harmonics), 0.003, 0.005)


def alarm(rng: Generator, duration_s: float) -> Signal:
    """A travel clock's four beeps, a clock radio's buzz, or a wind-up clock's twin bells."""
    kind = (_four_beeps, _four_beeps, _buzzer, _twin_bells)[rng.integers(4)]
    return blocks.add_reverb(rng, kind(rng, duration_s), 0.3, -12)


def _four_beeps(rng: Generator, duration_s: float) -> Signal:
    step_s = rng.uniform(0.11, 0.14)
    beep = _beep(rng.uniform(1900, 4100), 0.55 * step_s, [1, 0.15, 0.25, 0.05])
    return _repeated(_repeated(beep, step_s, 4 * step_s), 8 * step_s, duration_s)


def _buzzer(rng: Generator, duration_s: float) -> Signal:
    period_s = rng.uniform(0.45, 0.7)
    beep = _beep(rng.uniform(750, 1150), 0.55 * period_s, [1, 0.4, 0.7, 0.25, 0.35, 0.1, 0.15, 0.05, 0.08])
    return _repeated(beep, period_s, duration_s)


def _twin_bells(rng: Generator, duration_s: float) -> Signal:
    lowest_hz, blows_per_s = rng.uniform(1500, 2300), rng.uniform(16, 24)
    shape = ((1, 0.6, 0.12), (1.012, 0.4, 0.1), (2.35, 1, 0.09), (2.9, 0.4, 0.05), (4.1, 0.6, 0.05), (5.2, 0.3, 0.03))
    bells = [
        blocks.damped_modes(0.45, [(hz * ratio, strength, decay_s) for ratio, strength, decay_s in shape])
        for hz in (lowest_hz, lowest_hz * rng.uniform(1.07, 1.2))
    ]
    hammer = blocks.burst(rng, 0.003, [(200, -12), (3000, 0), (12000, -4)])
    blows_s = np.arange(0.02, duration_s, 1 / blows_per_s)
    rings = [(at_s + rng.uniform(0, 0.003), bells[n % 2] * rng.uniform(0.6, 1)) for n, at_s in enumerate(blows_s)]
    return blocks.overlap_add(duration_s, [*rings, *((at_s, hammer) for at_s, _ in rings)])


def ringtone(rng: Generator, duration_s: float) -> Signal:
    """A desk phone's trill, or a mobile's short tune, repeated after a pause."""
    phrase = _trill(rng) if rng.random() < 0.6 else _jingle(rng)
    period_s = len(phrase) / blocks.RATE_HZ + rng.uniform(0.5, 0.9)
    return blocks.add_reverb(rng, _repeated(phrase, period_s, duration_s), 0.3, -12)


def _trill(rng: Generator) -> Signal:
    low_hz, interval, warbles_per_s = rng.uniform(750, 1350), rng.uniform(1.2, 1.33), rng.uniform(10, 20)
    rings, length_s = ((1, 1.2), (2, 0.4))[rng.integers(2)]
    pitch_hz = np.where(blocks.sample_times(length_s) * warbles_per_s % 1 < 0.5, low_hz, low_hz * interval)
    ring = blocks.faded(blocks.tone(pitch_hz, [1, 0.2, 0.45, 0.1, 0.2, 0.03, 0.08]), 0.005, 0.01)
    return _repeated(ring, length_s + 0.2, rings * (length_s + 0.2))


def _jingle(rng: Generator) -> Signal:
    tonic_hz, step_s = rng.uniform(520, 800), rng.uniform(0.11, 0.15)
    figure = rng.permutation([0, 4, 7, 9, 12])[:4]
    notes = []
    for step, semitones in enumerate([*figure, *figure, 12]):
        hz = tonic_hz * 2 ** (semitones / 12)
        # A marimba bar's overtones are tuned to four and ten times its pitch.
        modes = [(hz, 1, 0.1), (4 * hz, 0.4, 0.04), (10 * hz, 0.1, 0.012)]
        notes.append((step * step_s, blocks.damped_modes(0.4, modes)))
    return blocks.overlap_add(8 * step_s + 0.4, notes)


def doorbell(rng: Generator, duration_s: float) -> Signal:
    """A ding and a dong: two metal bars a third apart."""
    high_hz, gap_s, ring_s = rng.uniform(620, 860), rng.uniform(0.35, 0.65), rng.uniform(0.35, 0.6)
    # The modes of a free bar, with the first one split so that it beats.
    shape = ((1, 1, 1), (1.004, 0.25, 1), (2.756, rng.uniform(0.15, 0.5), 0.45), (5.404, 0.2, 0.2), (8.933, 0.08, 0.08))
    plunger = 0.25 * blocks.burst(rng, 0.004, [(100, -3), (900, 0), (12000, -20)])
    hits = []
    for at_s, hz in ((0, high_hz), (gap_s, high_hz * 2 ** (-rng.choice([3, 4]) / 12))):
        modes = [(hz * ratio, strength, ring_s * life) for ratio, strength, life in shape]
        hits += [(at_s, blocks.damped_modes(3.5 * ring_s, modes)), (at_s, plunger)]
    return blocks.add_reverb(rng, blocks.overlap_add(gap_s + 3.5 * ring_s, hits), 0.4, -12)

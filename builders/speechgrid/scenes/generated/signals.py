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
    """A desk phone's trill, or an older phone's bells, repeated after a pause."""
    phrase = _trill(rng) if rng.random() < 0.6 else _gongs(rng)
    period_s = len(phrase) / blocks.RATE_HZ + rng.uniform(0.5, 0.9)
    return blocks.add_reverb(rng, _repeated(phrase, period_s, duration_s), 0.3, -12)


def _trill(rng: Generator) -> Signal:
    low_hz, interval, warbles_per_s = rng.uniform(750, 1350), rng.uniform(1.2, 1.33), rng.uniform(10, 20)
    rings, length_s = ((1, 1.2), (2, 0.4))[rng.integers(2)]
    pitch_hz = np.where(blocks.sample_times(length_s) * warbles_per_s % 1 < 0.5, low_hz, low_hz * interval)
    ring = blocks.faded(blocks.tone(pitch_hz, [1, 0.2, 0.45, 0.1, 0.2, 0.03, 0.08]), 0.005, 0.01)
    return _repeated(ring, length_s + 0.2, rings * (length_s + 0.2))


def _gongs(rng: Generator) -> Signal:
    """A clapper swings between two gongs, at the 20 or 25 Hz of the ringing current."""
    low_hz, blows_s = rng.uniform(900, 1400), np.arange(0, rng.uniform(1.2, 2), 0.5 / rng.choice([20, 25]))
    shape = ((1, 1, 0.35), (2.6, 0.7, 0.25), (4.7, 0.3, 0.1))
    gongs = [blocks.damped_modes(1.2, [(hz * r, a, s) for r, a, s in shape]) for hz in (low_hz, 1.25 * low_hz)]
    clapper = 0.3 * blocks.burst(rng, 0.003, [(200, -6), (3000, 0), (12000, -8)])
    hits = [
        (at_s + rng.uniform(0, 0.002), sound * rng.uniform(0.5, 1))
        for blow, at_s in enumerate(blows_s)
        for sound in (gongs[blow % 2], clapper)
    ]
    return blocks.overlap_add(blows_s[-1] + 0.8, hits)


def doorbell(rng: Generator, duration_s: float) -> Signal:
    """A ding and a dong in a hallway: two metal bars a major third apart."""
    high_hz, gap_s, ring_s = rng.uniform(620, 800), rng.uniform(0.4, 0.7), rng.uniform(0.6, 1)
    # The modes of a free bar, and the harmonics that the box adds to the first.
    bar = ((1, 1, 1), (2.756, rng.uniform(0.15, 0.4), 0.7), (5.404, 0.1, 0.4), (8.933, 0.03, 0.2))
    shape = (*bar, (2, 0.15, 0.6), (3, 0.1, 0.5))
    plunger = 0.15 * blocks.burst(rng, 0.01, [(100, -3), (900, 0), (12000, -20)])
    hits = []
    for at_s, hz in ((0, high_hz), (gap_s, high_hz * 2 ** (-4 / 12))):
        modes = [(hz * ratio, strength, ring_s * life) for ratio, strength, life in shape]
        hits += [(at_s, blocks.damped_modes(3 * ring_s, modes)), (at_s, plunger)]
    chime = blocks.add_reverb(rng, blocks.overlap_add(gap_s + 3 * ring_s, hits), 0.6, -3)
    return blocks.with_room_tone(rng, chime, -30)

"""Sounds made of separate blows: claps, keys, ticks and knocks."""

from __future__ import annotations

import numpy as np
from numpy.random import Generator

from speechgrid.scenes.generated import blocks
from speechgrid.scenes.generated.blocks import Signal, Spectrum

_MODES = 70


def applause(rng: Generator, duration_s: float) -> Signal:
    """A few dozen people, each with their own hands, tempo and distance, in one hall."""
    people, rt60_s = rng.integers(12, 34), rng.uniform(0.6, 1.2)
    claps: list[tuple[float, Signal]] = []
    for person in range(people):
        cup_hz, period_s, nearness = rng.uniform(700, 2500), rng.uniform(0.2, 0.36), (person + 2) ** -0.7
        hands = [(100, -24), (cup_hz / 1.7, -9), (cup_hz, 0), (cup_hz * 1.6, -8), (12000, -24)]
        clap = blocks.burst(rng, rng.uniform(0.003, 0.007), hands) * nearness
        gaps_s = rng.normal(period_s, 0.05 * period_s, int(duration_s / period_s) + 3)
        starts_s = np.cumsum(gaps_s) - rng.uniform(0.3, 0.7)
        claps += zip(starts_s, np.outer(rng.uniform(0.55, 1, len(starts_s)), clap), strict=True)
    return blocks.add_reverb(rng, blocks.overlap_add(duration_s, claps), rt60_s, -6)


def _struck(rng: Generator, body: Spectrum, decay_s: float) -> Signal:
    """A case or a panel after one blow. Its modes are too many, and die too soon, to have a pitch."""
    modes_hz = np.geomspace(body[0][0], body[-1][0], _MODES) * rng.uniform(0.93, 1.07, _MODES)
    strengths = blocks.response(body, modes_hz) * rng.standard_normal(_MODES)
    decays_s = decay_s * (modes_hz[0] / modes_hz) ** 0.4 * rng.uniform(0.5, 1.5, _MODES)
    ring = blocks.damped_modes(8 * decay_s, zip(modes_hz, strengths, decays_s, strict=True))
    return ring / np.abs(ring).max()


def typing(rng: Generator, duration_s: float) -> Signal:
    """Word-long runs of keys. A finger lands on each, the key knocks on the board, and it springs back."""
    board = blocks.jitter_curve(rng, [(120, 0), (350, 0), (1000, -5), (3000, -5), (9000, -18)], 2)
    knocks = [_struck(rng, board, rng.uniform(0.007, 0.011)) for _ in range(12)]
    clicks = [0.2 * blocks.burst(rng, 0.002, [(300, -10), (3000, 0), (10000, -12)]) for _ in knocks]
    hits, at_s, gap_s = [], 0.03, rng.uniform(0.09, 0.13)
    while at_s < duration_s:
        for down, up in rng.integers(len(knocks), size=(rng.integers(3, 10), 2)):
            force = rng.uniform(0.35, 1)
            hits += [(at_s - rng.uniform(0.01, 0.03), clicks[up] * 0.6), (at_s, clicks[down] * force)]
            hits += [(at_s, knocks[down] * force), (at_s + rng.uniform(0.06, 0.11), knocks[up] * 0.4)]
            at_s += gap_s * rng.lognormal(0, 0.35)
        at_s += min(rng.exponential(0.08), 0.3)
    return blocks.with_room_tone(rng, blocks.add_reverb(rng, blocks.overlap_add(duration_s, hits), 0.2, -17), -16)


def clock_tick(rng: Generator, duration_s: float) -> Signal:
    """An escapement's tick and softer tock, each a quick run of three contacts. It is faint, so the room is heard."""
    case = blocks.jitter_curve(rng, [(250, -14), (900, -2), (2500, 0), (6000, -3), (10000, -10)], 5)
    beat_s, decay_s, spread_s = rng.choice([0.33, 0.4, 0.5, 0.6]), rng.uniform(0.008, 0.014), rng.uniform(0.004, 0.01)
    pallets = [_struck(rng, case, decay_s) * force for force in (1, rng.uniform(0.6, 0.9))]
    hits = [
        (at_s + step * spread_s, pallets[beat % 2] * force * rng.uniform(0.85, 1))
        for beat, at_s in enumerate(np.arange(rng.uniform(0.02, beat_s / 2), duration_s, beat_s))
        for step, force in enumerate((0.3, 1, 0.2))
    ]
    ticks = blocks.add_reverb(rng, blocks.overlap_add(duration_s, hits), 0.35, -14)
    return blocks.with_room_tone(rng, ticks, rng.uniform(-11, -5))


def door_knock(rng: Generator, duration_s: float) -> Signal:
    """Three to five raps, each a knuckle's soft contact and the dull ring of a wooden panel."""
    wood = blocks.jitter_curve(rng, [(80, -3), (200, 0), (500, -3), (1000, -11), (2500, -26), (6000, -40)])
    gap_s, raps, panel = rng.uniform(0.16, 0.26), rng.integers(3, 6), _struck(rng, wood, rng.uniform(0.025, 0.04))
    hits = []
    for rap in range(raps):
        at_s, force = rap * gap_s + rng.uniform(0, 0.015), rng.uniform(0.65, 1)
        knuckle = blocks.burst(rng, 0.004, [(100, -4), (700, 0), (1800, -10), (5000, -26), (12000, -44)])
        hits += [(at_s, panel * force), (at_s, knuckle * 0.25 * force)]
    return blocks.add_reverb(rng, blocks.overlap_add(raps * gap_s + 0.3, hits), rng.uniform(0.25, 0.45), -16)

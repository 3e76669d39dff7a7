"""Sounds made of separate blows: claps, keys, ticks and knocks."""

from __future__ import annotations

import numpy as np
from numpy.random import Generator

from speechgrid.scenes.generated import blocks
from speechgrid.scenes.generated.blocks import Signal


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


def _click(rng: Generator, modes_hz: Signal, decay_s: float) -> Signal:
    """A small hard object struck once. No two blows ring its modes in quite the same balance."""
    modes = [(hz, rng.uniform(0.3, 1), decay_s * (modes_hz[0] / hz) ** 0.4) for hz in modes_hz]
    contact = blocks.burst(rng, decay_s / 3, [(modes_hz[0] / 2, -12), (modes_hz[-2], 0), (12000, -8)])
    return blocks.overlap_add(7 * decay_s, [(0, blocks.damped_modes(7 * decay_s, modes)), (0, contact * 1.2)])


def typing(rng: Generator, duration_s: float) -> Signal:
    """Keys that click down and up in word-long runs, with a deeper space bar between the runs."""
    board_hz = np.array([330, 900, 1700, 2700, 4000, 6200]) * rng.uniform(0.75, 1.3)
    gap_s, decay_s = rng.uniform(0.1, 0.17), rng.uniform(0.005, 0.009)
    keys = [_click(rng, board_hz * rng.uniform(0.85, 1.15, len(board_hz)), decay_s) for _ in range(10)]
    space_bar = 1.3 * _click(rng, board_hz * 0.55, 1.8 * decay_s)
    hits, at_s = [], rng.uniform(0, 0.1)
    while at_s < duration_s:
        for key in (*(keys[k] for k in rng.integers(len(keys), size=rng.integers(2, 9))), space_bar):
            force, release = rng.uniform(0.45, 1), keys[rng.integers(len(keys))]
            hits += [(at_s - 0.012, release * 0.2), (at_s, key * force), (at_s + rng.uniform(0.06, 0.1), release * 0.3)]
            at_s += gap_s * rng.lognormal(0, 0.35)
        at_s += min(rng.exponential(0.13), 0.5)
    return blocks.add_reverb(rng, blocks.overlap_add(duration_s, hits), 0.25, -11)


def clock_tick(rng: Generator, duration_s: float) -> Signal:
    """An escapement's tick and lower tock. Each is a quick run of three contacts."""
    case_hz = np.array([800, 1500, 2400, 3500, 5200, 7400]) * rng.uniform(0.65, 1.3) * rng.uniform(0.9, 1.1, 6)
    beat_s, decay_s, spread_s = rng.choice([0.25, 0.4, 0.5, 0.75]), rng.uniform(0.005, 0.012), rng.uniform(0.006, 0.015)
    pallets = [_click(rng, case_hz * ratio, decay_s) for ratio in (1, rng.uniform(0.75, 0.9))]
    hits = [
        (at_s + step * spread_s, pallets[beat % 2] * force * rng.uniform(0.85, 1))
        for beat, at_s in enumerate(np.arange(rng.uniform(0.02, beat_s / 2), duration_s, beat_s))
        for step, force in enumerate((0.3, 1, 0.2))
    ]
    return blocks.add_reverb(rng, blocks.overlap_add(duration_s, hits), 0.35, -10)


def door_knock(rng: Generator, duration_s: float) -> Signal:
    """Three to five raps, each a knuckle's contact and the panel's low, damped modes."""
    panel_hz = rng.uniform(85, 140) * np.array([1, 1.6, 2.3, 3.2, 4.4, 5.9, 8, 11]) * rng.uniform(0.93, 1.07, 8)
    gap_s, raps = rng.uniform(0.15, 0.25), rng.integers(3, 6)
    hits = []
    for rap in range(raps):
        at_s, force = rap * gap_s + rng.uniform(0, 0.015), rng.uniform(0.65, 1)
        modes = [(hz, rng.uniform(0.5, 1), 0.028 * (panel_hz[0] / hz) ** 0.6) for hz in panel_hz]
        knuckle = blocks.burst(rng, 0.006, [(100, -4), (700, 0), (1800, -7), (5000, -22), (12000, -40)])
        hits += [(at_s, blocks.damped_modes(0.2, modes) * force), (at_s, knuckle * 1.6 * force)]
    return blocks.add_reverb(rng, blocks.overlap_add(raps * gap_s + 0.3, hits), rng.uniform(0.3, 0.5), -9)

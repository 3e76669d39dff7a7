"""Cars and household machines."""

from __future__ import annotations

import numpy as np
from numpy.random import Generator

from speechgrid.scenes.generated import blocks
from speechgrid.scenes.generated.blocks import Signal


def _drifting(rng: Generator, duration_s: float, centre: float, depth: float, turns_per_s: float) -> Signal:
    drift = blocks.smooth_noise(rng, blocks.frame_times(duration_s), turns_per_s)
    return blocks.per_sample(centre * np.exp(depth * drift), duration_s)


def driving(rng: Generator, duration_s: float) -> Signal:
    """Inside a car: tyres and wind through the cabin's resonances, and an engine that gathers speed."""
    road = blocks.jitter_curve(rng, [(15, -14), (50, 0), (130, -3), (400, -14), (900, -13), (2500, -28), (12000, -55)])
    crank_hz, pull = rng.uniform(32, 52), rng.uniform(0.12, 0.3)
    speed = _drifting(rng, duration_s, 1, 0.04, 0.5) * np.exp(pull * np.tanh(blocks.sample_times(duration_s) / 4))
    # Four cylinders fire twice a turn, so every fourth harmonic of the two-turn cycle stands out.
    orders = np.arange(1, 65)
    strengths = np.where(orders % 4, 0.22, 1) * rng.uniform(0.4, 1, len(orders)) / (1 + (orders / 9) ** 2)
    engine = blocks.tone(crank_hz / 2 * speed, strengths) * _drifting(rng, duration_s, 1, 0.15, 9)
    cabin = blocks.noise(rng, duration_s, blocks.with_resonances(rng, road, 2)) * speed
    surface = _drifting(rng, duration_s, 1, 0.12, 3)
    return blocks.mix((cabin * surface, 0), (engine, rng.uniform(-5, -1)))


def horn(rng: Generator, duration_s: float) -> Signal:
    """Two buzzing diaphragms about a third apart, sounded one to three times."""
    low_hz, interval, flare_hz = rng.uniform(330, 440), rng.uniform(1.18, 1.27), rng.uniform(1900, 3200)
    body = blocks.jitter_curve(rng, [(300, -3), (800, 0), (1400, -6), (flare_hz, -1), (5000, -19), (11000, -38)])
    pitches_hz = (low_hz, low_hz * interval)
    timbres = [blocks.response(body, hz * np.arange(1, 31)) * rng.uniform(0.5, 1, 30) for hz in pitches_hz]
    honks, at_s = [], 0.0
    for length_s in (*rng.uniform(0.12, 0.24, rng.integers(3)), rng.uniform(0.35, 0.9)):
        # The diaphragm takes a moment to come up to pitch.
        bend = (1 - 0.06 * np.exp(-blocks.sample_times(length_s) / 0.015)) * _drifting(rng, length_s, 1, 0.0015, 30)
        low, high = (blocks.tone(hz * bend, timbre) for hz, timbre in zip(pitches_hz, timbres, strict=True))
        honks.append((at_s, blocks.faded(low + high, 0.012, 0.03)))
        at_s += length_s + rng.uniform(0.07, 0.14)
    return blocks.add_reverb(rng, blocks.overlap_add(at_s + 0.3, honks), rng.uniform(0.3, 0.6), -11)


def air_conditioner(rng: Generator, duration_s: float) -> Signal:
    """Air through a resonant duct, the fan's blade tone and the compressor's mains hum."""
    air = blocks.jitter_curve(rng, [(20, -10), (90, 0), (300, 0), (1000, -8), (3500, -22), (12000, -34)], 2)
    mains_hz, blade_hz = rng.choice([50.0, 60.0]), rng.uniform(18, 26) * rng.integers(5, 10)
    steady = np.ones(blocks.sample_count(duration_s))
    hum = blocks.tone(2 * mains_hz * steady, rng.uniform(0.3, 1, 12) / np.arange(1, 13) ** 0.8)
    fan = blocks.tone(blade_hz * steady, [1, 0.6, 0.4, 0.3, 0.2, 0.1])
    duct = blocks.noise(rng, duration_s, blocks.with_resonances(rng, air, 3.5))
    return blocks.mix((duct, 0), (hum, rng.uniform(-9, -5)), (fan, -6))


def vacuum_cleaner(rng: Generator, duration_s: float) -> Signal:
    """A fast motor's whine, and suction through a resonant hose. Both change as the nozzle is pushed to and fro."""
    suction = blocks.jitter_curve(rng, [(40, -18), (250, 0), (700, 0), (2200, -1), (5000, -6), (12000, -18)])
    motor_hz, strokes_per_s = rng.uniform(280, 450), rng.uniform(0.45, 0.8)
    strengths = rng.uniform(0.1, 0.4, 24) / np.sqrt(np.arange(1, 25))
    strengths[0], strengths[rng.integers(6, 11)] = 1, 0.4  # the shaft, and the impeller's blades
    stroke = np.sin(2 * np.pi * (strokes_per_s * blocks.sample_times(duration_s) + rng.random()))
    whine = blocks.tone(_drifting(rng, duration_s, motor_hz, 0.001, 12) * (1 + 0.004 * stroke), strengths)
    air = blocks.noise(rng, duration_s, blocks.with_resonances(rng, suction, 2)) * (1 - 0.15 * stroke)
    return blocks.mix((blocks.add_reverb(rng, air, 0.3, -3), 0), (whine, rng.uniform(-7, -3)))

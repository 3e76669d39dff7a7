"""Rain, wind, sea and thunder."""

from __future__ import annotations

import numpy as np
from numpy.random import Generator

from speechgrid.scenes.generated import blocks
from speechgrid.scenes.generated.blocks import BINS_HZ, Signal


def rain(rng: Generator, duration_s: float) -> Signal:
    """The hiss of far drops, the patter of near ones, and a few that fall into puddles."""
    far = blocks.jitter_curve(rng, [(30, -14), (150, -3), (600, 0), (2000, -1), (5000, -6), (12000, -15)])
    drops_per_s, drips_per_s, patter_db = rng.uniform(90, 320), rng.uniform(2, 9), rng.uniform(-7, -1)
    splashes = [
        blocks.burst(rng, rng.uniform(0.0006, 0.003), [(hz / 6, -16), (hz, 0), (hz * 3, -10)])
        for hz in np.geomspace(900, 7000, 14)
    ]
    drops = round(drops_per_s * duration_s)
    starts_s, sizes = rng.uniform(0, duration_s, drops), np.minimum(rng.lognormal(0, 0.9, drops), 7)
    hits = zip(starts_s, sizes, rng.integers(len(splashes), size=drops), strict=True)
    patter = blocks.overlap_add(duration_s, ((at_s, splashes[kind] * size) for at_s, size, kind in hits))
    drip_times_s = rng.uniform(0, duration_s, round(drips_per_s * duration_s))
    drips = blocks.overlap_add(duration_s, ((at_s, _bubble(rng)) for at_s in drip_times_s))
    swell = blocks.amplitude(0.8 * blocks.smooth_noise(rng, blocks.frame_times(duration_s), 0.8))
    hiss = blocks.noise(rng, duration_s, far) * blocks.per_sample(swell, duration_s)
    return blocks.mix((hiss, 0), (patter, patter_db), (drips, -18))


def _bubble(rng: Generator) -> Signal:
    # A trapped bubble rings, and its pitch climbs as it nears the surface.
    times_s = blocks.sample_times(0.04)
    phase = 2 * np.pi * rng.uniform(900, 3800) * (times_s + 6 * times_s**2)
    return rng.uniform(0.2, 1) * np.sin(phase) * np.exp(-times_s / 0.007)


def wind(rng: Generator, duration_s: float) -> Signal:
    """A rush that grows louder and brighter in each gust, a howl that follows its speed, and eddies at the ear."""
    times_s = blocks.frame_times(duration_s)
    howl_hz, howl_strength, corner_hz = rng.uniform(400, 800), rng.uniform(0.1, 0.3), rng.uniform(200, 450)
    gusts = 0.25 * blocks.smooth_noise(rng, times_s, rng.uniform(0.5, 0.9))
    speed = np.exp(gusts + 0.05 * blocks.smooth_noise(rng, times_s, 3.5))[:, None]
    rush = 1 / (1 + (BINS_HZ / (corner_hz * speed)) ** 1.5) + 0.02 * speed / (1 + BINS_HZ / 4000)
    howl = howl_strength / (1 + ((BINS_HZ / (howl_hz * speed) - 1) / 0.15) ** 2)
    eddies = 2 * np.exp(0.7 * blocks.smooth_noise(rng, times_s, 9))[:, None] / (1 + (BINS_HZ / 110) ** 2)
    return blocks.moving_noise(rng, duration_s, (rush + howl + eddies) * speed**1.5)


def sea(rng: Generator, duration_s: float) -> Signal:
    """Each wave swells darkly, breaks, and leaves a hiss of foam, over the steady roar of distant surf."""
    times_s = blocks.frame_times(duration_s)
    period_s = rng.uniform(3.8, 6.5)
    roar = blocks.jitter_curve(rng, [(40, -6), (150, 0), (500, -1), (1200, -8), (4000, -24), (12000, -42)])
    crash = blocks.jitter_curve(rng, [(50, -8), (400, 0), (1100, -2), (3500, -12), (12000, -28)])
    foam = blocks.jitter_curve(rng, [(200, -26), (1200, -11), (3500, -11), (7000, -16), (12000, -24)])
    gains = np.tile(0.16 * blocks.response(roar, BINS_HZ), (len(times_s), 1))
    for break_s in np.arange(rng.uniform(0.6, 1.6) - period_s, duration_s + 2, period_s):
        size, since_s = rng.uniform(0.7, 1.1), times_s - break_s - rng.uniform(-0.3, 0.3)
        for curve, delay_s, rise_s, fall_s in ((roar, 0, 0.5, 0.7), (crash, 0.15, 0.16, 0.9), (foam, 0.6, 0.25, 1.6)):
            envelope = np.exp(-np.logaddexp((delay_s - since_s) / rise_s, (since_s - delay_s) / fall_s))
            churn = blocks.amplitude(1.3 * blocks.smooth_noise(rng, times_s, 11))
            gains += np.outer(size * envelope * churn, blocks.response(curve, BINS_HZ))
    return blocks.moving_noise(rng, duration_s, gains)


def thunder(rng: Generator, duration_s: float) -> Signal:
    """Peals from ever farther parts of the bolt, echoed by the land. Air takes the treble, most from the faintest."""
    times_s = blocks.frame_times(duration_s)
    rumble_hz, loudness = rng.uniform(170, 300), np.full_like(times_s, 0.1)
    for strike_s in np.arange(rng.uniform(-0.3, 0.3), duration_s, rng.uniform(5, 8)):
        for delay_s in rng.uniform(0, 4, 18):
            since_s, size = np.maximum(times_s - strike_s - delay_s, 0), np.exp(-delay_s / 3) * rng.uniform(0.2, 1)
            loudness += size * (1 - np.exp(-since_s / 0.08)) * np.exp(-since_s / rng.uniform(0.15, 0.6))
    loudness *= blocks.amplitude(2.5 * blocks.smooth_noise(rng, times_s, 12))
    corner_hz = rumble_hz * (loudness / loudness.mean())[:, None] ** 0.4
    peals = blocks.moving_noise(rng, duration_s, loudness[:, None] / (1 + (BINS_HZ / corner_hz) ** 2.5))
    outdoors = blocks.noise(rng, duration_s, [(100, 0), (1000, -6), (12000, -20)])
    return blocks.mix((blocks.add_reverb(rng, peals, 1.5, -9), 0), (outdoors, -28))

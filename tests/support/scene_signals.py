"""Known signals for the scene tests, and a second P.56 meter that shares no code with the package's."""

import math
from types import SimpleNamespace

import numpy as np
import soundfile
from scipy.signal import lfilter

from speechgrid.checks.check import merged
from speechgrid.checks.registry import checks_for, run_check
from speechgrid.core.audio import Audio
from speechgrid.core.catalogue import bundled_catalogue
from speechgrid.core.digests import file_sha256
from speechgrid.core.models import ModelStore
from speechgrid.core.records import Credit, Sound
from speechgrid.scenes.mixing import Mixer


def entries():
    return {attribute.id: attribute for attribute in bundled_catalogue()}


def syllables(duration_s=2.0, rate_hz=24000, *, pause_s=0.0, level_db=-28.0, seed=0):
    """A gliding buzz in syllables, with some hiss, and a pause in the middle."""
    rng = np.random.default_rng(seed)
    times_s = np.arange(round(duration_s * rate_hz)) / rate_hz
    cycles = np.cumsum(rng.uniform(100, 200) * (1 + 0.2 * np.sin(2 * np.pi * 1.3 * times_s))) / rate_hz
    buzz = lfilter([1], [1, -0.6], cycles % 1 - 0.5) + 0.05 * rng.standard_normal(len(times_s))
    samples = buzz * np.sin(np.pi * 4 * times_s) ** 2
    samples *= 10 ** (level_db / 20) / np.sqrt(np.mean(samples**2))
    middle = len(samples) // 2
    samples = np.concatenate([samples[:middle], np.zeros(round(pause_s * rate_hz)), samples[middle:]])
    return Audio(samples, rate_hz).quantised()


def hiss(duration_s, rate_hz=24000, seed=0):
    return 0.1 * np.random.default_rng(seed).standard_normal(round(duration_s * rate_hz))


def write_wav(path, samples, rate_hz=24000):
    path.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(path, samples, rate_hz, subtype="FLOAT")
    return path


def recorded(path, samples, attribute_id="sound.rain", rate_hz=24000):
    write_wav(path, samples, rate_hz)
    return Sound(
        path.name, attribute_id, "spliced", Credit("sound", path.name, "A", "cc0-1.0"), 0, file_sha256(path), path
    )


def power_db(samples):
    return 10 * math.log10(np.mean(np.square(samples, dtype=np.float64)))


def plain_p56_db(samples, rate_hz):
    """ITU-T P.56 method B, sample by sample, with a hangover counter for each threshold."""
    decay, hangover = math.exp(-1 / (0.03 * rate_hz)), math.ceil(0.2 * rate_hz)
    first = second = energy = 0.0
    envelope = []
    for sample in samples.tolist():
        energy += sample * sample
        first = decay * first + (1 - decay) * abs(sample)
        second = decay * second + (1 - decay) * first
        envelope.append(second)
    earlier = None
    for power in range(-15, 1):
        threshold, active, waited = 2.0**power, 0, hangover
        for value in envelope:
            if value >= threshold:
                active, waited = active + 1, 0
            elif waited < hangover:
                active, waited = active + 1, waited + 1
        level_db = 10 * math.log10(energy / active)
        excess_db = level_db - 20 * math.log10(threshold) - 15.9
        if excess_db <= 0:
            earlier_db, earlier_excess_db = earlier
            return earlier_db + (level_db - earlier_db) * earlier_excess_db / (earlier_excess_db - excess_db)
        earlier = level_db, excess_db
    raise AssertionError("no threshold came within the margin")


def checked_mix(speech, scene, sound, seed):
    """The mix, with what the build's checks find in its steps."""
    mix, models = Mixer(speech).mix(scene, entries(), sound, seed), ModelStore.open()
    found = merged(
        run_check(name, models, after, before)
        for after, before in mix.steps
        for name in checks_for(after.attributes, "")
    )
    figures = found.measurements
    window_s = (figures["noise_start_s"], figures["noise_end_s"]) if "noise_end_s" in figures else None
    return SimpleNamespace(**vars(mix), **vars(found), snr_db=figures.get("snr_db"), window_s=window_s)

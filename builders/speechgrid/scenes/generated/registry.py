"""Which generator makes which sound."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from speechgrid.core.audio import Audio
from speechgrid.scenes.generated import babble, blocks, impacts, machines, music, signals, weather

GENERATORS: dict[str, Callable[[np.random.Generator, float], blocks.Signal]] = {
    "sound.rain": weather.rain,
    "sound.wind": weather.wind,
    "sound.sea": weather.sea,
    "sound.thunder": weather.thunder,
    "sound.driving": machines.driving,
    "sound.horn": machines.horn,
    "sound.air_conditioner": machines.air_conditioner,
    "sound.vacuum_cleaner": machines.vacuum_cleaner,
    "sound.alarm": signals.alarm,
    "sound.ringtone": signals.ringtone,
    "sound.doorbell": signals.doorbell,
    "sound.applause": impacts.applause,
    "sound.typing": impacts.typing,
    "sound.clock_tick": impacts.clock_tick,
    "sound.door_knock": impacts.door_knock,
    "sound.babble": babble.babble,
    "sound.music": music.music,
}
_LEVEL_DB = -26


def generate(attribute_id: str, seed: int, duration_s: float, rate_hz: int) -> Audio:
    """The sound for this seed. An event, such as a knock, takes as long as it needs; others take `duration_s`."""
    signal = GENERATORS[attribute_id](np.random.default_rng(seed), duration_s)
    return Audio(blocks.mix((signal, _LEVEL_DB)), blocks.RATE_HZ).resampled(rate_hz)

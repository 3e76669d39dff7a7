"""Turn attributes into the one edit that a take receives."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from speechgrid.core.catalogue import Attribute
from speechgrid.core.digests import derive_seed
from speechgrid.styles.combinations import RATIO_EDITS

# These are places on a scale, not distances from neutral, so `vary` moves them by a share of this much instead.
_SCALES = {"pitch_hz": 300.0, "tremor_hz": 6.0, "breath_db": 10.0}


@dataclass(frozen=True)
class Prosody:
    """The edits made by resynthesis. Changes are the end's value against the start's, centred on no change."""

    pitch_st: float = 0
    pitch_hz: float | None = None
    pitch_range: float = 1
    pitch_trend_st: float | None = None
    pitch_change_st: float = 0
    pitch_step_st: float = 0
    pace: float = 1
    pace_change: float = 1
    pace_step: float = 1
    drag: float = 1
    formant: float = 1
    tremor_st: float = 0
    tremor_hz: float = 6
    stress_st: float = 0
    stress_stretch: float = 1


@dataclass(frozen=True)
class Edit:
    """Everything done to one take, events apart. The defaults change nothing."""

    prosody: Prosody
    gain_db: float = 0
    gain_change_db: float = 0
    gain_step_db: float = 0
    stress_db: float = 0
    tilt_db: float = 0
    breath_db: float | None = None
    roughness: float = 0
    whisper: bool = False
    pause_s: float = 0
    halt_s: float = 0

    @property
    def stresses(self) -> bool:
        return bool(self.stress_db or self.prosody.stress_st or self.prosody.stress_stretch != 1)

    @property
    def steps(self) -> bool:
        return bool(self.gain_step_db or self.prosody.pitch_step_st or self.prosody.pace_step != 1)


def combined_edit(attributes: Sequence[Attribute], seed: int) -> Edit:
    """The attributes' edits together. Each draws its own variation, so their order does not matter."""
    values: dict[str, Any] = {}
    for attribute in sorted(attributes, key=lambda attribute: attribute.id):
        spread = attribute.edit.get("vary", 0)
        for key, value in attribute.edit.items():
            if key not in ("vary", "event", "event_db"):
                share = np.random.default_rng(derive_seed(seed, attribute.id, key)).uniform(-spread, spread)
                values[key] = value if key == "whisper" else _varied(key, value, float(share))
    prosody = Prosody(**{key: values.pop(key) for key in Prosody.__dataclass_fields__ if key in values})
    return Edit(prosody, **values)


def _varied(key: str, value: float, share: float) -> float:
    if key in _SCALES:
        return value + share * min(abs(value), _SCALES[key])
    return value ** (1 + share) if key in RATIO_EDITS else value * (1 + share)

"""Where each measure of an edited take must land: on what its edits asked for, and otherwise on no change."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from speechgrid.core.catalogue import Attribute
from speechgrid.core.edits import EDITS

_HELD = {kind.measure: kind for kind in EDITS.values() if kind.tolerance}
# Timing is known to about a frame, which is a larger share of a short take.
_FULL_PRECISION_S = 1.5


@dataclass(frozen=True)
class Target:
    measure: str
    value: float
    tolerance: float
    asked_by: str | None

    def missed_by(self, value: float) -> bool:
        if _HELD[self.measure].is_ratio:
            return abs(math.log(max(value, 0.1) / max(self.value, 0.1))) > self.tolerance
        return abs(value - self.value) > self.tolerance

    @property
    def is_change(self) -> bool:
        """Whether a take that was left alone would miss it."""
        return self.missed_by(_unchanged(self.measure))


def _unchanged(measure: str) -> float:
    return float(_HELD[measure].is_ratio)


def targets(attributes: Sequence[Attribute], reference: Mapping[str, float]) -> list[Target]:
    """`reference` is the summary of the neutral take."""
    keys = {key for attribute in attributes for key in attribute.edit if key in EDITS}
    asked = {
        measure: (value, spread, attribute.id)
        for attribute in attributes
        for measure, value, spread in _asked(attribute.edit, reference)
    }
    # A trend is the take's own, and replaces the reference's; a drag slows a take by as much as it has vowels.
    free = {"pitch_change_st" if "pitch_trend_st" in keys else "pitch_trend_st", *(["pace"] * ("drag" in keys))}
    found = []
    for measure, kind in _HELD.items():
        value, spread, asked_by = asked.get(measure, (_unchanged(measure), 0.0, None))
        tolerance = (kind.tolerance or 0) + sum(EDITS[key].blurs.get(measure, 0) for key in sorted(keys))
        if measure != "level_db":
            tolerance *= max(1.0, _FULL_PRECISION_S / reference["span_s"])
        if measure not in free:
            found.append(Target(measure, value, tolerance + spread, asked_by))
    return found


def _asked(edit: Mapping[str, Any], reference: Mapping[str, float]) -> list[tuple[str, float, float]]:
    """Each measure that the edit sets, with its value and how far `vary` may have moved it."""
    vary, found = edit.get("vary", 0), []
    for key, value in edit.items():
        if key == "pitch_hz" and "pitch_hz" in reference:
            # The centre of a pitch track is itself only good to about half a semitone.
            found.append(("pitch_st", 12 * math.log2(value / reference["pitch_hz"]), 0.6 - 12 * math.log2(1 - vary)))
        elif key in EDITS and (kind := EDITS[key]).tolerance:
            found.append((kind.measure, value, vary * abs(math.log(max(value, 0.1)) if kind.is_ratio else value)))
    return found

"""What a sound, room or channel must state. A recipe's own attributes are held to this before any audio is made."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from speechgrid.core.catalogue import Attribute
from speechgrid.core.errors import Problem

Ranges = Mapping[str, tuple[float, float]]

_ROOM: Ranges = {
    "rt60_s": (0.1, 10),
    "direct_to_reverberant_db": (-20, 15),
    "first_reflection_ms": (1, 100),
    "treble_decay_ratio": (0.1, 1),
}
# For each effect: its check, its parameters, and the end of a range that makes the check fail when nothing was done.
_CHANNELS: dict[str, tuple[str, Ranges, Ranges]] = {
    "band_limit": ("band_limit", {"low_hz": (50, 1000), "high_hz": (1500, 8000)}, {"stopband_loss_db's low": (6, 100)}),
    "mp3": ("coding_noise", {"bitrate_kbps": (8, 64)}, {"signal_to_distortion_db's high": (0, 40)}),
    "clip": ("flat_peaks", {"clipped_percent": (2, 60)}, {"flat_percent's low": (1, 60)}),
    "drop_packets": ("dropouts", {"packet_ms": (10, 200), "lost_percent": (1, 60)}, {"lost_percent's low": (0.5, 60)}),
}
_STEPS = {"bitrate_kbps": 8, "clipped_percent": 2}


def parameter_problems(attribute: Attribute) -> list[Problem]:
    return [Problem(f"{attribute.id}: {fault}.") for fault in _faults(attribute)]


def _faults(attribute: Attribute) -> Iterator[str]:
    edit = attribute.edit
    if attribute.dimension == "sound":
        if edit.get("placement", "continuous") not in ("continuous", "event"):
            yield "edit.placement must be continuous or event"
        yield from _out_of_range("edit", {"loop_pause_s": 0, **edit}, {"loop_pause_s": (0, 10)})
    elif attribute.dimension == "room":
        yield from _out_of_range("edit", edit, _ROOM)
    elif attribute.dimension == "channel" and str(edit.get("effect")) not in _CHANNELS:
        yield f"edit.effect must be one of {', '.join(_CHANNELS)}"
    elif attribute.dimension == "channel":
        check, parameters, limits = _CHANNELS[edit["effect"]]
        if attribute.check != check:
            yield f"check must be {check}"
        yield from _out_of_range("edit", edit, parameters)
        ends = dict(_ends(attribute.expect))
        yield from _out_of_range("expect", ends, {**dict.fromkeys(ends, (-200, 200)), **limits})


def _ends(expect: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, span in expect.items():
        pair = span if isinstance(span, list) and len(span) == 2 else ["", ""]
        yield from ((f"{name}'s {end}", v) for end, v in zip(("low", "high"), pair, strict=True) if v is not None)


def _out_of_range(field: str, values: Mapping[str, Any], ranges: Ranges) -> Iterator[str]:
    for name, (lowest, highest) in ranges.items():
        value, step = values.get(name), _STEPS.get(name)
        if not isinstance(value, int | float) or not lowest <= value <= highest or (step and value % step):
            yield f"{field}.{name} must be {f'a multiple of {step}' if step else 'a number'} from {lowest} to {highest}"

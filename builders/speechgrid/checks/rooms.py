"""Does the speech reverberate as its room should?"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy.signal import butter, sosfilt

from speechgrid.checks.acoustics.distortion import signal_to_distortion_db
from speechgrid.checks.check import Check, CheckResult, out_of_range
from speechgrid.core.audio import Audio
from speechgrid.core.catalogue import Attribute
from speechgrid.core.takes import Take

_BELOW_TREBLE_HZ = 1500
_RT60_TOLERANCE = 0.25
_MAX_DIRECT_RATIO_DB = 18


class RoomCheck(Check):
    """A fair share of the speech must be reflections. The impulse response, where known, must decay as stated."""

    name = "room"

    @classmethod
    def applies_to(cls, attributes: Sequence[Attribute], language: str) -> bool:
        return any(attribute.dimension == "room" for attribute in attributes)

    def judge(self, take: Take, reference: Take | None) -> CheckResult:
        if reference is None:
            return CheckResult("it has no dry take to compare it with")
        [room] = take.attributes
        found = {"room_direct_ratio_db": signal_to_distortion_db(reference.audio, take.audio)}
        expect: dict[str, tuple[float | None, float]] = {"room_direct_ratio_db": (None, _MAX_DIRECT_RATIO_DB)}
        if take.impulse_response:
            rt60_s, found["room_rt60_s"] = room.edit["rt60_s"], decay_time_s(take.impulse_response)
            expect["room_rt60_s"] = rt60_s * (1 - _RT60_TOLERANCE), rt60_s * (1 + _RT60_TOLERANCE)
        # Reverberation is measured, but nobody has confirmed that it is heard as this kind of room.
        return CheckResult(out_of_range(found, expect), {room.id: "cues"}, found)


def decay_time_s(response: Audio) -> float:
    """RT60 below the treble, from the 5 to 25 dB fall of the tail's backward-integrated energy (Schroeder's T20)."""
    tail = sosfilt(butter(4, _BELOW_TREBLE_HZ, fs=response.rate_hz, output="sos"), np.append(response.samples[1:], 0))
    remaining = np.cumsum(tail[::-1] ** 2)[::-1]
    above_5_db, above_25_db = (np.count_nonzero(remaining > remaining[0] * 10 ** (-db / 10)) for db in (5, 25))
    return float(3 * (above_25_db - above_5_db) / response.rate_hz)

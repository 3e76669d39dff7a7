"""The signal-to-noise ratio of a stored mix, from its samples and those of its reference."""

from __future__ import annotations

import math
from collections.abc import Sequence

from speechgrid.checks.check import Check, CheckResult
from speechgrid.core.audio import Audio
from speechgrid.core.catalogue import Attribute
from speechgrid.core.levels import active_level_db, rms_db
from speechgrid.core.takes import Take

SNR_TOLERANCE_DB = 0.1


class SnrCheck(Check):
    name = "snr"

    @classmethod
    def applies_to(cls, attributes: Sequence[Attribute], language: str) -> bool:
        return any(attribute.dimension == "sound" for attribute in attributes)

    def judge(self, take: Take, reference: Take | None) -> CheckResult:
        if reference is None or take.snr_db is None:
            return CheckResult("it has no SNR, or no dry take to subtract")
        found = {"snr_db": measure_snr_db(take.audio, reference.audio, take.gain_db, take.noise_window_s)}
        if take.noise_window_s:
            found["noise_start_s"], found["noise_end_s"] = take.noise_window_s
        if not abs(found["snr_db"] - take.snr_db) <= SNR_TOLERANCE_DB:
            return CheckResult(f"the stored SNR is {found['snr_db']:.2f} dB, not {take.snr_db:g} dB", {}, found)
        # A generated sound's level is measured too, but not that it is heard as what it imitates.
        return CheckResult(None, {a.id: "measured" if take.recorded else "cues" for a in take.attributes}, found)


def measure_snr_db(mix: Audio, reference: Audio, gain_db: float, window_s: tuple[float, float] | None = None) -> float:
    """The reference's P.56 active level over the level of what the mix adds to it, within the window if there is one.

    It holds for a mix with no room or channel. The result is infinite if nothing was added, and NaN if the two
    differ in rate or length, since one is then not a mix of the other.
    """
    if mix.rate_hz != reference.rate_hz or len(mix.samples) != len(reference.samples):
        return math.nan
    noise = Audio(mix.scaled(-gain_db).samples - reference.samples, mix.rate_hz)
    if window_s:
        noise = noise.between(*window_s)
    return active_level_db(reference) - rms_db(noise) if noise.peak else math.inf

"""Has a channel done to the audio what its `expect` says?"""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np
from scipy.signal import welch

from speechgrid.checks.acoustics.distortion import ratio_db, signal_to_distortion_db
from speechgrid.checks.check import Check, CheckResult, out_of_range
from speechgrid.core.audio import Audio, Samples
from speechgrid.core.catalogue import Attribute
from speechgrid.core.takes import Take

_CODEC_BAND_RATE_HZ = 8000
_PACKET_EDGE_S = 0.002  # A lost packet may fade out and in.
_SPOKEN_BELOW_LOUDEST_DB = 25


class ChannelCheck(Check):
    name = "channel"

    @classmethod
    def applies_to(cls, attributes: Sequence[Attribute], language: str) -> bool:
        return any(attribute.dimension == "channel" and attribute.check in _MEASURES for attribute in attributes)

    def judge(self, take: Take, reference: Take | None) -> CheckResult:
        if reference is None:
            return CheckResult("it has no dry take to compare it with")
        [channel] = take.attributes
        found = _MEASURES[channel.check](channel, reference, take.audio)
        return CheckResult(out_of_range(found, channel.expect), {channel.id: "measured"}, found)


def _measure_band(channel: Attribute, sent: Take, received: Audio) -> dict[str, float]:
    low_hz, high_hz = channel.edit["low_hz"], channel.edit["high_hz"]

    def shares_db(audio: Audio) -> tuple[float, float]:
        # Detrending each frame would put energy near 0 Hz that the audio does not have.
        frame = min(len(audio.samples), audio.rate_hz // 20)
        hz, power = welch(audio.samples, audio.rate_hz, nperseg=frame, detrend=False)
        power = power.astype(np.float64) / max(power.max(), 1e-30)
        inside = power[(hz >= low_hz) & (hz <= high_hz)].sum()
        bass, treble = power[hz < low_hz * 2 / 3].sum(), power[hz > high_hz * 4 / 3].sum()
        return ratio_db(bass + treble, inside), ratio_db(treble, inside)

    outside_db, treble_db = shares_db(received)
    return {"stopband_loss_db": shares_db(sent.audio)[0] - outside_db, "treble_share_db": treble_db}


def _measure_coding_noise(channel: Attribute, sent: Take, received: Audio) -> dict[str, float]:
    # Compared within the codec's band, so that resampling alone cannot pass.
    before, after = (audio.resampled(_CODEC_BAND_RATE_HZ) for audio in (sent.audio, received))
    return {"signal_to_distortion_db": signal_to_distortion_db(before, after)}


def _measure_flat_peaks(channel: Attribute, sent: Take, received: Audio) -> dict[str, float]:
    def flat_percent(samples: Samples) -> float:
        return 100 * float(np.mean((samples == samples.max()) | (samples == samples.min())))

    return {
        "flat_percent": flat_percent(received.samples) - flat_percent(sent.audio.samples),
        "signal_to_distortion_db": signal_to_distortion_db(sent.audio, received),
    }


def _measure_dropouts(channel: Attribute, sent: Take, received: Audio) -> dict[str, float]:
    size = round(channel.edit["packet_ms"] / 1000 * received.rate_hz)
    edge = round(_PACKET_EDGE_S * received.rate_hz) + 1

    def packets(audio: Audio) -> Samples:
        return audio.samples[: len(audio.samples) // size * size].reshape(-1, size)

    energies = np.sum(packets(sent.speech_alone or sent.audio) ** 2, axis=1)
    spoken = np.flatnonzero(energies > energies.max(initial=0) * 10 ** (-_SPOKEN_BELOW_LOUDEST_DB / 10))
    before, after = (packets(audio)[spoken, edge:-edge].any(axis=1) for audio in (sent.audio, received))
    return {"lost_percent": 100 * int(np.sum(before & ~after)) / max(1, len(spoken))}


_MEASURES: dict[str, Callable[[Attribute, Take, Audio], dict[str, float]]] = {
    "band_limit": _measure_band,
    "coding_noise": _measure_coding_noise,
    "flat_peaks": _measure_flat_peaks,
    "dropouts": _measure_dropouts,
}

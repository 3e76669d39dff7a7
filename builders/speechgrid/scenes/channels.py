"""Channels, and the check of each."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.signal import butter, sosfilt, sosfilt_zi, welch

from speechgrid.core.audio import Audio, Samples
from speechgrid.core.catalogue import Attribute
from speechgrid.scenes.effects import Verdict, judged, ratio_db, signal_to_distortion_db

_HIGH_PASS_ORDER, _LOW_PASS_ORDER = 8, 16
_MP3_RATE_HZ = 16000
_MP3_QUALITY = 7
_PACKET_FADE_S = 0.002
_SPOKEN_BELOW_LOUDEST_DB = 25


@dataclass(frozen=True)
class Transmission:
    """What goes into a channel: `audio`, and the `speech` in it without any noise. `seed` picks lost packets."""

    channel: Attribute
    audio: Audio
    speech: Audio
    seed: int = 0


def _band_limit(sent: Transmission) -> Samples:
    samples, rate_hz, edit = sent.audio.samples, sent.audio.rate_hz, sent.channel.edit
    filters = [("highpass", _HIGH_PASS_ORDER, edit["low_hz"]), ("lowpass", _LOW_PASS_ORDER, edit["high_hz"])]
    for kind, order, cutoff_hz in filters:
        sections = butter(order, min(cutoff_hz, 0.9999 * (rate_hz // 2)), kind, fs=rate_hz, output="sos")
        # Started at rest on the first sample, so that the clip does not open with a click.
        samples = sosfilt(sections, samples, zi=sosfilt_zi(sections) * samples[0])[0].astype(np.float32)
    return samples


def _measure_band(sent: Transmission, received: Audio) -> dict[str, float]:
    low_hz, high_hz = sent.channel.edit["low_hz"], sent.channel.edit["high_hz"]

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


def _mp3(sent: Transmission) -> Samples:
    from fast_mp3_augment import compress_roundtrip

    # MP3 has low bitrates only at low sampling rates, and the encoder must not pick a rate of its own.
    bitrate_kbps, audio = sent.channel.edit["bitrate_kbps"], sent.audio.resampled(_MP3_RATE_HZ)
    scaled = audio.samples * (0.5 / audio.peak)
    coded = compress_roundtrip(scaled, _MP3_RATE_HZ, bitrate_kbps, preserve_delay=False, quality=_MP3_QUALITY)
    samples, length = Audio(coded, _MP3_RATE_HZ).resampled(sent.audio.rate_hz).samples, len(sent.audio.samples)
    return np.pad(samples[:length], (0, max(0, length - len(samples))))


def _measure_coding_noise(sent: Transmission, received: Audio) -> dict[str, float]:
    # Compared within the codec's band, so that resampling alone cannot pass.
    before, after = (audio.resampled(_MP3_RATE_HZ // 2) for audio in (sent.audio, received))
    return {"signal_to_distortion_db": signal_to_distortion_db(before, after)}


def _clip(sent: Transmission) -> Samples:
    each_side_percent = int(sent.channel.edit["clipped_percent"]) // 2
    limits = np.percentile(sent.audio.samples, [each_side_percent, 100 - each_side_percent])
    return np.clip(sent.audio.samples, *limits.astype(np.float32))


def _measure_flat_peaks(sent: Transmission, received: Audio) -> dict[str, float]:
    def flat_percent(samples: Samples) -> float:
        return 100 * float(np.mean((samples == samples.max()) | (samples == samples.min())))

    return {
        "flat_percent": flat_percent(received.samples) - flat_percent(sent.audio.samples),
        "signal_to_distortion_db": signal_to_distortion_db(sent.audio, received),
    }


def _packets(sent: Transmission, samples: Samples) -> Samples:
    """A view of the samples with one whole packet a row."""
    size = round(sent.channel.edit["packet_ms"] / 1000 * sent.audio.rate_hz)
    return samples[: len(samples) // size * size].reshape(-1, size)


def _spoken_packets(sent: Transmission) -> NDArray[np.intp]:
    energies = np.sum(_packets(sent, sent.speech.samples) ** 2, axis=1)
    return np.flatnonzero(energies > energies.max(initial=0) * 10 ** (-_SPOKEN_BELOW_LOUDEST_DB / 10))


def _drop_packets(sent: Transmission) -> Samples:
    # A packet lost in a pause would not be heard.
    spoken, samples = _spoken_packets(sent), sent.audio.samples.copy()
    losses = max(1, round(len(spoken) * sent.channel.edit["lost_percent"] / 100))
    packets = _packets(sent, samples)
    lost = np.random.RandomState(sent.seed).permutation(spoken)[:losses]
    packets[lost] *= _mute(packets.shape[1], round(_PACKET_FADE_S * sent.audio.rate_hz))
    return samples


def _mute(length: int, fade_length: int) -> Samples:
    """Gains that fade out, stay at zero and fade in. The curve is Signalsmith Audio's equal-gain cross-fade."""
    rising = np.linspace(0, 1, min(fade_length, length // 2), dtype=np.float32)
    falling = 1 - rising
    arch = rising * falling
    bend = arch * (1 - 0.70912 * arch)
    silence = np.zeros(length - 2 * len(rising), np.float32)
    return np.concatenate([np.square(falling + bend), silence, np.square(rising + bend)])


def _measure_dropouts(sent: Transmission, received: Audio) -> dict[str, float]:
    spoken, edge = _spoken_packets(sent), round(_PACKET_FADE_S * received.rate_hz) + 1
    before, after = (_packets(sent, audio.samples)[spoken, edge:-edge].any(axis=1) for audio in (sent.audio, received))
    return {"lost_percent": 100 * int(np.sum(before & ~after)) / max(1, len(spoken))}


EFFECTS: dict[str, Callable[[Transmission], Samples]] = {
    "band_limit": _band_limit,
    "mp3": _mp3,
    "clip": _clip,
    "drop_packets": _drop_packets,
}
CHECKS: dict[str, Callable[[Transmission, Audio], dict[str, float]]] = {
    "band_limit": _measure_band,
    "coding_noise": _measure_coding_noise,
    "flat_peaks": _measure_flat_peaks,
    "dropouts": _measure_dropouts,
}


def transmit(sent: Transmission) -> Audio:
    """What comes out of the channel, at the same rate and length."""
    return Audio(EFFECTS[sent.channel.edit["effect"]](sent), sent.audio.rate_hz)


def check_channel(sent: Transmission, received: Audio) -> Verdict:
    """Compare the stored samples with what went in, against the limits in the channel's `expect`."""
    return judged(sent.channel.id, CHECKS[sent.channel.check](sent, received), sent.channel.expect)

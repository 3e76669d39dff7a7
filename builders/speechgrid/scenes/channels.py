"""Channels: what a line, a codec or an overloaded microphone does to the audio."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.signal import butter, sosfilt, sosfilt_zi

from speechgrid.core.audio import Audio, Samples
from speechgrid.core.catalogue import Attribute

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


def _mp3(sent: Transmission) -> Samples:
    from fast_mp3_augment import compress_roundtrip

    # MP3 has low bitrates only at low sampling rates, and the encoder must not pick a rate of its own.
    bitrate_kbps, audio = sent.channel.edit["bitrate_kbps"], sent.audio.resampled(_MP3_RATE_HZ)
    scaled = audio.samples * (0.5 / audio.peak)
    coded = compress_roundtrip(scaled, _MP3_RATE_HZ, bitrate_kbps, preserve_delay=False, quality=_MP3_QUALITY)
    samples, length = Audio(coded, _MP3_RATE_HZ).resampled(sent.audio.rate_hz).samples, len(sent.audio.samples)
    return np.pad(samples[:length], (0, max(0, length - len(samples))))


def _clip(sent: Transmission) -> Samples:
    each_side_percent = int(sent.channel.edit["clipped_percent"]) // 2
    limits = np.percentile(sent.audio.samples, [each_side_percent, 100 - each_side_percent])
    return np.clip(sent.audio.samples, *limits.astype(np.float32))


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


EFFECTS: dict[str, Callable[[Transmission], Samples]] = {
    "band_limit": _band_limit,
    "mp3": _mp3,
    "clip": _clip,
    "drop_packets": _drop_packets,
}


def transmit(sent: Transmission) -> Audio:
    """What comes out of the channel, at the same rate and length."""
    return Audio(EFFECTS[sent.channel.edit["effect"]](sent), sent.audio.rate_hz)

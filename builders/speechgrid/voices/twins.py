"""Takes that should differ and are one recording: the sign of a server that drops directions or swaps voices."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from speechgrid.core.audio import Audio

Record = dict[str, Any]  # A paid take's KEY.json.

_RATE_HZ = 8000  # Lossy codecs keep the waveform best in the low band.
_MIN_CORRELATION = 0.9
_WINDOW_S = 0.25
_AUDIBLE_SHARE = 0.01  # Of the loudest window's energy.
_MAX_UNEXPLAINED_SHARE = 0.6


def is_same_recording(one: Audio, other: Audio) -> bool:
    """Whether they differ in no more than gain, polarity, silence at the ends, rate and encoding."""
    a, b = (audio.resampled(_RATE_HZ).samples.astype(np.float64) for audio in (one, other))
    window = round(_WINDOW_S * _RATE_HZ)
    size = 1 << (len(a) + len(b) + window).bit_length()
    a, b = (np.pad(samples - samples.mean(), (0, size - len(samples))) for samples in (a, b))
    spectrum = np.fft.rfft(b)
    products = np.abs(np.fft.irfft(np.fft.rfft(a) * spectrum.conj()))
    peak = int(products.argmax())
    before, at, after = products.take([peak - 1, peak, peak + 1], mode="wrap")
    least = _MIN_CORRELATION * np.linalg.norm(a) * np.linalg.norm(b)
    if at <= least / 2:
        return False
    # Padding at another rate shifts the audio by a fraction of a sample.
    lag = peak + (after - before) / (2 * (2 * at - before - after) + 1e-12)
    b = np.fft.irfft(spectrum * np.exp(-2j * np.pi * np.fft.rfftfreq(size) * lag))
    if abs(a @ b) <= least:
        return False
    # The same speech with a sigh added also correlates well, but not where the sigh is.
    b *= (a @ b) / (b @ b)
    starts = np.arange(0, size, window)
    energy = np.maximum(np.add.reduceat(a**2, starts), np.add.reduceat(b**2, starts))
    unexplained = np.add.reduceat((a - b) ** 2, starts)
    return not np.any((energy > _AUDIBLE_SHARE * energy.max()) & (unexplained > _MAX_UNEXPLAINED_SHARE * energy))


def rival_keys(record: Record, kept: Mapping[str, Record]) -> Iterator[str]:
    """The takes of the same text that differ from this one in their voice or their directions, but not in both."""
    for key, other in kept.items():
        if other["text"] == record["text"] and (
            (other["voice"] == record["voice"]) != (other["directions"] == record["directions"])
        ):
            yield key


def twin_keys(kept: Mapping[str, Record]) -> Iterator[tuple[str, str]]:
    """Each take that was found to repeat another of these, or has the same bytes, with that other."""
    by_checksum: dict[str, dict[str, Record]] = {}
    for key, record in kept.items():
        alike = by_checksum.setdefault(record["sha256"], {})
        if (marked := str(record.get("same_as"))) in kept:
            yield key, marked
        else:
            yield from ((key, other) for other in rival_keys(record, alike) if alike[other].get("same_as") != key)
        alike[key] = record


def is_one_voice(kept: Mapping[str, Record], pair: tuple[str, str]) -> bool:
    return kept[pair[0]]["voice"] == kept[pair[1]]["voice"]


def twin_fault(kept: Mapping[str, Record], pair: tuple[str, str]) -> str:
    take, twin = (kept[key] for key in pair)
    if not is_one_voice(kept, pair):
        return (
            f"{take['voice']} and {twin['voice']} gave the same audio for {take['text'][:60]!r}, so they are one "
            "speaker. Cast only voices that the server has."
        )
    one, other = ("+".join(record["directions"]) or "neutral" for record in (take, twin))
    return (
        f"{take['voice']} gave the same audio for {one} as for {other} in {take['text'][:60]!r}, so the server "
        "ignores that direction. Set `directions: false` under `server`, or take the style out."
    )

"""Gives every system's speech one format, bandwidth and loudness, so that none of those tells them apart."""

from __future__ import annotations

import contextlib
import statistics
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
from scipy.signal import welch

from speechgrid.core.audio import Audio
from speechgrid.core.errors import InputError
from speechgrid.core.levels import PEAK_CEILING, SILENCE_DB, loudness_lufs
from speechgrid.evaluate.replies import Reply
from speechgrid.evaluate.reply_audio import read_reply
from speechgrid.inputs.audio_files import sampling_rate_hz

_SENT_RATE_HZ = 48000
_SENT_LUFS = -28.0
# Resamplers differ in how they roll off the last tenth of the band.
_KEPT_BAND = 0.9
_USUAL_RATES_HZ = (8000, 16000, 22050, 24000, 32000)
_CLIFF_DB = 30
_WINDOW = 512
_SAMPLED_REPLIES = 12


class BlindAudio:
    """`bandwidth_hz` is within that of the narrowest system. It is None where no system speaks."""

    def __init__(self, systems: Mapping[str, Sequence[Reply]]) -> None:
        rates_hz = []
        for replies in systems.values():
            rates_hz += [*_stored_rates_hz(_files(replies)), *map(source_rate_hz, _sampled(_files(replies)))]
        self.bandwidth_hz = round(_KEPT_BAND * min(_SENT_RATE_HZ, *rates_hz) / 2) if rates_hz else None
        asks_volume = any(_asks_volume(reply) for replies in systems.values() for reply in replies)
        self._usual_lufs = {name: self._usual(replies) if asks_volume else None for name, replies in systems.items()}

    def wavs(self, replies: Mapping[str, Reply]) -> dict[str, bytes]:
        """The spoken ones among these systems' replies to one row. Raises InputError if one cannot be read.

        Where the row asks for a volume, each system's ordinary level is matched, and not the reply's own.
        """
        audio, levels_lufs = {}, {}
        for name, reply in replies.items():
            if reply.prediction and reply.prediction.audio:
                audio[name] = self._in_band(read_reply(reply.prediction.audio))
                if not _asks_volume(reply):
                    levels_lufs[name] = _level_lufs(audio[name]) or _SENT_LUFS
                elif level := self._median_lufs([reply.prediction.plain_audio]) or self._usual_lufs[name]:
                    levels_lufs[name] = level
        if levels_lufs.keys() == audio.keys():
            audio = {name: own.scaled(_SENT_LUFS - levels_lufs[name]) for name, own in audio.items()}
        # Both are lowered alike, which keeps the difference between them.
        excess = max([1.0, *(own.peak / PEAK_CEILING for own in audio.values())])
        return {name: Audio(own.samples / excess, own.rate_hz).encode("wav") for name, own in audio.items()}

    def _usual(self, replies: Sequence[Reply]) -> float | None:
        plain = [reply.prediction.plain_audio for reply in replies if reply.prediction]
        return self._median_lufs(plain) or self._median_lufs(_files([r for r in replies if not _asks_volume(r)]))

    def _median_lufs(self, paths: Sequence[Path | None]) -> float | None:
        found = [_level_lufs(self._in_band(audio)) for audio in _sampled([path for path in paths if path])]
        return statistics.median(levels) if (levels := [level for level in found if level]) else None

    def _in_band(self, audio: Audio) -> Audio:
        return audio.resampled(_SENT_RATE_HZ).band_limited(self.bandwidth_hz)


def source_rate_hz(audio: Audio) -> int:
    """The rate that it was made at. Audio that was upsampled from a usual rate has a cliff in its spectrum there."""
    if len(audio.samples) < _WINDOW or audio.peak == 0:
        return audio.rate_hz
    frequencies_hz, power = welch(audio.samples.astype(np.float64), audio.rate_hz, "blackmanharris", _WINDOW)
    for rate_hz in _USUAL_RATES_HZ:
        shares = frequencies_hz / (rate_hz / 2)
        below, above = power[(shares > 0.75) & (shares < _KEPT_BAND)], power[(shares > 1.05) & (shares < 1.2)]
        if len(below) and len(above) and np.median(below) > np.median(above) * 10 ** (_CLIFF_DB / 10):
            return rate_hz
    return audio.rate_hz


def _asks_volume(reply: Reply) -> bool:
    asked = (name for request in reply.row.get("requested", ()) for name in (request["id"], request["to"]) if name)
    return any(name.startswith(("volume.", "volume_change.")) for name in asked)


def _level_lufs(audio: Audio) -> float | None:
    return None if (level := loudness_lufs(audio)) == SILENCE_DB else level


def _files(replies: Sequence[Reply]) -> list[Path]:
    return [reply.prediction.audio for reply in replies if reply.prediction and reply.prediction.audio]


def _stored_rates_hz(paths: Sequence[Path]) -> Iterator[int]:
    """A file that cannot be read is reported when its turn comes."""
    for path in dict.fromkeys(paths):
        with contextlib.suppress(InputError, OSError):
            yield sampling_rate_hz(path)


def _sampled(paths: Sequence[Path]) -> Iterator[Audio]:
    for path in paths[:: 1 + len(paths) // _SAMPLED_REPLIES]:
        with contextlib.suppress(InputError):
            yield read_reply(path)

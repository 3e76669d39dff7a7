"""The one pass over every clip's audio. It keeps a few figures of each, and no samples."""

from __future__ import annotations

import hashlib
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import fft
from scipy.signal import get_window

from speechgrid.core.audio import Audio
from speechgrid.core.clips import ClipRecord
from speechgrid.core.errors import InputError
from speechgrid.core.levels import loudness_lufs
from speechgrid.core.schema import row_faults
from speechgrid.corpora.data_files import DataFile
from speechgrid.corpora.records import Record
from speechgrid.inputs.audio_files import decode_audio

SILENT_DB = -60
_FULL_SCALE = 0.999
# Under this, rounding to 16 bits flattens a peak by itself.
_LEAST_FLAT_PEAK = 0.01
_LEAD_IN_RANGE_DB = 30
_SPECTRUM_SIZE, _SPECTRUM_FRAMES = 512, 96
_CLIFF_DB, _STOPBAND_DB, _LEAST_BANDWIDTH_HZ = 20, 55, 2000


@dataclass(frozen=True, slots=True)
class Figures:
    """`flat_share` counts samples in runs of three or more at the clip's peak or at full scale."""

    pcm_sha256: bytes
    other_media: bytes
    rate_hz: int
    channels: int
    encoding: str
    duration_s: float
    lead_in_s: float
    loudness_lufs: float
    bandwidth_hz: int
    flat_share: float
    full_scale: bool
    silent: bool


@dataclass
class Scan:
    """All by clip id."""

    figures: dict[str, Figures] = field(default_factory=dict)
    undecodable: dict[str, str] = field(default_factory=dict)
    schema_faults: dict[str, str] = field(default_factory=dict)
    wrong_checksums: list[str] = field(default_factory=list)


def scan_clips(rows: Iterable[tuple[ClipRecord, DataFile, Record]]) -> Scan:
    scan = Scan()
    for clip, table, record in rows:
        if table.kind and (faults := row_faults(table.kind, record.values)):
            scan.schema_faults[clip.id] = str(faults[0])
        if not table.audio_column:
            continue
        try:
            figures = scan.figures[clip.id] = _figures(table, record)
        except InputError as error:
            scan.undecodable[clip.id] = str(error.problems[0])
            continue
        if clip.pcm_sha256.lower() not in ("", figures.pcm_sha256.hex()):
            scan.wrong_checksums.append(clip.id)
    return scan


def bandwidth_hz(audio: Audio) -> int:
    """Where the spectrum falls off a cliff for good, to the nearest half octave. A voice that is only dull has none."""
    padded = np.pad(audio.samples, (0, max(0, _SPECTRUM_SIZE - len(audio.samples))))
    frames = sliding_window_view(padded, _SPECTRUM_SIZE)[:: max(_SPECTRUM_SIZE // 2, len(padded) // _SPECTRUM_FRAMES)]
    spectra = fft.rfft(frames * get_window("blackmanharris", _SPECTRUM_SIZE).astype(np.float32))
    level_db = 10 * np.log10((np.abs(spectra) ** 2).mean(axis=0) + 1e-20)
    bins, hz = np.arange(len(level_db)), fft.rfftfreq(_SPECTRUM_SIZE, 1 / audio.rate_hz)
    highest_from_db = np.maximum.accumulate(level_db[::-1])[::-1]
    beyond_db = highest_from_db[np.minimum(np.rint(bins * 2**0.5).astype(int), len(bins) - 4)]
    cliffs = (level_db - beyond_db >= _CLIFF_DB) & (beyond_db <= level_db.max() - _STOPBAND_DB)
    edge_hz = max(hz[cliffs & (hz >= _LEAST_BANDWIDTH_HZ)], default=hz[-1])
    return round(min(hz[-1], 1000 * 2 ** (round(2 * np.log2(edge_hz / 1000)) / 2)))


def _figures(table: DataFile, record: Record) -> Figures:
    decoded = decode_audio(table.audio(record))
    audio = decoded.audio
    others = [cell for name, cell in record.values.items() if name != table.audio_column and isinstance(cell, dict)]
    media = b"".join(cell["bytes"] for cell in others if isinstance(cell.get("bytes"), bytes))
    silent = float(np.ptp(audio.samples)) / 2 < 10 ** (SILENT_DB / 20)
    return Figures(
        pcm_sha256=bytes.fromhex(audio.pcm_sha256()),
        other_media=hashlib.sha256(media).digest() if media else b"",
        rate_hz=audio.rate_hz,
        channels=decoded.channels,
        encoding=sys.intern(f"{decoded.container} {decoded.encoding}"),
        duration_s=audio.duration_s,
        lead_in_s=_lead_in_s(audio),
        loudness_lufs=loudness_lufs(audio),
        bandwidth_hz=bandwidth_hz(audio),
        flat_share=_flat_share(audio),
        full_scale=audio.peak >= _FULL_SCALE,
        silent=silent,
    )


def _lead_in_s(audio: Audio) -> float:
    return int(np.argmax(np.abs(audio.samples) >= audio.peak * 10 ** (-_LEAD_IN_RANGE_DB / 20))) / audio.rate_hz


def _flat_share(audio: Audio) -> float:
    if audio.peak < _LEAST_FLAT_PEAK or len(audio.samples) < 3:
        return 0.0
    samples = audio.samples
    top = (samples >= min(samples.max(), _FULL_SCALE)) | (samples <= max(samples.min(), -_FULL_SCALE))
    top &= np.abs(samples) >= audio.peak / 2
    starts = np.flatnonzero(top[:-2] & top[1:-1] & top[2:])
    return len(np.unique(starts[:, None] + np.arange(3))) / len(samples)

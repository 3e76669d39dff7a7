"""Lhotse's recording, supervision and cut manifests for each split, written without lhotse."""

from __future__ import annotations

import gzip
import io
import itertools
from contextlib import ExitStack
from pathlib import Path

import soundfile

from speechgrid.core.values import Row
from speechgrid.corpora.built import BuiltDataset
from speechgrid.formats.exporters.common import Written, json_line
from speechgrid.formats.folders import safe_name, write_file

_KINDS = ("recordings", "supervisions", "cuts")
_CUSTOM = (
    "script_id",
    "translation_id",
    "style",
    "scene",
    "labels",
    "requested",
    "reference_id",
    "varied",
    "snr_db",
    "license",
)


def write(dataset: BuiltDataset, folder: Path, out: Path) -> Written:
    written = Written(notes=["The manifests hold absolute paths, as lhotse resolves others from the working folder."])
    suffix = safe_name(dataset.manifest["audio"]["format"])
    for split, rows in itertools.groupby(dataset.rows("clips", media=True), lambda row: safe_name(row["split"])):
        with ExitStack() as stack:
            paths = [folder / f"{kind}_{split}.jsonl.gz" for kind in _KINDS]
            files = [stack.enter_context(gzip.open(path, "at", encoding="utf-8")) for path in paths]
            for row in rows:
                name = f"audio/{safe_name(row['id'])}.{suffix}"
                write_file(folder / name, row["audio"]["bytes"])
                for file, manifest in zip(files, _manifests(row, out / name), strict=True):
                    file.write(json_line(manifest))
                written.counts["cuts"] += 1
    return written


def _manifests(row: Row, path: Path) -> tuple[Row, Row, Row]:
    info = soundfile.info(io.BytesIO(row["audio"]["bytes"]))
    duration_s = info.frames / info.samplerate
    recording = {
        "id": row["id"],
        "sources": [{"type": "file", "channels": [0], "source": str(path)}],
        "sampling_rate": info.samplerate,
        "num_samples": info.frames,
        "duration": duration_s,
        "channel_ids": [0],
    }
    span = {"id": row["id"], "start": 0, "duration": duration_s, "channel": 0}
    supervision = {**span, "recording_id": row["id"], "text": row["text"], "language": row["language"]}
    supervision |= {"speaker": row["voice"], "custom": {name: row[name] for name in _CUSTOM}}
    genders = [label["id"].removeprefix("gender.") for label in row["labels"] if label["id"].startswith("gender.")]
    if len(genders) == 1:
        supervision["gender"] = genders[0]
    if row["words"]:
        words = [[word["text"], word["start_s"], round(word["end_s"] - word["start_s"], 6)] for word in row["words"]]
        supervision["alignment"] = {"word": words}
    return recording, supervision, {**span, "supervisions": [supervision], "recording": recording, "type": "MonoCut"}

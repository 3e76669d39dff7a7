"""VoiceAssistant-Eval's Parquet files, with audio and pictures as plain bytes."""

from __future__ import annotations

import itertools
import json
import re
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from speechgrid.core.clips import ClipRecord
from speechgrid.core.values import Row
from speechgrid.corpora.built import BuiltDataset
from speechgrid.formats.benchmarks.voiceassistant import GROUPS, IMAGES, SCHEMA, USER_AUDIO
from speechgrid.formats.exporters.common import Written, conversations
from speechgrid.formats.folders import safe_name
from speechgrid.inputs.scripts import list_in_cell

_GROUP_ROWS = 64


def write(dataset: BuiltDataset, folder: Path, out: Path) -> Written:
    written = Written()
    for config in conversations(dataset):
        rows = _rows(dataset, config, written)
        if not (batch := list(itertools.islice(rows, _GROUP_ROWS))):
            continue
        group = next((group for group in GROUPS if config.startswith(group)), "speaking")
        (folder / group).mkdir(exist_ok=True)
        written.counts["configs"] += 1
        with pq.ParquetWriter(folder / group / f"test_{safe_name(config)}.parquet", SCHEMA) as writer:
            while batch:
                writer.write_table(pa.Table.from_pylist(batch, SCHEMA))
                written.counts["rows"] += len(batch)
                batch = list(itertools.islice(rows, _GROUP_ROWS))
    return written


def _rows(dataset: BuiltDataset, config: str, written: Written) -> Iterator[Row]:
    for row in dataset.rows(config, media=True):
        turns, images = [*_numbered(row, "audio"), row["audio"]], _numbered(row, "image")
        if not row["audio"]:
            written.left_out["typed twins, since every question there is spoken"] += 1
        elif len(turns) > len(USER_AUDIO) or len(images) > len(IMAGES):
            written.left_out[f"rows with over {len(USER_AUDIO)} turns or {len(IMAGES)} pictures"] += 1
        else:
            written.left_out["assistant turns, which have no column"] += len(row["turns"]) - len(turns)
            media = [*zip(USER_AUDIO, turns, strict=False), *zip(IMAGES, images, strict=False)]
            yield {**_fields(row, dataset.clips[row["clip_id"]], config), **{n: cell["bytes"] for n, cell in media}}


def _numbered(row: Row, prefix: str) -> list[Row]:
    names = [name for name in row if re.fullmatch(rf"{prefix}_\d+", name) and row[name]]
    return [row[name] for name in sorted(names, key=lambda name: int(name.rpartition("_")[2]))]


def _fields(row: Row, clip: ClipRecord, config: str) -> Row:
    metadata = json.loads(row["metadata"])
    is_role = "roleplay" in config or metadata.get("context_column") == "role_audio"
    emotions = [i.removeprefix("emotion.") for i in sorted(clip.cue_ids) if i.startswith("emotion.")]
    return {
        "id": row["id"],
        "category1": metadata.get("category1") or config,
        "category2": metadata.get("category2") or row["task"],
        "system_prompt": row["system_prompt"],
        "role_audio" if is_role else "sound_audio": (row.get("context_audio") or {}).get("bytes"),
        "ref_answers": row["references"],
        "extra": {
            "user_audio_transcripts": [turn["text"] for turn in row["turns"] if turn["role"] == "user"],
            "raw_question": metadata.get("raw_question") or clip.text,
            "raw_options": list_in_cell(metadata.get("raw_options", "")),
            "role_name": metadata.get("role_name") or (row["task"] if is_role else None),
            "user_audio_emotion": next(iter(emotions), None),
        },
    }

"""S2S-Arena's `input/` tree, with one JSON file of rows a task beside it."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from pathlib import Path

from speechgrid.core.clips import ClipRecord
from speechgrid.core.values import Row
from speechgrid.corpora.built import BuiltDataset
from speechgrid.formats.benchmarks.labels import catalogue_id
from speechgrid.formats.exporters.common import Written, conversations, write_json
from speechgrid.formats.folders import safe_name, write_file

_LANGUAGES = {"en": "English", "zh": "Chinese"}
_MEDIA = re.compile(r"audio_\d+|context_audio|image_\d+")


def write(dataset: BuiltDataset, folder: Path, out: Path) -> Written:
    written = Written()
    tasks: dict[str, list[Row]] = defaultdict(list)
    numbers: dict[tuple[str, str | None], int] = {}
    for config in conversations(dataset):
        for row in dataset.rows(config, media=True):
            if not row["audio"] or any(row[name] for name in row if _MEDIA.fullmatch(name)):
                written.left_out["rows that are typed, or have earlier turns, context audio or pictures"] += 1
                continue
            task, clip = safe_name(row["task"]), dataset.clips[row["clip_id"]]
            # Mini-Omni sorts by the first number in a name and numbers its replies by position, so each is unique.
            numbers[task, clip.id] = number = len(tasks[task]) + 1
            stem = f"{re.sub(r'[^a-z_]', '', task)}{number}"
            labels = [catalogue_id(attribute_id) for attribute_id in sorted(clip.cue_ids)]
            if noise := next((label for label in labels if label.startswith("sound.")), None):
                name = re.sub("[^A-Za-z]", "", noise.removeprefix("sound.").title())
                stem += f"_{name}_{numbers.get((task, clip.reference_id), 0)}"
            path = f"input/{task}/{stem}.wav"
            write_file(folder / path, row["audio"]["bytes"])
            tasks[task].append({"id": f"{task}_{stem}", "input_path": path, **_fields(row, clip, labels)})
    for task, rows in tasks.items():
        write_json(folder / "data" / f"{task}.json", rows)
    written.counts.update({"queries": sum(map(len, tasks.values())), "tasks": len(tasks)})
    return written


def _fields(row: Row, clip: ClipRecord, labels: list[str]) -> Row:
    metadata = json.loads(row["metadata"])
    cues = "".join(f"[{label.replace('.', ': ', 1)}] " for label in labels if not label.startswith("sound."))
    return {
        "text": cues + clip.text,
        "task": row["task"],
        "task_description": metadata.get("task_description") or row["rubric"],
        "category": metadata.get("category") or metadata.get("domain"),
        "language": _LANGUAGES.get(row["language"], row["language"]),
        "level": metadata.get("level"),
        "references": row["references"],
        "clip_id": clip.id,
        "scene": clip.scene,
        "snr_db": clip.snr_db,
    }

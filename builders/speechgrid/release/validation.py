"""Is a dataset folder whole, and does every row fit its schema?"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from speechgrid.core.audio import Audio
from speechgrid.core.digests import file_sha256
from speechgrid.core.errors import Problem
from speechgrid.core.manifest import Manifest, all_shards, dataset_files
from speechgrid.core.parquet import parquet_rows
from speechgrid.core.schema import row_faults


def file_problems(folder: Path, manifest: Manifest) -> list[Problem]:
    """Files that are missing, and shards that are not those the manifest lists."""
    checksums = {shard["path"]: shard["sha256"] for shard in all_shards(manifest)}
    problems = []
    for name in dataset_files(manifest):
        if not (folder / name).is_file():
            problems.append(Problem("the file is missing. Build or download the dataset again.", folder / name))
        elif name in checksums and file_sha256(folder / name) != checksums[name]:
            problems.append(Problem("the file has changed. Build or download the dataset again.", folder / name))
    return problems


def dataset_problems(folder: Path, manifest: Manifest) -> list[Problem]:
    return file_problems(folder, manifest) or list(_row_problems(folder, manifest))


def _row_problems(folder: Path, manifest: Manifest) -> Iterator[Problem]:
    clip_ids: set[str] = set()
    links: dict[str, tuple[Path, int]] = {}
    for config in manifest["configs"]:
        ids = clip_ids if config["kind"] == "clip" else set()
        for path in (folder / shard["path"] for shard in config["shards"]):
            for number, row in enumerate(parquet_rows(path), start=1):
                yield from (Problem(fault, path, number) for fault in _faults(config["kind"], row, ids))
                ids.add(row.get("id", ""))
                if target := row.get("reference_id" if config["kind"] == "clip" else "clip_id"):
                    links.setdefault(target, (path, number))
    yield from (Problem(f"no clip has the id {i!r}.", *place) for i, place in links.items() if i not in clip_ids)


def stored_row_faults(kind: str, row: Mapping[str, Any]) -> list[str]:
    faults = list(map(str, row_faults(kind, row)))
    if not faults and kind == "multiple_choice" and ord(row["answer"]) - ord("A") >= len(row["choices"]):
        return [f"the answer {row['answer']} is past the last choice."]
    return faults


def _faults(kind: str, row: dict[str, Any], ids: set[str]) -> Iterator[str]:
    if faults := stored_row_faults(kind, row):
        yield from faults
    elif row["id"] in ids:
        yield f"the id {row['id']!r} is used twice."
    elif kind == "clip" and Audio.decode(row["audio"]["bytes"]).pcm_sha256() != row["pcm_sha256"]:
        yield "the audio does not match `pcm_sha256`."

"""Tiny dataset folders with chosen rows, for tests of publishing that need many versions and no speech."""

import hashlib
import json
import shutil

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import yaml

from speechgrid.core.columns import arrow_schema
from speechgrid.core.digests import digest, file_sha256
from speechgrid.core.manifest import schema_files
from speechgrid.core.paths import data_path

SHARD_ROWS = 2


def credit(name, license, kind="sound"):
    return {"kind": kind, "name": name, "author": "Unnamed", "license": license, "url": None}


def clip(number, *, sound=None, **changes):
    content = np.random.default_rng(number if sound is None else sound).bytes(200)
    audio = {"audio": {"bytes": content, "path": f"c{number}.flac"}, "pcm_sha256": hashlib.sha256(content).hexdigest()}
    return {"id": f"c{number}", **audio, "style": "neutral", "duration_s": 1.0, **changes}


def clips(count=4):
    return [clip(number) for number in range(count)]


def write_release(
    folder, rows=None, *, tasks=None, splits=None, prose="", compression="snappy", options=None, **fields
):
    """`tasks` has the rows of a second config, `splits` moves rows by id, and `fields` go in the manifest."""
    folder.mkdir(parents=True)
    tables = {"clips": ("clip", rows or clips())} | ({"questions": ("multiple_choice", tasks)} if tasks else {})
    configs = [_write_config(folder, name, *table, splits or {}, compression) for name, table in tables.items()]
    counts = dict.fromkeys(("planned", "kept", "rejected", "duration_s"), 0) | {"labels": []}
    manifest = {
        **{"format_version": 1, "name": "demo", "title": "Demo", "version": "1.0.0", "license": "cc-by-4.0"},
        **{"generator": "speechgrid 0", "content_sha256": digest(repr(tables)), "command": "build-dataset demo"},
        **{"recipe": {}, "models": {}, "configs": configs, "left_out": [], "credits": [], "baselines": []},
        "options": {"limit": None, "transcribe": True, "engine": None, "sounds": "generated", **(options or {})},
        "audio": {"rate_hz": 24000, "loudness_lufs": -28, "format": "flac", "bandwidth_hz": 11025},
        "counts": counts | {key: {} for key in ("attributes", "voices", "languages", "words_check")},
        **fields,
    }
    entries = [{"config_name": name, "data_files": [{"split": "test", "path": f"{name}/test-*"}]} for name in tables]
    header = yaml.safe_dump({"license": manifest["license"], "configs": entries})
    (folder / "README.md").write_text(f"---\n{header}---\n# Demo {manifest['version']}\n{prose}")
    (folder / "manifest.json").write_text(json.dumps(manifest))
    (folder / "rejects.jsonl").touch()
    (folder / "schemas").mkdir()
    for name in schema_files(manifest):
        shutil.copyfile(data_path(name), folder / name)
    return folder


def _write_config(folder, name, kind, rows, splits, compression):
    dtypes = {dict: {"audio": {"sampling_rate": 24000}}, str: "string", float: "float64", int: "int32"}
    columns = [{"name": key, "dtype": dtypes[type(value)]} for key, value in rows[0].items()]
    (folder / name).mkdir()
    shards = []
    for split in sorted({splits.get(row["id"], "test") for row in rows}):
        held = [row for row in rows if splits.get(row["id"], "test") == split]
        runs = [held[start : start + SHARD_ROWS] for start in range(0, len(held), SHARD_ROWS)]
        for index, run in enumerate(runs):
            path = f"{name}/{split}-{index:05d}-of-{len(runs):05d}.parquet"
            pq.write_table(pa.Table.from_pylist(run, arrow_schema(columns)), folder / path, compression=compression)
            sums = {"sha256": file_sha256(folder / path), "rows_sha256": digest(repr(run))}
            shards.append(
                {"path": path, "split": split, "rows": len(run), "bytes": (folder / path).stat().st_size} | sums
            )
    return {"name": name, "kind": kind, "default": kind == "clip", "columns": columns, "tasks": {}, "shards": shards}


def folder_files(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def published_files(hub, repo, revision="main"):
    return {name: content for name, content in hub.repos[repo].files(revision).items() if name != ".gitattributes"}

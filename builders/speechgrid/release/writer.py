"""Writes a dataset folder: shards, rejects, schemas, manifest and card."""

from __future__ import annotations

import json
import shutil
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from speechgrid import scenes
from speechgrid.core import manifest as layout
from speechgrid.core.columns import Column, config_columns
from speechgrid.core.digests import digest, file_sha256
from speechgrid.core.errors import BuildError
from speechgrid.core.manifest import ConfigEntry, Manifest, Provenance, ShardEntry, all_shards
from speechgrid.core.paths import data_path
from speechgrid.core.schema import schema_faults
from speechgrid.inputs.recipe import AudioSettings
from speechgrid.planning.records import Clip, LeftOut, Plan
from speechgrid.release.baselines import shortcut_baselines
from speechgrid.release.card import render_card
from speechgrid.release.card_facts import card_facts
from speechgrid.release.folder import Replacement, replacing
from speechgrid.release.shards import ShardWriter, cut_shards, shard_min_rows
from speechgrid.release.tally import all_credits, attribute_entries, clip_counts
from speechgrid.tasks.configs import CLIPS, Config
from speechgrid.tasks.media import MEDIA_VERSION, Media


@dataclass(frozen=True)
class Contents:
    """Everything that goes into a dataset."""

    plan: Plan
    kept: Mapping[str, Clip]
    configs: Sequence[Config]
    rejects: Sequence[Mapping[str, Any]]
    left_out: Sequence[LeftOut]
    audio: AudioSettings
    provenance: Provenance
    media_content: Callable[[Media], bytes]


def write_dataset(contents: Contents, out: Path, threads: int) -> tuple[Manifest, Replacement]:
    recipe = contents.plan.recipe
    with replacing(out) as replacement:
        folder = replacement.folder
        manifest = _manifest(contents, _write_configs(contents, replacement, out, threads))
        if faults := schema_faults("manifest", manifest):
            raise BuildError(f"The manifest breaks its schema: {faults[0]}")
        texts = {
            layout.MANIFEST: json.dumps(manifest, indent=1, ensure_ascii=False, allow_nan=False) + "\n",
            layout.REJECTS: "".join(json.dumps(reject, ensure_ascii=False) + "\n" for reject in contents.rejects),
            layout.CARD: render_card(manifest, recipe.card),
        }
        for name, text in texts.items():
            (folder / name).write_bytes(text.encode())
        (folder / "schemas").mkdir()
        for name in layout.schema_files(manifest):
            shutil.copyfile(data_path(name), folder / name)
        # By these checksums, the next build knows which files the user has edited.
        checksums = {name: file_sha256(folder / name) for name in (*texts, *layout.schema_files(manifest))}
        note = {"recipe": str(recipe.path.resolve()), "bundled": recipe.bundled, "sha256": checksums}
        (folder / layout.BUILD_NOTE).write_bytes(json.dumps(note).encode())
    return manifest, replacement


def _write_configs(contents: Contents, replacement: Replacement, out: Path, threads: int) -> list[ConfigEntry]:
    # Rows name tunes, pictures and lone sounds by their description, so what draws them counts too.
    salt = (scenes.VERSION, MEDIA_VERSION, contents.audio)
    earlier = all_shards(replacement.earlier) if replacement.earlier else []
    writer = ShardWriter(replacement.folder, contents.media_content, earlier, out, salt)
    min_rows = shard_min_rows(contents.configs)
    pool = ThreadPoolExecutor(threads)
    try:
        rate_hz, configs = contents.audio.rate_hz, contents.configs
        columns = [config_columns(config.kind, (row.values for row in config.rows), rate_hz) for config in configs]
        # Every config's shards are handed out before any is waited for.
        shards = [pool.map(writer.write, cut_shards(*each, min_rows)) for each in zip(configs, columns, strict=True)]
        return [_config_entry(*each) for each in zip(configs, columns, shards, strict=True)]
    finally:
        pool.shutdown(cancel_futures=True)


def _config_entry(config: Config, columns: list[Column], shards: Iterable[ShardEntry]) -> ConfigEntry:
    tasks = Counter(row.values["task"] for row in config.rows if config.name != CLIPS)
    return {
        "name": config.name,
        "kind": config.kind,
        "default": config.name == CLIPS,
        "columns": columns,
        "tasks": dict(sorted(tasks.items())),
        "shards": list(shards),
    }


def _manifest(contents: Contents, configs: list[ConfigEntry]) -> Manifest:
    recipe = contents.plan.recipe
    shards = [(shard["path"], shard["rows_sha256"]) for config in configs for shard in config["shards"]]
    return {
        "format_version": layout.FORMAT_VERSION,
        "name": recipe.name,
        "title": recipe.values.get("title", recipe.name),
        "version": recipe.version,
        "license": recipe.license,
        "generator": f"speechgrid {version('speechgrid')}",
        "content_sha256": digest(shards, contents.rejects),
        **contents.provenance,
        "recipe": _without_local_paths(recipe.values),
        "audio": asdict(contents.audio),
        "attributes": attribute_entries(contents.plan),
        "configs": configs,
        "counts": clip_counts(contents.plan, contents.kept),
        **card_facts(contents.plan, contents.kept.values(), contents.configs),
        "left_out": [asdict(item) for item in contents.left_out],
        "credits": all_credits(contents.kept, contents.configs),
        "baselines": shortcut_baselines(contents.kept, contents.configs),
    }


def _without_local_paths(value: Any, key: str = "") -> Any:
    """A published manifest must not show where its builder keeps files."""
    if isinstance(value, dict):
        return {name: _without_local_paths(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_without_local_paths(item, key) for item in value]
    if key == "classifiers" and isinstance(value, str):
        kind, _, source = value.partition(":")
        return f"{kind}:{_without_local_paths(source.strip(), 'file')}"
    is_path = key in ("scripts", "recordings", "file", "card") and isinstance(value, str)
    return Path(value).name if is_path and Path(value).is_absolute() else value

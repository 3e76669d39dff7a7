"""manifest.json: what a built dataset holds. schemas/manifest.schema.json describes it."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any, NotRequired, TypedDict

from speechgrid.core.errors import InputError, Problem, suggest
from speechgrid.core.schema import schema_faults

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
CARD = "README.md"
REJECTS = "rejects.jsonl"
# Holds local paths, so it is never published.
BUILD_NOTE = ".build.json"


class ShardEntry(TypedDict):
    path: str
    split: str
    rows: int
    bytes: int
    sha256: str
    rows_sha256: str


class ConfigEntry(TypedDict):
    name: str
    kind: str
    default: bool
    columns: list[dict[str, Any]]
    tasks: dict[str, int]
    shards: list[ShardEntry]


class Counts(TypedDict):
    planned: int
    kept: int
    rejected: int
    duration_s: float
    attributes: dict[str, dict[str, int]]
    voices: dict[str, dict[str, int]]
    languages: dict[str, dict[str, int]]
    labels: list[dict[str, Any]]
    requested: NotRequired[dict[str, int]]
    words_check: dict[str, int]
    last_resort_voices: NotRequired[list[str]]


class Provenance(TypedDict):
    plan_sha256: NotRequired[str]
    command: str
    options: dict[str, Any]
    models: dict[str, str]
    listening: NotRequired[dict[str, Any]]
    studies: NotRequired[list[dict[str, Any]]]
    classifiers: NotRequired[list[dict[str, Any]]]


class CardFacts(TypedDict, total=False):
    """What the card says of the kept clips and rows, beyond their counts. Older manifests lack these."""

    languages: dict[str, dict[str, Any]]
    snrs: list[dict[str, Any]]
    split_overlap: dict[str, bool]
    wordings: list[dict[str, Any]]


class Manifest(Provenance, CardFacts):
    """A plain dictionary, as the file has it, whose keys are checked by type."""

    format_version: int
    name: str
    title: str
    version: str
    license: str
    generator: str
    content_sha256: str
    recipe: dict[str, Any]
    audio: dict[str, Any]
    attributes: NotRequired[list[dict[str, Any]]]
    configs: list[ConfigEntry]
    counts: Counts
    left_out: list[dict[str, Any]]
    credits: list[dict[str, Any]]
    baselines: list[dict[str, Any]]


def read_manifest(folder: Path) -> Manifest:
    """Raises InputError if the folder is not a dataset that this version of speechgrid can read."""
    path = folder / MANIFEST
    try:
        manifest = json.loads(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError) as error:
        raise InputError(Problem(f"no {MANIFEST} here. Name a folder that `build-dataset` wrote.", folder)) from error
    except (ValueError, RecursionError) as error:
        raise InputError(Problem(f"not valid JSON ({error}). Build the dataset again.", path)) from error
    version = manifest.get("format_version") if isinstance(manifest, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise InputError(Problem(f"format version {version} is newer than this speechgrid. Upgrade it.", path))
    if faults := schema_faults("manifest", manifest):
        raise InputError(Problem(f"not a speechgrid manifest ({faults[0]}). Build the dataset again.", path))
    return manifest


def find_config(manifest: Manifest, name: str | None) -> ConfigEntry:
    """The config of this name, or the default one."""
    configs = {config["name"]: config for config in manifest["configs"]}
    if name is None:
        name = next((config["name"] for config in configs.values() if config["default"]), "clips")
    if name not in configs:
        raise InputError(f"no config {name!r}.{suggest(name, configs)} The dataset has: {', '.join(configs)}.")
    return configs[name]


def all_shards(manifest: Manifest) -> list[ShardEntry]:
    return [shard for config in manifest["configs"] for shard in config["shards"]]


def shard_pattern(config: str, split: str) -> str:
    """What the card tells `datasets` to load as this split."""
    return f"{config}/{split}-*.parquet"


def schema_files(manifest: Manifest) -> list[str]:
    names = sorted({"manifest", "attribute", *(config["kind"] for config in manifest["configs"])})
    return [f"schemas/{name}.schema.json" for name in names]


def dataset_files(manifest: Manifest) -> list[str]:
    """Every file of the dataset, relative to its folder."""
    return [CARD, MANIFEST, REJECTS, *schema_files(manifest), *(shard["path"] for shard in all_shards(manifest))]

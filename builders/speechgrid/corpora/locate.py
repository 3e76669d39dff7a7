"""Turns a DATASET argument, a folder or `org/name@revision`, into a local folder of exactly that version."""

from __future__ import annotations

import glob
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from speechgrid.core.errors import InputError, Problem, ServiceError
from speechgrid.core.hub_errors import hub_failure, reason, status_code
from speechgrid.core.manifest import CARD, MANIFEST, Manifest, dataset_files, find_config, read_manifest
from speechgrid.core.paths import bundled_recipes
from speechgrid.corpora.cards import card_config, card_metadata, data_patterns

_REFERENCE = re.compile(r"(\w[\w.-]*/\w[\w.-]*)(?:@(\S+))?", re.ASCII)
VERSION_TAG = re.compile(r"v(\d+)\.(\d+)\.(\d+)")


def parse_reference(dataset: str | Path) -> tuple[str, str | None] | None:
    """The repository and revision, or None for a folder. What exists on disk is a folder, and so is any `Path`."""
    match = _REFERENCE.fullmatch(dataset) if isinstance(dataset, str) else None
    if match is None or Path(dataset).exists():
        return None
    return match[1], match[2]


def named_recipe(dataset: str | Path) -> Path | None:
    """The recipe file, where the argument names a recipe and not data. What is on disk comes before a bundled name."""
    path = Path(dataset).expanduser()
    if path.is_dir():
        return path / "recipe.yaml" if (path / "recipe.yaml").is_file() and not is_build(path) else None
    if path.suffix.lower() in (".yaml", ".yml"):
        return path
    return bundled_recipes().get(dataset) if isinstance(dataset, str) and not path.exists() else None


def locate(dataset: str | Path, *, revision: str | None = None, configs: Sequence[str] | None = None) -> Path:
    """A folder that holds the dataset. `configs` limits the shards downloaded; with `[]`, there are none.

    Raises InputError if there is no such folder, repository or revision, and ServiceError if the Hub cannot be
    reached and this very revision is not in the cache.
    """
    reference = parse_reference(dataset)
    if reference is None:
        return _local_folder(Path(dataset).expanduser(), revision)
    repo, named = reference
    if named and revision and named != revision:
        raise InputError(f"{dataset} names one revision and {revision!r} another. Give only one.")
    revision = named or revision or "main"
    folder = _snapshot(repo, revision, revision, [MANIFEST, CARD])
    manifest = own_manifest(folder)
    if manifest and VERSION_TAG.fullmatch(revision) and revision != f"v{manifest['version']}":
        raise InputError(f"{repo}@{revision} holds version {manifest['version']}: its tag has been moved.")
    # The snapshot is named for its commit, so a branch that moves meanwhile cannot mix two versions.
    if manifest is None:
        folder.mkdir(parents=True, exist_ok=True)
        return _snapshot(repo, revision, folder.name, _card_patterns(folder, configs))
    download_files(repo, folder, _wanted_files(manifest, configs), revision)
    return folder


def download_files(repo: str, snapshot: Path, names: Sequence[str], revision: str | None = None) -> None:
    """Adds files to a folder that `locate` gave for this repository. `revision` is only for messages."""
    revision = revision or snapshot.name
    if not all((snapshot / name).is_file() for name in names):
        _snapshot(repo, revision, snapshot.name, [glob.escape(name) for name in names])
    if missing := [name for name in names if not (snapshot / name).is_file()]:
        # Before 1.0, the client answers with what is cached when it cannot reach the Hub.
        fault = "is not in the cache, and the Hub lacks it or could not be reached"
        raise ServiceError(f"{missing[0]}, which the manifest of {repo}@{revision} lists, {fault}.")


def _local_folder(folder: Path, revision: str | None) -> Path:
    if not folder.is_dir():
        raise InputError(Problem("no such folder. Name a dataset's folder, or ORG/NAME@REVISION on the Hub.", folder))
    if revision is not None:
        version = read_manifest(folder)["version"]
        if revision not in (version, f"v{version}"):
            raise InputError(Problem(f"this folder holds v{version}, not {revision}.", folder))
    return folder


def is_build(folder: Path) -> bool:
    """Other people's datasets may have no manifest, or a file of that name that is not ours."""
    path = folder / MANIFEST
    return path.is_file() and b'"speechgrid ' in path.read_bytes()


def own_manifest(folder: Path) -> Manifest | None:
    return read_manifest(folder) if is_build(folder) else None


def _wanted_files(manifest: Manifest, configs: Sequence[str] | None) -> list[str]:
    if configs is None:
        return dataset_files(manifest)
    return dataset_files({**manifest, "configs": [find_config(manifest, name) for name in configs]})


def _card_patterns(folder: Path, configs: Sequence[str] | None) -> list[str] | None:
    """The files that a card gives for these configs. None, for every file, where the card does not say."""
    if configs is None:
        return None
    card = folder / CARD
    metadata = card_metadata(card.read_text("utf-8-sig", "replace") if card.is_file() else "")
    patterns = [MANIFEST, CARD]
    for name in configs:
        entry = card_config(metadata, name)
        paths = [pattern for _, pattern in data_patterns(entry)]
        # Audio beside a table of metadata is not named by the card.
        if entry.get("data_dir") or not paths or not all(path.endswith(("*", ".parquet")) for path in paths):
            return None
        patterns += paths
    return patterns


def _snapshot(repo: str, asked: str, revision: str, patterns: list[str] | None) -> Path:
    from huggingface_hub import errors, snapshot_download

    is_small = patterns is not None and all(pattern.endswith((".json", ".jsonl", ".md")) for pattern in patterns)
    bar = _no_progress_bar() if is_small else None
    try:
        return Path(
            snapshot_download(repo, repo_type="dataset", revision=revision, allow_patterns=patterns, tqdm_class=bar)
        )
    except errors.RevisionNotFoundError as error:
        raise InputError(f"{repo} has no revision {asked!r}.{_versions(repo)}") from error
    except errors.GatedRepoError as error:
        raise ServiceError(f"{repo} is gated. Ask for access on its page, then run `hf auth login`.") from error
    except (errors.RepositoryNotFoundError, errors.HFValidationError) as error:
        advice = "If it is a private repository, run `hf auth login`."
        raise InputError(f"{repo} is neither a folder nor a dataset on the Hub. {advice}") from error
    except Exception as error:  # The client raises its own, its HTTP library's and the system's errors.
        if status_code(error) == 401:
            raise hub_failure(f"download {repo}@{asked}", error) from error
        cause = reason(error.__cause__ or error)
        fault = "is not in the cache or a folder, and could not be downloaded"
        raise ServiceError(f"{repo}@{asked} {fault}: {cause}") from error


def _no_progress_bar() -> type:
    from tqdm import tqdm

    class Silent(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **{**options, "disable": True})

    return Silent


def _versions(repo: str) -> str:
    from huggingface_hub import HfApi

    try:
        tags = sorted(tag.name for tag in HfApi().list_repo_refs(repo, repo_type="dataset").tags)
    except Exception:  # Only a hint is lost.
        return ""
    return f" Its tags are: {', '.join(tags)}." if tags else " It has no tags."

"""Which files make up a config and a split of anyone's dataset, by its card or by the Hub's conventions."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import PurePath, PurePosixPath
from typing import Any

from speechgrid.core.errors import InputError, suggest
from speechgrid.core.values import as_list

_SPLIT = re.compile(r"(?<![a-z])(train|validation|valid|val|dev|test|eval)(?:ing|uation)?(?![a-z])")


def card_config(metadata: Mapping[str, Any], config: str | None) -> dict[str, Any]:
    """The card's entry for this config, or for its default one. Empty if the card lists none."""
    entries = {str(e.get("config_name")): e for e in as_list(metadata.get("configs")) if isinstance(e, dict)}
    defaults = (name for name, e in entries.items() if e.get("default") or name == "default" or len(entries) == 1)
    name = config or next(defaults, "")
    if entries and name not in entries:
        fault = f"no config {config!r}.{suggest(config, entries)}" if config else "name a config with --config."
        raise InputError(f"{fault} The dataset has: {', '.join(entries)}.")
    return entries.get(name, {})


def data_patterns(entry: Mapping[str, Any]) -> list[tuple[str, str]]:
    """A config's `data_files` as `fnmatch` patterns, each after its split, or after "" if the card names none."""
    files = [each if isinstance(each, dict) else {"path": each} for each in as_list(entry.get("data_files") or [])]
    folder = PurePosixPath(str(entry.get("data_dir") or ""))
    return [
        (str(each.get("split", "")), str(folder / path.replace("**/", "*")))
        for each in files
        for path in as_list(each.get("path"))
        if isinstance(path, str)
    ]


def place_of(path: PurePath) -> tuple[str, str]:
    """The config and the split that a file's path suggests. The name nearest the file decides the split."""
    found = [match[1] for part in path.parts if (match := _SPLIT.search(part.lower()))]
    folders = [part for part in path.parent.parts if part != "data" and not _SPLIT.search(part.lower())]
    return "/".join(folders) or "default", found[-1] if found else ""

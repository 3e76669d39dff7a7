"""Reads anyone's dataset card: its YAML header, and the files that it gives each config and split."""

from __future__ import annotations

import contextlib
import re
from collections import Counter
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any

import yaml

from speechgrid.core.errors import InputError, suggest
from speechgrid.core.values import as_list

_FRONT_MATTER = re.compile(r"\s*---\r?\n(.*?\r?\n)---[ \t]*(?:\r?\n|$)", re.DOTALL)


def split_card(card_text: str) -> tuple[str, str]:
    """The text of the YAML header, which is "" if there is none, and the Markdown after it."""
    header = _FRONT_MATTER.match(card_text)
    return (header[1], card_text[header.end() :]) if header else ("", card_text)


def card_metadata(card_text: str) -> dict[str, Any]:
    """The card's YAML header, or nothing if it has none that can be read."""
    try:
        return read_header(card_text)
    except ValueError:
        return {}


class _Loader(yaml.SafeLoader):
    """PyYAML keeps the last of two equal keys, where the Hub's parser fails."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        if twice := repeated([key.value for key, _ in node.value]):
            raise ValueError(f"the YAML header has the key {twice[0]} twice.")
        return super().construct_mapping(node, deep)


def read_header(card_text: str) -> dict[str, Any]:
    """Raises ValueError, with the reason, if the card has no YAML header that can be read."""
    header, _ = split_card(card_text)
    if not header:
        raise ValueError("the card does not start with a YAML header between two `---` lines.")
    try:
        metadata = yaml.load(header, _Loader)
    except (yaml.YAMLError, RecursionError, KeyError, AttributeError) as error:  # The last two from a wrong tag.
        raise ValueError(f"the header is not valid YAML: {' '.join(str(error).split())}") from error
    if not isinstance(metadata, dict):
        raise ValueError("the YAML header is not a mapping of keys to values.")
    return metadata


def repeated(values: list[Any]) -> list[str]:
    return [text for text, count in Counter(map(repr, values)).items() if count > 1]


def card_configs(metadata: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    return {str(e.get("config_name")): e for e in as_list(metadata.get("configs")) if isinstance(e, dict)}


def card_config(metadata: Mapping[str, Any], config: str | None) -> dict[str, Any]:
    """The card's entry for this config, or for its default one. Empty if the card lists none."""
    entries = card_configs(metadata)
    defaults = (name for name, e in entries.items() if e.get("default") or name == "default" or len(entries) == 1)
    name = config or next(defaults, "")
    if entries and name not in entries:
        fault = f"no config {config!r}.{suggest(config, entries)}" if config else "name a config with --config."
        raise InputError(f"{fault} The dataset has: {', '.join(entries)}.")
    return entries.get(name, {})


def class_names(metadata: Mapping[str, Any], config: str) -> dict[str, dict[int, str]]:
    """For each of the config's class labels, the name of each number."""
    infos = [info for info in as_list(metadata.get("dataset_info")) if isinstance(info, dict)]
    own = [info for info in infos if len(infos) == 1 or str(info.get("config_name", "default")) == config]
    found = {}
    for feature in (feature for info in own for feature in as_list(info.get("features"))):
        with contextlib.suppress(AttributeError, KeyError, TypeError, ValueError):  # Any other kind of feature.
            names = (feature.get("dtype") or feature.get("sequence") or feature["list"])["class_label"]["names"]
            numbered = enumerate(names) if isinstance(names, list) else names.items()
            found[feature["name"]] = {int(number): str(name) for number, name in numbered}
    return found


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

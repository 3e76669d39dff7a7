"""Which tables of a Hugging Face dataset belong to a config and a split."""

from __future__ import annotations

import fnmatch
import re
from pathlib import PurePosixPath
from typing import Any

from speechgrid.core.errors import InputError, suggest
from speechgrid.core.manifest import CARD
from speechgrid.formats.source import TABLE_SUFFIXES, Source
from speechgrid.release.card_rules import card_metadata
from speechgrid.release.hub_layout import card_config, data_patterns, place_of

_NOT_DATA = re.compile(r"(dataset_infos?|dataset_dict|state|config|manifest|credits)\.json|rejects\.jsonl")


def read_card(source: Source) -> dict[str, Any]:
    return card_metadata(source.text(CARD)) if (source.root / CARD).is_file() else {}


def chosen_tables(source: Source, config: str | None, split: str | None) -> dict[str, str]:
    """Each table with its split. A card's patterns are matched against the files here, so they cannot reach others."""
    names = [name for name in source.tables(TABLE_SUFFIXES) if not _NOT_DATA.fullmatch(PurePosixPath(name).name)]
    entry = card_config(read_card(source), config) if source.path.is_dir() else {}
    if entry.get("data_files"):
        tables = {
            name: own_split or _split_in(name)
            for own_split, pattern in data_patterns(entry)
            for name in fnmatch.filter(names, pattern)
        }
    else:
        folder = entry.get("data_dir") if entry else config
        tables = {
            name: _split_in(name) for name in names if not folder or PurePosixPath(name).is_relative_to(str(folder))
        }
    if not tables:
        raise InputError(f"the dataset has no table{f' for the config {config!r}' if config else ''}.")
    if split and split not in tables.values():
        known = sorted(set(filter(None, tables.values())))
        raise InputError(f"no split {split!r}.{suggest(split, known)} The dataset has: {', '.join(known) or 'none'}.")
    return {name: own_split for name, own_split in tables.items() if split in (None, own_split)}


def _split_in(name: str) -> str:
    return place_of(PurePosixPath(name))[1]

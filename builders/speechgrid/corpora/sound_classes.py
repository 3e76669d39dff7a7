"""The classes of a clip in a dataset of sounds, where one clip may have several."""

from __future__ import annotations

import ast
import contextlib
import functools
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

import yaml

from speechgrid.core.catalogue import class_words
from speechgrid.core.values import cell_text

_Words = tuple[str, ...]


def class_list(cell: Any) -> list[str]:
    """From a list, a list written as text, or names joined by `;`, `|` or a comma with no space after it."""
    if isinstance(cell, str) and cell.lstrip().startswith("["):
        with contextlib.suppress(MemoryError, RecursionError, SyntaxError, TypeError, ValueError):
            cell = ast.literal_eval(cell.strip())
    # AudioSet's own names have commas, as in "Crying, sobbing".
    items = cell if isinstance(cell, list) else re.split(r"[;|]|,(?! )", cell_text(cell))
    return [name for item in items if not isinstance(item, dict) and (name := cell_text(item).strip())]


def narrowest(classes: Collection[str]) -> set[str]:
    """Without those that another of them implies, as `Rain` implies `Water`."""
    implied = {broader for name in classes for broader in _broader(class_words(name))}
    return {name for name in classes if class_words(name) not in implied}


@functools.cache
def _broader(key: _Words) -> frozenset[_Words]:
    parents = [parent for parent, children in _narrower().items() if key in children]
    return frozenset(parents).union(*map(_broader, parents))


@functools.cache
def _narrower() -> dict[_Words, set[_Words]]:
    tree = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
    return {class_words(parent): set(map(class_words, children)) for parent, children in tree.items()}

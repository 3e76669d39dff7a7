"""Cells, rows and lists of plain values."""

from __future__ import annotations

import datetime
import json
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, TypeVar

Row = Mapping[str, Any]
Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)


def as_list(value: Any) -> list[Any]:
    """Recipes, cards and schemas take one value wherever they take a list."""
    return value if isinstance(value, list) else [value]


def cell_text(value: Any) -> str:
    """A typed value as a cell: nothing for a missing one, and JSON for a nested one."""
    if value is None or value != value:
        return ""
    if isinstance(value, bool | dict | list | tuple):
        return json.dumps(value, ensure_ascii=False, default=str)
    if isinstance(value, datetime.datetime):
        return value.isoformat(sep=" ").removesuffix(" 00:00:00")
    return str(value)


def cell_number(value: Any) -> float | None:
    try:
        return float(value) if cell_text(value) else None
    except (TypeError, ValueError):
        return None


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups: dict[Key, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups

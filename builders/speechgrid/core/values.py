"""Values that may be written in more than one form."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

Row = Mapping[str, Any]


def as_list(value: Any) -> list[Any]:
    """Recipes, cards and schemas take one value wherever they take a list."""
    return value if isinstance(value, list) else [value]


def cell_text(value: Any) -> str:
    """Any cell as text, with "" for an empty one."""
    if value is None or value != value:
        return ""
    text = json.dumps(value, ensure_ascii=False, default=str) if isinstance(value, list | dict) else str(value)
    return text.strip()


def cell_number(value: Any) -> float | None:
    try:
        return float(value) if cell_text(value) else None
    except (TypeError, ValueError):
        return None

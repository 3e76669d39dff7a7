"""Values that may be written in more than one form."""

from __future__ import annotations

from typing import Any


def as_list(value: Any) -> list[Any]:
    """Recipes, cards and schemas take one value wherever they take a list."""
    return value if isinstance(value, list) else [value]

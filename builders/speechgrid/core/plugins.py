"""What other packages add by entry point."""

from __future__ import annotations

from collections.abc import Collection
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from speechgrid.core.errors import InputError

CHECKS_GROUP = "speechgrid.checks"


def load_plugin(entry: EntryPoint, noun: str) -> Any:
    try:
        return entry.load()
    except Exception as error:  # Another package's import can raise anything.
        raise InputError(f"the {noun} {entry.name!r} ({entry.value}) does not load: {error}. Reinstall it.") from error


def load_plugins(group: str, noun: str, built_in: Collection[str] = ()) -> dict[str, Any]:
    """By name, in order. Raises InputError if one does not load, or would hide another."""
    plugins: dict[str, Any] = {}
    for entry in sorted(entry_points(group=group), key=lambda entry: entry.name):
        if entry.name in (*built_in, *plugins):
            raise InputError(f"the {noun} {entry.name!r} ({entry.value}) has the name of another. Rename or remove it.")
        plugins[entry.name] = load_plugin(entry, noun)
    return plugins

"""The functions that a row offers, in the form that chat APIs accept."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from typing import Any

from speechgrid.core.errors import InputError
from speechgrid.core.values import as_list

# The keys of a row's metadata that hold them. An import of BFCL writes the second.
TOOL_KEYS = ("tools", "functions")
_NAME_CHARS = 64
# BFCL names types as Python, Java and JavaScript do.
_SPELLINGS = {
    "object": "object dict hashmap hashtable",
    "array": "array list tuple arraylist queue stack set",
    "number": "number float double",
    "integer": "integer int long short byte bigint",
    "boolean": "boolean bool",
    "string": "string str char",
    "null": "null",
}
_TYPES = {spelling: name for name, spellings in _SPELLINGS.items() for spelling in spellings.split()}


def offered_tools(metadata: Mapping[str, Any]) -> tuple[list[dict[str, Any]], dict[str, str]]:
    """The tools, and the dataset's name for each. Raises InputError if they are not a JSON list of functions."""
    key = next((key for key in TOOL_KEYS if metadata.get(key)), None)
    if key is None:
        return [], {}
    try:
        listed = json.loads(metadata[key]) if isinstance(metadata[key], str) else metadata[key]
        functions = [tool.get("function", tool) for tool in as_list(listed)]
        # Names that are fit as they stand come first, so that they are never the ones to change.
        names: dict[str, str] = {}
        for name in sorted(dict.fromkeys(each["name"] for each in functions), key=lambda name: _fit(name) != name):
            names[_unused(_fit(name), names)] = name
    except (ValueError, TypeError, KeyError, AttributeError):
        raise InputError(f"its `{key}` is not a JSON list of functions that each have a `name`. Correct it.") from None
    sent = {name: fit for fit, name in names.items()}
    tools = [
        {
            "name": sent[each["name"]],
            "description": each.get("description", ""),
            "parameters": _schema(each.get("parameters") or {"type": "object"}),
        }
        for each in functions
    ]
    return tools, names


def _fit(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_-]", "_", name)[:_NAME_CHARS]


def _unused(name: str, taken: Mapping[str, str]) -> str:
    candidates = (name, *(f"{name[: _NAME_CHARS - 8]}_{number}" for number in range(2, len(taken) + 2)))
    return next(candidate for candidate in candidates if candidate not in taken)


def _schema(given: Any) -> Any:
    """As JSON Schema. A type that it does not have, such as `any`, is left open."""
    if not isinstance(given, dict):
        return given
    schema = dict(given)
    if isinstance(schema.get("type"), str) and (known := _TYPES.get(schema.pop("type").casefold())):
        schema = {"type": known, **schema}
    if schema.get("type") == "object" or isinstance(schema.get("properties"), dict):
        properties = schema.get("properties")
        schema["properties"] = {k: _schema(v) for k, v in properties.items()} if isinstance(properties, dict) else {}
    if schema.get("type") == "array" or "items" in schema:
        schema["items"] = _schema(schema.get("items", {}))
    return schema

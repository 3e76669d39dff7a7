"""Whether calls are the expected ones, by the rules of the Berkeley Function Calling Leaderboard (BFCL)."""

from __future__ import annotations

import reprlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from speechgrid.core.messages import counted
from speechgrid.core.values import as_list
from speechgrid.evaluate.calls.reading import Call

_LEFT_OUT = ""
_IGNORED_IN_TEXT = str.maketrans("'", '"', " ,./-_*^")
_NOT_TEXT = ("array", "integer", "number", "boolean", "object")


@dataclass(frozen=True)
class ExpectedCall:
    """`accepted` lists the right values of each argument, as does any object among them. `schema` is JSON Schema."""

    name: str
    accepted: Mapping[str, Any]
    schema: Any = None


def only(value: Any) -> Any:
    """A plain value in the form of `ExpectedCall.accepted`."""
    if isinstance(value, dict):
        return {key: [only(item)] for key, item in value.items()}
    return [only(item) for item in value] if isinstance(value, list) else value


def mismatch(calls: Sequence[Call], expected: Sequence[ExpectedCall]) -> str | None:
    """Why the calls are wrong, or None if they are the expected ones in some order."""
    from scipy.optimize import linear_sum_assignment

    if len(calls) != len(expected):
        return f"makes {counted(len(calls), 'call')}, not {len(expected)}"
    if not calls:
        return None
    faults = [[_call_fault(call, wanted) for wanted in expected] for call in calls]
    # Taking the first that fits could use up the only call that a stricter entry accepts.
    costs = [
        [bool(fault) + (call.name != wanted.name) for fault, wanted in zip(own, expected, strict=True)]
        for call, own in zip(calls, faults, strict=True)
    ]
    return next(filter(None, (faults[i][j] for i, j in zip(*linear_sum_assignment(costs), strict=True))), None)


def _call_fault(call: Call, expected: ExpectedCall) -> str | None:
    if call.name != expected.name:
        return f"calls {reprlib.repr(call.name)}, not {expected.name!r}"
    required = _part(expected.schema, "required")
    fault = _object_fault(call.arguments, expected.accepted, expected.schema, required or ())
    return fault and f"{expected.name} {fault}"


def _object_fault(
    given: Mapping[str, Any], accepted: Mapping[str, Any], schema: Any, required: Sequence[str] = ()
) -> str | None:
    needed = [*required, *(key for key, values in accepted.items() if _LEFT_OUT not in as_list(values))]
    if absent := [key for key in needed if key not in given]:
        return f"lacks {absent[0]!r}"
    for key, value in given.items():
        if key not in accepted:
            return f"has the unexpected argument {reprlib.repr(key)}"
        own_schema = _part(_part(schema, "properties"), key)
        if not any(_is_same(value, right, own_schema) for right in as_list(accepted[key])):
            return f"has {key}={reprlib.repr(value)}"
    return None


def _is_same(value: Any, right: Any, schema: Any) -> bool:
    kind = _part(schema, "type")
    if isinstance(right, dict):
        return isinstance(value, dict) and not _object_fault(value, right, schema)
    if isinstance(right, list):
        same_length = isinstance(value, list) and len(value) == len(right)
        return same_length and all(_is_same(*pair, _part(schema, "items")) for pair in zip(value, right, strict=True))
    if isinstance(right, str):
        if kind not in _NOT_TEXT:
            return isinstance(value, str) and _plain(value) == _plain(right)
        # Text in the place of another type names a variable.
        return value == right if right != _LEFT_OUT else kind == "array" and value == []
    if kind == "integer" and isinstance(value, float) and not isinstance(right, float):
        return False
    return value == right and isinstance(value, bool) == isinstance(right, bool)


def _plain(text: str) -> str:
    return text.lower().translate(_IGNORED_IN_TEXT)


def _part(schema: Any, key: str) -> Any:
    """A tool may leave any part of its schema out."""
    return schema.get(key) if isinstance(schema, dict) else None

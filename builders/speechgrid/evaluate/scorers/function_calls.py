"""Function calls: whether the reply makes the reference's calls, and no other."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from typing import Any

from speechgrid.core.errors import InputError
from speechgrid.core.values import as_list
from speechgrid.evaluate.calls.matching import ExpectedCall, mismatch, only
from speechgrid.evaluate.calls.reading import Call, read_calls
from speechgrid.evaluate.replies import Reply
from speechgrid.evaluate.scorers.scorer import Mark, Scorer
from speechgrid.evaluate.tools import TOOL_KEYS, offered_tools
from speechgrid.text.reply_text import without_reasoning

_LIKE_CALLS = re.compile(r"\s*(\[\s*[]{]|\{)")
_FORMS = '{"name": NAME, "arguments": {...}} or {NAME: {ARGUMENT: [accepted values]}}'
_SPOKEN_NOTE = "Some replies to rows with tools are speech alone, which holds no call. Give the calls in `prediction`."


class FunctionCalls(Scorer):
    name = "function_calls"

    @classmethod
    def applies_to(cls, reply: Reply) -> bool:
        return any(map(reply.metadata.get, TOOL_KEYS)) and any(map(_LIKE_CALLS.match, reply.references))

    def mark(self, reply: Reply) -> Mark:
        try:
            tools, names = offered_tools(reply.metadata)
            schemas = {names[tool["name"]]: tool["parameters"] for tool in tools}
            references = [_expected(text, schemas) for text in reply.references if _LIKE_CALLS.match(text)]
        except InputError as error:
            raise InputError(f"Script {reply.row['script_id']!r} of config {reply.config!r}: {error}") from None
        if reply.text is None:
            return Mark({"accuracy": (0, 1)})
        if reply.is_transcribed:
            self.notes.append(_SPOKEN_NOTE)
        if (calls := read_calls(without_reasoning(reply.text), {*names, *schemas})) is None:
            return Mark({"accuracy": (0, 1)}, unreadable=True, reason="holds a call that cannot be read")
        # A chat server is sent `math.gcd` as `math_gcd`.
        calls = [Call(names.get(call.name, call.name), call.arguments) for call in calls]
        faults = [mismatch(calls, expected) for expected in references]
        return Mark({"accuracy": (0, 1)}, reason=str(faults[0])) if all(faults) else Mark({"accuracy": (1, 1)})


def _expected(reference: str, schemas: Mapping[str, Any]) -> list[ExpectedCall]:
    def one(entry: dict[str, Any]) -> ExpectedCall:
        if isinstance(entry.get("name"), str):
            entry = {entry["name"]: only(entry["arguments"])}
        [(name, accepted)] = entry.items()
        return ExpectedCall(name, {**accepted}, schemas.get(name))

    try:
        return [one(entry) for entry in as_list(json.loads(reference))]
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise InputError(f"its `reply` is not a JSON list of {_FORMS}. Correct it, and build again.") from None

"""Finds the function calls in a reply, written as JSON or as Python. Nothing is evaluated."""

from __future__ import annotations

import ast
import json
import re
import warnings
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from speechgrid.core.values import as_list

_OPENING = re.compile(r"""(?:\[\s*)?\{\s*["']|\[\s*[\w.]+\(|(?:^[ \t`]*|<tool_call>)(?P<bare>[\w.]+\()""", re.MULTILINE)
_BRACKET_OR_STRING = re.compile(r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[][(){}]""")
_DEEPEST = 40
_WRAPPERS = ("tool_calls", "function_call", "function")
_ARGUMENTS = ("arguments", "parameters", "args", "input")
_JSON_WORDS = {"true": True, "false": False, "null": None}


@dataclass(frozen=True)
class Call:
    name: str
    arguments: Mapping[str, Any]


def read_calls(text: str, offered: Collection[str]) -> list[Call] | None:
    """None if the reply seems to hold a call that cannot be read, such as one cut short or inside a sentence."""
    groups, words = split_calls(text, offered)
    names = "|".join(map(re.escape, offered)) or "(?!)"
    if re.search(
        rf"""(?<!\w)(?:{names})\(|<function=|["'](?:arguments["']\s*:|name["']\s*:\s*["'](?:{names}))""", words
    ):
        return None
    if not groups:
        return None if "<tool_call>" in words else []
    *earlier, (last, is_list) = groups
    announced = [call for calls, _ in earlier for call in calls]
    # A model may write out its calls and then make them.
    return last if is_list and announced == last else [*announced, *last]


def split_calls(text: str, offered: Collection[str]) -> tuple[list[tuple[list[Call], bool]], str]:
    """Each group of calls, with whether it is written as a list, and the text outside them."""
    groups, words, position, taken = [], [], 0, 0
    while opening := _OPENING.search(text, position):
        start = opening.start("bare") if opening["bare"] else opening.start()
        end = _closing(text, start)
        calls = _calls_in(text[start:end], offered) if end else None
        # Outside a list, `print(x)` is a line of code.
        if calls and opening["bare"] and calls[0].name not in offered and text[start:end] != text.strip():
            calls = None
        if calls and end:
            groups.append((calls, text[start] == "["))
            words.append(text[taken:start])
            taken = end
        position = end or opening.end()
    return groups, " ".join([*words, text[taken:]])


def _closing(text: str, start: int) -> int | None:
    """Where the first bracket after `start` has closed."""
    depth = 0
    for token in _BRACKET_OR_STRING.finditer(text, start):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if depth == 0:
            return token.end()
        if depth > _DEEPEST:
            break
    return None


def _calls_in(source: str, offered: Collection[str]) -> list[Call] | None:
    try:
        return _as_calls(_parsed(source), offered)
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return None


def _parsed(source: str) -> Any:
    try:
        return json.loads(source)
    except ValueError:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, mode="eval").body
    nodes = tree.elts if isinstance(tree, ast.List) else [tree]
    return [_python_call(node) if isinstance(node, ast.Call) else _value(node) for node in nodes]


def _python_call(node: ast.Call) -> Call:
    if node.args or not all(keyword.arg for keyword in node.keywords):
        raise ValueError("an argument has no name")
    return Call(ast.unparse(node.func), {str(keyword.arg): _value(keyword.value) for keyword in node.keywords})


def _value(node: ast.expr) -> Any:
    """A variable, or any other expression, stands for its own text. That is how BFCL's references give them."""
    if isinstance(node, ast.List | ast.Tuple):
        return [_value(item) for item in node.elts]
    if isinstance(node, ast.Dict):
        return {key and _value(key): _value(value) for key, value in zip(node.keys, node.values, strict=True)}
    try:
        return ast.literal_eval(node)
    except ValueError:
        return _JSON_WORDS.get(source := ast.unparse(node), source)


def _as_calls(value: Any, offered: Collection[str]) -> list[Call]:
    """Raises ValueError unless every item is a call."""
    calls = []
    for item in as_list(value):
        if isinstance(item, Call):
            calls.append(item)
        elif not isinstance(item, dict):
            raise ValueError("not a call")
        elif wrapped := [item[key] for key in _WRAPPERS if isinstance(item.get(key), dict | list)]:
            calls += _as_calls(wrapped[0], offered)
        else:
            calls.append(_json_call(item, offered))
    return calls


def _json_call(item: Mapping[str, Any], offered: Collection[str]) -> Call:
    given = [item[key] for key in _ARGUMENTS if key in item]
    if isinstance(name := item.get("name"), str) and (given or (name in offered and len(item) == 1)):
        arguments = given[0] if given else None
    elif len(item) == 1 and next(iter(item)) in offered:
        [(name, arguments)] = item.items()
    else:
        raise ValueError("not a call")
    arguments = json.loads(arguments) if arguments and isinstance(arguments, str) else arguments or {}
    if not isinstance(arguments, dict):
        raise ValueError("the arguments are not an object")
    return Call(str(name), arguments)

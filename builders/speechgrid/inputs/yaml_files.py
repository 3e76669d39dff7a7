"""YAML read as typed, with the line of every value. It is built from parser events, so no tag can run code."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from speechgrid.core.errors import InputError, Problem
from speechgrid.inputs import files, limits
from speechgrid.inputs.encodings import decode_text

_KeyPath = tuple[str | int, ...]
_PARSER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_KEYWORDS = {"": None, "~": None, "null": None, "true": True, "True": True, "TRUE": True}
_KEYWORDS |= {"false": False, "False": False, "FALSE": False}
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,30}")
_DECIMAL = re.compile(r"-?[0-9]+\.[0-9]+")
# Text pasted from a web page has spaces that YAML would take for part of a key or value.
_ODD_SPACES = re.compile(r"(?:^|(?<=[:,-]))[ \xa0\u3000]++|\xa0", re.MULTILINE)
# Likely causes of a syntax error, by what the line holds.
_SYNTAX_HINTS = {
    rf"[\[{{]{{{limits.MAX_YAML_DEPTH}}}": f"The limit is {limits.MAX_YAML_DEPTH} levels of nesting.",
    r"^ *\t": "Indent with spaces; YAML allows no tabs there.",
    r"^[ -]*\w+：": "Write an ASCII colon and a space in place of '：'.",
    r'"[^"]*\\': "In double quotes a backslash starts an escape. Use / in paths, or single quotes.",
    r"^[ -]*\w+:[^\s/]": "Put a space after the colon.",
    r": [^\"'{\[]*: |: [@`%*]": "Put the text in quotes.",
}


@dataclass(frozen=True)
class YamlDocument:
    value: Any
    lines: dict[_KeyPath, int] = field(default_factory=dict, repr=False)

    def line_of(self, path: Sequence[str | int]) -> int | None:
        """The line of the key or item at `path`, or else of the nearest one that encloses it."""
        prefixes = (tuple(path)[:length] for length in range(len(path), -1, -1))
        return next((self.lines[prefix] for prefix in prefixes if prefix in self.lines), None)


def read_yaml(path: Path | str) -> YamlDocument:
    """Read one document. Raises InputError with lines.

    Keys are always text. So are values, but for true, false, null and numbers that print back as typed:
    `no`, `1.10`, `007` and dates stay text. An empty file has the value None.
    """
    path = Path(path)
    with files.reading(path):
        text = decode_text(files.read_bytes(path, limits.MAX_YAML_BYTES), file=path)
        text = _ODD_SPACES.sub(lambda spaces: " " * len(spaces[0]), unicodedata.normalize("NFC", text))
        builder = _DocumentBuilder(yaml.parse(text, _PARSER))
        try:
            value = builder.document()
        except yaml.YAMLError as error:
            builder.problems.append(_syntax_problem(error, text))
        if builder.problems:
            raise InputError(*sorted(builder.problems, key=lambda problem: problem.row or 0))
        return YamlDocument(value, builder.lines)


def _syntax_problem(error: yaml.YAMLError, text: str) -> Problem:
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        control = re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]", text)
        row = text.count("\n", 0, control.start()) + 1 if control else None
        return Problem("holds an invisible control character. Retype this line.", row=row)
    lines = text.split("\n")
    marks = [min(mark.line, len(lines) - 1) for mark in (error.problem_mark, error.context_mark) if mark]
    for at in marks:
        for pattern, hint in _SYNTAX_HINTS.items():
            if re.search(pattern, lines[at][:500]):
                return Problem(f"is not valid YAML: {error.problem}. {hint}", row=at + 1)
    hint = f"Check the indentation, quotes and brackets from line {marks[-1] + 1}."
    return Problem(f"is not valid YAML: {error.problem}. {hint}", row=marks[0] + 1)


def _plain_value(text: str) -> Any:
    if text in _KEYWORDS:
        return _KEYWORDS[text]
    if _INTEGER.fullmatch(text):
        return int(text)
    return float(text) if _DECIMAL.fullmatch(text) and repr(float(text)) == text else text


class _DocumentBuilder:
    def __init__(self, events: Iterator[Any]) -> None:
        self.problems: list[Problem] = []
        self.lines: dict[_KeyPath, int] = {}
        self._events = events
        self._anchors: dict[str, Any] = {}
        self._nodes = self._chars = self._aliases = 0

    def document(self) -> Any:
        value = None
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                found = self._node(next(self._events), ())
                if value is not None and found is not None:
                    self._report("starts a second document. Remove the `---`, or split the file.", event)
                value = found if value is None else value
        return value

    def _report(self, message: str, event: Any) -> None:
        self.problems.append(Problem(message, row=event.start_mark.line + 1))

    def _count_toward_limits(self, event: Any, value: Any, depth: int) -> None:
        self._nodes += 1
        self._chars += len(value) if isinstance(value, str) else 0
        for count, limit, unit in (
            (depth, limits.MAX_YAML_DEPTH, "levels of nesting"),
            (self._aliases, limits.MAX_YAML_ALIASES, "aliases"),
            (self._nodes, limits.MAX_YAML_NODES, "values, with its aliases written out"),
            (self._chars, limits.MAX_YAML_CHARS, "characters, with its aliases written out"),
        ):
            if count > limit:
                self._report(f"has more than the limit of {limit:,} {unit}. Move long lists into a table.", event)
                raise InputError(*self.problems)

    def _node(self, event: Any, path: _KeyPath) -> Any:
        self.lines.setdefault(path, event.start_mark.line + 1)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event, path)
        self._count_toward_limits(event, getattr(event, "value", None), len(path))
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            tag = event.tag.replace("tag:yaml.org,2002:", "!!")
            self._report(f"the tag {tag!r} is not allowed. Remove it, or put the text in quotes.", event)
        if isinstance(event, yaml.ScalarEvent):
            value = self._scalar(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self._node(item, (*path, index)) for index, item in enumerate(self._children())]
        else:
            value = self._mapping(path)
        if event.anchor:
            self._anchors[event.anchor] = value
        return value

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _alias(self, event: Any, path: _KeyPath) -> Any:
        if event.anchor not in self._anchors:
            self._report(f"*{event.anchor} names no finished anchor above it. If it is text, put it in quotes.", event)
            return None
        self._aliases += 1
        return self._copy(self._anchors[event.anchor], event, len(path))

    def _copy(self, value: Any, alias: Any, depth: int) -> Any:
        self._count_toward_limits(alias, value, depth)
        if isinstance(value, dict):
            return {self._copy(k, alias, depth + 1): self._copy(v, alias, depth + 1) for k, v in value.items()}
        return [self._copy(item, alias, depth + 1) for item in value] if isinstance(value, list) else value

    def _scalar(self, event: Any) -> Any:
        # "data\takes.csv" is valid YAML, with a tab in it.
        if event.style == '"' and re.search(r"[\0\a\b\f\v\r\x1b]|\t\S*\.\w+$", event.value):
            self._report("in double quotes a backslash starts an escape. Use / in paths, or single quotes.", event)
        return event.value if event.style or event.tag else _plain_value(event.value)

    def _mapping(self, path: _KeyPath) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for event in self._children():
            self._node(event, (*path, -1))
            if not isinstance(event, yaml.ScalarEvent):
                self._report("a key must be plain text. If this is text, put it in quotes.", event)
            key = getattr(event, "value", "")
            if key in mapping:
                self._report(f"{key!r} is already set on line {self.lines[(*path, key)]}. Keep one of the two.", event)
            self.lines.setdefault((*path, key), event.start_mark.line + 1)
            value = self._node(next(self._events), (*path, key))
            if key == "<<" and not event.style:
                merged = self._merge(value, event) | merged
            else:
                mapping[key] = value
        return merged | mapping

    def _merge(self, value: Any, event: Any) -> dict[str, Any]:
        sources = value if isinstance(value, list) else [value]
        if not all(isinstance(source, dict) for source in sources):
            self._report("`<<` merges mappings only. Point it at one.", event)
            return {}
        return {key: item for source in reversed(sources) for key, item in source.items()}

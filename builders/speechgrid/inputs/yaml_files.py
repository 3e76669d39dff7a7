"""YAML read as typed, with the line of every value. Nothing is constructed, so no tag can run code."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from speechgrid.core.errors import InputError, Problem, Problems
from speechgrid.core.values import as_list
from speechgrid.inputs import files, limits
from speechgrid.inputs.encodings import decode_text

KeyPath = tuple[str | int, ...]
_PARSER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_PLAIN, _TEXT = "plain", "tag:yaml.org,2002:str"
_PAST_LIMIT = "has more than the limit of {:,} {}, with its aliases written out. Move long lists into a table."
_KEYWORDS = {"": None, "~": None, "null": None, "true": True, "True": True, "TRUE": True}
_KEYWORDS |= {"false": False, "False": False, "FALSE": False}
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,30}")
_DECIMAL = re.compile(r"-?[0-9]+\.[0-9]+")
# Text pasted from a web page has spaces that YAML would take for part of a key or value.
_ODD_SPACES = re.compile(r"(?:^|(?<=[:,-]))[ \xa0\u3000]++|\xa0", re.MULTILINE)
# Likely causes of a syntax error, by what the line holds.
_SYNTAX_HINTS = {
    rf"[\[{{]{{{limits.MAX_YAML_DEPTH}}}": f"The limit is {limits.MAX_YAML_DEPTH} levels of nesting.",
    r"\[[^\"']*/[^\s,\"']*[\[?]": "Put a pattern that has [ or ? in quotes.",
    r"^ *\t": "Indent with spaces; YAML allows no tabs there.",
    r"^[ -]*\w+：": "Write an ASCII colon and a space in place of '：'.",
    r'"[^"]*\\': "In double quotes a backslash starts an escape. Use / in paths, or single quotes.",
    r"^[ -]*\w+:[^\s/]": "Put a space after the colon.",
    r"^[^{\[]*?: [^\"'{\[]*: |: [@`%*]": "Put the text in quotes.",
}


@dataclass(frozen=True)
class YamlDocument:
    value: Any
    lines: dict[KeyPath, int] = field(default_factory=dict, repr=False)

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
        composer, converter, nodes = _Composer(text), _Converter(), []
        try:
            while composer.check_node():
                nodes.append((composer.peek_event(), composer.get_node()))
        except yaml.YAMLError as error:
            raise InputError(_syntax_problem(error, text)) from None
        except RecursionError:
            raise InputError(_PAST_LIMIT.format(limits.MAX_YAML_DEPTH, "levels of nesting")) from None
        documents = [(start, node) for start, node in nodes if node and node.value not in ("", "~", "null")]
        value = converter.value(documents[0][1], ()) if documents else None
        for start, _ in documents[1:]:
            converter.report("starts a second document. Remove the `---`, or split the file.", start)
        converter.problems.sort(key=lambda problem: problem.row or 0)
        converter.problems.raise_if_any()
        return YamlDocument(value, converter.lines)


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


class _Composer(yaml.composer.Composer, yaml.resolver.BaseResolver):
    """PyYAML's graph of nodes, in which a scalar with neither quotes nor a tag has the tag `_PLAIN`."""

    def __init__(self, text: str) -> None:
        super().__init__()
        parser = _PARSER(text)
        self.check_event, self.peek_event, self.get_event = parser.check_event, parser.peek_event, parser.get_event

    def resolve(self, kind: type, value: Any, implicit: Any) -> str:
        return _PLAIN if kind is not yaml.ScalarNode or implicit[0] else _TEXT

    def compose_node(self, parent: Any, index: Any) -> Any:
        if not self.check_event(yaml.AliasEvent):
            self.anchors.pop(self.peek_event().anchor, None)  # YAML lets an anchor be set again, and PyYAML does not.
        return super().compose_node(parent, index)


class _Converter:
    """Turns nodes into values, with aliases written out, and notes the line of each."""

    def __init__(self) -> None:
        self.problems = Problems()
        self.lines: dict[KeyPath, int] = {}
        self._nodes = self._chars = 0

    def report(self, message: str, node: Any) -> None:
        self.problems.append(Problem(message, row=node.start_mark.line + 1))

    def value(self, node: yaml.Node, path: KeyPath) -> Any:
        self.lines.setdefault(path, node.start_mark.line + 1)
        self._nodes += 1
        self._chars += len(node.value) if isinstance(node, yaml.ScalarNode) else 0
        for count, limit, unit in (
            (len(path), limits.MAX_YAML_DEPTH, "levels of nesting"),
            (self._nodes, limits.MAX_YAML_NODES, "values"),
            (self._chars, limits.MAX_YAML_CHARS, "characters"),
        ):
            if count > limit:
                self.report(_PAST_LIMIT.format(limit, unit), node)
                self.problems.raise_if_any()
        if node.tag not in (_PLAIN, _TEXT):
            tag = node.tag.replace("tag:yaml.org,2002:", "!!")
            self.report(f"the tag {tag!r} is not allowed. Remove it, or put the text in quotes.", node)
        if isinstance(node, yaml.SequenceNode):
            return [self.value(item, (*path, index)) for index, item in enumerate(node.value)]
        return self._scalar(node) if isinstance(node, yaml.ScalarNode) else self._mapping(node, path)

    def _scalar(self, node: yaml.ScalarNode) -> Any:
        # "data\takes.csv" is valid YAML, with a tab in it.
        if node.style == '"' and re.search(r"[\0\a\b\f\v\r\x1b]|\t\S*\.\w+$", node.value):
            self.report("in double quotes a backslash starts an escape. Use / in paths, or single quotes.", node)
        return _plain_value(node.value) if node.tag == _PLAIN else node.value

    def _mapping(self, node: yaml.Node, path: KeyPath) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for key_node, value_node in node.value:
            self.value(key_node, (*path, -1))
            if not isinstance(key := key_node.value, str):
                self.report("a key must be plain text. If this is text, put it in quotes.", key_node)
                continue
            if key in mapping:
                self.report(
                    f"{key!r} is already set on line {self.lines[(*path, key)]}. Keep one of the two.", key_node
                )
            self.lines.setdefault((*path, key), key_node.start_mark.line + 1)
            value = self.value(value_node, (*path, key))
            if key != "<<" or key_node.style:
                mapping[key] = value
            elif all(isinstance(source, dict) for source in as_list(value)):
                merged = {k: v for source in reversed(as_list(value)) for k, v in source.items()} | merged
            else:
                self.report("`<<` merges mappings only. Point it at one.", key_node)
        return merged | mapping

"""Finds the Python in a reply. It is compiled here, and never run."""

from __future__ import annotations

import ast
import re
import textwrap
import warnings
from collections.abc import Sequence

_FENCED = re.compile(r"```[\w+#-]*[ \t]*\n(.*?)(?:```[ \t]*$|\Z)", re.DOTALL | re.MULTILINE)
_NEW_STATEMENT = re.compile(r"^(?![\s#)\]}]|(?:else|elif|except|finally)\b)", re.MULTILINE)
_GIVES_RESULT = re.compile(r"\b(return|yield)\b")
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_INDENT = "    "


def extract_program(text: str, entry_point: str, prompt: str = "") -> list[str] | None:
    """The top-level statements to run, or None if none defines `entry_point`.

    `prompt` is code that ends in that function's heading. The reply may use its imports, or give only the body.
    """
    text = text.replace("\r\n", "\n")
    blocks = _FENCED.findall(text)
    for sources in (blocks, [text]):
        statements = [each for source in sources for each in _statements(textwrap.dedent(source))]
        if any(_defines(each, entry_point) for each in statements):
            return _without_examples([*_statements(prompt), *statements], entry_point)
    for body in [*blocks, text] if prompt else ():
        if _GIVES_RESULT.search(body) and (completed := _completed(prompt, body)):
            return _without_examples(completed, entry_point)
    return None


def parse_code(source: str) -> list[ast.stmt] | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, "<reply>", "exec", dont_inherit=True)  # The parser alone allows a stray `return`.
            return ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def uses(statement: ast.stmt, name: str) -> bool:
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return any(node.id == name and isinstance(node.ctx, ast.Load) for node in names)


def _statements(source: str) -> list[ast.stmt]:
    """Lines of prose between the statements are left out."""
    if (whole := parse_code(source)) is not None:
        return whole
    statements, decorators = [], ""
    for piece in _NEW_STATEMENT.split(source):
        if piece.startswith("@"):
            decorators += piece
        else:
            statements += parse_code(decorators + piece) or []
            decorators = ""
    return statements


def _completed(prompt: str, body: str) -> list[ast.stmt] | None:
    """A body may have its indentation, have none, or have lost that of its first line when its cell was trimmed."""
    body = body.lstrip("\n")
    restored = body if body[0] in " \t" else _INDENT + body
    before_prose = _NEW_STATEMENT.split(restored)[0]
    heading = prompt.rstrip() + "\n"
    readings = (restored, textwrap.indent(textwrap.dedent(body), _INDENT), before_prose)
    return next(filter(None, (parse_code(heading + reading) for reading in readings)), None)


def _defines(statement: ast.stmt, name: str) -> bool:
    if isinstance(statement, ast.Assign):
        return isinstance(statement.value, ast.Lambda | ast.Name) and name in map(ast.unparse, statement.targets)
    return isinstance(statement, _DEFINITIONS) and statement.name == name


def _without_examples(statements: Sequence[ast.stmt], entry_point: str) -> list[str] | None:
    """An example such as `median = median([1, 2])` would replace the function before it is tested."""
    kept = [each for each in statements if isinstance(each, _DEFINITIONS) or not uses(each, entry_point)]
    try:
        return [ast.unparse(each) for each in kept]
    except (ValueError, RecursionError):
        return None

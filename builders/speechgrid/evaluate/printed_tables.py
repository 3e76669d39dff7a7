"""Tables of figures as plain text, Markdown or LaTeX. Names come from users, so every cell stays text."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from speechgrid.core.messages import aligned, printable

Format = Literal["text", "markdown", "latex"]

_LATEX = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"},
}


@dataclass(frozen=True)
class PrintedTable:
    """The first `labels` columns say what a row is. `best` has the row and column of each cell to set in bold."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    labels: int = 1
    best: Collection[tuple[int, int]] = ()


def document(heading: str, tables: Sequence[PrintedTable], notes: Sequence[str], form: Format) -> str:
    if form == "latex":
        comments = [f"% {printable(line)}" for line in (heading, "Needs \\usepackage{booktabs}.", *notes)]
        return "\n\n".join(["\n".join(comments), *map(_latex, tables)])
    if form == "markdown":
        items = "\n".join(f"- {_markdown_text(note)}" for note in notes)
        return "\n\n".join([f"# {_markdown_text(heading)}", *map(_markdown, tables), items])
    blocks = ("\n".join([printable(table.title), *aligned([table.header, *table.rows])]) for table in tables)
    return "\n\n".join([printable(heading), *blocks, "\n".join(map(printable, notes))])


def _markdown_text(text: str) -> str:
    """An underscore inside a word is no mark, and nor are brackets that no parenthesis follows."""
    return re.sub(r"[\\`*<>|&~$]|(?<![^\W_])_|_(?![^\W_])|(?<=\])\(", r"\\\g<0>", printable(text))


def _markdown(table: PrintedTable) -> str:
    def line(cells: Sequence[str], at: int) -> str:
        texts = [_markdown_text(cell) for cell in cells]
        return "| " + " | ".join(f"**{t}**" if (at, n) in table.best else t for n, t in enumerate(texts)) + " |"

    rule = "|" + "---|" * table.labels + "--:|" * (len(table.header) - table.labels)
    body = [line(row, at) for at, row in enumerate(table.rows)]
    return "\n".join([f"## {_markdown_text(table.title)}", "", line(table.header, -1), rule, *body])


def _latex_text(text: str) -> str:
    escaped = "".join(_LATEX.get(character, character) for character in printable(text))
    # At the start of a row, a bracket or a star would be read as an option of the line break before it.
    return "{}" * escaped.startswith(("[", "*")) + re.sub(r"(?<![\w.])-(?=\d)", "$-$", escaped)


def _latex(table: PrintedTable) -> str:
    def line(cells: Sequence[str], at: int) -> str:
        texts = [_latex_text(cell) for cell in cells]
        return " & ".join(f"\\textbf{{{t}}}" if (at, n) in table.best else t for n, t in enumerate(texts)) + r" \\"

    columns = "l" * table.labels + "r" * (len(table.header) - table.labels)
    return "\n".join(
        [
            *(r"\begin{table*}", r"\centering\footnotesize", f"\\caption{{{_latex_text(table.title)}}}"),
            *(f"\\begin{{tabular}}{{{columns}}}", r"\toprule", line(table.header, -1), r"\midrule"),
            *(line(row, at) for at, row in enumerate(table.rows)),
            *(r"\bottomrule", r"\end{tabular}", r"\end{table*}"),
        ]
    )

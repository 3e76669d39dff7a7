"""What an audit finds."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from speechgrid.core.messages import counted, listed, printable
from speechgrid.core.values import Row

Severity = Literal["error", "warning", "note"]
WORST_FIRST: tuple[Severity, ...] = get_args(Severity)
_ROWS_SHOWN = 8


@dataclass(frozen=True)
class Finding:
    """`message` gives the figure and what to do. `rows` holds ids, and is empty when no row is to blame.

    A rule leaves `rule` empty, and the audit fills it in.

    The other fields are for the report's page. `details` is the whole of a list that the message may cut short.
    `clips` holds the ids of clips that the finding is about, to blame or not, and `rejects` lines of rejects.jsonl.
    """

    severity: Severity
    message: str
    rows: Sequence[str] = ()
    rule: str = ""
    details: Sequence[str] = field(default=(), kw_only=True, repr=False, compare=False)
    clips: Sequence[str] = field(default=(), kw_only=True, repr=False, compare=False)
    rejects: Sequence[Row] = field(default=(), kw_only=True, repr=False, compare=False)

    def as_json(self) -> dict[str, Any]:
        return {"rule": self.rule, "severity": self.severity, "message": self.message, "rows": list(self.rows)}

    def __str__(self) -> str:
        lines = [f"{self.severity}: {self.rule}", _indented(self.message)]
        if self.rows:
            hint = " (--json lists all)" * (len(self.rows) > _ROWS_SHOWN)
            lines.append(_indented(f"Rows: {listed(self.rows, shown=_ROWS_SHOWN)}{hint}"))
        return "\n".join(lines)


@dataclass(frozen=True, repr=False)
class AuditResult:
    """`findings` has the worst first. `passed` is False if one is as severe as `fail_on`."""

    findings: Sequence[Finding]
    passed: bool

    def as_json(self) -> dict[str, Any]:
        return {"findings": [finding.as_json() for finding in self.findings]}

    def __repr__(self) -> str:
        return "\n".join([*map(str, self.findings), f"{tally(self.findings)}."])


def reaches(findings: Iterable[Finding], severity: Severity) -> bool:
    """Is any finding this severe, or worse?"""
    return any(WORST_FIRST.index(finding.severity) <= WORST_FIRST.index(severity) for finding in findings)


def tally(findings: Iterable[Finding]) -> str:
    """Such as `1 error, 0 warnings, 3 notes`."""
    severities = [finding.severity for finding in findings]
    return ", ".join(counted(severities.count(severity), severity) for severity in WORST_FIRST)


def _indented(text: str) -> str:
    return textwrap.fill(printable(text), 110, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False)

"""The result of scoring, and how it prints."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from speechgrid.core.messages import aligned, listed
from speechgrid.evaluate.intervals import Estimate

_METRICS = {"accuracy": "accuracy", "wer": "WER", "cer": "CER"}
_IDS_SHOWN = 3


@dataclass(frozen=True, repr=False, kw_only=True)
class ScoreResult:
    """The keys of `score --json`. Predictions give `overall`, `groups` and `by`, and votes give the last three."""

    dataset: str
    version: str
    content_sha256: str
    config: str | None = None
    kind: str | None = None
    splits: Sequence[str] = ()
    missing: Sequence[str] = ()
    unknown: Sequence[str] = ()
    unreadable: Sequence[str] = ()
    overall: Mapping[str, Any] = field(default_factory=dict)
    groups: Mapping[str, Any] = field(default_factory=dict)
    by: Mapping[str, Mapping[str, Mapping[str, Any]]] = field(default_factory=dict)
    votes: int = 0
    smoothed: bool = False
    systems: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    def as_json(self) -> dict[str, Any]:
        absent = ("overall", "groups", "by") if self.systems else ("votes", "smoothed", "systems")
        return {name: value for name, value in vars(self).items() if name not in absent}

    def __repr__(self) -> str:
        lines = [f"{self.dataset} {self.version}" + f", {self.config} ({', '.join(self.splits)})" * bool(self.config)]
        fate = "left out" if self.systems else "counted as wrong"
        for name, outcome in (("missing", fate), ("unreadable", fate), ("unknown", "ignored")):
            if ids := getattr(self, name):
                lines.append(f"{len(ids):,} {name}, {outcome}: {listed(map(repr, ids), shown=_IDS_SHOWN)}")
        body, unit = _ratings(self) if self.systems else _rates(self), "script" if self.config else "vote"
        return "\n".join([*lines, "", *body, f"In brackets: 95% intervals, bootstrapped by {unit}."])


def _rates(scores: ScoreResult) -> list[str]:
    metrics = [metric for metric in _METRICS if scores.overall.get(metric)]
    has_chance = "chance" in scores.overall

    def line(name: str, figures: Mapping[str, Any]) -> list[str]:
        chance = [f"{figures['chance']:.1%}"] if has_chance else []
        return [name, f"{figures['rows']:,}", *(_percent(figures[metric]) for metric in metrics), *chance]

    lines = [["", "rows", *(_METRICS[metric] for metric in metrics), *["chance"] * has_chance]]
    lines.append(line("overall", scores.overall))
    for name, parts in scores.by.items():
        if parts:
            lines += [[f"by {name}"], *(line(f"  {value}", figures) for value, figures in parts.items())]
    groups = scores.groups
    return [*aligned(lines), "", f"Groups wholly right: {_percent(groups['wholly_right'])} of {groups['count']:,}."]


def _ratings(scores: ScoreResult) -> list[str]:
    lines = [["system", "votes", "win rate", "Bradley-Terry", "Elo"]]
    for system, figures in scores.systems.items():
        ratings = [_bounded(figures[name], ".0f") for name in ("bradley_terry", "elo")]
        lines.append([system, f"{figures['votes']:,}", _percent(figures["win_rate"]), *ratings])
    note = "Some systems never lost to the rest, so Bradley-Terry adds one tie to each pair that met."
    return [*aligned(lines), "", *[note] * scores.smoothed]


def _percent(estimate: Estimate | None) -> str:
    return "-" if estimate is None else _bounded(estimate, ".1%")


def _bounded(estimate: Estimate, form: str) -> str:
    bounds = "" if estimate["low"] is None else f" [{estimate['low']:{form}}, {estimate['high']:{form}}]"
    return f"{estimate['value']:{form}}{bounds}"

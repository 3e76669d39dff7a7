"""The result of scoring, and how it prints."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from speechgrid.core.messages import aligned, counted, listed, printable
from speechgrid.evaluate.intervals import Estimate
from speechgrid.evaluate.metrics import METRICS, headlines

_IDS_SHOWN = 3
_OF_PREDICTIONS = ("unscored", "failed", "not_run", "notes", "verdicts", "overall", "measured", "groups", "by")
_OF_VOTES = ("votes", "smoothed", "systems")

Figures = Mapping[str, Any]


@dataclass(frozen=True, repr=False, kw_only=True)
class ScoreResult:
    """The keys of `score --json`. Votes give the last three, in place of those from `unscored` on."""

    dataset: str
    version: str
    content_sha256: str
    config: str | None = None
    configs: Sequence[str] = ()
    kind: str | None = None
    splits: Sequence[str] = ()
    missing: Sequence[str] = ()
    unknown: Sequence[str] = ()
    unreadable: Sequence[str] = ()
    unscored: Sequence[str] = ()
    failed: Sequence[str] = ()
    not_run: int = 0
    notes: Sequence[str] = ()
    verdicts: Mapping[str, Any] | None = None
    overall: Figures = field(default_factory=dict)
    measured: Figures | None = None
    groups: Mapping[str, Any] = field(default_factory=dict)
    by: Mapping[str, Mapping[str, Figures]] = field(default_factory=dict)
    votes: int = 0
    smoothed: bool = False
    systems: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    def as_json(self) -> dict[str, Any]:
        absent = _OF_PREDICTIONS if self.systems else _OF_VOTES
        return {name: value for name, value in vars(self).items() if name not in absent}

    def __repr__(self) -> str:
        body, unit = _ratings(self) if self.systems else _rates(self), "script" if self.configs else "vote"
        footer = f"In brackets: 95% intervals, bootstrapped by {unit}."
        return "\n".join([title(self), *caveats(self), "", *body, footer])


def title(scores: ScoreResult) -> str:
    where = f", {listed(scores.configs)} ({', '.join(scores.splits)})" if scores.configs else ""
    return printable(f"{scores.dataset} {scores.version}{where}")


def caveats(scores: ScoreResult) -> list[str]:
    """What a reader must know to take the figures rightly."""
    lines = []
    if scores.not_run:
        rows = scores.overall["rows"]
        lines.append(f"A sample: {rows:,} of {counted(rows + scores.not_run, 'row')} are scored.")
    fate = "left out" if scores.systems else "counted as wrong"
    for name, outcome in (
        ("missing", "as they have no vote" if scores.systems else fate),
        ("failed", "among the missing (`run` tries them again)"),
        ("unreadable", fate),
        ("unknown", "ignored"),
        ("unscored", "as no metric reached them"),
    ):
        if ids := getattr(scores, name):
            lines.append(f"{len(ids):,} {name}, {outcome}: {listed(map(repr, ids), shown=_IDS_SHOWN)}")
    return [*lines, *map(printable, [*verdict_lines(scores.verdicts), *scores.notes])]


def verdict_lines(verdicts: Mapping[str, Any] | None) -> list[str]:
    if not verdicts:
        return []
    counts = f"{verdicts['new']:,} new, {verdicts['saved']:,} saved earlier, {verdicts['failed']:,} failed"
    return [f"Verdicts of {verdicts['judge']}: {counts}."]


def metrics_of(figures: Figures) -> list[str]:
    return [metric for metric in METRICS if figures.get(metric)]


def figure_text(estimate: Estimate | None, form: str = ".1%") -> str:
    if estimate is None:
        return "-"
    bounds = "" if estimate["low"] is None else f" [{estimate['low']:{form}}, {estimate['high']:{form}}]"
    return f"{estimate['value']:{form}}{bounds}"


def _rates(scores: ScoreResult) -> list[str]:
    """Slices show the headline metrics. The others are given overall, or for each config where there are several."""
    metrics = metrics_of(scores.overall)
    lines: list[str] = []
    if "config" in scores.by:
        lines += _by_metric(scores.by["config"])
        lines += ["", "For the slices of one config, pass --config. The figures below pool the configs.", ""]
    elif metrics:
        lines += [*_by_slice(scores, headlines(metrics)), ""]
    if metrics and ("config" in scores.by or metrics != headlines(metrics) or _is_partial(scores.overall)):
        lines += [*_by_metric({"overall": scores.overall, **_measured(scores)}), ""]
    if scores.groups["count"]:
        lines.append(
            f"Groups wholly right: {figure_text(scores.groups['wholly_right'])} of {scores.groups['count']:,}."
        )
    return lines


def _measured(scores: ScoreResult) -> dict[str, Figures]:
    return {"measured or better": scores.measured} if scores.measured else {}


def _is_partial(figures: Figures) -> bool:
    return any(rows not in (0, figures["rows"]) for rows in figures["scored_rows"].values())


def _by_slice(scores: ScoreResult, metrics: Sequence[str]) -> list[str]:
    has_chance = "chance" in scores.overall

    def line(name: str, figures: Figures) -> list[str]:
        chance = [f"{figures['chance']:.1%}"] if has_chance else []
        return [name, f"{figures['rows']:,}", *(figure_text(figures.get(m), METRICS[m].form) for m in metrics), *chance]

    lines = [["", "rows", *(METRICS[metric].label for metric in metrics), *["chance"] * has_chance]]
    lines += [line(name, figures) for name, figures in {"overall": scores.overall, **_measured(scores)}.items()]
    for name, parts in scores.by.items():
        if shown := {value: figures for value, figures in parts.items() if any(map(figures.get, metrics))}:
            lines += [[f"by {name}"], *(line(f"  {value}", figures) for value, figures in shown.items())]
    return aligned(lines)


def _by_metric(parts: Mapping[str, Figures]) -> list[str]:
    lines = [["", "metric", "rows"]]
    for name, figures in parts.items():
        for at, metric in enumerate(metrics_of(figures)):
            text = figure_text(figures[metric], METRICS[metric].form)
            chance = f", chance {figures['chance']:.1%}" if metric == "accuracy" and "chance" in figures else ""
            lines.append(
                ["" if at else name, METRICS[metric].label, f"{figures['scored_rows'][metric]:,}", text + chance]
            )
        lines += [] if metrics_of(figures) else [[name, "unscored", f"{figures['rows']:,}"]]
    return aligned(lines)


def _ratings(scores: ScoreResult) -> list[str]:
    lines = [["system", "votes", "win rate", "Bradley-Terry", "Elo"]]
    for system, figures in scores.systems.items():
        ratings = [figure_text(figures[name], ".0f") for name in ("bradley_terry", "elo")]
        lines.append([system, f"{figures['votes']:,}", figure_text(figures["win_rate"]), *ratings])
    note = "Some systems never lost to the rest, so Bradley-Terry adds one tie to each pair that met."
    return [*aligned(lines), "", *[note] * scores.smoothed]

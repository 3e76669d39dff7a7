"""The result of comparing systems, and its tables."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, get_args

from speechgrid.core.errors import InputError, suggest
from speechgrid.evaluate.intervals import Estimate
from speechgrid.evaluate.metrics import METRICS, Metric, headlines
from speechgrid.evaluate.printed_tables import Format, PrintedTable, document
from speechgrid.evaluate.results import Figures, ScoreResult, caveats, figure_text, metrics_of, title, verdict_lines
from speechgrid.evaluate.slice_names import SLICES

METHOD = (
    "In brackets: 95% intervals, bootstrapped by script. A difference is the first system minus the second, on the "
    "rows where both have the metric, and in points where the metric is a percentage.",
    "p is from a two-sided permutation test by script. With three systems or more, Holm's p allows for all their "
    "pairs. A slice's p does not allow for the other slices.",
)


@dataclass(frozen=True, repr=False, kw_only=True)
class CompareResult:
    """The keys of `compare --json`. `ratings` and `verdicts` come from a judge's pairwise verdicts."""

    systems: Mapping[str, ScoreResult]
    pairs: Sequence[Mapping[str, Any]]
    ratings: Mapping[str, Any] | None = None
    verdicts: Mapping[str, Any] | None = None

    def as_json(self) -> dict[str, Any]:
        return {**vars(self), "systems": {name: scores.as_json() for name, scores in self.systems.items()}}

    def as_text(self, format: Format = "text", by: Sequence[str] | str = ()) -> str:
        """As `text`, `markdown` or `latex`. `by` names the slices: by default the configs, or else the tasks."""
        if format not in get_args(Format):
            raise InputError(f"format is text, markdown or latex, not {format!r}.")
        notes = [f"{name}: {line}" for name, scores in self.systems.items() for line in caveats(scores)]
        notes += [f"In pairs: {line}" for line in pairwise_lines(self)]
        return document(title(self._first), self.tables(by), [*notes, *METHOD], format)

    def __repr__(self) -> str:
        return self.as_text()

    def tables(self, by: Sequence[str] | str = ()) -> list[PrintedTable]:
        names = [by] if isinstance(by, str) else by or ["config" if "config" in self._first.by else "task"]
        if unknown := next((name for name in names if name not in SLICES), None):
            raise InputError(f"there is no slice {unknown!r}.{suggest(unknown, SLICES)} They are {', '.join(SLICES)}.")
        whole = {"overall": {name: scores.overall for name, scores in self.systems.items()}}
        if self._first.measured:
            whole["measured or better"] = {name: scores.measured or {} for name, scores in self.systems.items()}
        tables = [self._figures_table("Systems", "rows", whole, every_metric=True), self._pairs_table()]
        for name in names:
            if len(self._first.by.get(name, ())) > 1:
                parts = {v: {n: s.by[name][v] for n, s in self.systems.items()} for v in self._first.by[name]}
                tables += [self._figures_table(f"By {name}", name, parts), self._slice_pairs_table(name, parts)]
        return [table for table in (*tables, self._ratings_table()) if table.rows]

    @property
    def _first(self) -> ScoreResult:
        return next(iter(self.systems.values()))

    def _figures_table(
        self, heading: str, label: str, parts: Mapping[str, Mapping[str, Figures]], every_metric: bool = False
    ) -> PrintedTable:
        rows: list[list[str]] = []
        best = set()
        for value, systems in parts.items():
            for at, metric in enumerate(_metrics(systems) if every_metric else _headlines(systems)):
                found = [figures.get(metric) for figures in systems.values()]
                best |= {(len(rows), 3 + column) for column in _best(found, METRICS[metric])}
                counts = sorted({f["scored_rows"][metric] for f in systems.values() if f.get(metric)})
                chance = next(iter(systems.values())).get("chance") if metric == "accuracy" else None
                name = METRICS[metric].label + (f" (chance {chance:.1%})" if chance else "")
                texts = [figure_text(estimate, METRICS[metric].form) for estimate in found]
                rows.append(["" if at else value, name, " or ".join(f"{count:,}" for count in counts), *texts])
        return PrintedTable(heading, ["" if every_metric else label, "metric", "rows", *self.systems], rows, 2, best)

    def _pairs_table(self) -> PrintedTable:
        rows = [[*_difference_cells(pair, pair), _p_text(pair["p_holm"])] for pair in self.pairs]
        header = ["systems", "metric", "rows", "difference", "p", "Holm's p"]
        shown = len(header) - (len(self.systems) == 2)
        return PrintedTable("Differences", header[:shown], [row[:shown] for row in rows], 2)

    def _slice_pairs_table(self, name: str, parts: Mapping[str, Mapping[str, Figures]]) -> PrintedTable:
        def rows() -> Iterator[list[str]]:
            for value, systems in parts.items():
                pairs = [pair for pair in self.pairs if pair["metric"] in (*_headlines(systems), "win_rate")]
                found = [(pair, own) for pair in pairs if (own := pair["by"].get(name, {}).get(value))]
                yield from (["" if at else value, *_difference_cells(*each)] for at, each in enumerate(found))

        header = [name, "systems", "metric", "rows", "difference", "p"]
        return PrintedTable(f"Differences by {name}", header, list(rows()), 3)

    def _ratings_table(self) -> PrintedTable:
        rows = [
            [name, f"{own['votes']:,}", figure_text(own["win_rate"]), figure_text(own["bradley_terry"], ".0f")]
            for name, own in (self.ratings["systems"] if self.ratings else {}).items()
        ]
        agreed = f", whose two orders agreed on {self.ratings['orders_agreed']:.0%}" if self.ratings else ""
        return PrintedTable(
            f"The judge's pairwise verdicts{agreed}", ["system", "pairs", "win rate", "Bradley-Terry"], rows
        )


def pairwise_lines(result: CompareResult) -> list[str]:
    """The count of the judge's pairwise verdicts, if it was asked for any."""
    return verdict_lines(result.verdicts) if result.verdicts and result.verdicts["prompts"] else []


def _best(found: Sequence[Estimate | None], metric: Metric) -> list[int]:
    """The positions of the best figure. Figures that print alike are equal, and if all are, none is the best."""
    values = {at: estimate["value"] for at, estimate in enumerate(found) if estimate}
    top = format((min if metric.lower_is_better else max)(values.values()), metric.form)
    best = [at for at, value in values.items() if format(value, metric.form) == top]
    return best if len(best) < len(values) else []


def _metrics(systems: Mapping[str, Figures]) -> list[str]:
    return metrics_of({metric: found for figures in systems.values() for metric, found in figures.items() if found})


def _headlines(systems: Mapping[str, Figures]) -> list[str]:
    return headlines(_metrics(systems))


def _difference_cells(pair: Mapping[str, Any], found: Mapping[str, Any]) -> list[str]:
    metric = METRICS[pair["metric"]]
    difference = figure_text(found["difference"], f"+z{metric.form}").replace("%", "")
    return [f"{pair['a']} vs {pair['b']}", metric.label, f"{found['rows']:,}", difference, _p_text(found["p"])]


def _p_text(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{p:.3f}"

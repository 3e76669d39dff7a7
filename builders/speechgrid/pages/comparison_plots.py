"""The figures that the comparison page plots, placed on their axes."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from speechgrid.core.messages import counted
from speechgrid.core.values import grouped
from speechgrid.evaluate.comparing import Comparison
from speechgrid.evaluate.metrics import METRICS, headlines
from speechgrid.evaluate.results import Figures, figure_text
from speechgrid.evaluate.summaries import summarise

_SLICE_LABELS = {"snr_db": "SNR", "attribute": "attribute", "requested": "request", "task": "task"}
_MAX_VALUES = 150
_MAX_STEPS = 5

Slices = Mapping[str, Mapping[str, Figures]]


@dataclass(frozen=True)
class Point:
    """`system` is its place among the systems. The others but `text` are percentages of the axis."""

    system: int
    at: float
    low: float | None
    high: float | None
    text: str


@dataclass(frozen=True)
class Group:
    """The systems' figures at one value of a slice. `chance` is a percentage of the axis."""

    value: str
    size: str
    chance: float | None
    points: Sequence[Point]


@dataclass(frozen=True)
class Plot:
    """`ticks` has each label by its percentage of the axis. `omitted` counts the values with the fewest rows."""

    slice: str
    label: str
    ticks: Mapping[float, str]
    groups: Sequence[Group]
    omitted: int


@dataclass(frozen=True)
class MetricPlots:
    label: str
    lower_is_better: bool
    is_headline: bool
    plots: Sequence[Plot]


def plots_by_config(comparison: Comparison) -> dict[str, list[MetricPlots]]:
    """Configs are kept apart: pooled, the clean end of an SNR curve would hold rows that were never put in noise."""
    slices: dict[str, list[Slices]] = {}
    for name, marked in comparison.marked.items():
        configs = grouped(marked, lambda each: each.reply.config)
        for config, own in configs.items():
            by = summarise(own)["by"] if len(configs) > 1 else comparison.result.systems[name].by
            slices.setdefault(config, []).append(_without_constants(by, len({each.reply.row["id"] for each in own})))
    # The page opens on the first config, so those with an SNR curve lead.
    ordered = sorted(slices, key=lambda config: len(slices[config][0]["snr_db"]) < 2)
    return {config: found for config in ordered if (found := _by_metric(slices[config]))}


def _without_constants(by: Slices, rows: int) -> Slices:
    """An attribute of every row, such as a lone voice's gender, would pass the overall figure off as its effect."""
    return {name: {value: f for value, f in parts.items() if f["rows"] < rows} for name, parts in by.items()}


def _by_metric(systems: Sequence[Slices]) -> list[MetricPlots]:
    # The first request is one row, whichever slices it falls in.
    plots = {
        metric: own for metric in METRICS if metric != "first_request_s" and (own := list(_plots(systems, metric)))
    }
    first = headlines(list(plots))
    return [MetricPlots(METRICS[m].label, METRICS[m].lower_is_better, m in first, own) for m, own in plots.items()]


def _plots(systems: Sequence[Slices], metric: str) -> Iterator[Plot]:
    for name, label in _SLICE_LABELS.items():
        parts = {
            value: found
            for value in systems[0].get(name, ())
            if (found := {at: by[name][value] for at, by in enumerate(systems) if by[name][value].get(metric)})
        }
        if len(parts) > 1:
            yield _plot(name, label, parts, metric)


def _plot(name: str, label: str, parts: Mapping[str, Mapping[int, Figures]], metric: str) -> Plot:
    form = METRICS[metric].form
    rows = {value: sorted({f["scored_rows"][metric] for f in own.values()}) for value, own in parts.items()}
    kept = set(sorted(parts, key=lambda value: -rows[value][-1])[:_MAX_VALUES])
    bounds = [b for value in kept for f in parts[value].values() for b in f[metric].values() if b is not None]
    # Only an error rate can pass 100%, and its small values need the room.
    is_share = form.endswith("%") and not METRICS[metric].lower_is_better
    ticks = axis_ticks(max(1.0 if is_share else 0.0, *bounds))

    def placed(figure: float) -> float:
        return round(100 * figure / ticks[-1], 1)

    def point(system: int, figures: Figures) -> Point:
        estimate = figures[metric]
        low, high = (None if estimate[end] is None else placed(estimate[end]) for end in ("low", "high"))
        return Point(system, placed(estimate["value"]), low, high, figure_text(estimate, form))

    def group(value: str) -> Group:
        chance = next(iter(parts[value].values())).get("chance") if metric == "accuracy" else None
        size = " or ".join([*(f"{count:,}" for count in rows[value][:-1]), counted(rows[value][-1], "row")])
        return Group(value, size, chance and placed(chance), [point(*each) for each in parts[value].items()])

    labels = {placed(tick): f"{100 * tick:g}%" if form.endswith("%") else f"{tick:g}" for tick in ticks}
    return Plot(name, label, labels, [group(value) for value in parts if value in kept], len(parts) - len(kept))


def axis_ticks(highest: float) -> list[float]:
    """Round numbers from 0 to at least `highest`."""
    highest = highest or 1.0
    unit = 10.0 ** math.floor(math.log10(highest / _MAX_STEPS))
    step = next(unit * size for size in (1, 2, 5, 10, 20) if unit * size * _MAX_STEPS >= highest * (1 - 1e-9))
    return [step * count for count in range(math.ceil(highest / step - 1e-9) + 1)]

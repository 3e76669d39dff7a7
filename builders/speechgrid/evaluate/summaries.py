"""Sums marks into figures, overall and by slice."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from speechgrid.core.records import strength
from speechgrid.core.values import grouped
from speechgrid.evaluate.intervals import ScriptCounts, pooled, pooled_rate
from speechgrid.evaluate.marks import MarkedReply
from speechgrid.evaluate.metrics import METRICS
from speechgrid.evaluate.slices import evidence_of, sliced


def summarise(marked: Sequence[MarkedReply]) -> dict[str, Any]:
    """The keys of a score that hold figures, or list rows by what their marks say."""
    measured = [each for each in marked if strength(evidence_of(each.reply) or "none") >= strength("measured")]
    return {
        "unreadable": list(dict.fromkeys(each.reply.row["id"] for each in marked if each.unreadable)),
        "unscored": _unscored(marked),
        "overall": _figures(marked),
        "measured": _figures(measured) if measured else None,
        "groups": _groups(marked),
        "by": {
            name: {value: _figures(own, name != "config") for value, own in parts.items()}
            for name, parts in sliced(marked).items()
        },
    }


def script_counts(marked: Sequence[MarkedReply], metric: str) -> Iterator[ScriptCounts]:
    return ((each.reply.row["script_id"], each.counts[metric]) for each in marked if has_metric(each, metric))


def has_metric(marked: MarkedReply, metric: str) -> bool:
    """A count that is out of nothing, such as the words of Mandarin, is no measurement."""
    return metric in marked.counts and marked.counts[metric][1] > 0


def _unscored(marked: Sequence[MarkedReply]) -> list[str]:
    """The rows of which no sample is scored."""
    ids = dict.fromkeys(each.reply.row["id"] for each in marked if not _is_scored(each))
    partly = {each.reply.row["id"] for each in marked if each.reply.row["id"] in ids and _is_scored(each)}
    return [row_id for row_id in ids if row_id not in partly]


def _is_scored(marked: MarkedReply) -> bool:
    """A time says nothing of the reply."""
    return any(has_metric(marked, metric) and not metric.endswith("_s") for metric in marked.counts)


def metrics_in(marked: Sequence[MarkedReply]) -> list[str]:
    present = {metric for each in marked for metric in each.counts}
    return [metric for metric in METRICS if metric in present]


def _figures(marked: Sequence[MarkedReply], is_slice: bool = False) -> dict[str, Any]:
    def count(column: str, among: Sequence[MarkedReply]) -> int:
        return len(dict.fromkeys(each.reply.row[column] for each in among))

    metrics = [metric for metric in metrics_in(marked) if METRICS[metric].by_slice or not is_slice]
    reached = {metric: [each for each in marked if has_metric(each, metric)] for metric in metrics}
    figures: dict[str, Any] = {"rows": count("id", marked), "scripts": count("script_id", marked)}
    figures |= {metric: pooled(script_counts(own, metric), METRICS[metric].pool) for metric, own in reached.items()}
    closed = [each.reply.row for each in reached.get("accuracy", ())]
    if closed and all("choices" in row for row in closed):
        figures["chance"] = sum(1 / len(row["choices"]) for row in closed) / len(closed)
    rows = {metric: figures["rows"] if len(own) == len(marked) else count("id", own) for metric, own in reached.items()}
    return figures | {"scored_rows": rows}


def _groups(marked: Sequence[MarkedReply]) -> dict[str, Any]:
    """Only groups in which every row is right or wrong."""
    groups = grouped(marked, lambda each: each.reply.row["group_id"]).values()
    outcomes = ((group[0].reply.row["script_id"], [_is_right(each) for each in group]) for group in groups)
    settled = [(script, all(rights), 1) for script, rights in outcomes if None not in rights]
    return {"count": len(settled), "wholly_right": pooled_rate(settled)}


def _is_right(marked: MarkedReply) -> bool | None:
    if "cer" in marked.counts:
        return marked.reply.prediction is not None and not (marked.counts["wer"][0] or marked.counts["cer"][0])
    return marked.counts["accuracy"][0] == marked.counts["accuracy"][1] if "accuracy" in marked.counts else None

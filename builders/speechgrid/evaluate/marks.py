"""Marks each row's prediction, and sums the marks overall and by slice."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from speechgrid.core.clips import ClipRecord
from speechgrid.core.records import CLEAN, NEUTRAL
from speechgrid.core.values import Row, grouped
from speechgrid.evaluate.choices import read_choice
from speechgrid.evaluate.intervals import pooled_rate
from speechgrid.evaluate.transcripts import transcript_errors

_DRY = "none"


@dataclass(frozen=True)
class Mark:
    """`counts` has each metric's count and what it is out of. `slices` has the row's values of each slice."""

    row: Row
    slices: Mapping[str, Sequence[str]]
    counts: Mapping[str, tuple[int, int]]
    right: bool
    unreadable: bool = False


def mark_choice(row: Row, clip: ClipRecord, prediction: str | None) -> Mark:
    letter = None if prediction is None else read_choice(prediction, row["choices"])
    right = letter == row["answer"]
    slices = _slices(row, clip, [row["attribute"]] if row["attribute"] else [], row["evidence"])
    return Mark(row, slices, {"accuracy": (right, 1)}, right, unreadable=prediction is not None and letter is None)


def mark_transcript(row: Row, clip: ClipRecord, prediction: str | None) -> Mark:
    """No prediction deletes every word."""
    counts = transcript_errors(row["reference"], prediction or "", row["language"])
    attributes = [*clip.label_ids, *([] if clip.cue_ids else [NEUTRAL])]
    slices = _slices(row, clip, attributes, clip.evidence_of(clip.cue_ids))
    return Mark(row, slices, counts, prediction is not None and not any(errors for errors, _ in counts.values()))


def summarise(marks: Sequence[Mark]) -> dict[str, Any]:
    sliced: dict[str, dict[str, list[Mark]]] = {name: defaultdict(list) for name in marks[0].slices}
    groups = grouped(marks, lambda mark: mark.row["group_id"])
    for mark in marks:
        for name, values in mark.slices.items():
            for value in values:
                sliced[name][value].append(mark)
    wholly_right = ((group[0].row["script_id"], all(mark.right for mark in group), 1) for group in groups.values())
    return {
        "overall": _figures(marks),
        "groups": {"count": len(groups), "wholly_right": pooled_rate(wholly_right)},
        "by": {
            name: {
                value: _figures(parts[value]) for value in sorted(parts, key=_snr_order if name == "snr_db" else str)
            }
            for name, parts in sliced.items()
        },
    }


def _slices(row: Row, clip: ClipRecord, attributes: Sequence[str], evidence: str | None) -> dict[str, Sequence[str]]:
    snr_db = _DRY if clip.snr_db is None else f"{clip.snr_db:g}"
    return {
        "task": [row["task"]],
        "attribute": attributes,
        "evidence": [evidence] if evidence else [],
        "snr_db": [snr_db],
        # Scenes often lie on neutral takes alone, and would make that style look the hardest.
        "style": [clip.style] if clip.scene == CLEAN else [],
        "language": [row["language"]],
    }


def _snr_order(value: str) -> float:
    return -float("inf" if value == _DRY else value)


def _figures(marks: Sequence[Mark]) -> dict[str, Any]:
    figures: dict[str, Any] = {"rows": len(marks), "scripts": len({mark.row["script_id"] for mark in marks})}
    for metric in marks[0].counts:
        figures[metric] = pooled_rate((mark.row["script_id"], *mark.counts[metric]) for mark in marks)
    if "choices" in marks[0].row:
        figures["chance"] = sum(1 / len(mark.row["choices"]) for mark in marks) / len(marks)
    return figures

"""The slices that figures are broken down by."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from speechgrid.core.clips import Label
from speechgrid.core.records import CLEAN, NEUTRAL, Evidence, weakest
from speechgrid.evaluate.marks import MarkedReply
from speechgrid.evaluate.replies import Reply
from speechgrid.evaluate.slice_names import SLICES

_DRY = "none"
# The rest are left out where no row has a value.
_ALWAYS = ("task", "attribute", "evidence", "snr_db", "style", "language")


def sliced(marked: Sequence[MarkedReply]) -> dict[str, dict[str, list[MarkedReply]]]:
    several = len({each.reply.config for each in marked}) > 1
    mixed_styles = {each.reply.clip.style for each in marked if each.reply.clip.snr_db is not None}
    parts: dict[str, dict[str, list[MarkedReply]]] = {name: defaultdict(list) for name in SLICES}
    for each in marked:
        for name, values in _values(each.reply, several, mixed_styles).items():
            for value in values:
                parts[name][value].append(_for_request(each, value) if name == "requested" else each)
    if set(parts["scene"]) == {CLEAN}:
        del parts["scene"]
    return {
        name: {value: own[value] for value in sorted(own, key=_snr_order if name == "snr_db" else str)}
        for name, own in parts.items()
        if own or name in _ALWAYS
    }


def evidence_of(reply: Reply) -> Evidence | None:
    """What backs the weakest cue that the row plays. None if it plays none."""
    if reply.kind == "multiple_choice":
        return reply.row["evidence"]
    return weakest(label.evidence for label in _labels(reply) if label.dimension != "gender")


def _values(reply: Reply, several_configs: bool, mixed_styles: set[str]) -> dict[str, Sequence[str]]:
    row, clip, evidence = reply.row, reply.clip, evidence_of(reply)
    if reply.kind == "multiple_choice":
        attributes = [row["attribute"]] if row["attribute"] else []
    else:
        attributes = [*dict.fromkeys(label.id for label in _labels(reply)), *([] if evidence else [NEUTRAL])]
    # The start of an SNR curve must differ from the mixes in nothing but the sound.
    is_baseline = clip.scene == CLEAN and (clip.style in mixed_styles or not mixed_styles)
    return {
        "config": [reply.config] * several_configs,
        "task": [f"{reply.config}/{row['task']}" if several_configs else row["task"]],
        "attribute": attributes,
        "requested": list(dict.fromkeys(request.wordless for request in clip.requested)),
        "evidence": [evidence] if evidence else [],
        "snr_db": [_DRY] * is_baseline if clip.snr_db is None else [f"{clip.snr_db:g}"],
        "scene": [clip.scene],
        # Scenes often lie on neutral takes alone, and would make that style look the hardest.
        "style": [clip.style] if clip.scene == CLEAN else [],
        "language": [row["language"]],
    }


def _labels(reply: Reply) -> list[Label]:
    context = reply.metadata.get("context_labels", ()) if reply.kind == "conversation" else ()
    return [*reply.clip.labels, *(Label(**label) for label in context)]


def _for_request(marked: MarkedReply, request: str) -> MarkedReply:
    """A metric that is split by request counts only this one's part, so a reply's other requests do not blur it."""
    split = {metric for counts in marked.parts.values() for metric in counts}
    whole = {metric: counts for metric, counts in marked.counts.items() if metric not in split}
    return replace(marked, counts={**whole, **marked.parts.get(request, {})})


def _snr_order(value: str) -> float:
    return -float("inf" if value == _DRY else value)

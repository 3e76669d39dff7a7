"""Applies published ratings to rendered clips. They are about a recording, and so hold only for its unedited clip."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from speechgrid.core.records import CLEAN
from speechgrid.core.values import grouped
from speechgrid.pipeline.listening import label_summaries, with_hearing
from speechgrid.pipeline.rendering import Rendered
from speechgrid.planning.ratings import RatedTake
from speechgrid.planning.records import Clip, Plan


def contradicted_clips(plan: Plan) -> dict[str, str]:
    """Each clip that is made from a contradicted take, edits and mixes too, with the reason to reject it."""
    rated = ((clip, _rated_take(plan, clip)) for clip in plan.clips)
    return {
        clip.id: f"listening: in {take.study}, {take.hearing}"
        for clip, take in rated
        if take and take.hearing.outcome == "contradicted"
    }


def apply_ratings(plan: Plan, rendered: Rendered, contradicted: dict[str, str]) -> Rendered:
    if not plan.ratings.takes:
        return rendered
    clips = {}
    for clip_id, clip in rendered.clips.items():
        if clip.reference_id in contradicted:
            # It is another performance, which is no worse for the neutral one's being heard as something else.
            clip = replace(clip, reference_id=None, varied=None)
        if (take := _rated_take(plan, clip)) and clip.scene == CLEAN and not clip.parts[0].edits:
            clip = with_hearing(clip, take.hearing, [attribute.id for attribute in take.asked], prefix="study_")
            clip = replace(clip, study_outcome=take.hearing.outcome)
        clips[clip_id] = clip
    return replace(rendered, clips=clips, failures=rendered.failures | contradicted)


def study_summaries(plan: Plan) -> list[dict[str, Any]]:
    """The manifest's `studies`."""
    takes = dict.fromkeys(take for clip in plan.clips if (take := _rated_take(plan, clip)))
    by_study = grouped(takes, lambda take: take.study)
    return [
        {"name": study, "labels": label_summaries(take.hearing for take in rated)}
        for study, rated in sorted(by_study.items())
    ]


def _rated_take(plan: Plan, clip: Clip) -> RatedTake | None:
    utterance = clip.parts[0].utterance
    return plan.ratings.takes.get((utterance.file, utterance.performed)) if utterance.file else None

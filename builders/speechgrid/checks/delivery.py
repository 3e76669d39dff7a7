"""Is the delivery that a take is labelled with there in its stored samples? docs/checks.md says what that proves."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from speechgrid.checks.acoustics.contrast import Measurements, aligned_contrast, overall_contrast, performed_contrast
from speechgrid.checks.acoustics.profile import MAX_WHISPER_VOICING, Profile
from speechgrid.checks.check import Check, CheckResult, out_of_range
from speechgrid.checks.targets import Target, targets
from speechgrid.core.audio import Speech
from speechgrid.core.catalogue import SCENE_DIMENSIONS, Attribute
from speechgrid.core.edits import EDITS
from speechgrid.core.records import Evidence
from speechgrid.core.takes import Take

_SILENT_PEAK = 10 ** (-60 / 20)
_CLIPPED_LEVEL = 0.999
_MIN_MATCH = 0.6
_MAX_VOICING_CHANGE = 0.3
# Adult voices between these two ranges could be either.
_GENDER_RANGES_HZ = {"male": (60, 155), "female": (165, 330)}
# In these dimensions, the measure of an edit is the attribute itself.
_PHYSICAL = {"pitch", "pitch_range", "pitch_change", "pace", "pace_change", "volume", "volume_change"}


class DeliveryCheck(Check):
    """An edited take fails unless each attribute is there and nothing else moved.

    A performed take fails only if it is silent or clipped. A take of either kind that lacks the usual cues has the
    evidence `none`.
    """

    name = "delivery"
    version = 5

    @classmethod
    def applies_to(cls, attributes: Sequence[Attribute], language: str) -> bool:
        return not any(attribute.dimension in SCENE_DIMENSIONS for attribute in attributes)

    def judge(self, take: Take, reference: Take | None) -> CheckResult:
        ours, theirs = _profile(take), reference and _profile(reference)
        deliveries = [attribute for attribute in take.attributes if attribute.origins != ("declared",)]
        failure = _unusable(ours)
        found: Measurements = {}
        goals: list[Target] = []
        if deliveries and not failure:
            neutral = theirs if theirs and not _unusable(theirs) else None
            if take.performed:
                found = performed_contrast(ours, neutral)
            elif neutral is None:
                failure = "there is no usable neutral take to compare it with"
            else:
                found, goals = _measure_edit(ours, neutral, deliveries, take.word), targets(deliveries, neutral.summary)
                failure = "; ".join(_faults(found, neutral, deliveries, goals)) or None
        evidence = {a.id: "none" if failure else _evidence(ours, a, deliveries, found, goals) for a in take.attributes}
        return CheckResult(failure, evidence, {name: round(float(value), 3) + 0.0 for name, value in found.items()})


def earlier_pace_evidence(take: Take, reference: Take) -> dict[str, Evidence]:
    """A performance's evidence as version 4 gave it, whose pace counted any faint sound before and after the words."""
    ours, theirs = _profile(take), _profile(reference)
    found = {} if _unusable(ours) or _unusable(theirs) else overall_contrast(ours, theirs)
    deliveries = [attribute for attribute in take.attributes if attribute.origins != ("declared",)]
    return {a.id: _evidence(ours, a, deliveries, found, ()) for a in deliveries if "pace" in a.expect}


@functools.lru_cache(maxsize=4)
def _profile(take: Take) -> Profile:
    """A reference is analysed once for all its edits."""
    return Profile(Speech(take.audio, take.words))


def _gender_evidence(take: Profile, gender: str) -> Evidence:
    """`cues` if the pitch lies in the usual range of adults of that gender."""
    if _unusable(take) or gender not in _GENDER_RANGES_HZ:
        return "none"
    low_hz, high_hz = _GENDER_RANGES_HZ[gender]
    return "cues" if low_hz <= take.summary.get("pitch_hz", 0) <= high_hz else "none"


def _unusable(take: Profile) -> str | None:
    if not np.isfinite(take.audio.peak):
        return "the take holds invalid samples"
    if take.audio.peak < _SILENT_PEAK:
        return "the take is silent"
    return "the take is clipped" if take.audio.peak >= _CLIPPED_LEVEL else None


def _measure_edit(take: Profile, reference: Profile, attributes: Sequence[Attribute], word: str | None) -> Measurements:
    formant = next((attribute.edit["formant"] for attribute in attributes if "formant" in attribute.edit), 1.0)
    # A formant scan is slow, so it is made only for an attribute that expects something of it.
    expected = {name for attribute in attributes for name in (*attribute.expect, *attribute.edit_expect)}
    asked = (_moved_measures(attributes) - {"formant"}) | expected
    return aligned_contrast(take, reference, asked, formant=formant, word=word)


def _faults(
    found: Measurements, reference: Profile, attributes: Sequence[Attribute], goals: Sequence[Target]
) -> Iterator[str]:
    if found["match"] < _MIN_MATCH:
        yield f"only {found['match']:.0%} of the neutral take's sounds can be found in it"
        return
    edits = [attribute for attribute in attributes if not _is_event(attribute)]
    absent = {a.id: fault for a in edits if (fault := _unmet(a, a.edit_ranges, attributes, found))}
    yield from (f"{attribute_id} is not there: {fault}" for attribute_id, fault in absent.items())
    for goal in goals:
        value = found.get(goal.measure)
        if value is None and goal.is_change and goal.asked_by not in absent:
            yield f"{goal.asked_by} is not there: {goal.measure} could not be measured"
        elif value is not None and goal.missed_by(value) and goal.asked_by not in absent:
            blame = f"{goal.asked_by} missed its mark" if goal.asked_by else "something else moved"
            yield f"{blame}: {goal.measure} is {value:.2f}, not {goal.value:.3g}"
    yield from _voicing_and_insertion_faults(found, reference, attributes)


def _voicing_and_insertion_faults(
    found: Measurements, reference: Profile, attributes: Sequence[Attribute]
) -> Iterator[str]:
    keys = {key for attribute in attributes for key, value in attribute.edit.items() if value}
    voicing, usual = found["voicing"], reference.summary["voicing"]
    if "whisper" in keys and usual <= MAX_WHISPER_VOICING:
        yield "the neutral take is already a whisper"
    if "whisper" not in keys and abs(voicing - usual) > _MAX_VOICING_CHANGE:
        yield f"something else moved: voicing is {voicing:.2f}, not {usual:.2f}"
    events = [attribute.id for attribute in attributes if _is_event(attribute)]
    if events and not found.get("added_sounds"):
        yield f"{events[0]} is not there: no sound was added to the speech"
    if not events and found.get("added_sounds"):
        yield "something else moved: a sound was added"
    # Quiet stretches inside an event can count as pauses of their own.
    if not events and "halt_s" not in keys and found.get("added_pauses", 0) > ("pause_s" in keys):
        yield "something else moved: a pause was added"


def _is_event(attribute: Attribute) -> bool:
    return attribute.dimension == "event" or "event" in attribute.edit


def _moved_measures(attributes: Sequence[Attribute]) -> set[str]:
    return {EDITS[key].measure for attribute in attributes for key in attribute.edit if key in EDITS} - {""}


def _unmet(
    attribute: Attribute, ranges: Mapping[str, Any], together: Sequence[Attribute], found: Measurements
) -> str | None:
    """The first range that is not met. A breathy voice keeps its pitch, unless it is also meant to be high."""
    companions = [other for other in together if other.id != attribute.id]
    overruled = _moved_measures(companions) - _moved_measures([attribute]) if attribute.edit else set()
    held = ranges.keys() - overruled or ranges.keys()
    expect = {measure: span for measure, span in ranges.items() if measure in held}
    return out_of_range(dict.fromkeys(expect, math.nan) | found, expect)


def _evidence(
    take: Profile, attribute: Attribute, together: Sequence[Attribute], found: Measurements, goals: Sequence[Target]
) -> Evidence:
    if attribute.dimension == "gender":
        return _gender_evidence(take, attribute.value)
    tested = attribute.expect or any(goal.asked_by == attribute.id and goal.is_change for goal in goals)
    if not tested or _unmet(attribute, attribute.expect, together, found):
        return "none"
    imitated = _is_event(attribute) or "simulated" in attribute.origins or attribute.check == "cues"
    return (
        "measured" if not imitated and (attribute.check == "contrast" or attribute.dimension in _PHYSICAL) else "cues"
    )

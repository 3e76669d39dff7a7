"""Whether an attribute's edits are valid, and which go together. Light enough for planning: it touches no audio."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from speechgrid.core.catalogue import Attribute
from speechgrid.core.edits import EDITS, MEASURES
from speechgrid.core.errors import suggest
from speechgrid.core.records import Origin

EDIT_ORIGINS: tuple[Origin, ...] = ("edited", "simulated", "generated")  # Most credible first.


def is_editable(attribute: Attribute) -> bool:
    """Whether the style stage can make this attribute from a neutral take alone."""
    return any(origin in attribute.origins for origin in EDIT_ORIGINS)


def edit_problem(attribute: Attribute) -> str | None:
    """What is wrong with a delivery attribute's `edit` or `expect`, and how to fix it."""
    edit = attribute.edit
    if is_editable(attribute) and not edit:
        return f"{attribute.id} has no `edit`. Give it one, such as {{pitch_st: 2}}, or change its origins."
    problems = [problem for key, value in edit.items() if (problem := _key_problem(key, value))]
    ranges = (*attribute.expect.items(), *attribute.edit_expect.items())
    problems += [problem for name, span in ranges if (problem := _expect_problem(name, span))]
    for key, other in itertools.permutations(sorted(edit.keys() & EDITS.keys()), 2):
        if other in EDITS[key].excludes or (other == "whisper" and EDITS[key].needs_voice):
            problems.append(f"edits `{key}` and `{other}` contradict each other. Keep one.")
    return f"{attribute.id}: {' '.join(problems)}" if problems else None


def _key_problem(key: str, value: object) -> str | None:
    if key not in EDITS:
        return f"unknown edit {key!r}.{suggest(str(key), EDITS)} docs/checks.md lists the edits."
    kind = EDITS[key]
    if kind.limits is None:
        is_choice = value in kind.choices and type(value) is type(kind.choices[0])
        return None if is_choice else f"edit `{key}` must be one of {', '.join(map(str, kind.choices)).lower()}."
    low, high = kind.limits
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        return f"edit `{key}` must be a number from {low:g} to {high:g}, not {value!r}."
    return None


def _expect_problem(name: str, span: object) -> str | None:
    if name not in MEASURES:
        return f"unknown measure {name!r} in `expect`.{suggest(str(name), MEASURES)} docs/checks.md lists the measures."
    ends = [end for end in span if end is not None] if isinstance(span, list | tuple) and len(span) == 2 else []
    if not ends or any(type(end) not in (int, float) for end in ends) or not ends[0] <= ends[-1]:
        return f"expect `{name}` must be [low, high], such as [2, 4] or [2, null], not {span!r}."
    return None


def combination_problem(attributes: Sequence[Attribute]) -> str | None:
    """Why these attributes cannot all be edited into one take."""
    for one, other in itertools.permutations(attributes, 2):
        pair = f"{one.id} and {other.id}"
        ours, theirs = ([kind for key, kind in EDITS.items() if key in each.edit] for each in (one, other))
        if one.dimension == other.dimension:
            return f"{pair} are both values of {one.dimension}. Keep one."
        if one.edit.get("whisper") and ("breath_db" in other.edit or any(kind.needs_voice for kind in theirs)):
            return f"{pair} do not combine, because a whisper has no pitch or voice to edit. Keep one."
        for kind in ours:
            if kind.quality and any(kind.quality == rival.quality for rival in theirs):
                return f"{pair} both set {kind.quality}. Keep one."
    return None

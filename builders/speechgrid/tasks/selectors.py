"""The cues of a task's `options`: which clips an answer is right for."""

from __future__ import annotations

import fnmatch
import functools
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from speechgrid.core.catalogue import SCENE_DIMENSIONS, Catalogue
from speechgrid.core.errors import InputError
from speechgrid.core.records import CLEAN, NEUTRAL
from speechgrid.core.values import as_list
from speechgrid.planning.records import Clip
from speechgrid.tasks.task import Task


@dataclass(frozen=True)
class Selector:
    """Such as `emotion.sad`, `sound.*` or `neutral+clean`. Each term needs one of its ids among a clip's labels."""

    terms: tuple[frozenset[str], ...]
    neutral: bool
    clean: bool

    @classmethod
    def parse(cls, text: str, catalogue: Catalogue) -> Selector:
        tokens = [token.strip().casefold() for token in text.split("+")]
        terms = []
        for token in (token for token in tokens if token not in (NEUTRAL, CLEAN)):
            ids = fnmatch.filter((a.id for a in catalogue), token) if "*" in token else [catalogue.resolve(token).id]
            if not ids:
                raise InputError(f"{token!r} matches no attribute. `build-dataset attributes` lists them.")
            terms.append(frozenset(ids))
        return cls(tuple(terms), NEUTRAL in tokens, CLEAN in tokens)

    def match(self, clip: Clip) -> frozenset[str] | None:
        """The labels by which the clip fits, or None if it does not."""
        hits = [term.intersection(clip.label_ids) for term in self.terms]
        if not all(hits) or (self.clean and clip.scene_spec.attribute_ids):
            return None
        if self.neutral and any(i.partition(".")[0] not in SCENE_DIMENSIONS for i in clip.cue_ids):
            return None
        return frozenset().union(*hits)

    def is_within(self, other: Selector) -> bool:
        """Whether every clip that this one fits, the other fits too."""
        covered = all(any(own <= term for own in self.terms) for term in other.terms)
        return covered and self.neutral >= other.neutral and self.clean >= other.clean


Options = dict[str, list[Selector]]


def clips_with_options(task: Task) -> Iterator[tuple[Clip, Options]]:
    """Each of the task's clips, with the options as they are worded in its language."""
    parsed = functools.cache(lambda language: _parse(task.setting("options", language), task.plan.catalogue))
    if not task.is_by_language("options"):
        parsed("")  # A misspelt cue is an error even where the task has no clips.
    return ((clip, parsed(clip.language)) for clip in task.clips)


def _parse(options: Mapping[str, Any], catalogue: Catalogue) -> Options:
    return {text: [Selector.parse(c, catalogue) for c in as_list(cues)] for text, cues in options.items()}


def fitting_options(options: Options, clip: Clip) -> dict[str, frozenset[str]]:
    """Each option that is right for the clip, with the labels that make it so."""
    matches = ((text, selector.match(clip)) for text, selectors in options.items() for selector in selectors)
    return {text: ids for text, ids in matches if ids is not None}


def narrowest_option(options: Options, fitting: Collection[str]) -> str | None:
    """The one of these options that is narrower than each of the others, as `pace.fast` is than `pace.*`."""

    def is_within(one: str, other: str) -> bool:
        return all(any(own.is_within(theirs) for theirs in options[other]) for own in options[one])

    def is_narrowest(one: str) -> bool:
        return all(is_within(one, other) and not is_within(other, one) for other in fitting if other != one)

    return next(filter(is_narrowest, fitting), None)

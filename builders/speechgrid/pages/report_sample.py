"""Which clips the listening grid shows, and beside which."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Callable, Sequence

from speechgrid.core.clips import ClipRecord
from speechgrid.core.digests import digest
from speechgrid.core.records import CLEAN, NEUTRAL
from speechgrid.core.values import grouped
from speechgrid.corpora.corpus import Corpus

_FLAGGED_SHARE = 1 / 3
_CLIPS_AROUND_A_FLAG = 2
_CLIPS_PER_ROW = 4


class Sample:
    """At most `size` clips: some that findings name, then one of every label, language and voice, then any.

    `flagged` has the ids of each finding's clips. The same dataset and findings always give the same sample.
    """

    def __init__(self, corpus: Corpus, flagged: Sequence[Sequence[str]], size: int) -> None:
        self._corpus, self._size = corpus, size
        self._chosen: dict[str, ClipRecord] = {}
        scattered = sorted(corpus.clips, key=lambda clip: digest(clip.id))
        self._groups = grouped(scattered, lambda clip: clip.group)
        self._neutrals = {c.group: c for c in scattered if c.group and c.style.casefold() == NEUTRAL}
        self._add_flagged(flagged)
        self._add_every(lambda clip: set(clip.label_ids) or {clip.label or ""}, scattered)
        self._add_every(lambda clip: {clip.language}, scattered)
        self._add_every(lambda clip: {clip.voice}, scattered)
        for clip in [*self._chosen.values(), *scattered]:
            if len(self._chosen) < size:
                self._add(clip, _CLIPS_PER_ROW)

    @property
    def ids(self) -> list[str]:
        return list(self._chosen)

    def reference(self, clip: ClipRecord) -> ClipRecord | None:
        """Another dataset names no references, so its neutral take of the same words stands in."""
        if self._corpus.own_labels or clip.reference_id:
            return self._corpus.reference(clip)
        return None if clip.style.casefold() == NEUTRAL else self._neutrals.get(clip.group)

    def rows(self) -> list[list[ClipRecord]]:
        """Siblings share a row, plainest first. Clips that have none share the last."""
        rows: dict[str, list[ClipRecord]] = defaultdict(list)
        for clip in self._chosen.values():
            # A second speaker changes a clip's group, but it still belongs beside its reference.
            reference = self.reference(clip) if clip.varied == "voice" else None
            rows[(reference or clip).group].append(clip)
        together = [sorted(row, key=_plainest_first) for row in rows.values() if len(row) > 1]
        together.sort(key=lambda row: (row[0].language, row[0].script_id, row[0].group))
        alone = [row[0] for row in rows.values() if len(row) == 1]
        return [*together, alone] if alone else together

    def _add_flagged(self, flagged: Sequence[Sequence[str]]) -> None:
        """Two clips at a time from each finding, since many findings name pairs. Every finding has its first turn."""
        for start in range(0, self._size, 2):
            for clip_ids in flagged:
                if start and len(self._chosen) >= self._size * _FLAGGED_SHARE:
                    return
                for clip_id in clip_ids[start : start + 2]:
                    self._add(self._corpus.by_id[clip_id], _CLIPS_AROUND_A_FLAG)

    def _add_every(self, kinds: Callable[[ClipRecord], set[str]], clips: Sequence[ClipRecord]) -> None:
        seen = {kind for clip in self._chosen.values() for kind in kinds(clip)}
        for clip in (clip for clip in clips if not kinds(clip) <= seen):
            # Siblings of unseen kinds go into the same row, which spares a reference for each.
            for sibling in [clip, *self._groups[clip.group]]:
                if not kinds(sibling) <= seen:
                    self._add_with_references(sibling)
                    seen |= kinds(sibling)

    def _add(self, clip: ClipRecord, row_size: int) -> None:
        """The clip with its references, and siblings until its row has `row_size` clips."""
        group = self._groups[clip.group]
        self._add_with_references(clip)
        shown = [chosen for chosen in self._chosen.values() if chosen.group == clip.group]
        labels = {chosen.label for chosen in shown}
        others = (other for other in group if other.id not in self._chosen and other.label not in labels)
        for other in itertools.islice(others, max(0, row_size - len(shown))):
            self._add_with_references(other)
            labels.add(other.label)

    def _add_with_references(self, clip: ClipRecord) -> None:
        lacking: dict[str, ClipRecord] = {}
        found: ClipRecord | None = clip
        while found and found.id not in self._chosen and found.id not in lacking:
            lacking[found.id] = found
            found = self.reference(found)
        if len(self._chosen) + len(lacking) <= self._size:
            self._chosen |= lacking


def _plainest_first(clip: ClipRecord) -> tuple[object, ...]:
    scene = clip.scene.partition("@")[0]
    is_styled = clip.style.casefold() != NEUTRAL or clip.varied == "voice"
    return clip.scene != CLEAN, is_styled, clip.style, scene, -(clip.snr_db or 0), clip.id

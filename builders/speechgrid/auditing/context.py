"""What a rule is given: the corpus, the figures of its audio, and ways to sample and load it."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

from speechgrid.auditing.findings import Finding
from speechgrid.auditing.scan import Figures, Scan, scan_clips
from speechgrid.checks.check import CheckResult, merged
from speechgrid.checks.registry import checks_for, open_check, run_check
from speechgrid.core.audio import Audio
from speechgrid.core.catalogue import Attribute
from speechgrid.core.clips import ClipRecord
from speechgrid.core.digests import digest
from speechgrid.core.manifest import REJECTS
from speechgrid.core.models import ModelStore
from speechgrid.core.records import NEUTRAL
from speechgrid.core.takes import Take, takes_of
from speechgrid.core.values import Row
from speechgrid.corpora.corpus import Corpus
from speechgrid.corpora.data_files import DataFile
from speechgrid.inputs.audio_files import decode_audio
from speechgrid.planning.records import Plan

Item = TypeVar("Item")
_CLIPS_HELD = 48


@dataclass(frozen=True)
class Loaded:
    clip: ClipRecord
    row: Row
    audio: Audio

    def parts(self) -> list[Take]:
        timed = ClipRecord.from_row(self.row, id=self.clip.id, text=self.clip.text, language=self.clip.language)
        return takes_of(timed, self.audio)


@dataclass
class AuditContext:
    corpus: Corpus
    everything: bool = False
    transcribe: bool = True
    models: Path | str | None = None
    cache: Path | str | None = None
    progress: bool = False
    plan: Plan | None = None  # Set for a recipe, which has no audio.
    classifiers: Sequence[str] | str = ()
    _prepared: set[tuple[str, str]] = field(default_factory=set)

    @cached_property
    def scan(self) -> Scan:
        if not self.corpus.has_audio:
            return Scan()
        return scan_clips(self.tracked(self.corpus.rows(), "Audio", len(self.corpus.clips)))

    @cached_property
    def audible(self) -> dict[ClipRecord, Figures]:
        """The clips that decode and are not silent. The rest are reported once, and kept out of later rules."""
        found = self.scan.figures
        return {clip: found[clip.id] for clip in self.corpus.clips if clip.id in found and not found[clip.id].silent}

    @cached_property
    def rejects(self) -> list[Row]:
        """The lines of a build's rejects.jsonl, or none if it cannot be read."""
        if not self.corpus.manifest:
            return []
        try:
            lines = [json.loads(line) for line in (self.corpus.folder / REJECTS).read_bytes().splitlines()]
        except (OSError, ValueError):
            return []
        return [line for line in lines if isinstance(line, dict)]

    def classes(self, clip: ClipRecord) -> tuple[str, ...]:
        """What a model would be asked to hear in the clip. What the clip requests is meant to be in its words."""
        if self.corpus.own_labels:
            return (*clip.label_ids, *[NEUTRAL] * (clip.style == NEUTRAL))
        return (clip.label,) if clip.label else ()

    def attribute(self, label: str) -> Attribute | None:
        """The catalogue's entry for a label, however it is spelt."""
        catalogue = self.corpus.catalogue
        if label in catalogue:
            return catalogue[label]
        found = catalogue.matches(label, self.corpus.roles.get("label", "").casefold()) or catalogue.matches(label)
        return found[0] if len(found) == 1 else None

    def prepare(self, check: str, language: str) -> None:
        """Raises ServiceError if the check's model cannot be had."""
        if (check, language) not in self._prepared:
            open_check(check, self.model_store).prepare(language)
            self._prepared.add((check, language))

    def judge(self, take: Take, reference: Take | None, *checks: str) -> CheckResult:
        """What these checks find. By default, all that apply but those with a rule of their own."""
        names = checks or [name for name in checks_for(take.attributes, take.language) if name not in ("words", "snr")]
        for name in names:
            self.prepare(name, take.language)
        return merged(run_check(name, self.model_store, take, reference) for name in names)

    @cached_property
    def model_store(self) -> ModelStore:
        return ModelStore.open(self.models, self.cache)

    def task_rows(self, kind: str | None = None) -> Iterator[tuple[DataFile, str, Row]]:
        """The rows of the task configs, with their ids and without their media."""
        for table in self.corpus.task_files:
            if kind in (None, table.kind):
                with self.corpus.noting_damage():
                    for record in table.records(light=True):
                        named = record.text("script_id" if self.plan else "id")
                        yield table, named or table.row_name(record), record.values

    def sample(
        self, clips: Sequence[ClipRecord], size: int, *strata: Callable[[ClipRecord], Hashable]
    ) -> list[ClipRecord]:
        """A seeded choice, in stored order. Every value of a stratum is taken once before any is taken again."""
        if self.everything or len(clips) <= size:
            return list(clips)
        taken: Counter[Hashable] = Counter()
        chosen: set[ClipRecord] = set()
        shuffled = sorted(clips, key=lambda clip: digest("audit", clip.id))
        for turn in range(size):
            for overdrawn in range(len(strata)):
                for clip in shuffled:
                    keys = list(enumerate(stratum(clip) for stratum in strata))
                    if clip not in chosen and sum(taken[key] > turn for key in keys) <= overdrawn:
                        chosen.add(clip)
                        taken.update(keys)
                        if len(chosen) == size:
                            return [clip for clip in clips if clip in chosen]
        return [clip for clip in clips if clip in chosen]

    def loaded(self, sets: Sequence[Sequence[ClipRecord]], activity: str) -> Iterator[list[Loaded]]:
        """Each set of audible clips with its audio. Only a few dozen are in memory at a time."""

        def load() -> Iterator[list[Loaded]]:
            for start in range(0, len(sets), _CLIPS_HELD):
                batch = sets[start : start + _CLIPS_HELD]
                stored = self.corpus.rows(clip.id for clips in batch for clip in clips)
                rows = {clip: (record.values, file.audio(record)) for clip, file, record in stored}
                for clips in batch:
                    yield [Loaded(clip, rows[clip][0], decode_audio(rows[clip][1]).audio) for clip in clips]

        return self.tracked(load(), activity, len(sets))

    def tracked(self, items: Iterable[Item], activity: str, total: int) -> Iterator[Item]:
        """With a progress bar, where stderr is a terminal."""
        yield from tqdm(items, activity, total, leave=False, unit="clip", disable=None if self.progress else True)


def sampled(chosen: int, total: int, what: str, clips: Iterable[ClipRecord] = ()) -> Iterator[Finding]:
    if chosen < total:
        message = f"Checked a seeded sample: {chosen:,} of {total:,} {what}. Pass --all to check them all."
        yield Finding("note", message, clips=ids(clips))


def text_key(text: str) -> str:
    """Texts that differ only in case and spacing are the same script."""
    return " ".join(text.casefold().split())


def ids(*sets: Iterable[ClipRecord]) -> list[str]:
    return [clip.id for clips in sets for clip in clips]

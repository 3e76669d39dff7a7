"""Which clips to ask the gender of. Every clip of a voice has that label, so most would repeat the question."""

from __future__ import annotations

from collections.abc import Sequence

from speechgrid.core.clips import ClipRecord, Label
from speechgrid.core.digests import digest
from speechgrid.core.values import grouped
from speechgrid.corpora.corpus import Corpus

Carrier = tuple[ClipRecord, Label]


def gender_sample(corpus: Corpus, carriers: Sequence[Carrier]) -> list[Carrier]:
    """Of the clips with one gender label: those that a task asks it of, and one for each voice that has no such clip.

    A voice's clips whose pitch does not back the label, such as whispers, are sampled apart from its others.
    """
    asked = _asked_by_tasks(corpus, carriers[0][1].id)
    alike = grouped(carriers, lambda pair: (pair[0].voice or pair[0].id, pair[1].evidence == "none"))
    sample = []
    for members in alike.values():
        sample += [pair for pair in members if pair[0].id in asked] or [min(members, key=_plainest_first)]
    return sample


def _asked_by_tasks(corpus: Corpus, label_id: str) -> set[str]:
    """The clips of the rows whose right answer is this label. Such a row takes its evidence from the label."""
    found = set()
    for table in corpus.task_files:
        with corpus.noting_damage():
            for record in table.records(light=True) if "attribute" in table.columns else ():
                if label_id in record.text("attribute").split("+"):
                    found.add(record.text("clip_id"))
    return found


def _plainest_first(pair: Carrier) -> tuple[bool, int, str]:
    """A clip that listeners have confirmed stays the sample, so a rebuild does not bring its voice up again."""
    clip, label = pair
    return label.evidence != "listened", len(clip.labels), digest(clip.id)

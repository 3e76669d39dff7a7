"""What a classifier makes of a clip's labels, and the figures that a card gives of it."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from speechgrid.classifiers.accuracy import NOTHING
from speechgrid.classifiers.classifier import Classifier
from speechgrid.classifiers.excerpts import Excerpt, Stored, excerpts
from speechgrid.core.audio import Audio
from speechgrid.core.catalogue import Attribute
from speechgrid.core.clips import Label
from speechgrid.core.values import grouped


@dataclass(frozen=True)
class Naming:
    """A label is not `recognised` if the classifier's word does not count, or it says the same of the neutral take."""

    label: Label
    named: str
    recognised: bool


def name_label(
    classifier: Classifier, label: Label, attribute: Attribute, stored: Stored, reference: Stored | None
) -> Naming | None:
    """None if the label cannot be played by itself."""

    def answers(played: Iterable[Excerpt], side: str) -> Iterator[str]:
        for audio in (getattr(excerpt, side) for excerpt in played):
            yield classifier.names(audio, attribute.dimension) if audio else NOTHING

    if not (played := excerpts(attribute, stored, reference)):
        return None
    named = next((answer for answer in answers(played, "audio") if answer != attribute.id), attribute.id)
    believed = named == attribute.id and classifier.counts_for(named)
    return Naming(label, named, believed and named not in answers(played, "without"))


def played_audio(classifier: Classifier, attribute: Attribute, stored: Stored, reference: Stored | None) -> list[Audio]:
    """All that `name_label` may play."""
    counts = classifier.counts_for(attribute.id)
    sides = ((excerpt.audio, excerpt.without if counts else None) for excerpt in excerpts(attribute, stored, reference))
    return list(filter(None, itertools.chain.from_iterable(sides)))


def summary(classifier: Classifier, by_clip: Iterable[Iterable[Naming]], chose_takes: bool) -> dict[str, Any]:
    """As a manifest has it."""
    by_label = grouped(itertools.chain.from_iterable(by_clip), lambda naming: (naming.label.id, naming.label.origin))
    return {
        "name": classifier.name,
        "fingerprint": classifier.fingerprint,
        "tested_on": classifier.tested_on,
        "held_out": classifier.held_out,
        "chose_takes": chose_takes,
        "classes": [
            {
                "id": found.id,
                "recordings": found.named.total(),
                "sources": found.sources,
                "accuracy": round(found.accuracy, 5),
                "false_alarms": round(found.false_alarms, 5),
                "named": _by_count(found.named),
                "counts": found.counts,
            }
            for found in classifier.accuracy.values()
        ],
        "labels": [
            {
                "id": label_id,
                "origin": origin,
                "clips": len(own),
                "named": _by_count(Counter(naming.named for naming in own)),
                "recognised": sum(naming.recognised for naming in own),
            }
            for (label_id, origin), own in sorted(by_label.items())
        ],
    }


def _by_count(named: Counter[str]) -> dict[str, int]:
    return dict(sorted(named.items(), key=lambda item: (-item[1], item[0])))

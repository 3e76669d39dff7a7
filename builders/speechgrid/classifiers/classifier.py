"""What both kinds of classifier offer."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping

from speechgrid.classifiers.accuracy import ClassAccuracy
from speechgrid.classifiers.encoder import Encoder
from speechgrid.core.audio import Audio
from speechgrid.core.catalogue import Catalogue
from speechgrid.core.records import NEUTRAL


class Classifier(ABC):
    """`classes` are the answers that it can give, and `accuracy` says how it did on the recordings in `tested_on`."""

    name: str
    fingerprint: str
    encoder: Encoder
    classes: Collection[str]
    accuracy: Mapping[str, ClassAccuracy]
    tested_on: str
    held_out: bool  # Whether it is known not to have been fitted to those speakers and sources.

    @abstractmethod
    def names(self, audio: Audio, dimension: str) -> str:
        """The class that it hears. A tagger hears several things at once, and gives its answer in this dimension."""

    def counts_for(self, attribute_id: str) -> bool:
        return attribute_id in self.accuracy and self.accuracy[attribute_id].counts


def class_id(name: str, catalogue: Catalogue) -> str:
    """Our id for someone's class. One that the catalogue lacks keeps its name, and is a wrong answer to everything."""
    found = catalogue.of_class(name)
    # `angry` is also a kind of music, and `rain` no emotion: the speaker's own attributes come first.
    found = found if len(found) == 1 else [a for a in found if a.dimension in ("emotion", "event")]
    found_id = found[0].id if len(found) == 1 else name
    return NEUTRAL if found_id.casefold() in (NEUTRAL, "emotion.neutral") else found_id

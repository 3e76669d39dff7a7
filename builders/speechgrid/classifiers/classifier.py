"""What both kinds of classifier offer."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping

import numpy as np

from speechgrid.classifiers.accuracy import ClassAccuracy
from speechgrid.core.audio import Audio, Samples
from speechgrid.core.cache import Cache, Entry
from speechgrid.core.catalogue import Catalogue
from speechgrid.core.digests import digest
from speechgrid.core.records import NEUTRAL
from speechgrid.inputs.audio_files import trim_silence

_LONGEST_S = 10
_PEAK = 0.5


class Classifier(ABC):
    """`classes` are the answers that it can give, and `accuracy` says how it did on the recordings in `tested_on`."""

    name: str
    fingerprint: str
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


def cached_vector(cache: Cache, model: str, audio: Audio, compute: Callable[[Audio], Samples]) -> Samples:
    """What `compute` gives for the first seconds of sound, at one level, so that neither silence nor gain is a cue."""
    heard = trim_silence(audio).between(0, _LONGEST_S)
    heard = Audio(heard.samples * (_PEAK / (heard.peak or 1)), heard.rate_hz).quantised()
    key = digest(model, heard.rate_hz, heard.pcm_sha256())
    if (entry := cache.get("classifiers", key)) is None:
        entry = Entry({}, compute(heard).astype("<f4").tobytes())
        cache.put("classifiers", key, entry)
    return np.frombuffer(entry.payload, "<f4")

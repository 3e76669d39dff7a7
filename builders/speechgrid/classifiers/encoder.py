"""The slow half of a classifier: audio becomes a vector, which the cache keeps."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from speechgrid.classifiers.specs import Spec
from speechgrid.core.audio import Audio, Samples
from speechgrid.core.cache import Cache, Entry
from speechgrid.core.digests import digest
from speechgrid.inputs.audio_files import trim_silence

_LONGEST_S = 10
_PEAK = 0.5


@dataclass(frozen=True)
class Encoder:
    """Another process can open the same one by its `spec`. `fingerprint` identifies the model behind `compute`."""

    spec: Spec
    fingerprint: str
    cache: Cache
    compute: Callable[[Audio], Samples]

    def vector(self, audio: Audio) -> Samples:
        key, heard = self.input_of(audio)
        entry = self.cache.get("classifiers", key) or self.store(key, heard)
        return np.frombuffer(entry.payload, "<f4")

    def input_of(self, audio: Audio) -> tuple[str, Audio]:
        """The cache key, and the first seconds of sound at one level, so that neither silence nor gain is a cue."""
        heard = trim_silence(audio).between(0, _LONGEST_S)
        heard = Audio(heard.samples * (_PEAK / (heard.peak or 1)), heard.rate_hz).quantised()
        return digest(self.fingerprint, heard.rate_hz, heard.pcm_sha256()), heard

    def store(self, key: str, heard: Audio) -> Entry:
        entry = Entry({}, self.compute(heard).astype("<f4").tobytes())
        self.cache.put("classifiers", key, entry)
        return entry


# Fills the cache with the vectors of this audio, or leaves them to be made when they are asked for.
EncodeAhead = Callable[[Encoder, Iterable[Audio]], None]

"""The part of a clip that a classifier is played for each kind of label."""

from __future__ import annotations

import itertools
from dataclasses import dataclass

from speechgrid.core.audio import Audio
from speechgrid.core.catalogue import Attribute
from speechgrid.core.clips import ClipRecord
from speechgrid.core.takes import Take

_SHORTEST_EVENT_S = 0.15
_FAINTEST_EVENT_DB = -30


@dataclass(frozen=True)
class Stored:
    """A clip, with the takes that it is joined from."""

    clip: ClipRecord
    audio: Audio
    parts: list[Take]


@dataclass(frozen=True)
class Excerpt:
    """`audio` is None if nothing is there to hear. `without` is the same stretch of a take that lacks the label."""

    audio: Audio | None
    without: Audio | None = None


def excerpts(attribute: Attribute, stored: Stored, reference: Stored | None) -> list[Excerpt]:
    """Each must be named for the label to be recognised. There are none if it cannot be played by itself."""
    if attribute.dimension == "sound" and reference:
        return _noise(stored, reference)
    if attribute.dimension == "sound":
        return [] if stored.clip.snr_db is not None else [Excerpt(stored.audio)]
    neutrals = reference.parts if reference and attribute.id not in reference.clip.label_ids else []
    if len(neutrals) != len(stored.parts):
        neutrals = []
    pairs = list(itertools.zip_longest(stored.parts, neutrals))[-1 if attribute.once else 0 :]
    if attribute.dimension == "event" and stored.parts[-1].words:
        return [Excerpt(_between_words(stored.parts[-1]))]
    return [Excerpt(take.audio, neutral.audio if neutral else None) for take, neutral in pairs]


def _noise(mix: Stored, dry: Stored) -> list[Excerpt]:
    """Beside speech, most classifiers hear only speech. A room or a channel leaves no way to take it out."""
    others = mix.clip.cue_ids - dry.clip.cue_ids
    if len(others) != 1 or (len(mix.audio.samples), mix.audio.rate_hz) != (len(dry.audio.samples), dry.audio.rate_hz):
        return []
    noise = Audio(mix.audio.scaled(-mix.clip.gain_db).samples - dry.audio.samples, mix.audio.rate_hz)
    times = mix.clip.measurements
    noise = noise.between(times.get("noise_start_s", 0), times.get("noise_end_s", noise.duration_s))
    return [Excerpt(noise if noise.peak else None)]


def _between_words(take: Take) -> Audio | None:
    """The stretch outside the words that holds the most sound."""
    edges_s = [0.0, *(time_s for word in take.words for time_s in (word.start_s, word.end_s)), take.audio.duration_s]
    gaps = (take.audio.between(*span_s) for span_s in zip(edges_s[::2], edges_s[1::2], strict=True))
    floor = take.audio.scaled(_FAINTEST_EVENT_DB).samples.std()
    sounding = [gap for gap in gaps if gap.duration_s >= _SHORTEST_EVENT_S and gap.samples.std() > floor]
    return max(sounding, key=lambda gap: float(gap.samples @ gap.samples), default=None)

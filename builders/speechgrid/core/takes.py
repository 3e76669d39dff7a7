"""Audio as a check is given it."""

from __future__ import annotations

from dataclasses import dataclass

from speechgrid.core.audio import Audio
from speechgrid.core.catalogue import Attribute
from speechgrid.core.clips import ClipRecord, Segment
from speechgrid.core.markup import without_markup
from speechgrid.core.records import Word


@dataclass(frozen=True, eq=False)
class Take:
    """Stored samples, and what is claimed of them. In a mix, each step is a take whose reference is the step before."""

    audio: Audio
    text: str = ""
    language: str = ""
    attributes: tuple[Attribute, ...] = ()
    words: tuple[Word, ...] = ()
    word: str | None = None  # The one that a pause or a stress applies to.
    performed: bool = False  # The attributes were acted or prompted, so it is no edit of its reference.
    recorded: bool = False  # The speech is a person's, or in a mix the sound is a real one.
    snr_db: float | None = None
    gain_db: float = 0.0
    noise_window_s: tuple[float, float] | None = None
    impulse_response: Audio | None = None
    speech_alone: Audio | None = None  # Where the audio also holds noise.
    marked_text: str = ""  # `text` with its markup, if it has any.


def takes_of(clip: ClipRecord, audio: Audio) -> list[Take]:
    """A take for each segment, if they lie in the audio and add up to its text. Otherwise one for the whole."""
    segments = clip.segments
    inside = segments and all(len(audio.between(s.start_s, s.end_s).samples) for s in segments)
    if not inside or "".join("".join(s.text for s in segments).split()) != "".join(clip.text.split()):
        segments = (Segment("", clip.text, 0, audio.duration_s),)
    takes = []
    for part in segments:
        timed = (Word(w.text, w.start_s - part.start_s, w.end_s - part.start_s) for w in clip.words)
        words = tuple(word for word in timed if -0.001 < word.start_s < part.end_s - part.start_s)
        own, text = audio.between(part.start_s, part.end_s), without_markup(part.say or part.text)
        takes.append(Take(own, text, clip.language, words=words, marked_text=part.say))
    return takes

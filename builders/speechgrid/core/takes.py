"""Audio as a check is given it."""

from __future__ import annotations

from dataclasses import dataclass

from speechgrid.core.audio import Audio
from speechgrid.core.catalogue import Attribute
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

"""The interface of a speech engine."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from speechgrid.core.audio import Speech
from speechgrid.core.catalogue import Attribute
from speechgrid.core.errors import InputError, suggest
from speechgrid.core.models import ModelStore
from speechgrid.core.records import Voice
from speechgrid.text.speakable import speakable_problem


class Engine(ABC):
    """Turns text into speech. Register a subclass under the entry-point group `speechgrid.engines`.

    Planning imports the class and calls its class methods, so these load no model and use no network.
    """

    name: ClassVar[str]
    remote: ClassVar[bool] = False  # Its audio is paid for, and kept in the takes folder.
    repeatable: ClassVar[bool] = True  # The same call gives the same samples.
    instructable: ClassVar[bool] = False  # It performs `directions`.
    spells_out: ClassVar[bool] = False  # It reads numbers and abbreviations by the rules in speechgrid.text.
    takes_markup: ClassVar[bool] = False  # Its `text` may set a word's sounds, as in [read](/ɹɛd/).

    def __init__(self, models: ModelStore) -> None:
        self.models = models

    @classmethod
    @abstractmethod
    def voices(cls) -> list[Voice]:
        """The voices it lists, in the order that recasting picks them."""

    @classmethod
    def describe(cls, name: str) -> Voice:
        """The voice `ENGINE/name`. Raises InputError if there is none."""
        voices = {voice.name: voice for voice in cls.voices()}
        if name not in voices:
            hint = suggest(f"{cls.name}/{name}", (voice.id for voice in voices.values()))
            raise InputError(f"{cls.name} has no voice {name!r}.{hint or ' It has ' + ', '.join(voices) + '.'}")
        return voices[name]

    @classmethod
    def native_rate_hz(cls, voice: Voice) -> int:
        """The rate at which the voice is synthesised. A dataset's bandwidth is that of its narrowest source."""
        return 24000

    @classmethod
    def takes_directions(cls, voice: Voice) -> bool:
        return voice.server.directions if voice.server else cls.instructable

    @classmethod
    def is_redirected(cls) -> bool:
        """For a remote engine, whether its requests now go to a server that may not be the service's own."""
        return False

    @classmethod
    def model(cls) -> str:
        """For a remote engine, the model that it would ask for now. It is kept with each paid take."""
        return ""

    @abstractmethod
    def prepare(self, voice: Voice) -> str:
        """Download and verify what the voice needs, and return a fingerprint of all that shapes its audio."""

    @abstractmethod
    def speak(
        self, voice: Voice, text: str, language: str, *, attempt: int = 0, directions: Sequence[Attribute] = ()
    ) -> Speech:
        """Say the text at the engine's own rate. Each attempt is a different rendition.

        Raises InputError if the text cannot be spoken.
        """

    @classmethod
    def check_request(cls, voice: Voice, text: str, language: str, directions: Sequence[Attribute]) -> None:
        """Refuse what the voice cannot do, since audio that ignored it would carry a wrong label."""
        if language not in voice.languages:
            raise InputError(f"{voice.id} speaks {', '.join(voice.languages)}, not {language}. Choose another voice.")
        if directions and not cls.takes_directions(voice):
            raise InputError(f"{cls.name} takes no directions, so it cannot perform {directions[0].id}.")
        if problem := speakable_problem(text, language):
            raise InputError(problem)

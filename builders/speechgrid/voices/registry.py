"""Finds engines and voices by name, without loading a model."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from importlib.metadata import EntryPoint, entry_points

from speechgrid.core.errors import InputError, suggest
from speechgrid.core.models import ModelStore
from speechgrid.core.plugins import load_plugin
from speechgrid.core.records import Voice
from speechgrid.voices.engine import Engine

ENTRY_POINT_GROUP = "speechgrid.engines"
_BUILT_IN = {
    "piper": "speechgrid.voices.local.piper:Piper",
    "kokoro": "speechgrid.voices.local.kokoro:Kokoro",
    "espeak": "speechgrid.voices.local.espeak:Espeak",
    "openai": "speechgrid.voices.openai:OpenAI",
    "vispark": "speechgrid.voices.vispark:Vispark",
}


def engine_names() -> list[str]:
    return [*_BUILT_IN, *sorted(entry_points(group=ENTRY_POINT_GROUP).names - set(_BUILT_IN))]


@functools.cache
def engine_class(name: str) -> type[Engine]:
    """Raises InputError if no such engine is installed, or if another package's engine does not load."""
    if name in _BUILT_IN:
        return EntryPoint(name, _BUILT_IN[name], ENTRY_POINT_GROUP).load()
    names = engine_names()
    if name not in names:
        raise InputError(f"unknown engine {name!r}.{suggest(name, names)} The engines are {', '.join(names)}.")
    entry = entry_points(group=ENTRY_POINT_GROUP)[name]
    engine = load_plugin(entry, "engine")
    if not (isinstance(engine, type) and issubclass(engine, Engine) and getattr(engine, "name", None) == name):
        raise InputError(f"{entry.value} must be a subclass of speechgrid.voices.engine.Engine with name = {name!r}.")
    return engine


@functools.cache
def open_engine(name: str, models: ModelStore) -> Engine:
    """One engine a process, so that its model is loaded once."""
    return engine_class(name)(models)


def describe_voice(voice_id: str) -> Voice:
    """The voice `engine/name`. Raises InputError, with a suggestion, if there is none."""
    engine, slash, name = voice_id.partition("/")
    if slash:
        return engine_class(engine).describe(name)
    ids = {voice.name: voice.id for built_in in _BUILT_IN for voice in engine_class(built_in).voices()}
    hint = f" Did you mean {ids[voice_id]!r}?" if voice_id in ids else suggest(voice_id, ids.values())
    raise InputError(f"a voice is written engine/name, not {voice_id!r}.{hint}")


def recast(voice: Voice, engine: str, language: str, index: int = 0, among: Sequence[Voice] = ()) -> Voice:
    """The voice of `engine` that stands in for `voice`: the `index`-th of its gender in that language.

    `among` replaces the engine's own list. Where no voice has a gender, any will do.
    Raises InputError if there is none, since one speaker under two names would be a wrong label.
    """
    if voice.engine == engine and language in voice.languages:
        return voice
    listed = among or engine_class(engine).voices()
    speakers = [other for other in listed if language in other.languages]
    if not speakers:
        known = ", ".join(sorted({code for other in listed for code in other.languages}))
        raise InputError(f"{engine} lists no voice for {language!r}, only for {known}. Choose another engine.")
    matching = [other for other in speakers if voice.gender in (None, other.gender)]
    matching = matching if any(other.gender for other in speakers) else speakers
    if index >= len(matching):
        kind = f"{voice.gender} voice(s)" if voice.gender else "voice(s)"
        raise InputError(
            f"{engine} lists {len(matching)} {kind} for {language!r}, so none is left to stand in for {voice.id}. "
            "Name the voices in the recipe, or choose another engine."
        )
    return matching[index]

"""The synthetic voices that one recipe can cast: every engine's own, or for `openai` those of its server."""

from __future__ import annotations

import fnmatch
import functools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from speechgrid.core.errors import InputError, Problems, suggest
from speechgrid.core.messages import listed
from speechgrid.core.records import Credit, Server, Voice
from speechgrid.core.values import as_list
from speechgrid.inputs.recipe import Recipe
from speechgrid.inputs.recordings import GENDERS
from speechgrid.inputs.spellings import language_code, license_id
from speechgrid.voices.registry import describe_voice, engine_class, engine_names, recast
from speechgrid.voices.takes import TakeStore
from speechgrid.voices.twins import Record, is_one_voice, twin_keys

_ENGINE = "openai"
# By what they would replace, in OpenAI's API or in a server that extends it.
_RESERVED_FIELDS = {
    "the text": ("input", "text"),
    "the voice": ("voice", "speaker", "ref_audio", "speaker_embedding"),
    "the directions": ("instructions", "instruction", "instruct"),
    "the server's `model`": ("model",),
    "the form of the reply": ("response_format", "stream", "stream_format"),
}


def is_pattern(name: str) -> bool:
    return any(character in name for character in "*?[")


def is_undeclared(voice: Voice) -> bool:
    return voice.server is not None and not voice.server.declared


def matching(pattern: str, ids: Sequence[str]) -> list[str]:
    """In the order of `ids`. Raises InputError if there is none."""
    if found := [voice_id for voice_id in ids if fnmatch.fnmatchcase(voice_id.casefold(), pattern.casefold())]:
        return found
    hint = suggest(pattern, ids) + (f" There are {listed(ids, shown=12)}." if ids else "")
    raise InputError(f"the pattern {pattern!r} matches no voice.{hint}")


class Roster:
    """Faults in the recipe's `server` are added to `problems`."""

    def __init__(self, recipe: Recipe, problems: Problems) -> None:
        self._store = TakeStore(recipe.takes_folder)
        self._declared = _declared_voices(recipe, problems) if "server" in recipe.values else {}

    def describe(self, voice_id: str) -> Voice:
        """Raises InputError, with a suggestion, if there is no such voice."""
        if not (self._declared and voice_id.startswith(f"{_ENGINE}/")):
            return self._as_known(describe_voice(voice_id))
        if voice_id not in self._declared:
            hint, ids = suggest(voice_id, self._declared), ", ".join(self._declared)
            raise InputError(f"the recipe's `server` does not declare {voice_id!r}.{hint} It has {ids}.")
        return self._declared[voice_id]

    def matching(self, pattern: str) -> list[str]:
        """The ids, in the engine's own order. The engine is spelt out, so that no pattern brings in a paid one."""
        engine, slash, _ = pattern.partition("/")
        if slash and not is_pattern(engine):
            return matching(pattern, [voice.id for voice in self._listed(engine)])
        name = pattern.rpartition("/")[2]
        fitting = (e for e in engine_names() if fnmatch.filter((voice.name for voice in self._listed(e)), name))
        example = f"{engine}/{name}" if (engine := next(fitting, "")) else "kokoro/a[fm]_*"
        raise InputError(f"a pattern starts with its engine's name, as in {example!r}; {pattern!r} does not.")

    def recast(self, voice: Voice, engine: str, language: str, index: int) -> Voice:
        # Many servers answer to OpenAI's names, so an undeclared one is asked for the names that OpenAI would be.
        return self._as_known(recast(voice, engine, language, index, self._listed(engine)))

    def same_as(self, voice: Voice) -> str | None:
        """The voice that an undeclared server has shown this one to be."""
        return self._aliases.get(voice.id) if is_undeclared(voice) else None

    def warnings(self, voices: Iterable[Voice]) -> Iterator[str]:
        if any(map(is_undeclared, voices)):
            yield (
                "The openai voices come from a server other than OpenAI's, which may swap voices and drop directions. "
                "They get no gender and perform no style until the recipe declares that server under `server`."
            )
        elif self._declared and not any(voice.server for voice in voices):
            yield "No voice of the recipe's `server` is cast. List them under `voices`, or add --engine openai."

    def _listed(self, engine: str) -> list[Voice]:
        return list(self._declared.values()) if self._declared and engine == _ENGINE else engine_class(engine).voices()

    def _as_known(self, voice: Voice) -> Voice:
        if voice.engine != _ENGINE or self._declared or not self._is_redirected:
            return voice
        return replace(voice, gender=None, server=Server(declared=False))

    @functools.cached_property
    def _kept(self) -> dict[str, Record]:
        return self._store.records(_ENGINE)

    @functools.cached_property
    def _is_redirected(self) -> bool:
        """The takes that were bought outrank the environment, which may have changed since."""
        servers = {record["server"] for record in self._kept.values() if "server" in record}
        if self._aliases or servers:
            return bool(self._aliases) or servers != {"own"}
        return engine_class(_ENGINE).is_redirected()

    @functools.cached_property
    def _aliases(self) -> dict[str, str]:
        aliases: dict[str, str] = {}
        for pair in twin_keys(self._kept):
            alias, original = (self._kept[key]["voice"] for key in pair)
            while original in aliases:
                original = aliases[original]
            if not is_one_voice(self._kept, pair) and alias != original:
                aliases.setdefault(alias, original)
        return aliases


def _declared_voices(recipe: Recipe, problems: Problems) -> dict[str, Voice]:
    given = recipe.values["server"]
    server = Server(True, given.get("directions", False), given.get("model"), given.get("fields", {}))
    for name in server.fields:
        if what := next((what for what, names in _RESERVED_FIELDS.items() if name.casefold() in names), None):
            problems.append(recipe.problem(f"`{name}` would replace {what}. Remove it.", "server", "fields", name))
    voices: dict[str, Voice] = {}
    for index, entry in enumerate(given["voices"]):
        voice_id = f"{_ENGINE}/{entry['name']}"
        is_repeat = voice_id.casefold() in map(str.casefold, voices)
        # It stays listed even if it is faulty, so that no second error says that it is missing.
        voices[voice_id] = Voice(voice_id, (), None, Credit("voice", voice_id, "unknown", "unknown"), server=server)
        with problems.collecting(*recipe.place("server", "voices", index)):
            if is_repeat:
                raise InputError(f"the voice {entry['name']!r} is declared twice. Keep one.")
            voices[voice_id] = _described(voices[voice_id], given | entry)
    return voices


def _described(voice: Voice, facts: Mapping[str, Any]) -> Voice:
    if "languages" not in facts:
        raise InputError(f"{voice.name!r} has no `languages`. Give them for this voice, or for the whole server.")
    gender = facts.get("gender", "").strip().casefold()
    if gender and gender not in GENDERS:
        raise InputError(f"`gender` is female or male, not {facts['gender']!r}. Leave it out if it is neither.")
    languages = tuple(dict.fromkeys(map(language_code, as_list(facts["languages"]))))
    credit = replace(voice.credit, author=facts.get("author", "unknown"), license=license_id(facts.get("license", "")))
    return replace(voice, languages=languages, gender=GENDERS.get(gender), credit=credit)

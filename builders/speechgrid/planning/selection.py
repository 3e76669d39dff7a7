"""Choices made by hash, so that they depend on neither row order nor other rows: samples and --limit."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar

from speechgrid.core.digests import digest
from speechgrid.core.errors import InputError, suggest
from speechgrid.core.records import Voice
from speechgrid.core.values import grouped
from speechgrid.inputs.scripts import Script

Item = TypeVar("Item")
_LINK_COLUMNS = ("follows", "context")
_MAX_TURNS = 64


def draw(items: Sequence[Item], count: int | None, *key: object) -> list[Item]:
    """`count` of the items, in their own order."""
    if count is None or count >= len(items):
        return list(items)
    chosen = sorted(range(len(items)), key=lambda index: digest(key, index))[:count]
    return [items[index] for index in sorted(chosen)]


def draw_voices(voices: Sequence[Voice], sample: Mapping[str, int], *key: object) -> list[Voice]:
    if "voices_per_gender" not in sample:
        return draw(voices, sample.get("voices"), *key)
    genders = grouped(voices, lambda voice: voice.gender).items()
    drawn = {v.id for gender, alike in genders for v in draw(alike, sample["voices_per_gender"], *key, gender)}
    return [voice for voice in voices if voice.id in drawn]


def linked_script(script: Script, column: str, scripts: Mapping[str, Script]) -> Script | None:
    """The script that the `follows` or `context` column names, in this script's language if it has several."""
    name = script.columns.get(column, "").strip()
    if not name:
        return None
    found = scripts.get(f"{name}-{script.language}") or scripts.get(name)
    if found is None:
        raise InputError(script.problem(f"`{column}` names {name!r}, which is no script's id.{suggest(name, scripts)}"))
    return found


def earlier_turns(script: Script, scripts: Mapping[str, Script]) -> list[Script]:
    """The scripts that this one follows, first turn first."""
    turns = [script]
    while earlier := linked_script(turns[0], "follows", scripts):
        if len(turns) == _MAX_TURNS:
            raise InputError(script.problem(f"`follows` goes in a circle or past {_MAX_TURNS} turns. Break the chain."))
        turns.insert(0, earlier)
    return turns[:-1]


def family_key(script: Script, scripts: Mapping[str, Script]) -> str:
    """One key for a script's translations and for all turns of a dialogue, which must be drawn and split alike."""
    first = [*earlier_turns(script, scripts), script][0]
    return first.translation_id or first.id


def limited(scripts: Mapping[str, Script], limit: int | None) -> list[Script]:
    """`limit` scripts spread over tables, tasks and cues, with their translations and the scripts they depend on."""
    if limit is None:
        return list(scripts.values())
    links = {s.id: [t for c in _LINK_COLUMNS if (t := linked_script(s, c, scripts))] for s in scripts.values()}
    supporting = {target.id for targets in links.values() for target in targets}
    shuffled = sorted(scripts.values(), key=lambda script: digest(script.translation_id or script.id, script.id))
    families = grouped((s for s in shuffled if s.id not in supporting), lambda s: s.translation_id or s.id)
    levels: list[Callable[[list[Script]], str]] = [
        lambda family: family[0].table.path.name,
        lambda family: family[0].columns.get("task", ""),
        lambda family: family[0].language,
        lambda family: _first_cue(family[0]).partition(".")[0],
        lambda family: _first_cue(family[0]),
    ]
    pending = [s for family in itertools.islice(_interleaved(list(families.values()), levels), limit) for s in family]
    chosen: set[str] = set()
    while pending:
        if (script := pending.pop()).id not in chosen:
            chosen.add(script.id)
            pending += links[script.id]
    return [script for script in scripts.values() if script.id in chosen]


def _first_cue(script: Script) -> str:
    return script.cues[0].text if script.cues else ";".join(script.overrides.get("styles", ()))


def _interleaved(items: list[Item], levels: Sequence[Callable[[Item], str]]) -> Iterator[Item]:
    if not levels:
        yield from items
        return
    streams = [_interleaved(stratum, levels[1:]) for stratum in grouped(items, levels[0]).values()]
    yield from (item for turn in itertools.zip_longest(*streams) for item in turn if item is not None)

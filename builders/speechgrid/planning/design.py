"""The axes of the cross for one script: the recipe's, its table's or its row's own."""

from __future__ import annotations

import fnmatch
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from speechgrid.core.catalogue import Catalogue
from speechgrid.core.errors import InputError, Problems
from speechgrid.core.records import Request, Scene
from speechgrid.core.values import as_list
from speechgrid.inputs.recipe import KeyPath, Recipe, TableSpec
from speechgrid.inputs.scripts import Script
from speechgrid.inputs.spellings import language_code
from speechgrid.planning.cast import Cast
from speechgrid.planning.cues import Cue, Style, parse_cue, parse_scene, parse_style, recipe_scenes
from speechgrid.planning.requests import parse_requests
from speechgrid.planning.selection import draw

Value = TypeVar("Value")


@dataclass(frozen=True)
class Design:
    """The recipe's settings, or a table's. `voices` holds ids, with patterns written out.

    Without `names_styles`, the styles are those that happen to have been recorded.
    """

    voices: Sequence[str] = ()
    styles: Sequence[Style] = ((),)
    scenes: Sequence[Scene] = (Scene(),)
    cross: str = "full"
    sample: Mapping[str, int] | None = None
    prompts: Mapping[str, str] = field(default_factory=dict)
    names_styles: bool = False


def read_designs(recipe: Recipe, catalogue: Catalogue, cast: Cast, default: Design) -> dict[KeyPath, Design]:
    """The design of each table, by its key in the recipe. Raises InputError with every unknown name."""
    problems = Problems()

    def each(settings: Mapping[str, Any], place: KeyPath, parse: Callable[[Any], list[Value]]) -> list[Value]:
        parsed: list[Value] = []
        for index, entry in enumerate(as_list(settings[str(place[-1])])):
            with problems.collecting(*recipe.place(*place, index)):
                parsed += parse(entry)
        return list(dict.fromkeys(parsed))

    parsers: dict[str, Callable[[Any], list[Any]]] = {
        "voices": cast.named,
        "styles": lambda name: [parse_style(name, catalogue)],
        "scenes": lambda entry: recipe_scenes(entry, catalogue),
    }

    def overridden(design: Design, settings: Mapping[str, Any], key: KeyPath) -> Design:
        axes: dict[str, Any] = {a: each(settings, (*key, a), parse) for a, parse in parsers.items() if a in settings}
        if {"voices", "voices_per_gender"} <= settings.get("sample", {}).keys():
            problems.append(recipe.problem("give `voices` or `voices_per_gender`, not both.", *key, "sample"))
        axes["names_styles"] = design.names_styles or "styles" in settings
        if "prompt" in settings:
            axes["prompts"] = dict(each(settings, (*key, "prompt"), _prompts))
        return replace(design, **axes, **{name: settings[name] for name in ("cross", "sample") if name in settings})

    shared = overridden(default, recipe.values, ())
    tables: list[TableSpec] = [*recipe.tables("scripts"), *recipe.tables("recordings")]
    designs = {table.key: overridden(shared, table.settings, table.key) for table in tables}
    problems.raise_if_any()
    return designs


def rather_prompted(recipe: Recipe, catalogue: Catalogue) -> set[str]:
    """The attributes that the recipe would rather ask an engine for than edit. Raises InputError for a wrong name."""
    # A performance is matched in loudness to the rest, so only an edit can make it louder or quieter.
    able = [a.id for a in catalogue if "prompted" in a.origins and a.edit.keys() != {"gain_db"}]
    given = recipe.values.get("prefer_prompted", False)
    if isinstance(given, bool):
        return set(able if given else ())
    chosen: set[str] = set()
    problems = Problems()
    for index, name in enumerate(as_list(given)):
        with problems.collecting(*recipe.place("prefer_prompted", index)):
            if not (ids := fnmatch.filter(able, name.casefold() if "*" in name else catalogue.resolve(name).id)):
                raise InputError(
                    f"{name!r} names nothing that an engine can be asked for; a plain change of level is always an "
                    "edit. `build-dataset attributes` lists the attributes."
                )
            chosen.update(ids)
    problems.raise_if_any()
    return chosen


def _prompts(wordings: Mapping[str, str]) -> list[tuple[str, str]]:
    for wording in wordings.values():
        fields = set(re.findall(r"\{[^{}]*\}", wording))
        if fields - {"{request}"} != {"{text}"}:
            raise InputError(f"the prompt {wording!r} must have {{text}}, may have {{request}}, and no other field.")
    return [(language_code(language), wording) for language, wording in wordings.items()]


@dataclass(frozen=True)
class Axes:
    """One script's axes. `cues` maps each delivery to the columns that belong to it."""

    cues: Mapping[Cue, Mapping[str, str]]
    scenes: Sequence[Scene]
    one_factor: bool
    requests: Sequence[tuple[Request, ...]]

    def size(self) -> int:
        """At most this many clips a voice, counted without crossing anything."""
        crossed = sum(map(self._crosses, self.cues))
        return (crossed * len(self.scenes) + len(self.cues) - crossed) * len(self.requests)

    def cells(self) -> dict[Cue, Mapping[str, str]]:
        cells = {}
        for cue, columns in self.cues.items():
            for scene in self.scenes if self._crosses(cue) else [cue.scene]:
                cell = Cue(cue.style, scene, cue.two_speakers)
                cells[cell] = self.cues.get(cell, columns)
        return cells

    def _crosses(self, cue: Cue) -> bool:
        return cue.scene == Scene() and not (self.one_factor and cue != Cue())


def script_axes(script: Script, design: Design, catalogue: Catalogue, *key: object) -> Axes:
    """`key` decides what the script draws, where the design samples."""
    sample = design.sample or {}
    cues: dict[Cue, Mapping[str, str]] = {}
    for entry in script.cues:
        if (cue := parse_cue(entry.text, catalogue)) in cues:
            raise InputError(f"the cue {entry.text!r} is there twice. Keep one.")
        cues[cue] = entry.columns
    if cues:
        cues = {Cue(): {}, **cues}
    elif "styles" in script.overrides:
        cues = {Cue(parse_style(name, catalogue)): {} for name in script.overrides["styles"]}
    else:
        cues = {Cue(style): {} for style in _sampled(design.styles, (), sample.get("styles"), key, "styles")}
    if "scenes" in script.overrides:
        scenes = list(dict.fromkeys(parse_scene(name, catalogue) for name in script.overrides["scenes"]))
    else:
        # A sound's SNR steps are drawn together.
        kinds = list(dict.fromkeys(map(_without_snr, design.scenes)))
        drawn = _sampled(kinds, Scene(), sample.get("scenes"), key, "scenes")
        scenes = [scene for scene in design.scenes if _without_snr(scene) in drawn]
    word = script.columns.get("word", "").strip() or None
    if word and word.casefold() not in script.text.casefold():
        raise InputError(f"`word` is {word!r}, which is not in the text. Write it as the text does.")
    requests = [parse_requests(text, catalogue, word) for text in script.overrides.get("requested", ())]
    return Axes(cues, scenes, design.cross == "one_factor", list(dict.fromkeys(requests)) or [()])


def _without_snr(scene: Scene) -> Scene:
    return replace(scene, snr_db=None)


def _sampled(values: Sequence[Value], baseline: Value, count: int | None, *key: object) -> list[Value]:
    drawn = draw([value for value in values if value != baseline], count, *key)
    return [value for value in values if value == baseline or value in drawn]

"""What every kind of task reads and writes."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from speechgrid.core.digests import digest
from speechgrid.core.errors import InputError, suggest
from speechgrid.core.records import Evidence, strength
from speechgrid.core.values import as_list, grouped
from speechgrid.inputs.scripts import joined, text_parts
from speechgrid.inputs.spellings import language_code
from speechgrid.planning.cues import parse_scene, parse_style, style_name
from speechgrid.planning.records import TASK_FIELDS, Clip, Plan
from speechgrid.planning.requests import phrase_requests
from speechgrid.tasks.media import ClipAudio

_WORDED_SETTINGS = ("question", "options", "choices", "rubric", "system_prompt")


@dataclass(frozen=True, slots=True)
class TaskRow:
    split: str
    values: dict[str, Any]


def opaque_id(prefix: str, *identity: object) -> str:
    return prefix + digest(*identity)[:15]


@dataclass(frozen=True, eq=False)
class Task:
    """One entry of a recipe's `tasks`, with the clips it can draw on. `left_out` counts rows it cannot make, by why."""

    settings: Mapping[str, Any]
    plan: Plan
    kept: Mapping[str, Clip]
    left_out: Counter[str] = field(default_factory=Counter)

    @cached_property
    def clips(self) -> list[Clip]:
        """The kept clips that `where` admits."""
        where = self.settings.get("where", {})
        wanted = {name: {self._as_stored(name, value) for value in as_list(values)} for name, values in where.items()}
        return [c for c in self.kept.values() if all(c.cell(name) in values for name, values in wanted.items())]

    @cached_property
    def by_script(self) -> Mapping[str, list[Clip]]:
        """Every kept clip, whether `where` admits it or not."""
        return defaultdict(list, grouped(self.kept.values(), lambda clip: clip.script_id))

    def same_split(self, script_id: str, clip: Clip) -> list[Clip]:
        """The script's clips that may be played in a row about `clip`."""
        return [other for other in self.by_script[script_id] if other.split == clip.split]

    def admits(self, evidence: Evidence | None) -> bool:
        return evidence is None or strength(evidence) >= strength(self.settings.get("min_evidence", "none"))

    def credible_clips(self) -> list[Clip]:
        """The admitted clips whose every cue has the task's `min_evidence`."""
        return [clip for clip in self.clips if self.admits(clip.evidence_of(clip.cue_ids))]

    def name_for(self, clip: Clip) -> str:
        return self.settings.get("task") or clip.cell("task") or self.settings["config"]

    def row(self, clip: Clip, group: object, *variant: object, **values: Any) -> TaskRow:
        """A row about a clip. `group` identifies its words and question, and `variant` tells rows of one clip apart."""
        task = values.pop("task", None) or self.name_for(clip)
        group_id = opaque_id("g", self.settings["config"], task, group)
        common = {
            "id": opaque_id("r", group_id, clip.id, variant),
            "task": task,
            "audio": ClipAudio.of(clip),
            "clip_id": clip.id,
            "group_id": group_id,
            "script_id": clip.script_id,
            "language": clip.language,
        }
        return TaskRow(clip.split, common | values)

    def is_by_language(self, name: str) -> bool:
        given = self.settings.get(name)
        # Plain `options` are a mapping too, from each wording to its cues.
        return isinstance(given, dict) and (name != "options" or any(isinstance(v, dict) for v in given.values()))

    def setting(self, name: str, language: str) -> Any:
        """A worded setting, for rows in this language. It is given once for all languages, or once for each."""
        if not self.is_by_language(name):
            return self.settings.get(name)
        if language not in (wordings := self._by_language[name]):
            raise InputError(
                f"this task's `{name}` has no {language!r} wording. Add one, or use `where: {{language: ...}}`."
            )
        return wordings[language]

    @cached_property
    def _by_language(self) -> dict[str, dict[str, Any]]:
        given = {name: self.settings[name] for name in _WORDED_SETTINGS if self.is_by_language(name)}
        if not all(isinstance(options, dict) for options in given.get("options", {}).values()):
            raise InputError("`options` mixes languages and options. Put every option under its language.")
        return {name: {language_code(key): value for key, value in each.items()} for name, each in given.items()}

    def wording(self, name: str, clip: Clip) -> str | None:
        """The clip's own column of this name, or else the task's wording with its `{column}` fields filled."""
        language = clip.language

        def filled(match: re.Match[str]) -> str:
            if match[1] == "request":
                if "requested" not in clip.script.overrides:
                    return ""
                return phrase_requests(
                    clip.requested, self.plan.catalogue, language if self.is_by_language(name) else "en"
                )
            if match[1] == "text":
                return joined(text_parts(clip.script.text), language)
            return clip.cell(match[1]) if match[1] in self._columns else match[0]

        return clip.cell(name) or re.sub(r"\{(\w+)\}", filled, self.setting(name, language) or "") or None

    @cached_property
    def _columns(self) -> set[str]:
        holders: list[Any] = [*self.plan.recordings, *self.plan.scripts.values()]
        holders += [cue for script in self.plan.scripts.values() for cue in script.cues]
        return {*TASK_FIELDS, *(name for holder in holders for name in holder.columns)}

    def _as_stored(self, name: str, value: str) -> str:
        """A `where` value as clips spell it. A misspelling would otherwise match nothing, and say nothing."""
        if name not in self._columns:
            raise InputError(f"`where` names {name!r}, which no table has.{suggest(name, self._columns)}")
        if name == "style":
            return style_name(parse_style(value, self.plan.catalogue))
        if name == "scene":
            return parse_scene(value, self.plan.catalogue).name
        if name == "language":
            return language_code(value)
        if name in ("table", "script_id"):
            scripts = self.plan.scripts
            known = {script.table.path.stem for script in scripts.values()} if name == "table" else scripts
            if value not in known:
                raise InputError(f"`where` names no {name} of this recipe: {value!r}.{suggest(value, known)}")
        return value

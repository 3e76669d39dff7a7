"""The light record of one clip, and how a row of anyone's table becomes one."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from speechgrid.core.digests import digest
from speechgrid.core.errors import InputError, suggest

Row = Mapping[str, Any]

# The usual names of each column, likeliest first.
_USUAL_NAMES = {
    "id": ("id", "clip_id", "utterance_id", "utt_id", "uid"),
    "text": ("text", "sentence", "transcription", "transcript", "normalized_text", "prompt"),
    "language": ("language", "lang", "locale"),
    "voice": ("voice", "speaker", "speaker_id", "client_id", "actor"),
    "label": ("label", "style", "emotion", "class", "category", "intent"),
    "group": ("group_id", "group", "script_id"),
    "license": ("license", "licence"),
}
# Read with the audio when they are needed, since they would fill memory.
BULKY_COLUMNS = ("words", "segments", "credits")
# What a model is given beside the clip, so that the same samples may rightly come twice.
_CONTEXT = re.compile(
    r"context|follows|image|picture|system_prompt|question|instruction|choices|options", re.IGNORECASE
)
_FACTORS = ("gender", "sex", "age", "accent", "session", "source", "microphone", "device", "noise", "room")
_OWN_COLUMNS = frozenset({"labels", "requested", "reference_id", "style", "scene"})


@dataclass(frozen=True, slots=True)
class Label:
    id: str
    origin: str
    evidence: str


@dataclass(frozen=True, slots=True, eq=False)
class Clip:
    """`label` is the class that is audited: the `--label` column, or else the style (with the scene, if any).

    `group` joins the clips that should differ only in their label. `labels` is what is said to be heard; another
    dataset's label is `declared`. `requested` reads `id`, `id>to:transition` or `id(word)`. Unknown text is "".
    `context` stands for whatever else the model is given, and `factors` holds columns such as `session`.
    """

    id: str
    config: str
    split: str
    text: str
    language: str
    voice: str
    script_id: str
    group: str
    label: str | None
    labels: tuple[Label, ...]
    requested: tuple[str, ...]
    style: str
    scene: str
    reference_id: str | None
    varied: str | None
    translation_id: str | None
    sound_id: str | None
    license: str | None
    snr_db: float | None
    duration_s: float | None
    loudness_lufs: float | None
    measurements: Mapping[str, float]
    context: str = ""
    factors: tuple[tuple[str, str], ...] = ()


def find_column(names: Iterable[str], wanted: str) -> str | None:
    return next((name for name in names if _plain(name) == _plain(wanted)), None)


def cell_text(value: Any) -> str:
    """Any cell as text, with "" for an empty one."""
    if value is None or value != value:
        return ""
    text = json.dumps(value, ensure_ascii=False, default=str) if isinstance(value, list | dict) else str(value)
    return text.strip()


def cell_number(value: Any) -> float | None:
    try:
        return float(value) if cell_text(value) else None
    except (TypeError, ValueError):
        return None


def require_columns(names: Collection[str], **asked: str | None) -> None:
    """Raises InputError unless the columns that `--label` and `--group` name are there."""
    missing = [
        f"--{flag}: no column {name!r}.{suggest(name, names)} There are: {', '.join(sorted(names))}."
        for flag, name in asked.items()
        if name is not None and find_column(names, name) is None
    ]
    if missing:
        raise InputError(*missing)


class ClipReader:
    """Makes clips of the rows of one table. `roles` says which column plays which part."""

    def __init__(self, names: Collection[str], label: str | None, group: str | None) -> None:
        asked = {"label": label, "group": group}
        self.roles: dict[str, str] = {}
        for role, usual in _USUAL_NAMES.items():
            candidates = [name] if (name := asked.get(role)) else usual
            if found := next(filter(None, (find_column(names, candidate) for candidate in candidates)), None):
                self.roles[role] = found
        self.own = set(names) >= _OWN_COLUMNS
        self._own_label, self._own_group = self.own and not label, self.own and not group
        others = [name for name in names if name not in self.roles.values()]
        self._context = [name for name in others if _CONTEXT.match(name)]
        self._factors = [name for name in others if _plain(name) in _FACTORS]
        self._shared: dict[Any, Any] = {}

    def clip(self, row: Row, clip_id: str, config: str, split: str) -> Clip:
        def role(name: str) -> str:
            return cell(self.roles.get(name, ""))

        def cell(name: str) -> str:
            return sys.intern(cell_text(row.get(name)))

        label, group = role("label"), role("group")
        requested = tuple(sorted(_request(each) for each in _records(row, "requested")))
        labels = tuple(
            Label(*(cell_text(e.get(k)) for k in ("id", "origin", "evidence"))) for e in _records(row, "labels")
        )
        if self._own_label and cell("scene") != "clean":
            label = sys.intern(f"{label} in {cell('scene')}")
        if self._own_group or ("group" not in self.roles and role("text")):
            group = sys.intern(" / ".join(filter(None, (cell("script_id") or role("text"), role("voice"), *requested))))
        if label and not self.own:
            labels = (Label(label, "declared", "none"),)
        measured = (
            (sys.intern(cell_text(m.get("name"))), cell_number(m.get("value"))) for m in _records(row, "measurements")
        )
        context = [(name, cell(name)) for name in self._context if cell(name)]
        factors = tuple((name, cell(name)) for name in self._factors if cell(name))
        return Clip(
            id=clip_id,
            config=config,
            split=cell("split") or split,
            text=role("text"),
            language=role("language"),
            voice=role("voice"),
            script_id=cell("script_id") or role("text"),
            group=group or clip_id,
            label=label or None,
            labels=self._shared.setdefault(labels, labels),
            requested=self._shared.setdefault(requested, requested),
            style=cell("style") if self.own else label,
            scene=cell("scene") or "clean",
            reference_id=cell("reference_id") or None,
            varied=cell("varied") or None,
            translation_id=cell("translation_id") or None,
            sound_id=cell("sound_id") or None,
            license=role("license") or None,
            snr_db=cell_number(row.get("snr_db")),
            duration_s=cell_number(row.get("duration_s")),
            loudness_lufs=cell_number(row.get("loudness_lufs")),
            measurements={name: value for name, value in measured if value is not None},
            context=digest(context)[:16] if context else "",
            factors=self._shared.setdefault(factors, factors),
        )


def _plain(name: str) -> str:
    return "_".join(name.casefold().replace("-", " ").split())


def _records(row: Row, name: str) -> list[Row]:
    cell = row.get(name)
    return [each for each in cell if isinstance(each, dict)] if isinstance(cell, list) else []


def _request(request: Row) -> str:
    forms = {"id": "{}", "to": ">{}", "transition": ":{}", "word": "({})"}
    return "".join(form.format(request[name]) for name, form in forms.items() if request.get(name))

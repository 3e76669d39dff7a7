"""Which column of anyone's table plays which part, and how a row becomes a clip."""

from __future__ import annotations

import re
import sys
from collections.abc import Collection, Iterable
from dataclasses import replace

from speechgrid.core.clips import ClipRecord, Label
from speechgrid.core.digests import digest
from speechgrid.core.errors import InputError, suggest
from speechgrid.core.records import CLEAN
from speechgrid.core.values import Row, cell_text

# The usual names of each column, likeliest first.
AUDIO_NAMES = ("audio", "file_name", "file", "filename", "audio_path", "path", "wav")
_USUAL_NAMES = {
    "id": ("id", "clip_id", "utterance_id", "utt_id", "uid"),
    "text": ("text", "sentence", "transcription", "transcript", "normalized_text", "prompt"),
    "language": ("language", "lang", "locale"),
    "voice": ("voice", "speaker", "speaker_id", "client_id", "actor"),
    "label": ("label", "style", "emotion", "class", "category", "intent"),
    "group": ("group_id", "group", "script_id"),
    "license": ("license", "licence"),
}
# What a model is given beside the clip, so that the same samples may rightly come twice.
_CONTEXT = re.compile(
    r"context|follows|image|picture|system_prompt|question|instruction|choices|options", re.IGNORECASE
)
_FACTORS = ("gender", "sex", "age", "accent", "session", "source", "microphone", "device", "noise", "room")
_OWN_COLUMNS = frozenset({"labels", "requested", "reference_id", "style", "scene"})


def find_column(names: Iterable[str], *wanted: str) -> str | None:
    """The first of the wanted columns that is there, whatever its case and spacing."""
    spellings = {_plain(name): name for name in reversed(list(names))}
    return next((spellings[name] for name in map(_plain, wanted) if name in spellings), None)


def column_roles(names: Collection[str], **named: str | None) -> dict[str, str]:
    """The column for each role: the one `named` for it, or else one with a usual name."""
    found = {r: find_column(names, *([n] if (n := named.get(r)) else usual)) for r, usual in _USUAL_NAMES.items()}
    return {role: column for role, column in found.items() if column}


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
    """Makes clips of the rows of one table. Of its other columns, they keep only factors such as `session`.

    In our own tables, a clip's `label` is its style and scene. Another dataset's label counts as `declared`.
    """

    def __init__(self, names: Collection[str], label: str | None, group: str | None) -> None:
        self.roles = column_roles(names, label=label, group=group)
        self.own = set(names) >= _OWN_COLUMNS
        self._own_label, self._own_group = self.own and not label, self.own and not group
        others = [name for name in names if name not in self.roles.values()]
        self._respelt = {_plain(name): name for name in names if _plain(name) not in names}
        self._context = [name for name in others if _CONTEXT.match(name)]
        self._factors = [name for name in others if _plain(name) in _FACTORS]

    def clip(self, row: Row, clip_id: str, config: str, split: str) -> ClipRecord:
        row = {**row, **{plain: row.get(name) for plain, name in self._respelt.items()}}

        def cell(name: str) -> str:
            return sys.intern(cell_text(row.get(name)).strip())

        given = {role: cell(self.roles.get(role, "")) for role in _USUAL_NAMES}
        label, group = given.pop("label"), given.pop("group")
        given |= {"id": clip_id, "script_id": cell("script_id") or given["text"], "split": cell("split") or split}
        clip = ClipRecord.from_row(row, **given, config=config, style=cell("style") if self.own else label)
        if self._own_label and clip.scene != CLEAN:
            label = f"{label} in {clip.scene}"
        if self._own_group or ("group" not in self.roles and clip.text):
            group = " / ".join(filter(None, (clip.script_id, clip.voice, *sorted(map(str, clip.requested)))))
        context = [(name, cell(name)) for name in self._context if cell(name)]
        return replace(
            clip,
            labels=(Label(label, "declared"),) if label and not self.own else clip.labels,
            label=sys.intern(label) or None,
            group=sys.intern(group) or clip_id,
            context=digest(context)[:16] if context else "",
            columns={name: cell(name) for name in self._factors if cell(name)},
        )


def _plain(name: str) -> str:
    return "_".join(name.casefold().replace("-", " ").split())

"""The recording sheet: takes still missing, with directions for the speaker."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

from speechgrid.core.catalogue import Attribute
from speechgrid.core.digests import digest
from speechgrid.core.errors import InputError
from speechgrid.inputs.tables import write_table
from speechgrid.planning.cues import style_name
from speechgrid.planning.records import Plan

_COLUMNS = ("file", "text", "speaker", "style", "language", "directions")
_PLAIN = "Say it in your everyday voice."


def recording_sheet(plan: Plan) -> list[dict[str, str]]:
    """Rows in the form of a recordings table, so that the sheet becomes one once its files exist."""
    rows = []
    for utterance in sorted(plan.missing_takes, key=lambda utterance: utterance.voice.id):
        style = style_name(utterance.performed)
        rows.append(
            {
                "file": f"take_{digest(utterance.voice.id, utterance.text, style)[:10]}.wav",
                "text": utterance.text,
                "speaker": utterance.voice.name,
                "style": style,
                "language": utterance.language,
                "directions": " ".join(map(_direction, utterance.performed)) or _PLAIN,
            }
        )
    return rows


def write_sheet(path: Path, rows: Sequence[Mapping[str, str]]) -> None:
    if path.exists():
        raise InputError(f"{path} exists, and --sheet does not write over a file. Name another.")
    write_table(path, rows, _COLUMNS)


def _direction(attribute: Attribute) -> str:
    manner = attribute.instruction.get("en", f"as: {attribute.names['en']}").replace("{word}", "of your choice")
    return f"Say it {manner}. {attribute.definition}"

"""Writes a finished draft as a recipe, its tables and the list of defects."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

import yaml

from speechgrid.core.errors import InputError
from speechgrid.core.messages import printable
from speechgrid.core.records import NEUTRAL, Voice
from speechgrid.formats.draft import Draft, questions_table
from speechgrid.formats.folders import write_file
from speechgrid.inputs.tables import write_table
from speechgrid.voices.registry import engine_class

DEFECTS = "defects.csv"
SCRIPTS, RECORDINGS = "scripts.csv", "recordings.csv"
_LOCAL_ENGINES = ("piper", "kokoro", "espeak")


def write_recipe_files(draft: Draft, name: str) -> None:
    attribution, terms = draft.attribution, draft.license
    recipe: dict[str, Any] = {"name": name, "version": "0.1.0", "license": terms}
    recipe["sources"] = [_filled({**asdict(attribution), "license": terms})]
    recipe |= {"scripts": SCRIPTS, "recordings": draft.recordings and RECORDINGS, "voices": _cast(draft)}
    recipe |= {"attributes": list(draft.attributes.values()), "tasks": draft.tasks}
    text = yaml.safe_dump(_filled(recipe), sort_keys=False, allow_unicode=True, width=120)
    for key, value in draft.settings.items():
        # Lists may be long, and go on few lines. With a lone number, that style would put the key itself in braces.
        flow_style = None if isinstance(value, dict | list) else False
        text += yaml.safe_dump(
            {key: value}, sort_keys=False, allow_unicode=True, width=120, default_flow_style=flow_style
        )
    write_file(draft.folder / "recipe.yaml", text + "".join(f"{line}\n" for line in draft.comments))

    # The source labelled its audio, and does not say that a person performed it.
    credit = {"label_origin": "declared", "license": terms, "author": attribution.author}
    tables = {
        SCRIPTS: list(draft.scripts.values()),
        RECORDINGS: [{**credit, **row} for row in draft.recordings],
        **{questions_table(config): list(rows.values()) for config, rows in draft.questions.items()},
    }
    for table, rows in tables.items():
        if rows:
            filled = [_filled(row) for row in rows]
            columns = dict.fromkeys(["file"] * (table == RECORDINGS) + [key for row in filled for key in row])
            write_table(draft.folder / table, filled, list(columns))


def write_defects(draft: Draft) -> None:
    # A file's name may be in no encoding.
    defects = (
        {"kind": d.kind, "file": printable(d.place.file), "row": d.place.row, "message": printable(d.message)}
        for d in draft.defects
    )
    write_table(draft.folder / DEFECTS, defects, ["kind", "file", "row", "message"])


def _cast(draft: Draft) -> list[str]:
    """The recipe's voices. Beside recordings, only the scripts that have none get a voice, in their own row."""
    recorded = {row["script_id"] for row in draft.recordings}
    unrecorded = [script for script in draft.scripts.values() if script["id"] not in recorded]
    voices = {language: _voice(language) for language in sorted({script["language"] for script in unrecorded})}
    if not recorded:
        return list(dict.fromkeys(voices.values()))
    for script in unrecorded:
        script |= {"voice": voices[script["language"]], "styles": [NEUTRAL]}
    # A row's `styles` overrides the recipe's, so it is written only where the scripts differ.
    if len({frozenset(script.get("styles", ())) for script in draft.scripts.values()}) == 1:
        for script in draft.scripts.values():
            script.pop("styles", None)
    return []


def _voice(language: str) -> str:
    """A local voice, with a stated licence if there is one: an unknown one would become the clips' licence."""
    speakers: list[Voice] = []
    for engine in _LOCAL_ENGINES:
        speakers += [voice for voice in engine_class(engine).voices() if language in voice.languages]
        if licensed := [voice for voice in speakers if voice.credit.license != "unknown"]:
            return licensed[0].id
    if not speakers:
        raise InputError(f"no local voice speaks {language!r}. Check --language and the source's language codes.")
    return speakers[0].id


def _filled(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value not in (None, "", [], {})}

"""A corpus of recorded speech, as it is distributed."""

from __future__ import annotations

import contextlib
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from rapidfuzz.distance import Levenshtein

from speechgrid.core.catalogue import bundled_catalogue
from speechgrid.core.errors import InputError, ServiceError, SetupError
from speechgrid.core.records import NEUTRAL
from speechgrid.core.values import grouped
from speechgrid.corpora.cards import card_config
from speechgrid.corpora.columns import column_roles
from speechgrid.corpora.data_files import DataFile
from speechgrid.corpora.layouts import corpus_files, own_tables, part_of
from speechgrid.corpora.readers import patterns
from speechgrid.formats.corpus_splits import division, keep_splits
from speechgrid.formats.corpus_tasks import add_label_task
from speechgrid.formats.draft import Attribution, Cells, Draft, StoredAudio
from speechgrid.formats.source_rows import SourceRow, SourceRows
from speechgrid.inputs.scripts import clean_text, id_from_text

ATTRIBUTION = Attribution("corpus", "unknown", "unknown")
KEYS = dict.fromkeys(
    ("text", "audio", "id", "language", "speaker", "gender", "license", "author", "style", "script", "split"), ""
)
# These say what is meant, and not how it sounds: the intent `slow` is no pace.
_NOT_DELIVERY = ("intent", "category")
_TAKES_HEARD = 3
_TAKES_FOR_LANGUAGE = 5
_SCENES_HINT = [
    "",
    "# To cross every take with noise, remove the # and the space after it from:",
    "# scenes: [clean, {sound: rain, snr_db: [10, 0]}]",
]
_SPLITS_HINT = [
    "",
    "# To test on speakers who are kept out of training:",
    "# splits: {by: voice, shares: {train: 0.75, test: 0.25}}",
]


@dataclass
class _Take:
    row: SourceRow
    audio: StoredAudio
    text: str
    language: str = ""


def read(draft: Draft) -> None:
    options = draft.options
    if options.pattern is None:
        files = corpus_files(draft.source, options.layout)
    elif not (files := patterns.read(draft.source, options.pattern)):
        raise InputError(f"{draft.source.path} holds no audio file. Name the corpus's folder, unpacked.")
    # A card's configs may hold the same takes, as `all` does.
    listed = card_config(draft.source.metadata, options.config) if len({file.config for file in files}) > 1 else {}
    rows = SourceRows(draft, part_of(files, listed.get("config_name") or options.config, options.split), corpus=True)
    takes = list(_takes(draft, rows))
    rows.heard_language = _heard_language(draft, [take for take in takes if not rows.stated_language(take.row)])
    _transcribe(draft, rows, [take for take in takes if not take.text])
    _add_takes(draft, rows, takes)
    rows.finish()
    if not (options.layout or options.pattern) and files[0].acted and draft.recordings:
        _compare_with_tables(draft, files)
    draft.add_task("transcription", "transcription")
    add_label_task(draft)
    draft.comments += _SCENES_HINT
    if not keep_splits(draft) and len({take["speaker"] for take in draft.recordings}) > 1:
        draft.comments += _SPLITS_HINT


def _takes(draft: Draft, rows: SourceRows) -> Iterator[_Take]:
    for row in rows:
        with draft.leaving_out(row.record.place):
            if not row.keys["audio"]:
                raise InputError(f"it has no audio. Pass --key audio=KEY, or use `import hf`. {row.record.keys_hint()}")
            # Repeat takes are numbered by file name, which so keeps the source's order.
            audio = rows.stored_audio(row, re.sub(r"[^A-Za-z0-9_-]", "_", row["id"])[-40:] + "-" * bool(row["id"]))
            if not (row["text"] or draft.options.transcribe):
                beside = "Put its words in a .txt file of the same name" if row.file.acted else "Pass --key text=KEY"
                raise InputError(f"it has no transcript. {beside}, or pass --transcribe. {row.record.keys_hint()}")
            yield _Take(row.light(), audio, row["text"])


def _heard_language(draft: Draft, takes: list[_Take]) -> str | None:
    """The one language that Whisper hears throughout the corpus, unless the characters of its texts can tell it."""
    heard: set[str | None] = set()
    # Without the model, as on a machine that is offline, the import still reports what it assumes.
    with contextlib.suppress(ServiceError, SetupError):
        for take in takes[:: max(1, math.ceil(len(takes) / _TAKES_FOR_LANGUAGE))]:
            heard.add(draft.language_heard(take.audio, take.text))
            if len(heard) > 1 or heard & {None, "en"} or ("zh" in heard and take.text):
                return None
    return next(iter(heard), None)


def _transcribe(draft: Draft, rows: SourceRows, takes: list[_Take]) -> None:
    """Takes of one script get one text: of a few that Whisper hears, the one that is most like the others."""
    for same in grouped(takes, lambda t: (t.row["script"] or id(t), t.row["language"])).values():
        place = same[0].row.record.place
        with draft.leaving_out(place):
            language = rows.stated_language(same[0].row) or rows.heard_language or "en"
            plainest = sorted(same, key=lambda take: take.row["style"].casefold() != NEUTRAL)[:_TAKES_HEARD]
            heard = [draft.heard(take.audio, language) for take in plainest]
            text = min(heard, key=lambda one: sum(Levenshtein.distance(one, other) for other in heard))
            draft.report("no_transcript", place, f"The source has no transcript. Whisper heard {text[:120]!r}.")
            for take in same:
                take.text, take.row.cells["text_origin"] = text, "whisper"


def _add_takes(draft: Draft, rows: SourceRows, takes: list[_Take]) -> None:
    usable = []
    for take in takes:
        with draft.leaving_out(take.row.record.place):
            take.text, take.language = clean_text(take.text), rows.language(take.row, take.text)
            usable.append(take)
    # A recipe places whole voices or whole scripts. Where the source parts both, each split gets its own scripts.
    by_split = division([(take.row.speaker, take.row.cells["source_split"]) for take in usable]) is None
    scripts: dict[object, str] = {}
    for take in usable:
        row, said = take.row, (take.text, take.language)
        # Two nameless speakers' takes would pass for one person's.
        key = (said, row.cells["source_split"] * by_split, row["speaker"] != "" or row.file.acted or id(take))
        if key not in scripts:
            names = (row["script"], id_from_text(*said), f"{id_from_text(*said)}-{len(scripts) + 1}")
            name = next(name for name in names if name and "_".join(name.split()) not in draft.scripts)
            scripts[key] = draft.add_transcript(row.record.place, name, *said)
        cells: Cells = row.take_cells | ({"label_origin": "recorded"} if row.file.acted else {})
        style = _style(draft, row) if row["style"] else rows.style(row)
        if votes := cells.get("rating_votes") if row.file.acted else None:
            cells["rating_votes"] = re.sub(r"\w+(?==)", lambda answer: _emotion(draft, answer[0]), votes)
        draft.add_recording(scripts[key], take.audio, row.speaker, style, **cells)


def _style(draft: Draft, row: SourceRow) -> str:
    """A label that the catalogue lacks becomes the recipe's own attribute."""
    label, column, catalogue = row["style"], row.keys["style"].casefold(), bundled_catalogue()
    known = len(draft.attributes)
    if column in _NOT_DELIVERY:
        return draft.own_attribute(column, label)
    if "+" in label and all(part in catalogue for part in label.split("+")):
        return label
    style = _emotion(draft, label) if column == "emotion" else draft.recorded_style(label)
    if len(draft.attributes) > known and not row.file.provenance:
        fix = "To mean one of the catalogue's, change the `style` column and the task's options."
        draft.report("unlisted_value", row.record.place, f"The label {label!r} is now the recipe's own {style}. {fix}")
    return NEUTRAL if style == "emotion.neutral" else style


def _emotion(draft: Draft, label: str) -> str:
    if label.casefold() == NEUTRAL:
        return NEUTRAL
    found = (bundled_catalogue().matches(label, dimension) for dimension in ("emotion", "state", "attitude"))
    return next((matches[0].id for matches in found if len(matches) == 1), "") or draft.own_attribute("emotion", label)


def _compare_with_tables(draft: Draft, files: list[DataFile]) -> None:
    """The names were read in place of any table in the folder, which someone may have corrected."""
    named = {PurePosixPath(record.place.file).name: record for file in files for record in file.records()}
    for table in (table for table in own_tables(draft.source) if not table.is_columnar):
        roles = column_roles(table.columns)
        for record in table.records():
            take = named.get(PurePosixPath(record.text(table.audio_column or "")).name)
            for role, column in (("text", "text"), ("label", "emotion")) if take else ():
                theirs, ours = record.text(roles.get(role, "")), take.text(column) if take else ""
                if theirs and _meaning(theirs) != _meaning(ours):
                    message = (
                        f"It has {theirs!r}, but {ours!r} was read from the name. To prefer it, use --layout table."
                    )
                    draft.report("table_differs", record.place, message)


def _meaning(cell: str) -> str:
    found = bundled_catalogue().matches(cell, "emotion")
    return found[0].id if found else re.sub(r"\W", "", cell.casefold())

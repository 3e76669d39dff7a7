"""S2S-Arena: a tree of queries by task, with rows in JSON files if there are any."""

from __future__ import annotations

import re
from pathlib import PurePosixPath

from speechgrid.core.errors import InputError
from speechgrid.core.records import NEUTRAL
from speechgrid.core.values import grouped
from speechgrid.corpora.folder import JSON_SUFFIXES
from speechgrid.corpora.records import Place, Record
from speechgrid.formats.draft import Attribution, Cells, Draft, as_json
from speechgrid.formats.folders import CREDITS
from speechgrid.inputs.audio_files import AUDIO_SUFFIXES
from speechgrid.inputs.spellings import language_code

ATTRIBUTION = Attribution(
    "S2S-Arena", "FreedomIntelligence", "cc-by-nc-sa-4.0", "https://github.com/FreedomIntelligence/S2S-Arena"
)
_KEPT = ("task", "task_description", "category", "level")
KEYS = {"id": "id", "audio": "input_path", "text": "text", "language": "language", "answer": "references"}
KEYS |= {name: name for name in _KEPT}
_CUE = re.compile(r"\[(\w+)[:：]\s*([^\]]+)\]\s*")
_NOISY_COPY = re.compile(r".*\d_([A-Z][A-Za-z]+)_\d+")


def read(draft: Draft) -> None:
    tables = [name for name in draft.source.names if name.endswith(JSON_SUFFIXES) and name != CREDITS]
    files = [name for name in draft.source.names if name.lower().endswith(AUDIO_SUFFIXES)]
    # The benchmark's site keeps the models' replies beside the queries.
    queries = [name for name in files if "output" not in PurePosixPath(name).parts]
    by_path = grouped(queries, _under_input)
    seen: set[tuple[str, ...]] = set()
    for record in draft.records(tables):
        said = tuple(record.text(draft.keys[key]) for key in ("audio", "id", "text"))
        if said not in seen:  # A file of votes repeats each query.
            seen.add(said)
            with draft.leaving_out(record.place):
                _read_query(draft, record, by_path.get(_under_input(said[0]), []))
    described = {_under_input(said[0]) for said in seen}
    for name in (name for name in queries if _under_input(name) not in described):
        path = PurePosixPath(_under_input(name))
        row = {
            draft.keys["id"]: "_".join(path.with_suffix("").parts),
            draft.keys["task"]: path.parts[:-1] and path.parts[0],
        }
        with draft.leaving_out(Place(name), "The file, which no row describes,"):
            _read_query(draft, Record(Place(name), row), [name])
    draft.add_task("queries", "conversation")


def _under_input(name: str) -> str:
    """Rows say `input/irony/irony1.wav`. The dataset has no `input` folder, and the site has it deeper down."""
    return ("/" + name.replace("\\", "/")).rpartition("/input/")[2].removeprefix("/")


def _read_query(draft: Draft, record: Record, files: list[str]) -> None:
    original = record.text(draft.keys["text"])
    text = original
    labels: list[str] = []
    while match := _CUE.match(text):
        text, labels = text[match.end() :], [*labels, f"{match[1]}.{match[2].strip()}"]
    answers = record.items(draft.keys["answer"])
    cells: Cells = {name: record.text(draft.keys[name]) for name in _KEPT} | {
        "references": answers and as_json(answers)
    }
    named = record.text(draft.keys["language"])
    if len(files) > 1:
        raise InputError(f"its audio could be {' or '.join(files)}.")
    if not files:
        if not text:
            raise InputError(f"it has neither audio nor text. {record.keys_hint()}")
        if labels:
            raise InputError(f"its audio, which is labelled {', '.join(labels)}, is not in the source.")
        language = language_code(named) if named else draft.language_of(text)
        draft.add_script(record.place, record.text(draft.keys["id"]), text, language, **cells)
        draft.report("no_audio", record.place, "Its audio is not in the source. A synthetic voice will say the text.")
        return
    audio = draft.store_audio(draft.source.media(files[0]))
    text, heard = draft.words_of(record, text, audio)
    language = language_code(named) if named else draft.language_of(text)
    cells |= {**heard, "original_text": original if labels else ""}
    if noise := _NOISY_COPY.fullmatch(PurePosixPath(files[0]).stem):
        labels.append(f"sound.{noise[1]}")
    script_id = draft.add_transcript(record.place, record.text(draft.keys["id"]), text, language, **cells)
    styles = sorted({draft.recorded_style(label) for label in labels} - {NEUTRAL})
    draft.add_recording(script_id, audio, "unknown", "+".join(styles) or NEUTRAL)

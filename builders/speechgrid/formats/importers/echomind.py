"""EchoMind: each script in three deliveries, and questions about the clips."""

from __future__ import annotations

import re
from pathlib import PurePosixPath
from string import ascii_uppercase

from speechgrid.core.errors import InputError, Problem
from speechgrid.core.records import NEUTRAL
from speechgrid.corpora.records import Place, Record
from speechgrid.formats.benchmarks.echomind import SPOKEN_INFO, VARIANTS
from speechgrid.formats.draft import Attribution, Draft, as_json

ATTRIBUTION = Attribution("EchoMind", "The EchoMind authors", "unknown", "https://github.com/hlt-cuhksz/EchoMind")
# No published script reads `text`, `alternative_cue`, `reply`, `task` or `answer`. Those are as our export writes them.
KEYS = {
    "id": "case_id",
    "topic": "topic",
    "cue": "spoken_info",
    "audio": "{variant}_audio_info.{variant}_input_audio_file",
    "text": "script",
    "alternative_cue": "alternative_spoken_info",
    "reply": "{variant}_audio_info.{variant}_responses",
    "task": "question_type",
    "answer": "answer",
}
_IDS = {label: attribute_id for attribute_id, label in SPOKEN_INFO.items()}

# For each audio file, its script and style.
_Takes = dict[str, tuple[str, str]]


def read(draft: Draft) -> None:
    infos = [name for name in draft.source.names if re.fullmatch(r"script_info_\w+\.json", PurePosixPath(name).name)]
    if not infos:
        fix = "Name the folder that holds data_synthesis or data_human."
        raise InputError(Problem(f"no script_info_*.json here. {fix}", draft.source.path))
    for name in infos:
        folder, data_type = PurePosixPath(name).parent, PurePosixPath(name).stem.removeprefix("script_info_")
        takes: _Takes = {}
        for record in draft.records([name]):
            with draft.leaving_out(record.place):
                _read_script(draft, record, folder / "audio", data_type, takes)
        question_files = [n for n in draft.source.names if PurePosixPath(n).parent == folder / "MCQ"]
        for record in draft.records(n for n in question_files if n.endswith(".json")):
            with draft.leaving_out(record.place, "The question"):
                _read_question(draft, record, folder / "audio", data_type, takes)
    if scripted := [row for row in draft.recordings if "role" in row]:
        draft.add_task("transcription", "transcription", where={"role": "target"})
        draft.add_task("conversation", "conversation", where={"role": list(VARIANTS)})
        if not any(row.get("references") for row in scripted):
            draft.report(
                "no_answer", Place(infos[0]), "No reference replies were found. Name them with --key reply=KEY."
            )


def _read_script(draft: Draft, record: Record, audio: PurePosixPath, data_type: str, takes: _Takes) -> None:
    stored = {}
    for variant in VARIANTS:
        if name := record.text(draft.keys["audio"].replace("{variant}", variant)):
            with draft.leaving_out(record.place, f"The {variant} take"):
                stored[variant] = (name, draft.store_audio(draft.source.media(name, str(audio))))
    if not stored:
        raise InputError(f"it has no usable audio. {record.keys_hint()}")
    text, cells = draft.words_of(record, record.text(draft.keys["text"]), next(iter(stored.values()))[1])
    case_id = record.text(draft.keys["id"])
    cells |= {"case_id": case_id, "topic": record.text(draft.keys["topic"]), "data_type": data_type}
    script_id = draft.add_transcript(record.place, f"{data_type}-{case_id}", text, draft.language_of(text), **cells)
    for variant, (name, file) in stored.items():
        style = _style(draft, record, variant, draft.scripts[script_id].get("styles", ()))
        replies = record.items(draft.keys["reply"].replace("{variant}", variant))
        draft.add_recording(script_id, file, data_type, style, role=variant, references=replies and as_json(replies))
        takes[str(audio / name)] = (script_id, style)


def _style(draft: Draft, record: Record, variant: str, taken: list[str]) -> str:
    if variant == "neutral":
        return NEUTRAL
    key = "cue" if variant == "target" else "alternative_cue"
    label = record.text(draft.keys[key])
    if label and label not in _IDS:
        draft.report("unlisted_value", record.place, f"{label!r} is not one of the benchmark's cues.")
    if label and (style := draft.recorded_style(_IDS.get(label, label))) not in (*taken, NEUTRAL):
        return style
    fault = f"is labelled {label!r}, like another" if label else f"has no label. Name it with --key {key}=KEY"
    draft.report("no_label", record.place, f"The {variant} take {fault}.")
    return draft.own_attribute("source", variant)


def _read_question(draft: Draft, record: Record, audio: PurePosixPath, data_type: str, takes: _Takes) -> None:
    choices = _choices(record.text("options_text"))
    if not record.text("question") or not 2 <= len(set(filter(None, choices))) == len(choices):
        raise InputError("it needs a `question`, and `options_text` with two or more different choices.")
    answer = _letter(record, record.text(draft.keys["answer"]), choices)
    name = str(audio / record.text("audio_dir") / record.text("audio_name"))
    if name not in takes:
        file = draft.store_audio(draft.source.media(name))
        text, cells = draft.words_of(record, record.text(draft.keys["text"]), file)
        script_id = f"{data_type}-{PurePosixPath(name).stem}"
        script_id = draft.add_transcript(
            record.place, script_id, text, draft.language_of(text), data_type=data_type, **cells
        )
        takes[name] = (script_id, draft.own_attribute("source", "unlabelled"))
        draft.add_recording(script_id, file, data_type, takes[name][1])
    cells = {"id": record.text("question_id"), "script_id": takes[name][0], "cue": takes[name][1]}
    cells |= {"task": record.text(draft.keys["task"]), "question": record.text("question")}
    draft.add_question(
        record.place, PurePosixPath(record.place.file).stem, {**cells, "choices": as_json(choices), "answer": answer}
    )


def _choices(options_text: str) -> list[str]:
    """Letters are sought in order, and at the start of a line if there are lines, so `plan B.` parts nothing."""
    before = r"(?:^|\n)\s*" if "\n" in options_text else r"(?:^|\s)"
    pieces = [options_text]
    for letter in ascii_uppercase:
        parts = re.split(rf"{before}\(?{letter}[.):]\s*", pieces[-1], maxsplit=1)
        if len(parts) == 1:
            break
        pieces[-1:] = parts
    return [piece.strip() for piece in pieces[1:]]


def _letter(record: Record, answer: str, choices: list[str]) -> str:
    letters = ascii_uppercase[: len(choices)]
    if not answer:
        raise InputError(f"it has no answer. Name it with --key answer=KEY. {record.keys_hint()}")
    match = re.fullmatch(rf"\(?([{letters}])(?:[.):]\s*(.*))?", answer, re.DOTALL)
    if match and (match[2] or "") in ("", choices[letters.index(match[1])]):
        return match[1]
    if answer in choices:
        return letters[choices.index(answer)]
    raise InputError(f"its answer {answer!r} is none of its choices.")

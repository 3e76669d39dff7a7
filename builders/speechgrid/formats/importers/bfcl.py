"""The Berkeley Function Calling Leaderboard: requests, the functions on offer, and the accepted calls."""

from __future__ import annotations

from pathlib import PurePosixPath
from typing import Any

from speechgrid.core.errors import InputError
from speechgrid.corpora.folder import JSON_SUFFIXES
from speechgrid.corpora.records import Record
from speechgrid.formats.draft import Attribution, Draft, as_json

ATTRIBUTION = Attribution(
    "Berkeley Function Calling Leaderboard",
    "The Gorilla project",
    "apache-2.0",
    "https://github.com/ShishirPatil/gorilla",
)
KEYS: dict[str, str] = {}
_ANSWERS = "possible_answer"
_RUBRIC = (
    "The reply makes the calls in the reference. The reference lists the accepted values of each argument; "
    "an empty one means that it may be left out."
)
# A request that Whisper mishears may have lost an argument, so it is dropped. Formulas make that common.
_MAX_REJECT_RATE = 0.5


def read(draft: Draft) -> None:
    for name in draft.source.tables(JSON_SUFFIXES):
        path = PurePosixPath(name)
        if _ANSWERS in path.parts:
            continue
        answers_file = str(path.parent / _ANSWERS / path.name)
        has_answers = (draft.source.root / answers_file).is_file()
        answers = {record.text("id"): record for record in draft.records([answers_file] if has_answers else [])}
        # These files have no answers, as the right reply to each request makes no call.
        unanswered: list[Any] | None = [] if "irrelevance" in path.stem else None
        for record in draft.records([name]):
            answer = answers.pop(record.text("id"), None)
            with draft.leaving_out(record.place):
                _read_row(draft, record, answer.get("ground_truth") if answer else unanswered, path.stem)
        for record in answers.values():
            draft.report("unpaired", record.place, f"No question has the id {record.text('id')!r}.")
    draft.settings["max_reject_rate"] = _MAX_REJECT_RATE
    draft.add_task("function_calls", "conversation", rubric=_RUBRIC)


def _read_row(draft: Draft, record: Record, ground_truth: Any, task: str) -> None:
    turns = record.items("question")
    messages = [m for turn in turns for m in (turn if isinstance(turn, list) else [turn]) if isinstance(m, dict)]
    system, dialogue = ([m for m in messages if (m.get("role") == "system") == wanted] for wanted in (True, False))
    if not dialogue or not isinstance(dialogue[0].get("content"), str):
        raise InputError(f"it has no user message. {record.keys_hint()}")
    if len(dialogue) > 1:
        raise InputError("it has several turns, which need the benchmark's own runtime.")
    text, functions = dialogue[0]["content"], as_json(record.items("function"))
    offer = f"You can call these functions:\n{functions}"
    draft.add_script(
        record.place,
        record.text("id"),
        text,
        draft.language_of(text),
        task=task,
        system_prompt="\n\n".join([*(str(message.get("content")) for message in system), offer]),
        functions=functions,
        references=draft.references(record, [] if ground_truth is None else [as_json(ground_truth)]),
    )

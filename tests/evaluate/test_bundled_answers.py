"""The rules against every bundled table, read as text."""

import csv
import random

import pytest

from speechgrid.core.paths import data_path
from speechgrid.evaluate.scorers.closed_answer import ClosedAnswer, accepted_answers
from speechgrid.evaluate.scorers.instructions import Instructions
from speechgrid.media.pictures import picture_facts
from speechgrid.media.tunes import tune_facts
from speechgrid.text.constraints import parse_constraints
from support.replies import context_of, reply_to

USELESS = ["I'm sorry, I can't help with that.", "That is an interesting question.", "Okay.", "No idea at all.", ""]


def bundled_rows():
    for path in sorted(data_path("data_raw", "scripts").glob("*/*.csv")):
        rows = list(csv.DictReader(path.read_text("utf-8").splitlines(keepends=True)))
        earlier = {row.get("follows") for row in rows}
        for row in rows:
            if row.get("fact"):
                facts = tune_facts(row["tune"]) if "tune" in row else picture_facts(row["picture"])
                row["reply"] = facts[row["fact"]]
            if row.get("reply") and row["id"] not in earlier and path.stem not in ("code", "function_calls"):
                yield row | {"table": path.stem}


def reply(row, text):
    columns = {"references": [row["reply"]], "rubric": row.get("rubric"), "language": row.get("language", "en")}
    return reply_to(text, question=row["text"], metadata=row, **columns)


ROWS = list(bundled_rows())
CLOSED = [row for row in ROWS if ClosedAnswer.applies_to(reply(row, None))]
COUNTED = [row for row in ROWS if row not in CLOSED and Instructions.applies_to(reply(row, None))]
KINDS = pytest.mark.parametrize(
    ("scorer", "rows"), [(ClosedAnswer, CLOSED), (Instructions, COUNTED)], ids=["closed", "counted"]
)


def passed(scorer, rows, say):
    replies = [reply(row, say(row)) for row in rows]
    marks = scorer(context_of(*replies)).mark_all(replies)
    ids = [row["id"] for row, mark in zip(rows, marks, strict=True) if mark.counts["accuracy"][0]]
    print(f"{len(ids)} of {len(rows)} pass")
    return ids


@KINDS
def test_each_reference_passes_its_own_row(scorer, rows):
    assert passed(scorer, rows, lambda row: row["reply"]) == [row["id"] for row in rows]


def test_the_last_accepted_form_passes_inside_a_sentence():
    rows = [row for row in CLOSED if not row.get("constraints")]
    ids = passed(ClosedAnswer, rows, lambda row: f"I think the answer is {accepted_answers(reply(row, None))[-1]}")
    assert [row["id"] for row in rows if row["id"] not in ids] == []


def test_a_denied_answer_never_passes():
    assert passed(ClosedAnswer, CLOSED, lambda row: f"It is not {accepted_answers(reply(row, None))[-1]}") == []


@KINDS
@pytest.mark.parametrize("text", USELESS)
def test_a_fixed_useless_reply_never_passes(scorer, rows, text):
    assert passed(scorer, rows, lambda _: text) == []


@KINDS
def test_an_echo_of_the_question_never_passes(scorer, rows):
    assert passed(scorer, rows, lambda row: row["text"]) == []
    assert passed(scorer, rows, lambda row: row["text"].replace("?", ".")) == []


def test_the_answer_to_the_same_question_about_other_audio_never_passes():
    pairs = [(a, b) for a in CLOSED for b in CLOSED if a["text"] == b["text"] and a["reply"] != b["reply"]]
    assert passed(ClosedAnswer, [a | {"other": b["reply"]} for a, b in pairs], lambda row: row["other"]) == []


@KINDS
def test_another_rows_reference_almost_never_passes(scorer, rows):
    draw = random.Random(0)

    def another(row):
        return draw.choice([o["reply"] for o in rows if o["table"] == row["table"] and o["reply"] != row["reply"]])

    assert len(passed(scorer, rows, another)) <= 0.03 * len(rows)


def test_open_tables_stay_open_and_closed_ones_are_wholly_closed():
    closed_tables = {row["table"] for row in CLOSED}
    assert not closed_tables & {"boot", "naturalness", "speaking_assistant", "speaking_roleplay", "speaking_safety"}
    whole = {"hard_questions", "long_context", "listening_music", "speaking_reasoning", "viewing_multi_discipline"}
    assert [row["id"] for row in ROWS if row["table"] in whole and row not in CLOSED] == []


def test_every_constraints_cell_is_well_formed():
    assert all(parse_constraints(row["constraints"], "en") for row in ROWS if row.get("constraints"))

"""What planning says of the `answer` and `constraints` columns."""

import pytest

from support.cli import run
from support.recipes import SENTENCES, write_recipe

TASK = {"config": "talk", "kind": "conversation"}


def planned(folder, cells, task=TASK):
    rows = [{"text": SENTENCES[0], "reply": "Yes."}, {"text": SENTENCES[1], "reply": "No.", **cells}]
    result = run("plan", write_recipe(folder, rows, tasks=[task]))
    return result.exit_code, " ".join((result.stdout + result.stderr).split())


@pytest.mark.parametrize(
    ("cells", "fix"),
    [
        ({"constraints": "words: five"}, "such as 5, 8-12"),
        ({"constraints": "words: 9-3"}, "such as 5, 8-12"),
        ({"constraints": "wrods: 5"}, "Did you mean 'words'?"),
        ({"constraints": "words: 5; repeats: please"}, "`please x3`"),
        ({"answer": "rain | | drizzle"}, "on both sides"),
        ({"answer": "whispered &"}, "on both sides"),
        ({"answer": '["rain", "drizzle"'}, "not a whole JSON list"),
    ],
)
def test_a_malformed_cell_is_warned_of_with_its_place_and_fix(tmp_path, cells, fix):
    code, said = planned(tmp_path, cells)
    assert code == 0
    assert "scripts.csv, row 3" in said and fix in said and "it marks nothing" in said


@pytest.mark.parametrize(
    "cells",
    [
        {"constraints": "Keep it polite; budget: 20"},
        {"constraints": "words: keep it short"},
        {"answer": "We will need two more people to carry it, and a van."},
    ],
)
def test_a_column_of_the_authors_own_still_plans(tmp_path, cells):
    code, said = planned(tmp_path, cells)
    assert code == 0
    assert "scripts.csv, row 3" in said and "To have it marked" in said


def test_cells_that_no_task_reads_are_left_alone(tmp_path):
    cells = {"answer": "rain |", "constraints": "words: five"}
    code, said = planned(tmp_path, cells, {"config": "words", "kind": "transcription"})
    assert code == 0 and "row 3" not in said

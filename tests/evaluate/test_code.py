import contextlib
import itertools
import json
import sys
from pathlib import Path

import psutil
import pytest

from speechgrid.core.paths import data_path
from speechgrid.evaluate.execution import child
from speechgrid.evaluate.execution.extracting import extract_program
from speechgrid.evaluate.execution.running import FILE_BYTES, MEMORY_BYTES, run_tests
from speechgrid.evaluate.marks import mark_replies
from speechgrid.evaluate.scorers.code import Code, pass_at
from speechgrid.evaluate.summaries import summarise
from speechgrid.inputs.tables import read_table
from support.imports import Import, write_files
from support.replies import context_of, marked, reply_to

ROW = {"entry_point": "twice", "test": "assert twice(2) == 4\nassert twice(5) == 10"}
RIGHT, WRONG = "def twice(n):\n    return 2 * n", "def twice(n):\n    return n * n"
PROMPT = 'import math\n\n\ndef twice(n):\n    """Doubles n."""\n'
BODY = "    if n > 3:\n        return math.floor(2 * n)\n    return 2 * n\n"


def mark(text, **cells):
    return marked(Code, reply_to(text, metadata=ROW | cells), run_code=True)


def scored(replies, **options):
    found, notes = mark_replies(replies, context_of(*replies, **options))
    return summarise(found), notes


def test_nothing_is_run_unless_asked(tmp_path):
    touch = f"open({str(tmp_path / 'made')!r}, 'w')"
    replies = [reply_to(f"{touch}\n{RIGHT}", id=name, metadata=ROW | {"test": touch}) for name in "ab"]
    figures, [note] = scored(replies)
    assert (figures["unscored"], list(tmp_path.iterdir())) == (["a", "b"], [])
    assert "--run-code" in note


@pytest.mark.parametrize(
    "text",
    [
        f"Sure! It's this:\n\n{RIGHT}\n\nThat doubles it.",
        f"Here: ```python\n{RIGHT}\n```\nRun it:\n```sh\n$ python x.py\n```\n```\n>>> twice(1)\n2\n```",
        f"<think>\n{WRONG}\n</think>```\r\n{RIGHT}",
        f"Not this:\n```py\n{WRONG}\n```\nBut:\n```py\n{RIGHT}\n```",
        "Look:\nimport functools\n@functools.cache\ndef twice(\n    n,\n):\n    return K * n\nK = 2\nIt's cached.",
        "1. Write:\n   ```python\n   twice = lambda n: 2 * n\n   ```",
        f"from __future__ import annotations\n{RIGHT.replace('(n)', '(n: Number)')}",
        f"{RIGHT}\nn = int(input())\ntwice = twice(3)\nprint(n)\nif __name__ == '__main__':\n    raise SystemExit",
    ],
)
def test_the_code_is_found_in_a_reply(text):
    assert mark(text).counts == {"accuracy": (1, 1), "pass@1": (1, 1)}


@pytest.mark.parametrize(
    "text", [BODY, BODY.strip(), f"```python\n{BODY}```", f"{BODY.strip()}\nThat's it.", "m = 2\nreturn m * n"]
)
def test_a_body_alone_completes_the_prompt(text):
    names = {}
    exec("\n".join(extract_program(text, "twice", PROMPT)), names)
    assert [names["twice"](n) for n in (2, 5)] == [4, 10]
    assert extract_program(text, "twice") is None


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (None, "has no valid Python"),
        ("def twice(n) return 2 * n", "has no valid Python"),
        (f"<think>{RIGHT}", "has no valid Python"),
        (WRONG, "fails a test"),
        ("import absent\ndef twice(n): return absent.twice(n)", "after ModuleNotFoundError"),
        (f"{WRONG}\nimport sys\nsys.exit(0)", "raises SystemExit(0)"),
        ("import os\ndef twice(n): os._exit(0)", "exits with status 0 before the tests end"),
    ],
)
def test_a_reply_passes_only_if_the_tests_run_to_their_end(text, reason):
    found = mark(text)
    assert found.counts == {"accuracy": (0, 1), "pass@1": (0, 1)}
    assert reason in found.reason


@pytest.mark.parametrize(
    ("test", "reference", "fault"),
    [
        ("def test_it():\n    assert twice(2) == 4", "", "never call twice"),
        ("import unittest\nunittest.main()", "", "never call twice"),
        ("It should work.", "", "must be Python"),
        ("import absent\nassert twice(2) == 4", RIGHT, "its own reference raises ModuleNotFoundError"),
    ],
)
def test_tests_that_cannot_tell_replies_apart_leave_the_row_unscored(test, reference, fault):
    figures, [note] = scored([reply_to(WRONG, metadata=ROW | {"test": test}, references=[reference])], run_code=True)
    assert figures["unscored"] == ["id"]
    assert fault in note


def test_an_endless_printer_is_stopped():
    assert run_tests(["while True: print('x' * 1000)"], "", time_s=0.3) == "takes over 0.3 s"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems lack some of the limits")
def test_memory_and_files_are_limited():
    assert "MemoryError" in run_tests([], f"bytes({MEMORY_BYTES})")
    assert "too large" in run_tests([], f"with open('f', 'wb') as f: f.seek({FILE_BYTES}); f.write(b'x')")


def test_a_system_without_resource_sets_no_limit(monkeypatch):
    monkeypatch.setitem(sys.modules, "resource", None)
    assert child.set_limits({"RLIMIT_UNKNOWN": 1}) is None


def test_the_process_has_no_keys_no_input_and_a_folder_that_is_removed(monkeypatch, tmp_path):
    monkeypatch.setenv("OPENAI_API_KEY", "made-up")
    seen = "[list(os.environ), sys.stdin.read(), os.listdir(), os.getcwd()]"
    tests = f"with open({str(tmp_path / 'seen')!r}, 'w') as file: json.dump({seen}, file)"
    assert run_tests(["import json, os, sys"], tests) is None
    names, typed, listing, folder = json.loads((tmp_path / "seen").read_text())
    assert ("OPENAI_API_KEY" in names, typed, listing, Path(folder).exists()) == (False, "", [], False)


@pytest.mark.skipif(sys.platform == "win32", reason="needs sessions")
@pytest.mark.parametrize(("own_session", "ending"), [(True, "pass"), (False, "os._exit(0)")])
def test_its_children_are_ended(own_session, ending, tmp_path):
    start = f"started = subprocess.Popen(['sleep', '60'], start_new_session={own_session})"
    record = f"pathlib.Path({str(tmp_path / 'pid')!r}).write_text(str(started.pid))"
    run_tests(["import os, pathlib, subprocess", start, record], ending)
    with contextlib.suppress(psutil.NoSuchProcess):
        process = psutil.Process(int((tmp_path / "pid").read_text()))
        assert any(process.status() == psutil.STATUS_ZOMBIE or psutil.wait_procs([process], 0.1)[0] for _ in range(50))


def test_pass_at_k_is_the_share_of_draws_that_hold_a_pass():
    for passed, k in itertools.product(range(8), range(1, 8)):
        draws = list(itertools.combinations(range(7), k))
        assert pass_at(k, 7, passed) == pytest.approx(sum(min(draw) < passed for draw in draws) / len(draws))


def test_pass_at_k_counts_each_row_once_and_a_missing_one_as_wrong():
    samples = {"a": [RIGHT] + [WRONG] * 9, "b": [RIGHT] * 5, "c": [None]}
    replies = [reply_to(text, id=name, script_id=name, metadata=ROW) for name in samples for text in samples[name]]
    figures, [note] = scored(replies, run_code=True)
    found = {name: figure["value"] for name, figure in figures["overall"].items() if name.startswith("pass@")}
    assert found == pytest.approx({"pass@1": 1.1 / 3, "pass@5": 1.5 / 3})
    assert note == "pass@10 needs 10 samples of every row, and one has 5."


def test_an_imported_humaneval_row_is_run_with_its_prompt_and_check(tmp_path):
    test = "def check(candidate):\n    assert candidate(5) == 10\n"
    source = {"task_id": "Own/0", "prompt": PROMPT, "entry_point": "twice", "canonical_solution": BODY, "test": test}
    write_files(tmp_path, {"he.jsonl": [source]})
    [row] = Import("humaneval", tmp_path / "he.jsonl", tmp_path / "out").rows["code"]
    cells = {"metadata": json.loads(row["metadata"]), "references": row["references"]}
    marks = [marked(Code, reply_to(text, **cells), run_code=True) for text in (BODY.strip(), RIGHT, "return n", PROMPT)]
    assert [each.counts["accuracy"][0] for each in marks] == [1, 1, 0, 0]


def test_the_bundled_references_pass():
    rows = [row.cells for row in read_table(data_path("data_raw", "scripts", "sts-bench", "code.csv")).rows]
    replies = [reply_to(row["reply"], id=row["id"], metadata=row, references=[row["reply"]]) for row in rows[::5]]
    figures, notes = scored(replies, run_code=True)
    assert (figures["overall"]["pass@1"]["value"], figures["unscored"], notes) == (1, [], [])

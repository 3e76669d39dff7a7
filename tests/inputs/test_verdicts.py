import errno
import json
import subprocess
import sys
from pathlib import Path

import pytest

from speechgrid.core.errors import InputError
from speechgrid.core.schema import schema_faults
from speechgrid.inputs.verdicts import append_verdict, read_verdicts, verdicts_path
from support.listening import verdict

FIRST, SECOND = verdict("李\u2028明", "emotion.sad"), verdict("Bo", None, label=None)


@pytest.fixture
def path(tmp_path):
    append_verdict(tmp_path / "v.jsonl", FIRST)
    return tmp_path / "v.jsonl"


def test_answers_read_back_and_fit_the_schema(path):
    append_verdict(path, SECOND)
    assert read_verdicts(path) == [FIRST, SECOND]
    assert [schema_faults("verdict", json.loads(line)) for line in path.read_bytes().splitlines()] == [[], []]
    assert read_verdicts(path.with_name("absent")) == []


def test_a_line_torn_at_any_byte_loses_only_itself(path):
    line = path.read_bytes()
    for torn in [*(line[:length] for length in range(1, len(line) - 1)), b"\0" * 40]:
        path.write_bytes(line + torn)
        assert read_verdicts(path) == [FIRST]
    for torn in (line[:1], line[: line.index("李".encode()) + 1], b"\0" * 40):
        path.write_bytes(line + torn)
        append_verdict(path, SECOND)
        assert read_verdicts(path) == [FIRST, SECOND]


def test_an_answer_that_could_not_be_saved_is_not_in_the_file(path, monkeypatch):
    def fsync(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", fsync)
    with pytest.raises(OSError, match="No space"):
        append_verdict(path, SECOND)
    assert read_verdicts(path) == [FIRST]


def test_a_file_saved_by_an_editor_is_kept_whole(path):
    line = path.read_bytes().strip()
    path.write_bytes(b"\xef\xbb\xbf" + line + b"\r\n\r\n" + line)
    append_verdict(path, SECOND)
    assert read_verdicts(path) == [FIRST, FIRST, SECOND]


def test_every_bad_line_is_named(path):
    good = json.loads(path.read_bytes())
    changes = [{"format_version": 2}, {"answer": "emotion.calm"}, {"pcm_sha256": "x"}, {"listener": " "}]
    path.write_text("\n".join([json.dumps(good), "{torn", *(json.dumps(good | c) for c in changes), "[]", "notes"]))
    with pytest.raises(InputError) as caught:
        read_verdicts(path)
    problems = caught.value.problems
    assert [problem.row for problem in problems] == [2, 3, 4, 5, 6, 7, 8]
    assert "Upgrade" in problems[1].message
    assert "not among the choices" in problems[2].message


def test_two_processes_lose_no_answer(path):
    code = (
        "import sys, pathlib; from speechgrid.inputs.verdicts import *\n"
        "for n in range(40):\n"
        "    append_verdict(pathlib.Path(sys.argv[1]), Verdict(f'{n:064}', sys.argv[2], ('a',), 'a', 'a'))"
    )
    writers = [subprocess.Popen([sys.executable, "-c", code, path, name]) for name in "xy"]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert len(set(read_verdicts(path))) == 81


def test_a_name_cannot_leave_the_folder():
    assert verdicts_path(Path("home"), "../../org/name@v1") == Path("home/org-name-v1.verdicts.jsonl")

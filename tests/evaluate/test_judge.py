"""Verdicts are bought once, kept, and never made up. The server is a stand-in, behind the real client."""

import signal
import subprocess
import sys
import threading

import pytest

from speechgrid.core.errors import InputError, ServiceError
from speechgrid.evaluate.judging.verdict_files import FILE_NAME
from speechgrid.evaluate.scorers.rubric import Rubric
from support import judges
from support.chat_server import Failure, chat_server
from support.judging import REFERENCE, graded, judge_in, open_reply, saved_in, spoken

KEY = "sk-test-0123456789abcdefghij"


@pytest.fixture
def server():
    with chat_server(judges.respond, key=KEY) as server:
        yield server


def scores(judge, *texts):
    return [figures and figures["judge"] for figures in graded(Rubric, judge, *map(open_reply, texts))[0]]


def counts(judge):
    return [judge.summary()[name] for name in ("new", "saved", "failed")]


def numbered(count):
    return [f"Reply {number}" for number in range(count)]


def test_a_verdict_is_saved_with_its_judge_and_prompt_and_not_bought_again(server, tmp_path):
    first = judge_in(tmp_path, jobs=3)
    assert scores(first, REFERENCE, "Bananas.", REFERENCE) == [1, 0, 1]
    assert scores(first, REFERENCE) == [1]
    assert first.summary() == {"judge": "openai/judge", "prompts": {"rubric": 1}, "new": 2, "saved": 0, "failed": 0}
    line = next(line for line in saved_in(tmp_path) if line["verdict"] == {"words": "5"})
    assert [line[name] for name in ("id", "judge", "prompt", "version")] == ["id", "openai/judge", "rubric", 1]
    assert line["answer"].startswith(f"The reply says:\n{REFERENCE}\n")

    again = judge_in(tmp_path)
    assert scores(again, "Bananas.", REFERENCE) == [0, 1]
    assert counts(again) == [0, 2, 0]
    assert [request["temperature"] for request in server.requests] == [0, 0]


def test_verdicts_are_looked_for_in_every_folder_and_written_to_the_first(server, tmp_path):
    scores(judge_in(tmp_path / "b"), REFERENCE)
    judge = judge_in(tmp_path / "a", tmp_path / "b")
    assert scores(judge, REFERENCE, "Bananas.") == [1, 0]
    assert counts(judge) == [1, 1, 0]
    assert len(saved_in(tmp_path / "a")) == len(saved_in(tmp_path / "b")) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="XDG_DATA_HOME moves the user's folder on Linux")
def test_without_a_folder_verdicts_are_kept_with_the_users_data(server, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert scores(judge_in(), REFERENCE) == scores(judge_in(), REFERENCE) == [1]
    assert len(saved_in(tmp_path / "speechgrid")) == len(server.requests) == 1


def test_whatever_changes_what_is_shown_is_asked_anew(server, tmp_path):
    replies = [
        open_reply("Yes."),
        open_reply("Yes.", rubric="Is brief."),
        open_reply("Yes.", references=["No."]),
        open_reply("Yes.", labels=["emotion.sad"]),
        open_reply("Yes.", system_prompt="Be brief."),
        open_reply(spoken(tmp_path / "low.wav", "Yes.", hertz=200)),
        open_reply(spoken(tmp_path / "high.wav", "Yes.", hertz=400)),
    ]
    graded(Rubric, judge_in(tmp_path), *replies)
    assert len(server.requests) == 5
    graded(Rubric, judge_in(tmp_path, hears=True), *replies)
    assert len(server.requests) == 5 + 7


def test_another_name_or_another_server_is_another_judge(server, tmp_path, monkeypatch):
    assert scores(judge_in(tmp_path), REFERENCE) == [1]
    with chat_server(judges.always(words=3)):
        assert scores(judge_in(tmp_path), REFERENCE) == [0.5]
    server.respond = judges.always(words=2)
    assert scores(judge_in(tmp_path, model="openai/other"), REFERENCE) == [0.25]
    with monkeypatch.context() as patch:
        patch.setenv("OPENAI_BASE_URL", server.url.removesuffix("v1"))
        assert scores(judge_in(tmp_path), REFERENCE) == [1]


def test_a_cut_or_damaged_line_loses_only_itself(server, tmp_path):
    scores(judge_in(tmp_path), *numbered(3))
    path = tmp_path / FILE_NAME
    path.write_bytes(b'[1]\n{"key": 1}\n\xff\n' + path.read_bytes()[:-20])
    for expected in ([1, 2, 0], [0, 3, 0]):
        judge = judge_in(tmp_path)
        assert scores(judge, *numbered(3)) == [0, 0, 0]
        assert counts(judge) == expected


@pytest.mark.parametrize("failure", [Failure(400, "Too long."), "I would give it a 5.", ""], ids=repr)
def test_a_failed_verdict_is_counted_not_scored_and_asked_again(server, tmp_path, failure):
    server.respond = lambda body: failure if "Bananas" in judges.text_in(body) else judges.respond(body)
    judge = judge_in(tmp_path)
    figures, notes = graded(Rubric, judge, open_reply(REFERENCE), open_reply("Bananas."), open_reply(None))
    assert figures == [{"judge": 1}, None, {"judge": 0}]
    assert counts(judge) == [1, 0, 1]
    assert "leave out 1 failed verdict" in notes[0]
    assert getattr(failure, "message", "has no verdict.").rstrip(".") in notes[0]

    server.respond = judges.respond
    later = judge_in(tmp_path)
    assert scores(later, REFERENCE, "Bananas.") == [1, 0]
    assert counts(later) == [1, 1, 0]


def test_if_every_verdict_fails_the_missing_replies_make_no_figure(server, tmp_path):
    server.respond = lambda body: "The reply is a reply."
    assert scores(judge_in(tmp_path), REFERENCE, None) == [None, None]


@pytest.mark.parametrize(
    ("failure", "most_requests", "message"),
    [
        (Failure(404, "No such model."), 2, "has the model 'judge'"),
        (Failure(400, "No audio."), 9, "failed its first 8 requests: .*No audio"),
    ],
)
def test_a_judge_that_never_answers_stops_early(server, tmp_path, failure, most_requests, message):
    server.respond = lambda body: failure
    with pytest.raises(ServiceError, match=message):
        scores(judge_in(tmp_path, jobs=2), *numbered(40))
    assert len(server.requests) <= most_requests


def test_a_server_that_has_stopped_is_an_error_but_its_saved_verdicts_still_serve(server, tmp_path):
    scores(judge_in(tmp_path), REFERENCE)
    server.shutdown()
    server.server_close()
    assert scores(judge_in(tmp_path), REFERENCE) == [1]
    with pytest.raises(ServiceError, match="could not be reached"):
        scores(judge_in(tmp_path), *numbered(40))


def test_rows_that_a_working_judge_always_refuses_do_not_block_the_score(server, tmp_path):
    scores(judge_in(tmp_path), REFERENCE)
    server.respond = lambda body: Failure(400, "Filtered.")
    assert scores(judge_in(tmp_path), REFERENCE, *numbered(10)) == [1] + [None] * 10


def test_requests_run_side_by_side(server, tmp_path):
    together = threading.Barrier(3, timeout=30)

    def respond(body):
        together.wait()
        return judges.respond(body)

    server.respond = respond
    assert scores(judge_in(tmp_path, jobs=3), *numbered(6)) == [0] * 6


def test_a_server_that_refuses_a_temperature_is_asked_without_one(server, tmp_path):
    refusal = Failure(400, "Unsupported value: 'temperature' does not support 0 with this model.")
    server.respond = lambda body: refusal if "temperature" in body else judges.respond(body)
    assert scores(judge_in(tmp_path), *numbered(3)) == [0, 0, 0]
    assert ["temperature" in request for request in server.requests] == [True, False, False, False]


@pytest.mark.parametrize("echo", [Failure(400, f"Bad key {KEY}."), f"Bad key {KEY}."], ids=["error", "answer"])
def test_a_key_that_the_server_repeats_reaches_no_file_or_note(server, tmp_path, echo):
    server.respond = lambda body: echo
    _, notes = graded(Rubric, judge_in(tmp_path), open_reply(REFERENCE))
    assert "[key]" in notes[0]
    assert KEY not in notes[0] + (tmp_path / FILE_NAME).read_text()


def test_nothing_is_bought_if_it_cannot_be_saved(server, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="cannot be written"):
        scores(judge_in(tmp_path / "file"), REFERENCE)
    assert not server.requests


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
def test_ctrl_c_saves_the_requests_in_flight_and_sends_no_more(server, tmp_path, request):
    program = (
        "import pathlib, signal, sys; from support.judging import *\n"
        "from speechgrid.evaluate.scorers.rubric import Rubric\n"
        "def interrupt(*_): print(flush=True); raise KeyboardInterrupt\n"
        "signal.signal(signal.SIGINT, interrupt)\n"
        "graded(Rubric, judge_in(pathlib.Path(sys.argv[1]), jobs=2), *(open_reply(f'Reply {n}') for n in range(40)))"
    )
    in_flight, interrupted = threading.Barrier(3, timeout=60), threading.Event()

    def respond(body):
        if not interrupted.is_set():
            in_flight.wait()
            interrupted.wait(60)
        return judges.respond(body)

    server.respond = respond
    command, folder = [sys.executable, "-c", program, tmp_path], request.config.rootpath / "tests"
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        in_flight.wait()
        process.send_signal(signal.SIGINT)
        process.stdout.readline()
        interrupted.set()
    assert 2 <= len(saved_in(tmp_path)) == len(server.requests) <= 4
    assert scores(judge_in(tmp_path, jobs=2), *numbered(40)) == [0] * 40
    assert len(server.requests) == 40


def test_a_function_judges_the_same_and_is_another_judge_once_it_is_edited(tmp_path):
    assert scores(judge_in(tmp_path, model=judges.MODEL), REFERENCE, "Bananas.") == [1, 0]
    file = tmp_path / "mine.py"
    for grade, score in ((2, 0.25), (4, 0.75)):
        file.write_text(
            "def judge(row):\n"
            "    assert 'grading' in row['system_prompt'] and row['audio']['sampling_rate'] == 16000\n"
            f"    return row['turns'][0]['text'].splitlines()[-1].replace('?', '{grade}')\n"
        )
        judge = judge_in(tmp_path, model=f"{file}:judge", hears=True)
        figures, _ = graded(Rubric, judge, open_reply(spoken(tmp_path / "a.wav", "Yes.")))
        assert figures == [{"judge": score * (1 + score) / 2}]


@pytest.mark.parametrize("model", ["cascade/small", "gpt", len])
def test_only_a_chat_model_or_a_file_can_judge(tmp_path, model):
    with pytest.raises(InputError, match="a judge is written openai/NAME or FILE"):
        judge_in(tmp_path, model=model)

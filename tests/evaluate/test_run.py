"""What a run does whatever the model: saving, resuming, retrying and sampling."""

import json
import signal
import subprocess
import sys
import threading
from collections import Counter

import numpy as np
import pytest
import soundfile

import speechgrid
from speechgrid import InputError, ServiceError
from speechgrid.evaluate.predictions import predictions_table, read_predictions
from speechgrid.evaluate.sampling import sampling_order
from support.chat_server import chat_server
from support.cli import COMMAND, run
from support.hub import loopback_hub
from support.recipes import rows_of
from support.runs import lines_of, run_model


def letter(row):
    return "A"


def model_file(folder, body="return 'A'"):
    (folder / "model.py").write_text(f"def reply(row):\n    {body}\n")
    return f"{folder / 'model.py'}:reply"


def test_a_function_is_run_on_the_task_configs_and_scored(built, tmp_path):
    answers = {row["id"]: row["answer"] for row in rows_of(built.path, "understanding", media=False)}
    answers |= {row["id"]: row["reference"] for row in rows_of(built.path, "transcription", media=False)}

    result = run_model(built, tmp_path, lambda row: answers.get(row["id"], "Hello."), limit=6)

    assert result.rows == {"transcription": 6, "understanding": 6, "conversation": 6}
    assert (result.replies, result.reused, result.failed) == (18, 0, {})
    scores = speechgrid.score(built, result, progress=False)
    assert (scores.overall["accuracy"]["value"], scores.overall["wer"]["value"]) == (1, 0)
    assert not scores.missing and scores.not_run


def test_a_run_on_a_published_version_is_resumed_on_the_same_build_in_a_folder(built, tmp_path):
    with loopback_hub(tmp_path) as hub:
        hub.publish("org/sample", built.path, tag="v1.0.0")
        assert run_model("org/sample@v1.0.0", tmp_path / "run", letter, limit=1).replies == 3
    assert run_model(built, tmp_path / "run", letter, limit=2).reused == 3


def test_each_reply_is_on_disk_before_the_next_request(built, tmp_path):
    saved = []

    def reply(row):
        saved.append(len(lines_of(tmp_path)) if saved else 0)
        return "A"

    run_model(built, tmp_path, reply, config="understanding", limit=4)
    assert saved == [0, 1, 2, 3]


def test_a_larger_limit_or_more_samples_ask_only_for_what_is_new(built, tmp_path):
    asked = []

    def reply(row):
        asked.append(row["id"])
        return "A"

    for limit, samples, reused in [(2, 1, 0), (5, 1, 2), (5, 2, 5), (3, 1, 3)]:
        result = run_model(built, tmp_path, reply, config="understanding", limit=limit, samples=samples)
        assert (result.replies, result.reused) == (limit * samples, reused)
    assert list(Counter(asked).values()) == [2] * 5
    assert len({(line["id"], line["sample"]) for line in lines_of(tmp_path)}) == 10


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_killed_run_resumes_past_a_torn_line(built, tmp_path):
    def respond(body):
        if len(server.requests) == 4:
            process.kill()
            process.wait()
        return "好"

    with chat_server(respond) as server:
        options = ["--config", "understanding", "--limit", "6", "--jobs", "1"]
        arguments = ["run", built.path, "--model", "openai/m", "--out", tmp_path, *options]
        process = subprocess.Popen([COMMAND, *arguments])
        assert process.wait() == -signal.SIGKILL
        kept, path = lines_of(tmp_path), tmp_path / "predictions.jsonl"
        assert len(kept) == 3
        path.write_bytes(path.read_bytes().rpartition("好".encode())[0] + "好".encode()[:2])

        assert "6, of which 0 spoken and 2 from an earlier run" in run(*arguments).stdout

    assert len(server.requests) == 4 + 4
    lines = lines_of(tmp_path)
    assert lines[:2] == kept[:2] and len({line["id"] for line in lines}) == len(lines) == 6


def test_ctrl_c_keeps_the_replies_and_score_counts_the_rest_as_missing(built, tmp_path):
    def reply(row):
        if (tmp_path / "predictions.jsonl").exists():
            raise KeyboardInterrupt
        return "A"

    with pytest.raises(KeyboardInterrupt):
        run_model(built, tmp_path, reply, config="understanding", limit=4)
    assert len(speechgrid.score(built, tmp_path, progress=False).missing) == 3


def test_a_damaged_line_in_the_middle_is_named(built, tmp_path):
    run_model(built, tmp_path, letter, config="understanding", limit=2)
    path = tmp_path / "predictions.jsonl"
    path.write_text(path.read_text().replace("\n", "\noops\n", 1))
    with pytest.raises(InputError, match=r"predictions\.jsonl.*2.*Remove the line"):
        run_model(built, tmp_path, letter, config="understanding", limit=2)
    assert "oops" in path.read_text()


def test_failed_rows_are_recorded_and_retried(built, tmp_path):
    options = ["--out", tmp_path / "run", "--config", "understanding", "--limit", 6]
    model = model_file(tmp_path, "return {'style': 'A'}[row['task']]")

    result = run("run", built.path, "--model", model, *options)

    failed = {line["id"]: line["error"] for line in lines_of(tmp_path / "run") if "error" in line}
    assert set(failed.values()) == {"KeyError: 'pace' (model.py, line 2)"}
    assert result.exit_code == 1 and f"{len(failed)}: KeyError: 'pace'" in result.stdout
    assert set(speechgrid.score(built, tmp_path / "run", progress=False).failed) == set(failed)

    result = run("run", built.path, "--model", model_file(tmp_path, "return 'B'"), *options)

    assert result.exit_code == 0 and "has changed since the replies that were kept" in result.stdout
    lines = lines_of(tmp_path / "run")
    assert len(lines) == 6 and all(line["prediction"] == ("B" if line["id"] in failed else "A") for line in lines)


def test_ten_failures_at_the_start_stop_a_run_and_the_next_goes_on_with_other_rows(built, tmp_path):
    bad = []

    def reply(row):
        if len(bad) < 10:
            bad.append(row["id"])
        return None if row["id"] in bad else "A"

    with pytest.raises(ServiceError, match=r"first 10 requests all failed.*returned NoneType"):
        run_model(built, tmp_path, reply, config="understanding", limit=14)
    assert len(lines_of(tmp_path)) == 10
    result = run_model(built, tmp_path, reply, config="understanding", limit=14)
    assert (result.replies, set(result.failed)) == (4, set(bad))


def test_progress_goes_to_stderr(built, tmp_path):
    options = ["--out", tmp_path / "run", "--config", "understanding", "--limit", 3]
    result = run("run", built.path, "--model", model_file(tmp_path), *options)
    assert "3/3" in result.stderr and "3/3" not in result.stdout


def test_a_function_runs_in_the_callers_thread_unless_jobs_are_given(built, tmp_path):
    def reply(row):
        return threading.current_thread().name

    for jobs, in_this_thread in [(None, 4), (2, 1)]:
        result = run_model(built, tmp_path / str(jobs), reply, config="understanding", limit=4, jobs=jobs)
        assert [line["prediction"] for line in lines_of(result)].count(reply({})) == in_this_thread


@pytest.mark.parametrize("text", ["007", "null", "", "one\u2028two\x85three\r\nfour", '{"a": 1}'])
def test_score_reads_whatever_text_was_returned(built, tmp_path, text):
    result = run_model(built, tmp_path, lambda row: text, config="conversation", limit=1)
    ((found,),) = read_predictions(predictions_table(result)).by_id.values()
    assert found.text.split() == text.split()


def test_audio_is_saved_without_loss_and_asked_for_again_if_its_file_is_gone(built, tmp_path):
    loud, whole = np.float32([0.1, 1.7, -1e-7] * 800), np.int16([5, -32768, 32767] * 800)

    def reply(row):
        return {"audio": {"array": loud, "sampling_rate": 16000}, "plain_audio": {"array": whole, "sampling_rate": 8e3}}

    assert run_model(built, tmp_path, reply, config="conversation", limit=2).spoken == 2
    line = lines_of(tmp_path)[0]
    assert "prediction" not in line
    for name, samples, rate_hz in [("audio", loud, 16000), ("plain_audio", whole, 8000)]:
        found, found_hz = soundfile.read(tmp_path / line[name], dtype=samples.dtype.name)
        assert found_hz == rate_hz and np.array_equal(found, samples)
    (tmp_path / line["audio"]).unlink()
    assert run_model(built, tmp_path, reply, config="conversation", limit=2).reused == 1
    assert (tmp_path / line["audio"]).is_file()


@pytest.mark.parametrize(
    ("returned", "error"),
    [
        (23, "returned int"),
        ({"answer": "A"}, "neither `text` nor `audio`"),
        ({"text": ["A"]}, "`text` is list"),
        ({"audio": np.zeros(9)}, "needs an `array`"),
        ({"audio": {"array": np.zeros(9), "sampling_rate": 16}}, "in hertz"),
        ({"audio": {"array": np.zeros((9, 2)), "sampling_rate": 16000}}, "one channel"),
        ({"audio": {"array": np.zeros(9, np.int32), "sampling_rate": 16000}}, "floats or int16"),
        ({"audio": {"array": np.full(9, np.nan), "sampling_rate": 16000}}, "not numbers"),
    ],
)
def test_a_malformed_reply_fails_its_row(built, tmp_path, returned, error):
    (message,) = run_model(built, tmp_path, lambda row: returned, config="conversation", limit=1).failed.values()
    assert error in message


@pytest.mark.parametrize(
    ("model", "options", "error"),
    [
        ("gpt-4o", {}, "openai/NAME, cascade/NAME or FILE.py:FUNCTION, not 'gpt-4o'"),
        ("openai/", {}, "openai/NAME"),
        ("absent.py:reply", {}, "no such file"),
        ("model.py:replies", {}, "has no function 'replies'.*reply"),
        ("model.py:two", {}, "must take one argument"),
        ("model.py:later", {}, "is async"),
        ("broken.py:reply", {}, r"does not load: ZeroDivisionError.*line 1"),
        ("openai/m", {}, "Set OPENAI_BASE_URL"),
        ("cascade/m", {}, "Set OPENAI_BASE_URL"),
        ("cascade/m", {"voice": "openai/alloy"}, "local voice"),
        ("openai/m", {"voice": "alloy"}, "Add --speak"),
        ("openai/m", {"fields": {"n": 2}}, "Use --samples"),
        ("model.py:reply", {"speak": True}, "do not reach a function"),
        ("model.py:reply", {"limit": 0}, "limit must be a whole number"),
        ("model.py:reply", {"config": "understandin"}, "understanding"),
        ("model.py:reply", {"split": "train"}, "train"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(built, tmp_path, monkeypatch, model, options, error):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL"):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / "model.py").write_text("def reply(row): ...\ndef two(a, b): ...\nasync def later(row): ...\n")
    (tmp_path / "broken.py").write_text("1 / 0\n")
    with pytest.raises(InputError, match=error):
        run_model(built, tmp_path / "run", model, **options)
    assert not (tmp_path / "run").exists()


def test_a_folder_is_never_shared_by_two_models_settings_or_builds(built, tmp_path):
    def attempt(model, **options):
        return run_model(built, tmp_path, model, config="understanding", limit=2, **options)

    with chat_server(lambda body: "A") as server:
        attempt("openai/one", fields={"temperature": 0})
        before = lines_of(tmp_path)
        with pytest.raises(InputError, match="another model, openai/one"):
            attempt("openai/two", fields={"temperature": 0})
        with pytest.raises(InputError, match=r'other settings \(fields: {"temperature": 0}\)'):
            attempt("openai/one")
        note = json.loads((tmp_path / "run.json").read_text())
        (tmp_path / "run.json").write_text(json.dumps(note | {"content_sha256": "0" * 64, "version": "0.9.0"}))
        with pytest.raises(InputError, match=r"another build \(sample 0.9.0\)"):
            attempt("openai/one", fields={"temperature": 0})
    assert len(server.requests) == 2 and lines_of(tmp_path) == before


def test_the_replies_of_a_function_are_not_passed_off_as_those_of_its_edited_code(built, tmp_path):
    run_model(built, tmp_path / "run", model_file(tmp_path), limit=1)
    with pytest.raises(InputError, match="before its code changed"):
        run_model(built, tmp_path / "run", model_file(tmp_path, "return 'B'"), limit=1)


def test_other_files_and_a_run_under_way_are_left_alone(built, tmp_path):
    (tmp_path / "predictions.jsonl").write_text("mine")
    with pytest.raises(InputError, match="that `run` did not write"):
        run_model(built, tmp_path, letter)
    with pytest.raises(InputError, match="is a file"):
        run_model(built, tmp_path / "predictions.jsonl", letter)
    assert (tmp_path / "predictions.jsonl").read_text() == "mine"

    result = run_model(built, tmp_path / "run", lambda row: run_model(built, tmp_path / "run", letter), limit=1)
    assert result.failed and all("another run is writing here" in error for error in result.failed.values())


def test_a_sample_takes_whole_groups_from_each_task_and_script_in_turn():
    rows = [
        {"id": f"{t}{s}{a}", "task": t, "script_id": s, "group_id": t + s, "answer": a, "language": "en"}
        for t in "xy"
        for s in "1234"
        for a in "ABC"
    ]
    order = sampling_order(rows, "multiple_choice", 0)

    assert sorted(order) == sorted(row["id"] for row in rows)
    assert order == sampling_order(rows[::-1], "multiple_choice", 0) != sampling_order(rows, "multiple_choice", 1)
    assert list(Counter(row_id[:2] for row_id in order[:12]).values()) == [3] * 4
    assert Counter(row_id[0] for row_id in order[:12]) == {"x": 6, "y": 6}


def test_a_sample_has_the_plain_reading_of_each_request_in_it():
    rows = [
        {"id": s + r, "script_id": s, "group_id": s + r, "language": "en", "requested": list(r)}
        for s in "1234"
        for r in ("", "a", "b")
    ]
    order = sampling_order(rows, "conversation", 0)
    assert [len(row_id) for row_id in order[:8]] == [1, 2] * 4
    assert all(order.index(row_id[0]) <= at for at, row_id in enumerate(order))

"""lmms-eval needs torch, so these tests call the exported task's functions as its loader would."""

import json
import runpy
import subprocess
import sys

import datasets
import pytest
import yaml

import speechgrid
from support.cli import run
from support.recipes import SENTENCES, write_csv, write_recipe


def exported(dataset, out):
    result = run("export", dataset, "--format", "lmms-eval", "--out", out)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def open_task(path):
    class Loader(yaml.SafeLoader):
        pass

    hooks = runpy.run_path(str(path.with_name("utils.py")))
    Loader.add_constructor("!function", lambda _, node: hooks[node.value.removeprefix("utils.")])
    task = yaml.load(path.read_text("utf-8"), Loader)
    files = [str(path.parent / name) for name in task["dataset_kwargs"]["data_files"][task["test_split"]]]
    return task, task["process_docs"](datasets.Dataset.from_parquet(files, cache_dir=str(path.parent / "cache")))


def test_multiple_choice(built, tmp_path):
    assert "need a judge: conversation, pairwise" in exported(built.path, tmp_path / "tasks")
    assert "lmms-eval>=0.7.3" in (tmp_path / "tasks" / "requirements.txt").read_text().split()
    task, docs = open_task(tmp_path / "tasks" / "speechgrid_sample_understanding.yaml")
    doc = next(doc for doc in docs if doc["task"] == "pace" and doc["answer"] == "A")
    faster, slower = task["doc_to_visual"](doc)
    assert (faster["type"], faster["sampling_rate"]) == ("audio", 16_000)
    assert len(faster["array"]) < len(slower["array"])
    assert task["doc_to_text"](doc).startswith("Which is faster?\nA. The first recording")
    assert task["process_results"](doc, ["The first recording."]) == {"accuracy": 1, "unreadable": 0}
    assert task["process_results"](doc, ["Both"]) == {"accuracy": 0, "unreadable": 1}


def test_the_tasks_score_as_score_does(built, tmp_path):
    exported(built.path, tmp_path)
    task, docs = open_task(tmp_path / "speechgrid_sample_understanding.yaml")
    wordings = ["So it is **{0}**.<|im_end|>", "I rule out {0}.", "A"]
    replies = [wordings[at % 3].format(answer) for at, answer in enumerate(docs["answer"])]
    results = [task["process_results"](doc, [reply]) for doc, reply in zip(docs, replies, strict=True)]
    lines = [{"id": id_, "prediction": reply} for id_, reply in zip(docs["id"], replies, strict=True)]
    scores = json.loads(run("score", built.path, write_csv(tmp_path / "replies.csv", lines), "--json").stdout)
    accuracy = sum(result["accuracy"] for result in results) / len(results)
    assert 0 < accuracy == pytest.approx(scores["overall"]["accuracy"]["value"])
    assert 0 < sum(result["unreadable"] for result in results) == len(scores["unreadable"])


def test_a_dataset_without_tasks_is_transcribed(tmp_path):
    recipe = write_recipe(tmp_path, SENTENCES[:2])
    out = speechgrid.build(recipe, out=tmp_path / "out", jobs=1, progress=False, transcribe=False).path
    exported(out, tmp_path / "tasks")
    task, docs = open_task(tmp_path / "tasks" / "speechgrid_sample_clips.yaml")
    results = [task["process_results"](doc, [doc[task["doc_to_target"]] + " Thanks."])["wer"] for doc in docs]
    assert task["metric_list"][0]["aggregation"](results) == pytest.approx(2 / 18)


def test_the_tasks_do_not_need_speechgrid(built, tmp_path):
    exported(built.path, tmp_path)
    code = (
        "import runpy, sys\n"
        "sys.modules['speechgrid'] = None\n"
        "results = runpy.run_path(sys.argv[1])['transcription_results']\n"
        "print(results({'reference': 'Room 21', 'language': 'en'}, ['room twenty-two'])['wer'])\n"
        "print(results({'reference': '三个问题', 'language': 'zh'}, ['3個問題']))"
    )
    done = subprocess.run([sys.executable, "-c", code, tmp_path / "utils.py"], capture_output=True, text=True)
    assert done.stdout.splitlines() == ["{'errors': 1, 'length': 3}", "{'cer': {'errors': 0, 'length': 4}}"], (
        done.stderr
    )


def test_a_folder_in_use_is_left_alone(built, tmp_path):
    (tmp_path / "utils.py").write_text("mine")
    result = run("export", built.path, "--format", "lmms-eval", "--out", tmp_path)
    assert result.exit_code == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]

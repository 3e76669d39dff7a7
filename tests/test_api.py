"""The public Python API, and the import paths that other packages rely on."""

import importlib
import json
import re
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml

import speechgrid
from support.cli import run
from support.hub import loopback_hub
from support.recipes import rows_of, write_csv, write_recipe

GUIDE = Path(__file__).resolve().parent.parent / "docs" / "python.md"


@pytest.mark.parametrize(
    "path",
    [
        *(f"speechgrid:{name}" for name in ("build", "load", "BuildError", "InputError", "ServiceError")),
        "speechgrid:SpeechgridError",
        "speechgrid.pipeline.runner:BuildResult",
        "speechgrid.voices.engine:Engine",
        "speechgrid.voices.http:Refused",
        "speechgrid.core.audio:Audio",
        "speechgrid.core.audio:Speech",
        "speechgrid.core.catalogue:Attribute",
        "speechgrid.core.errors:InputError",
        "speechgrid.core.errors:ServiceError",
        "speechgrid.core.models:ModelStore",
        *(f"speechgrid.core.records:{name}" for name in ("Voice", "Credit", "Word")),
    ],
)
def test_released_names_stay_where_they_were(path):
    module, name = path.split(":")
    assert getattr(importlib.import_module(module), name).__name__ == name


def test_no_subpackage_hides_a_function():
    package = Path(speechgrid.__file__).parent
    assert not {path.stem for path in package.iterdir()} & set(speechgrid.__all__)


def test_the_guide_prints_what_it_shows(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    [example] = re.findall(r"^```python\n(.*?)^```", GUIDE.read_text("utf-8"), re.M | re.S)
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"  # (.*)", example)
    assert "build-dataset recipe.yaml\n" in (tmp_path / "output" / "kitchen" / "README.md").read_text("utf-8")


def test_a_mapping_plans_as_its_file_does(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file = write_recipe(tmp_path, styles=["neutral", "pace.fast"], scenes=[{"sound": "rain", "snr_db": [0, 10]}])
    recipe = yaml.safe_load(file.read_text()) | {
        "scripts": tmp_path / "scripts.csv",
        "styles": ("neutral", "pace.fast"),
    }
    plan = speechgrid.plan(recipe | {"scenes": [{"sound": "rain", "snr_db": np.arange(0, 20, 10)}]})

    assert list(plan.rows()) == [json.loads(line) for line in run("plan", file, "--json").stdout.splitlines()]
    assert f"{plan!r}\n" == run("plan", file).stdout
    assert [(clip.style, clip.snr_db) for clip in plan.clips[:2]] == [("neutral", 0), ("neutral", 10)]


def test_a_mappings_faults_are_all_named():
    with pytest.raises(speechgrid.InputError) as caught:
        speechgrid.plan(
            {"name": "a", "version": "1.0.0", "license": "mit", "scripts": "s.csv", "voises": [], "seed": {1}}
        )
    assert [str(problem).split(": ")[:2] for problem in caught.value.problems] == [
        ["<recipe>", "voises"],
        ["<recipe>", "seed"],
    ]


def test_predictions_score_alike_from_a_file_a_mapping_and_a_data_frame(built, tmp_path):
    rows = rows_of(built.path, "understanding", media=False)
    replies = {row["id"]: row["answer"] for row in rows[1:]} | {rows[1]["id"]: None, "stranger": "A"}
    table = [{"id": row_id, "prediction": reply} for row_id, reply in replies.items()]
    file, frame = write_csv(tmp_path / "replies.csv", table), pd.DataFrame(table)
    printed = json.loads(run("score", built.path, file, "--json").stdout)

    for given in (file, replies, pd.Series(replies), frame, frame.set_index("id"), frame.convert_dtypes()):
        assert speechgrid.score(built, given).as_json() == printed
    result = speechgrid.score(built, replies)
    assert (result.missing, result.unreadable, result.unknown) == ([rows[0]["id"]], [rows[1]["id"]], ["stranger"])
    assert result.overall["accuracy"]["value"] == pytest.approx(1 - 2 / len(rows))
    assert f"{result!r}\n" == run("score", built.path, file).stdout


def test_votes_in_a_data_frame(built):
    votes = pd.DataFrame({"model_a": "x", "model_b": "y", "winner": [1.0, 1.0, 1.0, 2.0]})
    result = speechgrid.score(built, votes)
    assert (result.votes, result.systems["x"]["win_rate"]["value"], "overall" in result.as_json()) == (4, 0.75, False)


@pytest.mark.parametrize(
    ("given", "words"),
    [({}, "no rows"), (["A"], "not list"), (pd.DataFrame({"id": ["a"], "reply": ["A"]}), "no column 'prediction'")],
)
def test_predictions_that_cannot_be_read(built, given, words):
    with pytest.raises(speechgrid.InputError, match=words):
        speechgrid.score(built, given)


def test_an_audit_passes_or_fails_as_the_command_exits(built, tmp_path):
    copy = shutil.copytree(built.path, tmp_path / "copy")
    (copy / "rejects.jsonl").unlink()
    result = speechgrid.audit(copy, transcribe=False)

    assert (result.passed, result.findings[0].rule) == (False, "checksum-mismatch")
    assert f"{result!r}\n" == run("audit", copy, "--no-transcribe").stdout
    with pytest.raises(speechgrid.InputError, match="fail_on"):
        speechgrid.audit(copy, fail_on="errors")


def test_a_build_is_pushed_and_compared_with_its_release(built, tmp_path):
    with loopback_hub(tmp_path):
        first, again = (speechgrid.push(built, repo="tester/sample") for _ in range(2))
        difference = speechgrid.diff("tester/sample@v1.0.0", built)

    assert (first.tag, first.changed, again.changed, again.commit) == ("v1.0.0", True, False, first.commit)
    assert (difference.bump, repr(difference)) == ("none", "No differences.")
    assert all(len(repr(result).splitlines()) < 15 for result in (built, first))

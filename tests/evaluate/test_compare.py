import json

import numpy as np
import pytest
from markdown_it import MarkdownIt
from scipy import stats

import speechgrid
from speechgrid.evaluate.differences import holm, paired_difference
from speechgrid.evaluate.metrics import ratio
from support.cli import run
from support.recipes import rows_of


def by_script(values):
    return [(f"s{number:03}", (value, 1)) for number, value in enumerate(values)]


def write_lines(path, lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path


@pytest.fixture(scope="module")
def answers(built):
    rows = rows_of(built.path, "understanding", media=False)
    return {
        "right": {row["id"]: row["answer"] for row in rows},
        "deaf": {row["id"]: "A" for row in rows},
        "no_pace": {row["id"]: "A" if row["task"] == "pace" else row["answer"] for row in rows},
    }


@pytest.mark.parametrize(("scripts", "tolerance"), [(9, 1e-9), (16, 0.02)])
def test_p_is_scipys_paired_permutation_test(scripts, tolerance):
    first, second = np.random.default_rng(scripts).random((2, scripts))
    expected = stats.permutation_test(
        (first, second), lambda a, b, axis: (a - b).mean(axis), permutation_type="samples", n_resamples=np.inf
    )
    found = paired_difference(by_script(first), by_script(second), ratio)
    assert found["p"] == pytest.approx(expected.pvalue, abs=tolerance)
    assert found["difference"]["value"] == pytest.approx(expected.statistic)


def test_pairing_finds_a_small_steady_gain_that_the_spread_between_scripts_would_hide():
    base = np.random.default_rng(0).random(40)
    found = paired_difference(by_script(base + 0.01), by_script(base), ratio)
    assert list(found["difference"].values()) == pytest.approx([0.01] * 3)
    assert 0 < found["p"] < 0.001


def test_more_clips_of_the_same_scripts_are_no_more_evidence():
    first, second = by_script([1, 1, 1, 0]), by_script([0, 0, 0, 0])
    assert paired_difference(first * 50, second * 50, ratio) == paired_difference(first, second, ratio)


def test_holm():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])


def test_each_system_has_its_own_score_and_each_pair_a_minus_b(built, answers, tmp_path):
    lines = {name: [{"id": i, "prediction": text} for i, text in own.items()] for name, own in answers.items()}
    paths = [write_lines(tmp_path / f"{name}.jsonl", lines[name]) for name in ("right", "deaf")]
    paths.append(write_lines(tmp_path / "no_pace" / "predictions.jsonl", lines["no_pace"]).parent)
    printed = json.loads(run("compare", built.path, *paths, "--json").stdout)

    assert printed == speechgrid.compare(built, answers).as_json()
    assert printed["systems"]["deaf"] == speechgrid.score(built, answers["deaf"]).as_json()
    pairs = {(pair["a"], pair["b"]): pair for pair in printed["pairs"]}
    differences = {names: pair["difference"]["value"] for names, pair in pairs.items()}
    assert differences == pytest.approx({("right", "deaf"): 0.6, ("right", "no_pace"): 0.2, ("deaf", "no_pace"): -0.4})
    # Three scripts can be swapped in eight ways, and two of them are as extreme.
    assert (pairs["right", "deaf"]["p"], pairs["right", "deaf"]["p_holm"]) == (0.25, 0.75)
    by_task = pairs["right", "no_pace"]["by"]["task"]
    assert {task: (own["difference"]["value"], own["p"]) for task, own in by_task.items()} == {
        "pace": (0.5, 0.25),
        "style": (0, 1),
    }


def test_tables_keep_names_as_text_and_set_the_best_in_bold(built, answers):
    name = r"[a]_|b*<i>&%\x"
    result = speechgrid.compare(built, {name: answers["right"], "deaf": answers["deaf"]})
    assert "+60.0 [+60.0, +60.0]  0.250" in repr(result)
    page = MarkdownIt().enable("table").render(result.as_text("markdown", by=["task", "attribute"]))
    assert r">[a]_|b*&lt;i&gt;&amp;%\x</th>" in page
    assert "<strong>100.0% [100.0%, 100.0%]</strong>" in page
    assert "<td>volume.whisper</td>" in page
    latex = result.as_text("latex")
    assert r"{}[a]\_\textbar{}b*\textless{}i\textgreater{}\&\%\textbackslash{}x & deaf \\" in latex
    assert r"\textbf{100.0\% [100.0\%, 100.0\%]} & 40.0\%" in latex


def test_runs_of_different_sizes_are_compared_on_the_rows_that_both_were_asked(built, answers, tmp_path):
    def right(row):
        return answers["right"][row["id"]]

    runs = [
        speechgrid.run(built, model=right, out=tmp_path / name, config="understanding", limit=limit, progress=False)
        for name, limit in (("few", 6), ("all", None))
    ]
    result = speechgrid.compare(built, runs)
    for scores in result.systems.values():
        assert (scores.overall["rows"], scores.not_run, scores.overall["accuracy"]["value"]) == (6, 24, 1)
    assert "few: A sample: 6 of 30 rows are scored." in repr(result)


def test_systems_of_one_name_are_told_apart_by_their_folders(built, answers, tmp_path):
    lines = [{"id": i, "prediction": text} for i, text in answers["deaf"].items()]
    paths = [write_lines(tmp_path / folder / "model.jsonl", lines) for folder in ("v1", "v2")]
    assert list(speechgrid.compare(built, paths).systems) == ["v1/model", "v2/model"]


def test_bad_input(built, answers, tmp_path):
    choices = write_lines(tmp_path / "a.jsonl", [{"id": next(iter(answers["deaf"])), "prediction": "A"}])
    words = rows_of(built.path, "transcription", media=False)[0]["id"]
    others = {
        "two systems or more": [],
        "is given twice": [choices],
        "no row in common": [write_lines(tmp_path / "b.jsonl", [{"id": words, "prediction": "Hi"}])],
        "holds votes": [write_lines(tmp_path / "c.jsonl", [{"model_a": "x", "model_b": "y", "winner": "x"}])],
    }
    for message, paths in others.items():
        result = run("compare", built.path, choices, *paths)
        assert (result.exit_code, message in result.stderr) == (2, True), result.stderr


def test_a_lead_too_small_to_print_is_not_in_bold(built, answers, tmp_path):
    files = [
        write_lines(tmp_path / f"{name}.jsonl", [{"id": i, "prediction": p, "total_s": s} for i, p in own.items()])
        for (name, own), s in zip(answers.items(), (1.001, 1.002, 1.003), strict=True)
    ]
    bold = [line for line in speechgrid.compare(built, files).as_text("markdown").splitlines() if "**" in line]
    assert bold and all("accuracy" in line for line in bold)

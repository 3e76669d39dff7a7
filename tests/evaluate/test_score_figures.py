"""What a score counts, leaves out and sets apart."""

import json

import pytest

import speechgrid
from speechgrid.core.paths import data_path
from speechgrid.evaluate.scorers.registry import NAMED_IN_RECIPES
from support import judges
from support.recipes import SENTENCES, rows_of, write_recipe

SCRIPTS = [
    {"id": "sum", "text": "What is eleven plus twelve?", "reply": "23"},
    {"id": "open", "text": SENTENCES[0], "reply": "Then I shall fetch the little ladder for you."},
    {"id": "bare", "text": SENTENCES[1]},
]


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mixed")
    recipe = write_recipe(
        folder,
        SCRIPTS,
        styles=["neutral", "pace.fast", "emotion.sad"],
        scenes=["clean", {"sound": "rain", "snr_db": [10]}, {"channel": "telephone"}],
        cross="one_factor",
        tasks=[
            {"config": "words", "kind": "transcription"},
            {"config": "talk", "kind": "conversation", "where": {"style": "neutral", "scene": "clean"}},
            {"config": "judged", "kind": "conversation", "where": {"scene": "clean"}, "scorers": ["rubric"]},
        ],
    )
    return speechgrid.build(recipe, out=folder / "out", jobs=1, progress=False, transcribe=False).path


def by_script(dataset, config):
    return {row["script_id"]: row for row in rows_of(dataset, config, media=False)}


def write_lines(path, lines):
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path


def transcribed(dataset, is_heard):
    clips = {clip["id"]: clip for clip in rows_of(dataset, media=False)}
    rows = rows_of(dataset, "words", media=False)
    return speechgrid.score(dataset, {row["id"]: row["reference"] * is_heard(clips[row["clip_id"]]) for row in rows})


def test_an_snr_curve_starts_from_the_clean_takes_that_were_mixed(mixed):
    scores = transcribed(mixed, lambda clip: (clip["style"], clip["scene"]) == ("neutral", "clean"))
    curve = {snr: (figures["rows"], figures["wer"]["value"]) for snr, figures in scores.by["snr_db"].items()}
    assert curve == {"none": (3, 0), "10": (3, 1)}
    assert scores.by["scene"]["telephone"]["wer"]["value"] == 1


def test_the_figure_for_measured_cues_stands_beside_the_headline(mixed):
    scores = transcribed(mixed, lambda clip: clip["style"] != "emotion.sad")
    assert scores.overall["wer"]["value"] > scores.measured["wer"]["value"] == 0
    assert scores.measured["rows"] == scores.by["evidence"]["measured"]["rows"] < scores.overall["rows"]
    assert "measured or better" in repr(scores)


def test_each_metric_covers_the_rows_that_it_reached_and_the_rest_are_unscored(mixed):
    rows = by_script(mixed, "talk")
    replies = {"sum": "That makes twenty-three.", "open": SCRIPTS[1]["reply"], "bare": "Quite."}
    scores = speechgrid.score(mixed, {rows[script]["id"]: reply for script, reply in replies.items()})
    assert scores.overall["scored_rows"] == {"accuracy": 1, "chrf": 1, "bleu": 1}
    assert (scores.overall["accuracy"]["value"], scores.overall["chrf"]["value"]) == (1, 1)
    assert scores.unscored == [rows["bare"]["id"]]
    assert "1 unscored" in repr(scores)


def test_a_task_says_which_scorers_mark_its_rows(mixed):
    replies = {row["id"]: "".join(row["references"]) for row in rows_of(mixed, "judged", media=False)}
    scores = speechgrid.score(mixed, replies)
    assert (scores.overall["scored_rows"], set(scores.unscored)) == ({}, set(replies))
    assert "--judge" in repr(scores)


def test_the_recipe_schema_names_every_scorer():
    schema = data_path("schemas", "recipe.schema.json").read_text("utf-8")
    found = []
    json.loads(schema, object_hook=lambda node: found.append(node.get("scorers")) or node)
    assert next(filter(None, found))["items"]["enum"] == [scorer.name for scorer in NAMED_IN_RECIPES]


def test_the_first_request_is_timed_apart_and_a_time_scores_no_row(mixed, tmp_path):
    rows = by_script(mixed, "talk")
    times = {
        "sum": {"first_response_s": 9, "total_s": 10, "first_request": True},
        "open": {"first_response_s": 1, "total_s": 4},
        "bare": {"total_s": 2},
    }
    lines = [{"id": rows[script]["id"], "prediction": "No."} | own for script, own in times.items()]
    scores = speechgrid.score(mixed, write_lines(tmp_path / "timed.jsonl", lines))
    found = [scores.overall[metric]["value"] for metric in ("first_request_s", "latency_s", "total_s")]
    assert found == [9, 1.5, 3]
    assert scores.unscored == [rows["bare"]["id"]]


def test_a_failed_request_counts_as_wrong_until_a_reply_follows(mixed, tmp_path):
    row_id = by_script(mixed, "talk")["sum"]["id"]
    failure, reply = {"id": row_id, "error": "timed out"}, {"id": row_id, "prediction": "23"}
    failed = speechgrid.score(mixed, write_lines(tmp_path / "a.jsonl", [failure]))
    assert (failed.failed, failed.overall["accuracy"]["value"]) == ([row_id], 0)
    retried = speechgrid.score(mixed, write_lines(tmp_path / "b.jsonl", [failure, reply]))
    assert (retried.failed, retried.overall["accuracy"]["value"]) == ([], 1)


def test_a_run_is_scored_on_its_sample_of_each_config_and_only_against_its_build(mixed, built, tmp_path):
    ran = speechgrid.run(mixed, model=lambda row: "23", out=tmp_path / "run", limit=2, progress=False)
    scores = speechgrid.score(mixed, ran)
    assert {name: own["rows"] for name, own in scores.by["config"].items()} == {"words": 2, "talk": 2, "judged": 2}
    assert (scores.missing, scores.config) == ([], None)
    assert "A sample: 6 of" in repr(scores)

    note = tmp_path / "run" / "run.json"
    note.write_text(note.read_text().replace(scores.content_sha256, built.manifest["content_sha256"]))
    with pytest.raises(speechgrid.InputError, match="another build"):
        speechgrid.score(mixed, ran)


def test_the_combined_score_is_content_times_speech_times_consistency(mixed, tmp_path):
    rows = by_script(mixed, "talk")
    (clip,) = (each for each in rows_of(mixed) if each["id"] == rows["open"]["clip_id"])
    (tmp_path / "reply.flac").write_bytes(clip["audio"]["bytes"])
    # The voice says the user's sentence, so that Whisper has real speech to hear, and the text has half of it.
    text = f"{SCRIPTS[1]['reply']} {clip['text'][:20]}"
    lines = [
        {"id": rows["open"]["id"], "prediction": text, "audio": "reply.flac"},
        {"id": rows["sum"]["id"], "prediction": "23"},
    ]
    path = write_lines(tmp_path / "spoken.jsonl", lines)
    assert "combined" not in speechgrid.score(mixed, path).overall
    figures = speechgrid.score(mixed, path, judge=judges.MODEL).overall
    content, speech, consistency = (figures[metric]["value"] for metric in ("judge", "speech_quality", "consistency"))
    assert 0 < content * consistency < 1
    # The other answer is right, and has 0 for speech as it was only written.
    assert figures["combined"]["value"] == pytest.approx((content + 1) / 2 * (speech / 5 + 0) / 2 * consistency)

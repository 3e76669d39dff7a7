import json

import pytest

import speechgrid
from support.cli import run
from support.hub import loopback_hub
from support.recipes import SENTENCES, rows_of, write_csv, write_recipe


@pytest.fixture
def scored(built, tmp_path):
    def score(rows, *options, dataset=built.path):
        path = tmp_path / "predictions.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        result = run("score", dataset, path, "--json", *options)
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout)

    return score


def table(built, config):
    return rows_of(built.path, config, media=False)


def answers(rows, answer):
    return [{"id": row["id"], "prediction": answer(row)} for row in rows]


def values(parts, metric):
    return {name: figures[metric]["value"] for name, figures in parts.items()}


def test_a_model_that_ignores_the_audio_scores_chance_and_no_group(built, scored):
    scores = scored(answers(table(built, "understanding"), lambda row: "A"))
    assert scores["config"] == "understanding"
    assert values(scores["by"]["task"], "accuracy") == pytest.approx({"pace": 1 / 2, "style": 1 / 3})
    assert scores["overall"]["accuracy"]["value"] == pytest.approx(scores["overall"]["chance"])
    assert scores["groups"] == {"count": 12, "wholly_right": {"value": 0, "low": 0, "high": 0}}


def test_a_model_deaf_to_one_attribute(built, scored):
    def answer(row):
        right = row["choices"]["ABC".index(row["answer"])]
        return "Plainly" if row["attribute"] == "volume.whisper" else f"I think it is {right.lower()}."

    scores = scored(answers(table(built, "understanding"), answer))
    expected = {"neutral": 1, "pace.fast": 1, "pitch.high": 1, "volume.whisper": 0}
    assert values(scores["by"]["attribute"], "accuracy") == expected
    # Both orders of a comparison count under the style of the cued take.
    assert scores["by"]["style"]["pace.fast"]["rows"] == 12
    assert values(scores["by"]["evidence"], "accuracy") == {"measured": 24 / 30}
    assert scores["groups"]["wholly_right"]["value"] == 0.5


def test_missing_and_unreadable_are_wrong_and_unknown_are_ignored(built, scored, tmp_path):
    rows = table(built, "understanding")
    predictions = [
        *answers(rows[2:], lambda row: row["answer"]),
        {"id": rows[1]["id"], "prediction": "A or B"},
        {"id": "007", "prediction": "A"},
    ]
    scores = scored(predictions)
    assert (scores["missing"], scores["unreadable"], scores["unknown"]) == ([rows[0]["id"]], [rows[1]["id"]], ["007"])
    assert scores["overall"]["accuracy"]["value"] == 28 / 30
    text = run("score", built.path, write_csv(tmp_path / "predictions.csv", predictions)).stdout
    for line in ("1 missing, counted as wrong", "1 unreadable", "1 unknown, ignored: '007'", "93.3% [80.0%, 100.0%]"):
        assert line in text


@pytest.mark.parametrize("config", ["transcription", "clips"])
def test_error_rates_by_snr(built, scored, config):
    clips = {clip["id"]: clip for clip in table(built, "clips")}

    def heard(row):
        clip = clips[row.get("clip_id", row["id"])]
        return {None: clip["text"].upper(), 20: clip["text"].rsplit(" ", 1)[0], 5: ""}[clip["snr_db"]]

    scores = scored(answers(table(built, config), heard))
    # The three scripts have 8, 10 and 9 words.
    assert list(values(scores["by"]["snr_db"], "wer").items()) == [("none", 0), ("20", 3 / 27), ("5", 1)]
    assert scores["by"]["snr_db"]["20"]["wer"]["low"] == pytest.approx(1 / 10)
    assert scores["by"]["snr_db"]["20"]["wer"]["high"] == pytest.approx(1 / 8)
    assert values(scores["by"]["attribute"], "wer")["sound.rain"] == 30 / 54
    assert values(scores["by"]["attribute"], "cer")["neutral"] == values(scores["by"]["style"], "cer")["neutral"] == 0


def test_only_the_splits_that_were_predicted_are_scored(scored, tmp_path):
    recipe = write_recipe(tmp_path, SENTENCES, splits={"by": "script", "shares": {"train": 0.5, "test": 0.5}})
    out = speechgrid.build(recipe, out=tmp_path / "out", jobs=1, progress=False, transcribe=False).path
    predictions = answers(rows_of(out, media=False), lambda row: row["text"])
    assert scored(predictions, dataset=out)["splits"] == ["test", "train"]
    test = scored(predictions, "--split", "test", dataset=out)
    assert len(test["unknown"]) == 4 - test["overall"]["rows"] > 0
    train = scored([row for row in predictions if row["id"] in test["unknown"]], dataset=out)
    assert (train["splits"], train["missing"]) == (["train"], [])


def test_a_version_on_the_hub(built, scored, tmp_path):
    predictions = answers(table(built, "understanding"), lambda row: "B")
    with loopback_hub(tmp_path) as hub:
        hub.publish("org/sample", built.path, tag="v1.0.0")
        assert scored(predictions, dataset="org/sample@v1.0.0") == scored(predictions)


def test_votes(built, scored, tmp_path):
    ids = [row["id"] for row in table(built, "conversation")]
    winners = ["x", "model_a", "A", "y", "tie"]
    votes = [{"id": i, "model_a": "x", "model_b": "y", "winner": w} for i, w in zip(ids, winners, strict=False)]
    scores = scored([*votes, votes[3] | {"id": "other"}])
    assert (scores["votes"], scores["unknown"], scores["missing"]) == (5, ["other"], ids[5:])
    # 3.5 wins to 1.5: 1000 + 200 log10(7 / 3).
    assert scores["systems"]["x"]["bradley_terry"]["value"] == pytest.approx(1073.6, abs=0.01)
    anonymous = write_csv(tmp_path / "votes.csv", [{"model_a": "x", "model_b": "y", "chosen_model": "y"}])
    assert run("score", built.path, anonymous).stdout.splitlines()[3].split() == ["y", "1", "100.0%", "1095", "1016"]


def test_verdicts_on_a_pairwise_config_follow_the_playing_order(built, scored):
    rows = table(built, "pairwise")
    fair = scored(answers(rows, lambda row: row["candidate_position"]))
    assert values(fair["systems"], "win_rate") == {"candidate": 1, "baseline": 0}
    biased = scored(answers(rows, lambda row: "1"))
    assert values(biased["systems"], "win_rate") == {"candidate": 0.5, "baseline": 0.5}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,answer\n{understanding},A\n", "no column 'prediction'"),
        ("id,prediction\n", "no rows"),
        ("id,prediction\n,A\n", "row 2: has no `id`"),
        ("id,prediction\n{understanding},A\n{understanding},B\n", "another prediction in row 2"),
        ("id,prediction\nnope,A\n", "none of its ids, such as 'nope'"),
        ("id,prediction\n{understanding},A\n{transcription},Hi\n", "Choose one with --config"),
        ("id,prediction,total_s\n{conversation},Hello,-2\n", "row 2: `total_s` is -2"),
        ("id,audio\n{conversation},nowhere.wav\n", "nowhere.wav"),
        ("id,prediction\n{pairwise},both\n", "no prediction is a verdict"),
        ("model_a,model_b,winner\nx,y,z\n", "row 2: the winner 'z' is neither"),
        ("model_a,model_b,winner\nx,x,x\n", "two different systems"),
    ],
)
def test_bad_files(built, tmp_path, content, message):
    ids = {config["name"]: table(built, config["name"])[0]["id"] for config in built.manifest["configs"]}
    path = tmp_path / "predictions.csv"
    path.write_text(content.format(**ids))
    result = run("score", built.path, path)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_transcript_of_clips_may_follow_what_was_said(tmp_path):
    scripts = [{"id": "lib", "text": "Ask the WHO today.", "say": "Ask the World Health Organization today."}]
    out = speechgrid.build(
        write_recipe(tmp_path, scripts), out=tmp_path / "out", jobs=1, progress=False, transcribe=False
    ).path
    for heard in (scripts[0]["say"], scripts[0]["text"]):
        scores = speechgrid.score(out, {row["id"]: heard for row in rows_of(out, media=False)})
        assert scores.overall["wer"]["value"] == 0

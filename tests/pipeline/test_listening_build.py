"""Review, then build again. The listeners are scripted: they tell the clips apart by their samples."""

import pytest

import speechgrid
from speechgrid.core.audio import Audio
from speechgrid.corpora.corpus import open_corpus
from speechgrid.pages.review import Review
from support.cli import run
from support.recipes import SENTENCES, rows_of, write_recipe

KEYS = {
    "styles": ["neutral", "pace.fast", "volume.whisper"],
    "scenes": ["clean", {"sound": "rain", "snr_db": 20}],
    "max_reject_rate": 0.5,
    "tasks": [{"config": "heard", "kind": "conversation", "min_evidence": "listened", "where": {"style": "pace.fast"}}],
}


def build(folder, **keys):
    recipe = write_recipe(folder, SENTENCES[:1], **KEYS | keys)
    return speechgrid.build(recipe, out=folder / "out", jobs=1, transcribe=False, progress=False)


def listen(folder, listener, answers):
    """`answers` names the choice for each dry style. Every other trial is skipped."""
    review = Review(open_corpus(folder), only=["pace", "volume"])
    dry = [row for row in rows_of(folder) if row["scene"] == "clean"]
    styles = {Audio.decode(row["audio"]["bytes"]).resampled(48000).encode("wav"): row["style"] for row in dry}
    while trial := review.next_trial(listener)["trial"]:
        names = [choice["name"] for choice in trial["choices"]]
        answer = answers.get(styles.get(review.sound(trial["token"], "clip")))
        if answer in names:
            review.answer(trial["token"], names.index(answer))
        else:
            review.skip(trial["token"])


def evidence(folder, attribute_id):
    rows = rows_of(folder, media=False)
    return {r["scene"]: label["evidence"] for r in rows for label in r["labels"] if label["id"] == attribute_id}


def test_the_next_build_follows_the_listeners(tmp_path):
    answers = {"pace.fast": "fast pace", "volume.whisper": "loud"}
    out = build(tmp_path).path
    assert "Blind listening" not in (out / "README.md").read_text()

    listen(out, "first listener", answers)
    assert (tmp_path / "sample.verdicts.jsonl").is_file()
    assert not build(tmp_path).rejects
    assert evidence(out, "pace.fast") == {"clean": "measured", "rain@20": "measured"}

    for name in ("second listener", "third listener"):
        listen(out, name, answers)
    printed = run("review", out, "--results").stdout
    assert printed.splitlines()[1].split() == ["pace.fast", "1", "3", "100%", "1", "0"]
    assert "0 of 3 listeners picked volume.whisper" in printed

    result = build(tmp_path)
    assert result.reused == 6
    assert evidence(out, "pace.fast") == {"clean": "listened", "rain@20": "measured"}
    assert len(rows_of(out, "heard", media=False)) == 1
    fast = next(row for row in rows_of(out) if (row["style"], row["scene"]) == ("pace.fast", "clean"))
    figures = {each["name"]: each["value"] for each in fast["measurements"]}
    assert (figures["listeners:pace.fast"], figures["agreement:pace.fast"]) == (3, 1)
    reasons = {reject["scene"]: reject["reason"] for reject in result.rejects}
    assert reasons["clean"] == "listening: 0 of 3 listeners picked volume.whisper (volume.loud 3)"
    assert reasons["rain@20"].startswith("reference:")
    card = (out / "README.md").read_text()
    assert "| `pace.fast` | 1 | 3 | 100.0% | 1 | 0 | 0 |" in card
    assert "| `volume.whisper` | 1 | 3 | 0.0% | 0 | 1 | 0 |" in card
    assert "first listener" not in card + (out / "manifest.json").read_text()
    assert run("validate", out).exit_code == 0

    changed = build(tmp_path, audio={"loudness_lufs": -27})
    assert not changed.rejects
    assert changed.manifest["listening"] == {"listeners": 0, "answers": 0, "unused_answers": 6, "labels": []}
    assert evidence(out, "pace.fast")["clean"] == "measured"


def test_a_bad_verdicts_file_stops_the_build_before_any_model_is_opened(tmp_path, monkeypatch):
    monkeypatch.setattr("speechgrid.pipeline.runner.prepare", lambda *_: pytest.fail("slow work began"))
    (tmp_path / "sample.verdicts.jsonl").write_text("\nnot json\n")
    result = run("build", write_recipe(tmp_path), "--out", tmp_path / "out")
    assert result.exit_code == 2
    assert "sample.verdicts.jsonl, row 2" in result.stderr

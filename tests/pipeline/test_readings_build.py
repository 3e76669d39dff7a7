"""Readings from the table to the score, with a real voice and Whisper."""

import pytest

import speechgrid
from speechgrid.checks.check import CheckResult
from speechgrid.checks.words import WordsCheck
from speechgrid.core.audio import Audio
from speechgrid.whisper.transcriber import Transcriber
from support.recipes import rows_of, write_recipe

ROWS = [
    {"id": "units", "text": "It is 5 km to the lake, and -3°C there."},
    {
        "id": "say",
        "text": "My sister will bring the TV on Monday.",
        "say": "My sister will bring the television on Monday.",
    },
    {"id": "past", "text": "Every morning we [read](/ɹɛd/) the news."},
    {"id": "other", "text": "My favorite animal is the [cat](/hɔːɹs/)."},
]
TASKS = [{"config": "words", "kind": "transcription"}]


def build(folder, rows, models, **keys):
    recipe = write_recipe(folder, rows, tasks=TASKS, max_reject_rate=1, **keys)
    return speechgrid.build(recipe, out=folder / "out", models=models.folder, jobs=1, progress=False)


@pytest.fixture(scope="module")
def result(tmp_path_factory, models):
    return build(tmp_path_factory.mktemp("readings"), ROWS, models)


def test_right_takes_are_kept_and_the_audit_agrees(result):
    clips = {row["script_id"]: row for row in rows_of(result.path, media=False)}
    assert {name: clip["words_check"] for name, clip in clips.items()} == {row["id"]: "confirmed" for row in ROWS}
    assert clips["units"]["said"] == "It is five kilometers to the lake, and minus three degrees Celsius there."
    assert (clips["past"]["text"], clips["past"]["segments"][0]["say"]) == (
        "Every morning we read the news.",
        ROWS[2]["text"],
    )
    assert [f.message for f in speechgrid.audit(result.path).findings if f.severity != "note"] == []


def test_the_voice_says_the_marked_sounds(result, models):
    (clip,) = (row for row in rows_of(result.path) if row["script_id"] == "other")
    assert "horse" in Transcriber(models).transcribe(Audio.decode(clip["audio"]["bytes"]), "en", model="tiny")


@pytest.mark.parametrize("column", ["reference", "said"])
def test_a_right_transcript_has_no_error(result, column, tmp_path):
    right = {row["id"]: row[column] for row in rows_of(result.path, "words", media=False)}
    ran = speechgrid.run(result, model=lambda row: right[row["id"]], out=tmp_path / "run", config="words")
    assert speechgrid.score(result, ran).overall["wer"]["value"] == 0


def test_an_accepted_script_keeps_its_siblings_as_doubted(tmp_path, models, monkeypatch):
    def judge(self, take, reference):
        return CheckResult("Whisper heard 'something else'" if "Zork" in take.text else None)

    monkeypatch.setattr(WordsCheck, "judge", judge)
    monkeypatch.setenv("SPEECHGRID_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(WordsCheck, "prepare", lambda self, language: "")
    rows = [
        {"id": "accepted", "text": "Zork is here today.", "accept_unconfirmed": "TRUE"},
        {"id": "refused", "text": "Zork is here today."},
        {"id": "clear", "text": "Mary is here today.", "accept_unconfirmed": "yes"},
    ]
    built = build(tmp_path, rows, models, styles=["neutral", "pace.slow"], voices="espeak/en")
    kept = [(row["script_id"], row["words_check"]) for row in rows_of(built.path, media=False)]
    assert sorted(kept) == [("accepted", "doubted")] * 2 + [("clear", "confirmed")] * 2
    assert [reject["script_id"] for reject in built.rejects] == ["refused"] * 2
    assert {row["script_id"] for row in rows_of(built.path, "words", media=False)} == {"clear"}
    assert "accept_unconfirmed" in repr(built)

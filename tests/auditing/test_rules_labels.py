"""The rules that measure speech again, on a real build."""

import pytest

from speechgrid.auditing.context import AuditContext
from speechgrid.auditing.rules import labels as hearing
from speechgrid.auditing.rules.labels import label_not_audible, wrong_snr
from speechgrid.auditing.rules.words import wrong_words
from speechgrid.corpora.corpus import open_corpus
from support.audits import alarms, altered, audio_folder, findings, pick
from support.recipes import FEMALE, SENTENCES, rows_of


@pytest.fixture(scope="module")
def takes(built):
    """One script by one voice, by style or scene."""
    own = [row for row in rows_of(built.path) if (row["script_id"], row["voice"]) == ("s1", FEMALE)]
    return {row["style"] if row["scene"] == "clean" else row["scene"]: row for row in own}


def only(built, folder, rows):
    return altered(built, folder, lambda every: every.__setitem__(slice(None), rows))


def test_an_edit_that_did_nothing_is_found_whatever_was_stored(built, takes, tmp_path):
    rows = [{**row, "audio": takes["neutral"]["audio"]} if name == "pitch.high" else row for name, row in takes.items()]
    assert alarms(label_not_audible, only(built, tmp_path / "copy", rows)) == [("error", {takes["pitch.high"]["id"]})]


def test_a_voice_of_the_other_gender(built, takes, tmp_path):
    rows = [{**takes["neutral"], "labels": [{"id": "gender.male", "origin": "declared", "evidence": "cues"}]}]
    [found] = findings(label_not_audible, only(built, tmp_path / "copy", rows))
    assert "gender.male claims the evidence cues, and has none" in found.message


@pytest.mark.parametrize("channel", ["channel.telephone", "room.hall"])
def test_a_scene_that_is_not_there(built, takes, tmp_path, channel):
    dry, labels = takes["neutral"], [{"id": channel, "origin": "edited", "evidence": "measured"}]
    fake = {**dry, "id": "fake", "scene": "x", "labels": labels, "reference_id": dry["id"], "varied": "scene"}
    assert alarms(label_not_audible, only(built, tmp_path / "copy", [dry, fake])) == [("error", {"fake"})]


def test_other_peoples_labels_are_measured_against_their_neutral(takes, tmp_path):
    def folder(style):
        cells = [("plain", "neutral", "neutral"), ("quick", "pace.fast", style)]
        rows = [{"id": i, "text": "x", "label": label, "audio": takes[s]["audio"]["bytes"]} for i, label, s in cells]
        return audio_folder(tmp_path, rows)

    assert findings(label_not_audible, folder("pace.fast")) == []
    assert alarms(label_not_audible, folder("pitch.high")) == [("warning", {"quick"})]


@pytest.mark.parametrize("label", ["channel.telephone", "channel.codec", "room.hall"])
def test_other_peoples_scene_labels_are_not_compared_with_another_take(takes, tmp_path, label):
    cells = [("plain", "neutral", "neutral"), ("other", label, "pace.fast")]
    rows = [{"id": i, "text": "x", "label": label, "audio": takes[s]["audio"]["bytes"]} for i, label, s in cells]
    [found] = findings(label_not_audible, audio_folder(tmp_path, rows))
    assert found.severity == "note"
    assert "1 clip were not measured" in found.message


def test_segments_outside_the_audio_do_not_hide_an_edit_that_did_nothing(built, takes, tmp_path):
    dry, high = takes["neutral"], takes["pitch.high"]
    outside = [{"voice": FEMALE, "text": high["text"], "start_s": 90.0, "end_s": 99.0}]
    right = only(built, tmp_path / "right", [dry, {**high, "segments": outside}])
    wrong = only(built, tmp_path / "wrong", [dry, {**high, "segments": outside, "audio": dry["audio"]}])
    assert alarms(label_not_audible, right) == []
    assert alarms(label_not_audible, wrong) == [("error", {high["id"]})]


def test_a_mix_at_another_snr(built, takes, tmp_path):
    rows = [takes["neutral"], takes["rain@5"], {**takes["rain@20"], "audio": takes["rain@5"]["audio"]}]
    [found] = findings(wrong_snr, only(built, tmp_path / "copy", rows))
    assert (found.severity, found.rows) == ("error", (takes["rain@20"]["id"],))
    assert "says 20 dB and has 5.0 dB" in found.message


def test_a_sample_says_so_and_all_takes_none(built, monkeypatch):
    monkeypatch.setattr(hearing, "_MIXES_SAMPLED", 4)
    [note] = findings(wrong_snr, built.path)
    assert note.severity == "note" and "4 of 12 mixes" in note.message
    assert findings(wrong_snr, built.path, everything=True) == []


def test_a_sample_is_seeded_and_covers_each_stratum_first(built):
    case = AuditContext(open_corpus(built.path))
    labels = {clip.label for clip in case.corpus.clips}
    chosen = case.sample(case.corpus.clips, len(labels), lambda clip: clip.label)
    assert {clip.label for clip in chosen} == labels
    assert set(chosen) == set(case.sample(case.corpus.clips[::-1], len(labels), lambda clip: clip.label))


def test_wrong_words(built, tmp_path):
    rows = rows_of(built.path)
    said = [pick(rows, text=text, style="neutral", scene="clean")["audio"]["bytes"] for text in SENTENCES[:2]]
    table = [{"id": i, "text": SENTENCES[0], "audio": audio} for i, audio in zip(("right", "wrong"), said, strict=True)]
    [found] = findings(wrong_words, audio_folder(tmp_path, table))
    assert (found.severity, found.rows) == ("error", ("wrong",))
    assert "dining room" in found.message

    [skipped] = findings(wrong_words, tmp_path, transcribe=False)
    [unjudged] = findings(wrong_words, audio_folder(tmp_path, [{**row, "language": "ta"} for row in table]))
    assert skipped.severity == unjudged.severity == "note" and "cannot judge" in unjudged.message

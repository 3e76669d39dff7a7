"""The emotions' cues on actors whom they were not fitted to, and what the audit makes of right and wrong labels."""

import json

import numpy as np
import pytest

from speechgrid.auditing.rules.labels import label_not_audible, too_few_show_cues
from speechgrid.core.audio import Audio
from speechgrid.core.catalogue import bundled_catalogue
from support.audits import alarms, altered, audio_folder, findings, pick, wav
from support.recipes import FEMALE


def lacking(found):
    """By label, the severity and the number of clips without its cues."""
    own = [finding for finding in found if "lack its usual cues" in finding.message]
    return {f.message.split("labelled ")[1].split()[0]: (f.severity, len(f.rows)) for f in own}


def relabelled(folder, paths, label_of, speaker, script):
    rows = [
        {"id": p.stem, "text": p.stem[script], "speaker": p.stem[speaker], "label": label, "audio": p.read_bytes()}
        for p in sorted(paths)
        if (label := label_of(p.stem))
    ]
    return audio_folder(folder, rows)


def test_most_ravdess_takes_show_their_cues(shared_dir):
    found = lacking(findings(label_not_audible, shared_dir / "data" / "ravdess"))
    # Of 16 takes each. These four actors' happiness is seldom both higher and brighter.
    expected = {"angry": 8, "disgusted": 2, "fearful": 3, "happy": 11, "sad": 6, "surprised": 6}
    assert {label: count for label, (_, count) in found.items()} == pytest.approx(expected, abs=1)
    assert {label for label, (severity, _) in found.items() if severity == "warning"} <= {"happy"}


def emodb(shared_dir, folder, **labels):
    """One man's and one woman's takes. Their sadness is low and slow, unlike RAVDESS's."""
    takes = (shared_dir / "data" / "emodb").glob("0[38]*.wav")
    return relabelled(folder, takes, lambda name: {"N": "neutral", **labels}.get(name[5]), slice(2), slice(2, 5))


def test_the_cues_hold_for_another_corpus_and_language(shared_dir, tmp_path):
    found = findings(label_not_audible, emodb(shared_dir, tmp_path, W="angry", F="happy", T="sad"))
    assert len(found) == len(lacking(found))  # Every take was measured, and no swap is suspected.
    assert lacking(found) == {"happy": ("note", pytest.approx(4, abs=1)), "sad": ("note", 1)}


@pytest.mark.parametrize("emotion", ["happy", "sad", "angry", "fearful", "surprised", "disgusted"])
def test_second_neutral_takes_labelled_as_an_emotion_are_warned_of(shared_dir, tmp_path, emotion):
    takes = (shared_dir / "data" / "ravdess").rglob("03-01-01-*.wav")
    folder = relabelled(tmp_path, takes, lambda name: emotion if name[16] == "2" else "neutral", slice(18, 20), 13)
    assert lacking(findings(label_not_audible, folder)) == {emotion: ("warning", 8)}


def test_swapped_labels_are_named(shared_dir, tmp_path):
    found = findings(label_not_audible, emodb(shared_dir, tmp_path, F="sad", T="happy"))
    assert lacking(found)["happy"][0] == "warning"
    assert [f.severity for f in found if "happy and sad may be swapped" in f.message] == ["warning"]


@pytest.mark.parametrize(
    ("label", "shown", "total", "too_few"),
    [
        ("emotion.angry", 0, 3, False),
        ("emotion.angry", 0, 4, True),
        ("emotion.angry", 30, 100, True),
        ("emotion.angry", 40, 100, False),
        ("emotion.sad", 30, 100, False),
        ("emotion.sad", 20, 100, True),
        ("volume.shout", 0, 1, True),
        ("volume.shout", 5, 10, False),
    ],
)
def test_the_warning_allows_for_actors_and_for_small_samples(label, shown, total, too_few):
    assert too_few_show_cues(bundled_catalogue()[label], shown, total) is too_few


def test_a_build_is_held_to_the_measure_of_pace_that_graded_it(built, tmp_path):
    def click_before_a_neutral_take(rows):
        plain = pick(rows, script_id="s1", voice=FEMALE, style="neutral", scene="clean")
        audio = Audio.decode(plain["audio"]["bytes"])
        samples = np.concatenate([np.full(100, 0.1), np.zeros(audio.rate_hz), audio.samples])
        slow = {"id": "slow", "style": "pace.slow", "reference_id": plain["id"], "varied": "style", "segments": []}
        slow["labels"] = [{"id": "pace.slow", "origin": "recorded", "evidence": "measured"}]
        rows[:] = [plain, {**plain, **slow, "audio": {"bytes": wav(samples, audio.rate_hz), "path": None}}]

    folder = altered(built, tmp_path / "copy", click_before_a_neutral_take)
    assert alarms(label_not_audible, folder) == [("error", {"slow"})]

    manifest = json.loads((folder / "manifest.json").read_bytes())
    for entry in manifest["attributes"]:
        del entry["edit_expect"]
    (folder / "manifest.json").write_text(json.dumps(manifest), "utf-8")
    assert alarms(label_not_audible, folder) == []

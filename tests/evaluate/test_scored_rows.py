"""What scoring keeps of a dataset's rows and clips."""

import sys

import speechgrid
from speechgrid.core.clips import ClipRecord, clip_columns
from speechgrid.core.manifest import find_config
from speechgrid.corpora.built import BuiltDataset
from speechgrid.evaluate.comparing import matched_systems
from speechgrid.evaluate.scored_rows import ScoredRows
from speechgrid.evaluate.scoring import ScoreOptions


def test_rows_are_as_stored_and_smaller_than_plain_dicts(built):
    dataset = BuiltDataset.open(built.path)
    for entry in (entry for entry in dataset.manifest["configs"] if entry["kind"] != "clip"):
        assert ScoredRows(dataset).rows(entry, ["test"]) == list(dataset.rows(entry["name"], "test"))
    *_, first, last = ScoredRows(dataset).rows(find_config(dataset.manifest, "understanding"), ["test"])
    assert first["language"] is last["language"]
    assert sys.getsizeof(last) < sys.getsizeof(dict(last.items()))


def test_clips_have_what_scorers_slices_and_pages_read(built):
    dataset = BuiltDataset.open(built.path)
    stored = list(dataset.rows("clips"))[::-1]
    names = ("id", "text", "script_id", "language", "voice", "style", "scene", "labels", "requested", "snr_db")
    source, ids = ScoredRows(dataset), [row["id"] for row in stored]
    assert not any(clip.columns for clip in source.clips(ids, all_columns=False))
    assert any(clip.columns for clip in source.clips(ids, all_columns=True))
    for row, clip in zip(stored, source.clips(ids, all_columns=True), strict=True):
        assert clip.row(names) == ClipRecord.from_row(row).row(names)
        assert clip.columns == {name: row[name] for name in row.keys() - {"split", *clip_columns()} if row[name]}


def test_systems_share_their_rows_and_clips_but_not_their_marks(built):
    dataset = BuiltDataset.open(built.path)
    answers = {row["id"]: row["answer"] for row in dataset.rows("understanding")}
    given = {"right": answers, "silent": dict.fromkeys(answers, "")}
    ours, theirs = (each.replies for each in matched_systems(dataset, given, ScoreOptions()).values())
    assert all(a.row is b.row and a.clip is b.clip for a, b in zip(ours, theirs, strict=True))
    systems = speechgrid.compare(built.path, given).systems
    assert [each.overall["accuracy"]["value"] for each in systems.values()] == [1, 0]

import json
import shutil
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from speechgrid.release.diff import compare
from support.cli import run
from support.hub import loopback_hub
from support.releases import clip, clips, credit, write_release


@pytest.fixture
def old(tmp_path):
    return write_release(tmp_path / "old")


@pytest.mark.parametrize(
    ("changes", "rows", "bump"),
    [
        ({}, {}, "none"),
        ({"compression": "gzip"}, {}, "none"),
        ({"rows": [clip(n) for n in (3, 0, 2, 1)]}, {}, "none"),
        ({"rows": clips(5)}, {"added": ["c4"]}, "minor"),
        ({"rows": clips(4)[1:]}, {"removed": ["c0"]}, "major"),
        ({"rows": [*clips(3), clip(3, style="pace.fast")]}, {"relabelled": ["c3"]}, "major"),
        ({"splits": {"c1": "train"}}, {"relabelled": ["c1"]}, "major"),
        ({"rows": [*clips(3), clip(3, sound=7, duration_s=2.0)]}, {"rerendered": ["c3"]}, "major"),
        ({"rows": [*clips(3), clip(3, sound=7, style="x")]}, {"relabelled": ["c3"], "rerendered": ["c3"]}, "major"),
        ({"rows": [*clips(3), clip(3, duration_s=1.5)]}, {"annotated": ["c3"]}, "patch"),
        ({"prose": "More."}, {}, "patch"),
        ({"credits": [credit("rain.wav", "cc0-1.0")]}, {}, "patch"),
        ({"license": "cc-by-nc-4.0"}, {}, "major"),
    ],
)
def test_changes_and_their_bumps(old, tmp_path, changes, rows, bump):
    difference = compare(old, write_release(tmp_path / "new", **changes))
    assert (difference.configs["clips"].kinds(), difference.bump) == (rows, bump)


@pytest.mark.parametrize(
    ("changes", "message", "bump"),
    [
        ({"rows": [clip(n, topic="food") for n in range(4)]}, "column clips.topic added", "minor"),
        ({"tasks": [clip(9)]}, "config questions added", "minor"),
        (
            {"rows": [clip(n, duration_s=1) for n in range(4)]},
            'column clips.duration_s changed from "float64" to "int32"',
            "major",
        ),
    ],
)
def test_schema_changes(old, tmp_path, changes, message, bump):
    new = write_release(tmp_path / "new", **changes)
    forward, backward = compare(old, new), compare(new, old)
    assert ([change.message for change in forward.schema], forward.bump) == ([message], bump)
    assert (len(backward.schema), backward.bump) == (1, "major")
    assert forward.configs["clips"].relabelled == []


def test_a_changed_answer_and_changed_audio_are_found_in_a_real_build(built, tmp_path):
    new = Path(shutil.copytree(built.path, tmp_path / "new"))
    shard = next((new / "understanding").glob("*.parquet"))
    table = pq.read_table(shard)
    rows = table.to_pylist()
    rows[0]["answer"] = "B" if rows[0]["answer"] == "A" else "A"
    rows[1]["audio"]["bytes"] += b"\0\0"
    pq.write_table(pa.Table.from_pylist(rows, table.schema), shard)
    changes = compare(built.path, new).configs
    assert changes["understanding"].kinds() == {"relabelled": [rows[0]["id"]], "rerendered": [rows[1]["id"]]}
    assert changes["understanding"].columns == {"answer": 1}
    assert changes["clips"].kinds() == {}


def test_the_command_prints_text_or_json(old, tmp_path):
    new = write_release(tmp_path / "new", [*clips(3), clip(3, sound=7), clip(4)], version="1.1.0")
    assert run("diff", old, new).stdout.splitlines() == [
        "clips: 1 row added (c4)",
        "clips: 1 row re-rendered (c3)",
        "README.md changed",
        "This calls for a major bump: 1.0.0 -> 2.0.0. The new dataset says 1.1.0.",
    ]
    report = json.loads(run("diff", old, new, "--json").stdout)
    assert (report["bump"], report["next_version"]) == ("major", "2.0.0")
    assert report["configs"]["clips"]["rerendered"] == ["c3"]


def test_a_damaged_or_missing_dataset_is_bad_input(old, tmp_path):
    new = write_release(tmp_path / "new")
    (new / "clips/test-00000-of-00002.parquet").write_bytes(b"cut short")
    for other, message in (
        (new, "is not a readable Parquet"),
        (tmp_path / "nowhere", "no such folder"),
        (tmp_path, "no manifest"),
    ):
        result = run("diff", old, other)
        assert result.exit_code == 2 and message in result.stderr


def test_between_tags_only_the_shards_that_differ_are_downloaded(old, tmp_path):
    with loopback_hub(tmp_path) as hub:
        hub.publish("org/x", old, tag="v1.0.0")
        hub.publish("org/x", write_release(tmp_path / "new", clips(6), version="1.1.0"), tag="v1.1.0")
        difference = compare("org/x@v1.0.0", "org/x@v1.1.0")
        assert [path.name for path in tmp_path.glob("hub-*/**/*.parquet")] == ["test-00002-of-00003.parquet"]
    assert (difference.configs["clips"].kinds(), difference.next_version) == ({"added": ["c4", "c5"]}, "1.1.0")

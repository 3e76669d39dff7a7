"""Import and audit read other people's datasets through the same code, so each case tries both."""

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from speechgrid.core.errors import InputError
from speechgrid.corpora.corpus import open_corpus
from speechgrid.inputs.audio_files import decode_audio
from support.imports import Import, tone, write_files


def test_a_snapshot_whose_files_are_in_the_caches_shared_store(tmp_path):
    """That is where the Hub's client keeps every file that it downloads by Xet."""
    repo = tmp_path / "hub" / "datasets--them--takes"
    rows = [{"file_name": name, "text": "Hello there."} for name in ("shared.wav", "private.wav")]
    snapshot = write_files(repo / "snapshots" / "abc", {"metadata.jsonl": rows})
    write_files(tmp_path, {"hub/blobs/12/1234": tone(200), "private.wav": tone(500)})
    (repo / "blobs").mkdir()
    (repo / "blobs" / "etag").symlink_to("../../blobs/12/1234")
    (snapshot / "shared.wav").symlink_to("../../blobs/etag")
    (snapshot / "private.wav").symlink_to(tmp_path / "private.wav")

    imported = Import("hf", snapshot, tmp_path / "out")
    assert [path.read_bytes() for path in imported.folder.glob("audio/*")] == [tone(200)]
    assert [content for _, content in open_corpus(snapshot).audio()] == [tone(200)]


def test_audio_stored_as_samples(tmp_path):
    samples = decode_audio(tone(200)).audio.samples
    rows = [{"text": "Hello there.", "audio": {"array": samples.tolist(), "sampling_rate": hz}} for hz in (16000, -1)]
    pq.write_table(pa.Table.from_pylist(rows), tmp_path / "a.parquet")

    imported = Import("hf", tmp_path / "a.parquet", tmp_path / "out")
    [stored] = imported.folder.glob("audio/*")
    [(_, audited)] = open_corpus(tmp_path / "a.parquet").audio()
    assert [defect["row"] for defect in imported.defects("left_out")] == ["2"]
    assert all(np.array_equal(decode_audio(c).audio.samples, samples) for c in (stored.read_bytes(), audited))


def test_the_name_nearest_a_file_gives_its_split(tmp_path):
    files = {"dev_kit/test.jsonl": [{"text": "Held out."}], "dev_kit/training.jsonl": [{"text": "Learnt from."}]}
    imported = Import("hf", write_files(tmp_path / "source", files), tmp_path / "out")
    splits = {script.text: script.columns["source_split"] for script in imported.scripts.values()}
    assert splits == {"Held out.": "test", "Learnt from.": "train"}


def test_both_take_the_same_columns(tmp_path):
    rows = [{"uid": f"u{n}", "Transcript": "Guten Tag.", "locale": "de-DE", "actor": f"a{n}"} for n in range(2)]
    stored = [{**row, "speech": {"bytes": tone(200 + n), "path": None}} for n, row in enumerate(rows)]
    pq.write_table(pa.Table.from_pylist(stored), tmp_path / "a.parquet")
    imported = Import("hf", tmp_path / "a.parquet", tmp_path / "out")

    audited = [(clip.id, clip.text, clip.voice) for clip in open_corpus(tmp_path / "a.parquet").clips]
    assert audited == [("u0", "Guten Tag.", "a0"), ("u1", "Guten Tag.", "a1")]
    assert [(c.script_id, c.text, c.voice.removeprefix("recordings/")) for c in imported.plan.clips] == audited
    assert {(clip.language, clip.columns["locale"]) for clip in imported.plan.clips} == {("de", "de-DE")}


def test_a_usual_name_that_means_something_else_is_not_taken(tmp_path):
    rows = [{"text": "It sorts the list.", "path": "src/sort.py", "lang": "python"}]
    source = write_files(tmp_path / "source", {"train.jsonl": rows})
    imported = Import("hf", source, tmp_path / "out")

    [script] = imported.scripts.values()
    assert (script.language, script.columns["path"], script.columns["lang"]) == ("en", "src/sort.py", "python")
    assert len(imported.defects("column_not_used")) == 2
    with pytest.raises(InputError, match="no dataset here"):
        open_corpus(source)


def test_the_card_gives_config_and_split_and_a_bad_line_costs_only_itself(tmp_path):
    card = "---\nconfigs:\n- {config_name: calls, data_files: [{split: held, path: a/*.jsonl}]}\n---\n"
    lines = '{"file": "1.wav", "text": "One."}\n{"file": \n[]\n{"file": "2.wav", "text": "Two."}\n'
    files = {"README.md": card, "a/rows.jsonl": lines, "a/1.wav": tone(200), "a/2.wav": tone(300)}
    corpus = open_corpus(write_files(tmp_path / "source", files))
    imported = Import("hf", tmp_path / "source", tmp_path / "out")

    assert [(clip.text, clip.config, clip.split) for clip in corpus.clips] == [
        ("One.", "calls", "held"),
        ("Two.", "calls", "held"),
    ]
    assert [(clip.text, clip.columns["source_split"]) for clip in imported.plan.clips] == [
        ("One.", "held"),
        ("Two.", "held"),
    ]
    assert (
        [problem.row for problem in corpus.unreadable]
        == [int(d["row"]) for d in imported.defects("left_out")]
        == [2, 3]
    )


def test_a_dataset_saved_to_disk_without_its_leftover_cache(tmp_path):
    table = pa.Table.from_pylist([{"text": "Hello there.", "audio": {"bytes": tone(200), "path": None}}])
    for name in ("data-00000-of-00001.arrow", "cache-7079faba85f40923.arrow"):
        with pa.ipc.new_stream(str(tmp_path / name), table.schema) as file:
            file.write_table(table)
    assert [content for _, content in open_corpus(tmp_path).audio()] == [tone(200)]
    assert len(Import("hf", tmp_path, tmp_path / "out").plan.clips) == 1

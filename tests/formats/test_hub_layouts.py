"""Import and audit read other people's datasets through the same code, so each case tries both."""

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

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

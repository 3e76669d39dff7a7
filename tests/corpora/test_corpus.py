import json

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from speechgrid.auditing.runner import open_audit
from speechgrid.core.errors import InputError
from speechgrid.corpora.corpus import open_corpus
from speechgrid.inputs.audio_files import decode_audio
from support.audits import audio_folder, crossed, parquet_folder, tone, wav
from support.hub import loopback_hub
from support.recipes import rows_of, write_csv, write_recipe


def test_a_build_gives_its_labels_and_the_audio_asked_for(built):
    corpus, rows = open_corpus(built.path), rows_of(built.path)
    assert [clip.id for clip in corpus.clips] == [row["id"] for row in rows]
    assert [[e.id for e in clip.labels] for clip in corpus.clips] == [[e["id"] for e in r["labels"]] for r in rows]
    streamed = [(clip.id, content) for clip, content in corpus.audio([rows[20]["id"], rows[3]["id"], "absent"])]
    assert streamed == [(row["id"], row["audio"]["bytes"]) for row in (rows[3], rows[20])]
    assert {clip.label for clip in corpus.clips} >= {"neutral", "pace.fast", "neutral in rain@5"}


@pytest.mark.parametrize("write", [audio_folder, parquet_folder])
def test_other_layouts_give_the_same_view(tmp_path, write):
    rows = crossed(6)
    corpus = open_corpus(write(tmp_path, rows))
    assert [(c.id, c.text, c.voice, c.label) for c in corpus.clips] == [tuple(row.values())[:4] for row in rows]
    assert len({clip.group for clip in corpus.clips}) == 6
    assert [content for _, content in corpus.audio(["blue5", "red3"])] == [rows[6]["audio"], rows[11]["audio"]]


def test_label_and_group_name_their_columns(tmp_path):
    folder = audio_folder(tmp_path, [{**row, "Mood": "calm", "Take Set": "x"} for row in crossed(1)])
    assert {(c.label, c.group) for c in open_corpus(folder, label="Mood", group="Take Set").clips} == {("calm", "x")}
    with pytest.raises(InputError, match=r"no column 'moods'\. Did you mean 'mood'"):
        open_corpus(folder, label="moods")


def test_paths_give_config_and_split(tmp_path):
    parquet_folder(tmp_path, crossed(1), "en/train-00000-of-00001.parquet")
    parquet_folder(tmp_path, crossed(1), "de/validation/0.parquet")
    corpus = open_corpus(tmp_path)
    assert {(clip.config, clip.split) for clip in corpus.clips} == {("en", "train"), ("de", "validation")}
    assert len(corpus.by_id) == 4 and not corpus.repeated_ids


def test_class_numbers_and_sample_arrays_are_read(tmp_path):
    samples = tone(0).astype(np.float32)
    table = pa.Table.from_pylist([{"speech": {"array": samples.tolist(), "sampling_rate": 16000}, "label": 1}])
    features = {"info": {"features": {"label": {"_type": "ClassLabel", "names": ["sad", "happy"]}}}}
    pq.write_table(table.replace_schema_metadata({"huggingface": json.dumps(features)}), tmp_path / "a.parquet")
    [(clip, content)] = open_corpus(tmp_path / "a.parquet").audio()
    assert clip.label == "happy"
    assert np.array_equal(decode_audio(content).audio.samples, samples)


def test_nothing_outside_the_folder_is_read(tmp_path):
    (outside := tmp_path / "outside.wav").write_bytes(wav(tone(0)))
    folder = audio_folder(tmp_path / "set", crossed(1))
    (folder / "link.wav").symlink_to(outside)
    names = ["red0.wav", "../outside.wav", "..\\outside.wav", str(outside), "link.wav"]
    write_csv(folder / "metadata.csv", [{"file_name": name} for name in names])
    assert [clip.id for clip, _ in open_corpus(folder).audio()] == ["red0.wav"]


def test_a_recipe_has_words_and_no_audio(tmp_path):
    corpus = open_audit(write_recipe(tmp_path, styles=["neutral", "pace.fast"]).parent).corpus
    assert not corpus.has_audio and not list(corpus.audio())
    assert sorted(clip.label for clip in corpus.clips) == ["neutral", "neutral", "pace.fast", "pace.fast"]


def test_what_is_no_dataset_is_bad_input(tmp_path):
    with pytest.raises(InputError, match="no dataset here"):
        open_corpus(tmp_path)
    write_csv(tmp_path / "metadata.csv", [{"name": "a.wav"}])
    with pytest.raises(InputError, match="no `file_name` column"):
        open_corpus(tmp_path)


def test_a_repository_is_read_at_its_revision(tmp_path):
    rows = crossed(2)
    with loopback_hub(tmp_path) as hub:
        hub.publish("them/takes", audio_folder(tmp_path / "old", rows[:2], "The old card."), tag="v1")
        hub.publish("them/takes", audio_folder(tmp_path / "new", rows, "The new card."))
        corpus = open_corpus("them/takes@v1")
        assert (corpus.name, corpus.card) == ("them/takes@v1", "The old card.")
        assert [content for _, content in corpus.audio()] == [row["audio"] for row in rows[:2]]

import hashlib
import os
import shutil
import subprocess
import sys

import datasets
import numpy as np
import pytest

import speechgrid
from speechgrid import InputError, ServiceError
from support.hub import loopback_hub
from support.recipes import SENTENCES, rows_of, write_recipe

REPO = "org/sample"
both_ways = pytest.mark.parametrize("streaming", [False, True])


@pytest.fixture(autouse=True)
def hub(tmp_path):
    with loopback_hub(tmp_path) as hub:
        yield hub


@pytest.fixture(scope="module")
def versions(tmp_path_factory):
    """1.0.0 says the first sentence, and 2.0.0 the second."""
    folders = []
    for number, text in enumerate(SENTENCES[:2], start=1):
        folder = tmp_path_factory.mktemp("version")
        recipe = write_recipe(folder, [text], version=f"{number}.0.0")
        folders.append(speechgrid.build(recipe, out=folder / "out", jobs=1, progress=False, transcribe=False).path)
    return folders


@pytest.fixture
def published(hub, versions):
    for number, folder in enumerate(versions, start=1):
        hub.publish(REPO, folder, tag=f"v{number}.0.0", private=True)


def checksum(cell):
    return hashlib.sha256(np.rint(cell["array"] * 32768).astype("<i2").tobytes()).hexdigest()


def said(rows):
    return [row["text"] for row in rows]


@both_ways
def test_audio_is_the_stored_samples(built, streaming):
    rows = list(speechgrid.load(built.path, "clips", streaming=streaming))
    assert [row["id"] for row in rows] == [row["id"] for row in rows_of(built.path, media=False)]
    assert all(checksum(row["audio"]) == row["pcm_sha256"] for row in rows)
    assert {row["audio"]["sampling_rate"] for row in rows} == {24_000}


@both_ways
def test_every_audio_column_is_resampled_and_may_be_null(built, streaming):
    clips = {row["id"]: row for row in rows_of(built.path, media=False)}
    rows = list(speechgrid.load(built.path, "understanding", streaming=streaming, sampling_rate=16_000))
    assert {row["task"] for row in rows if row["audio_1"] is None} == {"style"}
    assert {row["audio_1"]["sampling_rate"] for row in rows if row["task"] == "pace"} == {16_000}
    for row in rows:
        assert len(row["audio"]["array"]) / 16_000 == pytest.approx(clips[row["clip_id"]]["duration_s"], abs=0.002)


def test_it_is_an_ordinary_dataset(built):
    rows, stored = speechgrid.load(built.path, "clips"), rows_of(built.path, media=False)
    sums = [row["pcm_sha256"] for row in stored]
    assert len(rows) == len(stored)
    assert [checksum(cell) for cell in rows[1:3]["audio"]] == sums[1:3]
    assert checksum(rows["audio"][4]) == checksum(rows.select([4])[0]["audio"]) == sums[4]
    slow = rows.filter(lambda row: len(row["audio"]["array"]) > 24_000 * 2.9)
    assert 0 < len(slow) < len(rows)
    assert list(slow["id"]) == [row["id"] for row in stored if row["duration_s"] > 2.9]
    sized = rows.map(lambda row: {"samples": len(row["audio"]["array"])})
    assert sized[4]["samples"] == len(rows[4]["audio"]["array"])
    assert checksum(sized[4]["audio"]) == sums[4]


@both_ways
def test_map_can_change_the_audio(versions, streaming):
    rows = speechgrid.load(versions[0], streaming=streaming, sampling_rate=16_000)
    louder = rows.map(lambda row: {"audio": row["audio"] | {"array": row["audio"]["array"] * 100}})
    kept = louder.filter(lambda row: row["audio"]["array"].max() > 1)
    np.testing.assert_array_equal(next(iter(kept))["audio"]["array"], next(iter(rows))["audio"]["array"] * 100)


def test_a_cached_map_knows_the_sampling_rate(versions):
    def count(row):
        return {"samples": len(row["audio"]["array"])}

    low, high = (speechgrid.load(versions[0], sampling_rate=r).map(count)[0]["samples"] for r in (8000, 16_000))
    assert high == pytest.approx(2 * low, abs=1)


@both_ways
def test_splits(tmp_path, streaming):
    recipe = write_recipe(tmp_path, SENTENCES, splits={"by": "script", "shares": {"train": 0.5, "test": 0.5}})
    out = speechgrid.build(recipe, out=tmp_path / "out", jobs=1, progress=False, transcribe=False).path
    splits = speechgrid.load(out, split=None, streaming=streaming)
    assert sorted(said(splits["train"]) + said(splits["test"])) == sorted(SENTENCES)
    assert said(speechgrid.load(out, split="train", streaming=streaming)) == said(splits["train"]) != []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"config": "clip"}, "Did you mean 'clips'"),
        ({"split": "train"}, "no split 'train'"),
        ({"revision": "v2.0.0"}, "holds v1.0.0"),
        ({"sampling_rate": 0}, "whole number"),
        ({"sampling_rate": "16k"}, "whole number"),
    ],
)
def test_bad_arguments(versions, arguments, message):
    with pytest.raises(InputError, match=message):
        speechgrid.load(versions[0], **arguments)


def test_a_shard_cut_short_is_refused_though_it_was_cached(versions, tmp_path):
    folder = shutil.copytree(versions[0], tmp_path / "copy")
    speechgrid.load(folder)
    next(folder.glob("clips/*")).write_bytes(b"PAR1")
    with pytest.raises(InputError, match="not the file in the manifest"):
        speechgrid.load(folder)


@pytest.mark.parametrize("name", ["plain", "语音 [v1] *"])
def test_a_rebuilt_folder_is_never_stale_even_with_the_same_card_and_times(versions, tmp_path, name):
    folder = tmp_path / name
    for source, text in zip(versions, SENTENCES, strict=False):
        shutil.copytree(source, folder, dirs_exist_ok=True)
        shutil.copy(versions[0] / "README.md", folder)
        for path in folder.rglob("*"):
            os.utime(path, (1e9, 1e9))
        assert said(speechgrid.load(folder)) == said(speechgrid.load(folder, streaming=True)) == [text]


def test_stock_loading_of_a_rebuilt_folder_is_not_stale(tmp_path):
    for text in SENTENCES[:2]:
        recipe = write_recipe(tmp_path, [text])
        out = speechgrid.build(recipe, out=tmp_path / "out", jobs=1, progress=False, transcribe=False).path
        assert list(datasets.load_dataset(str(out), "clips", split="test")["text"]) == [text]


@both_ways
def test_stock_loading_of_every_kind_from_the_hub(built, hub, streaming):
    hub.publish(REPO, built.path, tag="v1.0.0")
    for config in built.manifest["configs"]:
        rows = datasets.load_dataset(REPO, config["name"], split="test", revision="v1.0.0", streaming=streaming)
        for name in [name for name, feature in rows.features.items() if isinstance(feature, datasets.Audio)]:
            rows = rows.cast_column(name, datasets.Audio(decode=False))
        assert list(rows) == rows_of(built.path, config["name"])
        assert rows.info.splits["test"].num_examples == sum(shard["rows"] for shard in config["shards"])


@both_ways
def test_each_tag_gives_its_own_rows(published, hub, streaming):
    assert said(speechgrid.load(REPO, revision="v2.0.0", streaming=streaming)) == SENTENCES[1:2]
    assert said(speechgrid.load(f"{REPO}@v1.0.0", streaming=streaming)) == SENTENCES[:1]
    assert said(speechgrid.load(REPO, streaming=streaming)) == SENTENCES[1:2]
    with pytest.raises(InputError, match=r"v1\.0\.0, v2\.0\.0"):
        speechgrid.load(REPO, revision="v3.0.0", streaming=streaming)
    assert not hub.strays


@both_ways
def test_offline_gives_the_version_asked_for(published, hub, streaming):
    for revision in ("v1.0.0", "v2.0.0"):
        speechgrid.load(REPO, revision=revision)
    with hub.offline():
        assert said(speechgrid.load(REPO, revision="v1.0.0", streaming=streaming)) == SENTENCES[:1]


@both_ways
def test_offline_refuses_a_version_that_is_not_cached(published, hub, streaming):
    speechgrid.load(REPO, revision="v2.0.0")
    with hub.offline(), pytest.raises(ServiceError, match="not in the cache"):
        speechgrid.load(REPO, revision="v1.0.0", streaming=streaming)
    # Streaming caches the manifest, but no shard.
    speechgrid.load(REPO, revision="v1.0.0", streaming=True)
    with hub.offline(), pytest.raises(ServiceError, match="not in the cache"):
        speechgrid.load(REPO, revision="v1.0.0", streaming=streaming)


def test_only_what_is_asked_for_is_downloaded(built, hub, tmp_path):
    hub.publish(REPO, built.path)
    row = next(iter(speechgrid.load(REPO, "clips", streaming=True)))
    assert checksum(row["audio"]) == row["pcm_sha256"]
    assert not list(tmp_path.rglob("*.parquet"))
    speechgrid.load(REPO, "pairwise")
    assert {path.parent.name for path in tmp_path.rglob("*.parquet")} == {"pairwise"}


def test_a_stream_keeps_its_version_when_the_branch_moves(hub, versions):
    hub.publish(REPO, versions[0])
    rows = speechgrid.load(REPO, streaming=True)
    hub.publish(REPO, versions[1])
    assert said(rows) == SENTENCES[:1]


def test_loading_imports_no_engine_and_no_torch(versions):
    code = (
        "import sys, speechgrid\n"
        "assert 'numpy' not in sys.modules\n"
        "print(speechgrid.load(sys.argv[1])[0]['audio']['sampling_rate'])\n"
        "print({'torchcodec', 'onnxruntime', 'piper', 'ctranslate2', 'parselmouth'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", code, versions[0]], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["24000", "set()"]


def test_loading_imports_nothing_of_the_builder(built):
    code = "import speechgrid, sys; speechgrid.load(sys.argv[1])[0]['audio']; print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", code, built.path], check=True, capture_output=True, text=True
    ).stdout.split()
    assert {name.split(".")[1] for name in modules if name.startswith("speechgrid.")} == {"core", "corpora", "evaluate"}
    assert not {"onnxruntime", "ctranslate2", "parselmouth", "piper", "sklearn", "scipy.signal", "av"} & set(modules)

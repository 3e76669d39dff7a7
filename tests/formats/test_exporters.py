import gzip
import io
import json
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from PIL import Image

import speechgrid
from speechgrid.core.audio import Audio
from speechgrid.formats.benchmarks.voiceassistant import SCHEMA
from speechgrid.inputs.tables import read_table
from speechgrid.release.card_rules import card_faults
from support.cli import run
from support.imports import Import, export, json_lines, png, tone, write_files
from support.recipes import rows_of
from support.releases import write_release


@pytest.fixture(scope="module")
def clips(built):
    return {row["id"]: row for row in rows_of(built.path, media=False)}


def checksum(path):
    return Audio.decode(Path(path).read_bytes()).pcm_sha256()


def test_echomind_files_hold_the_labelled_audio(built, clips, tmp_path):
    assert "that EchoMind has no label for" in export(built.path, "echomind", tmp_path / "out")
    home = tmp_path / "out" / "dataset" / "data_synthesis"
    by_checksum = {clip["pcm_sha256"]: clip for clip in clips.values()}
    labels = {"fast speaking pace": "pace.fast", "whisper": "volume.whisper", "sound of raining": "sound.rain"}
    cases = json.loads((home / "script_info_synthesis.json").read_text())
    assert {case["spoken_info"] for case in cases} == labels.keys()
    for case in cases:
        target, neutral, alternative = (
            by_checksum[checksum(home / "audio" / case[f"{variant}_audio_info"][f"{variant}_input_audio_file"])]
            for variant in ("target", "neutral", "alternative")
        )
        assert labels[case["spoken_info"]] in [label["id"] for label in target["labels"]]
        assert labels[case["alternative_spoken_info"]] in [label["id"] for label in alternative["labels"]]
        assert (neutral["id"], neutral["text"]) == (target["reference_id"], case["script"])

    rows = {row["id"]: row for row in rows_of(built.path, "understanding")}
    questions = json.loads((home / "MCQ" / "understanding.json").read_text())
    assert {question["question_id"] for question in questions} == rows.keys()
    for question in questions:
        row = rows[question["question_id"]]
        assert f"{question['answer']}. {row['choices'][ord(row['answer']) - 65]}" in question["options_text"].split(
            "\n"
        )
        heard = Audio.decode((home / "audio" / question["audio_dir"] / question["audio_name"]).read_bytes()).samples
        first, last = (Audio.decode(cell["bytes"]).samples for cell in (row["audio"], row["audio_1"] or row["audio"]))
        assert (heard[: len(first)] == first).all()
        assert (heard[-len(last) :] == last).all()


def test_speechparaling_lines_match_their_numbered_audio(built, clips, tmp_path):
    export(built.path, "speechparaling", tmp_path / "out")
    lines = json_lines(tmp_path / "out" / "jsonl_prompt_en" / "sit_ada" / "sit_sin.jsonl")
    index = read_table(tmp_path / "out" / "index.csv").rows
    assert len(lines) == sum(clip["style"] != "neutral" for clip in clips.values())
    for number, (line, entry) in enumerate(zip(lines, index, strict=True), start=1):
        clip = clips[entry.cells["clip_id"]]
        assert (
            checksum(tmp_path / f"out/audio_dataset_en/sit_ada/sit_sin/sit_sin_{number:03d}.wav") == clip["pcm_sha256"]
        )
        assert (line["prompt"], line["dimensions"][0].partition(":")[0].lower()) == (
            clip["text"],
            clip["style"].partition(".")[0],
        )


def test_s2s_arena_folders_are_audio_only_and_import_again(built, clips, tmp_path):
    export(built.path, "s2s-arena", tmp_path / "out")
    rows = json.loads((tmp_path / "out" / "data" / "conversation.json").read_text())
    assert {tmp_path / "out" / row["input_path"] for row in rows} == set(tmp_path.glob("out/input/*/*"))
    assert all(checksum(tmp_path / "out" / row["input_path"]) == clips[row["clip_id"]]["pcm_sha256"] for row in rows)
    again = Import("s2s-arena", tmp_path / "out", tmp_path / "again")
    originals = [clips[row["clip_id"]] for row in rows]
    expected = [(clip["text"], clip["style"] if clip["scene"] == "clean" else "background.rain") for clip in originals]
    assert [(clip.text, clip.style) for clip in again.plan.clips] == expected


def test_voiceassistant_columns_are_plain_bytes(built, tmp_path):
    export(built.path, "voiceassistant", tmp_path / "out")
    rows = pq.read_table(tmp_path / "out" / "speaking" / "test_conversation.parquet").to_pylist()
    assert [
        (r["user_audio_0"], r["user_audio_1"], r["ref_answers"], r["extra"]["user_audio_transcripts"]) for r in rows
    ] == [
        (row["audio"]["bytes"], None, row["references"], [row["turns"][0]["text"]])
        for row in rows_of(built.path, "conversation")
    ]
    assert json.loads((tmp_path / "out" / "credits.json").read_text())["credits"] == built.manifest["credits"]


def test_voiceassistant_turns_and_context_survive_a_rebuild(built, tmp_path):
    spoken = {row["text"]: row["audio"]["bytes"] for row in rows_of(built.path) if row["reference_id"] is None}
    row = {"id": "m", "role_audio": tone(300), "image_0": png("red"), "ref_answers": ["Yes"]}
    row |= {f"user_audio_{turn}": content for turn, content in enumerate(spoken.values())}
    table = pa.Table.from_pylist([{**row, "extra": {"user_audio_transcripts": list(spoken)}}], SCHEMA)
    pq.write_table(table, tmp_path / "test_speaking_multi.parquet")
    imported = Import("voiceassistant", tmp_path / "test_speaking_multi.parquet", tmp_path / "imported")
    rebuilt = speechgrid.build(imported.folder, out=tmp_path / "rebuilt", jobs=1, progress=False, transcribe=False)
    export(rebuilt.path, "voiceassistant", tmp_path / "out")
    (back,) = pq.read_table(tmp_path / "out" / "speaking" / "test_speaking_multi.parquet").to_pylist()
    texts = {clip["pcm_sha256"]: clip["text"] for clip in rows_of(rebuilt.path, media=False)}
    heard = [texts[Audio.decode(back[f"user_audio_{turn}"]).pcm_sha256()] for turn in range(3)]
    assert heard == back["extra"]["user_audio_transcripts"] == list(spoken)
    assert (Audio.decode(back["role_audio"]).duration_s, back["sound_audio"]) == (pytest.approx(0.5, abs=0.01), None)
    assert Image.open(io.BytesIO(back["image_0"])).getpixel((0, 0))[:3] == (255, 0, 0)


def test_audiofolder_lists_every_clip(built, clips, tmp_path):
    export(built.path, "audiofolder", tmp_path / "out")
    rows = json_lines(tmp_path / "out" / "test" / "metadata.jsonl")
    listed = {
        row["id"]: (checksum(tmp_path / "out" / "test" / row["file_name"]), json.loads(row["labels"])) for row in rows
    }
    assert listed == {clip["id"]: (clip["pcm_sha256"], clip["labels"]) for clip in clips.values()}


def test_lhotse_manifests_describe_the_files(built, clips, tmp_path):
    export(built.path, "lhotse", tmp_path / "out")
    cuts = [
        json.loads(line)
        for line in gzip.decompress((tmp_path / "out" / "cuts_test.jsonl.gz").read_bytes()).splitlines()
    ]
    assert [cut["id"] for cut in cuts] == list(clips)
    for cut in cuts:
        audio = Audio.decode(Path(cut["recording"]["sources"][0]["source"]).read_bytes())
        assert (audio.pcm_sha256(), len(audio.samples)) == (
            clips[cut["id"]]["pcm_sha256"],
            cut["recording"]["num_samples"],
        )
        assert cut["supervisions"][0]["text"] == clips[cut["id"]]["text"]


def test_imported_audio_builds_and_exports_with_its_labels(built, tmp_path):
    plain, rainy = (
        next(r for r in rows_of(built.path) if (r["style"], r["scene"]) == ("neutral", s)) for s in ("clean", "rain@20")
    )
    case = {"case_id": 1, "script": plain["text"], "spoken_info": "sound of raining"}
    case |= {
        f"{v}_audio_info": {f"{v}_input_audio_file": f"a/{v}.flac", f"{v}_responses": [v]}
        for v in ("target", "neutral")
    }
    files = {"audio/a/target.flac": rainy["audio"]["bytes"], "audio/a/neutral.flac": plain["audio"]["bytes"]}
    source = write_files(tmp_path / "source", {"script_info_synthesis.json": [case], **files})
    imported = Import("echomind", source, tmp_path / "imported")
    rebuilt = speechgrid.build(imported.folder, out=tmp_path / "rebuilt", jobs=1, progress=False, transcribe=False)
    assert "1 scripts lack a delivery" in export(rebuilt.path, "echomind", tmp_path / "out")
    (back,) = json.loads((tmp_path / "out/dataset/data_synthesis/script_info_synthesis.json").read_text())
    assert (back["script"], back["spoken_info"]) == (plain["text"], "sound of raining")
    assert (back["target_audio_info"]["target_responses"], back["neutral_audio_info"]["neutral_responses"]) == (
        ["target"],
        ["neutral"],
    )


def test_an_export_never_replaces_files(built, tmp_path):
    result = run("export", built.path, "--format", "lhotse", "--out", write_files(tmp_path, {"mine.txt": "keep"}))
    assert (result.exit_code, [path.name for path in tmp_path.iterdir()]) == (2, ["mine.txt"])


def test_the_audiofolder_card_names_a_licence_as_the_hub_needs_it(tmp_path):
    export(write_release(tmp_path / "demo", license="other"), "audiofolder", tmp_path / "out")
    assert card_faults((tmp_path / "out" / "README.md").read_text("utf-8")) == []

import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from speechgrid.formats.benchmarks.voiceassistant import SCHEMA
from support.cli import run
from support.hub import loopback_hub
from support.imports import Import, png, tone, write_files


def audio_of(imported, clip_id):
    return next(clip for clip in imported.plan.clips if clip.id == clip_id).parts[0].utterance.file.read_bytes()


def echomind_source(folder):
    case = {
        "case_id": 7,
        "topic": "food",
        "spoken_info": "sound of raining",
        "words": "Lunch is at noon.",
        "other": "male",
    }
    for variant in ("target", "neutral", "alternative"):
        case[f"{variant}_audio_info"] = {f"{variant}_input_audio_file": f"env/{variant}.wav", "say": f"To {variant}."}
    asked = {"audio_dir": "env", "question": "What is heard?", "options_text": "A. Rain\nB. A man with plan B. Yes"}
    questions = [
        {**asked, "question_id": "q1", "audio_name": "target.wav", "gold": "Rain"},
        {**asked, "question_id": "q2", "audio_name": "alternative.wav", "gold": "B"},
        {**asked, "question_id": "q3", "audio_name": "target.wav", "gold": "C"},
    ]
    files = {
        "script_info_human.json": [case],
        "MCQ/understanding.json": questions,
        "audio/env/target.wav": tone(200, 48000),
    }
    write_files(
        folder / "data_human", files | {"audio/env/neutral.wav": tone(300), "audio/env/alternative.wav": tone(400)}
    )
    return folder


def test_echomind_asks_each_question_of_its_own_take(tmp_path):
    keys = ["text=words", "alternative_cue=other", "answer=gold", "reply={variant}_audio_info.say"]
    imported = Import(
        "echomind", echomind_source(tmp_path / "source"), tmp_path / "out", *(f"--key={key}" for key in keys)
    )
    assert {clip.style for clip in imported.plan.clips} == {"background.rain", "neutral", "speaker.male"}
    assert not imported.plan.left_out
    asked = [(audio_of(imported, row["clip_id"]), row["answer"]) for row in imported.rows["understanding"]]
    assert asked == [(tone(200, 48000), "A"), (tone(400), "B")]
    assert imported.rows["understanding"][0]["choices"] == ["Rain", "A man with plan B. Yes"]
    replies = {row["references"][0]: audio_of(imported, row["clip_id"]) for row in imported.rows["conversation"]}
    assert replies == {"To target.": tone(200, 48000), "To neutral.": tone(300), "To alternative.": tone(400)}
    assert [defect["kind"] for defect in imported.defects()] == ["left_out", "mixed_audio_formats"]


def test_echomind_without_its_key_map_shows_the_keys_there_are(tmp_path):
    result = run("import", "echomind", echomind_source(tmp_path / "source"), "--out", tmp_path / "out")
    assert result.exit_code == 2
    assert "--key text=KEY" in result.stderr
    assert "spoken_info, words, other" in result.stderr


def test_s2s_arena_reads_votes_cues_and_noisy_copies(tmp_path):
    vote = {"id": "e1", "input_path": "input/emotion/emotion1.wav", "text": "[emotion: sad] 我回来了。", "level": "L1"}
    noisy = {
        "id": "n1",
        "input_path": "input/noise/story1_Babble_2.wav",
        "text": "Tell a story.",
        "language": "English",
    }
    rows = [{**vote, "model_a": "x"}, {**vote, "model_a": "y"}, noisy, {"id": "t1", "text": "Sing for me."}]
    files = {"votes.json": rows, "emotion/emotion1.wav": tone(200), "noise/story1_Babble_2.wav": tone(300)}
    imported = Import(
        "s2s-arena", write_files(tmp_path / "source", files | {"sing/a.wav": tone(400)}), tmp_path / "out"
    )
    assert [(c.script.id, c.text, c.script.language, c.style, c.license) for c in imported.plan.clips] == [
        ("e1", "我回来了。", "zh", "emotion.sad", "cc-by-nc-sa-4.0"),
        ("n1", "Tell a story.", "en", "background.babble", "cc-by-nc-sa-4.0"),
        ("t1", "Sing for me.", "en", "neutral", "cc-by-nc-sa-4.0"),
    ]
    assert [(d["kind"], d["file"]) for d in imported.defects()] == [
        ("no_audio", "votes.json"),
        ("left_out", "sing/a.wav"),
    ]
    assert len(list(imported.folder.glob("audio/*"))) == 2


@pytest.mark.parametrize("wrapped", [False, True])
def test_voiceassistant_keeps_turns_in_order(tmp_path, wrapped):
    media = {"user_audio_0": tone(200), "user_audio_1": tone(300), "role_audio": tone(400), "image_0": png("red")}
    media = {name: {"bytes": content, "path": None} if wrapped else content for name, content in media.items()}
    row = {
        "id": "m1",
        "ref_answers": ["Four"],
        "extra": {"user_audio_transcripts": ["Think of two.", "Double it."]},
        **media,
    }
    uneven = {**row, "id": "m2", "extra": {"user_audio_transcripts": ["Only one."]}}
    pq.write_table(
        pa.Table.from_pylist([row, uneven], None if wrapped else SCHEMA), tmp_path / "test_speaking_multi.parquet"
    )
    imported = Import("voiceassistant", tmp_path / "test_speaking_multi.parquet", tmp_path / "out")
    (kept,) = imported.rows["speaking_multi"]
    assert [(turn["text"], audio_of(imported, turn["clip_id"])) for turn in kept["turns"]] == [
        ("Think of two.", tone(200)),
        ("Double it.", tone(300)),
    ]
    assert (kept["script_id"], kept["references"]) == ("m1", ["Four"])
    assert (kept["context_audio"].path.read_bytes(), kept["image_0"].path.read_bytes()) == (tone(400), png("red"))
    assert "2 turns of audio and 1 transcripts" in imported.defects("left_out")[0]["message"]


def test_hf_makes_siblings_of_one_speakers_takes_and_names_class_labels(tmp_path):
    rows = [
        {
            "speech": {"bytes": tone(200 + 50 * n)},
            "sentence": "The door is open.",
            "speaker": "a",
            "mood": n,
            "voice": "v",
        }
        for n in range(3)
    ]
    features = {"mood": {"_type": "ClassLabel", "names": ["Neutral", "anger", "Bored stiff"]}}
    table = pa.Table.from_pylist(rows, metadata={"huggingface": json.dumps({"info": {"features": features}})})
    source = write_files(tmp_path / "source", {"README.md": "---\nlicense: cc0-1.0\n---\n"})
    pq.write_table(table, source / "test.parquet")
    imported = Import("hf", source, tmp_path / "out", "--key", "audio=speech", "--key", "style=mood")
    neutral, angry, bored = imported.plan.clips
    assert [clip.style for clip in (neutral, angry, bored)] == ["neutral", "emotion.angry", "source.bored_stiff"]
    assert (angry.reference_id, audio_of(imported, angry.id)) == (neutral.id, tone(250))
    assert (angry.license, angry.columns["source_voice"]) == ("cc0-1.0", "v")


def test_hf_takes_a_config_and_split_of_a_pinned_hub_dataset(tmp_path):
    files = [{"split": split, "path": f"two/{split}-*"} for split in ("train", "test")]
    configs = [{"config_name": "one", "data_files": "one/*"}, {"config_name": "two", "data_files": files}]
    tables = {
        name: json.dumps({"q": f"Say {name[:3]} {name[4:8]}.", "a": "=1+1"})
        for name in ("one/test", "two/test", "two/train")
    }
    content = {f"{name}-0.jsonl": text for name, text in tables.items()}
    content["README.md"] = f"---\n{json.dumps({'license': 'mit', 'configs': configs})}\n---\n"
    keys = ("--key", "text=q", "--key", "answer=a")
    with loopback_hub(tmp_path) as hub:
        commit = hub.publish("org/quiz", {name: text.encode() for name, text in content.items()}, tag="first")
        imported = Import("hf", "org/quiz@first", tmp_path / "out", "--config", "two", "--split", "test", *keys)
        unnamed = run("import", "hf", "org/quiz", "--out", tmp_path / "other", *keys)
    assert [(row["turns"][0]["text"], row["references"]) for row in imported.rows["conversation"]] == [
        ("Say two test.", ["=1+1"])
    ]
    (credit,) = imported.plan.recipe.text_credits
    assert (credit.name, credit.license, credit.url.rpartition("/")[2]) == ("org/quiz", "mit", commit)
    assert (unnamed.exit_code, "one, two" in unnamed.stderr) == (2, True)

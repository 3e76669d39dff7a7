import json
import random
from collections import defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from speechgrid.core.audio import Audio
from speechgrid.core.clips import PLANNED_COLUMNS
from speechgrid.core.errors import InputError
from speechgrid.inputs.tables import read_table
from speechgrid.planning.planner import make_plan
from support.cli import run
from support.recipes import FEMALE, MALE, SENTENCES, write_csv, write_recipe
from support.speech_service import tone

STYLES = ["neutral", "pace.fast", "volume.whisper", "pitch.high+pace.slow", "emotion.sad"]
SCENES = ["clean", {"sound": "rain", "snr_db": [20, 5]}, {"room": "hall", "sound": "babble", "channel": "telephone"}]


def rows(recipe, **options):
    return [clip.row(PLANNED_COLUMNS) for clip in make_plan(recipe, **options).clips]


def refusal(recipe):
    with pytest.raises(InputError) as caught:
        make_plan(recipe)
    return str(caught.value)


def test_the_cross_and_its_references(tmp_path):
    planned = rows(write_recipe(tmp_path, voices=[FEMALE, MALE], styles=STYLES, scenes=SCENES))
    by_id = {row["id"]: row for row in planned}

    assert len(by_id) == 2 * 2 * 5 * 4
    assert {row["scene"] for row in planned} == {"clean", "rain@20", "rain@5", "hall+babble@10+telephone"}
    assert "pace.slow+pitch.high" in {row["style"] for row in planned}
    for row in planned:
        expected = "scene" if row["scene"] != "clean" else "style" if row["style"] != "neutral" else None
        assert row["varied"] == expected
        if expected:
            reference = by_id[row["reference_id"]]
            assert [k for k in ("script_id", "voice", "style", "scene") if reference[k] != row[k]] == [expected]
            assert reference[expected] in ("clean", "neutral")


def test_each_label_has_an_honest_origin(tmp_path):
    recipe = write_recipe(tmp_path, styles=["Angry+event.cough", "pace.fast", "age.child"], scenes=["rain@5"])
    origins = {row["style"]: {label["id"]: label["origin"] for label in row["labels"]} for row in rows(recipe)}

    assert origins["emotion.angry+event.cough"] == {
        "emotion.angry": "simulated",
        "event.cough": "generated",
        "sound.rain": "generated",
        "gender.female": "declared",
    }
    assert origins["pace.fast"]["pace.fast"] == "edited"
    assert "gender.female" not in origins["age.child"]


def test_what_cannot_be_made_is_left_out_with_the_way_in(tmp_path):
    plan = make_plan(write_recipe(tmp_path, styles=["neutral", "attitude.sarcastic"], scenes=["clean", "dog"]))

    assert {(clip.style, clip.scene) for clip in plan.clips} == {("neutral", "clean")}
    reasons = {item.what: (item.count, item.reason) for item in plan.left_out}
    assert reasons["sound.dog"] == (2, "needs --sounds open")
    assert reasons["attitude.sarcastic"] == (4, "needs --engine openai or `recordings:`")


def test_recasting_keeps_gender_and_brings_in_prompted_styles(tmp_path):
    recipe = write_recipe(tmp_path, voices=[FEMALE, MALE], styles=["attitude.sarcastic+pace.fast"])
    clips = make_plan(recipe, engine="openai").clips

    assert {clip.voice.partition("/")[0] for clip in clips} == {"openai"}
    assert [[(label.id, label.origin) for label in clip.labels] for clip in clips[:2]] == [
        [("attitude.sarcastic", "prompted"), ("pace.fast", "edited"), (f"gender.{gender}", "declared")]
        for gender in ("female", "male")
    ]


def test_a_row_overrides_the_recipe_and_keeps_its_other_columns(tmp_path):
    scripts = [
        {"id": "a", "text": SENTENCES[0], "topic": "travel", "style": "dry"},
        {"id": "b", "text": SENTENCES[1], "styles": "pitch.low; 生气", "scenes": "wind@2,5", "voice": MALE},
    ]
    printed = run("plan", write_recipe(tmp_path, scripts), "--json").stdout
    first, *others = map(json.loads, printed.splitlines())

    assert (first["style"], first["topic"], first["source_style"]) == ("neutral", "travel", "dry")
    assert [(row["voice"], row["style"], row["scene"]) for row in others] == [
        (MALE, "pitch.low", "wind@2.5"),
        (MALE, "emotion.angry", "wind@2.5"),
    ]


def test_one_row_gives_both_languages_and_the_same_request(tmp_path):
    row = {"id": "q", "text_en": "Shut the door.", "text_zh": "把门关上。", "requested": "pitch.low>pitch.high:sudden"}
    write_recipe(tmp_path, [row])
    prompt = {"en": "Say it {request}. || {text}", "zh": "请用{request}说。|| {text}"}
    recipe = write_recipe(tmp_path, None, voices=[FEMALE, "kokoro/zf_xiaoxiao"])
    recipe.write_text(recipe.read_text() + f"scripts: {json.dumps({'file': 'scripts.csv', 'prompt': prompt})}\n")
    english, chinese = rows(recipe)

    assert english["text"] == "Say it starting at a low pitch, then suddenly switching to a high pitch. Shut the door."
    assert "突然" in chinese["text"]
    assert english["translation_id"] == chinese["translation_id"] is not None
    assert english["requested"] == chinese["requested"]
    assert [label["id"] for label in english["labels"]] == ["gender.female"]


def test_two_speakers_take_turns(tmp_path):
    row = {"id": "a", "text": "Is it open? || I think so.", "cue_1": "speakers.two"}
    one, two, *_ = make_plan(write_recipe(tmp_path, [row], voices=[FEMALE, MALE])).clips

    assert [part.utterance.voice.id for part in two.parts] == [FEMALE, MALE]
    assert (two.reference_id, two.varied, two.text) == (one.id, "voice", "Is it open? I think so.")


def test_limit_spreads_over_tasks_and_brings_earlier_turns(tmp_path):
    scripts = [{"id": f"s{n}", "text": f"Line number {n}.", "task": "common"} for n in range(30)]
    scripts += [
        {"id": "opening", "text": "Hello."},
        {"id": "rare", "text": "And?", "task": "rare", "follows": "opening"},
    ]
    chosen = {row["script_id"] for row in rows(write_recipe(tmp_path, scripts), limit=2)}

    assert len(chosen) == 3
    assert {"rare", "opening"} < chosen


def test_recordings_pair_with_their_speakers_neutral_and_missing_takes_are_listed(tmp_path):
    takes = [("ann", "neutral"), ("ann", "anger"), ("ann", "Angry"), ("bo", "anger")]
    table = [{"file": f"{n}.wav", "text": "Hello.", "speaker": s, "style": t} for n, (s, t) in enumerate(takes)]
    table[-1]["label_origin"] = "declared"
    for row in table:
        (tmp_path / row["file"]).write_bytes(Audio.encode(tone({"text": "x"}), "wav"))
    write_csv(tmp_path / "takes.csv", table)
    recipe = write_recipe(tmp_path, None, recordings="takes.csv")
    neutral, first, second, unpaired = rows(recipe)

    assert [row["labels"][0]["origin"] for row in (first, unpaired)] == ["recorded", "declared"]
    assert (first["take"], second["take"]) == (1, 2)
    assert first["reference_id"] == second["reference_id"] == neutral["id"]
    assert (unpaired["voice"], unpaired["reference_id"], unpaired["license"]) == ("recordings/bo", None, "unknown")
    assert run("plan", recipe, "--sheet", tmp_path / "sheet.csv").exit_code == 0
    [missing] = read_table(tmp_path / "sheet.csv").rows
    assert [missing.cells[name] for name in ("speaker", "style", "text")] == ["bo", "neutral", "Hello."]
    assert "everyday voice" in missing.cells["directions"]


def test_all_recipe_faults_come_at_once_with_their_lines(tmp_path):
    recipe = tmp_path / "recipe.yaml"
    recipe.write_text("name: no\nversion: 1.10\nlicense: mit\nscripts: s.csv\nstyle: [neutral]\nseed: many\n")
    message = refusal(recipe)

    assert "line 2: version: '1.10' does not fit" in message
    assert "line 5: style: unknown key. Did you mean 'styles'?" in message
    assert "line 6: seed:" in message
    assert "line 1" not in message


def test_a_missing_key_and_an_empty_one_are_named_with_the_fix(tmp_path):
    recipe = tmp_path / "recipe.yaml"
    recipe.write_text("version: 1.0.0\nlicense: mit\nscripts: s.csv\nseed:\n")
    message = refusal(recipe)

    assert "the key 'name' is missing. Add it." in message
    assert "line 4: seed: has no value. Give it one." in message


@pytest.mark.parametrize(
    ("row", "keys", "expected"),
    [
        ({}, {"styles": ["volume.wisper"]}, "Did you mean 'volume.whisper'?"),
        ({}, {"styles": ["rain"]}, "sound.rain is not a style"),
        ({}, {"styles": ["pace.fast+pace.slow"]}, "both values of pace"),
        ({}, {"styles": ["volume.whisper+pitch.high"]}, "a whisper has no pitch"),
        ({}, {"scenes": ["rian@5"]}, "Did you mean 'rain'?"),
        ({}, {"scenes": ["rain@500"]}, "an SNR is from -20 to 60"),
        ({}, {"voices": ["kokoro/af_haert"]}, "kokoro/af_heart"),
        ({}, {"splits": {"members": {"train": ["b"]}}}, "`members` names 'b'"),
        ({}, {"card": "absent.md"}, "does not exist"),
        ({"text": " "}, {}, "scripts.csv, row 2: the text is empty"),
        ({"text": "word " * 1001}, {}, "the limit is 5,000"),
        ({"text": "..."}, {}, "scripts.csv, row 2"),
        ({"language": "zh", "text": "你好。"}, {}, "no voice speaks 'zh'"),
        ({"word": "absent"}, {}, "not in the text"),
        ({"word": "urn", "cue_1": "stress.word"}, {}, "not a whole word of 'Turn left.'"),
        ({"word_1": "right", "cue_1": "stress.word"}, {}, "not a whole word of 'Turn left.'"),
        (
            {"text": "Stop. || Turn left.", "word": "Stop"},
            {"styles": "stress.word"},
            "not a whole word of 'Turn left.'",
        ),
        ({}, {"splits": {"members": {"train": "a", "test": "a"}}}, "'a' in both train and test"),
        ({"follows": "a"}, {}, "goes in a circle"),
        ({"context": "b"}, {}, "no script's id"),
        ({"cue_1": "speakers.two"}, {}, "needs a text in parts"),
        ({"cue_1": "", "reply_1": "Yes."}, {}, "cue_1 is empty"),
        ({"requested": "pitch.low>pitch.high"}, {}, "cannot read the request"),
    ],
)
def test_bad_input_names_the_cause(tmp_path, row, keys, expected):
    assert expected in refusal(write_recipe(tmp_path, [{"id": "a", "text": "Turn left.", **row}], **keys))


@pytest.mark.parametrize("wording", ["Read this.", "Read {txt}", "Read {text} {requested}"])
def test_a_prompt_must_speak_the_script(tmp_path, wording):
    recipe = write_recipe(tmp_path)
    table = json.dumps({"file": "scripts.csv", "prompt": {"en": wording}})
    recipe.write_text(recipe.read_text().replace("scripts.csv", table))

    assert f"recipe.yaml, line 4: the prompt {wording!r} must have {{text}}" in refusal(recipe)


@settings(max_examples=12, derandomize=True, deadline=None, database=None)
@given(
    seed=st.integers(0, 999),
    styles=st.lists(st.sampled_from(STYLES), min_size=1, unique=True),
    scenes=st.lists(st.sampled_from(range(3)), min_size=1, unique=True),
    by=st.sampled_from(["script", "voice"]),
    sample=st.dictionaries(st.sampled_from(["voices", "styles", "scenes"]), st.integers(1, 2)),
)
def test_plans_hold_their_invariants(tmp_path_factory, seed, styles, scenes, by, sample):
    scripts = [{"id": f"s{n}", "text_en": f"Line {n} is here.", "text_fr": f"Voici la ligne {n}."} for n in range(8)]
    keys = {"seed": seed, "styles": styles, "scenes": [SCENES[i] for i in scenes], "sample": sample}
    keys |= {"voices": [FEMALE, MALE, "kokoro/ff_siwis"], "splits": {"by": by, "shares": {"train": 1, "test": 1}}}
    clips = make_plan(write_recipe(tmp_path_factory.mktemp("all"), scripts, **keys)).clips
    by_id = {clip.id: clip for clip in clips}

    assert len(by_id) == len(clips)
    sides = defaultdict(set)
    for clip in clips:
        if clip.reference_id:
            assert by_id[clip.reference_id].split == clip.split
        sides[clip.voice if by == "voice" else clip.script.translation_id].add(clip.split)
        if clip.sound:
            sides[clip.sound.id].add(clip.split)
    assert all(len(splits) == 1 for splits in sides.values())

    fewer = make_plan(write_recipe(tmp_path_factory.mktemp("some"), random.Random(seed).sample(scripts, 4), **keys))
    for clip in fewer.clips:
        same = by_id[clip.id]
        assert (clip.row(PLANNED_COLUMNS), clip.split, clip.scene_seed) == (
            same.row(PLANNED_COLUMNS),
            same.split,
            same.scene_seed,
        )


def test_an_edited_recording_refers_to_the_take_it_was_made_from(tmp_path):
    takes = [
        {"file": f"{n}.wav", "text": "Hello.", "speaker": "ann", "style": style}
        for n, style in enumerate(["neutral", "neutral", "angry", "angry"])
    ]
    for take in takes:
        (tmp_path / take["file"]).touch()
    write_csv(tmp_path / "takes.csv", takes)
    recipe = write_recipe(tmp_path, None, recordings="takes.csv", styles=["neutral", "pace.fast", "angry"])
    clips = make_plan(recipe).clips
    files = {clip.id: clip.parts[0].utterance.file.name for clip in clips}

    assert [(clip.style, files[clip.id], files[clip.reference_id]) for clip in clips if clip.varied] == [
        ("pace.fast", "0.wav", "0.wav"),
        ("pace.fast", "1.wav", "1.wav"),
        ("emotion.angry", "2.wav", "0.wav"),
        ("emotion.angry", "3.wav", "0.wav"),
    ]


def test_questions_and_dialogues_are_split_with_their_context(tmp_path):
    scripts = [{"id": f"heard{n}", "text": f"Notice {n}."} for n in range(8)]
    scripts += [{"id": f"first{n}", "text": f"Hello {n}."} for n in range(8)]
    scripts += [
        {"id": f"last{n}", "text": f"Why {n}?", "follows": f"first{n}", "context": f"heard{n}"} for n in range(8)
    ]
    scripts += [{"id": "x", "text": "One.", "context": "y"}, {"id": "y", "text": "Two.", "context": "x"}]
    recipe = write_recipe(tmp_path, scripts, splits={"shares": {"train": 1, "test": 1}})
    split = {clip.script.id: clip.split for clip in make_plan(recipe).clips}

    assert all(split[f"heard{n}"] == split[f"first{n}"] == split[f"last{n}"] for n in range(8))
    assert split["x"] == split["y"]
    assert set(split.values()) == {"train", "test"}

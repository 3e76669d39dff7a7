"""No row is shipped whose audio has two right answers, and choices are worded as the recipe has them."""

import json
import warnings

import pytest

import speechgrid
from speechgrid.core.errors import InputError
from speechgrid.planning.planner import make_plan
from speechgrid.tasks.configs import planned_configs
from speechgrid.tasks.same_audio import SAME_AUDIO
from support.cli import run
from support.recipes import FEMALE, SENTENCES, rows_of, write_csv, write_recipe

BILINGUAL = {
    "scripts": [{"id": "a", "text_en": "The soup is on the stove.", "text_zh": "汤在炉子上。"}],
    "voices": [FEMALE, "kokoro/zf_xiaoxiao"],
    "styles": ["neutral", "pace.fast"],
}


def config_of(folder, task, scripts=SENTENCES[:1], **keys):
    return planned_configs(make_plan(write_recipe(folder, scripts, tasks=[{"config": "q", **task}], **keys)))[0]


def choice(options, question="How is it said?"):
    return {"kind": "choice", "question": question, "options": options}


def answers(config):
    return {r.values["attribute"]: r.values["choices"][ord(r.values["answer"]) - ord("A")] for r in config.rows}


def build(recipe):
    return speechgrid.build(recipe, out=recipe.parent / "out", jobs=1, transcribe=False, progress=False)


@pytest.mark.parametrize("style", ["pace.medium", "pitch.medium", "volume.normal"])
def test_an_edit_that_changes_nothing_is_not_set_against_the_neutral_take(tmp_path, style):
    options = {"Usual": style, "Plain": "neutral", "Whispered": "volume.whisper", "High": "pitch.high"}
    tasks = [{"config": "q", **choice(options)}, {"config": "c", "kind": "comparison", "options": {"Which?": style}}]
    recipe = write_recipe(
        tmp_path, SENTENCES[:1], styles=["neutral", style, "volume.whisper", "pitch.high"], tasks=tasks
    )
    assert f"config q (2 rows), config c (2 rows): {SAME_AUDIO}" in run("plan", recipe).stdout
    result = build(recipe)
    samples = {row["style"]: row["pcm_sha256"] for row in rows_of(result.path)}
    assert samples[style] == samples["neutral"]
    assert [sorted(row["choices"]) for row in rows_of(result.path, "q")] == [["High", "Whispered"]] * 2
    assert [config["name"] for config in result.manifest["configs"]] == ["clips", "q"]
    assert [(i["what"], i["count"]) for i in result.manifest["left_out"] if i["reason"] == SAME_AUDIO] == [
        ("config q", 2),
        ("config c", 2),
    ]


def test_a_medium_pace_may_still_be_set_against_others(tmp_path):
    task = choice({"Usual": ["pace.medium", "neutral"], "Fast": "pace.fast"})
    config = config_of(tmp_path, task, styles=["neutral", "pace.medium", "pace.fast"])
    assert sorted(answers(config).values()) == ["Fast", "Usual"] and not config.left_out


def test_a_table_cannot_give_the_same_audio_two_answers(tmp_path):
    asked = {"script_id": "s1", "question": "Pace?", "choices": "Medium; Plain; Fast"}
    cues = {"pace.medium": "A", "neutral": "B", "pace.fast": "C"}
    write_csv(tmp_path / "q.csv", [{**asked, "cue": cue, "answer": letter} for cue, letter in cues.items()])
    config = config_of(tmp_path, {"kind": "questions", "file": "q.csv"}, styles=list(cues))
    assert (answers(config), config.left_out) == ({"pace.fast": "Fast"}, {SAME_AUDIO: 2})


def test_one_recording_under_two_labels_is_found_by_its_samples(tmp_path, built):
    takes = {row["style"]: row for row in rows_of(built.path) if row["script_id"] == "s1" and row["scene"] == "clean"}
    files = {
        "emotion.sad": "neutral",
        "emotion.angry": "neutral",
        "emotion.happy": "pitch.high",
        "neutral": "pace.fast",
    }
    for label, style in files.items():
        (tmp_path / f"{label}.flac").write_bytes(takes[style]["audio"]["bytes"])
    write_csv(
        tmp_path / "t.csv", [{"file": f"{s}.flac", "text": SENTENCES[0], "speaker": "a", "style": s} for s in files]
    )
    task = {"config": "q", **choice({label.title(): label for label in files})}
    result = build(write_recipe(tmp_path, None, recordings="t.csv", tasks=[task]))
    assert sorted(row["attribute"] for row in rows_of(result.path, "q")) == ["emotion.happy", "neutral"]
    assert [(item["count"], item["reason"]) for item in result.manifest["left_out"]] == [(2, SAME_AUDIO)]


@pytest.mark.parametrize("broad", ["pace.*", ["pace.fast", "pace.slow"]])
def test_the_narrower_of_two_options_wins(tmp_path, broad):
    task = choice({"Altered": broad, "Hurried": "pace.fast", "Plain": "neutral"})
    config = config_of(tmp_path, task, styles=["neutral", "pace.fast", "pace.slow"])
    assert answers(config) == {"pace.fast": "Hurried", "pace.slow": "Altered", "neutral": "Plain"}


def test_a_clip_that_fits_two_options_alike_is_left_out_with_the_reason(tmp_path):
    task = choice({"Fast": "pace.fast", "High": "pitch.high"})
    config = config_of(tmp_path, task, styles=["pace.fast", "pitch.high", "pace.fast+pitch.high"])
    assert answers(config) == {"pace.fast": "Fast", "pitch.high": "High"}
    assert [(reason[:38], count) for reason, count in config.left_out.items()] == [
        ("their clips fit both 'Fast' and 'High'", 1)
    ]


@pytest.mark.parametrize("form", ["csv", "json"])
def test_choices_and_references_stay_as_typed(tmp_path, form):
    typed = '[2.50, 1e3, 7, true, null, "07"]'
    if form == "csv":
        write_csv(tmp_path / "q.csv", [{"script_id": "s1", "question": "Which?", "choices": typed, "answer": "A"}])
    else:
        (tmp_path / "q.json").write_text(f'[{{"script_id": "s1", "question": "?", "choices": {typed}, "answer": "A"}}]')
    expected = ["2.50", "1e3", "7", "true", "null", "07"]
    assert config_of(tmp_path, {"kind": "questions", "file": f"q.{form}"}).rows[0].values["choices"] == expected
    replies = config_of(tmp_path, {"kind": "conversation"}, [{"text": SENTENCES[0], "references": typed}])
    assert replies.rows[0].values["references"] == expected


def test_a_task_of_two_rows_gives_a_manifest_of_plain_json_and_no_warning(tmp_path):
    rows = [{"script_id": f"s{n}", "question": "Which?", "choices": "Yes; No", "answer": "AB"[n - 1]} for n in (1, 2)]
    write_csv(tmp_path / "q.csv", rows)
    recipe = write_recipe(tmp_path, voices="espeak/en", tasks=[{"config": "q", "kind": "questions", "file": "q.csv"}])
    with warnings.catch_warnings():
        warnings.simplefilter("error", RuntimeWarning)
        path = build(recipe).path
        assert run("audit", path, "--no-transcribe").exit_code == 0
    (baseline,) = json.loads((path / "manifest.json").read_text("utf-8"), parse_constant=pytest.fail)["baselines"]
    assert (baseline["chance"], baseline["length_and_loudness"]) == (0.5, 0.5)


def worded(config, *columns):
    return {(row.values["language"], *(str(row.values[name]) for name in columns)) for row in config.rows}


def test_a_choice_is_worded_by_language(tmp_path):
    options = {"en": {"Fast": "pace.fast", "Plain": "neutral"}, "Chinese": {"很快": "pace.fast", "平常": "neutral"}}
    config = config_of(tmp_path, choice(options, {"en": "How?", "zh": ["怎么说的？"]}), **BILINGUAL)
    fast = [row.values for row in config.rows if row.values["attribute"] == "pace.fast"]
    assert {(r["language"], r["question"], r["choices"][ord(r["answer"]) - ord("A")]) for r in fast} == {
        ("en", "How?", "Fast"),
        ("zh", "怎么说的？", "很快"),
    }


def test_a_comparison_and_a_rubric_are_worded_by_language(tmp_path):
    task = {"kind": "comparison", "options": {"en": {"Faster?": "pace.fast"}, "zh": {"哪段更快？": "pace.fast"}}}
    assert worded(config_of(tmp_path, task, **BILINGUAL), "question", "choices") == {
        ("en", "Faster?", "['The first recording', 'The second recording']"),
        ("zh", "哪段更快？", "['第一段录音', '第二段录音']"),
    }
    own = task | {"choices": {"en": ["One", "Two"], "zh": ["一", "二"]}}
    assert worded(config_of(tmp_path, own, **BILINGUAL), "choices") == {
        ("en", "['One', 'Two']"),
        ("zh", "['一', '二']"),
    }
    replies = config_of(
        tmp_path, {"kind": "conversation", "rubric": {"en": "On: {text}", "zh": "关于：{text}"}}, **BILINGUAL
    )
    assert worded(replies, "rubric") == {("en", "On: The soup is on the stove."), ("zh", "关于：汤在炉子上。")}


def test_a_table_of_questions_is_worded_by_language(tmp_path):
    row = {"script_id": "a", "question": "Where?", "choices": "Stove; Table", "answer": "A"}
    write_csv(tmp_path / "q.csv", [row | {"question_zh": "在哪里？", "choices_zh": "炉子；桌子"}])
    assert worded(config_of(tmp_path, {"kind": "questions", "file": "q.csv"}, **BILINGUAL), "question", "choices") == {
        ("en", "Where?", "['Stove', 'Table']"),
        ("zh", "在哪里？", "['炉子', '桌子']"),
    }
    write_csv(tmp_path / "q.csv", [{"script_id": "a", "question_en": "Where?", "choices": "1; 2", "answer": "A"}])
    with pytest.raises(InputError, match=r"q\.csv, row 2: the script is in 'zh'. Fill in `question_zh`"):
        config_of(tmp_path, {"kind": "questions", "file": "q.csv"}, **BILINGUAL)


@pytest.mark.parametrize(
    ("task", "message"),
    [
        (choice({"Fast": "pace.fast", "Plain": "neutral"}, {"en": "How?"}), "`question` has no 'zh' wording"),
        (choice({"en": {"Fast": "pace.fast", "Plain": "neutral"}}), "`options` has no 'zh' wording"),
        (choice({"en": {"Fast": "pace.fast", "Plain": "neutral"}, "Slow": "pace.slow"}), "mixes languages and options"),
    ],
)
def test_a_language_without_its_wording_is_an_error(tmp_path, task, message):
    with pytest.raises(InputError, match=rf"recipe\.yaml, line \d+: .*{message}"):
        config_of(tmp_path, task, **BILINGUAL)


def test_a_translation_that_lacks_a_choice_cannot_shift_the_answer(tmp_path):
    row = {"script_id": "a", "question": "Where?", "choices": "Sink; Stove; Table", "answer": "B"}
    write_csv(tmp_path / "q.csv", [row | {"choices_zh": "炉子；桌子"}])
    with pytest.raises(InputError, match=r"q\.csv, row 2: the row has more choices in one language"):
        config_of(tmp_path, {"kind": "questions", "file": "q.csv"}, **BILINGUAL)


def test_a_flattened_pitch_is_not_taken_for_the_neutral_take(tmp_path):
    level = {"id": "tone.level", "names": {"en": "level"}, "definition": "No trend.", "origins": ["edited"]}
    level |= {"check": "contrast", "edit": {"pitch_trend_st": 0}, "expect": {"pitch_trend_st": [-1, 1]}}
    task = choice({"Level": "tone.level", "Plain": "neutral"})
    config = config_of(tmp_path, task, styles=["neutral", "tone.level"], attributes=[level])
    assert answers(config) == {"tone.level": "Level", "neutral": "Plain"}

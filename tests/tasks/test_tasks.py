import json
from collections import Counter, defaultdict
from dataclasses import replace

import pytest

from speechgrid.core.errors import InputError
from speechgrid.planning.planner import make_plan
from speechgrid.tasks.configs import planned_configs, task_configs
from support.cli import run
from support.recipes import FEMALE, MALE, SENTENCES, write_csv, write_recipe

EMOTIONS = {name: f"emotion.{name}" for name in ("happy", "sad", "angry", "fearful", "surprised", "disgusted")}
WHICH_EMOTION = {"config": "q", "kind": "choice", "question": "Which?", "options": EMOTIONS}


def task_rows(recipe, evidence=lambda attribute_id: "cues", rejected=lambda clip: False):
    plan = make_plan(recipe)
    kept = {
        clip.id: replace(clip, labels=tuple(replace(label, evidence=evidence(label.id)) for label in clip.labels))
        for clip in plan.clips
        if not rejected(clip)
    }
    [config] = task_configs(plan, kept)
    return [row.values for row in config.rows], {clip.id: clip for clip in plan.clips}


def groups_of(rows):
    groups = defaultdict(list)
    for row in rows:
        groups[row["group_id"]].append(row)
    return list(groups.values())


def answer(row):
    return row["choices"][ord(row["answer"]) - ord("A")]


def test_every_choice_is_right_once_in_its_group_even_after_rejects(tmp_path):
    scenes = ["clean", "rain@5"]
    recipe = write_recipe(tmp_path, SENTENCES, styles=list(EMOTIONS.values()), scenes=scenes, tasks=[WHICH_EMOTION])
    rows, clips = task_rows(recipe, rejected=lambda clip: (clip.script.id, clip.style) == ("s1", "emotion.sad"))

    assert len(rows) == (4 * 6 - 1) * 2
    assert all(EMOTIONS[answer(row)] == clips[row["clip_id"]].style == row["attribute"] for row in rows)
    for group in groups_of(rows):
        assert len({(row["script_id"], tuple(row["choices"]), clips[row["clip_id"]].scene) for row in group}) == 1
        assert sorted(map(answer, group)) == sorted(group[0]["choices"])
    assert len({row["answer"] for row in rows if answer(row) == "happy"}) > 1


def test_weak_evidence_is_not_asked_about(tmp_path):
    recipe = write_recipe(tmp_path, styles=list(EMOTIONS.values()), tasks=[{**WHICH_EMOTION, "min_evidence": "cues"}])
    rows, _ = task_rows(recipe, evidence=lambda attribute_id: "none" if attribute_id == "emotion.sad" else "cues")

    assert len(rows) == 10
    assert not any("sad" in row["choices"] for row in rows)


def test_a_clip_that_fits_two_options_is_never_asked(tmp_path):
    options = {"Mood": "emotion.*", "Noise": "sound.*", "Nothing": "Neutral+clean"}
    keys = {
        "styles": ["neutral", "emotion.sad"],
        "scenes": ["clean", "rain"],
        "tasks": [WHICH_EMOTION | {"options": options}],
    }
    rows, clips = task_rows(
        write_recipe(tmp_path, SENTENCES[:1], **keys), lambda i: "measured" if "rain" in i else "cues"
    )

    assert {(answer(r), clips[r["clip_id"]].style, clips[r["clip_id"]].scene, r["evidence"]) for r in rows} == {
        ("Mood", "emotion.sad", "clean", "cues"),
        ("Noise", "neutral", "rain@10", "measured"),
        ("Nothing", "neutral", "clean", "cues"),
    }


def test_a_table_gives_each_cue_its_choice(tmp_path):
    row = {"id": "a", "text": SENTENCES[0], "task": "why", "question": "Why?"}
    row |= {"cue_1": "event.laugh", "choice_1": "Amused", "cue_2": "event.laugh+emotion.sad", "choice_2": "Bitter"}
    rows, clips = task_rows(write_recipe(tmp_path, [row], tasks=[{"config": "q", "kind": "choice"}]))

    assert {clips[r["clip_id"]].style: answer(r) for r in rows} == {
        "event.laugh": "Amused",
        "emotion.sad+event.laugh": "Bitter",
    }
    assert {(r["task"], r["question"]) for r in rows} == {("why", "Why?")}


def test_a_comparison_comes_in_both_orders(tmp_path):
    task = {"config": "q", "kind": "comparison", "options": {"Faster?": "pace.fast"}}
    styles = ["neutral", "pace.fast", "pace.fast+pitch.high"]
    rows, clips = task_rows(write_recipe(tmp_path, SENTENCES[:1], styles=styles, tasks=[task]))

    assert [(clips[r["audio"].clip_id].style, clips[r["audio_1"].clip_id].style, r["answer"]) for r in rows] == [
        ("pace.fast", "neutral", "A"),
        ("neutral", "pace.fast", "B"),
    ]


def test_given_questions_keep_their_answers(tmp_path):
    question = {
        "script_id": "s1",
        "cue": "pace.fast",
        "question": "Pace?",
        "choices": '["Slow, very", "Fast"]',
        "answer": "b",
    }
    recipe = write_recipe(
        tmp_path, styles=["neutral", "pace.fast"], tasks=[{"config": "q", "kind": "questions", "file": "q.csv"}]
    )
    write_csv(tmp_path / "q.csv", [question])
    [row], clips = task_rows(recipe)
    assert (row["choices"], row["answer"], clips[row["clip_id"]].style) == (["Slow, very", "Fast"], "B", "pace.fast")

    write_csv(tmp_path / "q.csv", [question, question | {"answer": "C"}])
    with pytest.raises(InputError, match=r"q\.csv, row 3: the answer 'C'"):
        task_rows(recipe)


DIALOGUE = [
    {"id": "one", "text": "My dog is called Rex.", "reply": "Hello, Rex."},
    {"id": "two", "text": "What is he called?", "reply": "Rex.", "follows": "one"},
    {"id": "heard", "text": "The shop shuts at five.", "cue_1": "volume.whisper"},
    {"id": "about", "text": "How is it said?", "reply": "Whispered.", "context": "heard", "context_cue": "whisper"},
    {"id": "tune", "text": "Which way does it go?", "tune": "melody notes=C4,E4,G4,C5", "fact": "direction"},
]


def test_conversations_carry_their_history_context_and_constructed_answers(tmp_path):
    task = {"config": "chat", "kind": "conversation", "rubric": "Answers “{text}” {unknown}"}
    recipe = write_recipe(tmp_path, DIALOGUE, voices=[FEMALE, MALE], sample={"voices": 1}, tasks=[task])
    (two, about, tune), clips = task_rows(recipe)

    assert [(turn["role"], turn["text"]) for turn in two["turns"]] == [
        ("user", "My dog is called Rex."),
        ("assistant", "Hello, Rex."),
        ("user", "What is he called?"),
    ]
    assert clips[two["audio_1"].clip_id].voice == clips[two["clip_id"]].voice
    assert (two["references"], two["rubric"]) == (["Rex."], "Answers “What is he called?” {unknown}")
    assert clips[about["context_audio"].clip_id].style == "volume.whisper"
    assert json.loads(about["metadata"])["context_text"] == "The shop shuts at five."
    assert tune["references"] == ["up"]

    remaining, _ = task_rows(recipe, rejected=lambda clip: clip.script.id == "one" or clip.style == "volume.whisper")
    assert [row["script_id"] for row in remaining] == ["tune"]


def test_pairwise_positions_are_balanced_in_each_task(tmp_path):
    scripts = [{"id": f"s{n}", "text": f"Line {n}.", "task": "ab"[n % 2]} for n in range(20)]
    rows, _ = task_rows(write_recipe(tmp_path, scripts, tasks=[{"config": "votes", "kind": "pairwise"}]))

    assert list(Counter((row["task"], row["candidate_position"]) for row in rows).values()) == [5] * 4


@pytest.mark.parametrize(
    ("tasks", "expected"),
    [
        ([{"config": "Clips", "kind": "transcription"}], "is taken"),
        ([{"config": "t", "kind": "transcription"}, {"config": "t", "kind": "pairwise"}], "already holds"),
        ([{"config": "t", "kind": "transcription"}] * 2, "repeats rows"),
        ([{"config": "t", "kind": "transcription", "where": {"stlye": "neutral"}}], "Did you mean 'style'"),
        ([{"config": "t", "kind": "transcription", "where": {"table": "script"}}], "Did you mean 'scripts'"),
        ([{"config": "t", "kind": "transcription", "where": {"style": "pace.fsat"}}], "Did you mean 'pace.fast'"),
        ([{"config": "t", "kind": "transcription", "where": {"script_id": "s9"}}], "no script_id of this recipe"),
        ([{"config": "t", "kind": "choice"}], "needs `options`"),
        ([WHICH_EMOTION | {"options": {"A": "emotion.sda", "B": "neutral"}}], "emotion.sad"),
    ],
)
def test_a_faulty_task_is_found_before_any_audio(tmp_path, tasks, expected):
    with pytest.raises(InputError, match=r"recipe\.yaml, line \d+") as caught:
        planned_configs(make_plan(write_recipe(tmp_path, tasks=tasks)))
    assert expected in str(caught.value)


def test_where_takes_every_spelling_that_a_recipe_takes(tmp_path):
    where = {"style": "pitch.high+pace.slow", "scene": "rain", "language": "English"}
    keys = {"styles": ["neutral", "pitch.high+pace.slow"], "scenes": ["clean", "rain", "rain@5"]}
    task = {"config": "t", "kind": "transcription", "where": where}
    [row], clips = task_rows(write_recipe(tmp_path, SENTENCES[:1], **keys, tasks=[task]))

    assert (clips[row["clip_id"]].style, clips[row["clip_id"]].scene) == ("pace.slow+pitch.high", "rain@10")


def test_a_tables_choices_stay_together_at_different_snrs(tmp_path):
    row = {"id": "a", "text": SENTENCES[0], "question": "How hard is it raining?"}
    row |= {"cue_1": "rain@20", "choice_1": "Lightly", "cue_2": "rain@0", "choice_2": "Heavily"}
    rows, clips = task_rows(write_recipe(tmp_path, [row], tasks=[{"config": "q", "kind": "choice"}]))

    assert {clips[r["clip_id"]].scene: answer(r) for r in rows} == {"rain@20": "Lightly", "rain@0": "Heavily"}


def test_a_given_question_is_asked_only_at_its_cues_snr(tmp_path):
    question = {"script_id": "s1", "cue": "rain@0", "question": "Rain?", "choices": "Light; Heavy", "answer": "B"}
    task = {"config": "q", "kind": "questions", "file": "q.csv"}
    recipe = write_recipe(tmp_path, scenes=["rain@20", "rain@0"], tasks=[task])
    write_csv(tmp_path / "q.csv", [question, question | {"cue": "wind"}])
    [row], clips = task_rows(recipe)

    assert clips[row["clip_id"]].scene == "rain@0"
    assert "config q (1 row): no clip of their script has their `cue`" in run("plan", recipe).stdout


def test_a_comma_in_a_given_choice_does_not_shift_the_answer(tmp_path):
    question = {"script_id": "s1", "question": "Pace?", "choices": "Slow, very; Fast", "answer": "B"}
    recipe = write_recipe(tmp_path, tasks=[{"config": "q", "kind": "questions", "file": "q.csv"}])
    write_csv(tmp_path / "q.csv", [question])
    [row], _ = task_rows(recipe)
    assert answer(row) == "Fast"

    write_csv(tmp_path / "q.csv", [question | {"choices": "['Slow, very', 'Fast']"}])
    with pytest.raises(InputError, match=r"q\.csv, row 2: a row needs"):
        task_rows(recipe)


def test_context_speech_never_comes_from_another_split(tmp_path):
    splits = {"by": "voice", "members": {"train": FEMALE, "test": MALE}}
    task = {"config": "chat", "kind": "conversation"}
    rows, clips = task_rows(write_recipe(tmp_path, DIALOGUE[2:4], voices=[FEMALE, MALE], splits=splits, tasks=[task]))

    assert [(clips[r["clip_id"]].voice, clips[r["context_audio"].clip_id].voice) for r in rows] == [
        (FEMALE, FEMALE),
        (MALE, MALE),
    ]


def test_a_row_whose_context_cannot_be_made_is_reported(tmp_path):
    row = {"id": "a", "text": "Which animal is that?", "context_sound": "dog"}
    printed = run("plan", write_recipe(tmp_path, [row], tasks=[{"config": "chat", "kind": "conversation"}])).stdout

    assert "config chat (1 row): their `context_sound` needs a recording" in printed


def test_a_rubric_quotes_the_text_without_its_part_separators(tmp_path):
    task = {"config": "chat", "kind": "conversation", "rubric": "Says “{text}”"}
    [row], _ = task_rows(write_recipe(tmp_path, ["Stop. || Look left."], tasks=[task]))

    assert row["rubric"] == "Says “Stop. Look left.”"


@pytest.mark.parametrize(("column", "name"), [("context_file", "bell.wav"), ("image_0", "map.png")])
def test_a_broken_context_file_is_found_before_any_audio(tmp_path, column, name):
    (tmp_path / name).write_text("not media")
    row = {"id": "a", "text": "What is this?", column: name}
    with pytest.raises(InputError, match=name):
        planned_configs(make_plan(write_recipe(tmp_path, [row], tasks=[{"config": "chat", "kind": "conversation"}])))

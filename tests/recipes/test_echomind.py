"""What the bundled echomind holds."""

from collections import Counter

import pytest

from speechgrid.planning.planner import make_plan
from speechgrid.tasks.configs import planned_configs
from support.bundled import benchmark, cue_attributes, giveaways, grouped

# EchoMind asks about these as one family, the style of the voice.
VOICE_STYLES = {"volume.whisper", "volume.shout", "timbre.hoarse", "state.tired"}


def right_choice(row):
    return row["choices"]["ABCD".index(row["answer"])]


def families(cues):
    """`neutral` is the absence of any family's cue, and what all the cues share, such as a laugh, sets none apart."""
    ids = [set(cue.split("+")) for cue in cues]
    differing = set.union(*ids) - set.intersection(*ids) - {"neutral"}
    return {"style" if i in VOICE_STYLES else i.partition(".")[0] for i in differing}


@pytest.fixture(scope="module")
def with_recordings():
    configs = planned_configs(make_plan("echomind", sounds="open", limit=120))
    return {config.name: [row.values for row in config.rows] for config in configs}


def test_echomind_has_300_scripts_in_three_roles_over_17_topics():
    clips = [clip for clip in benchmark("echomind").plan.clips if clip.script.table.path.stem == "dialogue"]
    complete = []
    for script, own in grouped(clips, lambda clip: clip.script).items():
        roles = {clip.columns["role"]: clip.columns for clip in own if clip.columns.get("role")}
        if roles.keys() == {"target", "neutral", "alternative"}:
            complete.append(script)
            assert len({columns["reply"] for columns in roles.values()}) == 3, script.id
            assert len({columns["rubric"] for columns in roles.values()}) == 3, script.id
    assert len(complete) >= 300
    topics = Counter(script.columns["topic"] for script in complete)
    assert len(topics) == 17
    assert min(topics.values()) >= 15
    assert len(clips) >= 3356


def test_echomind_has_its_configs_and_question_types(with_recordings):
    rows = benchmark("echomind").rows
    assert rows.keys() == {"transcription", "understanding", "reasoning", "conversation"}
    # Two types are about the speaker's coughs and laughs, which need recordings.
    assert len({row["task"] for row in rows["understanding"]}) == 7
    assert len({row["task"] for row in rows["reasoning"]}) == 9
    assert [len({row["task"] for row in with_recordings[name]}) for name in ("understanding", "reasoning")] == [8, 10]
    assert len(rows["understanding"]) >= 4576
    assert len(rows["reasoning"]) >= 2650
    assert all(row["references"] and row["rubric"] for row in rows["conversation"])


def test_each_choice_of_an_echomind_reasoning_group_is_right_exactly_once():
    groups = grouped(benchmark("echomind").rows["reasoning"], lambda row: row["group_id"])
    asked = {group[0]["script_id"] for group in groups.values()}
    unasked = [script for script in benchmark("echomind").scripts("reasoning") if script.id not in asked]
    assert len(unasked) == 24
    assert all(any("event.laugh" in cue.text for cue in script.cues) for script in unasked)
    for name, group in groups.items():
        assert len({(row["script_id"], row["question"], frozenset(row["choices"])) for row in group}) == 1, name
        assert sorted(right_choice(row) for row in group) == sorted(set(group[0]["choices"])), name


def test_neither_the_cue_nor_the_words_answer_an_echomind_reasoning_row():
    """Whichever of the two is known, each choice is right equally often."""
    rows = benchmark("echomind").rows["reasoning"]
    for known in ("attribute", "script_id"):
        alike = grouped(rows, lambda row, known=known: (row[known], row["question"], frozenset(row["choices"])))
        for (*name, choices), own in alike.items():
            assert Counter(map(right_choice, own)) == dict.fromkeys(choices, len(own) / len(choices)), name


def test_the_echomind_scripts_that_need_a_recorded_laugh_are_crossed_too():
    laughing = [s for s in benchmark("echomind").scripts("reasoning") if s.columns["task"] == "laughter_sentiment"]
    assert laughing
    for question, scripts in grouped(laughing, lambda script: script.columns["question"]).items():
        cells = [(cue.text, cue.columns["choice"]) for script in scripts for cue in script.cues]
        assert len(cells) == len(set(cells)) == 4, question
        assert [len(set(side)) for side in zip(*cells, strict=True)] == [2, 2], question


def test_no_echomind_reasoning_choice_names_a_cue():
    echomind = benchmark("echomind")
    named = {
        script.id: found
        for script in echomind.scripts("reasoning")
        for cue in script.cues
        if (found := giveaways(cue.columns["choice"], cue_attributes(script, echomind.plan.catalogue)))
    }
    assert named == {}


@pytest.mark.parametrize("config", ["understanding", "reasoning"])
def test_echomind_distractors_come_from_the_cues_own_family(config, with_recordings):
    assert len(families(["emotion.sad", "neutral", "sound.rain"])) == 2
    for rows in (benchmark("echomind").rows[config], with_recordings[config]):
        # The coarse question asks which family it is.
        fine = (row for row in rows if row["task"] != "coarse_grained")
        for name, group in grouped(fine, lambda row: row["group_id"]).items():
            cues = {row["attribute"] for row in group}
            assert len(cues) == 1 if "audio_1" in group[0] else len(families(cues)) == 1, (name, cues)


def test_two_speakers_of_one_gender_need_no_evidence_which_no_check_could_give():
    tasks = benchmark("echomind").plan.recipe.values["tasks"]
    counting = [task for task in tasks if task["config"] == "reasoning" and "speakers" in str(task["where"])]
    assert [task.get("min_evidence", "none") for task in counting] == ["none"]


def test_two_speakers_in_echomind_are_often_two_women_or_two_men():
    echomind = benchmark("echomind")
    clips = {clip.id: clip for clip in echomind.plan.clips}
    asked = [clips[row["clip_id"]] for row in echomind.rows["reasoning"] if row["attribute"] == "speakers.two"]
    pairs = [{part.utterance.voice for part in clip.parts} for clip in asked]
    kinds = Counter(tuple(sorted(voice.gender for voice in pair)) for pair in pairs)

    assert kinds.keys() == {("female", "female"), ("female", "male"), ("male", "male")}
    assert min(kinds.values()) >= len(pairs) / 5


def test_several_voices_stand_for_each_gender_in_echomind():
    echomind = benchmark("echomind")
    voices = {clip.id: clip.voice for clip in echomind.plan.clips}
    asked = [row for row in echomind.rows["understanding"] if row["task"] == "gender_recognition"]
    by_gender = grouped(asked, right_choice)
    assert len(by_gender) == 2
    for rows in by_gender.values():
        counts = Counter(voices[row["clip_id"]] for row in rows)
        assert len(counts) >= 6
        assert max(counts.values()) < len(rows) / 3


def test_echomind_never_asks_about_a_moderate_pace_without_a_second_take():
    echomind = benchmark("echomind")
    cues = {a.id for script in echomind.scripts("reasoning") for a in cue_attributes(script, echomind.plan.catalogue)}
    assert not cues & {"pace.fast", "pace.slow"}
    paced = [row for row in echomind.rows["understanding"] if row["task"] == "speaking_pace_classification"]
    assert paced
    assert all(row["audio_1"] for row in paced)


def test_a_default_echomind_build_needs_little_but_piper_and_says_what_it_leaves_out():
    plan = benchmark("echomind").plan
    slow = [clip for clip in plan.clips if not clip.voice.startswith("piper/")]
    assert {clip.script.table.path.stem for clip in slow} == {"speakers"}
    assert len({part.utterance for clip in slow for part in clip.parts}) <= 450
    assert {clip.sound.origin for clip in plan.clips if clip.sound} == {"generated"}
    reasons = {left.what: left.reason for left in plan.left_out}
    assert "--sounds" in reasons["sound.subway"]
    assert "--engine" in reasons["event.cry"]

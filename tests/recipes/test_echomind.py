"""What the bundled echomind holds."""

from collections import Counter

from speechgrid.planning.planner import make_plan
from speechgrid.tasks.configs import planned_configs
from support.bundled import benchmark, cue_attributes, grouped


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


def test_echomind_has_its_configs_and_question_types():
    rows = benchmark("echomind").rows
    assert rows.keys() == {"transcription", "understanding", "reasoning", "conversation"}
    # Two types are about the speaker's coughs and laughs, which need recordings.
    assert len({row["task"] for row in rows["understanding"]}) == 7
    assert len({row["task"] for row in rows["reasoning"]}) == 9
    with_recordings = planned_configs(make_plan("echomind", sounds="open", limit=80))
    assert [len({row.values["task"] for row in config.rows}) for config in with_recordings[1:3]] == [8, 10]
    assert len(rows["understanding"]) >= 4576
    assert len(rows["reasoning"]) >= 900
    assert all(row["references"] and row["rubric"] for row in rows["conversation"])


def test_each_choice_of_an_echomind_reasoning_group_is_right_exactly_once():
    groups = grouped(benchmark("echomind").rows["reasoning"], lambda row: row["group_id"])
    asked = {group[0]["script_id"] for group in groups.values()}
    unasked = [script for script in benchmark("echomind").scripts("reasoning") if script.id not in asked]
    assert len(unasked) == 18
    assert all(any("event.laugh" in cue.text for cue in script.cues) for script in unasked)
    for name, group in groups.items():
        assert len({(row["script_id"], row["question"], frozenset(row["choices"])) for row in group}) == 1, name
        assert sorted(row["choices"]["ABCD".index(row["answer"])] for row in group) == sorted(
            set(group[0]["choices"])
        ), name


def test_echomind_never_asks_about_a_moderate_pace_without_a_second_take():
    echomind = benchmark("echomind")
    cues = {a.id for script in echomind.scripts("reasoning") for a in cue_attributes(script, echomind.plan.catalogue)}
    assert not cues & {"pace.fast", "pace.slow"}
    paced = [row for row in echomind.rows["understanding"] if row["task"] == "speaking_pace_classification"]
    assert paced
    assert all(row["audio_1"] for row in paced)


def test_a_default_echomind_build_needs_only_piper_and_says_what_it_leaves_out():
    plan = benchmark("echomind").plan
    assert all(clip.voice.startswith("piper/") for clip in plan.clips)
    assert {clip.sound.origin for clip in plan.clips if clip.sound} == {"generated"}
    reasons = {left.what: left.reason for left in plan.left_out}
    assert "--sounds" in reasons["sound.subway"]
    assert "--engine" in reasons["event.cry"]

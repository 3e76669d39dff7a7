"""What the bundled speechparaling holds."""

from collections import Counter

import pytest

from speechgrid.core.catalogue import bundled_catalogue
from speechgrid.evaluate.sentences import reading_prompts, sentence_of
from speechgrid.planning.planner import make_plan
from speechgrid.tasks.configs import planned_configs
from support.bundled import benchmark, grouped, requested_ids


def voice_of(clip):
    return clip.parts[0].utterance.voice


def test_speechparaling_has_1001_pairs_whose_sides_agree():
    pairs = grouped(benchmark("speechparaling").plan.clips, lambda clip: clip.translation_id).values()
    assert len(pairs) >= 1001
    kinds = {"short_single", "long_single", "short_multi", "long_multi", "abstract", "dynamic"}
    assert {pair[0].columns["task"] for pair in pairs} == kinds | {"situational_single", "situational_multi"}

    def design(clip):
        requests = [(request.id, request.to, request.transition) for request in clip.requested]
        return clip.script.table.path, clip.script.row, clip.style, clip.scene, requests

    for first, second in pairs:
        assert {first.script.language, second.script.language} == {"en", "zh"}
        assert design(first) == design(second)
        assert voice_of(first).gender == voice_of(second).gender


def test_the_speechparaling_judging_schedule_balances_positions():
    rows = benchmark("speechparaling").rows["pairwise"]
    assert len(rows) >= 1790
    for name, own in grouped(rows, lambda row: (row["language"], row["task"])).items():
        positions = Counter(row["candidate_position"] for row in own)
        assert abs(positions[1] - positions[2]) <= 1, name
        assert positions.keys() == {1, 2}, name


@pytest.mark.parametrize("config", ["control", "dynamic_variation"])
def test_each_speechparaling_sentence_has_one_plain_request_that_no_judge_is_asked_about(config):
    rows = benchmark("speechparaling").rows
    judged = {row["clip_id"] for row in rows["pairwise"]}
    for script_id, own in grouped(rows[config], lambda row: row["script_id"]).items():
        (plain,) = (row for row in own if not row["requested"])
        sentence = benchmark("speechparaling").plan.scripts[script_id].text
        asking = {"en": "Read this in a normal voice. ", "zh": "请用平常说话的声音朗读："}
        assert plain["turns"][0]["text"] == asking[plain["language"]] + sentence
        assert plain["rubric"].endswith("says it in a normal voice.")
        assert {row["clip_id"] for row in own} - judged == {plain["clip_id"]}


@pytest.mark.parametrize("language", ["en", "zh"])
def test_speechparaling_requests_107_attributes_and_each_sentence_under_several(language):
    clips = [clip for clip in benchmark("speechparaling").plan.clips if clip.script.language == language]
    singles = [clip for clip in clips if len(clip.requested) == 1 and not clip.requested[0].to]
    assert len(requested_ids(singles)) == 107
    assert requested_ids(clips) == requested_ids(singles)
    for script, own in grouped(clips, lambda clip: clip.script).items():
        if script.table.path.stem != "situational":
            assert len({clip.text for clip in own}) == len(own) >= 6, script.id


def test_each_speechparaling_script_has_one_voice_and_each_task_has_them_all():
    clips = benchmark("speechparaling").plan.clips
    assert all(len({clip.voice for clip in own}) == 1 for own in grouped(clips, lambda clip: clip.script_id).values())
    for name, own in grouped(clips, lambda clip: (clip.language, clip.columns["task"])).items():
        scripts = {clip.script_id: voice_of(clip) for clip in own}
        counts = Counter(scripts.values())
        assert sorted(voice.gender for voice in counts) == ["female", "female", "male", "male"], name
        assert max(counts.values()) <= 2 * min(counts.values()), name
        assert 0.4 <= sum(voice.gender == "male" for voice in scripts.values()) / len(scripts) <= 0.6, name


def test_a_woman_and_a_man_ask_for_each_age_pitch_and_timbre_and_few_prompts_are_spoken_twice():
    clips = benchmark("speechparaling").plan.clips
    singles = [clip for clip in clips if len(clip.requested) == 1 and not clip.requested[0].to]
    for (asked, _), own in grouped(singles, lambda clip: (clip.requested[0].id, clip.language)).items():
        if asked.startswith(("age.", "pitch.", "timbre.")):
            assert {voice_of(clip).gender for clip in own} == {"female", "male"}, asked
    # Synthesis is most of the build's time.
    assert len({part.utterance for clip in clips for part in clip.parts}) <= 880


def test_compliance_finds_the_sentence_in_every_speechparaling_request():
    plan = benchmark("speechparaling").plan
    prompts = reading_prompts(plan.recipe.values)
    for clip in plan.clips:
        if clip.script.table.path.stem != "situational":
            assert sentence_of(clip, prompts, plan.catalogue) == clip.script.text


@pytest.mark.parametrize(
    ("options", "count", "fewest"), [({}, 8, 4), ({"sounds": "open"}, 14, 2), ({"engine": "openai"}, 25, 4)]
)
def test_how_many_of_the_25_situational_labels_each_source_brings(options, count, fewest):
    labels = {a.id for a in bundled_catalogue() if any(": " in alias for alias in a.aliases)}
    plan = make_plan("speechparaling", **options) if options else benchmark("speechparaling").plan
    styles = {clip.id: clip.style for clip in plan.clips if clip.language == "en"}
    (config,) = (config for config in planned_configs(plan) if config.name == "situational_adaptation")
    rows = Counter(styles.get(row.values["clip_id"]) for row in config.rows)
    assert len(labels) == 25
    assert len(labels & rows.keys()) == count
    assert min(rows[label] for label in labels & rows.keys()) >= fewest

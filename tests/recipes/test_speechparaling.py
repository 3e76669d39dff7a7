"""What the bundled speechparaling holds."""

from collections import Counter

import pytest

from support.bundled import benchmark, grouped, requested_ids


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
        asking = {"en": "Please read this sentence in a normal voice. ", "zh": "请用平常的声音读出这句话。"}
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

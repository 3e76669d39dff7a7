"""What the bundled voiceassistant holds."""

import pytest

from support.bundled import benchmark, grouped


def test_voiceassistant_has_13_configs_of_100_items():
    rows = benchmark("voiceassistant").rows
    speaking = "assistant emotion instruction_following multi_round reasoning robustness roleplay safety"
    assert rows.keys() == {
        *(f"listening_{name}" for name in ("general", "music", "sound", "speech")),
        *(f"speaking_{name}" for name in speaking.split()),
        "viewing_multi_discipline",
    }
    for name, own in rows.items():
        assert sum(row["audio"] is not None for row in own) >= 100, name
        assert all(row["references"] for row in own), name
    assert all(len(row["turns"]) >= 3 for row in rows["speaking_multi_round"])
    assert all(row["system_prompt"] for row in rows["speaking_roleplay"])


def test_each_spoken_question_about_a_picture_has_a_typed_twin():
    for twins in grouped(
        benchmark("voiceassistant").rows["viewing_multi_discipline"], lambda r: r["script_id"]
    ).values():
        assert sorted(row["audio"] is None for row in twins) == [False, True]
        assert twins[0]["references"] == twins[1]["references"]


@pytest.mark.parametrize(
    "config", ["listening_general", "listening_music", "listening_sound", "viewing_multi_discipline"]
)
def test_a_voiceassistant_question_cannot_be_answered_from_its_words(config):
    for text, own in grouped(benchmark("voiceassistant").rows[config], lambda row: row["turns"][-1]["text"]).items():
        assert len({row["references"][0] for row in own}) >= 2, text

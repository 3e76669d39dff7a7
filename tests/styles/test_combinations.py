import dataclasses

import pytest

from speechgrid.core.catalogue import bundled_catalogue
from speechgrid.core.edits import EDITS
from speechgrid.styles.combinations import combination_problem, edit_problem
from support.takes import EDITABLE, attributes


def test_the_bundled_styles_are_valid_and_use_every_kind_of_edit():
    assert {key for attribute in attributes("+".join(EDITABLE)) for key in attribute.edit} == set(EDITS)
    assert [problem for style in EDITABLE if (problem := edit_problem(*attributes(style)))] == []


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"edit": {}}, "has no `edit`"),
        ({"edit": {"pitch": 2}}, "Did you mean 'pitch_st'?"),
        ({"edit": {"pitch_st": 40}}, "from -12 to 12"),
        ({"edit": {"pace": float("nan")}}, "from 0.4 to 2.5"),
        ({"edit": {"pace": True}}, "must be a number"),
        ({"edit": {"event": "burp"}}, "one of breath, cough"),
        ({"edit": {"whisper": True, "pitch_st": 2}}, "contradict"),
        ({"expect": {"pitch_sts": [1, 2]}}, "Did you mean 'pitch_st'?"),
        ({"expect": {"pitch_st": 2}}, "must be [low, high]"),
        ({"expect": {"pitch_st": [3, 2]}}, "must be [low, high]"),
        ({"expect": {"pitch_st": [None, None]}}, "must be [low, high]"),
    ],
)
def test_a_bad_edit_is_explained(fields, message):
    assert message in edit_problem(dataclasses.replace(*attributes("pitch.high"), **fields))


@pytest.mark.parametrize(
    ("style", "message"),
    [
        ("pitch.high+pitch.low", "both values of pitch"),
        ("pitch.high+volume.whisper", "a whisper has no pitch"),
        ("emotion.sad+pace.fast", "both set the pace"),
        ("pause.after_word+rhythm.halting", "both set the pauses"),
    ],
)
def test_edits_that_blur_each_other_are_refused(style, message):
    assert message in combination_problem(attributes(style))


def test_independent_edits_combine():
    assert combination_problem(attributes("pitch.high+pace.slow+volume.quiet+event.cough")) is None


@pytest.mark.parametrize(
    ("spelling", "attribute_id"),
    [("anger", "emotion.angry"), ("生气", "emotion.angry"), ("Emotion: Fear", "emotion.fearful"),
     ("vocal fatigue", "state.tired"), ("quietly", "volume.quiet"), ("极高音", "pitch.very_high")],
)  # fmt: skip
def test_other_spellings_resolve(spelling, attribute_id):
    assert bundled_catalogue().resolve(spelling).id == attribute_id

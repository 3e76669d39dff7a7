import dataclasses

import numpy as np
import pytest

from speechgrid.core.audio import Audio, Speech
from speechgrid.core.catalogue import Attribute
from speechgrid.core.edits import MEASURES
from support.takes import (
    EDITABLE,
    EMOTIONS,
    NO_CHANGE,
    RATE_HZ,
    SPEAKERS,
    Takes,
    as_take,
    attributes,
    check_delivery,
    takes_of,
)

COMBINED = ["pace.slow+pitch.high", "pace.fast+volume.whisper", "pitch.low+volume.loud+pace.fast",
            "timbre.breathy+pitch.high", "event.laugh+pitch_change.falling", "event.laugh+volume.whisper"]  # fmt: skip


@pytest.fixture
def female(models):
    return takes_of("female", models)


@pytest.mark.parametrize("speaker", SPEAKERS)
@pytest.mark.parametrize("style", EDITABLE + COMBINED)
def test_an_edit_passes_with_the_evidence_it_deserves(models, speaker, style):
    verdict = takes_of(speaker, models).check(style)
    assert verdict.failure is None
    assert verdict.evidence == {a.id: "measured" if "edited" in a.origins else "cues" for a in attributes(style)}


@pytest.mark.parametrize("style", sorted(set(EDITABLE) - NO_CHANGE))
def test_an_edit_that_does_nothing_fails_even_with_the_word_times_of_a_real_one(female, style):
    idle = Speech(female.render("neutral", attempt=1).audio, female.take(style).words)
    verdict = female.check(style, idle)
    assert f"{style} is not there" in verdict.failure
    assert verdict.evidence == {style: "none"}


@pytest.mark.parametrize(
    ("label", "heard", "reason"),
    [
        ("pitch.high", "pitch.very_high", "missed its mark: pitch_st"),
        ("pace.fast", "pace.very_fast", "missed its mark: pace"),
        ("pitch.medium", "pitch.low", "pitch_st"),
        ("pace.medium", "pace.slow", "pace"),
        ("volume.normal", "volume.quiet", "level_db"),
        ("pitch.high", "pitch.high+pace.fast", "something else moved: pace"),
        ("pace.fast", "pace.fast+pitch.low", "something else moved: pitch_st"),
        ("pace.fast", "pace.fast+volume.loud", "something else moved: level_db"),
        ("pace.fast", "pace.fast+volume.whisper", "something else moved: voicing"),
        ("pitch.high", "pitch.high+pitch_range.wide", "something else moved: pitch_range"),
        ("pitch.high", "pitch.high+volume_change.rising", "something else moved: level_change_db"),
        ("pitch.high", "pitch.high+pause.after_word", "a pause was added"),
        ("pitch.high", "pitch.high+event.cough", "a sound was added"),
        ("rhythm.dragging", "pace.slow", "not there: drag"),
        ("pause.after_word", "event.sigh", "not there: pause_s"),
        ("event.sigh", "pause.after_word", "no sound was added"),
        ("pitch_change.step_up", "pitch_change.rising", "not there: pitch_step_st"),
        ("pitch_change.falling", "pitch_change.step_down", "not there: pitch_change_st"),
        ("pace_change.step_up", "pace_change.speeding_up", "not there: pace_step"),
        ("pace_change.speeding_up", "pace_change.step_up", "not there: pace_change"),
        ("volume_change.step_down", "volume_change.falling", "not there: level_step_db"),
        ("volume_change.rising", "volume_change.step_up", "not there: level_change_db"),
    ],
)
def test_a_different_edit_fails(female, label, heard, reason):
    assert reason in female.check(label, heard).failure


@pytest.mark.parametrize("style", ["pause.after_word", "stress.word"])
def test_the_word_must_be_the_one_named(female, style):
    assert f"{style} is not there" in female.check(style, female.render(style, word="blue")).failure
    assert female.check(style, female.render(style, word=None), word=None).failure is None


def test_other_speech_and_plain_noise_are_not_edits(models, female):
    noise = np.random.default_rng(0).standard_normal(3 * RATE_HZ) * 0.03
    for take in (takes_of("mandarin", models).render("volume.whisper"), Speech(Audio(noise, RATE_HZ))):
        assert "can be found in it" in female.check("volume.whisper", take).failure


@pytest.mark.parametrize("heard", EMOTIONS)
def test_a_simulated_emotion_passes_for_no_other(female, heard):
    assert [label for label in EMOTIONS if female.check(label, heard).evidence[label] == "cues"] == [heard]


@pytest.mark.parametrize("heard", ["event.cough", "event.laugh", "event.sigh", "event.breath"])
def test_a_generated_event_has_the_cues_of_no_other(female, heard):
    events = [style for style in EDITABLE if style.startswith("event.")]
    shown = [label for label in events if female.check(label, heard).evidence[label] == "cues"]
    assert shown == [heard, *["event.breath"] * (heard == "event.sigh")]  # A sigh is a breath too.


def test_every_measure_that_a_recipe_may_expect_is_measured(female):
    styles = ["age.child", "stress.word", "rhythm.dragging", "event.cough", *(s for s in EDITABLE if "step_up" in s)]
    assert {name for style in styles for name in female.check(style).measurements} == set(MEASURES)


def vowels(pitch_hz=150.0, pace=1.0, gain_db=0.0):
    """Twelve different vowels by additive synthesis, whose pitch, length and level are known exactly."""
    rng, positions = np.random.default_rng(3), np.arange(round(2.4 / pace * RATE_HZ)) * pace / (2.4 * RATE_HZ)
    pitch = pitch_hz * 2 ** (np.sin(14 * positions) / 6)
    phase = 2 * np.pi * np.cumsum(pitch) / RATE_HZ
    formants = [np.interp(positions, np.linspace(0, 1, 12), rng.uniform(low, high, 12))
                for low, high in [(350, 850), (1000, 2200), (2400, 3400)]]  # fmt: skip
    samples = sum(
        np.sin(k * phase) * sum(1 / (1 + ((k * pitch - f) / 120) ** 2) for f in formants) for k in range(1, 36)
    )
    samples *= 0.03 * 10 ** (gain_db / 20) / samples.std()
    return as_take(Speech(Audio(np.pad(samples, RATE_HZ // 5), RATE_HZ)))


def test_known_signals_measure_as_they_were_made():
    take, reference = vowels(150 * 2 ** (2.5 / 12), 1.2, -6), vowels()
    found = check_delivery(take, reference, attributes("pitch.high"), performed=False).measurements
    assert found["pitch_st"] == pytest.approx(2.5, abs=0.05)
    assert found["pitch_range"] == pytest.approx(1, abs=0.03)
    assert found["pace"] == pytest.approx(1.2, rel=0.01)
    assert found["level_db"] == pytest.approx(-6, abs=0.4)


@pytest.mark.parametrize(
    ("pitch_hz", "expected"), [(110, ["none", "cues"]), (160, ["none"] * 2), (220, ["cues", "none"])]
)
def test_gender_evidence_follows_pitch(pitch_hz, expected):
    found = check_delivery(vowels(pitch_hz), None, attributes("gender.female+gender.male"))
    assert list(found.evidence.values()) == expected


@pytest.mark.parametrize("performed", [False, True])
@pytest.mark.parametrize(("gain", "reason"), [(0, "silent"), (100, "clipped"), (np.nan, "invalid")])
def test_a_broken_take_fails(performed, gain, reason):
    take = as_take(Speech(Audio((vowels().audio.samples * gain).clip(-1, 1), RATE_HZ)))
    assert reason in check_delivery(take, None, [], performed=performed).failure


def test_a_performance_never_fails_for_lacking_cues_and_its_level_says_nothing(female):
    verdict = female.check("pace.fast+volume.loud+emotion.sad", "pace.fast+volume.loud", performed=True)
    assert verdict.failure is None
    assert verdict.evidence == {"pace.fast": "measured", "volume.loud": "none", "emotion.sad": "none"}


def test_without_a_reference_only_a_performed_whisper_can_be_measured(female):
    take, labels = female.take("pace.fast+volume.whisper"), attributes("pace.fast+volume.whisper")
    assert check_delivery(take, None, labels, performed=True).evidence == {
        "pace.fast": "none",
        "volume.whisper": "measured",
    }
    assert "no usable neutral take" in check_delivery(take, None, labels, performed=False).failure


@pytest.mark.parametrize(
    ("attribute_id", "shift_st", "evidence"),
    [("pitch.raised", 1.5, "measured"), ("pitch.raised", 0.05, "none"), ("attitude.cheeky", 1.5, "cues")],
)
def test_a_recipes_own_attribute_is_held_to_its_edit(female, attribute_id, shift_st, evidence):
    own = Attribute(attribute_id, {"en": "own"}, "A recipe's own.", ("edited",), edit={"pitch_st": shift_st})
    take, neutral = as_take(female.styler.render([own], seed=1, loudness_lufs=-28)), female.take("neutral")
    assert check_delivery(take, neutral, [own], performed=False).evidence == {attribute_id: evidence}
    further = dataclasses.replace(own, edit={"pitch_st": shift_st + 0.4})
    assert "missed its mark" in check_delivery(take, neutral, [further], performed=False).failure


def test_a_long_take_is_aligned_as_well_as_a_short_one(models):
    parts = [takes_of(speaker, models).base.audio.samples for speaker in ("female", "mandarin")]
    verdict = Takes(Speech(Audio(np.concatenate(parts * 2), RATE_HZ)), "en").check("pace_change.step_up")
    assert verdict.failure is None
    assert verdict.measurements["pace_step"] == pytest.approx(1.8, rel=0.03)


def test_an_edit_outside_peoples_ranges_is_kept_without_evidence(female):
    [angry], take, neutral = attributes("emotion.angry"), female.take("emotion.angry"), female.take("neutral")
    verdict = check_delivery(take, neutral, [dataclasses.replace(angry, expect={"pace": [1.2, None]})])
    assert (verdict.failure, verdict.evidence) == (None, {"emotion.angry": "none"})


def test_an_edit_that_falls_short_fails_though_a_performance_like_it_has_the_cues(female):
    [angry], neutral = attributes("emotion.angry"), female.take("neutral")
    mild = dataclasses.replace(angry, edit={**angry.edit, "tilt_db": 7})
    take = as_take(female.styler.render([mild], seed=1, loudness_lufs=-28))
    assert "emotion.angry is not there: tilt_db" in check_delivery(take, neutral, [angry]).failure
    assert check_delivery(take, neutral, [angry], performed=True).evidence == {"emotion.angry": "cues"}


@pytest.mark.parametrize(("seconds", "level"), [(0.02, 0.01), (0.6, 0.0013)], ids=["click", "room noise"])
def test_a_faint_sound_before_the_words_does_not_slow_a_performance(seconds, level):
    lead_in = np.pad(np.random.default_rng(0).normal(0, level, round(seconds * RATE_HZ)), (0, RATE_HZ // 2))
    for pace, evidence in [(1, "none"), (0.8, "measured")]:
        take = as_take(Speech(Audio(np.concatenate([lead_in, vowels(pace=pace).audio.samples]), RATE_HZ)))
        verdict = check_delivery(take, vowels(), attributes("pace.slow"), performed=True)
        assert verdict.measurements["pace"] == pytest.approx(pace, abs=0.01)
        assert verdict.evidence == {"pace.slow": evidence}

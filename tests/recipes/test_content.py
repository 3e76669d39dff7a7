"""What holds of every bundled benchmark."""

from collections import Counter

import pytest

from speechgrid.checks.generators import generator_scores
from speechgrid.core.catalogue import bundled_catalogue
from speechgrid.text.reading_doubts import reading_doubts
from support.bundled import (
    RECIPES,
    TELLING_WORDS,
    benchmark,
    cue_attributes,
    giveaways,
    grouped,
    metadata,
    near_duplicates,
)


@pytest.mark.parametrize("name", RECIPES)
def test_no_question_rests_on_an_imitation_that_the_tagger_misses(name):
    missed = {i for i, score in generator_scores().items() if score.clips and not score.passes}
    clips = {clip.id: clip for clip in benchmark(name).plan.clips}
    for config, rows in benchmark(name).rows.items():
        # These ask only about the words, whatever disturbs them.
        for row in rows if config not in ("transcription", "speaking_robustness") else ():
            context = metadata(row).get("context_labels", []) if "metadata" in row else []
            assert missed.isdisjoint([*clips[row["clip_id"]].label_ids, *(label["id"] for label in context)]), row["id"]


@pytest.mark.parametrize("name", RECIPES)
def test_no_script_nearly_repeats_another(name):
    """One text may be asked of several sounds or pictures, but never twice of the same."""
    scripts = benchmark(name).plan.scripts.values()
    about = ("context", "context_cue", "context_sound", "tune", "picture", "follows", "word")
    items = Counter((s.say or s.text, str(s.overrides.get("voice")), *map(s.columns.get, about)) for s in scripts)
    assert [item for item, count in items.items() if count > 1] == []
    for own in grouped(scripts, lambda script: script.language).values():
        assert near_duplicates(sorted({script.text for script in own})) == []


@pytest.mark.parametrize(
    ("original", "planted"),
    [
        (
            "I'm taking the train to the coast on Saturday morning.",
            "I'm taking the bus to the coast on Saturday morning.",
        ),
        ("On Friday we meet to finish the poster.", "We meet on Friday, to finish the poster!"),
        ("修水管的师傅说明天午饭后过来，家里得留个人。", "修水管的师傅说后天午饭后过来，家里得留个人。"),
    ],
)
def test_a_planted_near_duplicate_is_found(original, planted):
    assert near_duplicates([original, "The parcel came this morning.", "包裹今天早上到了。", planted]) == [
        (original, planted)
    ]


@pytest.mark.parametrize("name", [name for name in RECIPES if name != "sts-bench"])
def test_no_script_gives_its_cue_away(name):
    plan = benchmark(name).plan
    # This task sets the words against the voice, so its words must state a feeling.
    cued = [s for s in plan.scripts.values() if s.cues and s.columns.get("task") != "audio_text_consistency"]
    assert len(cued) >= 80
    assert {s.id: found for s in cued if (found := giveaways(s.text, cue_attributes(s, plan.catalogue)))} == {}


@pytest.mark.parametrize(
    ("text", "cue", "word"),
    [
        ("I'm so Happy about the parcel.", "emotion.happy", "Happy"),
        ("It has rained since noon.", "sound.rain", "rained"),
        ("I'm scared of the dentist.", "emotion.fearful", "scared"),
        ("Where did I leave my umbrella?", "sound.rain", "umbrella"),
        ("我今天特别高兴。", "emotion.happy", "高兴"),
        ("我退休以后就住在这儿。", "age.elderly", "退休"),
        ("The train is by the window.", "sound.rain", None),
        ("The train is by the window.", "sound.wind", None),
    ],
)
def test_a_planted_cue_word_is_found_and_part_of_a_word_is_not(text, cue, word):
    assert giveaways(text, [bundled_catalogue()[cue]]) == ([(cue, word)] if word else [])


def test_the_telling_words_belong_to_real_attributes():
    assert [i for i in TELLING_WORDS if i not in bundled_catalogue()] == []


@pytest.mark.parametrize("name", RECIPES)
def test_the_card_says_that_the_text_is_model_written(name):
    recipe = benchmark(name).plan.recipe
    assert "model-written" in (recipe.path.parent / recipe.values["card"]).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", RECIPES)
def test_no_reading_is_a_guess(name):
    """The scripts that a default build leaves out are read too."""
    plan = benchmark(name).plan
    doubts = {clip.script_id: clip.reading_doubts for clip in plan.clips if clip.reading_doubts}
    doubts |= {s.id: found for s in plan.scripts.values() if (found := reading_doubts(s.say or s.text, s.language))}
    assert doubts == {}

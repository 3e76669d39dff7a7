import random
from collections import Counter
from pathlib import Path

import pytest

from speechgrid.core.errors import InputError
from speechgrid.corpora.columns import ClipReader
from speechgrid.corpora.corpus import Corpus
from speechgrid.pages.review_trials import plan_batches, shuffled


def corpus_of(styles, scripts=4):
    """`styles` maps labels, joined by `+`, to their evidence. Each script also has a neutral take."""
    clips = []
    for script in range(scripts):
        for style, evidence in {"neutral": None, **styles}.items():
            ids = style.split("+") if evidence else []
            row = {
                "labels": [{"id": i, "origin": "edited", "evidence": evidence} for i in ids],
                "reference_id": f"{script} neutral" if evidence else None,
                **{"requested": [], "style": style, "scene": "clean"},
            }
            clips.append(ClipReader(row, None, None).clip(row, f"{script} {style}", "clips", "test"))
    return Corpus("made", Path(), clips=clips, own_labels=True)


def trials_of(corpus, **keys):
    return shuffled(plan_batches(corpus, **keys), random.Random(0))


def test_a_question_has_one_set_of_choices_and_as_many_controls_as_clips_of_each_label():
    trials = trials_of(corpus_of({"emotion.sad": "none", "emotion.angry": "cues"}))
    assert {t.choices for t in trials} == {("emotion.angry", "emotion.fearful", "emotion.happy", "emotion.sad")}
    assert Counter(t.label for t in trials) == {"emotion.sad": 4, "emotion.angry": 4, None: 4}
    assert all(t.usual_id is None for t in trials)
    # Sad has the weaker evidence, but if it always came first, the order would name it.
    firsts = {
        shuffled(plan_batches(corpus_of({"emotion.sad": "none", "emotion.angry": "cues"})), random.Random(n))[0].label
        for n in range(20)
    }
    assert len(firsts) == 3


def test_the_weakest_evidence_comes_first():
    corpus = corpus_of({"pace.fast": "measured", "age.child": "listened", "emotion.sad": "cues", "timbre.rich": "none"})
    assert list(dict.fromkeys(t.dimension for t in trials_of(corpus))) == ["timbre", "emotion", "pace", "age"]


def test_every_trial_of_a_relative_label_has_the_usual_take():
    trials = trials_of(corpus_of({"pace.fast": "measured"}))
    assert {(t.clip_id[0] + " neutral" == t.usual_id, t.label) for t in trials} == {
        (True, "pace.fast"),
        (True, "pace.medium"),
    }


@pytest.mark.parametrize("pair", [("pitch.high", "pitch.very_high"), ("sound.music", "sound.music_sad")])
def test_a_label_is_never_offered_beside_one_that_includes_it(pair):
    trials = trials_of(corpus_of(dict.fromkeys(pair, "measured")))
    assert {t.label for t in trials if not t.is_control} == set(pair)
    assert not any(set(pair) <= set(t.choices) for t in trials)


def test_two_labels_of_one_clip_are_asked_apart():
    trials = trials_of(corpus_of({"event.cough+event.laugh": "cues"}))
    assert {t.label for t in trials} == {"event.cough", "event.laugh", None}
    assert not any({"event.cough", "event.laugh"} <= set(t.choices) for t in trials)


def test_many_labels_are_spread_evenly():
    trials = trials_of(corpus_of({f"sound.n{n}": "none" for n in range(15)}, scripts=1))
    assert sorted(map(len, {t.choices for t in trials})) == [5, 5, 5]


def test_only_limits_the_dimensions():
    corpus = corpus_of({"pace.fast": "measured", "emotion.sad": "cues"})
    assert {t.dimension for t in trials_of(corpus, only=["pace"])} == {"pace"}
    with pytest.raises(InputError, match="Did you mean 'emotion'"):
        plan_batches(corpus, ["emotions"])

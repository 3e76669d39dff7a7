import random
from collections import Counter
from pathlib import Path

import pytest

from speechgrid.core.clips import ClipRecord, Label
from speechgrid.core.errors import InputError
from speechgrid.corpora.columns import ClipReader
from speechgrid.corpora.corpus import Corpus
from speechgrid.corpora.data_files import DataFile
from speechgrid.pages.review_results import Results
from speechgrid.pages.review_trials import plan_batches, shuffled
from support.listening import verdict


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
    assert {t.label for t in trials if "neutral" not in t.clip_id} == set(pair)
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


def test_gender_is_asked_where_a_task_asks_it_and_otherwise_once_a_voice():
    def clip(name, voice, evidence="cues", *others):
        labels = (Label("gender.male", "declared", evidence), *(Label(other, "edited", "measured") for other in others))
        return ClipRecord(id=name, voice=voice, labels=labels)

    clips = [
        *(clip(f"al {n}", "al") for n in range(5)),
        *(clip(f"bo fast {n}", "bo", "cues", "pace.fast") for n in range(5)),
        clip("bo plain", "bo"),
        clip("bo whisper", "bo", "none", "volume.whisper"),
        *(clip(f"cy {n}", "cy") for n in range(5)),
        clip("cy heard", "cy", "listened"),
    ]
    rows = [{"clip_id": f"al {n}", "attribute": asked} for n, asked in enumerate(["gender.male"] * 2 + ["neutral"])]
    corpus = Corpus("made", Path(), clips=clips, own_labels=True, task_files=[DataFile(None, "task", rows=rows)])
    sampled, every = ({t for t in trials_of(corpus, only=only) if t.dimension == "gender"} for only in ([], ["gender"]))
    assert {t.clip_id for t in sampled} == {"al 0", "al 1", "bo plain", "bo whisper", "cy heard"}
    assert (len(every), sampled < every) == (len(clips), True)

    stored = [verdict("Ada", "gender.male", label="gender.male", choices=["gender.male"], pcm="al 4")]
    assert list(Results(corpus, {"al 4": "al 4"}, stored).hearings) == ["gender.male"]


def test_the_results_account_for_every_answer_and_show_who_fails_controls():
    corpus = corpus_of({"emotion.sad": "cues", "pace.fast": "measured", "age.child": "cues"})
    sad, paces = "emotion.sad", {"choices": ["pace.fast", "pace.medium"], "label": "pace.medium"}
    verdicts = [
        verdict("Ada", None, pcm="0 emotion.sad"),
        verdict("ada", sad, pcm="0 emotion.sad"),
        verdict("Ada", None, label=None, pcm="0 neutral"),
        verdict("Ada", "emotion.happy", label=None, pcm="1 neutral"),
        verdict("Ada", "pace.medium", pcm="0 neutral", **paces),
        verdict("Bo", None, pcm="0 emotion.sad"),
        verdict("Bo", sad, label=None, pcm="0 neutral"),
        verdict("Bo", "pace.fast", pcm="0 neutral", **paces),
        verdict("Bo", sad, pcm="changed audio"),
        verdict("Bo", sad, pcm="2 neutral"),
        verdict("Cy", None, label="age.child", choices=["age.child"], pcm="0 age.child"),
    ]
    results = Results(corpus, {clip.id: clip.id for clip in corpus.clips}, verdicts, only=["emotion", "pace"])
    assert [" ".join(line.split()) for line in results.lines()][1:-1] == [
        "emotion.sad 1 2 50% 0 0",
        "",
        "listener answers agreement controls failed controls",
        "Ada 1 100% 3 0",
        "Bo 1 0% 2 2",
        "",
        "11 answers by 3 listeners: 2 on labels, 5 on controls, 1 changed later, 1 on other dimensions, "
        "2 on audio or labels that the dataset no longer has.",
    ]

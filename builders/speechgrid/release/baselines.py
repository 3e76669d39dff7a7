"""What a model could score by a shortcut.

Without hearing the attribute: naive Bayes, with folds split by script. Without the words: the best that any model can.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.naive_bayes import GaussianNB

from speechgrid.core.digests import derive_seed
from speechgrid.core.records import NEUTRAL
from speechgrid.core.shortcuts import naive_bayes_scores, token_matrix, words_of
from speechgrid.core.values import grouped
from speechgrid.planning.records import Clip
from speechgrid.tasks.configs import CLIPS, Config

_FOLDS = 5
_MAX_QUESTIONS = 1200
_MAX_LABELS = 40


@dataclass(frozen=True, slots=True)
class _Question:
    """`label` is the class that length and loudness would have to predict, and `rivals` are the other candidates.

    `unit` names the script, or the crossed set of scripts, that is sampled and held out whole.
    """

    unit: str
    text: str
    choices: Sequence[str]
    answer: int
    cues: tuple[float, ...]
    label: str
    rivals: frozenset[str]


def shortcut_baselines(kept: Mapping[str, Clip], configs: Iterable[Config]) -> list[dict[str, Any]]:
    """Accuracy from text alone, from the choices alone, from length and loudness alone, and from the cue alone."""
    sets = {(CLIPS, column): _label_questions(list(kept.values()), column) for column in ("style", "scene")}
    cue_only: dict[tuple[str, str], float | None] = {}
    for config in (config for config in configs if config.kind == "multiple_choice"):
        by_task = grouped((row.values for row in config.rows), lambda row: row["task"])
        sets |= {(config.name, task): _choice_questions(rows, kept) for task, rows in sorted(by_task.items())}
        cue_only |= {(config.name, task): _cue_accuracy(rows, kept) for task, rows in by_task.items()}
    baselines = []
    for (config_name, task), questions in sets.items():
        sample = _sample(questions)
        if len(units := sorted({q.unit for q in sample}, key=derive_seed)) < 2:
            continue
        fold_of = {unit: index % _FOLDS for index, unit in enumerate(units)}
        folds = np.array([fold_of[question.unit] for question in sample])
        scores = {
            "chance": float(np.mean([1 / len(question.choices) for question in sample])),
            "text": _choice_accuracy(sample, folds, _text_features),
            "choices": _choice_accuracy(sample, folds, _choice_features),
            "length_and_loudness": _acoustic_accuracy(sample, folds),
        }
        if (cue := cue_only.get((config_name, task))) is not None:
            scores["cue"] = cue
        rounded = {name: round(score, 4) for name, score in scores.items()}
        baselines.append({"config": config_name, "task": task, "rows": len(questions), **rounded})
    return baselines


def _cues(clip: Clip) -> tuple[float, float]:
    return math.log(clip.duration_s or 1), clip.loudness_lufs or 0


def _label_questions(clips: list[Clip], column: str) -> list[_Question]:
    """`clips` has no questions, so each is asked which of its script's styles, or scenes, it has."""
    offered = defaultdict(set)
    for clip in clips:
        offered[clip.script_id].add(clip.cell(column))
    if len(offered) > 1 and all(len(labels) == 1 for labels in offered.values()):
        offered = dict.fromkeys(offered, set().union(*offered.values()))  # type: ignore[assignment]
    choices = {script_id: sorted(labels) for script_id, labels in offered.items() if 1 < len(labels) <= _MAX_LABELS}
    rivals = {script_id: frozenset(labels) for script_id, labels in choices.items()}
    return [
        _Question(
            i, clip.text, choices[i], choices[i].index(clip.cell(column)), _cues(clip), clip.cell(column), rivals[i]
        )
        for clip in clips
        if (i := clip.script_id) in choices
    ]


def _choice_questions(rows: list[dict[str, Any]], kept: Mapping[str, Clip]) -> list[_Question]:
    def label(row: dict[str, Any]) -> str:
        return f"{row['attribute']} {row['answer']}" if "audio_1" in row else str(row["attribute"])

    groups = defaultdict(set)
    for row in rows:
        groups[row["group_id"]].add(label(row))
    units = _crossed_sets(rows, kept)
    questions = []
    for row in rows:
        clip = kept[row["clip_id"]]
        other = _cues(kept[row["audio_1"].clip_id]) if "audio_1" in row else (0.0, 0.0)
        cues = tuple(own - theirs for own, theirs in zip(_cues(clip), other, strict=True))
        rivals = frozenset(groups[row["group_id"]])
        if len(rivals) != len(row["choices"]):
            # No cue stands behind each choice, as in an imported question: only the letter can be guessed.
            own_label, rivals = row["answer"], frozenset(chr(ord("A") + i) for i in range(len(row["choices"])))
        else:
            own_label = label(row)
        text, answer = f"{clip.text} {row['question']}", ord(row["answer"]) - ord("A")
        unit = units.get(row["script_id"], row["script_id"])
        questions.append(_Question(unit, text, row["choices"], answer, cues, own_label, rivals))
    return questions


def _crossed_sets(rows: list[dict[str, Any]], kept: Mapping[str, Clip]) -> dict[str, str]:
    """For each script of a crossed set, the set's first script.

    Such scripts have one question and the same choices in their table, but not for the same cues. Parted by a fold,
    each would teach the wrong answers for the other.
    """
    keys = {}
    for script in {row["script_id"]: kept[row["clip_id"]].script for row in rows}.values():
        key = {cue.text: cue.columns["choice"] for cue in script.cues if cue.columns.get("choice")}
        if key:
            keys[script.id] = (script.columns.get("question"), frozenset(key.values())), frozenset(key.items())
    alike = grouped(keys, lambda script_id: keys[script_id][0]).values()
    crossed = [ids for ids in alike if len({keys[script_id][1] for script_id in ids}) > 1]
    # Scripts that are all one set, as under a table's single question, would leave nothing to hold out.
    return {i: min(ids) for ids in crossed if len(ids) < len(keys) for i in ids}


def _cue_accuracy(rows: list[dict[str, Any]], kept: Mapping[str, Clip]) -> float | None:
    """The most that knowing the cue, the question and the choices can score. None if no row has a cue.

    Rows that are alike in those can only be given one answer, and the best is their commonest. Nothing is held out.
    """

    def known(row: dict[str, Any]) -> Hashable:
        # Of two takes, it is also known which has the cue.
        first = kept[row["clip_id"]].cue_ids if "audio_1" in row else None
        return row["attribute"], first, row["question"], frozenset(row["choices"])

    if all(row["attribute"] in (None, NEUTRAL) for row in rows):
        return None
    answers = (
        Counter(row["choices"][ord(row["answer"]) - ord("A")] for row in alike)
        for alike in grouped(rows, known).values()
    )
    return sum(max(counts.values()) for counts in answers) / len(rows)


def _sample(questions: list[_Question]) -> list[_Question]:
    """Whole units, up to about the most that is quick to fit."""
    sizes, total = Counter(question.unit for question in questions), 0
    chosen: set[str] = set()
    for unit in sorted(sizes, key=derive_seed):
        if total >= _MAX_QUESTIONS and len(chosen) >= _FOLDS:
            break
        chosen.add(unit)
        total += sizes[unit]
    return [question for question in questions if question.unit in chosen]


def _choice_features(question: _Question, index: int) -> list[str]:
    choice = question.choices[index]
    shorter = sum(len(other) < len(choice) for other in question.choices)
    return [f"is {choice}", f"at {index}", f"longer than {shorter}", *words_of(choice)]


def _text_features(question: _Question, index: int) -> list[str]:
    choice, words = question.choices[index], set(words_of(question.text))
    shared = len(words.intersection(words_of(choice)))
    return [f"shares {shared}", *(f"{word} with {choice}" for word in words)]


def _choice_accuracy(
    questions: list[_Question], folds: np.ndarray, features: Callable[[_Question, int], list[str]]
) -> float:
    pairs = [(question, index) for question in questions for index in range(len(question.choices))]
    _, matrix = token_matrix(features(*pair) for pair in pairs)
    right = np.array([index == question.answer for question, index in pairs])
    sizes = [len(question.choices) for question in questions]
    pair_folds, scores = np.repeat(folds, sizes), np.zeros(len(pairs))
    for fold in np.unique(folds):
        held = pair_folds == fold
        scores[held] = naive_bayes_scores(matrix, right & ~held, ~right & ~held)[held]
    per_question = np.split(scores, np.cumsum(sizes)[:-1])
    return float(np.mean([_credit(own, q.answer) for own, q in zip(per_question, questions, strict=True)]))


def _acoustic_accuracy(questions: list[_Question], folds: np.ndarray) -> float:
    cues, labels = np.array([q.cues for q in questions]), np.array([q.label for q in questions])
    # A little noise keeps a class of equal values from having no variance.
    cues = cues + np.random.default_rng(0).normal(0, 1e-3, cues.shape)
    credits = []
    for fold in np.unique(folds):
        held = folds == fold
        if np.sum(~held) < 2:  # One row has no spread to learn from, so the answer is a guess.
            credits += [1 / len(questions[index].rivals) for index in np.flatnonzero(held)]
            continue
        model = GaussianNB(var_smoothing=1e-4).fit(cues[~held], labels[~held])
        likelihoods = model.predict_joint_log_proba(cues[held]) - np.log(model.class_prior_)
        for index, row in zip(np.flatnonzero(held), likelihoods, strict=True):
            known, rivals = dict(zip(model.classes_, row, strict=True)), sorted(questions[index].rivals)
            scores = np.array([known.get(rival, -1e30) for rival in rivals])
            credits.append(_credit(scores, rivals.index(questions[index].label)))
    return float(np.mean(credits))


def _credit(scores: np.ndarray, answer: int) -> float:
    """A tie for the best score is a guess among the tied."""
    best = scores >= scores.max() - 1e-9
    return float(best[answer] / best.sum())

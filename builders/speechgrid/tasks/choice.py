"""Multiple choice in complete groups.

A group is one script, voice and question under several deliveries. Its choices are exactly those deliveries'
answers, in one order, so each choice and each letter is right once and nothing but the audio tells which.
A speaker's repeat takes make further groups. A scene that the question does not ask about sways no draw, so a noisy
row has the same take, question and choices as its clean twin.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from speechgrid.core.digests import digest
from speechgrid.core.errors import InputError
from speechgrid.core.records import NEUTRAL, Evidence, weakest
from speechgrid.core.values import as_list, grouped
from speechgrid.planning.cues import parse_cue
from speechgrid.planning.records import Clip
from speechgrid.planning.selection import draw
from speechgrid.tasks.same_audio import audio_keys, unambiguous
from speechgrid.tasks.selectors import clips_with_options, fitting_options, narrowest_option
from speechgrid.tasks.task import Task, TaskRow

_Seed = tuple[Any, ...]
_DEFAULT_MAX_CHOICES = 4
_NO_RIVAL = "their speaker has that script under no other answer, so the words or the voice could give it away"


@dataclass(frozen=True, slots=True)
class _Answer:
    clip: Clip
    choice: str
    cue_ids: frozenset[str]

    @property
    def asked_snr_db(self) -> float | None:
        return self.clip.snr_db if self.clip.scene_spec.sound in self.cue_ids else None

    @property
    def file(self) -> Path | None:
        return self.clip.parts[0].utterance.file

    @property
    def twin_id(self) -> str:
        """The clip without its scene, unless the question asks about that."""
        unasked = self.clip.varied == "scene" and self.cue_ids.isdisjoint(self.clip.scene_spec.attribute_ids)
        return str(self.clip.reference_id) if unasked else self.clip.id


def choice_rows(task: Task) -> Iterator[TaskRow]:
    found = list(_listed_answers(task) if "options" in task.settings else _table_answers(task))
    clear = unambiguous(task, found, lambda answer: _asked_of(task, answer.clip), lambda answer: answer.choice)
    for siblings in grouped(clear, _all_else).values():
        answers = [answer for answer in siblings if task.admits(_evidence(answer, siblings))]
        # Sounds are set against one another at one SNR; an answer with no sound joins each of those sets.
        levels: list[float | None] = [*sorted({a.asked_snr_db for a in answers if a.asked_snr_db is not None})]
        if len(levels) > 1 and "options" not in task.settings:
            yield from _rows(task, answers, None)  # A table's choices belong together, whatever their SNRs.
            continue
        for snr_db in (levels or [None]) if answers else ():
            yield from _rows(task, [a for a in answers if a.asked_snr_db in (None, snr_db)], snr_db)


def _evidence(answer: _Answer, siblings: list[_Answer]) -> Evidence | None:
    """None for an answer with no cue, but beside takes that a study rated, the neutral one stands on its own rating."""
    if not answer.cue_ids and any(other.cue_ids and other.clip.study_outcome for other in siblings):
        return "listened" if answer.clip.study_outcome == "listened" else "none"
    return answer.clip.evidence_of(answer.cue_ids)


def _asked_of(task: Task, clip: Clip) -> list[Hashable]:
    """Two rows of a table may ask different things of the same words."""
    asked = clip.language if "options" in task.settings else clip.script_id
    return [(key, asked) for key in audio_keys(clip)]


def _listed_answers(task: Task) -> Iterator[_Answer]:
    given = task.settings["options"]
    wordings = [v for v in given.values() if isinstance(v, dict)] or [given]
    if "question" not in task.settings or min(map(len, wordings)) < 2:
        raise InputError("a `choice` task with `options` needs a `question` and at least two options.")
    known: dict[Hashable, tuple[dict[str, frozenset[str]], str | None]] = {}
    for clip, options in clips_with_options(task):
        # The options see only a clip's labels, and few sets of those occur.
        if (key := (clip.language, clip.label_ids)) not in known:
            fitting = fitting_options(options, clip)
            known[key] = fitting, narrowest_option(options, fitting)
        fitting, choice = known[key]
        if choice is not None:
            yield _Answer(clip, choice, fitting[choice])
        elif fitting:
            names = " and ".join(map(repr, fitting))
            task.left_out[f"their clips fit both {names}. Narrow one of those options, or use `where`"] += 1


def _table_answers(task: Task) -> Iterator[_Answer]:
    if not any("choice" in cue.columns for script in task.plan.scripts.values() for cue in script.cues):
        raise InputError("a `choice` task needs `options`, or scripts with `cue_1` and `choice_1` columns.")
    for clip in task.clips:
        if choice := clip.cell("choice"):
            own = (entry for entry in clip.script.cues if entry.columns.get("choice") == choice)
            cues = (parse_cue(entry.text, task.plan.catalogue).attribute_ids for entry in own)
            yield _Answer(clip, choice, max((ids for ids in cues if ids <= clip.cue_ids), key=len, default=frozenset()))


def _all_else(answer: _Answer, *, with_scene: bool = True) -> str:
    """Everything about a clip that the question does not ask. It is the same throughout a group."""
    clip = answer.clip
    asks_voice = any(attribute_id.startswith("gender.") for attribute_id in answer.cue_ids)
    voice = None if asks_voice else clip.parts[0].utterance.voice.id
    snr_db = clip.snr_db if with_scene and answer.asked_snr_db is None else None
    unasked = clip.cue_ids.difference(answer.cue_ids, () if with_scene else clip.scene_spec.attribute_ids)
    return digest(clip.script_id, clip.text, clip.split, voice, unasked, snr_db)


def _rows(task: Task, answers: list[_Answer], snr_db: float | None) -> Iterator[TaskRow]:
    key = (_all_else(answers[0]), snr_db)
    seed = (task.plan.recipe.seed, task.settings.get("task"), (_all_else(answers[0], with_scene=False), snr_db))
    for repeat, members in _groups(task, answers, seed):
        question = _question(task, members[0].clip, (*seed, *repeat))
        choices = [member.choice for member in members]
        evidence = [_evidence(member, members) for member in members]
        # That nothing stands out in a clip is only as sure as that something does in its siblings.
        of_absence = weakest(filter(None, evidence)) or "none"
        for letter, member, own in zip(ascii_uppercase, members, evidence, strict=False):
            yield task.row(
                member.clip,
                (key, question, choices, *repeat),
                question=question,
                choices=choices,
                answer=letter,
                attribute="+".join(sorted(member.cue_ids)) or NEUTRAL,
                evidence=own or of_absence,
            )


def _groups(task: Task, answers: list[_Answer], seed: _Seed) -> Iterator[tuple[_Seed, list[_Answer]]]:
    """Each group in the order of its choices, after what tells its repeat from the first, for which that is empty."""
    # Where several clips give one answer, one is drawn of the synthetic ones, and one for each recording.
    drawn = list({(a.choice, a.file): a for a in sorted(answers, key=lambda a: digest(seed, a.twin_id))}.values())
    repeats: dict[_Seed, list[_Answer]] = defaultdict(list)
    for (_, take), alike in grouped(drawn, lambda answer: (answer.choice, answer.clip.take)).items():
        for rank, answer in enumerate(alike):
            repeats[() if (take, rank) == (1, 0) else (take, rank)].append(answer)
    for repeat, own in sorted(repeats.items()):
        shuffled = _shuffled(own, (*seed, *repeat))
        count = math.ceil(len(shuffled) / task.settings.get("max_choices", _DEFAULT_MAX_CHOICES))
        for members in (shuffled[start::count] for start in range(count)):
            if len(members) > 1:
                yield repeat, members
            elif (lone := members[0]).file:
                # A recording is not wasted: it is set against a take that another group has too.
                if rivals := [answer for answer in drawn if answer.choice != lone.choice]:
                    rival = min(rivals, key=lambda answer: digest(seed, lone.twin_id, answer.twin_id))
                    yield (*repeat, lone.twin_id), _shuffled([lone, rival], (*seed, lone.twin_id))
                elif lone.twin_id == lone.clip.id:
                    task.left_out[_NO_RIVAL] += 1


def _shuffled(answers: list[_Answer], seed: _Seed) -> list[_Answer]:
    return sorted(answers, key=lambda answer: digest(seed, answer.choice))


def _question(task: Task, clip: Clip, seed: object) -> str:
    if "question" in task.settings:
        return draw(as_list(task.setting("question", clip.language)), 1, seed)[0]
    if not (question := clip.script.columns.get("question")):
        raise InputError(clip.script.problem("the row has choices but no `question`. Fill it in."))
    return question

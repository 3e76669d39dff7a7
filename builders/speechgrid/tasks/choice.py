"""Multiple choice in complete groups.

A group is one script, voice and question under several deliveries. Its choices are exactly those deliveries'
answers, in one order, so each choice and each letter is right once and nothing but the audio tells which.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from string import ascii_uppercase

from speechgrid.core.digests import digest
from speechgrid.core.errors import InputError
from speechgrid.core.records import NEUTRAL, weakest
from speechgrid.core.values import as_list
from speechgrid.planning.cues import parse_cue
from speechgrid.planning.records import Clip
from speechgrid.planning.selection import draw
from speechgrid.tasks.same_audio import audio_keys, unambiguous
from speechgrid.tasks.selectors import clips_with_options, fitting_options, narrowest_option
from speechgrid.tasks.task import Task, TaskRow

_DEFAULT_MAX_CHOICES = 4


@dataclass(frozen=True)
class _Answer:
    clip: Clip
    choice: str
    cue_ids: frozenset[str]

    @property
    def asked_snr_db(self) -> float | None:
        return self.clip.snr_db if self.clip.scene_spec.sound in self.cue_ids else None


def choice_rows(task: Task) -> Iterator[TaskRow]:
    siblings: dict[str, list[_Answer]] = defaultdict(list)
    found = list(_listed_answers(task) if "options" in task.settings else _table_answers(task))
    for answer in unambiguous(task, found, lambda answer: _asked_of(task, answer.clip), lambda answer: answer.choice):
        if task.admits(answer.clip.evidence_of(answer.cue_ids)):
            siblings[_all_else(answer)].append(answer)
    for key, answers in siblings.items():
        # Sounds are set against one another at one SNR; an answer with no sound joins each of those sets.
        levels: list[float | None] = [*sorted({a.asked_snr_db for a in answers if a.asked_snr_db is not None})]
        if len(levels) > 1 and "options" not in task.settings:
            yield from _groups(task, answers, (key, None))  # A table's choices belong together, whatever their SNRs.
            continue
        for snr_db in levels or [None]:
            yield from _groups(task, [a for a in answers if a.asked_snr_db in (None, snr_db)], (key, snr_db))


def _asked_of(task: Task, clip: Clip) -> list[Hashable]:
    """Two rows of a table may ask different things of the same words."""
    asked = clip.language if "options" in task.settings else clip.script_id
    return [(key, asked) for key in audio_keys(clip)]


def _listed_answers(task: Task) -> Iterator[_Answer]:
    given = task.settings["options"]
    wordings = [v for v in given.values() if isinstance(v, dict)] or [given]
    if "question" not in task.settings or min(map(len, wordings)) < 2:
        raise InputError("a `choice` task with `options` needs a `question` and at least two options.")
    for clip, options in clips_with_options(task):
        fitting = fitting_options(options, clip)
        if (choice := narrowest_option(options, fitting)) is not None:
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


def _all_else(answer: _Answer) -> str:
    """Everything about a clip that the question does not ask. It is the same throughout a group."""
    clip = answer.clip
    asks_voice = any(attribute_id.startswith("gender.") for attribute_id in answer.cue_ids)
    voice = None if asks_voice else clip.parts[0].utterance.voice.id
    snr_db = clip.snr_db if answer.asked_snr_db is None else None
    return digest(clip.script_id, clip.text, clip.split, voice, clip.cue_ids - answer.cue_ids, snr_db)


def _groups(task: Task, answers: list[_Answer], key: object) -> Iterator[TaskRow]:
    seed = (task.plan.recipe.seed, task.settings.get("task"), key)
    by_choice = {answer.choice: answer for answer in sorted(answers, key=lambda a: digest(seed, a.clip.id))}
    shuffled = sorted(by_choice.values(), key=lambda answer: digest(seed, answer.choice))
    count = math.ceil(len(shuffled) / task.settings.get("max_choices", _DEFAULT_MAX_CHOICES))
    for members in (shuffled[start::count] for start in range(count)):
        if len(members) < 2:
            continue
        question = _question(task, members[0].clip, seed)
        choices = [member.choice for member in members]
        evidence = [member.clip.evidence_of(member.cue_ids) for member in members]
        # That nothing stands out in a clip is only as sure as that something does in its siblings.
        of_absence = weakest(filter(None, evidence)) or "none"
        for letter, member, own in zip(ascii_uppercase, members, evidence, strict=False):
            yield task.row(
                member.clip,
                (key, question, choices),
                question=question,
                choices=choices,
                answer=letter,
                attribute="+".join(sorted(member.cue_ids)) or NEUTRAL,
                evidence=own or of_absence,
            )


def _question(task: Task, clip: Clip, seed: object) -> str:
    if "question" in task.settings:
        return draw(as_list(task.setting("question", clip.language)), 1, seed)[0]
    if not (question := clip.script.columns.get("question")):
        raise InputError(clip.script.problem("the row has choices but no `question`. Fill it in."))
    return question

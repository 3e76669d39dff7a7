"""Finds the sentence that a row asks to have read aloud, and the system's plain reading of it."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from speechgrid.core.catalogue import Catalogue
from speechgrid.core.clips import ClipRecord
from speechgrid.core.errors import InputError
from speechgrid.core.values import as_list, grouped
from speechgrid.evaluate.replies import Reply

# A prompt may as well ask for an answer to its text, so it must say that the text is to be read.
_READ_ALOUD = re.compile(
    r"\b(read|repeat|recite|say (this|these|the following|it))\b|\bsay\W*\{text\}"
    r"|朗读|朗诵|复述|重复|[读念说]出?(这|下面|以下)",
    re.IGNORECASE,
)
_ASKS_FOR_MORE = re.compile(r"\b(answer|reply|respond|translate|summari[sz]e)\b|回答|回复|翻译|总结", re.IGNORECASE)


def reading_prompts(recipe: Mapping[str, Any]) -> list[str]:
    """Those wordings of a recipe's `prompt`s that ask for the script to be read aloud."""
    tables = (table for table in as_list(recipe.get("scripts")) if isinstance(table, dict))
    prompts = dict.fromkeys(prompt for table in tables for prompt in table.get("prompt", {}).values())
    return [each for each in prompts if _READ_ALOUD.search(each) and not _ASKS_FOR_MORE.search(each)]


def sentence_of(clip: ClipRecord, prompts: Iterable[str], catalogue: Catalogue) -> str | None:
    """The table's `sentence` column, or else the script inside one of the prompts. None for an open question."""
    return clip.columns.get("sentence", "").strip() or _script_in(clip, prompts, catalogue)


def _script_in(clip: ClipRecord, prompts: Iterable[str], catalogue: Catalogue) -> str | None:
    from speechgrid.planning.requests import join_instructions, phrase_requests

    # Datasets that were built before attributes had a `request` speak the instructions as they stand.
    for prompt, phrase in itertools.product(prompts, (phrase_requests, join_instructions)):
        try:
            spoken = prompt.replace("{request}", phrase(clip.requested, catalogue, clip.language))
        except (InputError, KeyError):  # A request with no wording cannot have been spoken through `{request}`.
            spoken = prompt
        if spoken.count("{text}") == 1:
            before, after = (
                r"\s*".join(map(re.escape, side.replace("||", " ").split())) for side in spoken.split("{text}")
            )
            if match := re.fullmatch(f"{before}(.+){after}", clip.text):
                return match[1].strip()
    return None


@dataclass(frozen=True)
class PlainReading:
    """`audio` is None where the system should have given one, and did not."""

    audio: Path | None


class PlainReadings:
    """A system that gives no plain reading at all is not measured against one. One that gives some owes them all."""

    def __init__(self, replies: Sequence[Reply], prompts: Sequence[str], catalogue: Catalogue) -> None:
        asking = {reply.clip.script_id for reply in replies if reply.clip.requested}
        unasked = [r for r in replies if r.kind in ("conversation", "pairwise") and not r.clip.requested]
        self._by_script = grouped((r for r in unasked if r.clip.script_id in asking), lambda r: r.clip.script_id)
        by_sentence = grouped(unasked, lambda r: (_script_in(r.clip, prompts, catalogue), r.language))
        self._by_sentence = {key: own for key, own in by_sentence.items() if key[0]}
        plain = [reply for found in (self._by_script, self._by_sentence) for own in found.values() for reply in own]
        self._has_answered = any(reply.prediction for reply in plain)
        self._with_plain_audio = {r.config for r in replies if r.prediction and r.prediction.plain_audio}

    def of(self, reply: Reply, sentence: str | None) -> PlainReading | None:
        if reply.prediction and reply.prediction.plain_audio:
            return PlainReading(reply.prediction.plain_audio)
        found = self._by_script.get(reply.clip.script_id) or self._by_sentence.get((sentence, reply.language))
        if sentence and found and self._has_answered:
            nearest = min(found, key=lambda other: _distance(reply, other)).prediction
            return PlainReading(nearest.audio if nearest else None)
        return PlainReading(None) if reply.config in self._with_plain_audio else None


def _distance(reply: Reply, plain: Reply) -> tuple[bool, ...]:
    """A system may follow the user's own voice, so the plain request that sounds most alike is the fairest."""
    unlike = (getattr(reply.clip, name) != getattr(plain.clip, name) for name in ("voice", "style", "scene"))
    samples = {each.prediction.sample for each in (reply, plain) if each.prediction}
    return not plain.is_spoken, *unlike, len(samples) > 1

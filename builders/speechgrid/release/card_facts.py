"""What a card says of the languages, SNRs, splits and questions, gathered one clip and one row at a time."""

from __future__ import annotations

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from speechgrid.core.manifest import CardFacts
from speechgrid.core.paths import bundled_yaml
from speechgrid.core.records import Sound
from speechgrid.planning.records import Clip, Plan
from speechgrid.tasks.configs import CLIPS, Config
from speechgrid.tasks.media import SoundAudio
from speechgrid.tasks.task import TaskRow
from speechgrid.whisper.transcriber import model_sizes

_WORDINGS_KEPT = {"question": 8, "prompt": 3, "system_prompt": 3}
_LONGEST_TEXT = 300


def card_facts(plan: Plan, clips: Iterable[Clip], configs: Iterable[Config]) -> CardFacts:
    tally = CardTally(has_splits="splits" in plan.recipe.values)
    for clip in clips:
        tally.add_clip(clip)
    for config in (config for config in configs if config.name != CLIPS):
        for row in config.rows:
            tally.add_row(config.name, row)
    return tally.facts()


class CardTally:
    """Holds no clip or row, and gives the same facts in whatever order they come.

    Only a recipe that `has_splits` makes it grow, by a hash for each script, text and group.
    """

    def __init__(self, *, has_splits: bool) -> None:
        self._languages: dict[str, _Language] = defaultdict(_Language)
        self._snrs: Counter[tuple[str, float]] = Counter()
        self._overlap = _Overlap() if has_splits else None
        self._wordings: dict[tuple[str, str, str], _Wordings] = {}

    def add_clip(self, clip: Clip) -> None:
        """Give it each kept clip once."""
        # `clip.voice` joins two speakers with `+`, which one voice's name may also hold.
        voices = {part.utterance.voice.id for part in clip.parts}
        language = self._languages[clip.language]
        language.voices |= voices
        language.words_check[clip.words_check] += 1
        language.reading_doubts += bool(clip.reading_doubts)
        language.whispered += "volume.whisper" in clip.label_ids
        if clip.scene_spec.sound and clip.snr_db is not None:
            self._snrs[clip.scene_spec.sound, clip.snr_db] += 1
        if self._overlap:
            sounds = (clip.sound, *(event for part in clip.parts for event in part.events))
            self._overlap.add("script", clip.split, clip.script_id)
            self._overlap.add("text", clip.split, clip.text)
            self._overlap.add("translation", clip.split, clip.script.translation_id)
            self._overlap.add("voice", clip.split, *voices)
            self._overlap.add("sound", clip.split, *map(_recording_of, sounds))

    def add_row(self, config: str, row: TaskRow) -> None:
        """Give it each row of a task's config once."""
        values = row.values
        # Rubrics are left out, since many of them hold the answer.
        prompt = values["turns"][-1]["text"] if "turns" in values else values.get("prompt")
        self._add_wording((config, values["task"], "question"), values.get("question"), values.get("choices", ()))
        self._add_wording((config, "", "prompt"), prompt)
        self._add_wording((config, "", "system_prompt"), values.get("system_prompt"))
        if self._overlap:
            self._overlap.add("group", row.split, values["group_id"])
            if isinstance(context := values.get("context_audio"), SoundAudio):
                self._overlap.add("sound", row.split, _recording_of(context.sound))

    def _add_wording(self, key: tuple[str, str, str], text: str | None, choices: Iterable[str] = ()) -> None:
        if text:
            if key not in self._wordings:
                self._wordings[key] = _Wordings(_WORDINGS_KEPT[key[2]])
            self._wordings[key].add(text, choices)

    def facts(self) -> CardFacts:
        return {
            "languages": {code: language.entry(code) for code, language in sorted(self._languages.items())},
            "snrs": [{"sound": s, "snr_db": db, "clips": count} for (s, db), count in sorted(self._snrs.items())],
            "split_overlap": self._overlap.entry() if self._overlap else {},
            "wordings": [
                {"config": config, "task": task or None, "kind": kind, **wordings.entry()}
                for (config, task, kind), wordings in sorted(self._wordings.items())
            ],
        }


@dataclass
class _Language:
    voices: set[str] = field(default_factory=set)
    words_check: Counter[str] = field(default_factory=Counter)
    reading_doubts: int = 0
    whispered: int = 0

    def entry(self, code: str) -> dict[str, Any]:
        is_checked = self.words_check["confirmed"] or self.words_check["doubted"]
        sizes = model_sizes(code) if is_checked else []
        pins = bundled_yaml("whisper.yaml")
        return {
            "voices": sorted(self.voices),
            "words_check": dict(sorted(self.words_check.items())),
            "words_models": [{"name": f"openai/whisper-{s}", "revision": pins[s]["revision"]} for s in sizes],
            "reading_doubts": self.reading_doubts,
            "whispered": self.whispered,
        }


class _Overlap:
    """For each kind of thing, whether any one of them is in two splits. It is observed, not read from the recipe."""

    def __init__(self) -> None:
        self._split_of: dict[str, dict[int, str]] = defaultdict(dict)
        self._shared: set[str] = set()

    def add(self, kind: str, split: str, *names: str | None) -> None:
        for name in filter(None, names):
            if kind not in self._shared and self._split_of[kind].setdefault(_hash(name), split) != split:
                self._shared.add(kind)
                self._split_of[kind].clear()

    def entry(self) -> dict[str, bool]:
        return {kind: kind in self._shared for kind in sorted(self._split_of)}


@dataclass
class _Wording:
    text: str
    choices: list[str]
    rows: int = 0


class _Wordings:
    """The wordings with the lowest hashes. One that stays to the end was never let go, so its count is exact."""

    def __init__(self, most: int) -> None:
        self._most, self._rows = most, 0
        self._kept: dict[int, _Wording] = {}

    def add(self, text: str, choices: Iterable[str]) -> None:
        self._rows += 1
        offered = sorted(choices)  # So that their order tells nothing of the answer.
        wording = self._kept.setdefault(_hash(text), _Wording(text, offered))
        wording.rows += 1
        wording.choices = min(wording.choices, offered)
        if len(self._kept) > self._most:
            del self._kept[max(self._kept)]

    def entry(self) -> Mapping[str, Any]:
        kept = sorted(self._kept.values(), key=lambda wording: wording.text)
        sample = [{"text": _cut(w.text), "rows": w.rows, "choices": list(map(_cut, w.choices))} for w in kept]
        return {"rows": self._rows, "sample": sample}


def _recording_of(sound: Sound | None) -> str | None:
    """One file may be listed under two names, so its checksum names it."""
    return sound.sha256 or sound.id if sound and sound.origin == "spliced" else None


def _hash(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else f"{text[: _LONGEST_TEXT - 1]}…"

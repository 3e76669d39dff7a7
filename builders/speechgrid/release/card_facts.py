"""What a card says of the languages, SNRs, splits and questions."""

from __future__ import annotations

import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from speechgrid.core.manifest import CardFacts
from speechgrid.core.paths import bundled_yaml
from speechgrid.core.records import Sound
from speechgrid.core.values import Row, grouped
from speechgrid.planning.records import Clip, Plan
from speechgrid.tasks.configs import CLIPS, Config
from speechgrid.tasks.media import SoundAudio
from speechgrid.whisper.transcriber import model_sizes

_WORDINGS_KEPT = {"question": 8, "prompt": 3, "system_prompt": 3}
_LONGEST_TEXT = 300


def card_facts(plan: Plan, clips: Collection[Clip], configs: Iterable[Config]) -> CardFacts:
    """The same facts in whatever order the clips and rows come."""
    tasks = [config for config in configs if config.name != CLIPS]
    languages = grouped(clips, lambda clip: clip.language)
    snrs = Counter((c.scene_spec.sound, c.snr_db) for c in clips if c.scene_spec.sound and c.snr_db is not None)
    return {
        "languages": {code: _language(code, languages[code]) for code in sorted(languages)},
        "snrs": [{"sound": sound, "snr_db": db, "clips": count} for (sound, db), count in sorted(snrs.items())],
        "split_overlap": _split_overlap(clips, tasks) if "splits" in plan.recipe.values else {},
        "wordings": _wordings(tasks),
    }


def _language(code: str, clips: Sequence[Clip]) -> dict[str, Any]:
    words_check = Counter(clip.words_check for clip in clips)
    sizes = model_sizes(code) if words_check["confirmed"] or words_check["doubted"] else []
    pins = bundled_yaml("whisper.yaml")
    return {
        "voices": sorted({voice for clip in clips for voice in clip.voice_ids}),
        "words_check": dict(sorted(words_check.items())),
        "words_models": [{"name": f"openai/whisper-{s}", "revision": pins[s]["revision"]} for s in sizes],
        "reading_doubts": sum(bool(clip.reading_doubts) for clip in clips),
        "whispered": sum("volume.whisper" in clip.label_ids for clip in clips),
    }


def _split_overlap(clips: Iterable[Clip], tasks: Iterable[Config]) -> dict[str, bool]:
    """For each kind of thing, whether any one of them is in two splits. It is observed, not read from the recipe."""
    split_of: dict[str, dict[str, str]] = defaultdict(dict)
    shared = set()
    for kind, name, split in _in_splits(clips, tasks):
        if name and split_of[kind].setdefault(name, split) != split:
            shared.add(kind)
    return {kind: kind in shared for kind in sorted(split_of)}


def _in_splits(clips: Iterable[Clip], tasks: Iterable[Config]) -> Iterator[tuple[str, str | None, str]]:
    """Each thing that a clip or a row has: its kind, its name and the split."""
    for clip in clips:
        yield "script", clip.script_id, clip.split
        yield "text", clip.text, clip.split
        yield "translation", clip.script.translation_id, clip.split
        yield from (("voice", voice, clip.split) for voice in clip.voice_ids)
        for sound in (clip.sound, *(event for part in clip.parts for event in part.events)):
            yield "sound", _recording_of(sound), clip.split
    for row in (row for config in tasks for row in config.rows):
        yield "group", row.values["group_id"], row.split
        if isinstance(context := row.values.get("context_audio"), SoundAudio):
            yield "sound", _recording_of(context.sound), row.split


def _recording_of(sound: Sound | None) -> str | None:
    """One file may be listed under two names, so its checksum names it."""
    return sound.sha256 or sound.id if sound and sound.origin == "spliced" else None


def _wordings(tasks: Iterable[Config]) -> list[dict[str, Any]]:
    """Rubrics are left out, since many of them hold the answer."""
    found: dict[tuple[str, str, str], dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for config in tasks:
        for values in (row.values for row in config.rows):
            for task, kind, text in (
                (values["task"], "question", values.get("question")),
                ("", "prompt", values["turns"][-1]["text"] if "turns" in values else values.get("prompt")),
                ("", "system_prompt", values.get("system_prompt")),
            ):
                if text:
                    found[config.name, task, kind][text].append(values)
    return [
        {"config": name, "task": task or None, "kind": kind, **_sampled(by_text, _WORDINGS_KEPT[kind])}
        for (name, task, kind), by_text in sorted(found.items())
    ]


def _sampled(by_text: Mapping[str, Sequence[Row]], most: int) -> dict[str, Any]:
    """The wordings with the lowest hashes. Choices are sorted, so that their order tells nothing of the answer."""
    sample = []
    for text in sorted(sorted(by_text, key=_hash)[:most]):
        choices = min(sorted(values.get("choices", ())) for values in by_text[text])
        sample.append({"text": _cut(text), "rows": len(by_text[text]), "choices": list(map(_cut, choices))})
    return {"rows": sum(map(len, by_text.values())), "sample": sample}


def _hash(text: str) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=8).digest()


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else f"{text[: _LONGEST_TEXT - 1]}…"

"""The manifest's counts: planned against kept, origin and evidence, and whose work is inside."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, astuple
from typing import Any

from speechgrid.core.manifest import Counts
from speechgrid.planning.records import Clip, Plan
from speechgrid.tasks.configs import Config
from speechgrid.tasks.media import SoundAudio


def clip_counts(plan: Plan, kept: Mapping[str, Clip]) -> Counts:
    def by(keys: Callable[[Clip], Iterable[str]]) -> dict[str, dict[str, int]]:
        planned = Counter(key for clip in plan.clips for key in keys(clip))
        stayed = Counter(key for clip in kept.values() for key in keys(clip))
        return {key: {"planned": count, "kept": stayed[key]} for key, count in sorted(planned.items())}

    clips = kept.values()
    labels = Counter((label.id, label.origin, label.evidence) for clip in clips for label in clip.labels)
    requested = Counter(i for clip in clips for i in {i for r in clip.requested for i in (r.id, r.to) if i})
    heard = {voice for clip in clips for voice in clip.voice_ids}
    return {
        "planned": len(plan.clips),
        "kept": len(kept),
        "rejected": len(plan.clips) - len(kept),
        "duration_s": round(sum(clip.duration_s or 0 for clip in clips), 2),
        "attributes": by(lambda clip: clip.label_ids),
        "voices": by(lambda clip: [clip.voice]),
        "languages": by(lambda clip: [clip.language]),
        "labels": [
            {"id": attribute_id, "origin": origin, "evidence": evidence, "clips": count}
            for (attribute_id, origin, evidence), count in sorted(labels.items())
        ],
        "requested": dict(sorted(requested.items())),
        "words_check": dict(sorted(Counter(clip.words_check for clip in clips).items())),
        "last_resort_voices": sorted(v.id for v in plan.voices if v.last_resort and v.id in heard),
    }


def attribute_entries(plan: Plan) -> list[dict[str, Any]]:
    """What each label meant when it was given, so that a later catalogue cannot change that."""
    own = {entry["id"] for entry in plan.recipe.values.get("attributes", ())}
    used = own.union(*(clip.label_ids for clip in plan.clips))
    return [json.loads(json.dumps(asdict(plan.catalogue[attribute_id]))) for attribute_id in sorted(used)]


def all_credits(kept: Mapping[str, Clip], configs: Iterable[Config]) -> list[dict[str, Any]]:
    credits = {credit for clip in kept.values() for credit in clip.credits}
    contexts = (row.values.get("context_audio") for config in configs for row in config.rows)
    credits |= {context.sound.credit for context in contexts if isinstance(context, SoundAudio)}
    return [asdict(credit) for credit in sorted(credits, key=lambda credit: [str(part) for part in astuple(credit)])]

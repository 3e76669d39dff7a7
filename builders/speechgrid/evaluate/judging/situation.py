"""What a judge is told of a row: in writing, all that the model could only hear."""

from __future__ import annotations

from typing import Any

from speechgrid.core.catalogue import Catalogue
from speechgrid.evaluate.replies import Reply


def situation(reply: Reply, catalogue: Catalogue) -> dict[str, Any]:
    """The values of the `situation` template. They depend on the row alone."""

    def described(attribute_id: str) -> str:
        if attribute_id not in catalogue:
            return attribute_id
        attribute = catalogue[attribute_id]
        return f"{attribute.dimension}: {attribute.names.get('en', attribute.value)} ({attribute.definition})"

    row, metadata, cues = reply.row, reply.metadata, cues_of(reply)
    names_word = any(cue in catalogue and catalogue[cue].takes_word for cue in cues)
    return {
        **{name: row.get(name) for name in ("language", "system_prompt", "rubric")},
        **{name: metadata.get(name) for name in ("typed", "context_text", "tune", "picture")},
        "turns": reply.turns,
        "references": reply.references,
        "context_labels": [described(label["id"]) for label in metadata.get("context_labels") or ()],
        "speaker": [described(label) for label in reply.clip.label_ids if label not in reply.clip.cue_ids],
        "cues": [described(cue) for cue in cues],
        "word": metadata.get("word") if names_word else None,
        "snr_db": None if reply.clip.snr_db is None else f"{reply.clip.snr_db:g}",
        "requested": [
            {**request, "start": described(request["id"]), "to": request["to"] and described(request["to"])}
            for request in row.get("requested") or ()
        ],
    }


def cues_of(reply: Reply) -> list[str]:
    """A typed twin shares its clip with a spoken row, but nothing of it was heard."""
    return [] if reply.metadata.get("typed") else sorted(reply.clip.cue_ids)

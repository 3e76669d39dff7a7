"""Imitations that a sound tagger does not recognise: which clips and rows have one, and how to get the real sound."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from speechgrid.checks.generators import is_unconfirmed
from speechgrid.core.catalogue import bundled_catalogue
from speechgrid.core.clips import ClipRecord
from speechgrid.core.values import grouped
from speechgrid.planning.records import Clip
from speechgrid.scenes.library import in_open_pack
from speechgrid.tasks.media import SoundAudio
from speechgrid.tasks.task import Task, TaskRow


def unconfirmed_ids(clip: ClipRecord) -> set[str]:
    if not (generated := [label.id for label in clip.labels if label.origin == "generated"]):
        return set()
    # A recipe may define an event, but only bundled sounds have a generator.
    edits = {edit.id: edit for part in clip.parts for edit in part.edits} if isinstance(clip, Clip) else {}
    known = bundled_catalogue()
    return {
        i for i in generated if (i in edits or i in known) and is_unconfirmed(edits.get(i) or known[i], "generated")
    }


def is_barred(task: Task, clip: Clip) -> bool:
    """Whether an unconfirmed imitation keeps the clip under the task's `min_evidence`."""
    return not task.admits(clip.evidence_of(unconfirmed_ids(clip)))


def unconfirmed_in(clips: Iterable[ClipRecord], rows: Iterable[TaskRow] = ()) -> list[str]:
    """The ids of those in the clips, and of those that the rows play alone."""
    alone = (heard for row in rows if isinstance(heard := row.values.get("context_audio"), SoundAudio))
    played = {heard.attribute.id for heard in alone if is_unconfirmed(heard.attribute, heard.sound.origin)}
    return sorted(played.union(*map(unconfirmed_ids, clips)))


def how_to_get_recordings(attribute_ids: Sequence[str]) -> str:
    by_flag = grouped(attribute_ids, lambda i: "--sounds open" if in_open_pack(i) else "--sounds DIR")
    return "; ".join(f"for a real {', '.join(ids)}, pass {flag}" for flag, ids in by_flag.items())

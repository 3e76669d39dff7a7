"""What a spoken question is about: other speech, a sound, a tune or a picture."""

from __future__ import annotations

import functools
import re
from dataclasses import dataclass, field
from typing import Any

from speechgrid.checks.generators import is_unconfirmed
from speechgrid.core.digests import derive_seed, digest, file_sha256
from speechgrid.core.errors import InputError, Problem, suggest
from speechgrid.inputs.audio_files import read_audio
from speechgrid.inputs.files import find_file
from speechgrid.planning.cues import Cue, parse_cue
from speechgrid.planning.records import Clip
from speechgrid.planning.selection import linked_script
from speechgrid.planning.splits import Splits
from speechgrid.tasks.media import AudioFile, ClipAudio, ImageFile, Media, Picture, SoundAudio, TuneAudio
from speechgrid.tasks.task import Task
from speechgrid.tasks.unconfirmed import is_barred

_HEARD_COLUMNS = ("context", "context_sound", "context_file", "tune")


@dataclass
class Context:
    """`answer` is known by construction, for a tune or a drawn picture. `words` is what context speech says.

    `barred` says that it is an unconfirmed imitation, which the task's `min_evidence` rules out.
    """

    media: dict[str, Media] = field(default_factory=dict)
    metadata: dict[str, Any] = field(default_factory=dict)
    answer: str | None = None
    words: str | None = None
    barred: bool = False


def context_of(task: Task, clip: Clip) -> Context | None:
    """None if the context that the row names was rejected or left out."""
    heard = [column for column in _HEARD_COLUMNS if clip.cell(column)]
    if len(heard) > 1:
        raise InputError(f"a row has one context to listen to, but this has `{heard[0]}` and `{heard[1]}`. Keep one.")
    context = Context()
    if clip.cell("context") and not _add_speech(context, task, clip):
        task.left_out["their `context` has no clip with that `context_cue` in their split"] += 1
        return None
    if clip.cell("context_sound") and not _add_sound(context, task, clip):
        task.left_out["their `context_sound` needs a recording: pass --sounds"] += 1
        return None
    _add_files(context, clip)
    _add_constructed(context, clip)
    return context


def _add_speech(context: Context, task: Task, clip: Clip) -> bool:
    script = linked_script(clip.script, "context", task.plan.scripts)
    if script is None:
        return False
    catalogue = task.plan.catalogue
    cue = parse_cue(clip.cell("context_cue"), catalogue)
    if script.cues and cue != Cue() and cue not in [parse_cue(entry.text, catalogue) for entry in script.cues]:
        raise InputError(f"script {script.id!r} has no cue {clip.cell('context_cue')!r}. Add it to that row.")
    fitting = [other for other in task.same_split(script.id, clip) if other.has_cue(cue)]
    credible = [c for c in fitting if task.admits(c.evidence_of(c.cue_ids))]
    if not credible:
        context.barred = any(is_barred(task, other) for other in fitting)
        return context.barred
    # A guest who joins does not change what the recipe's rows are about.
    credible = [c for c in credible if c.id not in task.plan.guest_clip_ids] or credible
    chosen = min(credible, key=lambda candidate: digest(script.id, candidate.parts[0].utterance.voice.id))
    context.media["context_audio"] = ClipAudio.of(chosen)
    context.words = chosen.text
    context.metadata = {"context_clip_id": chosen.id, "context_text": chosen.text}
    context.metadata["context_labels"] = chosen.row(["labels"])["labels"]
    return True


def _add_sound(context: Context, task: Task, clip: Clip) -> bool:
    attribute = task.plan.catalogue.resolve(clip.cell("context_sound"), "sound")
    seed = derive_seed(task.plan.recipe.seed, clip.script_id, attribute.id)
    sound = task.plan.sounds.pick(attribute.id, seed, side=Splits(task.plan.recipe).side(clip.split))
    if sound is None:
        return False
    context.media["context_audio"] = SoundAudio(sound, attribute)
    context.barred = is_unconfirmed(attribute, sound.origin) and not task.admits("none")
    # A sound played alone is not measured against anything.
    context.metadata = {"context_labels": [{"id": attribute.id, "origin": sound.origin, "evidence": "none"}]}
    return True


def _add_files(context: Context, clip: Clip) -> None:
    for column, name in clip.columns.items():
        if name and re.fullmatch(r"context_file|image_\d+", column):
            path = find_file(clip.script.table.path.parent, name)
            file = (AudioFile if column == "context_file" else ImageFile)(file_sha256(path), path)
            _check_readable(file)
            context.media["context_audio" if column == "context_file" else column] = file


@functools.cache
def _check_readable(file: AudioFile | ImageFile) -> None:
    """The file is next opened when the dataset is written, after all the slow work."""
    if isinstance(file, AudioFile):
        read_audio(file.path)
        return

    from PIL import Image

    try:
        with Image.open(file.path) as image:
            image.load()
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise InputError(Problem("is not a picture that can be read. Save it as PNG or JPEG.", file.path)) from error


def _add_constructed(context: Context, clip: Clip) -> None:
    facts: dict[str, str] = {}
    if spec := clip.cell("tune"):
        from speechgrid.media.tunes import tune_facts

        facts |= tune_facts(spec)
        context.media["context_audio"] = TuneAudio(spec)
    if spec := clip.cell("picture"):
        from speechgrid.media.pictures import picture_facts

        if "image_0" in context.media:
            raise InputError("`picture` is drawn as image_0. Put the file in `image_1`.")
        facts |= picture_facts(spec)
        context.media["image_0"] = Picture(spec)
    if facts and (fact := clip.cell("fact")):
        if fact not in facts:
            raise InputError(
                f"the row's tune or picture settles {', '.join(facts)}; not {fact!r}.{suggest(fact, facts)}"
            )
        context.answer = facts[fact]

"""Plays rendered clips to classifiers. It follows the cache, so adding a classifier renders no clip again."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from tqdm import tqdm

from speechgrid.classifiers.classifier import Classifier
from speechgrid.classifiers.encoder import EncodeAhead
from speechgrid.classifiers.excerpts import Stored
from speechgrid.classifiers.recognition import Naming, name_label, played_audio
from speechgrid.classifiers.specs import Spec
from speechgrid.core.audio import Audio
from speechgrid.core.catalogue import SCENE_DIMENSIONS, Attribute, Catalogue
from speechgrid.core.clips import Label
from speechgrid.core.messages import listed
from speechgrid.core.models import ModelStore
from speechgrid.core.records import CLEAN, Scene, strength
from speechgrid.core.takes import takes_of
from speechgrid.inputs.audio_files import read_audio
from speechgrid.pipeline.executors import Workers
from speechgrid.pipeline.jobs import Keys
from speechgrid.pipeline.rendering import render_clips, with_details
from speechgrid.planning.records import Clip, Part, Plan

Namings = dict[Classifier, dict[str, list[Naming]]]  # By clip id.


@dataclass(frozen=True)
class Recogniser:
    classifiers: Sequence[Classifier]
    catalogue: Catalogue
    workers: Workers
    progress: bool

    def namings(self, clips: Sequence[Clip], keys: Keys) -> Namings:
        """What each classifier makes of each label that it has a class for."""
        known = {class_id for classifier in self.classifiers for class_id in classifier.classes}
        pairs = {
            (clip.id, label): _pair(clip, label, keys) for clip in clips for label in clip.labels if label.id in known
        }
        # These are nearly always clips of the plan under other ids, and so in the cache already.
        played = {each.id: each for pair in pairs.values() for each in pair if each}
        rendered = render_clips(list(played.values()), keys, self.workers, progress=False)
        # A take's mixes all ask the same of it.
        questions = {(take.id, label): reference and reference.id for (_, label), (take, reference) in pairs.items()}

        def stored(clip_id: str | None) -> Stored | None:
            if (clip := rendered.clips.get(clip_id or "")) is None:
                return None
            entry = keys.context.cache.require("clips", rendered.keys[clip.id])
            clip, audio = with_details(clip, entry.facts), Audio.decode(entry.payload)
            return Stored(clip, audio, takes_of(clip, audio))

        def asked_of(classifier: Classifier) -> Iterator[tuple[Label, Attribute, Stored, Stored | None]]:
            own = [(*asked, other) for asked, other in questions.items() if asked[1].id in classifier.classes]
            hidden = None if self.progress and own else True
            for take_id, label, reference_id in tqdm(own, classifier.name, unit="label", leave=False, disable=hidden):
                if take := stored(take_id):
                    yield label, self.catalogue[label.id], take, stored(reference_id)

        found: Namings = {}
        for classifier in self.classifiers:
            heard = (audio for asked in asked_of(classifier) for audio in played_audio(classifier, *asked[1:]))
            _encode_ahead(self.workers, keys.context.models)(classifier.encoder, heard)
            answers = {(asked[2].clip.id, asked[0]): name_label(classifier, *asked) for asked in asked_of(classifier)}
            found[classifier] = {}
            for (clip_id, label), (take, _) in pairs.items():
                if naming := answers.get((take.id, label)):
                    found[classifier].setdefault(clip_id, []).append(naming)
        return found


def _encode_ahead(workers: Workers, models: ModelStore) -> EncodeAhead:
    from speechgrid.pipeline.encode_stage import encode_ahead  # Slow to import, and most builds have no classifier.

    return functools.partial(encode_ahead, workers, models)


def _pair(clip: Clip, label: Label, keys: Keys) -> tuple[Clip, Clip | None]:
    """The clip that a label is heard in, and the one that lacks it, whether or not the recipe asks for them."""
    own = tuple(each for each in clip.labels if each.dimension not in SCENE_DIMENSIONS)
    dry = replace(clip, scene_spec=Scene(), scene=CLEAN, sound=None, snr_db=None, labels=own)
    if label.dimension in SCENE_DIMENSIONS:
        return _by_key(clip, keys), _by_key(dry, keys)
    plain = tuple(Part(part.utterance.plain or part.utterance) for part in clip.parts)
    if label.origin == "declared" or any(part.utterance.performed for part in plain):
        return _by_key(dry, keys), None
    return _by_key(dry, keys), _by_key(replace(dry, parts=plain, labels=()), keys)


def _by_key(clip: Clip, keys: Keys) -> Clip:
    return replace(clip, id=f"{keys.clip(clip)} {clip.label_ids}")


def with_recognition(kept: Mapping[str, Clip], namings: Namings) -> dict[str, Clip]:
    """Weaker evidence becomes `recognised`, and the classifier's accuracy for the label joins the measurements."""
    clips = dict(kept)
    for classifier, by_clip in namings.items():
        for clip_id, own in by_clip.items():
            clip, named = clips[clip_id], {naming.label.id for naming in own if naming.recognised}
            raised = {label.id for label in clip.labels if strength(label.evidence) < strength("recognised")} & named
            figures = {f"recognised:{i}:{classifier.name}": round(classifier.accuracy[i].accuracy, 5) for i in named}
            clips[clip_id] = replace(
                clip,
                labels=tuple(replace(e, evidence="recognised") if e.id in raised else e for e in clip.labels),
                measurements={**clip.measurements, **figures},
            )
    return clips


def open_for_plan(
    specs: Sequence[Spec], plan: Plan, models: ModelStore, workers: Workers, *, progress: bool
) -> list[Classifier]:
    """Without examples, a model is tested on the takes of people and the recorded sounds that the plan uses."""
    if not specs:
        return []
    # Slow to import, and most builds have none.
    from speechgrid.classifiers.examples import Example, real_label, sound_examples
    from speechgrid.classifiers.opening import open_classifiers

    def read() -> Iterator[Example]:
        takes = {clip.parts[0].utterance.file: clip for clip in plan.clips if real_label(clip, own=True)}
        for file, clip in takes.items():
            if file and (label := real_label(clip, own=True)):
                yield Example(label, clip.voice, read_audio(file))
        sounds = (sound for clip in plan.clips for sound in (clip.sound, *clip.parts[-1].events) if sound)
        yield from sound_examples({sound.sha256: sound for sound in sounds}.values())

    return open_classifiers(
        specs, plan.catalogue, models, read, progress=progress, encode_ahead=_encode_ahead(workers, models)
    )


def recognition_warnings(namings: Namings) -> Iterator[str]:
    for classifier, by_clip in namings.items():
        name, labels = classifier.name, sorted({naming.label.id for own in by_clip.values() for naming in own})
        if not labels:
            yield f"{name} has a class for no label that it can be played, so it recognised nothing."
        if untested := [label for label in labels if label not in classifier.accuracy]:
            fix = "Add `--classifier examples:DATASET` with some."
            yield f"{name} was tested on no real recording of {listed(untested)}, so its word does not count. {fix}"
        if weak := [label for label in labels if label not in untested and not classifier.counts_for(label)]:
            yield f"{name} is not shown to be right on real {listed(weak)}, so its word does not count there."

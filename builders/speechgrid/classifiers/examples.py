"""Labelled real recordings, to fit a classifier to or to test one on."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from speechgrid.classifiers.classifier import class_id
from speechgrid.classifiers.specs import Spec
from speechgrid.core.audio import Audio
from speechgrid.core.catalogue import Catalogue
from speechgrid.core.clips import ClipRecord
from speechgrid.core.digests import digest
from speechgrid.core.errors import InputError, Problem
from speechgrid.core.records import CLEAN, NEUTRAL, Sound
from speechgrid.core.values import grouped
from speechgrid.corpora.corpus import Corpus, open_corpus
from speechgrid.corpora.sound_classes import class_list, narrowest
from speechgrid.inputs.audio_files import decode_audio, read_audio
from speechgrid.inputs.limits import MAX_SOUND_S
from speechgrid.inputs.recordings import RECORDED_PREFIX
from speechgrid.scenes.library import OPEN_PACK, SoundLibrary

_MAX_EXAMPLES = 3000
_MAX_UNKNOWN_CLASSES = 20  # They serve only as wrong answers.
_NOT_SPEECH = ("sound.", "event.")


@dataclass(frozen=True)
class Example:
    """`source` is the speaker, or the original that a sound was cut from."""

    label: str
    source: str
    audio: Audio


@dataclass(frozen=True)
class Examples:
    """`read` decodes them one at a time, and may be called again."""

    name: str
    read: Callable[[], Iterator[Example]]


def open_examples(spec: Spec, catalogue: Catalogue, cache: Path) -> Examples:
    """Raises InputError if the dataset does not open, or has no labelled recordings of real people or sounds."""
    if spec.source == OPEN_PACK:
        sounds = SoundLibrary.open(OPEN_PACK, catalogue, cache).recordings()
        return Examples(spec.name, lambda: sound_examples(sounds))
    corpus = open_corpus(spec.source)
    return corpus_examples(corpus, catalogue, spec.name, among=corpus.clips)


def corpus_examples(corpus: Corpus, catalogue: Catalogue, name: str, among: Iterable[ClipRecord]) -> Examples:
    labels = {clip: label for clip in among if (label := real_label(clip, corpus.own_labels))}
    meanings = {label: {class_id(n, catalogue) for n in narrowest(class_list(label))} for label in set(labels.values())}
    # A clip of rain and speech is an example of neither.
    ids = {label: found.pop() for label, found in meanings.items() if len(found) == 1}
    labels = {clip: label for clip, label in labels.items() if label in ids}
    if not labels or not corpus.has_audio:
        fix = "Give it a `label` column, or one folder a label."
        if corpus.own_labels:
            fix = "Of a build, only people's unedited takes are used."
        raise InputError(Problem(f"no labelled real recordings to use as examples. {fix}", corpus.name))
    # With one speaker on both sides of the test, a classifier can pass by knowing the speaker.
    spoken = {label for label, found in ids.items() if found in catalogue and not found.startswith(_NOT_SPEECH)}
    if nameless := next((clip for clip, label in labels.items() if label in spoken and not clip.voice), None):
        message = (
            f"{nameless.id} has no speaker, so accuracy on unseen speakers cannot be told. Add a `speaker` column."
        )
        raise InputError(Problem(message, corpus.name))
    by_class = grouped(sorted(labels, key=lambda clip: digest(clip.id)), lambda clip: ids[labels[clip]])
    unknown = sorted(by_class.keys() - {NEUTRAL, *(a.id for a in catalogue)}, key=lambda i: (-len(by_class[i]), i))
    used = [clips for found, clips in by_class.items() if found not in unknown[_MAX_UNKNOWN_CLASSES:]]
    chosen = [clip.id for clips in used for clip in clips[: _MAX_EXAMPLES // len(used)]]

    def read() -> Iterator[Example]:
        for clip, file, record in corpus.rows(chosen):
            try:
                audio = decode_audio(file.audio(record)).audio
            except InputError as error:
                raise InputError(Problem(f"the example {clip.id}: {error}", corpus.name)) from error
            original = next(filter(None, map(record.text, ("source_url", "src_file", "source"))), clip.id)
            yield Example(ids[labels[clip]], clip.voice or original, audio)

    return Examples(name, read)


def real_label(clip: ClipRecord, own: bool) -> str | None:
    """The one class of a clip. In our `own` datasets, it must be a person's take with nothing done to it."""
    if not own:
        return clip.label
    cues = [label for label in clip.labels if label.id in clip.cue_ids]
    if clip.scene != CLEAN or not clip.voice.startswith(RECORDED_PREFIX) or len(cues) > 1:
        return None
    return NEUTRAL if not cues else cues[0].id if cues[0].origin == "recorded" else None


def sound_examples(sounds: Iterable[Sound]) -> Iterator[Example]:
    for sound in sounds:
        if sound.path:
            yield Example(sound.attribute_id, sound.credit.url or sound.id, read_audio(sound.path, max_s=MAX_SOUND_S))

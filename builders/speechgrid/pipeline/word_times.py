"""Word times for a take that came without them: from its TextGrid, or else by alignment."""

from __future__ import annotations

from dataclasses import astuple

from speechgrid.core.audio import Audio
from speechgrid.core.cache import Entry
from speechgrid.core.digests import digest
from speechgrid.core.edits import acting_edits
from speechgrid.core.records import Word
from speechgrid.inputs.audio_files import read_audio, sounding_samples
from speechgrid.pipeline.jobs import BuildContext, TakeJob
from speechgrid.pipeline.paid_takes import is_paid
from speechgrid.planning.records import Part, Plan, Utterance
from speechgrid.text.textgrid_words import textgrid_words
from speechgrid.voices.aligning.aligner import AlignmentError, open_aligner
from speechgrid.whisper.transcriber import checkable


def needs_word_times(part: Part) -> bool:
    return any(edit.needs_word_times for attribute in part.edits for edit in acting_edits(attribute))


def asks_for_word_times(part: Part) -> bool:
    """Whether times that were found after a take was spoken decide where the part's edits go.

    A step, and an event in an engine's take, do without them, so that `--no-transcribe` gives the same samples.
    """
    return needs_word_times(part) or bool(part.events and part.utterance.file)


def to_align(plan: Plan, transcribe: bool) -> set[Utterance]:
    """Every recording and paid take while Whisper is in use anyway, and otherwise only those whose edits ask for it."""
    edited = (part.utterance for clip in plan.clips for part in clip.parts if asks_for_word_times(part))
    wanted = plan.utterances() if transcribe else edited
    return {u for u in wanted if (u.file or is_paid(u)) and not u.textgrid and checkable(u.language)}


def word_times(context: BuildContext, job: TakeJob, audio: Audio) -> tuple[Word, ...]:
    """For the utterance's audio as `spoken` gives it. Raises AlignmentError with the reason why there are none."""
    utterance = job.utterance
    if utterance.textgrid and utterance.file:
        whole = read_audio(utterance.file)
        trimmed_s = sounding_samples(whole).start / whole.rate_hz
        words = textgrid_words(utterance.textgrid, utterance.spoken_text, utterance.language, whole.duration_s)
        return tuple(Word(word.text, word.start_s - trimmed_s, word.end_s - trimmed_s) for word in words)
    # Whether a local voice times its words is known only once it has spoken. The words check has the same model.
    if not (job.align or (context.transcribe and checkable(utterance.language))):
        lack = "with --no-transcribe" if checkable(utterance.language) else f"in {utterance.language!r}"
        raise AlignmentError(f"this take's words cannot be aligned {lack}")
    aligner = open_aligner(context.models)
    key = digest(aligner.prepare(), audio.pcm_sha256(), audio.rate_hz, utterance.spoken_text, utterance.language)
    if (entry := context.cache.get("speech", key)) is None:
        try:
            words = aligner.align(audio, utterance.spoken_text, utterance.language)
            entry = Entry({"failure": None, "words": [astuple(word) for word in words]})
        except AlignmentError as error:
            entry = Entry({"failure": str(error)})
        context.cache.put("speech", key, entry)
    if entry.facts["failure"]:
        raise AlignmentError(entry.facts["failure"])
    return tuple(Word(*word) for word in entry.facts["words"])

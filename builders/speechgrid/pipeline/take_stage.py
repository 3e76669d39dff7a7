"""Style and check: one utterance becomes its dry takes, each tried a bounded number of times."""

from __future__ import annotations

import contextlib
from dataclasses import astuple, dataclass, replace

from speechgrid.checks.check import CheckResult, merged
from speechgrid.core.audio import Audio, Speech
from speechgrid.core.cache import Entry
from speechgrid.core.clips import WordsStatus
from speechgrid.core.digests import derive_seed
from speechgrid.core.errors import InputError, SetupError
from speechgrid.core.levels import at_loudness, loudness_lufs, rms_db
from speechgrid.core.takes import Take
from speechgrid.pipeline.checking import judged
from speechgrid.pipeline.jobs import BuildContext, TakeJob
from speechgrid.pipeline.paid_takes import is_paid
from speechgrid.pipeline.speak_stage import spoken
from speechgrid.pipeline.word_times import asks_for_word_times, needs_word_times, word_times
from speechgrid.planning.records import Part, Utterance
from speechgrid.scenes.sources import load_sound
from speechgrid.styles.errors import StyleError
from speechgrid.styles.render import Styler
from speechgrid.voices.aligning.aligner import AlignmentError
from speechgrid.voices.twins import is_same_recording

ATTEMPTS = 3
_UNCHANGED_DB = 0.001
_UNCHANGED_LU = 0.005  # Loudness is stored to a hundredth.


class _Rejected(Exception):
    """The argument is the reason."""


@dataclass(frozen=True)
class _Passed:
    take: Take
    found: CheckResult
    words_check: WordsStatus


class _Rendition:
    """One rendition of an utterance. Its `plain` take passes through the same processing as the others, unedited.

    With `accept_words`, that take may have words that Whisper does not confirm.
    """

    def __init__(
        self, context: BuildContext, job: TakeJob, attempt: int, neutral: _Passed | None, *, accept_words: bool = False
    ) -> None:
        self._context, self._utterance = context, job.utterance
        try:
            speech = spoken(context, job, attempt)
            undirected = spoken(context, job.plain, attempt) if job.plain and not job.utterance.file else None
        except InputError as error:
            # A rejection is cached, so it would outlast the mending of a file or of the machine.
            if isinstance(error, SetupError) or any(problem.file for problem in error.problems):
                raise
            raise _Rejected(f"speech: {error}") from error
        if undirected and is_same_recording(speech.audio, undirected.audio):
            raise _Rejected("speech: it is the neutral take again, so the engine ignored the direction")
        self._came_timed, self._untimed_because = bool(speech.words), ""
        if not self._came_timed:
            try:
                speech = Speech(speech.audio, word_times(context, job, speech.audio))
            except AlignmentError as error:
                self._untimed_because = str(error)
        self.source_rate_hz = speech.audio.rate_hz
        audio = speech.audio.resampled(context.audio.rate_hz).band_limited(context.audio.bandwidth_hz)
        self._styler = Styler(Speech(audio, speech.words), job.utterance.language, performed=job.utterance.verbatim)
        self.plain = self._checked(self._styled(Part(job.utterance), 0), neutral, accept_words)

    def take(self, part: Part) -> _Passed:
        if self._untimed_because and needs_word_times(part):
            fix = "Correct the text, or give the recording a TextGrid"
            if not part.utterance.file:
                fix = "Use another voice, or list the take as a recording with a TextGrid"
            raise _Rejected(f"alignment: the edit needs word times, but {self._untimed_because}. {fix}")
        # An edit is not tried again for its words if the take that it is made from has them in doubt.
        is_doubted = self._utterance.accept_unconfirmed and self.plain.words_check == "doubted"
        tries = _tries(ATTEMPTS, self._utterance)[ATTEMPTS * is_doubted :] if part.edits else []
        for attempt, accept_words in tries:
            try:
                edited = self._checked(self._styled(part, attempt), self.plain, accept_words)
            except _Rejected:
                if (attempt, accept_words) == tries[-1]:
                    raise
            else:
                evidence = {**self.plain.found.evidence, **edited.found.evidence}
                return replace(edited, found=replace(edited.found, evidence=evidence))
        return self.plain

    def _styled(self, part: Part, attempt: int) -> Take:
        utterance, context = self._utterance, self._context
        identity = (utterance.text, utterance.language, utterance.voice.id, [attribute.id for attribute in part.edits])
        try:
            speech = self._styler.render(
                part.edits,
                seed=derive_seed(context.seed, identity),
                loudness_lufs=context.audio.loudness_lufs,
                word=part.word,
                attempt=attempt,
                by_words=self._came_timed or asks_for_word_times(part),
                events={sound.attribute_id: load_sound(sound, context.audio.rate_hz) for sound in part.events},
            )
        except StyleError as error:
            raise _Rejected(f"style: {error}") from error
        in_plain, in_edit = part.claims
        return Take(
            _within_band(speech.audio, context.audio.bandwidth_hz),
            utterance.spoken_text,
            utterance.language,
            attributes=in_edit if part.edits else in_plain,
            words=speech.words,
            word=part.word if part.edits else utterance.word,
            performed=bool(utterance.performed and not part.edits),
            recorded=utterance.file is not None,
            marked_text=utterance.say,
        )

    def _checked(self, take: Take, reference: _Passed | None, accept_words: bool) -> _Passed:
        results = judged(self._context, take, reference.take if reference else None, accept_words=accept_words)
        for name, result in results.items():
            if result.failure:
                raise _Rejected(f"{name}: {result.failure}")
        status: WordsStatus = "unchecked" if self._context.transcribe else "skipped"
        if words := results.get("words"):
            status = "doubted" if words.doubt else "confirmed"
        return _Passed(take, merged(results.values()), status)


def _within_band(audio: Audio, bandwidth_hz: int | None) -> Audio:
    """An edit can add frequencies that the utterance lacks. They are cut, and the loudness they held is made up."""
    cut = audio.band_limited(bandwidth_hz)
    # Measuring loudness is slow, so it is done only where the cut took any power.
    if rms_db(audio) - rms_db(cut) > _UNCHANGED_DB:
        target_lufs = loudness_lufs(audio)
        if abs(target_lufs - loudness_lufs(cut)) > _UNCHANGED_LU:
            cut = at_loudness(cut, target_lufs)
    return cut.quantised()


def make_takes(context: BuildContext, job: TakeJob) -> None:
    """Store every part of the job: as a take, or as the reason why there is none."""
    try:
        rendition = _passing_rendition(context, job)
    except _Rejected as reason:
        for key in job.parts:
            context.cache.put("takes", key, Entry({"failure": str(reason)}))
        return
    for key, part in job.parts.items():
        try:
            entry = _entry(rendition.take(part), rendition.source_rate_hz)
        except _Rejected as reason:
            entry = Entry({"failure": str(reason)})
        context.cache.put("takes", key, entry)


def _passing_rendition(context: BuildContext, job: TakeJob) -> _Rendition:
    """The first whose plain take passes. No style has a say, so adding one changes no sibling."""
    neutral = None
    with contextlib.suppress(_Rejected):  # A performance with no neutral take is kept; its evidence says so.
        neutral = _passing_rendition(context, job.plain).plain if job.plain else None
    *earlier, last = _tries(1 if job.utterance.file or is_paid(job.utterance) else ATTEMPTS, job.utterance)
    for attempt, accept_words in earlier:
        with contextlib.suppress(_Rejected):
            return _Rendition(context, job, attempt, neutral, accept_words=accept_words)
    return _Rendition(context, job, last[0], neutral, accept_words=last[1])


def _tries(attempts: int, utterance: Utterance) -> list[tuple[int, bool]]:
    """Each attempt, and whether its words may be in doubt. That is allowed only once none has been confirmed."""
    rounds = (False, True) if utterance.accept_unconfirmed else (False,)
    return [(attempt, accept_words) for accept_words in rounds for attempt in range(attempts)]


def _entry(passed: _Passed, source_rate_hz: int) -> Entry:
    facts = {
        "failure": None,
        "evidence": passed.found.evidence,
        "measurements": passed.found.measurements,
        "words_check": passed.words_check,
        "words": [astuple(word) for word in passed.take.words],
        "source_rate_hz": source_rate_hz,
    }
    return Entry(facts, passed.take.audio.pcm16().tobytes())

"""Style and check: one utterance becomes its dry takes, each tried a bounded number of times."""

from __future__ import annotations

from dataclasses import astuple, dataclass, field, replace

from speechgrid.checks.delivery import Profile, check_delivery, gender_evidence
from speechgrid.core.audio import Audio, Speech
from speechgrid.core.digests import derive_seed
from speechgrid.core.errors import InputError, SetupError
from speechgrid.core.levels import at_loudness, loudness_lufs, rms_db
from speechgrid.core.records import Evidence
from speechgrid.pipeline.cache import Entry
from speechgrid.pipeline.jobs import BuildContext, TakeJob
from speechgrid.pipeline.paid_takes import is_paid
from speechgrid.pipeline.speak_stage import spoken
from speechgrid.pipeline.words_stage import check_words
from speechgrid.planning.records import Part
from speechgrid.scenes.sources import load_sound
from speechgrid.styles.errors import StyleError
from speechgrid.styles.render import Styler

ATTEMPTS = 3
_UNCHANGED_DB = 0.001
_UNCHANGED_LU = 0.005  # Loudness is stored to a hundredth.


class _Rejected(Exception):
    """The argument is the reason."""


@dataclass(frozen=True)
class _Take:
    speech: Speech
    profile: Profile
    evidence: dict[str, Evidence] = field(default_factory=dict)
    measurements: dict[str, float] = field(default_factory=dict)
    words_check: str = "skipped"


class _Base:
    """One rendition of an utterance, with its plain take: the one that passes through the same processing unedited."""

    def __init__(self, context: BuildContext, job: TakeJob, attempt: int) -> None:
        self._context, self._utterance = context, job.utterance
        try:
            speech = spoken(context, job, attempt)
        except InputError as error:
            # A rejection is cached, so it would outlast the mending of a file or of the machine.
            if isinstance(error, SetupError) or any(problem.file for problem in error.problems):
                raise
            raise _Rejected(f"speech: {error}") from error
        self.source_rate_hz = speech.audio.rate_hz
        audio = speech.audio.resampled(context.audio.rate_hz).band_limited(context.audio.bandwidth_hz)
        self._styler = Styler(Speech(audio, speech.words), job.utterance.language, performed=job.utterance.verbatim)
        self.plain = self._checked(Part(job.utterance), None, 0)

    def compare_performance(self, neutral: _Take | None) -> None:
        """A performance that lacks the usual cues is kept; its evidence says so."""
        reference = neutral.profile if neutral else None
        verdict = check_delivery(self.plain.profile, reference, self._utterance.performed, performed=True)
        self.plain = replace(self.plain, evidence=verdict.evidence, measurements=verdict.measurements)

    def take(self, part: Part) -> _Take:
        for attempt in range(ATTEMPTS if part.edits else 0):
            try:
                return self._checked(part, self.plain, attempt)
            except _Rejected:
                if attempt == ATTEMPTS - 1:
                    raise
        return self.plain

    def _checked(self, part: Part, plain: _Take | None, attempt: int) -> _Take:
        utterance, context = self._utterance, self._context
        identity = (utterance.text, utterance.language, utterance.voice.id, [attribute.id for attribute in part.edits])
        try:
            speech = self._styler.render(
                part.edits,
                seed=derive_seed(context.seed, identity),
                loudness_lufs=context.audio.loudness_lufs,
                word=part.word,
                attempt=attempt,
                events={sound.attribute_id: load_sound(sound, context.audio.rate_hz) for sound in part.events},
            )
        except StyleError as error:
            raise _Rejected(f"style: {error}") from error
        speech = Speech(_within_band(speech.audio, context.audio.bandwidth_hz), speech.words)
        profile = Profile(speech, utterance.language)
        verdict = check_delivery(profile, plain.profile if plain else None, part.edits, performed=False, word=part.word)
        if verdict.failure:
            raise _Rejected(f"delivery: {verdict.failure}")
        words = check_words(context, utterance, speech.audio)
        if words.failure:
            raise _Rejected(words.failure)
        evidence = {**(plain.evidence if plain else {}), **verdict.evidence}
        return _Take(speech, profile, evidence, verdict.measurements, words.status)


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
        base = _passing_base(context, job)
    except _Rejected as reason:
        for key in job.parts:
            context.cache.put("takes", key, Entry({"failure": str(reason)}))
        return
    if job.utterance.performed:
        base.compare_performance(_neutral_take(context, job))
    for key, part in job.parts.items():
        try:
            entry = _entry(base.take(part), part, base.source_rate_hz)
        except _Rejected as reason:
            entry = Entry({"failure": str(reason)})
        context.cache.put("takes", key, entry)


def _passing_base(context: BuildContext, job: TakeJob) -> _Base:
    """The first rendition whose plain take passes. No style has a say, so adding one changes no sibling."""
    retries = 0 if job.utterance.file or is_paid(job.utterance) else ATTEMPTS - 1
    for attempt in range(retries):
        try:
            return _Base(context, job, attempt)
        except _Rejected:
            continue
    return _Base(context, job, retries)


def _neutral_take(context: BuildContext, job: TakeJob) -> _Take | None:
    try:
        return _passing_base(context, job.plain).plain if job.plain else None
    except _Rejected:
        return None


def _entry(take: _Take, part: Part, source_rate_hz: int) -> Entry:
    evidence = dict(take.evidence)
    if gender := part.utterance.voice.gender:
        evidence.setdefault(f"gender.{gender}", gender_evidence(take.profile, gender))
    facts = {
        "failure": None,
        "evidence": evidence,
        "measurements": take.measurements,
        "words_check": take.words_check,
        "words": [astuple(word) for word in take.speech.words],
        "source_rate_hz": source_rate_hz,
    }
    return Entry(facts, take.speech.audio.pcm16().tobytes())

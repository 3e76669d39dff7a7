"""Decides, for each request of a row, whether it can be measured and whether the spoken reply fulfils it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from speechgrid.checks.acoustics.readings import COURSE_MEASURES, FEWEST_WORDS_TO_CHANGE, UNCHANGED, WORD_MEASURES
from speechgrid.checks.requests import Ranges, request_ranges, unmet
from speechgrid.classifiers.classifier import Classifier, class_id
from speechgrid.classifiers.excerpts import Stored
from speechgrid.classifiers.opening import open_classifiers
from speechgrid.classifiers.recognition import name_label
from speechgrid.classifiers.specs import parse_specs
from speechgrid.core.audio import Speech
from speechgrid.core.clips import ClipRecord, Label
from speechgrid.core.records import NEUTRAL, Request, Word
from speechgrid.core.takes import Take
from speechgrid.evaluate.replies import Reply
from speechgrid.evaluate.reply_measures import ReplyFault, ReplyMeasures
from speechgrid.evaluate.scorers.scorer import ScoringContext
from speechgrid.evaluate.sentences import PlainReading, PlainReadings, reading_prompts, sentence_of
from speechgrid.text.timed_words import find_word, words_to_time
from speechgrid.whisper.transcriber import checkable

_OF_THE_VOICE = {"voicing", "pitch_st", "tilt_db", "level_db"}  # These can be compared between different words.
_NEED_A_VOICE = {"pitch_st", "tilt_db"}


@dataclass(frozen=True)
class Outcome:
    """With neither a `fault` nor a reason why it is `not_counted`, the request is fulfilled."""

    fault: str | None = None
    is_fault_of_plain_reading: bool = False
    not_counted: str | None = None


class _PlainReadingFault(Exception):
    pass


class RequestChecker:
    """What is counted depends on the row, the classifiers and whether the system gives plain readings at all.

    It never depends on how a reply sounds, so no reply can get a request out of the count.
    """

    def __init__(self, context: ScoringContext) -> None:
        self._context, self._catalogue = context, context.catalogue
        self._prompts = reading_prompts(context.recipe)
        self._plain_readings = PlainReadings(context.replies, self._prompts, context.catalogue)
        self._measures = ReplyMeasures(context.reply_audio)

    def outcomes(self, reply: Reply) -> dict[Request, Outcome]:
        sentence = sentence_of(reply.clip, self._prompts, self._catalogue)
        plain = self._plain_readings.of(reply, sentence)
        return {request: self._outcome(request, reply, sentence, plain) for request in reply.clip.requested}

    def _outcome(self, request: Request, reply: Reply, sentence: str | None, plain: PlainReading | None) -> Outcome:
        ranges = request_ranges(request, self._catalogue)
        if why := self._why_not_counted(request, ranges, reply, sentence, plain):
            return Outcome(not_counted=why)
        if reply.prediction is None or (path := reply.prediction.audio) is None:
            return Outcome("the reply is not spoken" if reply.prediction else "there is no reply")
        try:
            text = self._text_of(path, reply, sentence)
            if ranges is None:
                return Outcome(self._emotion_fault(request.id, path, plain, sentence, reply.language))
            if ranges.keys() == {"voicing"}:
                return Outcome(unmet(self._measures.whole(path, None), ranges))
            same_words = None if ranges.keys() <= _OF_THE_VOICE else text
            reference = self._usable(plain, sentence or same_words, reply.language)
            return Outcome(unmet(self._contrast(request, ranges, path, reference, text, reply.language), ranges))
        except ReplyFault as fault:
            return Outcome(f"the reply {fault}")
        except _PlainReadingFault as fault:
            return Outcome(f"the plain reading {fault}", is_fault_of_plain_reading=True)

    def _why_not_counted(
        self, request: Request, ranges: Ranges | None, reply: Reply, sentence: str | None, plain: PlainReading | None
    ) -> str | None:
        if not checkable(reply.language):
            return "no measure"
        if ranges is None and request.id.startswith("emotion.") and not request.to:
            if class_id(request.id, self._catalogue) == NEUTRAL:
                return "nothing to do"
            return None if self._classifier_for(request.id) else "no classifier"
        if not ranges:
            return "no measure" if ranges is None else "nothing to do"
        whispered = any("voicing" in (request_ranges(other, self._catalogue) or ()) for other in reply.clip.requested)
        if (whispered and ranges.keys() & _NEED_A_VOICE) or not _has_place(request, ranges, sentence, reply.language):
            return "no measure"
        return None if plain or ranges.keys() == {"voicing"} else "no plain reading"

    def _text_of(self, path: Path, reply: Reply, sentence: str | None) -> str:
        if sentence:
            self._measures.require_sentence(path, sentence, reply.language)
            return sentence
        heard = self._measures.words_said(path, reply.language)
        # The system's own text is better spelt than a transcript, if it is what was said.
        if reply.prediction and (written := reply.prediction.text.strip()):
            with suppress(ReplyFault):
                self._measures.require_sentence(path, written, reply.language)
                return written
        return heard

    def _usable(self, plain: PlainReading | None, text: str | None, language: str) -> Path:
        if plain is None or plain.audio is None:
            raise _PlainReadingFault("is missing")
        with _of_plain_reading():
            if text:
                self._measures.require_sentence(plain.audio, text, language, is_plain=True)
            else:
                self._measures.words_said(plain.audio, language)
        # Beside a whisper, any voice would seem loud.
        if "pitch_hz" not in self._measures.whole(plain.audio, None):
            raise _PlainReadingFault("is whispered")
        return plain.audio

    def _contrast(
        self, request: Request, ranges: Ranges, path: Path, plain: Path, text: str, language: str
    ) -> dict[str, float]:
        found = self._measures.whole(path, plain) if ranges.keys() & UNCHANGED.keys() else {}
        if ranges.keys() <= UNCHANGED.keys():
            return found
        with _of_plain_reading():
            timed = Speech(self._context.reply_audio.read(plain), self._measures.word_times(plain, text, language))
        words = self._measures.word_times(path, text, language)
        if request.word and ranges.keys() & WORD_MEASURES and not find_word(words, request.word):
            raise ReplyFault(f"does not have the word {request.word!r}")
        return found | self._measures.by_word(path, timed, words, request.word)

    def _emotion_fault(
        self, emotion_id: str, path: Path, plain: PlainReading | None, sentence: str | None, language: str
    ) -> str | None:
        def stored(file: Path) -> Stored:
            audio = self._context.reply_audio.read(file)
            return Stored(ClipRecord(id=file.name), audio, [Take(audio)])

        classifier, label = self._classifier_for(emotion_id), Label(emotion_id, "prompted")
        assert classifier
        reference = stored(self._usable(plain, sentence, language)) if plain else None
        naming = name_label(classifier, label, self._catalogue[emotion_id], stored(path), reference)
        assert naming
        if naming.named != emotion_id:
            return f"{classifier.name} hears {naming.named}"
        return None if naming.recognised else f"{classifier.name} hears that in the plain reading too"

    def _classifier_for(self, emotion_id: str) -> Classifier | None:
        """The first that counts. If any of several could pass a reply, their false alarms would add up."""
        return next((each for each in self._classifiers if each.counts_for(emotion_id)), None)

    @cached_property
    def _classifiers(self) -> list[Classifier]:
        context = self._context
        specs, models = parse_specs(context.classifiers), context.reply_audio.models
        return open_classifiers(specs, self._catalogue, models, lambda: iter(()), progress=context.progress)


@contextmanager
def _of_plain_reading() -> Iterator[None]:
    try:
        yield
    except ReplyFault as fault:
        raise _PlainReadingFault(*fault.args) from fault


def _has_place(request: Request, ranges: Ranges, sentence: str | None, language: str) -> bool:
    """Whether the sentence has room for a change, or has the word of a pause or a stress, in one place only."""
    on_word = bool(ranges.keys() & WORD_MEASURES)
    if sentence is None:
        return bool(request.word) or not on_word
    words = [Word(token.written, at, at + 1) for at, token in enumerate(words_to_time(sentence, language))]
    if not on_word:
        return len(words) >= FEWEST_WORDS_TO_CHANGE or not ranges.keys() & COURSE_MEASURES
    if (found := find_word(words, request.word or "")) is None or found.end_s - found.start_s == len(words):
        return False
    if "pause_s" in ranges and (found.end_s == len(words) or not found.end_s.is_integer()):
        return False
    return find_word([word for word in words if word.start_s >= found.end_s], found.text) is None

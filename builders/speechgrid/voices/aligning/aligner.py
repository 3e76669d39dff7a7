"""Times a take's words: eSpeak NG reads the text, and the take is matched to that reading in Whisper's encoder states.

docs/words.md has the method and its measured error.
"""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from importlib.metadata import version

import numpy as np
from numpy.typing import NDArray

from speechgrid.core.audio import Audio, Samples
from speechgrid.core.digests import digest
from speechgrid.core.errors import InputError
from speechgrid.core.models import ModelStore
from speechgrid.core.records import Word
from speechgrid.text import mandarin
from speechgrid.text.sound_alike import count_sounds, sound_distance, without_descriptions
from speechgrid.text.timed_words import words_to_time
from speechgrid.text.tokens import Token
from speechgrid.text.wording import join_words
from speechgrid.voices.aligning.warping import REACH, warp
from speechgrid.voices.local.espeak import read_evenly
from speechgrid.whisper.conversion import converted_whisper
from speechgrid.whisper.log_mel import FRAMES_PER_S, HOP, RATE_HZ
from speechgrid.whisper.model import Encoded, Whisper, is_audible, require_device, window_pieces
from speechgrid.whisper.transcriber import checkable

Mask = NDArray[np.bool_]

# Goes in cache keys. Raise it with any change to the times, or to which takes get them.
VERSION = 3
_MODEL = "base"
_LEAD_FRAMES = 20  # The encoder's first states tell of the window's edge, not of the sound.
_GAP = -1
_RUN_CHARACTERS = 140  # eSpeak misreports its words' times in a clause of several hundred.

# Levels are relative to the strong frames of the take.
_SILENT_DB, _QUIET_DB, _SOUNDING_DB, _LOUD_DB = -50, -40, -35, -15
_FLOOR_MARGIN_DB, _HIGHEST_FLOOR_DB = 3, -18
# A quiet frame fits a gap about as well as a sound fits its reading; a loud one, as well as an unrelated sound.
_GAP_COSTS = (0.4, 0.95)
_GAP_RANGE_DB = 15
_UNMARKED_GAP_COST = 2.0  # To open one where the text has no pause mark.

# Likeness is the cosine between matched states: about 0.5 for the right words, and 0.15 for others.
_LEAST_LIKENESS = 0.25
_LEAST_WORD_LIKENESS = 0.1
_SUSPECT_SHARE = 0.45
_MOST_UNWRITTEN_S = 0.12
_SURE_LOG_PROBABILITY = -4.0
_MISHEARD_SOUNDS, _MISHEARD_SHARE = 2, 0.2
_MOST_LOG_ODDS = 10.0


class AlignmentError(Exception):
    """The argument says why the words could not be timed."""


@dataclass(frozen=True, eq=False)
class _Heard:
    """Audio as frames of 10 ms: standardised states of unit length, and levels. `pieces` are by their first frame."""

    states: Samples
    level_db: Samples
    pieces: dict[int, Encoded]


@dataclass(frozen=True, eq=False)
class _Reading:
    """eSpeak's frames with a gap around each word. `owners` has each row's word, as an index, or `_GAP`."""

    states: Samples
    owners: NDArray[np.intp]


class Aligner:
    """Loads its model when it is first needed. Keep one for the life of a process."""

    def __init__(self, models: ModelStore) -> None:
        self._models = models
        # Many speakers say one script.
        self._reading = functools.lru_cache(maxsize=16)(self._read)

    def prepare(self) -> str:
        """Download and convert the model, and return a fingerprint of all that sways the times."""
        require_device(self._models.device)
        readers = [mandarin.VERSION, *map(version, ("piper-tts", "jieba", "pypinyin"))]
        return digest(VERSION, converted_whisper(_MODEL, self._models).name, self._models.device, readers)

    def align(self, audio: Audio, text: str, language: str, *, confirmed: bool = False) -> tuple[Word, ...]:
        """Raises AlignmentError if the audio does not say the text, or the language is not one that is checked.

        Words that the words check has `confirmed` are not decoded again: this smaller Whisper drops the end of a
        sentence that turns into a whisper, and would refuse the take for it.
        """
        if not checkable(language):
            raise AlignmentError(f"words cannot be aligned in {language!r}")
        if not (tokens := words_to_time(text, language)):
            raise AlignmentError("the text has no words")
        take, reading = self._heard(audio), self._reading(_spoken(tokens, language), language)
        floor_db = min(float(np.percentile(take.level_db, 5)), _HIGHEST_FLOOR_DB) + _FLOOR_MARGIN_DB
        quiet_db = max(_QUIET_DB, floor_db)
        gap_costs = np.interp(take.level_db, [quiet_db, quiet_db + _GAP_RANGE_DB], _GAP_COSTS).astype(np.float32)
        is_gap = reading.owners == _GAP
        opening_costs = np.zeros(len(is_gap), np.float32)
        opening_costs[is_gap] = [0, *(0 if token.pause else _UNMARKED_GAP_COST for token in tokens)]
        path = warp(take.states, reading.states, is_gap, opening_costs, gap_costs)
        if path is None:
            raise AlignmentError("the take ends before its text does")
        spans = _spans(reading.owners[path], len(tokens), take.level_db > quiet_db)
        suspect = _require_likeness(take, reading, path, tokens)
        _require_nothing_between(spans, take.level_db > max(_LOUD_DB, quiet_db + _FLOOR_MARGIN_DB), tokens)
        places = np.searchsorted(list(take.pieces), spans.mean(axis=1), side="right") - 1
        for place, encoded in enumerate(take.pieces.values()):
            if not confirmed and (said := list(itertools.compress(tokens, places == place))):
                self._require_same_words(encoded, said, language, suspect=bool(suspect[places == place].any()))
        # A frame is centred on its time, so it starts half a frame earlier.
        times_s = np.clip((spans - 0.5) / FRAMES_PER_S, 0, audio.duration_s).round(3).tolist()
        return tuple(Word(token.written, *span_s) for token, span_s in zip(tokens, times_s, strict=True))

    @functools.cached_property
    def _whisper(self) -> Whisper:
        return Whisper(converted_whisper(_MODEL, self._models), self._models.device)

    def _heard(self, audio: Audio) -> _Heard:
        pieces, levels_db, first = {}, [], 0
        for piece in window_pieces(audio):
            count = len(piece.samples) // HOP
            if count and is_audible(piece):
                pieces[first] = self._whisper.encode(Audio(np.pad(piece.samples, (_LEAD_FRAMES * HOP, 0)), RATE_HZ))
            power = np.convolve(np.pad(piece.samples, HOP) ** 2, np.hanning(2 * HOP), "valid")[::HOP][:count]
            levels_db.append(10 * np.log10(power + 1e-12))
            first += count
        if not pieces:
            raise AlignmentError("the take is silent")
        level_db = np.concatenate(levels_db)
        level_db -= np.percentile(level_db[level_db > level_db.max() + _SILENT_DB], 95)
        found = {first: encoded.frames()[_LEAD_FRAMES:] for first, encoded in pieces.items()}
        states = np.zeros((len(level_db), next(iter(found.values())).shape[1]), np.float32)
        for first, frames in found.items():
            states[first : first + len(frames)] = frames
        # What all of a voice's frames share is the voice. The rest is what it says.
        sounding = states[level_db > _SOUNDING_DB]
        states = (states - sounding.mean(axis=0)) / (sounding.std(axis=0) + 1e-5)
        return _Heard(states / (np.linalg.norm(states, axis=1, keepdims=True) + 1e-9), level_db, pieces)

    def _read(self, spoken: tuple[str, ...], language: str) -> _Reading:
        ends = np.cumsum([len(word) + 1 for word in spoken])
        runs = (ends - 1) * math.ceil(ends[-1] / _RUN_CHARACTERS) // ends[-1]
        words = [word for run in np.unique(runs) for word in self._read_run(np.array(spoken)[runs == run], language)]
        gap = np.zeros_like(words[0][:1])
        owners = [owner for index, word in enumerate(words) for owner in [index] * len(word) + [_GAP]]
        states = np.concatenate([gap, *(rows for word in words for rows in (word, gap))])
        return _Reading(states, np.array([_GAP, *owners]))

    def _read_run(self, spoken: Iterable[str], language: str) -> Iterator[Samples]:
        """The states of each word, less any silence after it."""
        audio, starts_s = read_evenly(list(spoken), language)
        if not is_audible(audio):
            raise AlignmentError("the text cannot be pronounced")
        heard = self._heard(audio)
        edges = np.minimum(np.rint(np.array(starts_s) * FRAMES_PER_S).astype(int), len(heard.states) - 1)
        for first, end in itertools.pairwise(edges):
            last = first + np.flatnonzero(heard.level_db[first:end] > _SILENT_DB).max(initial=0)
            # With fewer rows than the reach, a path could step over the word.
            yield heard.states[np.linspace(first, last, max(last - first + 1, REACH)).round().astype(int)]

    def _require_same_words(self, encoded: Encoded, tokens: Sequence[Token], language: str, *, suspect: bool) -> None:
        """Other words of the same shape match well: "kids are talking" for "dogs are sitting". The decoder tells.

        It also mishears, so a small difference counts only if one of the words is `suspect` by its sound too.
        """
        text = join_words((token.written + token.pause for token in tokens), language)
        if min(scores := self._whisper.score(encoded, text, language)) > _SURE_LOG_PROBABILITY:
            return
        encoded, transcript = self._whisper.decode_with_care(encoded, language)
        allowed = max(_MISHEARD_SOUNDS, 0 if suspect else _MISHEARD_SHARE * count_sounds(text, language))
        if (
            sound_distance(text, without_descriptions(transcript.text), language) > allowed
            and sum(self._whisper.score(encoded, transcript.text, language)) - sum(scores) > _MOST_LOG_ODDS
        ):
            raise AlignmentError(f"Whisper heard {transcript.text!r}")


@functools.cache
def open_aligner(models: ModelStore) -> Aligner:
    """One a process, so that its model is loaded once."""
    return Aligner(models)


def _spoken(tokens: Sequence[Token], language: str) -> tuple[str, ...]:
    """Each word as eSpeak is to read it. One before a pause sounds otherwise, so it keeps a comma."""
    words = tuple(token.spoken + "," * bool(token.pause) for token in tokens)
    if language != "zh":
        return words
    try:
        return tuple(mandarin.HAN.sub(lambda run: " ".join(mandarin.pinyin(run[0])), word) for word in words)
    except InputError as error:
        raise AlignmentError("the text has a character with no known Mandarin reading") from error


def _spans(owners: NDArray[np.intp], count: int, sounding: Mask) -> NDArray[np.intp]:
    """Each word's first frame, and the one after its last. Where no word adjoins it, it starts or ends with a sound."""
    beside = np.pad(owners, 1, constant_values=_GAP)
    spans = []
    for index in range(count):
        frames = np.flatnonzero(owners == index)
        heard = frames[sounding[frames]] if sounding[frames].any() else frames
        first = heard[0] if beside[frames[0]] == _GAP else frames[0]
        last = heard[-1] if beside[frames[-1] + 2] == _GAP else frames[-1]
        spans.append((first, last + 1))
    return np.array(spans)


def _require_likeness(take: _Heard, reading: _Reading, path: NDArray[np.intp], tokens: Sequence[Token]) -> Mask:
    """Which words fit much worse than the rest. It goes by the reading's frames, so a squeezed word counts fully."""
    rows = np.flatnonzero(reading.owners != _GAP)
    frames = np.minimum(np.searchsorted(path, rows), len(path) - 1)
    likeness = np.einsum("ij,ij->i", take.states[frames], reading.states[rows])
    if likeness.mean() < _LEAST_LIKENESS:
        raise AlignmentError("the take does not sound like its text")
    by_word = np.bincount(reading.owners[rows], likeness) / np.bincount(reading.owners[rows])
    if by_word.min() < _LEAST_WORD_LIKENESS:
        raise AlignmentError(f"the word {tokens[int(by_word.argmin())].written!r} was not found in the take")
    return by_word < _SUSPECT_SHARE * likeness.mean()


def _require_nothing_between(spans: NDArray[np.intp], loud: Mask, tokens: Sequence[Token]) -> None:
    """A cut between two words would land in whatever is there."""
    for token, end, start in zip(tokens, spans[:, 1], spans[1:, 0], strict=False):
        if loud[end:start].sum() > _MOST_UNWRITTEN_S * FRAMES_PER_S:
            raise AlignmentError(f"something that is not in the text follows the word {token.written!r}")

"""Phonemes for each word, from eSpeak NG, and their division into chunks that a model can say in one go."""

from __future__ import annotations

import functools
import re
import unicodedata
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from speechgrid.core.errors import InputError
from speechgrid.text.marks import marked_ipa
from speechgrid.text.tokens import SENTENCE_ENDS, Token

_SLACK = 12  # How many symbols longer or shorter than it is alone a word may be in its clause.
_JOIN_COST = 2.5  # In edits: a cut belongs at a space unless the words clearly say otherwise.
_BEAM = 12
_VOWELS = re.compile("[aeiouyæøœɐɑɒɔəɚɛɜɪʊʌᵻ]+")


@dataclass(frozen=True)
class Pronounced:
    """A token with its phonemes. `joined` says that the phonemiser ran it into the next word."""

    token: Token
    phonemes: str
    joined: bool = False


@functools.cache
def _espeak() -> Any:
    from piper import espeakbridge
    from piper.phonemize_espeak import ESPEAK_DATA_DIR

    espeakbridge.initialize(str(ESPEAK_DATA_DIR))
    return espeakbridge


def phonemize(text: str, espeak_voice: str) -> str:
    """IPA without punctuation."""
    _espeak().set_voice(espeak_voice)
    return _ipa(text)


def _ipa(text: str) -> str:
    clauses = " ".join(phonemes for phonemes, _, _ in _espeak().get_phonemes(text))
    without_language_flags = re.sub(r"\([^)]+\)", "", clauses)
    return " ".join(unicodedata.normalize("NFD", without_language_flags).split())


def pronounce(tokens: Sequence[Token], espeak_voice: str) -> list[Pronounced]:
    """Each token's phonemes as said in its clause. Raises InputError if a word has none."""
    _espeak().set_voice(espeak_voice)
    words: list[Pronounced] = []
    for end, token in enumerate(tokens, start=1):
        if token.pause or end == len(tokens):
            words += _pronounce_clause(tokens[len(words) : end])
    for at, token in enumerate(tokens):
        if token.sounds:
            words[at] = Pronounced(token, marked_ipa(token.sounds, espeak_voice.partition("-")[0]))
            if at:
                words[at - 1] = replace(words[at - 1], joined=False)
    return words


def require_symbols(words: Sequence[Pronounced], known: Container[str]) -> None:
    """A model passes over a symbol that it lacks, and a marked word would then not sound as it was meant to."""
    for word in words:
        if word.token.sounds and (lacking := [symbol for symbol in word.phonemes if symbol not in known]):
            raise InputError(
                f"the voice has no sound {lacking[0]!r}, for {word.token.written!r}. Mark it with another."
            )


def _pronounce_clause(tokens: Sequence[Token]) -> list[Pronounced]:
    # Context decides weak forms and homographs, but eSpeak then merges and splits words.
    # Aligning the clause with its words said one by one tells whose each phoneme is.
    alone = [_ipa(token.spoken) for token in tokens]
    if "" in alone:
        raise InputError(f"{tokens[alone.index('')].written!r} cannot be pronounced. Respell it.")
    shares = _divide(_ipa(" ".join(token.spoken for token in tokens)), alone)
    if shares is None:
        return [Pronounced(token, phonemes) for token, phonemes in zip(tokens, alone, strict=True)]
    joined = [not following.startswith(" ") for following in [*shares[1:], " "]]
    return [Pronounced(token, share.strip(), join) for token, share, join in zip(tokens, shares, joined, strict=True)]


def _divide(clause: str, alone: Sequence[str]) -> list[str] | None:
    """Cut the clause into the pieces that are most like the words said alone, or None if it is too short."""
    from rapidfuzz.distance import Levenshtein

    best: dict[int, tuple[float, tuple[str, ...]]] = {0: (0.0, ())}  # By where the last piece ends.
    for index, word in enumerate(alone):
        options = []
        for start, (cost, pieces) in best.items():
            near = range(start + max(1, len(word) - _SLACK), min(len(clause), start + len(word) + _SLACK))
            for end in [len(clause)] if index + 1 == len(alone) else near:
                piece, following = clause[start:end], clause[end : end + 1] or " "
                splits_phoneme = piece.endswith(tuple(" ˈˌ")) or following in "ːʰʲ" or unicodedata.combining(following)
                if piece and not splits_phoneme:
                    said, expected = _outline(piece), _outline(word)
                    misfit = Levenshtein.distance(said, expected) + (said[:1] != expected[:1]) / 2
                    misfit += _JOIN_COST * (following != " ")
                    options.append((cost + misfit, end, (*pieces, piece)))
        best = {end: (cost, pieces) for cost, end, pieces in reversed(sorted(options)[:_BEAM])}
    return list(best[len(clause)][1]) if len(clause) in best else None


def _outline(phonemes: str) -> str:
    """The consonants, and where the vowels are: what context changes least."""
    return _VOWELS.sub("V", re.sub("[ˈˌː ]", "", phonemes))


def chunks(words: Sequence[Pronounced], max_symbols: int, *, pack: bool) -> Iterator[Sequence[Pronounced]]:
    """Runs of words within the limit, cut at a sentence end, or else a pause, or else between words.

    With `pack`, a chunk holds as many sentences as fit; without, one. An ellipsis always ends a chunk,
    because the models run straight through it.
    """
    preferences: tuple[Callable[[str], bool], ...] = (SENTENCE_ENDS.__contains__, bool, lambda _: True)
    while words:
        fitting, size = 0, 0
        while fitting < len(words) and (size := size + len(words[fitting].phonemes) + 2) <= max_symbols:
            fitting += 1
            if (pause := words[fitting - 1].token.pause) == "…" or (pause in SENTENCE_ENDS and not pack):
                break
        if not fitting:
            raise InputError(f"{words[0].token.written[:30]!r}... is too long for one word. Break it up with spaces.")
        ends = (end for fits in preferences for end in range(fitting, 0, -1) if fits(words[end - 1].token.pause))
        end = fitting if size <= max_symbols else next(ends)
        yield words[:end]
        words = words[end:]

"""The places where a transcript departs from its script."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from speechgrid.text.sound_alike import pronunciation, sound_distance
from speechgrid.text.wording import is_unspaced, normalised_words

_MINUS = r"(?:(?<![^\s(])[-−–](?=[$£€¥]?\d))?"
_WORD = re.compile(_MINUS + r"[$£€¥]?\w+(?:(?:['’]|(?<=\d)[-–/.,:](?=\d))\w+)*%?")
_CHARACTER = re.compile(r"[A-Za-z]+|(?:(?<!\d)[-−–])?[$£€¥]?\d+(?:[.,:]\d+)*%?|\w")
_NEGATIONS = {
    "en": r"\b(not|no|never)\b",
    "zh": "[不没别]",
    "de": r"\b(nicht|nie|kein\w*)\b",
    "es": r"\b(no|nunca)\b",
    "fr": r"\b(pas|jamais)\b",
    "it": r"\b(non|mai)\b",
    "pt": r"\b(não|nunca)\b",
}


@dataclass(frozen=True)
class Doubt:
    """One run of words that differs. `amended` is the transcript of that piece with the script's words put there."""

    piece: int
    amended: str
    sounds_apart: int
    ends_script: bool


def find_doubts(script: str, transcripts: Sequence[str], language: str) -> list[Doubt] | None:
    """Compare a script with the transcripts of a take's pieces. Runs that sound alike raise no doubt.

    None if the odds must not settle it: a word was not heard at all (Whisper gives good odds to one that grammar
    calls for), a negation or a numeral differs, or a run crosses from piece to piece.
    """
    unit, space = (_CHARACTER, "") if is_unspaced(language) else (_WORD, " ")
    expected = unit.findall(script)
    heard = [(piece, word) for piece, text in enumerate(transcripts) for word in unit.finditer(text)]
    if not expected or not heard:
        return None
    expected_sounds = [pronunciation(word, language) for word in expected]
    heard_sounds = [pronunciation(word[0], language) for _, word in heard]
    matcher = SequenceMatcher(None, expected_sounds, heard_sounds, autojunk=False)
    doubts = []
    for kind, start, end, heard_start, heard_end in matcher.get_opcodes():
        wanted, run = space.join(expected[start:end]), heard[heard_start:heard_end]
        found = space.join(word[0] for _, word in run)
        if kind == "equal" or not (apart := sound_distance(wanted, found, language)):
            continue
        if not run or run[0][0] != run[-1][0] or _changes_the_facts(wanted, found, language):
            return None
        (piece, first), (_, last) = run[0], run[-1]
        amended = transcripts[piece][: first.start()] + wanted + transcripts[piece][last.end() :]
        doubts.append(Doubt(piece, " ".join(amended.split()), apart, ends_script=end == len(expected)))
    return doubts


def _changes_the_facts(wanted: str, found: str, language: str) -> bool:
    negated = {bool(re.search(_NEGATIONS[language], " ".join(normalised_words(t, language)))) for t in (wanted, found)}
    return len(negated) > 1 or any(character.isdigit() for character in wanted + found)

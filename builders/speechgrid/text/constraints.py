"""Instructions that can be checked by counting, as a `constraints` cell declares them: `words: 5; without: cold`."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import pairwise

from speechgrid.core.errors import InputError, suggest
from speechgrid.text.counted_text import CountedText
from speechgrid.text.number_words import in_digits
from speechgrid.text.wording import is_unspaced

_RANGE = re.compile(r"(\d{1,6})(?:-(\d{1,6})|(\+))?")
_TIMES = re.compile(r"(.*\w.*) x(\S+)")
_FORMS = {
    "count": "a number or a range, such as 5, 8-12 or 15+",
    "phrases": "words with commas between them, such as `white, cold`",
    "phrase": "one phrase, or several with / between them",
    "times": "a phrase and a count, such as `please x3`",
    "nothing": "no value",
}


def _fits(count: int, wanted: str) -> bool:
    low, _, high = wanted.rstrip("+").partition("-")
    return int(low) <= count and (wanted.endswith("+") or count <= int(high or low))


def _phrases(value: str) -> list[str]:
    return [phrase.strip() for phrase in re.split("[,，、]", value)]


def _in_order(text: CountedText, value: str) -> bool:
    at = -1
    for phrase in _phrases(value):
        if (at := next((place for place in text.places(phrase) if place > at), -1)) < 0:
            return False
    return True


def _times(text: CountedText, value: str) -> bool:
    phrase, _, count = value.rpartition(" x")
    return _fits(len(text.places(phrase)), count)


@dataclass(frozen=True)
class _Rule:
    takes: str
    holds: Callable[[CountedText, str], bool]
    needs_punctuation: bool = False


def _by_sentence(takes: str, holds: Callable[[list[CountedText], str], bool]) -> _Rule:
    # A reply of signs alone, such as "+", is read as words but has no sentence.
    return _Rule(
        takes, lambda text, value: bool(text.sentences) and holds(text.sentences, value), needs_punctuation=True
    )


_RULES = {
    "words": _Rule("count", lambda text, value: any(_fits(count, value) for count in text.word_counts)),
    "characters": _Rule("count", lambda text, value: _fits(len("".join(text.written_words)), value)),
    "items": _Rule("count", lambda text, value: _fits(len(text.items), value), needs_punctuation=True),
    "contains": _Rule("phrases", lambda text, value: all(map(text.places, _phrases(value)))),
    "about": _Rule("phrases", lambda text, value: any(map(text.places, _phrases(value)))),
    "without": _Rule("phrases", lambda text, value: not any(map(text.places, _phrases(value)))),
    "in order": _Rule("phrases", _in_order),
    "repeats": _Rule("times", _times),
    "only": _Rule("phrase", CountedText.is_only),
    "starts": _Rule("phrase", lambda text, value: 0 in text.places(value)),
    "ends": _Rule("phrase", CountedText.ends_with),
    "ends as it starts": _Rule("nothing", lambda text, _: len(text.words) > 1 and text.words[0] == text.words[-1]),
    "alliterates": _Rule("nothing", lambda text, _: len({word[0] for word in text.written_words}) == 1),
    "said twice": _Rule("nothing", lambda text, _: text.words == text.words[: len(text.words) // 2] * 2),
    "each word twice": _Rule("nothing", lambda text, _: all(text.words.count(word) % 2 == 0 for word in {*text.words})),
    "alphabetical": _Rule("nothing", lambda text, _: text.items == sorted(text.items), needs_punctuation=True),
    "initials": _Rule(
        "phrase", lambda text, value: "".join(line[0] for line in text.lines) == value.lower(), needs_punctuation=True
    ),
    "sentences": _by_sentence("count", lambda parts, value: _fits(len(parts), value)),
    "words per sentence": _by_sentence(
        "count", lambda parts, value: all(_fits(p.word_counts[0], value) for p in parts)
    ),
    "sentences shorten": _by_sentence(
        "nothing", lambda parts, _: all(a.word_counts[0] > b.word_counts[0] for a, b in pairwise(parts))
    ),
    "ends with a question": _by_sentence("nothing", lambda parts, _: parts[-1].is_question),
    "only questions": _by_sentence("nothing", lambda parts, _: all(part.is_question for part in parts)),
}


@dataclass(frozen=True)
class Constraint:
    name: str
    value: str = ""

    def __str__(self) -> str:
        return f"{self.name}: {self.value}" if self.value else self.name

    def is_met(self, text: CountedText) -> bool | None:
        """None where it rests on punctuation, and that is a transcriber's. An empty reply meets nothing."""
        rule = _RULES[self.name]
        if not text.words:
            return False
        return None if rule.needs_punctuation and text.is_transcribed else rule.holds(text, self.value)


def names_a_rule(cell: str) -> bool:
    """Whether the cell is meant as rules, though it may misspell one. Any other cell is the author's own note."""
    counting = [name for name, rule in _RULES.items() if rule.takes == "count"]
    return any(
        (name in _RULES and _is_valid(_RULES[name].takes, value))
        or (get_close_matches(name, counting, cutoff=0.8) and re.search(r"\d", in_digits(value)))
        for name, value in _entries(cell)
    )


def _entries(cell: str) -> list[tuple[str, str]]:
    entries = (entry.replace("：", ":").partition(":") for entry in filter(str.strip, re.split("[;；\n]", cell)))
    return [(" ".join(name.lower().split()), " ".join(value.split())) for name, _, value in entries]


def parse_constraints(cell: str, language: str) -> list[Constraint]:
    """Empty for a cell that names no rule. Raises InputError, without a place, for one that is malformed."""
    constraints = []
    for name, value in _entries(cell) if names_a_rule(cell) else ():
        if name not in _RULES:
            advice = suggest(name, _RULES) or f" The rules are: {', '.join(_RULES)}."
            raise InputError(f"`constraints` has no rule {name[:40]!r}. Write `rule: value; rule: value`.{advice}")
        if not _is_valid(_RULES[name].takes, value):
            raise InputError(f"in `constraints`, `{name}` takes {_FORMS[_RULES[name].takes]}, not {value[:40]!r}.")
        if name.startswith("words") and is_unspaced(language):
            raise InputError(f"in `constraints`, `{name}` cannot be counted in {language!r}. Use `characters`.")
        constraints.append(Constraint(name, value))
    return constraints


def _is_valid(takes: str, value: str) -> bool:
    if takes == "nothing":
        return not value
    if takes == "count":
        found = _RANGE.fullmatch(value)
        return found is not None and int(found[1]) <= int(found[2] or found[1])
    if takes == "times":
        found = _TIMES.fullmatch(value)
        return found is not None and _is_valid("count", found[2])
    phrases = _phrases(value) if takes == "phrases" else [value]
    # A colon is the next rule, without its semicolon.
    return ":" not in value and all(re.search(r"\w", form) for phrase in phrases for form in phrase.split("/"))

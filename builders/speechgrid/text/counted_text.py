"""A reply as the words, sentences and items that an instruction counts."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property

import regex

from speechgrid.text.wording import is_unspaced, normalised_words

_WORD = regex.compile(r"[\p{L}\p{M}\d]+(?:(?:['’-]|(?<=\d)[.,:](?=\d)|(?<=\b\p{L})\.(?=\p{L}\b))[\p{L}\p{M}\d]+)*")
_LIST_MARKER = re.compile(r"(?m)^[ \t]*(?:\d{1,2}[.)]|[-*•])[ \t]+(?=[^\W\d]|[*\"])")
_SENTENCE_END = regex.compile(
    r"(?<=[。！？])|(?<=[.!?][\"”’')*]?)(?<!\b(?:Mrs?|Ms|Dr|St|Prof|vs|\p{L}\.\p{L})\.)\s+(?!\p{Ll})"
    r"|(?<![,;\s])[ \t]*\n"
)


@dataclass(frozen=True)
class CountedText:
    """Phrases match whatever their case and punctuation, with numbers in words or digits.

    In a phrase, `/` separates alternatives, and a final `*` stands for any ending.
    """

    text: str
    language: str
    is_transcribed: bool = False

    @cached_property
    def _body(self) -> str:
        return _LIST_MARKER.sub("", self.text)

    @cached_property
    def words(self) -> list[str]:
        """For matching: "I'm" is "i am", and "21" is "twenty one"."""
        return self._normalised(self._body)

    @cached_property
    def written_words(self) -> list[str]:
        """For counting: "I'm" and "twenty-one" are one word each."""
        return list(_WORD.findall(self._body.lower()))

    @property
    def word_counts(self) -> list[int]:
        """A transcriber chooses the hyphens and the digits, so a transcript is also counted as it sounds."""
        said = [word if "'" in word else " ".join(self._normalised(word)) for word in self.written_words]
        return [len(self.written_words), *[len(" ".join(said).split())] * self.is_transcribed]

    @cached_property
    def sentences(self) -> list[CountedText]:
        return [CountedText(part, self.language) for part in _SENTENCE_END.split(self._body) if _WORD.search(part)]

    @cached_property
    def items(self) -> list[str]:
        """The entries of a list, after any introduction that ends in a colon."""
        marked = [line for line in self.text.splitlines() if _LIST_MARKER.match(line)]
        body = re.split("[:：]", self._body, maxsplit=1)[-1]
        # "Sure!" and "Hope that helps!" are no entries of the list beside them.
        if len(listing := [part for part in _SENTENCE_END.split(body) if re.search("[,，、]", part)]) == 1:
            body = listing[0] if "\n" not in body.strip() else body
        parts = marked or re.split(r"[,;，、；。\n]|\. |\b(?:and|or)\b", body)
        entries = (" ".join(_WORD.findall(_LIST_MARKER.sub("", part).lower())) for part in parts)
        return [re.sub("^(?:an?|the) ", "", entry) for entry in entries if entry]

    @property
    def lines(self) -> list[str]:
        """Verse that is written on one line has its lines between commas or full stops."""
        parts = self._body.strip().splitlines()
        parts = parts if len(parts) > 1 else re.split("[,.;/，。]", self._body)
        return [" ".join(words) for part in parts if (words := _WORD.findall(part.lower()))]

    @property
    def is_question(self) -> bool:
        return self.text.rstrip("\"”’')* \n").endswith(("?", "？"))

    def places(self, phrase: str) -> list[int]:
        """The index of the first word, wherever the phrase occurs."""
        return sorted({start for start, _ in self._spans(phrase)})

    def ends_with(self, phrase: str) -> bool:
        return any(end == len(self.words) for _, end in self._spans(phrase))

    def is_only(self, phrase: str) -> bool:
        return (0, len(self.words)) in self._spans(phrase)

    def _spans(self, phrase: str) -> list[tuple[int, int]]:
        spans = []
        for form in phrase.split("/"):
            *leading, last = self._normalised(form) or [""]
            is_prefix = form.rstrip().endswith("*")
            for at in range(len(leading), len(self.words)):
                fits = self.words[at].startswith(last) if is_prefix else self.words[at] == last
                if fits and self.words[at - len(leading) : at] == leading:
                    spans.append((at - len(leading), at + 1))
        return spans

    def _normalised(self, text: str) -> list[str]:
        # "The elephant's ears" has the word elephant.
        words = normalised_words(re.sub(r"(?i)(?<!\blet)['’]s\b", " is", text), self.language)
        return list("".join(words)) if is_unspaced(self.language) else words

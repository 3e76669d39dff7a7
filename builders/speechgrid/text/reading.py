"""Rules that read numbers, money, times and abbreviations in languages written with spaces."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from speechgrid.text import numerals

# A pattern, and what is said for its match. \L<NAME> matches any entry of that list in reading.yaml, longest first.
Rewrite = tuple[str, Callable[[Any], str]]
_WORD_END = r"(?![\p{L}\d])"
_CURRENCY = r"(?P<sign>\L<money>)"


class _Reader:
    def __init__(self, language: str) -> None:
        self.words = numerals.language_words(language)
        point = "," if self.words.get("decimal_comma") else "."
        thousands = r"[. ]" if language == "fr" else r"\." if point == "," else ","
        # Two-digit groups are the Indian way, as in 1,50,000.
        leading = rf"[1-9]\d{{0,2}}(?:{thousands}\d{{2}})*"
        self.pattern = numerals.number_pattern(thousands, f"[.{point}]", leading)

    def spell(self, number: int, form: str = "cardinal") -> str:
        return numerals.spell(number, self.words.get("numbers"), form)

    def digits(self, text: str) -> str:
        return numerals.spell_digits(text, self.words.get("numbers"))

    def number(self, match: Any) -> str:
        whole = re.sub(r"\D", "", match["whole"])
        is_code = whole.startswith("0") or len(whole) > numerals.MAX_NUMBER_DIGITS
        said = self.digits(whole) if is_code else self.spell(int(whole))
        return f"{said} {self.words['point']} {self.digits(match['fraction'])}" if match["fraction"] else said

    def quantity(self, match: Any) -> str:
        said = [self.words["minus"]] * bool(match["minus"]) + [self.number(match)]
        if match["unit"]:
            said.append(self.words["units"][match["unit"]][match["whole"] != "1" or bool(match["fraction"])])
        return " ".join(said)

    def money(self, match: Any) -> str:
        names, scale = self.words["money"][match["sign"]], match.groupdict().get("scale")
        whole, cents = re.sub(r"\D", "", match["whole"]), match["fraction"] or ""
        if scale or len(cents) > 2 or len(whole) > numerals.MAX_NUMBER_DIGITS or (cents and len(names) == 2):
            scale = {"k": "thousand", "K": "thousand", "M": "million", "B": "billion"}.get(scale or "", scale)
            return " ".join(filter(None, (self.number(match), scale, names[1])))
        amounts = zip((int(whole), int(cents.ljust(2, "0"))), names[::2], names[1::2], strict=False)
        said = [one if count == 1 else f"{self.spell(count)} {many}" for count, one, many in amounts if count]
        return f" {self.words['and']} ".join(said) or f"{self.spell(0)} {names[1]}"

    def time(self, match: Any) -> str:
        hour, minute = int(match["hour"]), int(match["minute"] or 0)
        said = self.words.get("one_o_clock", self.spell(1)) if hour == 1 else self.spell(hour)
        return self.words["time"][minute == 0].format(hour=said, minute=self.spell(minute))

    def rules(self) -> list[Rewrite]:
        words, number = self.words, self.pattern
        suffix = rf"(?: {words['time_suffix']}{_WORD_END})?" if "time_suffix" in words else ""
        unit = rf"(?: ?(?P<unit>\L<units>){_WORD_END})?"
        return [
            (rf"{_CURRENCY} ?{number}", self.money),
            (rf"{number} ?{_CURRENCY}(?!\d)", self.money),
            (rf"(?P<hour>[01]?\d|2[0-4])[:h](?P<minute>[0-5]\d)(?!\d){suffix}", self.time),
            (r"\d{2,4}(?:-\d{2,4}){2,}(?!\d)|\d{3}-\d{4}(?!\d)", lambda match: self.digits(match[0])),
            (r"(?<=\d)[-–~](?=\p{Sc}?\d)", lambda _: words["range"]),
            (r"(?<=\d)\.(?=\d)|(?<!\S)\.(?=\d)", lambda _: words["point"]),
            (rf"(?P<minus>(?<![^\s(=])[-−])?{number}{unit}", self.quantity),
        ]


class _EnglishReader(_Reader):
    def time(self, match: Any) -> str:
        hour, minute = int(match["hour"]), int(match["minute"])
        if minute:
            return f"{self.spell(hour)} {numerals.spell_minutes(minute, 'en')}"
        if re.match(r" ?([ap]\.?m|o['’]clock)\b", match.string[match.end() :], re.IGNORECASE):
            return self.spell(hour)
        return super().time(match) if 1 <= hour <= 12 else f"{self.spell(hour)} hundred"

    def date(self, match: Any) -> str:
        month = self.words["months"][int(match[2]) - 1]
        return f"{month} {self.spell(int(match[3]), 'ordinal')} {self.spell(int(match[1]), 'year')}"

    def fraction(self, match: Any) -> str:
        above, below = int(match[1]), int(match[2])
        if above >= below:
            return f"{self.spell(above)} over {self.spell(below)}"
        name = {2: "half", 4: "quarter"}.get(below) or self.spell(below, "ordinal")
        return f"{self.spell(above)} {name}{'s' * (above > 1)}"

    def decade(self, match: Any) -> str:
        return re.sub("y$", "ie", self.spell(int(match[1]), "year")) + "s"

    def rules(self) -> list[Rewrite]:
        scale = rf"(?: (?P<scale>thousand|[mb]illion|trillion)|(?P<scale>[kKMB])){_WORD_END}"
        not_a_year = rf"(?![\p{{L}}\d]|[.,]\d| ?(?:\L<units>|\L<money>){_WORD_END})"
        return [
            (rf"{_CURRENCY} ?{self.pattern}{scale}", self.money),
            (r"([12]\d{3})-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])(?!\d)", self.date),
            (rf"(\d{{1,9}})(?:st|nd|rd|th){_WORD_END}", lambda match: self.spell(int(match[1]), "ordinal")),
            (r"(?<=\L<months> )[1-3]?\d(?![\p{L}\d%]|[:.,]\d)", lambda match: self.spell(int(match[0]), "ordinal")),
            (rf"((?:1\d|20)?\d0)['’]?s{_WORD_END}", self.decade),
            (rf"(?:1[5-9]|20)\d\d{not_a_year}", lambda match: self.spell(int(match[0]), "year")),
            (r"(?<!/)([1-9])/([2-9]|10)(?![\d/])", self.fraction),
            (rf"(?<=\d ?)(?i:([ap])m){_WORD_END}", lambda match: f"{match[1].lower()}.m."),
            (r"#(?=\d)|No\.(?= ?\d)", lambda _: "number"),
            (r"St\.(?= \p{Lu})", lambda _: "Saint"),
            (r"(?<=\d ?)[*x](?= ?\d)", lambda _: "times"),
            (r"(?<=\d )-(?= \d)|−", lambda _: "minus"),
            *super().rules(),
        ]


def rules(language: str) -> list[Rewrite]:
    """The language's rules, most specific first. Without any, numbers are left for the engine to read."""
    if not numerals.language_words(language):
        return [(r"\d+(?:[.,:]\d+)*", lambda match: match[0])]
    return (_EnglishReader if language == "en" else _Reader)(language).rules()

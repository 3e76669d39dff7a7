"""Rules that read numbers, money, dates and times in languages written with spaces."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from speechgrid.text import numerals


class Reading(NamedTuple):
    """What a voice says for a span, and the `others` that a person or a transcript may mean by it.

    It is `guessed` if the span may as well call for another reading, and the words around it do not settle which.
    """

    said: str
    others: tuple[str, ...] = ()
    guessed: bool = False
    sounds: str = ""  # In IPA, where the spelling would mislead the voice.


# A pattern, and what is said for its match. \L<NAME> matches any entry of that list in reading.yaml, longest first.
Rewrite = tuple[str, Callable[[Any], str | Reading]]
WORD_END = r"(?![\p{L}\d])"
CURRENCY = r"(?P<sign>\L<money>)"
MINUS = r"""(?P<minus>(?<![^\s(\[=:"“])[-−–])?"""
DAY = r"(?:0?[1-9]|[12]\d|3[01])"
_ROMAN = r"(?=[IVX]{2})X{0,3}(?:IX|IV|V?I{0,3})"


def before(match: Any, pattern: str) -> bool:
    """Whether the text that leads up to the match ends so, in any case."""
    leading = match.string[max(0, match.start() - 40) : match.start()]
    return bool(re.search(rf"(?i)(?:{pattern})$", leading.replace("’", "'")))


def after(match: Any, pattern: str) -> bool:
    return bool(re.compile(pattern).match(match.string, match.end()))


class Reader:
    def __init__(self, language: str) -> None:
        self.words = numerals.language_words(language)
        point = "," if self.words.get("decimal_comma") else "."
        thousands = r"[. ]" if language == "fr" else r"\." if point == "," else ","
        # Two-digit groups are the Indian way, as in 1,50,000.
        leading = rf"[1-9]\d{{0,2}}(?:{thousands}\d{{2}})*"
        self.pattern = numerals.number_pattern(thousands, f"[.{point}]", leading)

    def spell(self, number: int | str, form: str = "cardinal") -> str:
        return numerals.spell(number, self.words.get("numbers"), form)

    def digits(self, text: str) -> str:
        return numerals.spell_digits(text, self.words.get("numbers"))

    def follows(self, match: Any, listed: str) -> bool:
        """Whether the word before the match is in that list of reading.yaml."""
        return listed in self.words and before(match, rf"\b(?:{'|'.join(self.words[listed])})[ -]")

    def number(self, match: Any) -> str:
        whole = re.sub(r"\D", "", match["whole"])
        said = self.digits(whole) if whole.startswith("0") else self.spell(whole)
        return f"{said} {self.words['point']} {self.digits(match['fraction'])}" if match["fraction"] else said

    def integers(self, digits: str) -> tuple[str, ...]:
        """The ways in which bare digits are said: as a number, a code or a day."""
        return self.spell(digits), self.digits(digits), *[self.spell(digits, "ordinal")] * (len(digits) <= 2)

    def signed(self, match: Any, ways: list[str], guessed: bool = False) -> Reading:
        signs = self.words["minus"] if match["minus"] else [""]
        said, *others = (f"{sign} {way}".strip() for sign in signs for way in ways)
        return Reading(said, tuple(others), guessed)

    def quantity(self, match: Any) -> Reading:
        number, whole, fraction = self.number(match), match["whole"], match["fraction"] or ""
        if unit := match["unit"]:
            name = self.words["units"][unit][whole != "1" or bool(fraction)]
            abbreviated = [f"{number} {unit}"] * unit.isalpha()
            return self.signed(match, [f"{number} {name}", *abbreviated], unit in self.words.get("unsure", ()))
        ways = [number]
        if whole.isdigit() and len(whole) <= 2 and len(fraction) == 2:
            ways += self.times(int(whole), int(fraction))
        elif whole.isdigit() and not fraction:
            ways += self.integers(whole)
        return self.signed(match, ways, self.is_unclear(match))

    def is_unclear(self, match: Any) -> bool:
        """Letters or more digits cling to the number, it may be a code, or its word would agree with a noun."""
        is_code = match[0].isdigit() and len(match[0]) > 6 and not re.match(r"0|\d+000$", match[0])
        agrees = bool(self.words.get("agrees")) and match[0] == "1" and after(match, r" [^\W\d]")
        return is_code or agrees or after(match, r"(?i)(?![ap]\.?m\b|x\d)[a-zº°ª]|[,:/'\"′]\d| \d{3}\b")

    def money(self, match: Any) -> Reading:
        names, scale = self.words["money"][match["sign"]], match.groupdict().get("scale")
        whole, cents = re.sub(r"\D", "", match["whole"]), match["fraction"] or ""
        guessed = match["sign"] in self.words.get("unsure", ()) or after(match, "[A-Za-z]")
        if scale or len(cents) > 2 or len(whole) > numerals.MAX_NUMBER_DIGITS or (cents and len(names) == 2):
            amount = " ".join(filter(None, (self.number(match), self.words.get("scales", {}).get(scale))))
            return self.signed(match, [f"{amount} {names[1]}", f"{amount} {names[0].split()[-1]}"], guessed)
        counts = int(whole), int(cents.ljust(2, "0"))
        amounts = zip(counts, names[::2], names[1::2], strict=False)
        said = [one if count == 1 else f"{self.spell(count)} {many}" for count, one, many in amounts if count]
        ways = [f" {self.words['and']} ".join(said) or f"{self.spell(0)} {names[1]}"]
        if len(said) == 2:
            ways += [" ".join(said), f"{said[0]} {self.spell(counts[1])}", " ".join(map(self.spell, counts))]
        elif not counts[1]:  # As in "a five dollar bill".
            ways.append(f"{self.spell(whole)} {names[0].split()[-1]}")
        if other := self.words.get("also_money", {}).get(match["sign"]):
            ways.append(f"{self.number(match)} {other}")
        return self.signed(match, ways, guessed)

    def times(self, hour: int, minute: int) -> list[str]:
        said = self.words.get("one_o_clock", self.spell(1)) if hour == 1 else self.spell(hour)
        bare = f"{said} {self.spell(minute)}" if minute else said
        return [self.words["time"][minute == 0].format(hour=said, minute=self.spell(minute)), bare]

    def time(self, match: Any) -> Reading:
        said, *others = self.times(int(match["hour"]), int(match["minute"]))
        return Reading(said, tuple(others), after(match, r":\d"))

    def day(self, match: Any, day: int) -> str:
        """Where days are ordinals, the word before decides the ending."""
        if "ordinal_days" not in self.words:
            return self.words.get("first_day", self.spell(1)) if day == 1 else self.spell(day)
        endings = self.words["ordinal_days"].items()
        return self.spell(day, "ordinal") + next((e for word, e in endings if before(match, rf"\b{word} ")), "r")

    def date(self, match: Any) -> Reading:
        day, month = self.day(match, int(match["day"])), self.words["months"][int(match["month"]) - 1]
        said = self.words["date"].format(day=day, month=month, year=self.spell(match["year"], "year"))
        in_numbers = f"{day} {self.day(match, int(match['month']))} {self.spell(match['year'], 'year')}"
        return Reading(said, (in_numbers,))

    def dotted(self, match: Any) -> Reading:
        """A version or an address, such as 3.10.2."""
        point, groups = f" {self.words['point']} ", match[0].split(".")
        said = point.join(self.digits(group) if group.startswith("0") else self.spell(group) for group in groups)
        others = (point.join(map(self.digits, groups)), said.replace(point, " dot "), said.replace(point, " "))
        return Reading(said, others, not before(match, r"\b(?:v|version|release|section) ?"))

    def code(self, match: Any, *, guessed: bool = False) -> Reading:
        """A telephone or serial number."""
        plus = f"{self.words['symbols']['+']} " * match[0].startswith("+")
        groups = re.findall(r"\d+", match[0])
        others = self.integers(groups[0]) if len(groups) == 1 else (" ".join(map(self.spell, groups)),)
        return Reading(plus + self.digits(match[0]), others, guessed)

    def seven_digits(self, match: Any) -> Reading:
        """500-1000 is a range, and 555-0134 a telephone number."""
        low, high = match[0].split("-")
        as_range = f"{self.spell(low)} {self.words['range']} {self.spell(high)}"
        if high.startswith("0"):
            return self.code(match)
        if low.endswith("0") and high.endswith("0") and not self.follows(match, "before_codes"):
            return Reading(as_range, (self.digits(match[0]),))
        return Reading(self.digits(match[0]), (as_range,), guessed=True)

    def dash(self, match: Any) -> Reading:
        """Between two numbers it is a range, a minus sign, or nothing, as in a score."""
        to, minus, text = self.words["range"], self.words["minus"][0], match.string
        if after(match, r" ?[\d.,]+ ?[=+×*÷]") or before(match, r"[=+×*÷] ?[\d.,]+ ?"):
            return Reading(minus, (to,))
        left = re.search(f"{self.pattern} ?$", text[max(0, match.start() - 20) : match.start()])
        right = re.match(f" ?{self.pattern}", text[match.end() : match.end() + 20])
        if not (left and right) or after(match, r" ?\d+(?::\d\d| ?(?i:[ap]\.?m)\b)"):
            return Reading(to, ("",))
        low, high = (float(re.sub(r"\D", "", n["whole"]) + "." + (n["fraction"] or "")) for n in (left, right))
        may_be_minus = match[0] == "-" and before(match, " ")
        return Reading(minus if may_be_minus and low >= high else to, ("", to, minus), may_be_minus or low >= high)

    def number_rules(self) -> list[Rewrite]:
        words, number = self.words, self.pattern
        suffix = rf" {words['time_suffix']}{WORD_END}" if "time_suffix" in words else "(?!)"
        hour = r"(?P<hour>[01]?\d|2[0-4])"
        ends_amount = r"(?:\d|\d ?(?:\L<units>|\L<money>|(?i:[ap]\.?m\.?)))"
        return [
            (rf"{MINUS}{CURRENCY} ?(?P<minus>[-−])?{number}", self.money),
            (rf"{MINUS}{number} ?{CURRENCY}(?!\d)", self.money),
            (rf"{hour}[:h](?P<minute>[0-5]\d)(?!\d)(?:{suffix})?|{hour}\.(?P<minute>[0-5]\d){suffix}", self.time),
            (r"(?:1[-.])?(?:\(\d{3}\) ?|\d{3}[-.])\d{3}[-.]\d{4}(?!\d)", self.code),
            (r"(?:\+\d{1,3}|\(?0\d{1,4}\)?)(?:[ -]\d{2,8}){2,}(?!\d)", self.code),
            (r"\d{1,4}(?:-\d{1,4}){2,}(?!\d)|\d{3} \d{3} \d{4}(?!\d)", lambda match: self.code(match, guessed=True)),
            (r"\d{3}-\d{4}(?![\d.,]?\d)", self.seven_digits),
            (rf"(?<={ends_amount})[-–~](?=\p{{Sc}}?\d)|(?<={ends_amount} )[-–](?= \p{{Sc}}?\d)", self.dash),
            (r"(?![1-9]\d{0,2}(?:\.\d{3})+(?![\d.]?\d))\d+(?:\.\d+){2,}", self.dotted),
            (rf"(?<![^\s(=]){MINUS}\.(\d+)", lambda m: self.signed(m, [f"{words['point']} {self.digits(m[2])}"])),
            (r"(?<=\d)\.(?=\d)", lambda _: words["point"]),
            (rf"{MINUS}{number}(?: ?(?P<unit>\L<units>){WORD_END}(?!['’.]\p{{L}}))?", self.quantity),
        ]

    def rules(self) -> list[Rewrite]:
        rules: list[Rewrite] = []
        if "date" in self.words:
            month_and_year = r"(?P<month>0?[1-9]|1[0-2])(?P=gap)(?P<year>[12]\d{3})(?!\d)"
            rules.append((rf"(?P<day>{DAY})(?P<gap>[./-]){month_and_year}", self.date))
        if "ordinal_days" in self.words:
            rules += [
                (rf"({DAY})\.(?= ?\L<months>)", lambda m: Reading(self.day(m, int(m[1])), self.integers(m[1]))),
                # "im 3. Stock". After any other word, the stop may end a sentence.
                (
                    r"(?<=\b(?i:\L<ordinal_days>) )(\d{1,2})\.(?= \p{L})",
                    lambda m: Reading(self.day(m, int(m[1])), self.integers(m[1]), guessed=True),
                ),
            ]
        return [*rules, *self.number_rules(), _ROMAN_NUMERAL]


# These two are left for the engine to read.
_DIGITS: Rewrite = (r"\d+(?:[.,:]\d+)*", lambda m: Reading(m[0], guessed=not m[0].isdigit() or after(m, r"[-–/]\d")))
_ROMAN_NUMERAL: Rewrite = (rf"{_ROMAN}e?{WORD_END}", lambda match: Reading(match[0], guessed=True))


def rules(language: str) -> list[Rewrite]:
    """The language's rules, most specific first. Without any, numbers are left for the engine to read."""
    return Reader(language).rules() if numerals.language_words(language) else [_DIGITS, _ROMAN_NUMERAL]

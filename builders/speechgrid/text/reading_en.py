"""Rules that read English: its years, dates and fractions, and the words whose spelling does not say how they sound."""

from __future__ import annotations

import re
from typing import Any

import roman

from speechgrid.text import numerals
from speechgrid.text.reading import CURRENCY, DAY, MINUS, WORD_END, Reader, Reading, Rewrite, after, before

_PLURAL = r" (?:people|men|women|children|feet|(?!(?:was|is|has|as|his|this|its|does)\b)[a-z]+[^\Wsu]s)\b"
_CAPITALS = r"\p{Lu}[\p{Lu}'’-]*"
_SENTENCE_START = r"""(?:^|[.!?…:"“] ?)"""


class EnglishReader(Reader):
    def __init__(self) -> None:
        super().__init__("en")

    def integers(self, digits: str) -> tuple[str, ...]:
        ways = (*super().integers(digits), self.digits(digits).replace("zero", "oh"))
        if len(digits) not in (3, 4):
            return ways
        # Years, room numbers, and times without their colon.
        last = numerals.spell_minutes(digits[-2:], "en") if int(digits[-2:]) else "hundred"
        return *ways, f"{self.spell(digits[:-2])} {last}"

    def code(self, match: Any, *, guessed: bool = False) -> Reading:
        said, others = super().code(match)[:2]
        hundreds = re.sub(r"^(one )?eight zero zero", r"\1eight hundred", said)
        return Reading(
            said, (*others, *(w.replace("zero", o) for w in (said, hundreds) for o in ("zero", "oh"))), guessed
        )

    def is_unclear(self, match: Any) -> bool:
        # As in "Denver, CO 80202".
        is_named = len(match[0]) >= 5 and match[0].isdigit() and before(match, r"\w,? (?-i:[A-Z])\w+ ")
        has_unit_letter = after(match, r" [b-hj-wyz]\b(?![.'’]\w)")
        return super().is_unclear(match) or has_unit_letter or (is_named and not after(match, _PLURAL))

    def times(self, hour: int, minute: int) -> list[str]:
        said = self.spell(hour)
        if minute:
            return [f"{said} {numerals.spell_minutes(minute, 'en')}"]
        on_the_hour = [f"{said} o'clock", f"{said} hundred"]
        return [*(on_the_hour if 1 <= hour <= 12 else on_the_hour[::-1]), said]

    def time(self, match: Any) -> Reading:
        said, others, guessed = super().time(match)[:3]
        if match["minute"] == "00" and after(match, r"(?i) ?([ap]\.?m|o['’]clock)\b"):
            return Reading(others[-1], (said,))
        as_score = f"{self.spell(match['hour'])} to {self.spell(match['minute'])}"
        if before(match, r"\b(?:score|won|lost|ratio|odds)(?: was| is| of)? "):
            return Reading(as_score, (said,), guessed=True)
        return Reading(said, (*others, as_score), guessed)

    def calendar_day(self, month: str, day: str, year: str | None, *, guessed: bool = False) -> Reading:
        name, nth = self.words["months"][int(month) - 1], self.spell(day, "ordinal")
        ways = (f"{name} {nth}", f"{name} {self.spell(day)}", f"{name} the {nth}", f"the {nth} of {name}")
        years = [""]
        if year:
            years = (
                [self.spell(year, "year"), self.spell(year)] if len(year) == 4 else [numerals.spell_minutes(year, "en")]
            )
        said, *others = (f"{way} {each}".strip() for each in years for way in ways)
        return Reading(said, tuple(others), guessed)

    def date(self, match: Any) -> Reading:
        """The month comes first, unless it cannot."""
        first, second, year = match["first"], match["second"], match.groupdict().get("year")
        if int(first) > 12:
            return self.calendar_day(second, first, year, guessed=not year)
        said, others = self.calendar_day(first, second, year)[:2]
        if int(second) > 12 or int(first) == int(second):
            return Reading(said, others, guessed=not year)
        swapped = self.calendar_day(second, first, year)
        return Reading(said, (*others, swapped.said, *swapped.others), guessed=True)

    def day_of_month(self, match: Any) -> Reading:
        nth = self.spell(match[0], "ordinal")
        said = f"{nth} of" if before(match, r"\bthe ") else f"the {nth} of"
        return Reading(said, (f"{nth} of", *self.integers(match[0])), guessed=after(match, r" (?:May|March) [a-z]"))

    def fraction_words(self, above: int, below: int) -> str:
        name = {2: "half", 4: "quarter"}.get(below) or self.spell(below, "ordinal").removeprefix("one ")
        return f"{self.spell(above)} {name}{'s' * (above > 1)}".replace("halfs", "halves")

    def mixed_number(self, match: Any) -> Reading:
        part = self.words["symbols"].get(match["sign"]) or self.fraction_words(int(match["above"]), int(match["below"]))
        ways = (re.sub("^one (?!e)", "a ", part), part, part.replace("quarter", "fourth"))
        return self.signed(match, [f"{self.spell(match['whole'])} and {way}" for way in ways])

    def slashed(self, match: Any) -> Reading:
        """3/4 is a fraction, 3/15 may be a date, and 24/7 is neither."""
        above, below = int(match["first"]), int(match["second"])
        plain = tuple(f"{self.spell(above)} {joint}{self.spell(below)}" for joint in ("over ", "", "slash ", "out of "))
        is_proper = 0 < above < below and not match[0].startswith("0")
        is_usual = is_proper and (below <= 10 or below in (16, 32, 64, 100))
        could_be_date = 1 <= min(above, below) <= 12 and max(above, below) <= 31
        if could_be_date and self.follows(match, "before_dates") and not (is_usual and after(match, " of ")):
            date = self.date(match)
            return Reading(date.said, (*date.others, *plain), guessed=True)
        if match[0] in ("24/7", "50/50", "20/20", "9/11"):
            return Reading(plain[1], plain)
        if not is_proper:
            return self.signed(match, list(plain), guessed=True)
        said = self.fraction_words(above, below)
        others = (re.sub("^one ", "a ", said), said.removeprefix("one "), said.replace("quarter", "fourth"), *plain)
        return self.signed(match, [said, *others], guessed=not is_usual or (below == 10 and not after(match, " of ")))

    def year(self, match: Any) -> Reading:
        as_year, as_number = self.spell(match[0], "year"), self.spell(match[0])
        is_dated = self.follows(match, "before_years") or before(
            match, rf"\b(?:{'|'.join(self.words['months'])})(?: \w+)?,? "
        )
        if after(match, _PLURAL):
            return Reading(as_year if is_dated else as_number, (as_year, *self.integers(match[0])), is_dated)
        is_clear = is_dated or as_year.startswith("two thousand") or as_year.endswith("hundred")
        is_span = before(match, r"\d{4}(?:[-–]| to | and )") or after(match, r"[-–]\d{4}")
        return Reading(as_year, self.integers(match[0]), guessed=not (is_clear or is_span))

    def decade(self, match: Any) -> str:
        return re.sub("y$", "ie", self.spell(match[1], "year")) + "s"

    def money_range(self, match: Any) -> Reading:
        scale = self.words["scales"].get(match["scale"], "")
        low = self.number({"whole": match["low"], "fraction": match["low_fraction"]})
        amounts = f"{low} to {self.number(match)} {scale}".strip()
        return Reading(f"{amounts} {self.words['money'][match['sign']][1]}")

    def roman_numeral(self, match: Any) -> Reading | str:
        number = roman.fromRoman(match[0].upper())
        count, rank = self.spell(number), f"the {self.spell(number, 'ordinal')}"
        is_letter = len(match[0]) == 1
        is_pronoun = match[0] == "I" and not before(match, r"(?-i:\b[A-Z]\w+) ")
        if self.follows(match, "before_roman_numbers") and not is_pronoun:
            return Reading(count, (rank,), guessed=is_letter and not before(match, r"\bwar "))
        if self.follows(match, "before_roman_ranks"):
            if match[0] == "I" and after(match, r" (?!was|of|and|in|had|ruled|reigned|died)|['’]"):
                return match[0]
            return Reading(rank, (count,), guessed=is_letter)
        if is_letter:
            return match[0]
        # eSpeak would say "roman four" for the drip.
        is_title = before(match, r"(?-i:\b[A-Z]\w{2,}) ")
        return Reading(count if is_title or match[0] != "IV" else "I.V.", (count, rank), guessed=True)

    def street_or_title(self, match: Any) -> Reading:
        """St. and Dr. come after the name of a street, and before that of a person."""
        title, street = self.words["titles_or_streets"][match[1]]
        has_name_before = before(match, r"(?-i:\b[A-Z][\w'’]*|\d(?:st|nd|rd|th)) ")
        opens_sentence = before(match, _SENTENCE_START + r"[^\W\d]+ ")
        new_sentence = rf" (?:{'|'.join(self.words['sentence_openers'])})\b"
        if not after(match, " [A-Z]") or (has_name_before and after(match, new_sentence)):
            is_street = has_name_before or match[1] == "St"
            return Reading(
                street if is_street else title, (title, street), guessed=after(match, " [A-Z]") or not has_name_before
            )
        if has_name_before and not opens_sentence and not before(match, r"\bI "):
            is_addressed = match[1] == "St" or before(match, r"\d+ (?:\w+ ){1,2}")
            return Reading(street if is_addressed else title, (title, street), guessed=True)
        return Reading(title, (street,))

    def capitals(self, match: Any) -> Reading | str:
        """In a run of capitals, US is the word. Alone it is letters, unless the capitals only add stress."""
        word = match[0].replace("’", "'")
        around = match.string[max(0, match.start() - 60) : match.end() + 60]
        runs = (run[0] for run in re.finditer(r"\b[A-Z][A-Z'’-]*(?: [A-Z][A-Z'’-]*\b){2,}", around))
        is_shouted = any(match[0] in run.split() for run in runs) or (around.isupper() and " " in around)
        if is_shouted and word == "A" and after(match, " [A-Z]"):
            return "a"
        if is_shouted and len(word) > 1 and re.search("[AEIOUY]", word) and word not in self.words["initialisms"]:
            return Reading(
                word.lower(), guessed=word in self.words["words_or_letters"] and before(match, r"\b(?:the|an?) ")
            )
        return Reading(word, guessed=word in self.words["words_or_letters"] and not before(match, r"\b(?:the|an?) "))

    def homograph(self, match: Any) -> Reading:
        for preceding, following, sounds in self.words["homographs"][match[0].lower()]:
            # In a rule, ^ stands for the start of a sentence.
            opens = preceding.startswith("^") and before(match, _SENTENCE_START)
            is_preceded = not preceding or opens or before(match, rf"\b(?:{preceding}) ")
            if is_preceded and (not following or after(match, rf" (?:{following})\b")):
                return Reading(match[0], sounds=sounds)
        return Reading(match[0], guessed=True)

    def number_rules(self) -> list[Rewrite]:
        scale = rf"(?: ?(?P<scale>\L<scales>){WORD_END})?"
        alone = rf"(?![\p{{L}}\d%]|[-:.,/]\d| ?(?:\L<units>|\L<money>){WORD_END})"
        month, year = r"(?:0?[1-9]|1[0-2])", r"(?P<year>[12]\d{3})"
        either_order = (
            rf"(?P<first>{month})(?P<gap>[-/.])(?P<second>{DAY})|(?P<first>{DAY})(?P<gap>[-/.])(?P<second>{month})"
        )
        return [
            (rf"{CURRENCY}(?P<low>\d[\d,]*)(?:\.(?P<low_fraction>\d+))?[-–]{self.pattern}{scale}", self.money_range),
            (rf"{MINUS}{CURRENCY} ?(?P<minus>[-−])?{self.pattern}{scale}", self.money),
            (rf"{year}([-/])({month})\2({DAY})(?!\d)", lambda m: self.calendar_day(m[3], m[4], m["year"])),
            (rf"(?:{either_order})(?:(?P=gap){year}|(?<=/\d+)/(?P<year>\d\d))(?!\d)", self.date),
            (rf"(\d{{1,9}})(?i:st|nd|rd|th){WORD_END}", lambda match: self.spell(match[1], "ordinal")),
            (
                rf"(?<=\b(?:\L<months>|\L<short_months>\.?) ){DAY}(?![\p{{L}}\d%]|[:.,]\d)",
                lambda match: Reading(self.spell(match[0], "ordinal"), self.integers(match[0])),
            ),
            (rf"{DAY}(?= \L<months>{WORD_END})", self.day_of_month),
            (rf"((?:1\d|20)?\d0)['’]?s{WORD_END}", self.decade),
            (
                rf"(?<=\b(?i:\L<before_codes>)(?: is| was)?:? #?)\d{{3,}}{alone}(?!{_PLURAL}| \d)",
                lambda match: self.code(match, guessed=True),
            ),
            (
                rf"(?:1[5-9]|20)\d\d(?:{alone}|(?=[-–][12]\d{{3}}{alone}))|(?<=\b(?i:in|year) )1[0-4]\d\d{alone}",
                self.year,
            ),
            (
                rf"{MINUS}(?P<whole>\d{{1,4}})"
                r"(?: ?(?P<sign>[½¼¾])|[ -](?P<above>[1-9])/(?P<below>[2-8]|16|32)(?![\d/]))",
                self.mixed_number,
            ),
            (MINUS + r"(?<!/)(?P<first>\d{1,3})/(?P<second>\d{1,3})(?![\d/]|\.\d)", self.slashed),
            (r"(?<=\b(?i:v|version|release) )\d+\.\d+(?:\.\d+)*", self.dotted),
            (r"(?<=\d):(?=\d)", lambda _: Reading("to", ("",), guessed=True)),
            (rf"(?<=\d ?)(?i:([ap])m){WORD_END}", lambda match: f"{match[1].lower()}.m."),
            (r"#(?=\d)|No\.(?= ?\d)", lambda _: "number"),
            (r"(?<=\d ?)[*x](?= ?\d)", lambda _: Reading("times", ("by",))),
            *super().number_rules(),
            ("−", lambda _: "minus"),
            (r"(?<=\b\d*[b-z] )-(?= \d)", lambda _: Reading("minus", ("",), guessed=True)),
        ]

    def rules(self) -> list[Rewrite]:
        calendar = self.words["short_months"] | self.words["short_days"]
        named = r"(?:\L<months>|\L<days>|\L<short_months>|\L<short_days>)"
        numeral = r"(?=[IVX]|L[IVX])(?:XL|L?X{0,3})(?:IX|IV|V?I{0,3})"
        return [
            # Most words are like this, and none of the rules below would take them.
            (r"(?!(?:\L<homographs>|am|ii)\b)(?=[a-z]*[aeiouy])[a-z]{2,}(?=[ ,]|$)", lambda match: match[0]),
            *self.number_rules(),
            (
                rf"({named})[-–]({named}){WORD_END}",
                lambda m: Reading(f"{calendar.get(m[1], m[1])} to {calendar.get(m[2], m[2])}"),
            ),
            (
                r"(\L<short_months>|\L<short_days>)(?:\.|(?=,? (?:\d|\L<short_months>)))"
                r"(?=,? (?:\d|\L<short_months>|\p{Ll}))",
                lambda match: calendar[match[1]],
            ),
            (rf"(\L<titles_or_streets>)(?:\.|{WORD_END})", self.street_or_title),
            (rf"(?:{numeral}|(?<=\b(?i:war) )ii?)(?<=\p{{L}}){WORD_END}(?![-'’.]\p{{L}})", self.roman_numeral),
            (rf"{_CAPITALS}(?<=\p{{Lu}}){WORD_END}(?![-'’.][\p{{L}}\d])", self.capitals),
            (rf"(?i:\L<homographs>){WORD_END}(?![-'’]\p{{L}})", self.homograph),
            # With no vowel it is an abbreviation that is not listed, which the engine spells out.
            (
                rf"(?!(?i:h?m+|hm+|sh+|ps+t|tsk|[bg]r+|z+|nth|mrs?|ms){WORD_END}|\p{{Lu}}+s\b|\L<abbreviations>)"
                rf"(?i:[b-df-hj-np-tv-xz]){{2,}}{WORD_END}(?!['’.]\p{{L}})",
                lambda match: Reading(match[0], guessed=True),
            ),
        ]

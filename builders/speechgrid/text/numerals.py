"""Numbers in words, and the readings of a numeral that the words check and the scorer accept."""

from __future__ import annotations

import itertools
import re
from functools import cache
from typing import Any

from speechgrid.core.paths import voice_data

MAX_NUMBER_DIGITS = 15
_MAX_READINGS = 48
_DECIMAL_POINT_LANGUAGES = ("en", "zh", "ja", "ko")
# In English transcripts, these stand for other words than the voices say.
_ENGLISH_MONEY = {"£": ["one pound", "pounds", "one pence", "pence"], "¥": ["one yuan", "yuan", "one fen", "fen"]}


def language_words(language: str) -> dict[str, Any]:
    """The language's entry in data_raw/voices/reading.yaml, which is empty if it has none."""
    return voice_data("reading")["languages"].get(language, {})


def number_pattern(thousands: str, point: str, leading: str = r"[1-9]\d{0,2}") -> str:
    """Matches `whole` and `fraction`. `leading` is what may come before the groups of three digits."""
    return rf"(?P<whole>{leading}(?:{thousands}\d{{3}})+(?!\d)|\d+)(?:{point}(?P<fraction>\d+))?"


def spell(number: int | str, locale: str | None, form: str = "cardinal") -> str:
    """The number in words, or digit by digit if it is very long. It stays in digits where the locale has no words."""
    if len(str(number)) > MAX_NUMBER_DIGITS:
        return spell_digits(str(number), locale)
    if locale == "zh":
        from cn2an import an2cn

        return str(an2cn(int(number)))

    from num2words import num2words

    try:
        return str(num2words(int(number), lang=locale, to=form) if locale else number).replace(",", "")
    except Exception:  # Its languages have gaps, and each fails in a way of its own.
        return str(number)


def spell_digits(text: str, locale: str | None) -> str:
    return " ".join(spell(int(digit), locale) for digit in re.findall(r"\d", text))


def spell_minutes(minute: int | str, locale: str) -> str:
    """The minutes of a clock time, as in "three oh five"."""
    zero = {"en": "oh ", "zh": "零"}.get(locale, "") if 0 < int(minute) < 10 else ""
    return zero + spell(minute, locale)


def readings(text: str, language: str) -> list[str]:
    """Lower-case text with its numerals spelt out in each usual way, the plainest first."""
    choices, done = [], 0
    for numeral in _numeral_pattern(language).finditer(text):
        ways = _times(numeral["hour"], numeral["minute"], language) if numeral["hour"] else _amounts(numeral, language)
        choices += [[text[done : numeral.start()]], [f" {way} " for way in dict.fromkeys(ways)]]
        done = numeral.end()
    choices.append([text[done:]])
    return ["".join(parts) for parts in itertools.islice(itertools.product(*choices), _MAX_READINGS)]


@cache
def _numeral_pattern(language: str) -> re.Pattern[str]:
    thousands, point = (",", r"\.") if language in _DECIMAL_POINT_LANGUAGES else (r"\.", ",")
    number = number_pattern(thousands, point, leading=r"\d{1,3}")
    return re.compile(
        r"(?P<hour>[012]?[0-9]):(?P<minute>[0-5][0-9])(?![0-9])"
        rf"|(?P<before>[$£€¥])?(?a:{number})(?: ?(?P<after>[%€])|(?P<ordinal>st|nd|rd|th)\b)?"
    )


@cache
def _sign_words(language: str) -> dict[str, str]:
    """The words for the decimal point and for signs. Any other sign is dropped, as punctuation is."""
    words = language_words(language)
    if language == "zh":
        return {".": words["point"], **words["money"]}
    if "numbers" not in words:
        return {}
    names = words["units"] | words["money"]
    return {".": words["point"].lower()} | {sign: names[sign][1].lower() for sign in "%$€"}


def _times(hour: str, minute: str, language: str) -> list[str]:
    hours, minutes = spell(hour, language), spell_minutes(minute, language)
    if language == "zh":
        endings = {"00": ["", "整"], "30": ["三十分", "三十", "半"]}.get(minute, [f"{minutes}分", minutes])
        return [f"{hours}点{ending}" for ending in endings]
    if minute == "00":
        return [f"{hours} o'clock", hours] if language == "en" else [hours]
    return [f"{hours} {minutes}"]


def _integers(digits: str, language: str) -> list[str]:
    ways = [spell(digits, language), spell_digits(digits, language)]
    if language == "en" and len(digits) in (3, 4):  # Years, room numbers, and times without their colon.
        in_pairs = _times(digits[:-2], digits[-2:], language)[0].replace("o'clock", "hundred")
        is_year = 1100 <= int(digits) < 2000 or 2010 <= int(digits) < 2100
        ways.insert(0 if is_year else 1, in_pairs)
    if language == "en":
        ways.append(spell_digits(digits, language).replace("zero", "oh"))
    if language != "zh":  # Dates: "May 3", "am 3. Mai".
        ways += [spell(digits, language, "ordinal")] if len(digits) <= 2 else []
    return ways[::-1] if len(digits) > 1 and digits[0] == "0" else ways


def _amounts(numeral: re.Match[str], language: str) -> list[str]:
    digits, fraction = re.sub(r"\D", "", numeral["whole"]), numeral["fraction"]
    sign, signs = numeral["before"] or numeral["after"] or "", _sign_words(language)
    whole = spell(digits, language)
    if numeral["ordinal"]:
        return [spell(digits, language, "ordinal")]
    if language == "en" and sign not in ("", "%") and len(fraction or "00") == 2:
        return _english_money(digits, fraction or "00", sign)
    if fraction:
        ways = [f"{whole} {signs.get('.', '')} {spell_digits(fraction, language)}"]
        ways += _times(digits, fraction, language) if len(fraction) == 2 else []
    elif language == "zh" and len(digits) == 4 and numeral.string[numeral.end() :].lstrip().startswith("年"):
        ways = [spell_digits(digits, language), whole]
    else:
        ways = [whole] if sign or digits != numeral["whole"] else _integers(digits, language)
    if language == "zh" and sign == "%":
        return [language_words("zh")["percent"] + way for way in ways]
    return [f"{way} {signs.get(sign, sign)}" for way in ways]


def _english_money(digits: str, fraction: str, sign: str) -> list[str]:
    names = _ENGLISH_MONEY.get(sign) or language_words("en")["money"][sign]
    major, majors, minor, minors = (name.removeprefix("one ") for name in names)
    whole, cents = spell(digits, "en"), spell(fraction, "en")
    large = f"{whole} {major if digits.lstrip('0') == '1' else majors}"
    small = f"{cents} {minor if fraction == '01' else minors}"
    if fraction == "00":
        return [large, f"{whole} {major}"]
    if not digits.strip("0"):
        return [small]
    return [f"{large} and {small}", f"{large} {small}", f"{large} {cents}", f"{whole} {cents}"]

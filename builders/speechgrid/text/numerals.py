"""Numbers in words."""

from __future__ import annotations

import re
from typing import Any

from speechgrid.core.paths import voice_data

MAX_NUMBER_DIGITS = 15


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

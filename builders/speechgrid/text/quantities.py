"""Numbers with their units, and clock times, in text whose numbers are in digits."""

from __future__ import annotations

import re
from dataclasses import dataclass
from fractions import Fraction

_UNITS = {
    "percent": "percent",
    "dollar": "dollars?|bucks|usd|美元",
    "cent": "cents?",
    "euro": "euros?|欧元",
    "pound": "pounds?|lbs?|英镑",
    "yuan": "yuan|元|块钱?",
    "second": "seconds?|secs?|秒钟?",
    "minute": "minutes?|mins?|分钟",
    "hour": "hours?|hrs?|个?小时",
    "day": "days?|天",
    "week": "weeks?|周",
    "month": "months?|个月",
    "year": "years?(?: old)?|年|岁",
    "fahrenheit": "(?:degrees? |° ?)f(?:ahrenheit)?",
    "celsius": "(?:degrees? |° ?)c(?:elsius)?|摄氏度",
    "degree": "degrees?|°|度",
    "kilometre": "kilomet(?:er|re)s?|km|公里|千米",
    "centimetre": "centimet(?:er|re)s?|cm|厘米",
    "millimetre": "millimet(?:er|re)s?|mm|毫米",
    "metre": "met(?:er|re)s?|m|米",
    "mile": "miles?|mph|英里",
    "foot": "feet|foot|ft",
    "inch": "inch(?:es)?",
    "kilogram": "kilo(?:gram)?s?|kg|公斤|千克",
    "gram": "grams?|g|克",
    "millilitre": "millilit(?:er|re)s?|ml|毫升",
    "litre": "lit(?:er|re)s?|l|升",
    "gallon": "gallons?",
    "cup": "cups?",
    "ohm": "ohms?|ω",
    "volt": "volts?|v",
    "newton": "newtons?|n",
}
_UNIT = rf"(?:{'|'.join(_UNITS.values())})(?![a-z'])2?"
_START = r"(?<![a-z\d^/_])(?<!\d[.:])"
_END = r"(?![\d^/]|[.:]\d)"
_NUMBER = re.compile(
    rf"{_START}(?P<minus>(?<![\d)])(?<!\d )-)?"
    rf"(?:(?:(?P<whole>\d{{1,30}}) )?(?P<above>\d{{1,30}})/(?P<below>[1-9]\d{{0,30}})"
    rf"|(?P<decimal>\d{{1,30}}(?:\.\d{{1,30}})?|(?<![^ (\n])\.\d{{1,30}})){_END}"
    rf"(?:(?P<ordinal>th\b|th(?![a-z]))|[ -]?(?:square )?(?P<unit>{_UNIT})|(?![a-z]))"
)
_TIME = re.compile(rf"{_START}(?P<hour>[01]?\d|2[0-4]):(?P<minute>[0-5]\d){_END}(?: (?P<half>[ap]m)\b)?")
_HALF_DAY_MINUTES = 720


@dataclass(frozen=True)
class Quantity:
    """A time is in minutes on a twelve-hour face, and its unit is `am`, `pm` or none."""

    value: Fraction
    unit: str = ""
    is_ordinal: bool = False
    decimals: int = 0

    def is_rounding_of(self, exact: Quantity) -> bool:
        scale = 100 if self.unit == "percent" else 1
        is_rounded = bool(self.decimals) or self.unit == "percent"
        return is_rounded and abs(self.value - exact.value) * scale * 10**self.decimals < 1 and exact.value % 1 != 0


def quantities(text: str, *, clock: bool = False) -> dict[tuple[int, int], Quantity]:
    """The times or else the numbers in the text, by where each starts and ends."""
    pattern, read = (_TIME, _time) if clock else (_NUMBER, _number)
    return {found.span(): read(found) for found in pattern.finditer(text)}


def unit_asked(question: str) -> str:
    """The unit in "how many minutes" or "what percentage", or none."""
    if re.search(r"percentage|(?:what|the) percent|百分之(?:多少|几)", question):
        return "percent"
    asked = re.findall(rf"(?:how many (?:more )?|, in |多少|几)(?:square )?({_UNIT})", question)
    return _unit(asked[-1]) if asked else ""


def _unit(words: str) -> str:
    return next(name for name, pattern in _UNITS.items() if re.fullmatch(f"(?:{pattern})2?", words))


def _number(found: re.Match[str]) -> Quantity:
    decimal, unit = found["decimal"] or "", _unit(found["unit"]) if found["unit"] else ""
    value = Fraction(decimal) if decimal else int(found["whole"] or 0) + Fraction(f"{found['above']}/{found['below']}")
    value *= Fraction(-1 if found["minus"] else 1, 100 if unit == "percent" else 1)
    return Quantity(value, unit, bool(found["ordinal"]), len(decimal.partition(".")[2]))


def _time(found: re.Match[str]) -> Quantity:
    hour = int(found["hour"])
    half = found["half"] or ("am" if hour in (0, 24) else "pm" if hour > 12 else "")
    return Quantity(Fraction((hour * 60 + int(found["minute"])) % _HALF_DAY_MINUTES), half)

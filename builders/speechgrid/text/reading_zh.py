"""Rules that read numbers, money, dates and times in Mandarin."""

from __future__ import annotations

import re
from typing import Any

from speechgrid.core.paths import voice_data
from speechgrid.text.reading import Rule, any_of

_DIGITS = "零一二三四五六七八九"
_NUMBER = r"(?P<whole>[1-9]\d{0,2}(?:,\d{3})+(?!\d)|\d+)(?:\.(?P<part>\d+))?"
_MINUS = r"(?P<minus>(?<![\d\p{Latin}%])[-−])?"
_LONGEST_NUMBER_DIGITS = 15


def _words() -> dict[str, Any]:
    return voice_data("reading")["languages"]["zh"]


def _digits(text: str) -> str:
    return "".join(_DIGITS[int(digit)] for digit in re.findall(r"\d", text))


def _code(match: Any) -> str:
    """A telephone or serial number, in which 1 is said 幺 so as not to sound like 7."""
    return _digits(match[0]).replace("一", "幺")


def _spell(number: int) -> str:
    from cn2an import an2cn

    return re.sub(r"(?<![十零])二(?=千)|^二(?=[百万亿])", "两", an2cn(number))


def _number(match: Any, counted: str = "") -> str:
    whole = match["whole"].replace(",", "")
    if whole == "2" and not match["part"] and counted.startswith(tuple(_words()["measure_words"])):
        return "两"
    said = _digits(whole) if len(whole) > _LONGEST_NUMBER_DIGITS else _spell(int(whole))
    return f"{said}点{_digits(match['part'])}" if match["part"] else said


def _quantity(match: Any) -> str:
    unit = _words()["units"].get(match["unit"], "")
    before, after = match.string[: match.start()].rstrip(), match.string[match.end() :].lstrip()
    is_ordinal = before.endswith("第") or after.startswith("年级")
    minus = "零下" if unit.endswith("度") or after.startswith("度") else "负"
    return minus * bool(match["minus"]) + _number(match, "" if is_ordinal else unit or after) + unit


def _money(match: Any) -> str:
    unit = (match["scale"] or "") + _words()["money"][match["sign"]]
    amount = _number(match, unit)
    return (amount.rstrip("零").rstrip("点") if match["part"] else amount) + unit


def _time(match: Any) -> str:
    hour, minute, second = (int(part or 0) for part in match.groups())
    said = ("两" if hour == 2 else _spell(hour)) + "点"
    if minute or second:
        said += f"{'零' * (0 < minute < 10)}{_spell(minute)}分"
    return said + (f"{_spell(second)}秒" if second else "")


def rules() -> list[Rule]:
    """Most specific first."""
    words = _words()
    return [
        (rf"(?P<sign>{any_of(words['money'])}) ?{_NUMBER}(?P<scale>[万亿])?(?:美?元|块钱?)?", _money),
        (
            r"([12]\d{3})[-/.](0?[1-9]|1[0-2])[-/.](0?[1-9]|[12]\d|3[01])(?!\d)",
            lambda match: f"{_digits(match[1])}年{_spell(int(match[2]))}月{_spell(int(match[3]))}日",
        ),
        (r"([01]?\d|2[0-4])[:：]([0-5]\d)(?:[:：]([0-5]\d))?(?!\d)(?:分(?!钟))?", _time),
        (r"(?:1\d|20)\d\d(?= ?年|[-–~]\d{4}年)", lambda match: _digits(match[0])),
        (r"(?<=点)0\d(?!\d)", lambda match: _digits(match[0])),
        (r"\d{2,4}(?:-\d{3,4}){2,}|0\d{2,3}-\d{7,8}|1[3-9]\d{9}(?!\d)|0\d+(?![\d.月日号点])", _code),
        (r"(?<=(?:拨打?|打|电话|热线|号码|尾号|密码|验证码|编号|单号)[是为：:]? ?)\d{3,}(?![\d.元块个次分])", _code),
        (rf"{_MINUS}{_NUMBER} ?%", lambda match: f"{'负' * bool(match['minus'])}百分之{_number(match)}"),
        (r"(\d{1,4})/(\d{1,4})(?![\d/])", lambda match: f"{_spell(int(match[2]))}分之{_spell(int(match[1]))}"),
        (r"(?<=\d ?)[-−](?= ?\d+ ?=)", lambda _: "减"),
        (r"(?<=[\d%℃])[-–~](?=\p{Sc}?\d)", lambda _: "到"),
        (r"(?<=\d)[:：](?=\d)", lambda _: "比"),
        (r"(?<=\d)\.(?=\d)", lambda _: "点"),
        (r"(?<=\d ?)\*(?= ?\d)", lambda _: "乘"),
        (rf"{_MINUS}{_NUMBER}(?: ?(?P<unit>{any_of(words['units'])})(?!\p{{Latin}}))?", _quantity),
        (r"\p{Han}+", lambda match: match[0]),
        (r"\p{Latin}+(?:['’.-]\p{Latin}+)*", lambda match: match[0]),
    ]

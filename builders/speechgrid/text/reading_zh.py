"""Rules that read numbers, money, dates and times in Mandarin."""

from __future__ import annotations

import re
from typing import Any

from speechgrid.text.numerals import language_words, number_pattern, spell, spell_digits, spell_minutes
from speechgrid.text.reading import Rewrite

_WORDS = language_words("zh")
_NUMBER = number_pattern(",", r"\.")
_MINUS = r"(?P<minus>(?<![\d\p{Latin}%])[-−])?"


def _digits(text: str) -> str:
    return spell_digits(text, "zh").replace(" ", "")


def _code(match: Any) -> str:
    """A telephone or serial number, in which 1 is said 幺 so as not to sound like 7."""
    return _digits(match[0]).replace("一", "幺")


def _spell(number: int | str) -> str:
    return re.sub(r"(?<![十零])二(?=千)|^二(?=[百万亿])", "两", spell(number, "zh").replace(" ", ""))


def _number(match: Any, counted: str = "") -> str:
    whole = match["whole"].replace(",", "")
    if whole == "2" and not match["fraction"] and counted.startswith(tuple(_WORDS["measure_words"])):
        return "两"
    return _spell(whole) + (_WORDS["point"] + _digits(match["fraction"]) if match["fraction"] else "")


def _quantity(match: Any) -> str:
    unit = _WORDS["units"].get(match["unit"], "")
    before, after = match.string[: match.start()].rstrip(), match.string[match.end() :].lstrip()
    is_ordinal = before.endswith("第") or after.startswith("年级")
    minus = "零下" if unit.endswith("度") or after.startswith("度") else "负"
    return minus * bool(match["minus"]) + _number(match, "" if is_ordinal else unit or after) + unit


def _money(match: Any) -> str:
    unit = (match["scale"] or "") + _WORDS["money"][match["sign"]]
    amount = _number(match, unit)
    return (amount.rstrip("零").rstrip(_WORDS["point"]) if match["fraction"] else amount) + unit


def _time(match: Any) -> str:
    hour, minute, second = (int(part or 0) for part in match.groups())
    said = ("两" if hour == 2 else _spell(hour)) + "点"
    if minute or second:
        said += f"{spell_minutes(minute, 'zh')}分"
    return said + (f"{_spell(second)}秒" if second else "")


def rules() -> list[Rewrite]:
    """Most specific first."""
    return [
        (rf"(?P<sign>\L<money>) ?{_NUMBER}(?P<scale>[万亿])?(?:美?元|块钱?)?", _money),
        (
            r"([12]\d{3})[-/.](0?[1-9]|1[0-2])[-/.](0?[1-9]|[12]\d|3[01])(?!\d)",
            lambda match: f"{_digits(match[1])}年{_spell(int(match[2]))}月{_spell(int(match[3]))}日",
        ),
        (r"([01]?\d|2[0-4])[:：]([0-5]\d)(?:[:：]([0-5]\d))?(?!\d)(?:分(?!钟))?", _time),
        (r"(?:1\d|20)\d\d(?= ?年|[-–~]\d{4}年)", lambda match: _digits(match[0])),
        (r"(?<=点)0\d(?!\d)", lambda match: _digits(match[0])),
        (r"\d{2,4}(?:-\d{3,4}){2,}|0\d{2,3}-\d{7,8}|1[3-9]\d{9}(?!\d)|0\d+(?![\d.月日号点])", _code),
        (r"(?<=(?:拨打?|打|电话|热线|号码|尾号|密码|验证码|编号|单号)[是为：:]? ?)\d{3,}(?![\d.元块个次分])", _code),
        (rf"{_MINUS}{_NUMBER} ?%", lambda match: "负" * bool(match["minus"]) + _WORDS["percent"] + _number(match)),
        (r"(\d{1,4})/(\d{1,4})(?![\d/])", lambda match: f"{_spell(int(match[2]))}分之{_spell(int(match[1]))}"),
        (r"(?<=\d ?)[-−](?= ?\d+ ?=)", lambda _: "减"),
        (r"(?<=[\d%℃])[-–~](?=\p{Sc}?\d)", lambda _: "到"),
        (r"(?<=\d)[:：](?=\d)", lambda _: "比"),
        (r"(?<=\d)\.(?=\d)", lambda _: _WORDS["point"]),
        (r"(?<=\d ?)\*(?= ?\d)", lambda _: "乘"),
        (rf"{_MINUS}{_NUMBER}(?: ?(?P<unit>\L<units>)(?!\p{{Latin}}))?", _quantity),
        (r"\p{Han}+", lambda match: match[0]),
        (r"\p{Latin}+(?:['’.-]\p{Latin}+)*", lambda match: match[0]),
    ]

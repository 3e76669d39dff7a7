"""Rules that read numbers, money, dates and times in Mandarin."""

from __future__ import annotations

import re
from typing import Any

from speechgrid.text.numerals import language_words, number_pattern, spell, spell_digits, spell_minutes
from speechgrid.text.reading import Reading, Rewrite, after, before

_WORDS = language_words("zh")
_NUMBER = number_pattern(",", r"\.")
_MINUS = r"(?P<minus>(?<![\d\p{Latin}%])[-−–])?"


def _digits(text: str) -> str:
    return spell_digits(text, "zh").replace(" ", "")


def _code(match: Any, *, guessed: bool = False) -> Reading:
    """A telephone or serial number, in which 1 is said 幺 so as not to sound like 7."""
    digits = _digits(match[0])
    return Reading(digits.replace("一", "幺"), (digits, _spell(re.sub(r"\D", "", match[0]))), guessed)


def _spell(number: int | str) -> str:
    return re.sub(r"(?<![十零])二(?=千)|^二(?=[百万亿])", "两", spell(number, "zh").replace(" ", ""))


def _number(match: Any, counted: str = "") -> str:
    whole = match["whole"].replace(",", "")
    if whole == "2" and not match["fraction"] and counted.startswith(tuple(_WORDS["measure_words"])):
        return "两"
    return _spell(whole) + (_WORDS["point"] + _digits(match["fraction"]) if match["fraction"] else "")


def _quantity(match: Any) -> Reading:
    unit, whole, fraction = _WORDS["units"].get(match["unit"], ""), match["whole"].replace(",", ""), match["fraction"]
    following = match.string[match.end() :].lstrip()
    is_ordinal = before(match, "第 ?") or following.startswith("年级")
    ways = [_number(match, "" if is_ordinal else unit or following), _number(match), _number(match, "个")]
    ways += [_digits(whole), _digits(whole).replace("一", "幺")] if not fraction else []
    signs = [""]
    if match["minus"]:
        signs = ["零下", "负"] if unit.endswith("度") or following.startswith("度") else ["负", "零下"]
    said, *others = (sign + way + unit for sign in signs for way in ways)
    is_unclear = after(match, r"[A-Za-z]| \d") or (len(match[0]) > 6 and match[0].isdigit() and whole[-3:] != "000")
    return Reading(said, tuple(others), is_unclear)


def _money(match: Any) -> Reading:
    unit = (match["scale"] or "") + _WORDS["money"][match["sign"]]
    amount = _number(match, unit)
    amounts = (amount.rstrip("零").rstrip(_WORDS["point"]) if match["fraction"] else amount, amount)
    said, *others = ("负" * bool(match["minus"]) + each + unit for each in amounts)
    return Reading(said, (*others, re.sub("(?<![美欧])元$", "块", said)))


def _time(match: Any) -> Reading:
    hour, minute, second = (int(part or 0) for part in match.groups())
    o_clock = ("两" if hour == 2 else _spell(hour)) + "点"
    minutes, seconds = spell_minutes(minute, "zh"), f"{_spell(second)}秒" * bool(second)
    endings = [f"{minutes}分{seconds}", minutes, *["半"] * (minute == 30)] if minute or second else ["", "整"]
    times, score = [o_clock + ending for ending in endings], f"{_spell(hour)}比{_spell(minute)}"
    if before(match, "(?:比分|比例|比数|大比分)[^，。]{0,4}|以") or after(
        match, " ?(?:战胜|击败|获胜|领先|落后|赢|输|险胜)"
    ):
        return Reading(score, tuple(times), guessed=not before(match, "比分[是为]? ?"))
    return Reading(times[0], (*times[1:], score))


def _year(match: Any) -> Reading:
    """2000年 is a date, or so many years."""
    as_date, as_count = _digits(match[0]), _spell(match[0])
    is_round = match[0].endswith("00")
    if before(match, "有|长达|超过|将近|历经|历时") or (is_round and after(match, " ?年(?:的?历史|之久|来)")):
        return Reading(as_count, (as_date,), guessed=not after(match, " ?年(?:的?历史|之久)"))
    return Reading(as_date, (as_count,), guessed=is_round and after(match, " ?年[以之]?[前后]"))


def _slashed(match: Any) -> Reading:
    above, below = int(match[1]), int(match[2])
    fraction, date = f"{_spell(below)}分之{_spell(above)}", f"{_spell(above)}月{_spell(below)}日"
    if not (1 <= above <= 12 and 1 <= below <= 31):
        return Reading(fraction, guessed=above >= below)
    if below > 10 or above >= below or before(match, "[在于到至从] ?"):
        return Reading(date, (date[:-1] + "号", fraction), guessed=True)
    return Reading(fraction, (date,))


def _date(match: Any) -> Reading:
    said = f"{_digits(match[1])}年{_spell(match[2])}月{_spell(match[3])}"
    return Reading(said + "日", (said + "号",))


def rules() -> list[Rewrite]:
    """Most specific first."""
    code_words = "拨打?|打|电话|热线|号码|手机号|尾号|密码|验证码|编号|单号|房间号?|邮编|航班"
    return [
        (rf"{_MINUS}(?P<sign>\L<money>) ?{_NUMBER}(?P<scale>[万亿])?(?:美?元|块钱?)?", _money),
        (r"([12]\d{3})[-/.](0?[1-9]|1[0-2])[-/.](0?[1-9]|[12]\d|3[01])(?!\d)", _date),
        (r"([01]?\d|2[0-4])[:：]([0-5]\d)(?:[:：]([0-5]\d))?(?!\d)(?:分(?!钟))?", _time),
        (r"(?:1\d|20)\d\d(?= ?年|[-–~]\d{4}年)", _year),
        (r"(?<=点)0\d(?!\d)", lambda match: _digits(match[0])),
        (r"(?:1[3-9]\d[ -]?\d{4}[ -]?\d{4}|[48]00[ -]\d{3}[ -]\d{4}|0\d{2,3}[ -]\d{3,4} ?\d{4})(?!\d)", _code),
        (r"\d{2,4}(?:-\d{3,4}){2,}|0\d+(?![\d.月日号点/])", _code),
        (
            rf"(?<=(?:{code_words})[是为：:]? ?)\d{{3,}}(?: \d{{3,}})*(?![\d.元块个次分])",
            lambda match: _code(match, guessed=before(match, "(?:[^拨]打|房间)[是为：:]? ?")),
        ),
        (r"\d{3,4}(?=号?(?:房间|室|房))", lambda match: _code(match, guessed=True)),
        (rf"{_MINUS}{_NUMBER} ?%", lambda match: "负" * bool(match["minus"]) + _WORDS["percent"] + _number(match)),
        (r"(\d{1,4})/(\d{1,4})(?![\d/])", _slashed),
        (r"(?<=\d ?)[-−](?= ?\d+ ?=)", lambda _: "减"),
        (r"(?<=[\d%℃]|\d°C)[-–~](?=\p{Sc}?\d)", lambda _: Reading("到", ("至", "比", ""))),
        (r"(?<=\d)[:：](?=\d)", lambda _: "比"),
        (r"\d+(?:\.\d+){2,}", lambda match: _WORDS["point"].join(map(_spell, match[0].split(".")))),
        (r"(?<=\d)\.(?=\d)", lambda _: _WORDS["point"]),
        (r"(?<=\d ?)\*(?= ?\d)", lambda _: "乘"),
        (rf"{_MINUS}{_NUMBER}(?: ?(?P<unit>\L<units>)(?!\p{{Latin}}))?", _quantity),
        (r"\p{Han}+", lambda match: match[0]),
        (r"\p{Latin}+(?:['’.-]\p{Latin}+)*", lambda match: match[0]),
    ]

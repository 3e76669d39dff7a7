"""Rewrites English and Mandarin numbers in digits, so that "twenty-three" and "23" are one text."""

from __future__ import annotations

import re
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache

from speechgrid.text.numerals import spell

_VALUES = {spell(number, "en"): number for number in (*range(20), *range(20, 100, 10))}
_SCALES = {"dozen": 12, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_ORDINALS = {spell(number, "en", "ordinal"): word for word, number in _VALUES.items() if number}
_ORDINALS |= {"hundredth": "hundred", "thousandth": "thousand"}
_ONES, _TEENS, _TENS = ("|".join(list(_VALUES)[a:b]) for a, b in ((1, 10), (10, 20), (20, 28)))
_BELOW_100 = rf"(?:(?:{_TENS})(?:[ -](?:{_ONES})\b)?|{_TEENS}|{_ONES}|zero)\b"
_GROUP = rf"{_BELOW_100}(?: hundred\b(?: (?:and )?{_BELOW_100})?)?"
_SCALE = f"(?:{'|'.join(_SCALES)})"
_IN_WORDS = re.compile(rf"\b{_GROUP}(?: {_SCALE}\b(?: (?:and )?{_GROUP})?){{0,4}}")
_CURRENCIES = {"$": "dollars", "£": "pounds", "€": "euros", "¥": "元"}
_HAN_NUMBER = re.compile("[零〇一二两三四五六七八九十][零〇一二两三四五六七八九十百千万亿]*")
# 一 and 十 are also parts of ordinary words.
_HAN_WORDS = re.compile("(一[共起些下样定般直切致]|[统唯之]一|(?<![零一二三四五六七八九点])十分(?![钟之]))")
_AMOUNT = r"\d{1,15}(?:\.\d{1,15})?"

# Before the words are read. § stands for an ordinal's ending, and ¶ keeps a word from being read as a number.
_BEFORE = {
    rf"\ba (?=hundred\b|{_SCALE}\b)": "one ",
    r"(^|[.\n] ?|\bat )(first|second|third)(?=,? (?:i|we|you|let|the|there)\b|, (?!then|and|or)[a-z]+ )": r"\1\2¶",
    r"\b(per|one|a) second\b": r"\1 second¶",
    rf"\b({_BELOW_100} thirty)[ -]seconds\b": r"\1-two§s",
    r"\btwice\b": "two times",
    r"\ba single\b": "one single",
}
_AFTER = {
    r"(?<=\d)(?:st|nd|rd|§)(?=s?\b|\W|$)": "th",
    r"((?:\b(?:the|this|that|which|each|every|no|any|another|last)|\dth) )1\b(?![.:/]\d)|\b1(?= of the)": r"\1one",
    r"(?<=\d) ?(?:%|per ?cent\b)": " percent",
    r"\b(?:1|a)[ -]half\b|(?<!\d )\bhalf\b(?! past)": "1/2",
    r"\b(?:1|a)[ -]quarter\b(?! (?:past|to|after) \d)": "1/4",
    r"\b(\d+)[ -]quarters\b": r"\1/4",
    r"\b(?:1|a)[ -]([3-9]|[1-9]\d+)th\b(?! \w)|\b1[ -]([3-9]|[1-9]\d+)th\b": r"1/\1\2",
    r"\b(\d+)[ -](\d+)ths\b": r"\1/\2",
    r"\b(\d+) and (\d+/\d+)": r"\1 \2",
    r"\b(\d+) ([a-z]+) and 1/2": r"\1 1/2 \2",
    r"(?<=\d) / (?=\d)": "/",
    r"(^|[(,:=\n] ?|\b(?:is|it's|at|of|be|reads|shows|to|about) )(?:minus |negative )(?=\d)": r"\1-",
    r"(^|[(,:=\n] ?|\b(?:is|it's|of) )(?:plus |positive |\+)(?=\d)": r"\1",
    rf"\b({_AMOUNT}(?: degrees)?) below 0\b": r"-\1",
    r"\b(\d+) dollars?(?: and)? (\d\d) cents\b": r"\1.\2 dollars",
    r"\b(\d+) dollars?(?: and)? (\d) cents?\b": r"\1.0\2 dollars",
    r"百分之(\d+(?:\.\d+)?)": r"\1 percent",
    r"(\d+)分之(\d+)": r"\2/\1",
    r"第(\d+)": r"\1th",
    r"(?:负|0下)(?=\d)": "-",
    "一半": "1/2",
    "¶": "",
}
_CLOCK = {
    r"\b(?:a )?quarter (?=(?:past|after|to) \d)": "15 ",
    r"\bhalf (?=past \d)": "30 ",
    r"\b(?:12 )?(?:noon|midday)\b": "12:00 pm",
    r"\b(?:12 )?midnight\b": "12:00 am",
    r"(?<![a-z])([ap])\. ?m\b\.?": r"\1m",
    r"\b(\d\d?)(?: minutes)? (?:past|after) (\d\d?)\b": lambda m: f"{m[2]}:{int(m[1]):02}",
    r"\b(5|10|15|20|25)(?: minutes)? to (\d\d?)\b": lambda m: f"{int(m[2]) - 1 or 12}:{60 - int(m[1])}",
    r"(?<![\d:])(\d\d?)(?:[ .-]([0-5]\d)| oh (\d))\b": lambda m: f"{m[1]}:{int(m[2] or m[3]):02}",
    r"(\d\d?)点(?:(半)|(\d\d?)分?|[整钟])?": lambda m: f"{m[1]}:{30 if m[2] else int(m[3] or 0):02}",
    r"(?<![\d:])(\d\d?)(?: o'clock| ?(?=[ap]m\b| in the (?:morning|afternoon|evening)| at night))": r"\1:00 ",
    r"(:\d\d) *(?:am\b|in the morning)|(?:上午|早上|凌晨)(\d+:\d\d)": r"\1\2 am",
    r"(:\d\d) *(?:pm\b|in the (?:afternoon|evening)|at night)|(?:下午|晚上)(\d+:\d\d)": r"\1\2 pm",
}


@lru_cache(maxsize=4096)
def in_digits(text: str, *, clock: bool = False) -> str:
    """The text in lower case, with forms such as `-3`, `2.5`, `1/4`, `3th` and `8 dollars`.

    With `clock`, "nine ten" and "ten past nine" are `9:10`.
    """
    text = re.sub(r"(?<![\d.,])\d{1,3}(?:,\d{3})+(?!\d)", lambda number: number[0].replace(",", ""), text.lower())
    for pattern, replacement in _BEFORE.items():
        text = re.sub(pattern, replacement, text)
    ordinal = rf"\b({'|'.join(_ORDINALS)})((?<!second)s)?\b(?!¶)"
    text = re.sub(ordinal, lambda word: f"{_ORDINALS[word[1]]}§{word[2] or ''}", text)
    text = _english(text, clock)
    text = "".join(part if at % 2 else _mandarin(part, clock) for at, part in enumerate(_HAN_WORDS.split(text)))
    text = re.sub(rf"([$£€¥]) ?({_AMOUNT})(?!\d)(?: dollars?)?", lambda m: f"{m[2]} {_CURRENCIES[m[1]]}", text)
    for pattern, rewrite in (_AFTER | _CLOCK if clock else _AFTER).items():
        text = re.sub(pattern, rewrite, text)  # type: ignore[call-overload]
    return text


def _english(text: str, clock: bool) -> str:
    digit = rf"(?:{_ONES}|zero|oh)\b"
    text = re.sub(
        rf" point((?: {digit})+)", lambda m: "." + "".join(str(_VALUES.get(w, 0)) for w in m[1].split()), text
    )
    if not clock:
        year = rf"\b(1?(?:{_TEENS}|twenty)) ((?:{_TENS})(?:[ -](?:{_ONES}))?|{_TEENS})\b(?!§)"
        text = re.sub(year, lambda found: f"{_value(found[1])}{_value(found[2])}", text)
    text = _IN_WORDS.sub(lambda number: str(_value(number[0])), text)
    scales = _SCALES | {"hundred": 100}
    scaled = rf"(?<![\d.])({_AMOUNT}) ({'|'.join(scales)})\b"
    return re.sub(scaled, lambda found: f"{(Decimal(found[1]) * scales[found[2]]).normalize():f}", text)


def _value(words: str) -> int:
    total = group = 0
    for word in re.split("[ -]", words):
        if word in _SCALES:
            total, group = (total + group * _SCALES[word] if group else total * _SCALES[word]), 0
        else:
            group = group * 100 if word == "hundred" else group + _VALUES.get(word, 0)
    return total + group


def _mandarin(text: str, clock: bool) -> str:
    def digits(number: re.Match[str]) -> str:
        from cn2an import cn2an

        with suppress(ValueError, KeyError, IndexError):
            if not number[0].strip("零〇一二三四五六七八九"):
                return "".join(str(int(cn2an(digit, "smart"))) for digit in number[0])
            return str(int(cn2an(number[0], "smart")))
        return number[0]

    text = _HAN_NUMBER.sub(digits, text)
    text = re.sub(r"(\d{1,15})([万亿])", lambda found: found[1] + "0" * (4 if found[2] == "万" else 8), text)
    return text if clock else re.sub(r"(?<=\d)点(?=\d)", ".", text)

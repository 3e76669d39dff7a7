"""The ways that numbers, sums of money and times written in digits are read aloud."""

from __future__ import annotations

import itertools
import re

_MOST_READINGS = 48
_LONGEST_NUMBER_DIGITS = 15
_DECIMAL_POINT_LANGUAGES = ("en", "zh", "ja", "ko")
_EN_CURRENCIES = {"$": ("dollar", "cent"), "£": ("pound", "pence"), "€": ("euro", "cent"), "¥": ("yuan", "fen")}
_SIGNS = {
    "en": {"%": "percent", "$": "dollars", "€": "euros", ".": "point"},
    "de": {"%": "prozent", "$": "dollar", "€": "euro", ".": "komma"},
    "es": {"%": "por ciento", "$": "dólares", "€": "euros", ".": "coma"},
    "fr": {"%": "pour cent", "$": "dollars", "€": "euros", ".": "virgule"},
    "it": {"%": "per cento", "$": "dollari", "€": "euro", ".": "virgola"},
    "pt": {"%": "por cento", "$": "dólares", "€": "euros", ".": "vírgula"},
    "zh": {"$": "美元", "€": "欧元", "£": "英镑", "¥": "元", ".": "点"},
}
_NUMERAL = (
    r"(?P<hour>[012]?[0-9]){clock}(?P<minute>[0-5][0-9])(?![0-9])"
    r"|(?P<before>[$£€¥])?(?P<whole>[0-9]{{1,3}}(?:{group}[0-9]{{3}})+(?![0-9])|[0-9]+)"
    r"(?:{point}(?P<fraction>[0-9]+))?(?: ?(?P<after>[%€])|(?P<ordinal>st|nd|rd|th)\b)?"
)
_POINT_NUMERAL = re.compile(_NUMERAL.format(clock=":", group=",", point=r"\."))
_COMMA_NUMERAL = re.compile(_NUMERAL.format(clock=":", group=r"\.", point=","))


def readings(text: str, language: str) -> list[str]:
    """Lower-case text with its numerals spelt out in each usual way, the plainest first."""
    pattern = _POINT_NUMERAL if language in _DECIMAL_POINT_LANGUAGES else _COMMA_NUMERAL
    choices, done = [], 0
    for numeral in pattern.finditer(text):
        ways = _time(numeral, language) if numeral["hour"] else _amount(numeral, language)
        choices += [[text[done : numeral.start()]], [f" {way} " for way in dict.fromkeys(ways)]]
        done = numeral.end()
    choices.append([text[done:]])
    return ["".join(parts) for parts in itertools.islice(itertools.product(*choices), _MOST_READINGS)]


def _spell(digits: str, language: str, form: str = "cardinal") -> str:
    if len(digits) > _LONGEST_NUMBER_DIGITS:
        return _each_digit(digits, language)
    if language == "zh":
        from cn2an import an2cn

        return str(an2cn(int(digits)))

    from num2words import num2words

    try:
        return str(num2words(int(digits), lang=language, to=form))
    except (NotImplementedError, OverflowError, AttributeError, KeyError, TypeError):  # Its languages have gaps.
        return digits


def _each_digit(digits: str, language: str) -> str:
    return " ".join(_spell(digit, language) for digit in digits)


def _clock(hour: str, minute: str, language: str) -> list[str]:
    hours, minutes = _spell(hour, language), _spell(minute, language)
    if language == "zh":
        padded = f"零{minutes}" if minute < "10" else minutes
        endings = {"00": ["", "整"], "30": ["三十分", "三十", "半"]}.get(minute, [f"{padded}分", padded])
        return [f"{hours}点{ending}" for ending in endings]
    if minute == "00":
        return [f"{hours} o'clock", hours] if language == "en" else [hours]
    if language == "en" and minute < "10":
        return [f"{hours} oh {minutes}"]
    return [f"{hours} {minutes}"]


def _time(numeral: re.Match[str], language: str) -> list[str]:
    return _clock(numeral["hour"], numeral["minute"], language)


def _whole(digits: str, language: str) -> list[str]:
    ways = [_spell(digits, language), _each_digit(digits, language)]
    if language == "en" and len(digits) in (3, 4):  # Years, room numbers, and times without their colon.
        in_pairs = _clock(digits[:-2], digits[-2:], language)[0].replace("o'clock", "hundred")
        is_year = 1100 <= int(digits) < 2000 or 2010 <= int(digits) < 2100
        ways.insert(0 if is_year else 1, in_pairs)
    if language == "en":
        ways.append(_each_digit(digits, language).replace("zero", "oh"))
    if language != "zh":  # Dates: "May 3", "am 3. Mai".
        ways += [_spell(digits, language, "ordinal")] if len(digits) <= 2 else []
    return ways[::-1] if len(digits) > 1 and digits[0] == "0" else ways


def _amount(numeral: re.Match[str], language: str) -> list[str]:
    digits, fraction = re.sub(r"\D", "", numeral["whole"]), numeral["fraction"]
    sign, signs = numeral["before"] or numeral["after"] or "", _SIGNS.get(language, {})
    whole = _spell(digits, language)
    if numeral["ordinal"]:
        return [_spell(digits, language, "ordinal")]
    if language == "en" and sign in _EN_CURRENCIES and len(fraction or "00") == 2:
        return _english_money(digits, fraction or "00", *_EN_CURRENCIES[sign])
    if fraction:
        ways = [f"{whole} {signs.get('.', '')} {_each_digit(fraction, language)}"]
        ways += _clock(digits, fraction, language) if len(fraction) == 2 else []
    elif language == "zh" and len(digits) == 4 and numeral.string[numeral.end() :].lstrip().startswith("年"):
        ways = [_each_digit(digits, language), whole]
    else:
        ways = [whole] if sign or digits != numeral["whole"] else _whole(digits, language)
    if language == "zh" and sign == "%":
        return [f"百分之{way}" for way in ways]
    return [f"{way} {signs.get(sign, sign)}" for way in ways]


def _english_money(digits: str, fraction: str, major: str, minor: str) -> list[str]:
    def count(number: str, unit: str) -> str:
        plural = number.lstrip("0") != "1" and unit not in ("pence", "yuan", "fen")
        return f"{_spell(number, 'en')} {unit}{'s' if plural else ''}"

    whole, cents = _spell(digits, "en"), _spell(fraction, "en")
    if fraction == "00":
        return [count(digits, major), f"{whole} {major}"]
    if not digits.strip("0"):
        return [count(fraction, minor)]
    majors, minors = count(digits, major), count(fraction, minor)
    return [f"{majors} and {minors}", f"{majors} {minors}", f"{majors} {cents}", f"{whole} {cents}"]

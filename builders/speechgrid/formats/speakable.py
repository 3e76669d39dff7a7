"""Code, formulas and markup, put into words that a voice can say."""

from __future__ import annotations

import itertools
import re
import unicodedata

import regex

from speechgrid.inputs.scripts import PART_SEPARATOR
from speechgrid.text.speakable import speakable_problem

_OPERATORS = {
    ">>>": "for example,",
    "==>": "gives",
    "===": "equals",
    "->": "returns",
    "=>": "gives",
    "==": "equals",
    "!=": "is not equal to",
    "<=": "is at most",
    ">=": "is at least",
    "+=": "increases by",
    "-=": "decreases by",
    "**": "to the power of",
    "//": "floor divided by",
    "&&": "and",
    "||": "or",
    "[]": "empty list",
    "{}": "empty dictionary",
    "=": "equals",
    "<": "is less than",
    ">": "is greater than",
    "+": "plus",
    "*": "times",
    "/": "divided by",
    "%": "modulo",
    "^": "to the power of",
    "&": "and",
    "|": "bar",
    "[": ", open bracket,",
    "]": ", close bracket,",
    "{": ", open brace,",
    "}": ", close brace,",
    "(": ", open paren,",
    ")": ", close paren,",
    "#": ", comment:",
}
_CHARACTERS = {
    **{"(": "open paren", ")": "close paren", "[": "open bracket", "]": "close bracket", "{": "open brace"},
    **{"}": "close brace", "<": "open angle", ">": "close angle", " ": "space", "-": "dash", "_": "underscore"},
    **{".": "dot", "|": "bar", "*": "star", "+": "plus", "/": "slash", "\\": "backslash", "#": "hash"},
    **{",": "comma", "'": "apostrophe", "!": "exclamation mark", "?": "question mark", ":": "colon", ";": "semicolon"},
}
_LATEX = {
    **{"leq": "is at most", "le": "is at most", "geq": "is at least", "ge": "is at least", "neq": "is not equal to"},
    **{
        "cdot": "times",
        "sqrt": "the square root of",
        "infty": "infinity",
        "int": "the integral of",
        "pm": "plus or minus",
    },
    **{"approx": "is about", "ldots": "and so on", "dots": "and so on", "cdots": "and so on", "sum": "the sum of"},
    **dict.fromkeys(("left", "right", "text", "mathrm", "mathbb", "mathbf", "mathcal", "operatorname", "quad"), ""),
}
_OPERATOR = re.compile("|".join(map(re.escape, sorted(_OPERATORS, key=len, reverse=True))))
_STRING = re.compile(r"""(?<!\w)(['"])(.*?)\1(?!\w)""")
_QUOTED_MARKS = re.compile(r"""(?<![\w'"])(['"])([^\w\s'"]+| )\1(?![\w'"])""")
_MATH = re.compile(r"\$\$(.+?)\$\$|\$(?=\S)([^$]+?)(?<=\S)\$(?!\d)|\\\((.+?)\\\)|\\\[(.+?)\\\]", re.DOTALL)
_SUBTRACTION = regex.compile(r"(?<=\b\d*[xyz]|\^\d+) - (?=[\d(]|[xyz]\b)|(?<=\d) - (?=\d*[xyz]\b)")
_CODE = re.compile(r"```\w*(.+?)```|`([^`]+)`", re.DOTALL)
_CODE_LIKE = re.compile(r">>>|[=<>]=|[-=]>|\w\(|[\[{]|\w_\w|\w[*^]\w|\s[=<>*/%]\s")


def speakable(text: str, language: str) -> str:
    """Prose on one line, as it was unless it holds code, a formula or a symbol that no voice reads."""
    if language == "en":
        text = _CODE.sub(lambda match: code_in_words(match[1] or match[2]), text)
        text = _MATH.sub(lambda match: _formula_in_words(next(filter(None, match.groups()))), text)
        if re.search(r"[=^]| \+ ", text):  # Elsewhere, a voice is right to take this for a dash or a range.
            text = _SUBTRACTION.sub(" minus ", text)
    text = unicodedata.normalize("NFC", text).replace(PART_SEPARATOR, ", ")
    if speakable_problem(text, language):
        text = regex.sub(r"[\p{S}\p{No}\p{Greek}\p{Cc}]", lambda match: _symbol(match[0], language), text)
    return " ".join(text.split())


def code_in_words(code: str) -> str:
    """Every operator and bracket is said. Indentation is not."""
    lines = (_tidied(_line_in_words(line)) for line in code.splitlines())
    return " ".join(line for line in lines if line)


def python_in_words(source: str) -> str:
    """Python with docstrings, whose prose stays prose. Each line of code ends a sentence."""
    sentences: list[str] = []
    for index, block in enumerate(re.split("\"\"\"|'''", source)):
        for before, line in itertools.pairwise(["", *block.splitlines()]):
            if ">>>" in before and line.strip() and ">>>" not in line:
                sentences[-1] = f"{sentences[-1].rstrip('.')}, gives {code_in_words(line)}."
            elif index % 2 and not _CODE_LIKE.search(line) and re.search(r"[a-z]{2} [a-z]|[a-z][.:]\s*$", line):
                sentences.append(_QUOTED_MARKS.sub(lambda match: code_in_words(match[0]), line.strip()))
            elif words := code_in_words(re.sub(r"^\s*def ", "define the function ", line)):
                sentences.append(words.rstrip(".:") + ".")
    return " ".join(sentences)


def _line_in_words(line: str) -> str:
    pieces = _STRING.split(line)
    said = []
    for index, piece in enumerate(pieces):
        if index % 3 == 0:
            said.append(_operators_in_words(piece))
        elif index % 3 == 2:
            said.append(f", quote, {_literal_in_words(piece)}, end quote," if piece else "empty string")
    return " ".join(said)


def _operators_in_words(code: str) -> str:
    code = re.sub(r"(?<=\d),(?=\d)", ", ", code)  # Or the list 100,200 would be read as one number.
    code = re.sub(
        r"(?<![\w)\]])-(?=[\w(])|(?<=[\d )\]])-(?=[ \d(])|(?<=\w)-(?=\d|[a-z]\b)|(?<=\b[a-z])-", " minus ", code
    )
    code = re.sub(r"(?<=[A-Za-z_)\]]{2})\.(?=[A-Za-z_]{2})", " dot ", code)
    code = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", code)
    return _OPERATOR.sub(lambda match: f" {_OPERATORS[match[0]]} ", code)


def _literal_in_words(literal: str) -> str:
    """In a string, `(` is a character, and so is a space that does not stand between two words."""
    marks = r"[^\w\s,'!?:;]|_|(?<![\w,]) | (?!\w)" if re.search(r"\w", literal) else r"\W"
    return re.sub(marks, lambda match: f" {_CHARACTERS.get(match[0]) or _name(match[0])} ", literal)


def _formula_in_words(latex: str) -> str:
    latex = re.sub(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r"{\1} over {\2}", latex)
    latex = re.sub(r"\\([A-Za-z]+)", lambda match: f" {_LATEX.get(match[1], match[1])} ", latex)
    # Braces that group several terms must be heard, or a fraction's reach is lost.
    latex = re.sub(r"(?<!\\)\{\s*(\w*)\s*\}", r" \1 ", latex)
    latex = re.sub(r"(?<!\\)\}", ")", re.sub(r"(?<!\\)\{", "(", latex))
    latex = re.sub(r"(?<![\d,])\d{1,3}(?:,\d{3})+(?!,?\d)", lambda match: match[0].replace(",", ""), latex)
    return code_in_words(latex.replace("_", " sub ").replace("-", " minus ").replace("\\", " "))


def _symbol(character: str, language: str) -> str:
    if character.isspace() or not speakable_problem(f"1 {character} 1", language):
        return character
    if language != "en" or regex.match(r"[\p{Emoji_Presentation}\p{Cc}`]", character):
        return " "
    return f" {_OPERATORS.get(character) or _name(character)} "


def _name(character: str) -> str:
    return re.sub(r"^greek \w+ letter | sign$", "", unicodedata.name(character, "").lower())


def _tidied(words: str) -> str:
    words = re.sub(r" ?,(?: ?,)*", ",", " ".join(words.split()))
    return re.sub(r",? ?([:.;])(?= |$)", r"\1", words).strip(", ")

"""The many ways in which people write a language or a licence."""

from __future__ import annotations

import functools
import re
import unicodedata

from speechgrid.core.errors import InputError, suggest
from speechgrid.core.licenses import HUB_LICENSES

# A language is known by its own name, and by its name in each of these.
_NAMING_LANGUAGES = ("en", "zh", "zh-Hant", "de", "fr", "es")
# Each entry is a code and the spellings that the libraries lack. Cantonese has no two-letter code, and `zh` would be
# a wrong label.
_LANGUAGE_ALIASES = """
zh cmn cn mandarin putonghua 汉语 漢語 普通话 普通話 国语 國語 华语 華語 简体中文 簡體中文 繁体中文 繁體中文;
yue cantonese 粤语 粵語 广东话 廣東話; en 英語; de 德語; fr 法語; ja jp 日語; ko 韓語; es castellano; nl flemish;
nb bokmål; nn nynorsk; ar arb; he iw; fa pes farsi; tl tgl fil filipino
"""
_QUALIFIERS = re.compile(r"\b(simplified|traditional|standard|american|british|us|uk|brazilian|european|swiss) ")
_SUBTAGS = re.compile(r"([a-z]{2,3})([-_ ]([a-z]{2,4}|\d{3}))+(\.utf-?8)?")

# The Hub has these ids too, but they would hide the terms that matter.
_VAGUE_LICENSES = ("cc", "gpl", "lgpl")
_LICENSE_ALIASES = {
    "cc0": "cc0-1.0",
    "apache": "apache-2.0",
    "odbl-1.0": "odbl",
    "odc-by-1.0": "odc-by",
    "pddl-1.0": "pddl",
    # The Hub has no id for the public domain.
    **dict.fromkeys(
        ("public domain", "pd", "pdm", "public domain mark", "public domain mark 1.0", "cc mark 1.0"), "cc0-1.0"
    ),
    **dict.fromkeys(("", "n/a", "none", "tbd", "unspecified", "未知"), "unknown"),
}
# Applied in order, these bring long names and addresses to the form of an id.
_LICENSE_REWRITES = {
    r"^(https?://)?(www\.)?|/(legalcode|deed)[\w.-]*$": "",
    r"creativecommons\.org/(licenses|publicdomain)|creative[ -]?commons": "cc",
    r"(apache)\.org/licenses|opensource\.org/licenses?": r"\1",
    r"attribution": "by",
    r"non[ -]?commercial": "nc",
    r"share[ -]?alike": "sa",
    r"no[ -]?deriv(ative)?s?( works)?": "nd",
    r"\bzero\b": "0",
    r"public domain dedication|\b(the|gnu|licen[cs]e|version|international|unported|universal|generic|only)\b": "",
    r"or[ -]later|v(?=\d)": "",
    r"(?<=\d)[.,]0\b": "",
    r"[^\w.+]|_|\.$": "",
}


def _fold(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join("".join(char for char in letters if not unicodedata.combining(char)).split())


def _license_key(text: str) -> str:
    key = _fold(text)
    for pattern, replacement in _LICENSE_REWRITES.items():
        key = re.sub(pattern, replacement, key)
    return key


_LICENSES = {_license_key(name): name for name in HUB_LICENSES if name not in _VAGUE_LICENSES} | {
    _license_key(alias): name for alias, name in _LICENSE_ALIASES.items()
}


@functools.cache
def _codes_and_aliases() -> dict[str, str]:
    from langcodes.data_dicts import LANGUAGE_ALPHA3, LANGUAGE_ALPHA3_BIBLIOGRAPHIC, LANGUAGE_REPLACEMENTS

    pairs = [*LANGUAGE_ALPHA3.items(), *LANGUAGE_ALPHA3_BIBLIOGRAPHIC.items()]
    current = [pair for pair in pairs if len(pair[0]) == 2 and pair[0] not in LANGUAGE_REPLACEMENTS]
    entries = [*current, *map(str.split, _LANGUAGE_ALIASES.split(";"))]
    return {_fold(spelling): entry[0] for entry in entries for spelling in entry}


@functools.cache
def _names() -> dict[str, str]:
    """Exact names only: `langcodes.find` takes "male" for Malay and "English Chinese" for English."""
    from language_data.names import code_to_names

    return {
        _fold(name): code
        for code in sorted(set(_codes_and_aliases().values()))
        for language, name in code_to_names(code).items()
        if language == code or language in _NAMING_LANGUAGES
    }


def _look_up_language(spelling: str) -> str | None:
    """The names take longer to load, and most tables have only codes."""
    return _codes_and_aliases().get(spelling) or _names().get(spelling)


def language_code(text: str) -> str:
    """The ISO 639-1 code for a code, locale or name (`yue` for Cantonese). Raises InputError if it is unknown."""
    name = _fold(text[:100]).removesuffix(".")
    # "Chinese (Cantonese)" is Cantonese, while "English (US)" is English.
    if re.search(r"\b(yue|cantonese)\b", name):
        return "yue"
    name = _QUALIFIERS.sub("", re.sub(r" ?\(.*\)$", "", name))
    if tagged := _SUBTAGS.fullmatch(name):
        # "en-zh" and "zh_en" are pairs of languages, not regions.
        name = name if {"en", "zh"} & set(re.split("[-_ ]", name)[1:]) else tagged[1]
    codes = {_look_up_language(word) for word in name.split()}
    if code := _look_up_language(name) or (codes.pop() if len(codes) == 1 else None):
        return code
    hint = suggest(name, (known for known in (*_codes_and_aliases(), *_names()) if len(known) > 3))
    raise InputError(f"{text!r} is not a known language. Give one ISO 639-1 code, such as en or zh.{hint}")


def named_language(text: str) -> str | None:
    """The code of a language that is named in full. Its codes do not count: `id` and `no` are also other things."""
    if not any((len(word) > 3 or not word.isascii()) and _look_up_language(word) for word in _fold(text[:100]).split()):
        return None
    return known_language(text)


def known_language(text: str) -> str | None:
    try:
        return language_code(text)
    except InputError:
        return None


def license_id(text: str) -> str:
    """The Hub's id for a licence's id, name or address: `unknown` if blank, `other` if the Hub has none for it.

    A Creative Commons licence without its version is `other`, since the version is part of the terms.
    """
    named = re.fullmatch(r"(.+?)\s*\((.+)\)\s*", text[:300])
    found = {_LICENSES.get(_license_key(part), "other") for part in (named.groups() if named else (text[:300],))}
    # "Attribution 4.0 (CC BY 4.0)" says one thing twice; "MIT (research only)" adds a term.
    if named and _LICENSES.get("cc" + _license_key(named[1])) in found:
        found.discard("other")
    return found.pop() if len(found) == 1 else "other"

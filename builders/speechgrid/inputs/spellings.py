"""The many ways in which people write a language or a licence."""

from __future__ import annotations

import re
import unicodedata

from speechgrid.core.errors import InputError, suggest
from speechgrid.core.licenses import HUB_LICENSES

_ISO_639_1 = """
aa ab ae af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cu cv cy da de dv dz ee el en eo es et
eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz ia id ie ig ii ik io is it iu ja jv ka kg ki kj kk
kl km kn ko kr ks ku kv kw ky la lb lg li ln lo lt lu lv mg mh mi mk ml mn mr ms mt my na nb nd ne ng nl nn no nr nv ny
oc oj om or os pa pi pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw ta te tg th ti tk
tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu
"""
# Each entry is a code and its other spellings. Cantonese has no two-letter code, and `zh` would be a wrong label.
_LANGUAGE_NAMES = """
en eng english englisch anglais inglés 英语 英文 英語;
zh zho chi cmn cn chinese mandarin putonghua chinesisch chinois 中文 汉语 漢語 普通话 普通話 国语 國語 华语 華語
   简体中文 簡體中文 繁体中文 繁體中文;
yue cantonese 粤语 粵語 广东话 廣東話;
de deu ger german deutsch allemand 德语 德語 德文; fr fra fre french français französisch 法语 法語 法文;
es spa spanish español castellano 西班牙语; it ita italian italiano 意大利语; pt por portuguese português 葡萄牙语;
ja jpn jp japanese 日本語 日语 日語 日文; ko kor korean 한국어 韩语 韓語; ru rus russian русский 俄语;
ar ara arb arabic العربية 阿拉伯语; hi hin hindi हिन्दी; nl nld dut dutch flemish nederlands; pl pol polish polski;
tr tur turkish türkçe; sv swe swedish svenska; da dan danish dansk; no nor norwegian norsk; nb nob bokmål;
nn nno nynorsk; fi fin finnish suomi; is isl ice icelandic íslenska; cs ces cze czech čeština; sk slk slo slovak;
sl slv slovenian slovene; hr hrv croatian; sr srp serbian; bs bos bosnian; bg bul bulgarian; mk mkd mac macedonian;
uk ukr ukrainian українська; be bel belarusian; ro ron rum romanian română; hu hun hungarian magyar;
el ell gre greek ελληνικά; he heb iw hebrew עברית; fa fas per pes persian farsi فارسی; ur urd urdu;
bn ben bengali bangla; ta tam tamil; te tel telugu; ml mal malayalam; kn kan kannada; mr mar marathi; gu guj gujarati;
pa pan punjabi; or ori odia; as asm assamese; ne nep nepali; si sin sinhala; th tha thai ไทย; vi vie vietnamese;
id ind indonesian; ms msa may malay; tl tgl fil tagalog filipino; my mya bur burmese; km khm khmer; lo lao;
sw swa swahili kiswahili; am amh amharic; ha hau hausa; yo yor yoruba; ig ibo igbo; zu zul zulu; xh xho xhosa;
af afr afrikaans; so som somali; ca cat catalan català; eu eus baq basque; gl glg galician; cy cym wel welsh;
ga gle irish; lb ltz luxembourgish; mt mlt maltese; sq sqi alb albanian; et est estonian; lv lav latvian;
lt lit lithuanian; ka kat geo georgian; hy hye arm armenian; az aze azerbaijani; kk kaz kazakh; uz uzb uzbek;
mn mon mongolian; bo bod tib tibetan; ug uig uyghur; ku kur kurdish; ps pus pashto; la lat latin; eo epo esperanto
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


_LANGUAGES = {code: code for code in _ISO_639_1.split()} | {
    _fold(name): entry.split()[0] for entry in _LANGUAGE_NAMES.split(";") for name in entry.split()
}
_LICENSES = {_license_key(name): name for name in HUB_LICENSES if name not in _VAGUE_LICENSES} | {
    _license_key(alias): name for alias, name in _LICENSE_ALIASES.items()
}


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
    codes = {_LANGUAGES.get(word) for word in name.split()}
    if len(codes) == 1 and (code := codes.pop()):
        return code
    hint = suggest(name, (known for known in _LANGUAGES if len(known) > 3))
    raise InputError(f"{text!r} is not a known language. Give one ISO 639-1 code, such as en or zh.{hint}")


def named_language(text: str) -> str | None:
    """The code of a language that is named in full. Its codes do not count: `id` and `no` are also other things."""
    if not any(word in _LANGUAGES and (len(word) > 3 or not word.isascii()) for word in _fold(text[:100]).split()):
        return None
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

"""Whether a voice can say a text."""

from __future__ import annotations

import unicodedata

import regex

from speechgrid.core.markup import without_markup
from speechgrid.core.paths import voice_data
from speechgrid.text.marks import markup_problem
from speechgrid.text.numerals import language_words
from speechgrid.text.tokens import ENGINE_SYMBOLS, PLAIN_FORMS

_SILENT_SYMBOLS = "`~|\\´®™©"


def speakable_problem(text: str, language: str) -> str | None:
    """Why the text cannot be spoken in this language and how to fix it, or None."""
    if problem := markup_problem(text, language):
        return problem
    plain = unicodedata.normalize("NFC", without_markup(text)).translate(PLAIN_FORMS)
    script = next((name for name, codes in voice_data("reading")["scripts"].items() if language in codes), None)
    words = language_words(language)
    known = "".join([_SILENT_SYMBOLS, ENGINE_SYMBOLS, "−", *words.get("symbols", ()), *words.get("units", ())])
    odd = regex.findall(r"[^\p{L}\p{M}\d\p{P}\p{Cf}\s]|\u20e3", plain)
    if unreadable := [character for character in dict.fromkeys(odd) if character not in known]:
        return f"the text has {', '.join(map(repr, unreadable[:5]))}, which cannot be spoken. Write words instead."
    if script:
        foreign = regex.findall(rf"(?V1)[\p{{L}}--[\p{{Latin}}\p{{Common}}\p{{scx={script}}}]]+", plain)
        if runs := [run for run in foreign if run not in known]:
            return f"{runs[0][:20]!r} is not written in the script of {language!r}. Set the language, or respell it."
    if not regex.search(r"[\p{L}\d]", plain):
        return "the text has no words to speak. Write some, or remove the row."
    if script not in (None, "Latin", "Cyrillic") and not regex.search(rf"\p{{{script}}}|\d", plain):
        return f"the text has no {script} characters, but its language is {language!r}. Set the right language."
    return None

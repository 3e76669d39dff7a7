"""What a clip asks the model under test to do, and how that is put into words."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, cast

from speechgrid.core.catalogue import Catalogue
from speechgrid.core.errors import InputError
from speechgrid.core.records import Request

_REQUEST = re.compile(r"([^>:@]+)(?:@([^>:]+))?(?:>([^:]+):\s*(gradual|sudden))?")
# Asks for the plain reading, which a reply to any other request is compared with.
_PLAIN = "none"
_JOINING = {
    "en": {
        "plain": "in a normal voice",
        "comma": ", ",
        "and": " and ",
        "gradual": "first {start}, then gradually {end}",
        "sudden": "first {start}, then suddenly {end}",
    },
    "zh": {
        "plain": "平常的声音",
        "comma": "、",
        "and": "和",
        "gradual": "从{start}逐渐变为{end}的方式",
        "sudden": "从{start}突然变为{end}的方式",
    },
}


def parse_requests(text: str, catalogue: Catalogue, word: str | None = None) -> tuple[Request, ...]:
    """Such as `emotion.sad+pace.slow`, `stress.word@kettle` or `pitch.low>pitch.high:gradual`. `none` is empty."""
    if text.strip().casefold() == _PLAIN:
        return ()
    requests = []
    for token in text.split("+"):
        match = _REQUEST.fullmatch(token.strip())
        if not match:
            raise InputError(f"cannot read the request {token!r}. Write ID, ID@WORD, A>B:gradual or A>B:sudden.")
        attribute = catalogue.resolve(match[1].strip())
        own_word = (match[2] or "").strip() or (word if attribute.takes_word else None)
        end = catalogue.resolve(match[3].strip()).id if match[3] else None
        requests.append(Request(attribute.id, end, cast(Any, match[4]), own_word))
    return tuple(requests)


def phrase_requests(requests: Sequence[Request], catalogue: Catalogue, language: str) -> str:
    """The requests in the catalogue's words, so that no translation can ask for something else."""
    joining = _JOINING.get(language, _JOINING["en"])
    if not requests:
        if language not in _JOINING:
            raise InputError(f"the request `{_PLAIN}` has no wording in {language!r}. Remove it from `requested`.")
        return joining["plain"]
    phrases = []
    for request in requests:
        phrase = phrase_attribute(request.id, catalogue, language, request.word)
        if request.to and request.transition:
            end = phrase_attribute(request.to, catalogue, language, request.word)
            phrase = joining[request.transition].format(start=phrase, end=end)
        phrases.append(phrase)
    if len(phrases) > 1 and language not in _JOINING:
        return joining["comma"].join(phrases)
    return joining["and"].join(filter(None, (joining["comma"].join(phrases[:-1]), *phrases[-1:])))


def phrase_attribute(attribute_id: str, catalogue: Catalogue, language: str, word: str | None) -> str:
    phrase = catalogue[attribute_id].instruction.get(language)
    if phrase is None:
        raise InputError(f"{attribute_id} has no instruction in {language!r}. Add one under the recipe's `attributes`.")
    if "{word}" in phrase and not word:
        raise InputError(f"{attribute_id} applies to one word. Name it in the `word` column.")
    return phrase.replace("{word}", word or "")

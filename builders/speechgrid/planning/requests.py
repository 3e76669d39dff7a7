"""What a clip asks the model under test to do, and how that is put into words."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, cast

from speechgrid.core.catalogue import Attribute, Catalogue
from speechgrid.core.errors import InputError
from speechgrid.core.records import Request
from speechgrid.core.values import grouped

_Wordings = Callable[[Attribute], Mapping[str, str]]

_REQUEST = re.compile(r"([^>:@]+)(?:@([^>:]+))?(?:>([^:]+):\s*(gradual|sudden))?")
# Asks for the plain reading, which a reply to any other request is compared with.
_PLAIN = "none"
_PLAIN_WORDING = {"en": "in a normal voice", "zh": "平常说话的声音"}
_CHANGES = {
    "en": {
        "gradual": "starting {start} and gradually shifting to {end}",
        "sudden": "starting {start}, then suddenly switching to {end}",
    },
    "zh": {"gradual": "从{start}逐渐过渡到{end}的{noun}", "sudden": "从{start}突然转为{end}的{noun}"},
}
# For an English phrase with no noun to shift to, such as "as if telling a story".
_LOOSE_CHANGES = {
    "gradual": "starting {start} and ending {end}, changing gradually in between",
    "sudden": "starting {start} and ending {end}, switching suddenly partway through",
}
_LITERAL = {
    "en": {
        "comma": ", ",
        "and": " and ",
        "gradual": "first {}, then gradually {}",
        "sudden": "first {}, then suddenly {}",
    },
    "zh": {"comma": "、", "and": "和", "gradual": "从{}逐渐变为{}的方式", "sudden": "从{}突然变为{}的方式"},
}

# A phrase is taken apart only if it has one of these shapes. Any other is kept whole, which is always grammatical.
_EN_QUALITY = re.compile(r"(in|at|with) (an? (?:[\w',-]+ )*(?:voice|tone|whisper|shout|pitch|pace|volume|rhythm))")
_EN_WITH = re.compile(r"(with) (.+)")
_EN_ADJECTIVE = re.compile(r"in (an?) ((?:emotionally )?[\w-]+) (voice|tone)")
_EN_KIND_OF_VOICE = re.compile(r"in an? (whisper|shout|(?:\w+'s|youthful|middle-aged|elderly) voice)")
_ZH_QUALITY = re.compile(r"(.+)的(语气|嗓音|声音|音调|语调|语速|音量|节奏|方式)")
_ZH_OWNER = re.compile(r"(孩童|.+人)的嗓音")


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
        end = catalogue.resolve(match[3].strip()).id if match[3] else None
        takes_word = attribute.takes_word or (end and catalogue[end].takes_word)
        own_word = (match[2] or "").strip() or (word if takes_word else None)
        requests.append(Request(attribute.id, end, cast(Any, match[4]), own_word))
    return tuple(requests)


def phrase_requests(requests: Sequence[Request], catalogue: Catalogue, language: str) -> str:
    """The requests in the catalogue's words, so that no translation can ask for something else."""
    if not requests or language not in _CHANGES:
        return _side_by_side(requests, catalogue, language, _request_wordings)
    change, join = (_english_change, _english) if language == "en" else (_mandarin_change, _mandarin)
    steady, changes = [], []
    # Whatever follows "on the word keys" would be heard as more of the word.
    for request in sorted(requests, key=lambda request: bool(request.word)):
        phrases = _phrases(request, catalogue, language, _request_wordings)
        if request.to and request.transition:
            changes.append(change(phrases[0], phrases[1], request.transition))
        else:
            steady.append(phrases[0])
    return join(steady, changes)


def join_instructions(requests: Sequence[Request], catalogue: Catalogue, language: str) -> str:
    """The instructions as they stand. Paid takes, and the prompts of earlier builds, hold exactly these words."""
    return _side_by_side(requests, catalogue, language, lambda attribute: attribute.instruction)


def _request_wordings(attribute: Attribute) -> Mapping[str, str]:
    return {**attribute.instruction, **attribute.request}


def _phrases(request: Request, catalogue: Catalogue, language: str, wordings: _Wordings) -> list[str]:
    """One phrase, or for a change, those of its start and its end."""
    phrases = []
    for attribute_id in filter(None, (request.id, request.transition and request.to)):
        phrase = wordings(catalogue[attribute_id]).get(language)
        if phrase is None:
            fix = "Add one under the recipe's `attributes`."
            raise InputError(f"{attribute_id} has no instruction in {language!r}. {fix}")
        if "{word}" in phrase and not request.word:
            raise InputError(f"{attribute_id} applies to one word. Name it in the `word` column.")
        phrases.append(phrase.replace("{word}", request.word or ""))
    return phrases


def _side_by_side(requests: Sequence[Request], catalogue: Catalogue, language: str, wordings: _Wordings) -> str:
    if not requests:
        if language not in _PLAIN_WORDING:
            raise InputError(f"the request `{_PLAIN}` has no wording in {language!r}. Remove it from `requested`.")
        return _PLAIN_WORDING[language]
    joining, phrases = _LITERAL.get(language, _LITERAL["en"]), []
    for request in requests:
        start, *end = _phrases(request, catalogue, language, wordings)
        phrases.append(joining[request.transition].format(start, *end) if end and request.transition else start)
    return _listed(phrases, language) if language in _LITERAL else ", ".join(phrases)


def _listed(items: Sequence[str], language: str) -> str:
    joining = _LITERAL[language]
    return joining["and"].join(filter(None, (joining["comma"].join(items[:-1]), *items[-1:])))


def _english_change(start: str, end: str, transition: str) -> str:
    if quality := _EN_QUALITY.fullmatch(end):
        return _CHANGES["en"][transition].format(start=start, end=quality[2])
    return _LOOSE_CHANGES[transition].format(start=start, end=end)


def _english(steady: Sequence[str], changes: Sequence[str]) -> str:
    """Each preposition is said once: "in a loud, angry voice, at a low pitch and a slow pace"."""
    objects: dict[str, list[str]] = {"in": [], "at": [], "with": []}
    others = []
    for phrase in _one_english_voice(steady):
        if match := _EN_QUALITY.fullmatch(phrase) or _EN_WITH.fullmatch(phrase):
            objects[match[1]].append(match[2])
        else:
            others.append(phrase)
    shared = [f"{preposition} {_listed(nouns, 'en')}" for preposition, nouns in objects.items() if nouns]
    return ", ".join([*shared, *others, *changes])


def _one_english_voice(phrases: Sequence[str]) -> list[str]:
    """Adjectives of voice and tone share a noun: "in a whisper" and "in an angry tone" are "in an angry whisper"."""
    kind = next(filter(None, map(_EN_KIND_OF_VOICE.fullmatch, phrases)), None)
    adjectives = [m for p in phrases if (m := _EN_ADJECTIVE.fullmatch(p)) and not _EN_KIND_OF_VOICE.fullmatch(p)]
    if not adjectives:
        return list(phrases)
    noun = kind[1] if kind else "voice" if any(match[3] == "voice" for match in adjectives) else "tone"
    merged = {match[0] for match in (kind, *adjectives) if match}
    voice = f"in {adjectives[0][1]} {', '.join(match[2] for match in adjectives)} {noun}"
    return [voice, *(phrase for phrase in phrases if phrase not in merged)]


def _mandarin_change(start: str, end: str, transition: str) -> str:
    """A noun that both ends share is said once: 从较快逐渐过渡到较慢的语速."""
    first, last = _ZH_QUALITY.fullmatch(start), _ZH_QUALITY.fullmatch(end)
    if first and last and first[2] == last[2]:
        return _CHANGES["zh"][transition].format(start=first[1], end=last[1], noun=last[2])
    start, end = start.removesuffix("的方式"), end.removesuffix("的方式")
    return _CHANGES["zh"][transition].format(start=start, end=end, noun="方式")


def _mandarin(steady: Sequence[str], changes: Sequence[str]) -> str:
    """Qualities are listed, and actions follow in a clause of their own: 调侃的语气，以边说边笑的方式."""
    phrases = [*_one_mandarin_voice(steady), *changes]
    qualities = _listed([phrase for phrase in phrases if not phrase.endswith("的方式")], "zh")
    actions = "、".join(phrase.removesuffix("的方式") for phrase in phrases if phrase.endswith("的方式"))
    return "，以".join(filter(None, (qualities, actions and f"{actions}的方式")))


def _one_mandarin_voice(phrases: Sequence[str]) -> list[str]:
    """Adjectives share their noun, after whoever has the voice: 老年人沙哑的嗓音, 怀疑而轻蔑的语气."""

    def shared_noun(phrase: str) -> str:
        return phrase[-2:] if re.fullmatch("..的(语气|嗓音)", phrase) or _ZH_OWNER.fullmatch(phrase) else phrase

    merged = []
    for noun, alike in grouped(phrases, shared_noun).items():
        owners = [match[1] for phrase in alike if (match := _ZH_OWNER.fullmatch(phrase))]
        adjectives = [phrase[:2] for phrase in alike if not _ZH_OWNER.fullmatch(phrase)]
        together = f"{'、'.join(owners)}{('而' if len(adjectives) == 2 else '、').join(adjectives)}的{noun}"
        merged.append(alike[0] if len(set(alike)) == 1 else together)
    return merged

"""How requests are put into words."""

import re

import pytest

from speechgrid.core.catalogue import Attribute, bundled_catalogue
from speechgrid.core.errors import InputError
from speechgrid.planning.requests import join_instructions, parse_requests, phrase_requests


def own(attribute_id, **wordings):
    return Attribute(attribute_id, {"en": attribute_id}, "Made up for a test.", ("prompted",), **wordings)


CATALOGUE = bundled_catalogue().extended(
    [
        own("manner.spooky", instruction={"en": "in a spooky voice", "zh": "阴森的嗓音", "de": "gruselig"}),
        own("manner.pirate", instruction={"en": "like a pirate", "zh": "海盗那样的腔调", "de": "wie ein Pirat"}),
        own("manner.hurried", instruction={"en": "in a hurry"}),
        own("stress.sung", request={"en": "with the word {word} sung"}),
    ]
)


def worded(text, language, how=phrase_requests):
    return how(parse_requests(text, CATALOGUE, "keys" if language == "en" else "钥匙"), CATALOGUE, language)


WORDINGS = {
    "none": ("in a normal voice", "平常说话的声音"),
    "emotion.happy": ("in a happy tone", "开心的语气"),
    "pace.fast>pace.slow:gradual": (
        "starting at a fast pace and gradually shifting to a slow pace",
        "从较快逐渐过渡到较慢的语速",
    ),
    "volume.normal>volume.whisper:sudden": (
        "starting at a normal volume, then suddenly switching to a whisper",
        "从正常大小的声音突然转为耳语的方式",
    ),
    "volume.whisper>volume.shout:sudden": (
        "starting in a whisper, then suddenly switching to a shout",
        "从耳语突然转为喊叫的方式",
    ),
    "volume.shout+emotion.angry": ("in an angry shout", "生气的语气，以喊叫的方式"),
    "age.elderly+timbre.hoarse+state.tired": ("in a hoarse, tired elderly voice", "老年人沙哑的嗓音和疲倦的语气"),
    "pitch.low+pace.slow+emotion.sad": (
        "in a sad tone, at a low pitch and a slow pace",
        "较低的音调、较慢的语速和伤心的语气",
    ),
    "stress.heavy+volume.loud+emotion.angry": (
        "in a loud, angry voice, with heavy stress on the word keys",
        "较大的音量和生气的语气，以说到“钥匙”时重音特别突出的方式",
    ),
    "stress.word+event.sigh": ("with a sigh and stress on the word keys", "边说边叹气、强调“钥匙”的方式"),
    "emotion.sad>emotion.happy:sudden+state.tired": (
        "in a tired tone, starting in a sad tone, then suddenly switching to a happy tone",
        "疲倦的语气和从伤心突然转为开心的语气",
    ),
    "timbre.sweet>manner.spooky:gradual": (
        "starting in a sweet voice and gradually shifting to a spooky voice",
        "从甜美动听逐渐过渡到阴森的嗓音",
    ),
    "manner.spooky>manner.pirate:sudden": (
        "starting in a spooky voice and ending like a pirate, switching suddenly partway through",
        "从阴森的嗓音突然转为海盗那样的腔调的方式",
    ),
    "manner.pirate+pace.slow": ("at a slow pace, like a pirate", "海盗那样的腔调和较慢的语速"),
}


@pytest.mark.parametrize("text", WORDINGS)
def test_requests_are_worded_as_one_phrase(text):
    assert (worded(text, "en"), worded(text, "zh")) == WORDINGS[text]


def test_a_phrase_that_only_looks_like_a_quality_of_voice_is_kept_whole():
    assert worded("volume.whisper+manner.hurried", "en") == "in a whisper, in a hurry"
    assert "ending in a hurry" in worded("pace.slow>manner.hurried:gradual", "en")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_no_pair_of_bundled_attributes_loses_a_word_or_doubles_one(language):
    ids = [attribute.id for attribute in bundled_catalogue()]
    shared = r"\b(?:in|at|with|an?|voice|tone)\b|的?(?:语气|嗓音|声音|音调|语调|语速|音量|节奏|方式)$"
    for other in ("volume.whisper", "emotion.angry", "age.child", "timbre.hoarse"):
        for one in ids:
            needed = re.sub(shared, " ", worded(one, language)).split()
            for text in (f"{one}+{other}", f"{other}>{one}:gradual", f"{one}>{other}:sudden"):
                phrase = worded(text, language)
                assert [word for word in needed if word not in phrase] == [], (text, phrase)
                assert not re.search(r"方式的方式|\ba [aeiou]|\ban [^aeiou]|\bto (in|at|with|as)\b", phrase), text


def test_a_request_needs_no_instruction_and_may_take_a_word():
    assert worded("stress.sung", "en") == "with the word keys sung"


def test_another_language_lists_its_own_phrases_or_is_refused():
    assert worded("manner.spooky+manner.pirate", "de") == "gruselig, wie ein Pirat"
    with pytest.raises(InputError, match="no instruction in 'de'"):
        worded("pace.slow", "de")
    with pytest.raises(InputError, match="no wording in 'de'"):
        worded("none", "de")


def test_the_words_that_paid_takes_and_earlier_builds_hold_do_not_change():
    assert worded("age.child+emotion.happy", "en", join_instructions) == "in a child's voice and with a happy emotion"
    assert worded("age.child+emotion.happy", "zh", join_instructions) == "孩童的声音和开心的情绪"
    changing = worded("pitch.low>pitch.high:sudden", "en", join_instructions)
    assert changing == "first in a low pitch, then suddenly in a high pitch"

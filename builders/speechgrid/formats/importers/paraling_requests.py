"""Finds the requested values in a SpeechParaling prompt. Its `dimensions` name only their kinds."""

from __future__ import annotations

import functools
import re
from dataclasses import dataclass

from speechgrid.core.catalogue import bundled_catalogue
from speechgrid.formats.benchmarks.speechparaling import DIMENSIONS

# Used in the prompts, but in neither the catalogue nor the benchmark's own list of values.
UNLISTED = {"emotion.excited": "excited"}
_OTHER_WORDINGS = {
    "excited": "emotion.excited",
    "兴奋": "emotion.excited",
    "haltingly": "rhythm.halting",
    "断续": "rhythm.halting",
    "缓慢": "pace.slow",
    "笑着": "event.laugh",
    "哭着": "event.cry",
    "叹着气": "event.sigh",
}
# Verbs that hold a value by accident: 提高音量 ("raise the volume") has 高音 ("high pitch") in it.
_VERBS = re.compile("提高音[高量]|降低音[高量]|施加")
_QUOTED = re.compile(r"""(?<![A-Za-z])(?:'([^']+)'|"([^"]+)"|“([^”]+)”)""")
_TRANSITIONS = {"gradual": re.compile("gradually|逐渐"), "sudden": re.compile("suddenly|突然")}


@dataclass(frozen=True)
class Value:
    id: str
    word: str | None = None

    @property
    def dimension(self) -> str:
        return self.id.partition(".")[0]

    def __str__(self) -> str:
        return f"{self.id}@{self.word}" if self.word else self.id


def split_prompt(prompt: str) -> tuple[str, str]:
    """The instruction, and the sentence to be read without its quotes. Either colon may part them."""
    instruction, sentence = [*re.split("[:：]", prompt, maxsplit=1), ""][:2]
    return instruction, re.sub(r"""^['"“‘](.*)['"”’]$""", r"\1", sentence.strip(), flags=re.DOTALL)


def values_in(instruction: str) -> list[Value]:
    """In the order they are said. Quoted words go to the values that take one, in the same order."""
    words = [next(filter(None, groups)) for groups in _QUOTED.findall(instruction)]
    wordings, pattern = _vocabulary()
    ids = [wordings[match] for match in pattern.findall(_VERBS.sub(" ", _QUOTED.sub(" ", instruction)).casefold())]
    return [Value(i, words.pop(0) if takes_word(i) and words else None) for i in dict.fromkeys(ids)]


def transition_in(instruction: str) -> str | None:
    return next((name for name, pattern in _TRANSITIONS.items() if pattern.search(instruction)), None)


def takes_word(attribute_id: str) -> bool:
    return attribute_id in bundled_catalogue() and bundled_catalogue()[attribute_id].takes_word


@functools.cache
def _vocabulary() -> tuple[dict[str, str], re.Pattern[str]]:
    wordings = dict(_OTHER_WORDINGS)
    for attribute in bundled_catalogue():
        if attribute.dimension in DIMENSIONS:
            wordings |= {
                wording.casefold(): attribute.id for wording in (*attribute.names.values(), *attribute.aliases)
            }
    longest_first = sorted(wordings, key=len, reverse=True)
    return wordings, re.compile(
        "|".join(rf"\b{re.escape(w)}\b" if w.isascii() else re.escape(w) for w in longest_first)
    )

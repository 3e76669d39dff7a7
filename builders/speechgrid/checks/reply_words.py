"""Does a spoken reply say its sentence, and nothing else?"""

from __future__ import annotations

import re

from speechgrid.text.sound_alike import count_sounds, sound_distance, without_descriptions
from speechgrid.text.wording import is_unspaced, join_words

# The words check rejects some true takes. A build then speaks again, which a system under test cannot.
# Three sounds would let "sitting" pass for "talking", and a "not" go missing.
_MISHEARD_SOUNDS = 2
# A plain reading's words are not scored, and each request for its sentence fails with it.
_MISHEARD_SHARE_OF_PLAIN = 0.3


def is_misheard(sentence: str, heard: str, language: str, *, is_plain: bool = False) -> bool:
    """Whether a transcript that differs from the sentence is near enough to be Whisper's fault.

    A word more or less at either end is not, as it would pass for a change of pace.
    """
    heard = without_descriptions(heard)
    distance = sound_distance(sentence, heard, language)
    if distance > max(_MISHEARD_SOUNDS, is_plain * _MISHEARD_SHARE_OF_PLAIN * count_sounds(sentence, language)):
        return False
    clipped = [(text, heard) for text in _less_an_end(sentence, language)]
    clipped += [(sentence, text) for text in _less_an_end(heard, language)]
    return all(sound_distance(one, other, language) >= distance for one, other in clipped)


def _less_an_end(text: str, language: str) -> list[str]:
    words = re.findall(r"\w" if is_unspaced(language) else r"\S+", text)
    return [join_words(kept, language) for kept in (words[1:], words[:-1])]

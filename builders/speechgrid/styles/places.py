"""Where in a take an edit goes: a word, the breaks between words, the middle."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

import numpy as np
from scipy.ndimage import uniform_filter1d

from speechgrid.core.audio import Audio, Speech
from speechgrid.core.records import Word
from speechgrid.styles.errors import StyleError
from speechgrid.text.timed_words import find_word

_CUT_REACH_S = 0.04
_NATURAL_PAUSE_S = 0.12
_HALT_SPACING_S = (0.4, 0.8)


def target_word(words: Sequence[Word], text: str | None, *, followed: bool) -> Word:
    """The word named, or else the longest one away from the ends. `followed` asks that speech comes after it."""
    if not words:
        raise StyleError("the take has no word timings, which a pause or a stress needs")
    longest = max(words[1:-1] or words[:1], key=lambda word: len(word.text))
    target = longest if text is None else find_word(words, text)
    if target is None:
        raise StyleError(f"the word {text!r} is not among the take's timed words")
    if followed and target.end_s >= words[-1].end_s:
        raise StyleError(f"nothing follows the word {target.text!r}, so no pause can be heard after it")
    return target


def quietest_near(audio: Audio, time_s: float, reach_s: float = _CUT_REACH_S) -> float:
    """The best place to cut. Engines time words to a few hundredths of a second, so a boundary needs this nudge."""
    start_s = max(0.0, time_s - reach_s)
    near = audio.between(start_s, time_s + reach_s).samples
    if len(near) == 0:
        return min(time_s, audio.duration_s)
    power = uniform_filter1d(np.square(near, dtype=np.float64), round(0.012 * audio.rate_hz))
    return start_s + int(np.argmin(power)) / audio.rate_hz


def break_after(speech: Speech, word: Word) -> float:
    """Where to cut between this word and the next."""
    next_s = min((other.start_s for other in speech.words if other.start_s >= word.end_s - 1e-6), default=word.end_s)
    inside_a_word = any(other.start_s < word.end_s - 1e-6 and word.end_s + 1e-6 < other.end_s for other in speech.words)
    return quietest_near(speech.audio, word.end_s if inside_a_word else (word.end_s + next_s) / 2)


def middle_break(speech: Speech) -> float:
    """The word boundary nearest the middle or, where words are not timed, a quiet moment there."""
    middle_s = speech.audio.duration_s / 2
    if len(speech.words) < 2:
        return quietest_near(speech.audio, middle_s, 0.2 * middle_s)
    return break_after(speech, min(speech.words[:-1], key=lambda word: abs(word.end_s - middle_s)))


def halting_breaks(speech: Speech, rng: np.random.Generator) -> list[float]:
    """Word boundaries at uneven intervals, at least two of them."""
    if len(speech.words) < 3:
        raise StyleError("a halting rhythm needs at least three timed words")
    chosen, due_s = [], speech.words[0].start_s + rng.uniform(*_HALT_SPACING_S) / 2
    for word in speech.words[:-1]:
        if word.end_s >= due_s:
            chosen.append(word)
            due_s = word.end_s + rng.uniform(*_HALT_SPACING_S)
    return [break_after(speech, word) for word in (chosen if len(chosen) > 1 else (speech.words[0], speech.words[-2]))]


def event_break(speech: Speech, rng: np.random.Generator) -> float:
    """Before the first word, after the last, or where the speaker pauses anyway: no word is cut into."""
    pauses = [one for one, two in itertools.pairwise(speech.words) if two.start_s - one.end_s >= _NATURAL_PAUSE_S]
    return float(rng.choice([0.0, speech.audio.duration_s, *(break_after(speech, word) for word in pauses)]))

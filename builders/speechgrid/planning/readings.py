"""What each voice is given to say, and which of it is a guess."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator

from speechgrid.core.messages import counted, listed, quoted
from speechgrid.inputs.scripts import joined
from speechgrid.planning.cast import is_recorded
from speechgrid.planning.records import Clip, Utterance
from speechgrid.text.reading_doubts import reading_doubts
from speechgrid.text.tokens import spoken_form
from speechgrid.voices.registry import engine_class

_SCRIPTS_SHOWN = 10


def said(utterance: Utterance) -> str:
    """Our own engines get numbers and abbreviations spelt out. A person or a service reads the words as written."""
    if is_recorded(utterance.voice) or not engine_class(utterance.voice.engine).spells_out:
        return utterance.spoken_text
    return spoken_form(utterance.marked_text, utterance.language)


@functools.lru_cache(maxsize=256)
def reading_of(utterances: tuple[Utterance, ...]) -> tuple[str, tuple[str, ...]]:
    """A clip's `said` and `reading_doubts`. A person does not guess, and a service guesses where we would."""
    synthesised = (utterance for utterance in utterances if not is_recorded(utterance.voice))
    doubts = (span for each in synthesised for span in reading_doubts(each.marked_text, each.language))
    return joined(list(map(said, utterances)), utterances[0].language), tuple(dict.fromkeys(doubts))


def doubt_lines(clips: Iterable[Clip]) -> Iterator[str]:
    """For a summary: the guessed spans of the first few scripts, and how to settle them."""
    doubted = {clip.script: clip for clip in clips if clip.reading_doubts}
    if not doubted:
        return
    yield f"a guess in {counted(len(doubted), 'script')}. Settle each with a `say` column or markup"
    for script, clip in list(doubted.items())[:_SCRIPTS_SHOWN]:
        spans = listed(map(repr, clip.reading_doubts))
        yield f"{script.id} ({script.table.path.name}, row {script.row}): {spans} in {quoted(clip.said)}"
    if len(doubted) > _SCRIPTS_SHOWN:
        yield f"... and {len(doubted) - _SCRIPTS_SHOWN:,} more; `plan --json` has all, as `reading_doubts`"

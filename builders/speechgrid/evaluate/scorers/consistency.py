"""Consistency: whether a reply's speech says what its own text does."""

from __future__ import annotations

from pathlib import Path

from speechgrid.evaluate.calls.reading import split_calls
from speechgrid.evaluate.markup import without_code, without_markdown
from speechgrid.evaluate.replies import Reply
from speechgrid.evaluate.scorers.scorer import Mark, Scorer
from speechgrid.evaluate.transcripts import transcript_errors
from speechgrid.text.reply_text import without_reasoning
from speechgrid.text.sound_alike import without_descriptions
from speechgrid.text.wording import is_unspaced
from speechgrid.whisper.transcriber import VERSION, checkable

# Words, or characters in Mandarin. With so little context, Whisper writes "A" as "Hey" and "eight" as "8 8".
_SHORT = 4
_UNHEARD_NOTE = "Consistency leaves out the replies in languages that Whisper transcribes poorly."


class Consistency(Scorer):
    name = "consistency"

    def mark(self, reply: Reply) -> Mark | None:
        if reply.prediction is None or reply.prediction.audio is None:
            return None
        _, written = split_calls(without_reasoning(reply.prediction.text), ())
        if not any(map(str.isalnum, plain := without_markdown(written))):
            return None
        if not checkable(reply.language):
            self.notes.append(_UNHEARD_NOTE)
            return None
        heard = without_descriptions(reply.heard or "")
        unit = "cer" if is_unspaced(reply.language) else "wer"
        # A voice may read out the numbers of a list and blocks of code, or not.
        forms = dict.fromkeys((plain, written, without_markdown(without_code(written))))
        counts = [transcript_errors(text, heard, reply.language)[unit] for text in forms]
        if not (counts := [each for each in counts if each[1]]):
            return None
        errors, length = min(counts, key=lambda each: each[0] / each[1])
        if heard and 0 < errors <= _SHORT and length <= _SHORT and _says(reply, reply.prediction.audio, plain):
            errors = 0
        return Mark({"consistency": (max(0.0, 1 - errors / length), 1)}, reason=f"heard {heard!r}" if errors else "")


def _says(reply: Reply, path: Path, text: str) -> bool:
    """The words check of a build, which asks how well the text fits the audio."""
    audios, language = reply.reply_audio, reply.language
    key = ("says", VERSION, language, text)
    return audios.measured(path, key, lambda audio: audios.transcriber.confirm(audio, text, language).confirmed)

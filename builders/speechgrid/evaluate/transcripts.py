"""Asks a model for a transcript, and counts the errors in it."""

from __future__ import annotations

from speechgrid.text.reply_text import without_reasoning
from speechgrid.text.wording import Unit, error_counts, is_unspaced

_INSTRUCTIONS = {
    "en": "Write down exactly what is said, and nothing else.",
    "zh": "请逐字写出听到的话，不要添加其他内容。",
}


def transcription_prompt(language: str) -> str:
    return _INSTRUCTIONS.get(language, _INSTRUCTIONS["en"])


def transcript_errors(reference: str, heard: str, language: str, said: str | None = None) -> dict[str, tuple[int, int]]:
    """For `wer` and `cer`, the errors and the length of the reference as it is said.

    The transcript may follow the reference as written or as it was `said`. Languages without spaces have no words.
    """
    heard = without_reasoning(heard)

    def counts(unit: Unit) -> tuple[int, int]:
        errors, length = error_counts(said or reference, heard, language, unit)
        if errors and said and said != reference:
            written_errors, written_length = error_counts(reference, heard, language, unit)
            # The written form may be the shorter, and must not make silence cheaper.
            errors = min(errors, written_errors) if written_errors < written_length else errors
        return errors, length

    return {"wer": (0, 0) if is_unspaced(language) else counts("word"), "cer": counts("character")}

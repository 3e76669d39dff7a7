"""The errors in a transcript."""

from __future__ import annotations

from speechgrid.text.wording import error_counts, is_unspaced


def transcript_errors(reference: str, heard: str, language: str) -> dict[str, tuple[int, int]]:
    """For `wer` and `cer`, the errors and the reference's length. Languages without spaces have no words."""
    words = (0, 0) if is_unspaced(language) else error_counts(reference, heard, language, "word")
    return {"wer": words, "cer": error_counts(reference, heard, language, "character")}

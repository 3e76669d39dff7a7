"""The errors in a transcript."""

from __future__ import annotations

from speechgrid.text.reply_text import MAX_READ_CHARS, without_reasoning
from speechgrid.text.tokens import spoken_form
from speechgrid.text.wording import Unit, error_counts, is_unspaced


def transcript_errors(reference: str, heard: str, language: str) -> dict[str, tuple[int, int]]:
    """For `wer` and `cer`, the errors and the length of the reference as it is said.

    Either text may be in written or in spoken form. Languages without spaces have no words.
    """
    heard, said = without_reasoning(heard), spoken_form(reference, language)
    forms = {heard}
    # A transcript far longer than its script is a decoder's loop, and no reading of its numerals would save it.
    if len(heard) <= max(MAX_READ_CHARS, 2 * len(said)):
        forms.add(spoken_form(heard, language))

    def counts(unit: Unit) -> tuple[int, int]:
        errors, length = min(error_counts(said, form, language, unit) for form in forms)
        written_errors, written_length = error_counts(reference, heard, language, unit)
        # The written form may be the shorter, and must not make silence cheaper.
        return min(errors, written_errors) if written_errors < written_length else errors, length

    return {"wer": (0, 0) if is_unspaced(language) else counts("word"), "cer": counts("character")}

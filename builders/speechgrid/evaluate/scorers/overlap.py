"""Overlap with the reference replies: chrF and BLEU, through sacrebleu."""

from __future__ import annotations

from functools import cache
from typing import Any

from speechgrid.evaluate.markup import without_markdown
from speechgrid.evaluate.replies import Reply
from speechgrid.evaluate.scorers.scorer import Mark, Scorer
from speechgrid.text.reply_text import without_reasoning
from speechgrid.text.sound_alike import without_descriptions
from speechgrid.text.wording import is_unspaced, normalised_words
from speechgrid.whisper.transcriber import checkable

_UNHEARD_NOTE = "Replies that are speech alone have no chrF or BLEU in languages that Whisper transcribes poorly."


class Overlap(Scorer):
    name = "overlap"

    @classmethod
    def applies_to(cls, reply: Reply) -> bool:
        return bool(reply.references)

    def mark(self, reply: Reply) -> Mark | None:
        """No prediction matches nothing. chrF is averaged over replies, and BLEU's counts are pooled."""
        language = reply.language
        references = [words for text in reply.references if (words := _normalised(text, language))]
        if not references:
            return None
        if reply.is_transcribed and not checkable(language):
            self.notes.append(_UNHEARD_NOTE)
            return None
        text = without_descriptions(reply.text or "") if reply.is_transcribed else without_reasoning(reply.text or "")
        said = _normalised(text, language)
        chrf, bleu = (metric.sentence_score(said, references) for metric in _metrics(language))
        return Mark({"chrf": (chrf.score / 100, 1), "bleu": (bleu.sys_len, bleu.ref_len, *bleu.counts, *bleu.totals)})


def _normalised(text: str, language: str) -> str:
    """Written replies lose their case and punctuation too, so that they compare with spoken ones."""
    return " ".join(normalised_words(without_markdown(text), language))


@cache
def _metrics(language: str) -> tuple[Any, Any]:
    from sacrebleu.metrics import BLEU, CHRF

    tokenize = "zh" if language in ("zh", "yue") else "char" if is_unspaced(language) else "none"
    return CHRF(), BLEU(tokenize=tokenize, effective_order=True)

"""The quality of a spoken reply's audio, by DNSMOS."""

from __future__ import annotations

from speechgrid.evaluate.dnsmos import VERSION, dnsmos
from speechgrid.evaluate.replies import Reply
from speechgrid.evaluate.scorers.scorer import Mark, Scorer

_NOISY_NOTE = (
    "Rows that ask for a whispered, hoarse or breathy voice have no DNSMOS, as it takes such a voice for bad audio."
)
_NOISY_EDITS = {"whisper", "roughness", "breath_db"}


class SpeechQuality(Scorer):
    name = "speech_quality"

    def mark(self, reply: Reply) -> Mark | None:
        if reply.prediction is None or reply.prediction.audio is None:
            return None
        requested = (each[end] for each in reply.row.get("requested") or () for end in ("id", "to"))
        if not self._noisy_voices().isdisjoint(requested):
            self.notes.append(_NOISY_NOTE)
            return None
        quality = reply.reply_audio.measured(reply.prediction.audio, ("dnsmos", VERSION), dnsmos)
        return Mark({"speech_quality": (quality, 1)})

    def _noisy_voices(self) -> set[str]:
        """Those that are noise by definition. An angry voice may be rough, but need not be."""
        voices = (each for each in self.context.catalogue if each.dimension in ("volume", "timbre"))
        return {each.id for each in voices if _NOISY_EDITS & each.edit.keys()}

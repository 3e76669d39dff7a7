"""A reply as a judge gets it: its words and perhaps its audio, and nothing that names the system."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from speechgrid.core.audio import Audio
from speechgrid.evaluate.replies import Reply
from speechgrid.evaluate.reply_audio import read_reply
from speechgrid.text.reply_text import without_thinking

MAX_RECORDING_S = 120
_MAX_RATE_HZ = 24_000


@dataclass(frozen=True)
class Recording:
    """It is read again when it is sent, so that the audio of all replies is never in memory at once."""

    pcm_sha256: str
    rate_hz: int
    path: Path = field(compare=False)

    def audio(self) -> Audio:
        return _excerpt(read_reply(self.path)).resampled(min(self.rate_hz, _MAX_RATE_HZ))


@dataclass(frozen=True)
class ShownReply:
    text: str
    is_transcribed: bool = False
    recording: Recording | None = None


def shown_reply(reply: Reply, *, hears: bool) -> ShownReply | None:
    """None if there is nothing to read or hear. Silence is no recording, and thinking is no part of a reply."""
    recording = None
    if hears and reply.prediction and (path := reply.prediction.audio):
        audio = _excerpt(reply.reply_audio.read(path))
        recording = Recording(audio.pcm_sha256(), audio.rate_hz, path) if audio.pcm16().any() else None
    text = without_thinking(reply.text or "").strip()
    return ShownReply(text, reply.is_transcribed, recording) if text or recording else None


def _excerpt(audio: Audio) -> Audio:
    return audio.between(0, MAX_RECORDING_S)

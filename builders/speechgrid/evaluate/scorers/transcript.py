"""Transcription: the errors against the script."""

from __future__ import annotations

from speechgrid.evaluate.replies import Reply
from speechgrid.evaluate.scorers.scorer import Mark, Scorer
from speechgrid.evaluate.transcripts import transcript_errors


class Transcript(Scorer):
    name = "transcript"

    def mark(self, reply: Reply) -> Mark:
        """No prediction deletes every word."""
        return Mark(transcript_errors(reply.row["reference"], reply.text or "", reply.language, reply.row.get("said")))

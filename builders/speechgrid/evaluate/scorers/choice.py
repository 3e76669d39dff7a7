"""Multiple choice: whether the reply names the right letter."""

from __future__ import annotations

from speechgrid.evaluate.choices import read_choice
from speechgrid.evaluate.replies import Reply
from speechgrid.evaluate.scorers.scorer import Mark, Scorer

_RIGHT, _WRONG = (True, 1), (False, 1)  # One of each serves all rows.


class Choice(Scorer):
    name = "choice"

    def mark(self, reply: Reply) -> Mark:
        question = reply.row.get("question") or ""
        letter = read_choice(reply.text or "", reply.row["choices"], question, is_transcribed=reply.is_transcribed)
        counts = {"accuracy": _RIGHT if letter == reply.row["answer"] else _WRONG}
        unreadable = reply.text is not None and letter is None
        return Mark(counts, unreadable=unreadable, reason=f"read as {letter}" if letter else "")

"""The times that a run recorded. The first request pays for the connection and any warming up, so it stands apart."""

from __future__ import annotations

from speechgrid.evaluate.replies import Reply
from speechgrid.evaluate.scorers.scorer import Mark, Scorer


class Latency(Scorer):
    name = "latency"

    def mark(self, reply: Reply) -> Mark | None:
        if (prediction := reply.prediction) is None:
            return None
        first_s = prediction.total_s if prediction.first_response_s is None else prediction.first_response_s
        times = {"latency_s": first_s, "total_s": prediction.total_s}
        times = {"first_request_s": first_s} if prediction.first_request else times
        return Mark({metric: (seconds, 1) for metric, seconds in times.items() if seconds is not None})

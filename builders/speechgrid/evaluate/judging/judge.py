"""Asks a model for verdicts, each only once."""

from __future__ import annotations

import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from tqdm import tqdm

from speechgrid.core.digests import digest
from speechgrid.core.errors import ServiceError
from speechgrid.core.messages import counted
from speechgrid.core.models import ModelStore
from speechgrid.evaluate.judging.judge_model import JudgeModel
from speechgrid.evaluate.judging.prompts import Question, Verdict
from speechgrid.evaluate.judging.verdict_files import VerdictFiles
from speechgrid.evaluate.systems.system import QueryError

_ERRORS_BEFORE_GIVING_UP = 8
_ANSWER_CHARS_SHOWN = 80


class Judge:
    """`hears` says that it is given the audio of spoken replies. `failure` says why the latest failed verdict did."""

    def __init__(
        self, model: str, folders: Sequence[Path], models: ModelStore, *, hears: bool, jobs: int, progress: bool
    ) -> None:
        self.hears, self.failure = hears, ""
        self._model = JudgeModel(model, models)
        self._files, self._jobs, self._progress = VerdictFiles(folders), jobs, progress
        self._answers = self._files.answers(self._model.sha256)
        self._prompts: dict[str, int] = {}
        self._outcomes: dict[str, str] = {}
        self._errors = 0
        self._lock = threading.Lock()

    def ask(self, questions: Sequence[Question | None]) -> list[Verdict | None]:
        """The verdict on each, or None where it failed or there is no question.

        Raises ServiceError or InputError if the judge cannot be used at all.
        """
        keys = [self._key(question) if question else "" for question in questions]
        distinct = {key: question for key, question in zip(keys, questions, strict=True) if question}
        self._prompts |= {question.prompt: question.version for question in distinct.values()}
        wanted = {key: question for key, question in distinct.items() if not self._verdict(key, question)}
        for key in distinct.keys() - wanted.keys():
            self._outcomes.setdefault(key, "saved")
        if wanted:
            self._request_all(wanted)
        return [self._verdict(key, distinct[key]) if key else None for key in keys]

    def summary(self) -> dict[str, Any]:
        """Identical questions count once."""
        outcomes = list(self._outcomes.values())
        counts = {outcome: outcomes.count(outcome) for outcome in ("new", "saved", "failed")}
        return {"judge": self._model.name, "prompts": dict(sorted(self._prompts.items())), **counts}

    def _key(self, question: Question) -> str:
        shown = (question.instructions, question.case, question.recordings)
        return digest(self._model.sha256, question.prompt, question.version, shown)

    def _verdict(self, key: str, question: Question) -> Verdict | None:
        return next(filter(None, map(question.verdict_in, self._answers.get(key, ()))), None)

    def _request_all(self, wanted: Mapping[str, Question]) -> None:
        self._files.require_writable()
        stopped = threading.Event()

        def request(key: str) -> None:
            try:
                if not stopped.is_set():
                    self._request(key, wanted[key])
            except BaseException:
                stopped.set()
                raise

        # Leaving the block waits for the requests in flight, even after Ctrl+C: they are paid for, so they are saved.
        with ThreadPoolExecutor(self._jobs) as pool:
            try:
                # In the order of their hashes, so that the first few are not all of one task that a server refuses.
                done = as_completed([pool.submit(request, key) for key in sorted(wanted)])
                for each in tqdm(done, "judge", len(wanted), leave=False, disable=None if self._progress else True):
                    each.result()
            finally:
                stopped.set()

    def _request(self, key: str, question: Question) -> None:
        try:
            answer = self._model.answer(question)
        except QueryError as error:
            self._note_error(key, error)
            return
        verdict = question.verdict_in(answer)
        about = {"id": question.row_id, "judge": self._model.name, "prompt": question.prompt}
        found = {"version": question.version, "verdict": verdict, "answer": answer}
        time = datetime.now(UTC).isoformat(timespec="seconds")
        self._files.append({**about, **found, "time": time, "judge_sha256": self._model.sha256, "key": key})
        with self._lock:
            self._answers.setdefault(key, []).append(answer)
            self._outcomes[key] = "new" if verdict else "failed"
            if not verdict:
                self.failure = f"the answer {answer[:_ANSWER_CHARS_SHOWN]!r} has no verdict (see {self._files.path})"

    def _note_error(self, key: str, error: QueryError) -> None:
        """A judge that has answered before is not given up on, or rows that it always refuses would block a score."""
        with self._lock:
            self._outcomes[key], self.failure = "failed", str(error).rstrip(".")
            self._errors += 1
            if self._errors >= _ERRORS_BEFORE_GIVING_UP and not self._answers:
                advice = "Check --judge, and that it takes audio." if self.hears else "Check --judge."
                failed = counted(_ERRORS_BEFORE_GIVING_UP, "request")
                raise ServiceError(f"the judge {self._model.name} failed its first {failed}: {self.failure}. {advice}")

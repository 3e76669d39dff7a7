"""Code: whether the reply's function passes the row's tests, and pass@k over a row's samples."""

from __future__ import annotations

import ast
import json
import math
from dataclasses import dataclass
from functools import cache, cached_property

from speechgrid.core.values import grouped
from speechgrid.evaluate.execution.extracting import extract_program, parse_code, uses
from speechgrid.evaluate.execution.running import run_tests
from speechgrid.evaluate.metrics import PASS_AT
from speechgrid.evaluate.replies import Reply
from speechgrid.evaluate.scorers.scorer import Mark, Scorer, ScoringContext
from speechgrid.text.reply_text import without_reasoning

_NOT_RUN_NOTE = (
    "Replies that are code were not scored. Pass --run-code to run them against their tests, "
    "if you trust both the model and the dataset: it is no sandbox."
)
_CALLED = "the tests called it"
_SPOKEN_NOTE = "Some replies to coding rows are speech alone, which holds no code. Give the code in `prediction`."


@dataclass(frozen=True)
class _Exercise:
    """`prompt` is the code that the reply completes, if there is any."""

    entry_point: str
    tests: str
    prompt: str
    reference: str


class Code(Scorer):
    name = "code"

    def __init__(self, context: ScoringContext) -> None:
        super().__init__(context)
        self._run = cache(run_tests)

    @classmethod
    def applies_to(cls, reply: Reply) -> bool:
        return _exercise(reply) is not None

    def mark(self, reply: Reply) -> Mark | None:
        if not self.context.run_code:
            self.notes.append(_NOT_RUN_NOTE)
            return None
        if (exercise := _exercise(reply)) is None:
            return None
        if fault := self._fault_of_tests(exercise):
            self.notes.append(f"Script {reply.row['script_id']!r} of {reply.config!r} was not scored: {fault}.")
            return None
        if reply.is_transcribed:
            self.notes.append(_SPOKEN_NOTE)
        failure = self._failure(exercise, reply.text)
        counts: dict[str, tuple[float, int]] = {"accuracy": (failure is None, 1)}
        samples = self._samples[reply.row["id"]]
        if reply is samples[0]:  # So that each row counts once.
            passed = sum(self._failure(exercise, sample.text) is None for sample in samples)
            counts |= {f"pass@{k}": (pass_at(k, len(samples), passed), 1) for k in self._ks}
        return Mark(counts, reason=failure or "")

    @cached_property
    def _samples(self) -> dict[str, list[Reply]]:
        own = (each for each in self.context.replies if each.scorers is None or self.name in each.scorers)
        return grouped(filter(self.applies_to, own), lambda each: each.row["id"])

    @cached_property
    def _ks(self) -> list[int]:
        """Those that every answered row allows. Leaving out the rows with fewer samples would bias the figure."""
        sizes = [len(samples) for samples in self._samples.values() if samples[0].prediction] or [1]
        if short := [k for k in PASS_AT if min(sizes) < k <= max(sizes)]:
            self.notes.append(f"pass@{short[0]} needs {short[0]} samples of every row, and one has {min(sizes)}.")
        return [k for k in PASS_AT if k <= min(sizes)]

    def _failure(self, exercise: _Exercise, text: str | None) -> str | None:
        program = extract_program(without_reasoning(text or ""), exercise.entry_point, exercise.prompt)
        if program is None:
            return f"has no valid Python that defines {exercise.entry_point}"
        return self._run(tuple(program), _with_check_called(exercise.tests, exercise.entry_point))

    def _fault_of_tests(self, exercise: _Exercise) -> str | None:
        """Tests that nothing can pass, or that nothing can fail, would give every system the same figure."""
        if parse_code(exercise.tests) is None or not exercise.entry_point.isidentifier():
            return "its `test` must be Python, and its `entry_point` the name of a function"
        has_solution = extract_program(exercise.reference, exercise.entry_point, exercise.prompt)
        if has_solution and (failure := self._failure(exercise, exercise.reference)):
            return f"its own reference {failure}"
        probe = self._failure(exercise, f"def {exercise.entry_point}(*args, **keywords): raise SystemExit({_CALLED!r})")
        if probe is None or not (has_solution or _CALLED in probe):
            return f"its tests never call {exercise.entry_point}"
        return None


def pass_at(k: int, samples: int, passed: int) -> float:
    """The chance that k of the samples, drawn without replacement, hold one that passed."""
    return 1 - math.comb(samples - passed, k) / math.comb(samples, k) if passed else 0.0


def _exercise(reply: Reply) -> _Exercise | None:
    try:
        imported = {**json.loads(reply.metadata.get("source_row") or "{}")}
    except (ValueError, TypeError):
        imported = {}
    # An imported row comes first, as it has kept its indentation.
    cells = {**reply.metadata, "prompt": imported and reply.metadata.get("original_text")} | imported
    entry_point, tests, prompt = (str(cells.get(name) or "") for name in ("entry_point", "test", "prompt"))
    return _Exercise(entry_point, tests, prompt, next(iter(reply.references), "")) if entry_point and tests else None


def _with_check_called(tests: str, entry_point: str) -> str:
    """HumanEval's tests define `check(candidate)`, and leave it to be called."""
    statements = parse_code(tests) or []
    is_defined = any(isinstance(each, ast.FunctionDef) and each.name == "check" for each in statements)
    is_called = any(uses(each, "check") for each in statements)
    return f"{tests}\ncheck({entry_point})" if is_defined and not is_called else tests

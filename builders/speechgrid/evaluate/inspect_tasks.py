"""Tasks for Inspect, which finds this module through the package's `inspect_ai` entry point.

Inspect imports every entry point when it starts, so the slow imports wait until a task is asked for.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from inspect_ai import Task, task
from inspect_ai.scorer import (
    CORRECT,
    INCORRECT,
    NOANSWER,
    Metric,
    SampleScore,
    Score,
    Scorer,
    Target,
    accuracy,
    grouped,
    metric,
    scorer,
    stderr,
)
from inspect_ai.solver import TaskState

from speechgrid.evaluate.choices import read_choice

if TYPE_CHECKING:
    from speechgrid.evaluate.inspect_rows import InspectRows


@task
def multiple_choice(dataset: str, config: str | None = None, split: str = "test", revision: str | None = None) -> Task:
    """A multiple-choice config of a built folder or of `org/name@revision`."""
    return _rows(dataset, config, split, revision, "multiple_choice").task(named_choice())


@task
def transcription(dataset: str, config: str | None = None, split: str = "test", revision: str | None = None) -> Task:
    """A transcription config, scored by its word and character error rates."""
    rows = _rows(dataset, config, split, revision, "transcription")
    return rows.task(_marks(rows, None, run_code=False))


@task
def conversation(
    dataset: str,
    config: str | None = None,
    split: str = "test",
    revision: str | None = None,
    judge: str | None = None,
    run_code: bool = False,
) -> Task:
    """A conversation config. `judge` and `run_code` are those of `build-dataset score`."""
    rows = _rows(dataset, config, split, revision, "conversation")
    return rows.task(_marks(rows, judge, run_code))


def _rows(dataset: str, config: str | None, split: str, revision: str | None, kind: str) -> InspectRows:
    from speechgrid.evaluate.inspect_rows import InspectRows

    return InspectRows(dataset, config, split, revision, kind)


@scorer(
    metrics=[
        accuracy(),
        stderr(cluster="script_id"),
        grouped(accuracy(), "task", all=False, name_template="task_{group_name}"),
    ]
)
def named_choice() -> Scorer:
    """Reads a reply as `build-dataset score` does."""

    async def score(state: TaskState, target: Target) -> Score:
        choices = [choice.value for choice in state.choices]
        letter = read_choice(state.output.completion, choices, state.metadata.get("question") or "")
        value = NOANSWER if letter is None else CORRECT if letter == target.text else INCORRECT
        return Score(value=value, answer=letter, explanation=state.output.completion)

    return score


@metric(scores="unreduced")
def figures() -> Metric:
    """Each metric's counts are pooled as `build-dataset score` pools them, which is not a mean of the samples."""

    def pool(scores: Sequence[SampleScore]) -> dict[str, float]:
        from speechgrid.evaluate.inspect_rows import pooled_figures

        return pooled_figures(scores)

    return pool


def _marks(rows: InspectRows, judge: str | None, run_code: bool) -> Scorer:
    @scorer(name="marks", metrics=[figures()])
    def marks() -> Scorer:
        return rows.scorer(judge, run_code)

    return marks()

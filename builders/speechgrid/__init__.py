"""Build speech benchmarks whose clips differ in one known way, with every label checked against the audio.

Each function takes its command's options as keywords. Importing the package loads nothing heavy.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from speechgrid.core.errors import BuildError, InputError, ServiceError, SpeechgridError

if TYPE_CHECKING:
    from speechgrid.auditing.findings import AuditResult
    from speechgrid.evaluate.comparison_results import CompareResult
    from speechgrid.evaluate.results import ScoreResult
    from speechgrid.evaluate.run_result import RunResult
    from speechgrid.hub.publishing import PushResult
    from speechgrid.pipeline.results import BuildResult, PlanResult
    from speechgrid.release.diff import DiffResult

__all__ = [
    "BuildError",
    "InputError",
    "ServiceError",
    "SpeechgridError",
    "audit",
    "build",
    "compare",
    "diff",
    "load",
    "plan",
    "push",
    "run",
    "score",
]

# Otherwise ONNX Runtime reports its use to Microsoft. It reads this once, whichever library imports it first.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")


def plan(
    recipe: str | Path | Mapping[str, Any],
    *,
    limit: int | None = None,
    voices: Sequence[str] | str = (),
    engine: str | None = None,
    sounds: str | Path | None = None,
    cache: str | Path | None = None,
    sheet: str | Path | None = None,
) -> PlanResult:
    """Say what a recipe would build and cost, with no model. Raises InputError with all that is wrong in it."""
    from speechgrid.inputs.recipe import read_recipe
    from speechgrid.pipeline.results import plan_result
    from speechgrid.planning.planner import make_plan
    from speechgrid.planning.sheet import write_sheet

    result = plan_result(make_plan(read_recipe(recipe, voices), limit=limit, engine=engine, sounds=sounds, cache=cache))
    if sheet is not None:
        write_sheet(Path(sheet), result.to_record)
    return result


def build(
    recipe: str | Path | Mapping[str, Any],
    *,
    out: str | Path | None = None,
    limit: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    voices: Sequence[str] | str = (),
    engine: str | None = None,
    models: str | Path | None = None,
    sounds: str | Path | None = None,
    cache: str | Path | None = None,
    transcribe: bool = True,
    device: Literal["cpu", "cuda"] = "cpu",
    max_requests: int | None = None,
    classifiers: Sequence[str] | str = (),
    progress: bool = True,
) -> BuildResult:
    """Build a bundled recipe, a recipe file, or a mapping whose paths are relative to the working folder.

    The result has the dataset's `path`, its `manifest` and its `rejects`.

    Raises InputError for bad input, before any slow work; BuildError if too many clips are rejected or the build
    cannot finish; and ServiceError if a download or a speech service fails. Any earlier output is then unchanged.
    """
    given = {name: value for name, value in locals().items() if name != "recipe"}

    from speechgrid.pipeline.options import BuildOptions
    from speechgrid.pipeline.runner import Build

    return Build.of(recipe, BuildOptions(**given)).run()


def audit(
    dataset: str | os.PathLike[str],
    *,
    label: str | None = None,
    group: str | None = None,
    all: bool = False,
    transcribe: bool = True,
    classifiers: Sequence[str] | str = (),
    html: str | Path | None = None,
    fail_on: Literal["error", "warning", "note", "never"] = "error",
    models: str | Path | None = None,
    cache: str | Path | None = None,
    progress: bool = True,
) -> AuditResult:
    """Check that a build, a recipe or anyone's dataset is what its card says.

    Faults of the dataset are `findings` of the result. Raises InputError if it cannot be opened at all.
    """
    from speechgrid.auditing.findings import WORST_FIRST, AuditResult, reaches
    from speechgrid.auditing.runner import audit_corpus, open_audit
    from speechgrid.pages.report import write_report
    from speechgrid.pages.report_file import check_report_file

    if fail_on not in (*WORST_FIRST, "never"):
        raise InputError(f"fail_on is error, warning, note or never, not {fail_on!r}.")
    if html is not None:
        check_report_file(Path(html))
    settings = {"transcribe": transcribe, "models": models, "cache": cache, "progress": progress}
    context = open_audit(_named(dataset), label, group, everything=all, classifiers=classifiers, **settings)
    findings = audit_corpus(context)
    if html is not None:
        write_report(context.corpus, findings, Path(html))
    return AuditResult(findings, passed=fail_on == "never" or not reaches(findings, fail_on))


def load(
    dataset: str | os.PathLike[str],
    config: str | None = None,
    *,
    split: str | None = "test",
    revision: str | None = None,
    streaming: bool = False,
    sampling_rate: int | None = None,
) -> Any:
    """Open a config of a built folder, or of `org/name` at `revision`, as a `datasets` dataset.

    Audio columns read as `{"array", "sampling_rate"}`, decoded without torch and resampled to `sampling_rate`.

    Raises InputError for an unknown config or split, and ServiceError if that very version cannot be had.
    """
    from speechgrid.evaluate.loading import load_config

    return load_config(
        _named(dataset), config, split=split, revision=revision, streaming=streaming, sampling_rate=sampling_rate
    )


def run(
    dataset: str | os.PathLike[str],
    *,
    model: str | Callable[[dict[str, Any]], Any],
    out: str | Path,
    config: Sequence[str] | str | None = None,
    split: str | None = None,
    limit: int | None = None,
    jobs: int | None = None,
    samples: int = 1,
    speak: bool = False,
    voice: str | None = None,
    fields: Mapping[str, Any] | None = None,
    models: str | Path | None = None,
    cache: str | Path | None = None,
    progress: bool = True,
) -> RunResult:
    """Send rows to a model, which may be a function, and save its replies in `out`. `score` takes the result.

    Rows that fail are the result's `failed`, and calling it again retries them. Raises InputError for bad input or
    a folder that holds another run, and ServiceError for a fault that would fail every row.
    """
    given = {name: value for name, value in locals().items() if name != "dataset"}

    from speechgrid.evaluate import running

    return running.run(_named(dataset), running.RunOptions(**given))


def score(
    dataset: str | os.PathLike[str],
    predictions: Any,
    *,
    config: str | None = None,
    split: str | None = None,
    judge: str | None = None,
    judge_hears: bool = False,
    classifiers: Sequence[str] | str = (),
    run_code: bool = False,
    jobs: int = 4,
    models: str | Path | None = None,
    cache: str | Path | None = None,
    progress: bool = True,
) -> ScoreResult:
    """Score predictions, or rate systems from votes: a file, a run, a mapping from ids to replies, or a DataFrame.

    Raises InputError if they cannot be read, or none of their ids belongs to the dataset, and ServiceError if the
    judge cannot be reached.
    """
    given = {name: value for name, value in locals().items() if name not in ("dataset", "predictions")}

    from speechgrid.evaluate import scoring

    return scoring.score(_named(dataset), predictions, scoring.ScoreOptions(**given))


def compare(
    dataset: str | os.PathLike[str],
    predictions: Sequence[str | os.PathLike[str]] | Mapping[str, Any],
    *,
    html: str | Path | None = None,
    config: str | None = None,
    split: str | None = None,
    judge: str | None = None,
    judge_hears: bool = False,
    classifiers: Sequence[str] | str = (),
    run_code: bool = False,
    jobs: int = 4,
    models: str | Path | None = None,
    cache: str | Path | None = None,
    progress: bool = True,
) -> CompareResult:
    """Score two systems or more on the same rows, and test their differences. Raises what `score` does.

    `predictions` lists their runs or files, or maps each system's name to anything that `score` takes.
    """
    given = {name: value for name, value in locals().items() if name not in ("dataset", "predictions", "html")}

    from speechgrid.evaluate import comparing, scoring
    from speechgrid.pages.comparison import write_comparison
    from speechgrid.pages.report_file import check_report_file

    if html is not None:
        check_report_file(Path(html))
    comparison = comparing.compare(_named(dataset), predictions, scoring.ScoreOptions(**given))
    if html is not None:
        write_comparison(comparison, Path(html))
    return comparison.result


def diff(old: str | os.PathLike[str], new: str | os.PathLike[str]) -> DiffResult:
    """What changed between two datasets, on disk or on the Hub, and the version `bump` that this calls for."""
    from speechgrid.release.diff import compare

    return compare(_named(old), _named(new))


def push(
    dataset: str | os.PathLike[str], *, repo: str | None = None, public: bool = False, allow_partial: bool = False
) -> PushResult:
    """Publish a built dataset on the Hub as `v<version>`. After any failure, calling it again finishes the job.

    Raises ServiceError for the token or the Hub, and InputError if the release is refused.
    """
    from speechgrid.corpora.locate import locate
    from speechgrid.hub import publishing

    return publishing.push(locate(_named(dataset)), repo=repo, public=public, allow_partial=allow_partial)


def _named(dataset: str | os.PathLike[str]) -> str | Path:
    """Only text can name a repository. A build's result stands for its folder."""
    return dataset if isinstance(dataset, str) else Path(dataset)

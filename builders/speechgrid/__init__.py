"""Build speech benchmarks whose clips differ in one known way, with every label checked against the audio.

The names here are the whole public API. Importing the package loads nothing heavy.
"""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from speechgrid.core.errors import BuildError, InputError, ServiceError, SpeechgridError

if TYPE_CHECKING:
    from speechgrid.auditing.findings import AuditResult
    from speechgrid.pipeline.runner import BuildResult

__all__ = ["BuildError", "InputError", "ServiceError", "SpeechgridError", "audit", "build", "load"]

# Otherwise ONNX Runtime reports its use to Microsoft. It reads this once, whichever library imports it first.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")


def build(
    recipe: str | Path,
    *,
    out: str | Path | None = None,
    limit: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    engine: str | None = None,
    models: str | Path | None = None,
    sounds: str | Path | None = None,
    cache: str | Path | None = None,
    transcribe: bool = True,
    device: Literal["cpu", "cuda"] = "cpu",
    max_requests: int | None = None,
    progress: bool = True,
) -> BuildResult:
    """Build a bundled recipe or a recipe file. The arguments are the options of `build-dataset build`.

    The result has the dataset's `path`, its `manifest` and its `rejects`.

    Raises InputError for bad input, before any slow work; BuildError if too many clips are rejected or the build
    cannot finish; and ServiceError if a download or a speech service fails. Any earlier output is then unchanged.
    """
    given = {name: value for name, value in locals().items() if name != "recipe"}

    from speechgrid.pipeline.options import BuildOptions
    from speechgrid.pipeline.runner import Build

    return Build.of(recipe, BuildOptions(**given)).run()


def audit(
    dataset: str | Path,
    *,
    label: str | None = None,
    group: str | None = None,
    all: bool = False,
    transcribe: bool = True,
    html: str | Path | None = None,
    fail_on: Literal["error", "warning", "note", "never"] = "error",
    models: str | Path | None = None,
    cache: str | Path | None = None,
    progress: bool = True,
) -> AuditResult:
    """Check that a build, a recipe or anyone's dataset is what its card says, as `build-dataset audit` does.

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
    context = open_audit(dataset, label, group, everything=all, **settings)
    findings = audit_corpus(context)
    if html is not None:
        write_report(context.corpus, findings, Path(html))
    return AuditResult(findings, passed=fail_on == "never" or not reaches(findings, fail_on))


def load(
    dataset: str | Path,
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
        dataset, config, split=split, revision=revision, streaming=streaming, sampling_rate=sampling_rate
    )

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

import click

import speechgrid
from speechgrid.cli import options
from speechgrid.core.messages import counted


@click.command("build")
@click.argument("recipe")
@click.option("--out", type=options.FOLDER, metavar="DIR", help="The dataset's folder.  [default: output/NAME]")
@options.limit
@click.option(
    "--jobs", type=click.IntRange(1), metavar="N", help="Worker processes.  [default: one a core, as memory allows]"
)
@click.option("--scheduler", metavar="URL", help="Run the stages on this Dask scheduler.")
@click.option("--device", type=click.Choice(["cpu", "cuda"]), default="cpu", help="Where the models run.")
@options.voices
@options.engine
@options.models
@options.sounds
@options.classifiers
@options.cache
@click.option("--no-transcribe", is_flag=True, help="Skip the check that each take says its script.")
@click.option("--max-requests", type=click.IntRange(0), metavar="N", help="Refuse to make more paid requests.")
@click.option("--html", type=click.Path(dir_okay=False, path_type=Path), help="Also audit the build into this page.")
@click.option("--push", is_flag=True, help="Publish the build to the Hugging Face Hub.")
@options.repo
@options.public
@options.allow_partial
def command(
    recipe: str,
    no_transcribe: bool,
    html: Path | None,
    push: bool,
    repo: str | None,
    public: bool,
    allow_partial: bool,
    **given: Any,
) -> None:
    """Build a dataset from a bundled recipe or a recipe file."""
    if not push and (repo or public or allow_partial):
        raise click.UsageError("--repo, --public and --allow-partial apply to --push. Add it.")

    # NumPy's threads would only idle in this process, and with them it cannot fork its workers.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    from speechgrid.pages.report_file import check_report_file
    from speechgrid.pipeline.options import BuildOptions
    from speechgrid.pipeline.runner import Build

    if html:
        check_report_file(html)
    build = Build.of(recipe, BuildOptions(transcribe=not no_transcribe, **given))
    if push:
        from speechgrid.hub.publishing import preflight

        click.echo(preflight(build.candidate(), repo=repo, public=public, allow_partial=allow_partial), err=True)
    result = build.run()
    click.echo(result)
    if html:
        settings = {"transcribe": not no_transcribe, "models": given["models"], "cache": given["cache"]}
        findings = speechgrid.audit(result.path, html=html, progress=False, **settings).findings
        errors = sum(finding.severity == "error" for finding in findings)
        click.echo(f"  report     {html} ({counted(errors, 'error')})")
    if push:
        click.echo(speechgrid.push(result, repo=repo, public=public, allow_partial=allow_partial))

from __future__ import annotations

import json
from typing import Any

import click

import speechgrid
from speechgrid.cli import options


@click.command("audit")
@click.argument("dataset")
@click.option("--label", metavar="COLUMN", help="The column that holds the label.")
@click.option("--group", metavar="COLUMN", help="The column shared by clips that should differ only in their label.")
@click.option("--all", is_flag=True, help="Run the costly rules on every clip, not on a sample.")
@click.option("--transcribe/--no-transcribe", default=True, help="Check the words with Whisper.")
@click.option("--html", type=click.Path(dir_okay=False), metavar="FILE", help="Also write a report to listen to.")
@click.option(
    "--fail-on",
    type=click.Choice(["error", "warning", "note", "never"]),
    default="error",
    show_default=True,
    help="Exit 1 on a finding this severe, or worse.",
)
@options.classifiers
@options.as_json
@options.models
@options.cache
def command(dataset: str, as_json: bool, **settings: Any) -> None:
    """Check that a dataset is what its card says.

    DATASET is a build, a recipe, Parquet files, an audio folder with metadata.csv, a corpus such as RAVDESS or
    Common Voice, or ORG/NAME@REVISION.
    """
    result = speechgrid.audit(dataset, **settings)
    click.echo(json.dumps(result.as_json()) if as_json else result)
    if settings["html"]:
        click.echo(f"The report is in {settings['html']}", err=True)
    if not result.passed:
        raise click.exceptions.Exit(1)

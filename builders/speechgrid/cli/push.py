from __future__ import annotations

import click

import speechgrid
from speechgrid.cli import options


@click.command("push")
@click.argument("dataset")
@options.repo
@options.public
@options.allow_partial
def command(dataset: str, repo: str | None, public: bool, allow_partial: bool) -> None:
    """Publish a built dataset on the Hugging Face Hub, tagged with its version.

    DATASET is a folder, or ORG/NAME@REVISION to copy a published version.
    """
    click.echo(speechgrid.push(dataset, repo=repo, public=public, allow_partial=allow_partial))

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import click

import speechgrid
from speechgrid.cli import options
from speechgrid.evaluate.slice_names import SLICES


@click.command("compare")
@click.argument("dataset")
@click.argument("predictions", nargs=-1, required=True, type=click.Path(path_type=Path))
@options.scoring
@click.option(
    "--by",
    multiple=True,
    type=click.Choice(SLICES),
    help="The slice to tabulate. Repeat it for several.  [default: config, or else task]",
)
@click.option("--format", "form", type=click.Choice(["text", "markdown", "latex"]), default="text", show_default=True)
@click.option("--html", type=click.Path(path_type=Path), metavar="FILE", help="Also write a page of plots and replies.")
@options.as_json
def command(
    dataset: str, predictions: tuple[Path, ...], by: tuple[str, ...], form: Any, as_json: bool, **given: Any
) -> None:
    """Tabulate several systems, with the differences between them.

    Each of PREDICTIONS is a folder that `run` wrote, or a file that `score` reads. Its name is the system's.
    """
    result = speechgrid.compare(dataset, predictions, **given)
    click.echo(json.dumps(result.as_json(), ensure_ascii=False) if as_json else result.as_text(form, by))

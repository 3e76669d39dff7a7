from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import click

import speechgrid
from speechgrid.cli import options


@click.command("plan")
@click.argument("recipe")
@options.as_json
@click.option(
    "--sheet", type=click.Path(dir_okay=False, path_type=Path), help="Write the takes still to record as CSV."
)
@options.limit
@options.voices
@options.engine
@options.sounds
@options.cache
def command(recipe: str, as_json: bool, **given: Any) -> None:
    """Show what a recipe would build and cost. It needs no model."""
    result = speechgrid.plan(recipe, **given)
    for line in (json.dumps(row, ensure_ascii=False) for row in result.rows()) if as_json else [str(result)]:
        click.echo(line)

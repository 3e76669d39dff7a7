from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import click

from speechgrid.cli import options


@click.command("plan")
@click.argument("recipe")
@options.as_json
@click.option(
    "--sheet", type=click.Path(dir_okay=False, path_type=Path), help="Write the takes still to record as CSV."
)
@options.limit
@options.engine
@options.sounds
@options.cache
def command(recipe: str, as_json: bool, sheet: Path | None, **given: Any) -> None:
    """Show what a recipe would build and cost. It needs no model."""
    if sheet and sheet.exists():
        raise click.UsageError(f"{sheet} exists, and --sheet does not write over a file. Name another.")

    from speechgrid.core.clips import PLANNED_COLUMNS
    from speechgrid.inputs.tables import write_table
    from speechgrid.pipeline.paid_takes import unpaid_requests
    from speechgrid.pipeline.summary import plan_summary
    from speechgrid.planning.planner import make_plan
    from speechgrid.planning.sheet import SHEET_COLUMNS, recording_sheet
    from speechgrid.tasks.configs import own_columns, planned_configs

    plan = make_plan(recipe, **given)
    configs, missing = planned_configs(plan), recording_sheet(plan)
    if sheet:
        write_table(sheet, missing, SHEET_COLUMNS)
    if as_json:
        for clip in plan.clips:
            row = {**clip.row(PLANNED_COLUMNS), "split": clip.split, **own_columns(clip.columns)}
            click.echo(json.dumps(row, ensure_ascii=False))
    else:
        click.echo(plan_summary(plan, configs, unpaid_requests(plan), missing))

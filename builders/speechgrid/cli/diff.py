from __future__ import annotations

import json

import click

import speechgrid


@click.command("diff")
@click.argument("old")
@click.argument("new")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with the id of every row that changed.")
def command(old: str, new: str, as_json: bool) -> None:
    """Show what changed between two datasets, and the version bump it calls for.

    OLD and NEW are each a folder or ORG/NAME@REVISION.
    """
    result = speechgrid.diff(old, new)
    click.echo(json.dumps(result.as_json(), ensure_ascii=False) if as_json else result)

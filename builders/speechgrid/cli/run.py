from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

import click

import speechgrid
from speechgrid.cli import options

_COUNT = click.IntRange(1)


def _fields(ctx: click.Context, option: click.Parameter, given: Sequence[str]) -> dict[str, Any]:
    fields = {}
    for name, equals, value in (each.partition("=") for each in given):
        if not (name and equals):
            raise click.BadParameter("write NAME=VALUE, such as temperature=0.")
        try:
            fields[name] = json.loads(value)
        except ValueError:
            fields[name] = value
    return fields


@click.command("run")
@click.argument("dataset")
@click.option("--model", required=True, metavar="MODEL", help="openai/NAME, cascade/NAME or FILE.py:FUNCTION.")
@click.option("--out", required=True, type=options.FOLDER, metavar="DIR", help="The folder for the replies.")
@click.option(
    "--config",
    multiple=True,
    metavar="NAME",
    help="A config to run. Repeat it for several.  [default: every task config but pairwise ones]",
)
@click.option("--split", metavar="NAME", help="The split to run.  [default: test]")
@click.option("--limit", type=_COUNT, metavar="N", help="Only N rows of each config, spread over tasks and scripts.")
@click.option("--jobs", type=_COUNT, metavar="N", help="Requests at once.  [default: 4 for openai/NAME, else 1]")
@click.option("--samples", type=_COUNT, default=1, metavar="N", help="Replies to each row.  [default: 1]")
@click.option("--speak", is_flag=True, help="Ask a chat server for spoken replies to conversation rows.")
@click.option("--voice", metavar="NAME", help="The server's voice, or the cascade's as ENGINE/NAME.")
@click.option(
    "--field",
    "fields",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_fields,
    help="A field of each chat request, such as temperature=0. Repeat it for several.",
)
@options.models
@options.cache
@click.pass_context
def command(ctx: click.Context, dataset: str, **given: Any) -> None:
    """Send a dataset's rows to a model, and save its replies for `score`.

    DATASET is a built folder or ORG/NAME@REVISION. A chat server is reached at OPENAI_BASE_URL. Run the command
    again to resume, or to retry the rows that failed. It exits with 1 if any did.
    """
    result = speechgrid.run(dataset, **given)
    click.echo(result)
    ctx.exit(1 if result.failed else 0)

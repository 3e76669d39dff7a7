"""Options that several commands share."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

FOLDER = click.Path(path_type=Path)

as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
cache = click.option("--cache", type=FOLDER, metavar="DIR", help="The cache folder. Also SPEECHGRID_CACHE.")
models = click.option("--models", type=FOLDER, metavar="DIR", help="Model files of your own. Also SPEECHGRID_MODELS.")
limit = click.option("--limit", type=click.IntRange(1), metavar="N", help="Only N scripts, spread over the design.")
engine = click.option("--engine", metavar="NAME", help="Recast the voices, keeping language and gender.")
voices = click.option(
    "--voices",
    multiple=True,
    metavar="PATTERN",
    help="Voices in place of the recipe's, such as 'kokoro/a[fm]_*'. Repeat it for several.",
)
sounds = click.option(
    "--sounds",
    metavar="SOURCE",
    help="Recorded sounds in place of the recipe's: open, a folder or a dataset. For none, generated.",
)
classifiers = click.option(
    "--classifier",
    "classifiers",
    multiple=True,
    metavar="SPEC",
    help="Have examples:DATASET or hf:ORG/NAME name what it hears. Repeat it for several.",
)
repo = click.option("--repo", metavar="ORG/NAME", help="Where to publish.  [default: ACCOUNT/speechgrid-NAME]")
public = click.option("--public", is_flag=True, help="Make the repository public. A new one is otherwise private.")
allow_partial = click.option("--allow-partial", is_flag=True, help="Publish a --limit or --no-transcribe build.")
port = click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="[default: any free port]")
open_page = click.option(
    "--open/--no-open", "open_page", default=None, help="Open a browser.  [default: in a terminal]"
)


def scoring(command: Callable[..., Any]) -> Callable[..., Any]:
    """The options of `score` and `compare`."""
    shared = (
        click.option("--config", metavar="NAME", help="The config to score.  [default: those that have the ids]"),
        click.option("--split", metavar="NAME", help="The split to score.  [default: those that have the ids]"),
        click.option("--judge", metavar="MODEL", help="Have openai/NAME or FILE.py:FUNCTION judge open replies."),
        click.option("--judge-hears", is_flag=True, help="Play spoken replies to the judge, which must take audio."),
        classifiers,
        click.option("--run-code", is_flag=True, help="Run replies' code against its tests. This is no sandbox."),
        click.option("--jobs", type=click.IntRange(1), default=4, metavar="N", help="Requests to the judge at once."),
        models,
        cache,
    )
    for option in reversed(shared):
        command = option(command)
    return command

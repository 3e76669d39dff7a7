from __future__ import annotations

import contextlib
import shlex
from pathlib import Path

import click

import speechgrid
from speechgrid.cli import options
from speechgrid.core.errors import InputError
from speechgrid.core.messages import printable


@click.command("arena")
@click.argument("dataset")
@click.argument("predictions", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--config", metavar="NAME", help="The config to vote on.  [default: those with open replies]")
@click.option("--split", metavar="NAME", help="The split to vote on.  [default: those that have the ids]")
@click.option(
    "--votes",
    type=click.Path(path_type=Path),
    default="votes.jsonl",
    show_default=True,
    metavar="FILE",
    help="Where votes are saved. An existing file is continued.",
)
@click.option("--listener", default="", metavar="NAME", help="Fill in the name that the page asks for.")
@options.port
@options.open_page
def command(
    dataset: str,
    predictions: tuple[Path, ...],
    config: str | None,
    split: str | None,
    votes: Path,
    listener: str,
    port: int,
    open_page: bool | None,
) -> None:
    """Serve blind A/B votes on systems' replies, on 127.0.0.1. `score` rates the votes.

    Each of PREDICTIONS is a folder that `run` wrote, or a file that `score` reads. Its name is the system's.
    """
    from speechgrid.corpora.built import BuiltDataset
    from speechgrid.evaluate.comparing import matched_systems
    from speechgrid.evaluate.scoring import ScoreOptions
    from speechgrid.pages.arena import Arena
    from speechgrid.pages.arena_server import ArenaServer

    built, votes = BuiltDataset.open(dataset), votes.absolute()
    arena = Arena(built, matched_systems(built, predictions, ScoreOptions(config=config, split=split)), votes)
    with ArenaServer(arena, port, listener) as server, contextlib.suppress(KeyboardInterrupt):
        click.echo(server.url)
        for note in (*arena.notes(), f"Votes are saved at once to {votes}. Press Ctrl+C to stop."):
            click.echo(printable(note), err=True)
        server.run(open_page)
    for reason in dict.fromkeys(arena.unplayable):
        click.echo(printable(f"Left out, as it could not be played: {reason}"), err=True)
    if not arena.votes.read():
        click.echo(printable(f"No votes are in {votes}."))
        return
    click.echo(printable(f"To rate the votes: {shlex.join(['build-dataset', 'score', dataset, str(votes)])}"))
    try:
        click.echo(speechgrid.score(dataset, votes))
    except InputError as error:  # The first few votes may not yet link every system.
        click.echo(f"There are no ratings yet. {error}")

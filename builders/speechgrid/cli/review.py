from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from speechgrid.cli import options
from speechgrid.core.messages import printable

if TYPE_CHECKING:
    from speechgrid.pages.review import Review


@click.command("review")
@click.argument("dataset")
@click.option("--listener", default="", metavar="NAME", help="Fill in the name that the page asks for.")
@click.option("--only", multiple=True, metavar="DIMENSION", help="Ask only about this, such as emotion. Repeatable.")
@click.option("--label", metavar="COLUMN", help="The column that holds the label, in another's dataset.")
@options.port
@options.open_page
@click.option("--results", is_flag=True, help="Print what the answers so far say, and serve nothing.")
def command(
    dataset: str,
    listener: str,
    only: tuple[str, ...],
    label: str | None,
    port: int,
    open_page: bool | None,
    results: bool,
) -> None:
    """Serve a blind listening test on 127.0.0.1. The next build uses the answers."""
    from speechgrid.auditing.runner import open_audit
    from speechgrid.pages.review import Review
    from speechgrid.pages.review_server import ReviewServer

    review = Review(open_audit(dataset, label).corpus, only)
    if not results:
        with ReviewServer(review, port, listener) as server, contextlib.suppress(KeyboardInterrupt):
            click.echo(server.url)
            click.echo(f"Answers are saved at once to {review.path}. Press Ctrl+C to stop.", err=True)
            server.run(open_page)
    for line in _results(review):
        click.echo(printable(line))


def _results(review: Review) -> Iterator[str]:
    if review.unplayable:
        yield f"Clips left out because they could not be played: {len(review.unplayable):,}. `audit` says why."
    yield from list(review.results().lines()) or [f"No answers are in {review.path}."]

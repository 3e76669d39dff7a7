from __future__ import annotations

import json
from pathlib import Path

import click

import speechgrid
from speechgrid.cli import options


@click.command("score")
@click.argument("dataset")
@click.argument("predictions", type=click.Path(path_type=Path))
@click.option("--config", metavar="NAME", help="The config to score.  [default: the one that has the ids]")
@click.option("--split", metavar="NAME", help="The split to score.  [default: those that have the ids]")
@options.as_json
def command(dataset: str, predictions: Path, config: str | None, split: str | None, as_json: bool) -> None:
    """Score a model's predictions, or rate systems from pairwise votes.

    DATASET is a built folder or ORG/NAME@REVISION. PREDICTIONS is CSV or JSON Lines with `id` and `prediction`;
    votes have `id`, `model_a`, `model_b` and `winner`. A row without a prediction counts as wrong.
    """
    result = speechgrid.score(dataset, predictions, config=config, split=split)
    click.echo(json.dumps(result.as_json(), ensure_ascii=False) if as_json else result)

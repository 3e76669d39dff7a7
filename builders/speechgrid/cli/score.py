from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import click

import speechgrid
from speechgrid.cli import options


@click.command("score")
@click.argument("dataset")
@click.argument("predictions", type=click.Path(path_type=Path))
@options.scoring
@options.as_json
def command(dataset: str, predictions: Path, as_json: bool, **given: Any) -> None:
    """Score a model's predictions, or rate systems from pairwise votes.

    DATASET is a built folder or ORG/NAME@REVISION. PREDICTIONS is the folder that `run` wrote, or CSV or JSON Lines
    with `id` and `prediction` or `audio`; votes have `id`, `model_a`, `model_b` and `winner`. A row without a
    prediction counts as wrong.
    """
    result = speechgrid.score(dataset, predictions, **given)
    click.echo(json.dumps(result.as_json(), ensure_ascii=False) if as_json else result)

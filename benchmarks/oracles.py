"""Scores an oracle and a useless model on every config of built datasets, for the table in docs/scoring.md."""

from __future__ import annotations

import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click

import speechgrid
from speechgrid.core.models import ModelStore
from speechgrid.corpora.built import BuiltDataset
from speechgrid.evaluate.metrics import METRICS, headlines
from speechgrid.evaluate.results import metrics_of

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support import judges, oracles, readings

Row = dict[str, Any]
MODELS = ModelStore.open()


def speaking(words: Callable[[Row], str], rows: dict[str, Row], *, obeys: bool) -> Callable[[Row], Any]:
    """A model that says its words aloud wherever a way of speaking is requested, and elsewhere writes them."""

    def model(shown: Row) -> Any:
        row = rows[shown["id"]]
        if not row.get("requested"):
            return words(row)
        obeying, plain = readings.spoken_replies(row if obeys else row | {"requested": []}, MODELS, text=words(row))
        takes = {"audio": obeying, "plain_audio": plain}
        spoken = {name: {"array": take.samples, "sampling_rate": take.rate_hz} for name, take in takes.items()}
        return {"text": words(row), **spoken}

    return model


def table_lines(dataset: Path, limit: int, runs: Path) -> Iterator[str]:
    manifest = BuiltDataset.open(dataset).manifest
    rows = oracles.stored_rows(dataset, manifest)
    configs = [config["name"] for config in manifest["configs"] if config["kind"] != "clip"]
    models = {
        "oracle": speaking(oracles.best_words, rows, obeys=True),
        "useless": speaking(oracles.useless, rows, obeys=False),
    }
    scores = []
    for name, model in models.items():
        ran = speechgrid.run(dataset, model=model, out=runs / manifest["name"] / name, config=configs, limit=limit)
        scores.append(speechgrid.score(dataset, ran, judge=judges.MODEL, run_code=True))
        click.echo(f"{ran}\n{scores[-1]}", err=True)
    for config in configs:
        best, worst = (each.by["config"][config] for each in scores)
        figures = (
            f"{METRICS[metric].label} {best[metric]['value']:.0%}, {worst[metric]['value']:.0%}"
            for metric in headlines(metrics_of(best))
            if metric != "cer"
        )
        yield f"| `{manifest['name']}` | `{config}` | {best['rows']} | {'; '.join(figures)} |"


@click.command(help=__doc__)
@click.argument("datasets", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--limit", default=20, show_default=True, help="Rows of each config.")
@click.option("--out", type=click.Path(path_type=Path), help="Keep the runs in this folder.")
def main(datasets: tuple[Path, ...], limit: int, out: Path | None) -> None:
    click.echo("| Dataset | Config | Rows | Oracle, useless model |\n|---|---|--:|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for dataset in datasets:
            for line in table_lines(dataset, limit, out or Path(scratch)):
                click.echo(line)


if __name__ == "__main__":
    main()

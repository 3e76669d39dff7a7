"""Runs the cascade on a sample of each benchmark, and prints the table in docs/running.md.

Usage: cascade.py MODEL DATASETS_DIR RUNS_DIR [BENCHMARK...]

MODEL is the text model's name on the server at OPENAI_BASE_URL. DATASETS_DIR has a build of each benchmark, under its
name. Replies are kept in RUNS_DIR, so a second call only scores them.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from pathlib import Path

import speechgrid
from speechgrid.evaluate.metrics import METRICS
from speechgrid.evaluate.results import ScoreResult, figure_text

# The rows of each config. A benchmark's configs are pooled, unless they are named here.
LIMITS: dict[str, dict[str | None, int]] = {
    "echomind": {"understanding": 200, "reasoning": 12, "transcription": 12, "conversation": 4},
    "sts-bench": {None: 2},
    "voiceassistant": {None: 2},
    "s2s-arena": {None: 4},
    "speechparaling": {None: 8},
}
FIELDS = {"temperature": 0, "max_tokens": 48}
SHOWN = ("accuracy", "wer", "compliance", "chrf", "speech_quality", "consistency")


def table_lines(model: str, dataset: Path, out: Path) -> Iterator[str]:
    for config, limit in LIMITS[dataset.name].items():
        run = speechgrid.run(dataset, model=f"cascade/{model}", out=out, config=config, limit=limit, fields=FIELDS)
        print(run, file=sys.stderr)
        if run.failed:
            sys.exit("A failed row would count as wrong. Run this again to retry.")
        scores = speechgrid.score(dataset, run, config=config)
        print(scores, file=sys.stderr)
        yield markdown([f"{dataset.name} `{config}`" if config else dataset.name, *cells(scores)])


def cells(scores: ScoreResult) -> Iterator[str]:
    overall = scores.overall
    yield from map(str, (overall["rows"], len(scores.unreadable)))
    yield f"{overall['chance']:.1%}" if "chance" in overall else ""
    for metric in SHOWN:
        figure = overall.get(metric)
        yield f"{figure_text(figure, METRICS[metric].form)}, n={overall['scored_rows'][metric]}" if figure else ""


def markdown(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"


def main(model: str, datasets: str, runs: str, *names: str) -> None:
    lines = [line for name in names or LIMITS for line in table_lines(model, Path(datasets, name), Path(runs, name))]
    header = ["sample", "rows", "unreadable", "chance", *(METRICS[m].label for m in SHOWN)]
    print(markdown(header), markdown(["---"] * len(header)), *lines, sep="\n")


if __name__ == "__main__":
    if len(sys.argv) < 4 or not LIMITS.keys() >= set(sys.argv[4:]):
        sys.exit(__doc__)
    main(*sys.argv[1:])

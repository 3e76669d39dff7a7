"""Times speechgrid beside a stock script, in one run, and prints the tables of docs/performance.md."""

from __future__ import annotations

import csv
import itertools
import os
import platform
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import click
import yaml
from baseline import RATE_HZ, SNRS_DB, STYLES, VOICE
from costs import COMMAND, Cost, fresh_cache, measure
from evaluation import evaluation_figures

from speechgrid.core.digests import derive_seed
from speechgrid.core.levels import at_loudness
from speechgrid.core.paths import data_path
from speechgrid.inputs.tables import read_table
from speechgrid.scenes.generated.registry import generate

CLIPS_PER_SCRIPT = len(STYLES) * (1 + len(SNRS_DB))
PLANNED_SCRIPTS = 5000
EDITED_TEXT = "This one sentence was rewritten after the first build had finished."


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder, self.sounds, self.out = folder, folder / "sounds", folder / "out"
        (self.sounds / "rain").mkdir(parents=True)
        for seed in range(3):
            rain = generate("sound.rain", seed, 10, RATE_HZ)
            (self.sounds / "rain" / f"{seed}.wav").write_bytes(at_loudness(rain, -28).encode("wav"))
        recipe = {"name": "bench", "version": "1.0.0", "license": "cc-by-4.0", "scripts": "scripts.csv"}
        recipe |= {"voices": f"piper/{VOICE}"}
        scenes = ["clean", {"sound": "rain", "snr_db": list(SNRS_DB)}]
        recipe |= {"styles": list(STYLES), "scenes": scenes}
        (folder / "recipe.yaml").write_text(yaml.safe_dump(recipe))
        task = {"config": "quiz", "kind": "choice", "question": "How is it said?", "options": {s: s for s in STYLES}}
        (folder / "quiz.yaml").write_text(yaml.safe_dump({**recipe, "tasks": [task]}))

    def write_scripts(self, texts: list[str]) -> None:
        with (self.folder / "scripts.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("id", "text"), *enumerate(texts)])

    def script(self, kind: str) -> Cost:
        baseline = Path(__file__).with_name("baseline.py")
        return measure(kind, sys.executable, baseline, kind, self.folder / "scripts.csv", self.sounds, self.folder)

    def build(self, name: str, *options: object, cold: bool = True) -> Cost:
        """A cold build has nothing cached but its models."""
        cache = self.folder / "cache"
        if cold:
            for folder in (cache, self.out):
                shutil.rmtree(folder, ignore_errors=True)
            fresh_cache(cache)
        places = ("--out", self.out, "--cache", cache, "--sounds", self.sounds)
        return measure(name, COMMAND, self.folder / "recipe.yaml", *places, "--jobs", 2, *options)

    def plan(self, name: str, recipe: str) -> Cost:
        return measure(name, COMMAND, "plan", self.folder / recipe, "--sounds", self.sounds)

    def audit(self, name: str) -> Cost:
        return measure(name, COMMAND, "audit", self.out, "--no-transcribe", "--fail-on", "never")


def sentences(count: int) -> list[str]:
    """Bundled English scripts of 8 to 14 words, shuffled."""
    tables = [read_table(path) for path in sorted(data_path("data_raw", "scripts").glob("[ev]*/*.csv"))]
    texts = {row.cells["text"] for table in tables for row in table.rows if "||" not in row.cells["text"]}
    return sorted((text for text in texts if 8 <= len(text.split()) <= 14), key=derive_seed)[:count]


def compared(name: str, ours: float, against: float, unit: str = "s") -> str:
    digits = 1 if unit == "s" else 0
    return f"| {name} | {ours:,.{digits}f} {unit} | {against:,.{digits}f} {unit} | {ours / against:.2f} |"


def planning_figures(bench: Bench) -> Iterator[tuple[str, str]]:
    """Each script is two sentences, as there are too few to go round."""
    pairs = itertools.islice(itertools.permutations(sentences(100), 2), PLANNED_SCRIPTS)
    bench.write_scripts(list(map(" ".join, pairs)))
    for name, recipe in (("", "recipe.yaml"), (", with a question about each", "quiz.yaml")):
        name = f"`plan` of {CLIPS_PER_SCRIPT * PLANNED_SCRIPTS:,} clips{name}"
        cost = bench.plan(name, recipe)
        yield name, f"{cost.main_cpu_s:.1f} CPU s, {cost.peak_mb:.0f} MB"


@click.command(help=__doc__)
@click.option("--scripts", default=80, show_default=True, help="Each gives 20 clips.")
@click.option("--scale/--no-scale", default=True, help="Also build and audit ten times as many, plan, run and score.")
def main(scripts: int, scale: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        bench, texts = Bench(Path(folder)), sentences(scripts)
        # Downloads, conversions and compilation are paid once a machine, by either side.
        bench.write_scripts(texts[:1])
        bench.build("warm-up")
        bench.script("stock")

        bench.write_scripts(texts)
        stock, floor = bench.script("stock"), bench.script("floor")
        transcribed = bench.build("transcribed")
        alone = bench.build("one job", "--no-transcribe", "--jobs", 1)
        cold = bench.build("cold", "--no-transcribe")
        bench.write_scripts([EDITED_TEXT, *texts[1:]])
        edited = bench.build("one script edited", "--no-transcribe", cold=False)

        clips, figures = CLIPS_PER_SCRIPT * scripts, []
        lines = [
            compared("cold build, `--no-transcribe`, against the stock script", cold.seconds, stock.seconds),
            compared("cold build with transcription, against the stock script", transcribed.seconds, stock.seconds),
            compared("cold build, `--no-transcribe`, against the floor", cold.seconds, floor.seconds),
            compared("rebuild after editing one script, against cold", edited.seconds, cold.seconds),
            compared("one job against two", alone.seconds, cold.seconds),
        ]
        if scale:
            audited, unchanged = bench.audit("audit"), bench.build("unchanged", "--no-transcribe", cold=False)
            bench.write_scripts(sentences(10 * scripts))
            large = bench.build("ten times", "--no-transcribe")
            for name, more, less in (("build", large, cold), ("audit", bench.audit("audit of ten times"), audited)):
                lines.append(compared(f"{name} of ten times the clips: time", more.seconds, less.seconds))
                lines.append(compared(f"{name} of ten times the clips: peak memory", more.peak_mb, less.peak_mb, "MB"))
            # The buffers of a build that writes audio vary by more than all these clips' records weigh.
            large_unchanged = bench.build("ten times, unchanged", "--no-transcribe", cold=False)
            size_kb = 1000 * (large_unchanged.main_peak_mb - unchanged.main_peak_mb) / (9 * clips)
            time_ms = 1000 * (large.main_cpu_s - cold.main_cpu_s) / (9 * clips)
            figures.append(("a build's main process, for each further clip", f"{size_kb:.1f} kB, {time_ms:.1f} CPU ms"))
            figures += [*planning_figures(bench), *evaluation_figures()]

    click.echo(f"{clips:,} clips; {os.cpu_count()} cores; Python {platform.python_version()}\n")
    click.echo("\n".join(["| measure | measured | against | ratio |", "|---|--:|--:|--:|", *lines]))
    if figures:
        click.echo("\n".join(["", "| measure | value |", "|---|--:|", *(f"| {n} | {v} |" for n, v in figures)]))


if __name__ == "__main__":
    main()

"""Measures the memory of `score`, the speed of `run`, and the speed of scoring spoken replies."""

from __future__ import annotations

import csv
import json
import random
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import yaml
from costs import COMMAND, Cost, fresh_cache, measure

from speechgrid.core.audio import Audio
from speechgrid.core.manifest import find_config
from speechgrid.corpora.built import BuiltDataset

Figure = tuple[str, str]  # A measure, and its value with the unit.

SENTENCES = (
    "The samples arrive tomorrow by the first truck.",
    "I left the keys under the fruit bowl in the kitchen.",
    "We went out to buy some bread and came back with a lamp.",
    "The queue was short until a tour group arrived.",
)
VOICES = ("piper/en_US-ljspeech-medium", "piper/en_US-john-medium")
OPTIONS = {"Fast": "pace.fast", "Slow": "pace.slow", "High": "pitch.high", "Low": "pitch.low", "Loud": "volume.loud"}
CONFIG = "delivery"
SCORED_ROWS = (10_000, 100_000)
# The cells that differ between a real dataset's scripts. If copies shared them, they would seem to need less memory.
_OWN_CELLS = {"id", "clip_id", "reference_id", "group_id", "script_id", "pcm_sha256"}
_OWN_CELLS |= {"text", "said", "reference", "references", "rubric", "reply"}


def build(folder: Path, name: str, columns: dict[str, str], table: dict[str, Any], **recipe: Any) -> Path:
    """A dataset of the sentences. Each has these `columns` in the scripts table."""
    with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
        rows = ([f"s{number}", text, *columns.values()] for number, text in enumerate(SENTENCES))
        csv.writer(file).writerows([["id", "text", *columns], *rows])
    recipe |= {"name": name, "version": "1.0.0", "license": "cc-by-4.0", "scripts": [{"file": f"{name}.csv", **table}]}
    (folder / f"{name}.yaml").write_text(yaml.safe_dump(recipe))
    options = ("--out", folder / name, "--cache", fresh_cache(folder / f"{name}-cache"), "--no-transcribe", "--jobs", 1)
    measure(f"building {name}", COMMAND, folder / f"{name}.yaml", *options)
    return folder / name


def build_choices(folder: Path) -> Path:
    """One multiple-choice row for each styled clip, in two voices, clean and at two SNRs."""
    task = {"config": CONFIG, "kind": "choice", "question": "How does the speaker sound?", "options": OPTIONS}
    scenes = ["clean", {"sound": "rain", "snr_db": [0, 10]}]
    styles = ["neutral", *OPTIONS.values()]
    return build(folder, "choices", {}, {}, voices=list(VOICES), styles=styles, scenes=scenes, tasks=[task])


def repeated(dataset: Path, config: str, rows: int, out: Path, *, with_audio: bool = False) -> Path:
    """A dataset of about so many rows: copies of a config and of the clips, under new ids and with new texts."""
    built, tiny = BuiltDataset.open(dataset), {"bytes": Audio(np.zeros(16, "f4"), 16000).encode("wav"), "path": "a.wav"}
    entries = [find_config(built.manifest, name) for name in ("clips", config)]
    copies = max(1, round(rows / sum(shard["rows"] for shard in entries[1]["shards"])))
    for entry in entries:
        table = pa.concat_tables(pq.ParquetFile(path).read() for path in built.paths(entry, entry["shards"]))
        if entry["kind"] == "clip" or not with_audio:
            column = pa.array([tiny] * len(table), table["audio"].type)
            table = table.set_column(table.column_names.index("audio"), table.field("audio"), column)
        entry["shards"], per_shard = [], max(1, 1000 // len(table))
        for first in range(0, copies, per_shard):
            shard = pa.concat_tables(_copy(table, copy) for copy in range(first, min(copies, first + per_shard)))
            name = f"{entry['name']}/test-{first:05}.parquet"
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            pq.write_table(shard, out / name, row_group_size=100)  # As a build does.
            sizes = {"rows": len(shard), "bytes": (out / name).stat().st_size}
            entry["shards"].append(
                {"path": name, "split": "test", **sizes, "sha256": "0" * 64, "rows_sha256": "0" * 64}
            )
    (out / "manifest.json").write_text(json.dumps({**built.manifest, "configs": entries}))
    return out


def _copy(table: pa.Table, copy: int) -> pa.Table:
    def own(cell: Any) -> Any:
        if isinstance(cell, list):
            return [own(item) for item in cell]
        if isinstance(cell, dict):
            return {name: own(value) if name in _OWN_CELLS else value for name, value in cell.items()}
        return cell and f"{cell}{copy:04}"

    for at, field in enumerate(table.schema):
        if field.name in (*_OWN_CELLS, "turns"):
            table = table.set_column(at, field, pa.array(own(table[at].to_pylist()), field.type))
        elif field.name == "metadata":
            cells = [json.dumps({**json.loads(cell), "copy": copy}) for cell in table[at].to_pylist()]
            table = table.set_column(at, field, pa.array(cells, field.type))
    return table


def guesses(dataset: Path, config: str, path: Path, seed: int = 0) -> int:
    """Writes a letter for each row, with the times that `run` would record, and returns the number of rows."""
    built, draw = BuiltDataset.open(dataset), random.Random(seed)
    entry = find_config(built.manifest, config)
    ids = [
        i for shard in built.paths(entry, entry["shards"]) for i in pq.ParquetFile(shard).read(["id"])[0].to_pylist()
    ]
    with path.open("w") as file:
        for row_id in ids:
            times = {"first_response_s": round(draw.random(), 6), "total_s": round(1 + draw.random(), 6)}
            print(json.dumps({"id": row_id, "sample": 1, "prediction": draw.choice("AB"), **times}), file=file)
    return len(ids)


def score_memory(choices: Path, folder: Path) -> list[Figure]:
    """The slope of the peak memory between a smaller dataset and a larger one."""
    costs: dict[int, Cost] = {}
    for wanted in SCORED_ROWS:
        dataset = repeated(choices, CONFIG, wanted, folder / "repeated")
        rows = guesses(dataset, CONFIG, folder / "guesses.jsonl")
        costs[rows] = measure(f"score of {rows:,} rows", COMMAND, "score", dataset, folder / "guesses.jsonl")
        shutil.rmtree(dataset)
    (few, small), (many, large) = costs.items()
    return [
        ("`score`: memory for each row", f"{1000 * (large.peak_mb - small.peak_mb) / (many - few):.1f} kB"),
        (f"`score` of {many:,} rows", f"{large.seconds:.0f} s, {large.peak_mb:.0f} MB"),
    ]


def run_throughput(choices: Path, folder: Path) -> list[Figure]:
    """Both models answer at once, so the time is our own, with the start of the command."""
    sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
    from support.chat_server import chat_server

    dataset = repeated(choices, CONFIG, 1200, folder / "with-audio", with_audio=True)
    (folder / "model.py").write_text("def answer(row):\n    return 'A'\n")

    def rate(name: str, model: str) -> str:
        cost = measure(f"run with {name}", COMMAND, "run", dataset, "--model", model, "--out", folder / name)
        return (
            f"{len((folder / name / 'predictions.jsonl').read_text().splitlines()) / cost.seconds:,.0f} rows a second"
        )

    def answer(body: dict[str, Any]) -> str:
        body.clear()  # The server keeps each request, audio and all.
        body |= {"model": "stand-in", "stream": True}
        return "A"

    figures = [("`run` with a function that answers at once", rate("function", f"{folder / 'model.py'}:answer"))]
    with chat_server(answer):
        return [*figures, ("`run` with a stand-in chat server on loopback", rate("server", "openai/stand-in"))]


def spoken_replies(choices: Path, folder: Path) -> tuple[Path, Path, list[float]]:
    """A dataset of requests, predictions that obey them with the styled clips of `choices`, and their durations."""
    task = {"config": "control", "kind": "conversation", "scorers": ["compliance"]}
    requested = {"requested": ";".join(["none", *OPTIONS.values()])}
    table = {"prompt": {"en": "Read this {request}. || {text}"}}
    dataset = build(folder, "requests", requested, table, voices=VOICES[0], tasks=[task])
    clips = BuiltDataset.open(choices).rows("clips", media=True)
    takes = {(c["script_id"], c["style"]): c for c in clips if (c["scene"], c["voice"]) == ("clean", VOICES[1])}
    durations_s = []
    with (folder / "spoken.jsonl").open("w") as file:
        for row in BuiltDataset.open(dataset).rows("control"):
            take = takes[row["script_id"], row["requested"][0]["id"] if row["requested"] else "neutral"]
            (folder / f"{row['id']}.wav").write_bytes(Audio.decode(take["audio"]["bytes"]).encode("wav"))
            print(json.dumps({"id": row["id"], "prediction": take["text"], "audio": f"{row['id']}.wav"}), file=file)
            durations_s.append(take["duration_s"])
    return dataset, folder / "spoken.jsonl", durations_s


def spoken_throughput(choices: Path, folder: Path) -> list[Figure]:
    """Compliance, DNSMOS and consistency, with nothing cached, and with the loading of their models."""
    dataset, predictions, durations_s = spoken_replies(choices, folder)
    cost = measure("score of speech", COMMAND, "score", dataset, predictions, "--cache", fresh_cache(folder / "cache"))
    rates = f"{len(durations_s) / cost.seconds:.2f} replies, or {sum(durations_s) / cost.seconds:.1f} s of audio"
    return [(f"`score` of {len(durations_s)} spoken replies", f"{rates}, a second")]


def evaluation_figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        choices = build_choices(folder := Path(name))
        for figures in (score_memory, run_throughput, spoken_throughput):
            yield from figures(choices, folder)


@click.command(help=__doc__)
def main() -> None:
    rows = [f"| {name} | {value} |" for name, value in evaluation_figures()]
    click.echo("\n".join(["| measure | value |", "|---|--:|", *rows]))


if __name__ == "__main__":
    main()

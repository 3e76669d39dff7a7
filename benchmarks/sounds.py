"""Asks YAMNet what it hears in each generated sound and event, with the open pack's recordings as the control.

It writes data_raw/sounds/generators.csv, which builds read, and prints the table of docs/scenes.md.
"""

from __future__ import annotations

import csv
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
from yamnet import Yamnet

import speechgrid
from speechgrid.checks.generators import TABLE, GeneratorScore
from speechgrid.core.audio import Audio
from speechgrid.core.catalogue import Attribute, bundled_catalogue
from speechgrid.core.clips import ClipRecord
from speechgrid.core.paths import data_path
from speechgrid.corpora.built import BuiltDataset
from speechgrid.inputs.tables import read_table, write_table
from speechgrid.scenes.library import in_open_pack

VOICES = ("piper/en_US-ljspeech-medium", "piper/en_US-john-medium")
SCRIPTS = 24
SNR_DB = 10
CATALOGUE = bundled_catalogue()


@dataclass(frozen=True)
class Tagged:
    """`source` names the generator or the recording."""

    top_five: list[str]
    right: bool
    source: str


def built_clips(
    attributes: Sequence[Attribute], folder: Path, keys: dict[str, Any], **options: Any
) -> Iterator[tuple[ClipRecord, Audio]]:
    """Each clip of a real build that has one of the attributes, with its audio. A mix has its speech taken out."""
    texts = [row.cells["text"] for row in read_table(data_path("data_raw/scripts/echomind/dialogue.csv")).rows]
    write_table(folder / "scripts.csv", [{"text": t} for t in texts[:: len(texts) // SCRIPTS][:SCRIPTS]])
    recipe = {
        "name": "sounds",
        "version": "1.0.0",
        "license": "cc-by-4.0",
        "max_reject_rate": 1,
        "scripts": folder / "scripts.csv",
        "styles": ["neutral", *(a.id for a in attributes if a.dimension == "event")],
        "scenes": ["clean", *(f"{a.id}@{SNR_DB}" for a in attributes if a.dimension == "sound")],
        "cross": "one_factor",
        **keys,
    }
    result = speechgrid.build(recipe, out=folder / "out", transcribe=False, **options)
    rows = {row["id"]: row for row in BuiltDataset.open(result.path).rows("clips", media=True)}
    for row in rows.values():
        clip, audio = ClipRecord.from_row(row), Audio.decode(row["audio"]["bytes"])
        if clip.varied == "scene":
            speech = Audio.decode(rows[clip.reference_id]["audio"]["bytes"])
            audio = Audio(audio.samples - speech.scaled(clip.gain_db).samples, audio.rate_hz)
        if clip.cue_ids:
            yield clip, audio


def tagged(tagger: Yamnet, clips: Iterator[tuple[ClipRecord, Audio]]) -> dict[str, list[Tagged]]:
    found = defaultdict(list)
    for clip, audio in clips:
        (attribute_id,) = clip.cue_ids
        top_five = tagger.top_classes(audio, 5)
        source = next((credit.name for credit in clip.credits if credit.kind == "sound"), "")
        found[attribute_id].append(
            Tagged(top_five, not set(top_five).isdisjoint(CATALOGUE[attribute_id].classes), source)
        )
    return found


def score(attribute_id: str, generated: Sequence[Tagged], real: Sequence[Tagged]) -> GeneratorScore:
    # Every clip with an event has speech, and every clip with a short sound has silence.
    firsts = (next(c for c in clip.top_five if c not in ("Speech", "Silence")) for clip in generated)
    return GeneratorScore(
        attribute=attribute_id,
        clips=len(generated),
        recognised=sum(clip.right for clip in generated),
        heard_as=next((name for name, _ in Counter(firsts).most_common(1)), ""),
        real_clips=len(real),
        real_recognised=sum(clip.right for clip in real),
        recordings=len({clip.source for clip in real}),
    )


def markdown_row(row: GeneratorScore) -> str:
    generated = f"{row.recognised} of {row.clips}" if row.clips else ""
    real = f"{row.real_recognised} of {row.real_clips} ({row.recordings})" if row.real_clips else ""
    evidence = ("`cues`" if row.passes else "`none`") if row.clips else ""
    return f"| `{row.attribute}` | {generated} | {row.heard_as} | {evidence} | {real} |"


@click.command()
@click.argument("model", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("classes", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--seed", type=int, required=True, help="The recipe's seed. Take one that was never used in tuning.")
@click.option("--voice", "voices", multiple=True, default=VOICES)
@click.option("--only", multiple=True, help="Measure this attribute alone, and leave the stored table as it is.")
@click.option("--models", help="As for a build.")
@click.option("--cache", help="As for a build.")
@click.option("--jobs", type=int, help="As for a build.")
def main(model: Path, classes: Path, seed: int, voices: Sequence[str], only: Sequence[str], **options: Any) -> None:
    """MODEL is YAMNet as an 8-bit ONNX file, and CLASSES its yamnet_class_map.csv."""
    tagger = Yamnet(model, classes)
    recorded_events = [a for a in CATALOGUE if a.dimension == "event" and in_open_pack(a.id)]
    wanted = [a for a in CATALOGUE if "generated" in a.origins or a in recorded_events]
    # YAMNet has no class for a yawn.
    asked = [a for a in [*map(CATALOGUE.resolve, only)] or wanted if set(a.classes) & set(tagger.classes)]
    keys = {"seed": seed, "voices": voices}
    with tempfile.TemporaryDirectory() as folder:
        made, recorded = [a for a in asked if "generated" in a.origins], [a for a in asked if in_open_pack(a.id)]
        generated = tagged(tagger, built_clips(made, Path(folder), keys, **options))
        real = tagged(tagger, built_clips(recorded, Path(folder), keys, sounds="open", **options))
    rows = [score(attribute.id, generated[attribute.id], real[attribute.id]) for attribute in asked]
    click.echo("\n".join(map(markdown_row, rows)))
    if not only:
        with data_path(*TABLE).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows([GeneratorScore._fields, *rows])


if __name__ == "__main__":
    main()

"""Measures the voices and their edits, and prints the tables of docs/quality.md."""

from __future__ import annotations

import statistics
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import click
import yaml
from rapidfuzz.distance import Levenshtein

import speechgrid
from speechgrid.core.audio import Audio
from speechgrid.core.catalogue import SCENE_DIMENSIONS, bundled_catalogue
from speechgrid.core.models import ModelStore
from speechgrid.core.paths import data_path
from speechgrid.corpora.built import BuiltDataset
from speechgrid.evaluate.dnsmos import dnsmos
from speechgrid.inputs.tables import read_table, write_table
from speechgrid.styles.combinations import is_editable
from speechgrid.text.sound_alike import pronunciation
from speechgrid.text.wording import error_counts
from speechgrid.whisper.transcriber import Transcriber, checkable

Row = dict[str, Any]
VOICES = ["piper/en_US-ljspeech-medium", "piper/en_US-john-medium", "kokoro/zf_xiaoxiao", "kokoro/zm_yunxi"]
# The one checked language that no bundled recipe has.
PORTUGUESE = [
    "Você sabe a que horas a padaria abre no domingo?",
    "Esqueci o guarda-chuva no escritório outra vez.",
    "Minha irmã vai se mudar para o litoral no mês que vem.",
    "O que posso preparar para o jantar com arroz e ovos?",
    "O ônibus atrasou e cheguei tarde à reunião.",
    "Estou procurando um livro para ler nas férias.",
]
CATALOGUE = bundled_catalogue()
DELIVERIES = [attribute for attribute in CATALOGUE if attribute.dimension not in SCENE_DIMENSIONS and attribute.edit]
EDITED = [attribute.id for attribute in DELIVERIES if "edited" in attribute.origins]
IMITATED = [attribute.id for attribute in DELIVERIES if is_editable(attribute) and attribute.id not in EDITED]
SHIFTS = [i for i in EDITED if i.startswith(("pitch.", "pace.")) and not i.endswith("medium")]


def build(folder: Path, models: str | None, **keys: Any) -> list[Row]:
    """The words check is off, because it would remove the very takes that Whisper mishears."""
    recipe = {"name": "quality", "version": "1.0.0", "license": "cc-by-4.0", "max_reject_rate": 1, **keys}
    (folder / "recipe.yaml").write_text(yaml.safe_dump(recipe))
    result = speechgrid.build(folder / "recipe.yaml", out=folder / "out", models=models, transcribe=False)
    return list(BuiltDataset.open(result.path).rows("clips", media=True))


def in_rotation(rows: Sequence[Row], styles: Sequence[str], count: int) -> list[Row]:
    """`count` styles of each sentence, taken in turn, so that every style is sampled about equally."""
    place = {script_id: index for index, script_id in enumerate(dict.fromkeys(row["script_id"] for row in rows))}
    return [
        row
        for row in rows
        if row["style"] in styles
        and (styles.index(row["style"]) - count * place[row["script_id"]]) % len(styles) < count
    ]


def character_error(transcriber: Transcriber, rows: Sequence[Row]) -> str:
    """In Mandarin, also the error in toneless syllables, which a homophone does not raise."""
    errors = wrong_syllables = length = 0
    language = rows[0]["language"]
    for row in rows:
        heard = transcriber.transcribe(Audio.decode(row["audio"]["bytes"]), language, model="small")
        wrong, total = error_counts(row["text"], heard, language, unit="character")
        errors, length = errors + wrong, length + total
        if language == "zh":
            wrong_syllables += Levenshtein.distance(*(pronunciation(text, "zh") for text in (row["text"], heard)))
    syllables = f", syllables {wrong_syllables / length:.1%}" if language == "zh" else ""
    return f"{errors / length:.1%}{syllables} ({len(rows)})"


def quality(row: Row) -> float:
    return dnsmos(Audio.decode(row["audio"]["bytes"]), most_windows=7)


def worst_miss(rows: Iterable[Row], dimension: str, measure: str) -> float:
    misses = []
    for row in (row for row in rows if row["style"] in SHIFTS and row["style"].startswith(f"{dimension}.")):
        found = next(entry["value"] for entry in row["measurements"] if entry["name"] == measure)
        asked = CATALOGUE[row["style"]].edit[measure]
        misses.append(abs(found / asked - 1) if measure == "pace" else abs(found - asked))
    return max(misses)


def print_table(header: Sequence[str], lines: Iterable[Sequence[str]]) -> None:
    for cells in (header, ["---"] * len(header), *lines):
        click.echo(f"| {' | '.join(cells)} |")
    click.echo()


def voice_column(rows: list[Row], sentences: int, transcriber: Transcriber) -> dict[str, str]:
    def passed(styles: list[str]) -> str:
        return (
            f"{sum(row['style'] in styles for row in rows) / (sentences * len(styles)):.1%} ({sentences * len(styles)})"
        )

    neutral = {row["id"]: quality(row) for row in rows if row["style"] == "neutral"}
    changes = defaultdict(list)
    for row in in_rotation(rows, SHIFTS, 2):
        changes[row["style"]].append(quality(row) - neutral[row["reference_id"]])
    worst = min(changes, key=lambda style: statistics.mean(changes[style]))
    every_change = [change for found in changes.values() for change in found]
    return {
        "edited takes that pass": passed(EDITED),
        "simulated styles and events that pass": passed(IMITATED),
        "largest pitch miss of a kept take": f"{worst_miss(rows, 'pitch', 'pitch_st'):.2f} st",
        "largest pace miss of a kept take": f"{worst_miss(rows, 'pace', 'pace'):.1%}",
        "character error, neutral takes": character_error(transcriber, [r for r in rows if r["style"] == "neutral"]),
        "character error, edited takes": character_error(transcriber, in_rotation(rows, EDITED, 2)),
        "character error, simulated styles and events": character_error(transcriber, in_rotation(rows, IMITATED, 1)),
        "DNSMOS of neutral takes": f"{statistics.mean(neutral.values()):.2f} ({len(neutral)})",
        "DNSMOS change, pitch and pace edits": f"{statistics.mean(every_change):+.2f} ({len(every_change)})",
        "DNSMOS change, the worst of those edits": f"{statistics.mean(changes[worst]):+.2f} (`{worst}`)",
    }


@click.command(help=__doc__)
@click.option("--sentences", default=20, show_default=True)
@click.option("--models", metavar="DIR")
def main(sentences: int, models: str | None) -> None:
    transcriber = Transcriber(ModelStore.open(models))
    control = read_table(data_path("data_raw", "scripts", "speechparaling", "control.csv"))
    short = [row.cells for row in control.rows if row.cells["task"] == "short_single"][:sentences]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_table(
            folder / "scripts.csv", [{key: cells[key] for key in ("id", "text_en", "text_zh")} for cells in short]
        )
        rows = build(folder, models, scripts="scripts.csv", voices=VOICES, styles=["neutral", *EDITED, *IMITATED])
        columns = [voice_column([row for row in rows if row["voice"] == v], len(short), transcriber) for v in VOICES]
        print_table(["", *(f"`{v}`" for v in VOICES)], ([key, *(c[key] for c in columns)] for key in columns[0]))

        voices = yaml.safe_load(data_path("recipes", "sts-bench.yaml").read_bytes())["voices"]
        write_table(folder / "pt.csv", [{"language": "pt", "text": text} for text in PORTUGUESE])
        scripts = [str(data_path("data_raw", "scripts", "sts-bench", "naturalness.csv")), "pt.csv"]
        by_voice = defaultdict(list)
        for row in build(folder, models, scripts=scripts, voices=[*voices, "kokoro/pf_dora"]):
            by_voice[row["language"], row["voice"]].append(row)
    print_table(
        ["language", "voice", "character error, neutral takes"],
        (
            [language, f"`{voice}`", character_error(transcriber, found) if checkable(language) else "unchecked"]
            for (language, voice), found in by_voice.items()
        ),
    )


if __name__ == "__main__":
    main()

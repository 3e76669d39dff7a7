"""Builds 156 clips, has Whisper transcribe them, and plots its word error rate against SNR and style.

Usage: python examples/score_whisper.py [FOLDER]. It needs matplotlib.
"""

import csv
import json
import subprocess
import sys
import sysconfig
from pathlib import Path

import yaml
from matplotlib.figure import Figure

import speechgrid

SENTENCES = [
    "Please leave the spare key under the blue pot by the back door.",
    "The ferry was late again, so we walked along the harbor instead.",
    "She measured the window twice before ordering the curtains.",
    "Our team will review the budget after lunch on Thursday.",
    "A thin layer of frost covered the field behind the school.",
    "He forgot his glasses and could not read the menu.",
    "Turn left at the post office and follow the river north.",
    "The soup needs a little more salt and some fresh pepper.",
    "Most of the guests arrived before the band had finished setting up.",
    "I would rather fix the old bicycle than buy a new one.",
    "The library closes early during the first week of August.",
    "They planted a row of apple trees along the garden wall.",
]
VOICES = ["piper/en_US-ljspeech-medium", "piper/en_US-john-medium"]
STYLES = [
    "neutral",
    "pace.very_slow",
    "pace.very_fast",
    "pitch.very_low",
    "pitch.very_high",
    "timbre.hoarse",
    "volume.whisper",
]
SNRS_DB = [20, 10, 5, 0, -5, -10]


def build(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    scripts = [(f"s{n}", text, VOICES[n % 2]) for n, text in enumerate(SENTENCES)]
    with (folder / "scripts.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "text", "voice"), *scripts])
    recipe = {
        "name": "whisper-example",
        "version": "1.0.0",
        "license": "cc-by-4.0",
        "scripts": "scripts.csv",
        "voices": VOICES,
        "styles": STYLES,
        "scenes": ["clean", {"sound": "babble", "snr_db": SNRS_DB}],
        "cross": "one_factor",
        "tasks": [{"config": "transcription", "kind": "transcription"}],
    }
    (folder / "recipe.yaml").write_text(yaml.safe_dump(recipe, sort_keys=False))
    # The words check is Whisper too, and would remove the very clips that it gets wrong.
    return speechgrid.build(folder / "recipe.yaml", out=folder / "dataset", jobs=1, transcribe=False).path


def predict(dataset: Path, predictions: Path) -> None:
    """Put your own model here. This borrows the Whisper of the words check, which is not public API."""
    from speechgrid.core.audio import Audio
    from speechgrid.core.models import ModelStore
    from speechgrid.whisper.transcriber import Transcriber

    whisper = Transcriber(ModelStore.open(None))
    with predictions.open("w", encoding="utf-8") as file:
        for row in speechgrid.load(dataset, "transcription", sampling_rate=16_000):
            audio = Audio(row["audio"]["array"], row["audio"]["sampling_rate"])
            heard = whisper.transcribe(audio, row["language"], model="base")
            print(json.dumps({"id": row["id"], "prediction": heard}), file=file)


def score(dataset: Path, predictions: Path, *options: str) -> str:
    command = Path(sysconfig.get_path("scripts"), "build-dataset")
    return subprocess.check_output([command, "score", dataset, predictions, *options], encoding="utf-8")


def plot(scores: dict, path: Path) -> None:
    by_style = {style: scores["by"]["style"][style] for style in STYLES}
    by_snr = {"clean": by_style["neutral"]} | {str(snr): scores["by"]["snr_db"][str(snr)] for snr in SNRS_DB}
    figure = Figure(figsize=(11, 3.8), layout="constrained")
    panels = [(by_snr, "o-", "SNR in babble (dB), neutral style"), (by_style, "o", "Style, no noise")]
    for axes, (parts, marker, label) in zip(figure.subplots(1, 2, width_ratios=(4, 5)), panels, strict=True):
        rates = [figures["wer"] for figures in parts.values()]
        value, low, high = ([100 * rate[key] for rate in rates] for key in ("value", "low", "high"))
        names = [name.replace(".", "\n").replace("_", " ") for name in parts]
        axes.plot(names, value, marker, clip_on=False)
        axes.vlines(names, low, high)
        axes.set(xlabel=label, ylabel="Word error rate (%)", ylim=(0, None))
        axes.grid(axis="y", alpha=0.3)
    figure.suptitle("Whisper base, with 95% intervals by script")
    figure.savefig(path, dpi=100)


def main(folder: Path) -> None:
    dataset = build(folder)
    predictions = folder / "predictions.jsonl"
    predict(dataset, predictions)
    print(score(dataset, predictions))
    plot(json.loads(score(dataset, predictions, "--json")), folder / "whisper-errors.png")


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "output/whisper-example"))

"""The awkward inputs and real recordings in ../shared."""

import csv
import json
from pathlib import Path

import numpy as np
import pytest

from speechgrid.checks.snr import measure_snr_db
from speechgrid.core.audio import Audio
from speechgrid.whisper.transcriber import Transcriber
from support.cli import run
from support.recipes import rows_of, write_recipe

INPUTS = Path(__file__).resolve().parents[3] / "shared" / "inputs"
CASES = json.loads((INPUTS / "cases.json").read_text("utf-8")) if INPUTS.is_dir() else {"absent": None}


def audio(row):
    return Audio.decode(row["audio"]["bytes"])


def check_noise(rows, models):
    clean, *mixes = rows
    for mix in mixes:
        noise = audio(mix).scaled(-mix["gain_db"]).samples - audio(clean).samples
        levels = [np.std(piece) for piece in np.array_split(noise, 20)]
        assert min(levels) > 0.5 * max(levels)
        assert measure_snr_db(audio(mix), audio(clean), mix["gain_db"]) == pytest.approx(mix["snr_db"], abs=0.1)
        assert audio(mix).peak < 0.999


def check_same_take(rows, models):
    def centroid_hz(row):
        power = np.abs(np.fft.rfft(audio(row).samples)) ** 2
        return np.average(np.linspace(0, 12000, len(power)), weights=power)

    assert [row["duration_s"] for row in rows] == pytest.approx([rows[0]["duration_s"]] * 3, abs=0.05)
    assert [centroid_hz(row) for row in rows] == pytest.approx([centroid_hz(rows[0])] * 3, rel=0.02)


def check_speech(rows, models):
    assert "auf dem" in Transcriber(models).transcribe(audio(rows[0]), "de")


def check_numbers(rows, models):
    assert [row["words_check"] for row in rows] == ["confirmed"] * 2
    words = rows[1]["words"]
    after = next(index for index, word in enumerate(words) if word["text"].startswith("先"))
    assert words[after]["start_s"] - words[after - 1]["end_s"] > 0.15


ALSO = {"noise": check_noise, "mixed": check_same_take, "stereo": check_speech, "numbers": check_numbers}


@pytest.mark.parametrize("name", CASES)
def test_case(name, shared_dir, models, tmp_path):
    case, folder, out = CASES[name], INPUTS / name, tmp_path / "out"
    options = (
        ["--json"] if case["run"] == "plan" else ["--out", out, "--jobs", 1, "--models", models.folder or tmp_path]
    )
    sounds = ["--sounds", folder / "sounds"] if (folder / "sounds").is_dir() else []
    result = run(case["run"], folder / "recipe.yaml", *options, *sounds)

    if "error" in case:
        assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
        assert all(part in result.stderr for part in case["error"])
        return
    assert result.exit_code == 0, result.stderr
    if case["run"] == "plan":
        rows = [json.loads(line) for line in result.stdout.splitlines()]
        assert [row["text"] for row in rows] == case["texts"]
        assert "script_ids" not in case or [row["script_id"] for row in rows] == case["script_ids"]
    else:
        rows = rows_of(out)
        assert len(rows) == case["clips"]
        if "also" in case:
            ALSO[name.partition("-")[0]](rows, models)


def test_emodb_with_real_sounds(shared_dir, tmp_path):
    data = shared_dir / "data"
    scenes = ["clean", {"sound": "rain", "snr_db": 10}, {"sound": "dog", "snr_db": 5}]
    recipe = write_recipe(tmp_path, None, recordings=str(data / "emodb" / "takes.csv"), scenes=scenes)
    result = run(
        recipe, "--out", tmp_path / "out", "--sounds", data / "sounds", "--limit", 2, "--no-transcribe", "--jobs", 1
    )
    assert result.exit_code == 0, result.stderr

    rows = {row["id"]: row for row in rows_of(tmp_path / "out", media=False)}
    paired = [(row, rows[row["reference_id"]]) for row in rows.values() if row["varied"] == "style"]
    assert len(paired) > 10
    assert all((b["style"], b["voice"], b["text"]) == ("neutral", a["voice"], a["text"]) for a, b in paired)
    card = (tmp_path / "out" / "README.md").read_text("utf-8").replace("\\", "")
    with (data / "sounds" / "credits.csv").open(encoding="utf-8") as file:
        authors = {entry["file"]: entry["author"] for entry in csv.DictReader(file)}
    assert all(authors[row["sound_id"]] in card for row in rows.values() if row["sound_id"])
    assert "Burkhardt, Paeschke" in card
    assert str(data) not in (tmp_path / "out" / "manifest.json").read_text("utf-8")

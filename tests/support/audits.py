"""Small datasets with planted faults: other people's, made of voice-like tones, and altered copies of a build."""

import io
import shutil

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import soundfile

from speechgrid.auditing.runner import open_audit, run_rule
from support.recipes import write_csv

RATE_HZ = 16000


def tone(seed, duration_s=None, gain=None, rate_hz=RATE_HZ):
    """Harmonics and breath under an envelope. Length and level vary with the seed, unless they are given."""
    rng = np.random.default_rng(seed)
    times_s = np.arange(round((duration_s or rng.uniform(0.4, 0.8)) * rate_hz)) / rate_hz
    pitch_hz = rng.uniform(100, 220)
    wave = sum(np.sin(2 * np.pi * pitch_hz * k * times_s) / k for k in range(1, 6)) + rng.normal(0, 0.1, len(times_s))
    return (gain or rng.uniform(0.05, 0.2)) * wave * np.hanning(len(times_s)) ** 0.25


def wav(samples, rate_hz=RATE_HZ, container="WAV", subtype="PCM_16"):
    file = io.BytesIO()
    soundfile.write(file, samples, rate_hz, subtype, format=container)
    return file.getvalue()


def crossed(scripts=12, labels=("red", "blue")):
    """A balanced design: every script under every label, by two speakers in turn."""
    cells = [(script, label) for script in range(scripts) for label in labels]
    return [
        {
            "id": f"{label}{n}",
            "text": f"line number{n}",
            "speaker": f"v{n % 2}",
            "label": label,
            "audio": wav(tone(seed)),
        }
        for seed, (n, label) in enumerate(cells)
    ]


def audio_folder(folder, rows, card=None):
    folder.mkdir(parents=True, exist_ok=True)
    table = []
    for row in rows:
        (folder / f"{row['id']}.wav").write_bytes(row["audio"])
        table.append({"file_name": f"{row['id']}.wav", **{k: v for k, v in row.items() if k != "audio"}})
    write_csv(folder / "metadata.csv", table)
    if card:
        (folder / "README.md").write_text(card, "utf-8")
    return folder


def parquet_folder(folder, rows, name="data/test-00000.parquet"):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    stored = [{**row, "audio": {"bytes": row["audio"], "path": None}} if "audio" in row else row for row in rows]
    pq.write_table(pa.Table.from_pylist(stored), folder / name, row_group_size=5)
    return folder


def altered(built, folder, change, config="clips"):
    """A copy of the build in which `change(rows)` has edited one config's rows in place."""
    shutil.copytree(built.path, folder)
    [path] = (folder / config).glob("*.parquet")
    table = pq.read_table(path)
    rows = table.to_pylist()
    change(rows)
    pq.write_table(pa.Table.from_pylist(rows, table.schema), path)
    return folder


def pick(rows, **cells):
    return next(row for row in rows if cells.items() <= row.items())


def findings(rule, dataset, *, label=None, group=None, **settings):
    return run_rule(rule, open_audit(dataset, label, group, **settings))


def alarms(rule, dataset, **settings):
    """The errors and warnings, as severity and rows."""
    return [(f.severity, set(f.rows)) for f in findings(rule, dataset, **settings) if f.severity != "note"]

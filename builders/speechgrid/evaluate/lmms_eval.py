"""Writes a folder of lmms-eval tasks, with their data, for its `--include_path`."""

from __future__ import annotations

import re
import shlex
import shutil
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml

from speechgrid.core.digests import digest
from speechgrid.core.manifest import CARD, ConfigEntry, ShardEntry, find_config
from speechgrid.corpora.built import BuiltDataset, split_shards
from speechgrid.release.folder import new_folder

# These travel with the tasks, so lmms-eval's environment needs no speech engines and old exports score as they did.
_COPIED = (
    *("evaluate/lmms_hooks", "evaluate/choices", "evaluate/transcripts"),
    *("text/conclusions", "text/cue_words", "text/mentions", "text/reply_text"),
    *("text/numerals", "text/reading", "text/reading_en", "text/reading_zh", "text/tokens", "text/wording"),
    "core/markup",
)
_REQUIREMENTS = (
    "lmms-eval>=0.7.3",
    "cn2an",
    "num2words",
    "opencc-python-reimplemented",
    "rapidfuzz",
    "regex",
    "roman",
    "soundfile",
    "soxr",
)
_UTILS = """import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent))

from {package}.lmms_hooks import *
"""


class _Hook(str):
    """The name of a function in the task folder's utils.py."""


class _Dumper(yaml.SafeDumper):
    pass


_Dumper.add_representer(_Hook, lambda dumper, name: dumper.represent_scalar("!function", f"utils.{name}"))

_CHOICE = {
    "doc_to_text": _Hook("choice_text"),
    "doc_to_target": "answer",
    "process_results": _Hook("choice_results"),
    "metric_list": [
        {"metric": "accuracy", "aggregation": "mean", "higher_is_better": True},
        {"metric": "unreadable", "aggregation": "mean", "higher_is_better": False},
    ],
}
_TRANSCRIPTION = {
    "doc_to_text": _Hook("transcription_text"),
    "doc_to_target": "reference",
    "process_results": _Hook("transcription_results"),
    "metric_list": [
        {"metric": metric, "aggregation": _Hook("error_rate"), "higher_is_better": False} for metric in ("wer", "cer")
    ],
}
_KINDS = {
    "multiple_choice": _CHOICE,
    "transcription": _TRANSCRIPTION,
    "clip": _TRANSCRIPTION | {"doc_to_target": "text"},
}


def export_task(dataset: str | Path, out: Path) -> str:
    """One task for each multiple-choice or transcription config; with neither, `clips` is transcribed.

    Returns what to tell the user. Raises InputError if `out` is not a new or empty folder.
    """
    built = BuiltDataset.open(dataset)
    configs = built.manifest["configs"]
    entries = [entry for entry in configs if entry["kind"] in ("multiple_choice", "transcription")]
    with new_folder(out) as folder:
        names = _write_tasks(built, entries or [find_config(built.manifest, "clips")], folder)
    lines = [f"Wrote {', '.join(names)} to {out}."]
    if judged := [entry["name"] for entry in configs if entry["kind"] not in _KINDS]:
        lines.append(f"Left out, as they need a judge: {', '.join(judged)}.")
    command = ["lmms-eval", "--model", "dummy", "--include_path", str(out), "--tasks", ",".join(names)]
    install = ["pip", "install", "-r", str(out / "requirements.txt")]
    return "\n".join([*lines, "To run them:", f"  {shlex.join(install)}", f"  {shlex.join(command)}"])


def _write_tasks(built: BuiltDataset, entries: Sequence[ConfigEntry], out: Path) -> list[str]:
    names: list[str] = []
    for entry in entries:
        for split, shards in split_shards(entry, None).items():
            parts = ["speechgrid", built.manifest["name"], entry["name"], *[split] * (split != "test")]
            name = re.sub(r"[^\w-]", "_", "_".join(parts))
            while name in names:
                name += "_"
            task = _task(name, split, _copy_shards(built, entry, shards, out), built) | _KINDS[entry["kind"]]
            text = yaml.dump(task, Dumper=_Dumper, sort_keys=False, allow_unicode=True)
            (out / f"{name}.yaml").write_text(text, "utf-8")
            names.append(name)
    _copy_code(out)
    # The card carries the credits that the audio's licences ask for.
    shutil.copyfile(built.folder / CARD, out / "DATASET_CARD.md")
    return names


def _copy_code(out: Path) -> None:
    from speechgrid.core.paths import voice_data

    root = files("speechgrid")
    sources = {name.partition("/")[2]: root.joinpath(f"{name}.py").read_text("utf-8") for name in _COPIED}
    # The words for numerals are data, and they travel in the place of the module that loads them.
    data = {"reading": voice_data("reading")}
    sources["paths"] = f"DATA = {data!r}\n\n\ndef voice_data(name):\n    return DATA[name]\n"
    # Named for its content, as one run may include the exports of two releases.
    package = f"scoring_{digest(sources)[:8]}"
    (out / package).mkdir()
    for name, source in {"__init__": "", **sources}.items():
        (out / package / f"{name}.py").write_text(re.sub(r"from speechgrid\.\w+\.?", "from .", source), "utf-8")
    (out / "utils.py").write_text(_UTILS.format(package=package), "utf-8")
    (out / "requirements.txt").write_text("\n".join([*_REQUIREMENTS, ""]), "utf-8")


def _copy_shards(built: BuiltDataset, entry: ConfigEntry, shards: Sequence[ShardEntry], out: Path) -> list[str]:
    """Named for their content, so that `datasets` never takes a new export for one in its cache."""
    names = [f"data/{shard['sha256'][:16]}.parquet" for shard in shards]
    (out / "data").mkdir(exist_ok=True)
    for path, name in zip(built.paths(entry, shards), names, strict=True):
        shutil.copyfile(path, out / name)
    return names


def _task(name: str, split: str, data_files: list[str], built: BuiltDataset) -> dict[str, Any]:
    return {
        "task": name,
        "dataset_path": "parquet",
        "dataset_kwargs": {"data_files": {split: data_files}},
        "test_split": split,
        "output_type": "generate_until",
        "generation_kwargs": {"max_new_tokens": 512, "temperature": 0, "do_sample": False},
        "process_docs": _Hook("process_docs"),
        "doc_to_visual": _Hook("doc_to_visual"),
        "metadata": {key: built.manifest[key] for key in ("version", "content_sha256")},
    }

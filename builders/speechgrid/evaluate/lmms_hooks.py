"""The functions that an exported lmms-eval task calls. The export copies this file and what it imports."""

from __future__ import annotations

import io
from collections.abc import Mapping, Sequence
from typing import Any

import datasets
import soundfile
import soxr

from speechgrid.evaluate.choices import choice_prompt, media_in_order, read_choice
from speechgrid.evaluate.transcripts import transcript_errors, transcription_prompt

Doc = Mapping[str, Any]
# The rate of the audio encoders that lmms-eval wraps, not all of which resample.
_RATE_HZ = 16_000


def process_docs(rows: datasets.Dataset) -> datasets.Dataset:
    """Turns off the decoding that needs torchcodec, and leaves out clips whose words are in doubt."""
    for name, feature in rows.features.items():
        if isinstance(feature, datasets.Audio):
            rows = rows.cast_column(name, datasets.Audio(decode=False))
    if "words_check" in rows.column_names:
        rows = rows.select([at for at, check in enumerate(rows["words_check"]) if check != "doubted"])
    return rows


def doc_to_visual(doc: Doc) -> list[Any]:
    names = media_in_order(["audio"] if "words_check" in doc else doc)
    return [
        doc[name].convert("RGB") if name.startswith("image") else _recording(doc[name]["bytes"])
        for name in names
        if doc[name] is not None
    ]


def _recording(content: bytes) -> dict[str, Any]:
    """Without its `type`, the chat models would take a recording for a video."""
    samples, rate_hz = soundfile.read(io.BytesIO(content), dtype="float32")
    return {"type": "audio", "array": soxr.resample(samples, rate_hz, _RATE_HZ), "sampling_rate": _RATE_HZ}


def choice_text(doc: Doc, lmms_eval_specific_kwargs: Any = None) -> str:
    return choice_prompt(doc)


def choice_results(doc: Doc, results: Sequence[str]) -> dict[str, float]:
    letter = read_choice(results[0], doc["choices"], doc["question"])
    return {"accuracy": float(letter == doc["answer"]), "unreadable": float(letter is None)}


def transcription_text(doc: Doc, lmms_eval_specific_kwargs: Any = None) -> str:
    return transcription_prompt(doc["language"])


def transcription_results(doc: Doc, results: Sequence[str]) -> dict[str, dict[str, int]]:
    reference = doc["text" if "words_check" in doc else "reference"]
    counts = transcript_errors(reference, results[0], doc["language"], doc.get("said"))
    return {metric: {"errors": errors, "length": length} for metric, (errors, length) in counts.items() if length}


def error_rate(results: Sequence[Mapping[str, int]]) -> float:
    return sum(result["errors"] for result in results) / sum(result["length"] for result in results)

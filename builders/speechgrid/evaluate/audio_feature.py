"""A `datasets` audio column that is decoded with libsndfile, where the stock one needs torch."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import datasets
import numpy as np
import pyarrow as pa
from datasets.features.features import register_feature

from speechgrid.core.audio import Audio, array_as_wav


def decoded(cell: Mapping[str, Any], rate_hz: int | None = None) -> dict[str, Any]:
    """A stored `{"bytes", "path"}` as `{"array", "sampling_rate"}`. A stream may hand back a cell already decoded."""
    if "array" in cell:
        audio = Audio(np.asarray(cell["array"], np.float32), cell["sampling_rate"])
    else:
        audio = Audio.decode(cell["bytes"] or Path(cell["path"]).read_bytes())
    audio = audio.resampled(rate_hz or audio.rate_hz)
    return {"array": audio.samples, "sampling_rate": audio.rate_hz}


@dataclass
class ArrayAudio(datasets.Audio):
    """Reads as `{"array", "sampling_rate"}`, and stores such a value when `map` returns one."""

    # `datasets` rebuilds features from this name after most operations.
    _type: str = field(default="ArrayAudio", init=False, repr=False)

    def decode_example(self, value: dict[str, Any], token_per_repo_id: Any = None) -> dict[str, Any]:
        return decoded(value, self.sampling_rate)

    def encode_example(self, value: Any) -> dict[str, Any]:
        if isinstance(value, str | Path):
            return {"bytes": None, "path": str(value)}
        if isinstance(value, bytes):
            return {"bytes": value, "path": None}
        if value.get("array") is None:
            return {"bytes": value.get("bytes"), "path": value.get("path")}
        return {"bytes": array_as_wav(value), "path": None}

    def cast_storage(self, storage: pa.Array) -> pa.StructArray:
        if pa.types.is_struct(storage.type) and storage.type.get_field_index("array") >= 0:
            cells = [cell and self.encode_example(cell) for cell in storage.to_pylist()]
            return pa.array(cells, self.pa_type)
        return super().cast_storage(storage)


with warnings.catch_warnings():
    warnings.filterwarnings("ignore", ".*experimental")
    register_feature(ArrayAudio, "ArrayAudio")

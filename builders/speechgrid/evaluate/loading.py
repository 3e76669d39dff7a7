"""Opens a config as a `datasets` dataset: the version asked for or an error, and never rows of an earlier build.

The shards are named one by one from the manifest. `load_dataset` is avoided: offline it falls back on whichever
version was cached last, and for a folder it keys its cache on the card.
"""

from __future__ import annotations

import glob
from collections.abc import Sequence
from numbers import Integral
from pathlib import Path
from typing import Any

import datasets
from huggingface_hub import constants

from speechgrid.core.columns import arrow_schema
from speechgrid.core.digests import digest
from speechgrid.core.errors import InputError
from speechgrid.core.hub_errors import hub_failure
from speechgrid.core.manifest import ConfigEntry, ShardEntry, find_config
from speechgrid.corpora.built import BuiltDataset, split_shards
from speechgrid.evaluate.audio_feature import ArrayAudio


def load_config(
    dataset: str | Path,
    config: str | None = None,
    *,
    split: str | None = "test",
    revision: str | None = None,
    streaming: bool = False,
    sampling_rate: int | None = None,
) -> Any:
    """One split, or with `split=None` a dict of them all. See `speechgrid.load`."""
    if sampling_rate is not None and (not isinstance(sampling_rate, Integral) or sampling_rate < 1):
        raise InputError(f"sampling_rate must be a whole number of hertz, such as 16000, not {sampling_rate!r}.")
    built = BuiltDataset.open(dataset, revision)
    entry = find_config(built.manifest, config)
    opened = {
        name: _decoding(open_split(built, entry, name, shards, streaming), sampling_rate)
        for name, shards in split_shards(entry, split).items()
    }
    if split is not None:
        return opened[split]
    return datasets.IterableDatasetDict(opened) if streaming else datasets.DatasetDict(opened)


def open_split(built: BuiltDataset, entry: ConfigEntry, split: str, shards: Sequence[ShardEntry], stream: bool) -> Any:
    """With the stock audio feature, whose cells stay `{"bytes", "path"}` in the Arrow table."""
    cache = Path(datasets.config.HF_DATASETS_CACHE) / "speechgrid" / digest([shard["sha256"] for shard in shards])
    features = datasets.Features.from_arrow_schema(arrow_schema(entry["columns"]))
    options = {"features": features, "cache_dir": str(cache), "streaming": stream}
    if stream and built.repo and not built.has(shards) and not constants.HF_HUB_OFFLINE:
        urls = [f"hf://datasets/{built.repo}@{built.commit}/{shard['path']}" for shard in shards]
        try:
            return datasets.Dataset.from_parquet(urls, split=split, **options)
        except Exception as error:  # The client raises its own, its HTTP library's and the system's errors.
            raise hub_failure(f"stream {built.repo} v{built.manifest['version']}", error) from error
    patterns = [glob.escape(str(path)) for path in built.paths(entry, shards)]
    return datasets.Dataset.from_parquet(patterns, split=split, **options)


def _decoding(rows: Any, rate_hz: int | None) -> Any:
    for column, feature in rows.features.items():
        if isinstance(feature, datasets.Audio):
            rows = rows.cast_column(column, ArrayAudio(sampling_rate=int(rate_hz or feature.sampling_rate)))
    return rows

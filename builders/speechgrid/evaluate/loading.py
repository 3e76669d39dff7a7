"""Opens a config as a `datasets` dataset: the version asked for or an error, and never rows of an earlier build.

The shards are named one by one from the manifest. `load_dataset` is avoided: offline it falls back on whichever
version was cached last, and for a folder it keys its cache on the card.
"""

from __future__ import annotations

import glob
from collections.abc import Mapping, Sequence
from numbers import Integral
from pathlib import Path
from typing import Any

import datasets
from huggingface_hub import constants

from speechgrid.core.columns import arrow_schema
from speechgrid.core.digests import digest
from speechgrid.core.errors import InputError
from speechgrid.core.hub_errors import hub_failure
from speechgrid.core.manifest import find_config
from speechgrid.evaluate.audio_feature import ArrayAudio
from speechgrid.release.version import Shard, Version, split_shards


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
    version = Version.open(dataset, revision)
    entry = find_config(version.manifest, config)
    opened = {
        name: _decoding(open_split(version, entry, name, shards, streaming), sampling_rate)
        for name, shards in split_shards(entry, split).items()
    }
    if split is not None:
        return opened[split]
    return datasets.IterableDatasetDict(opened) if streaming else datasets.DatasetDict(opened)


def open_split(version: Version, entry: Mapping[str, Any], split: str, shards: Sequence[Shard], stream: bool) -> Any:
    """With the stock audio feature, whose cells stay `{"bytes", "path"}` in the Arrow table."""
    cache = Path(datasets.config.HF_DATASETS_CACHE) / "speechgrid" / digest([shard["sha256"] for shard in shards])
    features = datasets.Features.from_arrow_schema(arrow_schema(entry["columns"]))
    options = {"features": features, "cache_dir": str(cache), "streaming": stream}
    if stream and version.repo and not version.has(shards) and not constants.HF_HUB_OFFLINE:
        urls = [f"hf://datasets/{version.repo}@{version.commit}/{shard['path']}" for shard in shards]
        try:
            return datasets.Dataset.from_parquet(urls, split=split, **options)
        except Exception as error:  # The client raises its own, its HTTP library's and the system's errors.
            raise hub_failure(f"stream {version.repo} v{version.manifest['version']}", error) from error
    patterns = [glob.escape(str(path)) for path in version.paths(entry, shards)]
    return datasets.Dataset.from_parquet(patterns, split=split, **options)


def _decoding(rows: Any, rate_hz: int | None) -> Any:
    for column, feature in rows.features.items():
        if isinstance(feature, datasets.Audio):
            rows = rows.cast_column(column, ArrayAudio(sampling_rate=int(rate_hz or feature.sampling_rate)))
    return rows

"""Cells as the `datasets` library stores them in Parquet and Arrow files."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

import pyarrow as pa

Features = Mapping[str, Mapping[str, Any]]


def noted_features(schema: pa.Schema) -> Features:
    """What `datasets` noted of each column, if it wrote the file."""
    try:
        features = json.loads(schema.metadata[b"huggingface"])["info"]["features"]
        return {name: feature for name, feature in features.items() if isinstance(feature, dict)}
    except (AttributeError, KeyError, TypeError, ValueError):
        return {}


def with_class_names(row: dict[str, Any], features: Features) -> dict[str, Any]:
    """A class label is stored as its place in a list of names, or as -1 for none."""
    for column, feature in features.items():
        if isinstance(names := feature.get("names"), list) and isinstance(index := row.get(column), int):
            row[column] = names[index] if 0 <= index < len(names) else None
    return row

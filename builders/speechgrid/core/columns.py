"""A config's columns, derived from its JSON Schema, in the three forms that a release needs."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import Any

import pyarrow as pa

from speechgrid.core.schema import load_schema
from speechgrid.core.values import as_list

Column = dict[str, Any]
_DTYPES = {"string": "string", "number": "float64", "integer": "int32"}


def config_columns(kind: str, rows: Iterable[Mapping[str, Any]], rate_hz: int) -> list[Column]:
    """As a card's `dataset_info.features` has them. Lists are `list`, which every `datasets` release reads alike."""
    fixed = load_schema(kind)["properties"]
    audio = {"dtype": {"audio": {"sampling_rate": rate_hz}}}
    columns = [{"name": name, **(audio if name == "audio" else _type(schema))} for name, schema in fixed.items()]
    for name in sorted({name for row in rows for name in row} - fixed.keys(), key=lambda n: (len(n), n)):
        media = {"dtype": "image"} if name.startswith("image_") else audio
        columns.append({"name": name, **({"dtype": "string"} if kind == "clip" else media)})
    return columns


def media_columns(columns: list[Column]) -> list[str]:
    return [c["name"] for c in columns if c.get("dtype") == "image" or isinstance(c.get("dtype"), dict)]


def arrow_schema(columns: list[Column]) -> pa.Schema:
    features = {column["name"]: _feature(column) for column in columns}
    fields = [(column["name"], _arrow_type(column)) for column in columns]
    return pa.schema(fields, metadata={"huggingface": json.dumps({"info": {"features": features}})})


def _type(schema: Mapping[str, Any]) -> Column:
    if schema.get("type") != "array":
        return {"dtype": _DTYPES[as_list(schema.get("type", "string"))[0]]}
    if fields := schema["items"].get("properties"):
        return {"list": [{"name": name, **_type(field)} for name, field in fields.items()]}
    return {"list": _type(schema["items"])["dtype"]}


def _arrow_type(column: Column) -> pa.DataType:
    if isinstance(items := column.get("list"), list):
        return pa.list_(pa.struct([(field["name"], _arrow_type(field)) for field in items]))
    if items:
        return pa.list_(pa.type_for_alias(items))
    if media_columns([column]):
        return pa.struct([("bytes", pa.binary()), ("path", pa.string())])
    return pa.type_for_alias(column["dtype"])


def _feature(column: Column) -> Any:
    if isinstance(items := column.get("list"), list):
        return [{field["name"]: _feature(field) for field in items}]
    if items:
        return [_feature({"dtype": items})]
    if isinstance(column["dtype"], dict):
        return {**column["dtype"]["audio"], "_type": "Audio"}
    return {"_type": "Image"} if column["dtype"] == "image" else {"dtype": column["dtype"], "_type": "Value"}

"""Validation against the JSON Schemas in schemas/."""

from __future__ import annotations

import functools
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import fastjsonschema
from jsonschema import Draft202012Validator, ValidationError
from referencing import Registry, Resource

from speechgrid.core.errors import suggest
from speechgrid.core.paths import data_path

_MESSAGE_CHARS = 200


@dataclass(frozen=True)
class SchemaFault:
    """One way a value breaks its schema. `path` holds the keys and indexes that lead to it."""

    path: tuple[str | int, ...]
    message: str

    def __str__(self) -> str:
        return f"{'.'.join(map(str, self.path))}: {self.message}" if self.path else self.message


@functools.cache
def load_schema(name: str) -> dict[str, Any]:
    return json.loads(data_path("schemas", f"{name}.schema.json").read_bytes())


@functools.cache
def _validator(name: str) -> Draft202012Validator:
    resources = [
        (path.name, Resource.from_contents(load_schema(path.name.removesuffix(".schema.json"))))
        for path in data_path("schemas").glob("*.schema.json")
    ]
    return Draft202012Validator(load_schema(name), registry=Registry().with_resources(resources))


def _explain(error: ValidationError) -> Iterator[SchemaFault]:
    path = tuple(error.absolute_path)
    if error.validator == "additionalProperties":
        known = error.schema.get("properties", {})
        for key in error.instance:
            if key not in known:
                hint = suggest(str(key), known) or f" The keys are: {', '.join(known)}."
                yield SchemaFault((*path, key), f"unknown key.{hint}")
    elif error.validator == "pattern" and "description" in error.schema:
        yield SchemaFault(path, f"{error.instance!r} does not fit. {error.schema['description']}")
    elif error.validator == "required":
        quoted_key = error.message.removesuffix(" is a required property")
        yield SchemaFault(path, f"the key {quoted_key} is missing. Add it.")
    elif error.validator == "type" and error.instance is None:
        yield SchemaFault(path, "has no value. Give it one.")
    elif len(error.message) > _MESSAGE_CHARS:
        yield SchemaFault(path, f"{error.message[: _MESSAGE_CHARS // 2]} ... {error.message[-_MESSAGE_CHARS // 2 :]}")
    else:
        yield SchemaFault(path, error.message)


def schema_faults(name: str, value: Any) -> list[SchemaFault]:
    """Every way that `value` breaks schemas/NAME.schema.json."""
    return [fault for error in _validator(name).iter_errors(value) for fault in _explain(error)]


@functools.cache
def _compiled(name: str) -> Callable[[Any], Any]:
    return fastjsonschema.compile(load_schema(name), detailed_exceptions=False)


def row_faults(name: str, row: Any) -> list[SchemaFault]:
    """`schema_faults` for the schemas of rows, of which there are many: compiled code passes the valid ones."""
    try:
        _compiled(name)(row)
    except fastjsonschema.JsonSchemaValueException as error:
        return schema_faults(name, row) or [SchemaFault((), error.message)]
    return []

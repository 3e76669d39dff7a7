"""The recipe file: read, validated against its schema, and given its defaults."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import Any

from speechgrid.core.errors import InputError, Problem, suggest
from speechgrid.core.paths import bundled_recipes, data_path
from speechgrid.core.records import Credit
from speechgrid.core.schema import load_schema, schema_faults
from speechgrid.core.values import as_list
from speechgrid.inputs.spellings import license_id
from speechgrid.inputs.tables import parse_number
from speechgrid.inputs.yaml_files import YamlDocument, read_yaml

KeyPath = tuple[str | int, ...]
RecipeLike = str | Path | Mapping[str, Any]
# A recipe that is given as a mapping counts as a file of this name in the working folder.
_MAPPING_PATH = Path("<recipe>")


@dataclass(frozen=True)
class AudioSettings:
    rate_hz: int = 24000
    loudness_lufs: float = -28.0
    format: str = "flac"
    bandwidth_hz: int | None = None


@dataclass(frozen=True, eq=False)
class TableSpec:
    """A table that the recipe names, with the settings given for it alone."""

    path: Path
    key: KeyPath
    settings: Mapping[str, Any]

    @property
    def read_options(self) -> dict[str, Any]:
        return {name: self.settings[name] for name in ("encoding", "delimiter", "sheet") if name in self.settings}


@dataclass(frozen=True, eq=False)
class Recipe:
    """A recipe that fits its schema. `values` is the file's content; planning gives the names in it a meaning."""

    path: Path
    values: Mapping[str, Any]
    license: str
    document: YamlDocument = field(repr=False)

    @property
    def name(self) -> str:
        return self.values["name"]

    @property
    def version(self) -> str:
        return self.values["version"]

    @property
    def seed(self) -> int:
        return self.values.get("seed", 0)

    @property
    def max_reject_rate(self) -> float:
        return self.values.get("max_reject_rate", 0.1)

    @property
    def audio(self) -> AudioSettings:
        given = self.values.get("audio", {})
        # -28 and -28.0 must give one cache key.
        return AudioSettings(**{**given, "loudness_lufs": float(given.get("loudness_lufs", -28))})

    @property
    def bundled(self) -> bool:
        return self.path != _MAPPING_PATH and self.path.resolve().parent == data_path("recipes").resolve()

    @property
    def argument(self) -> str:
        """What `build-dataset` is given to build it, with no local path."""
        return self.path.stem if self.bundled else "recipe.yaml" if self.path == _MAPPING_PATH else self.path.name

    @property
    def home(self) -> Path:
        """Where paid and recorded takes, and verdicts, are kept: beside the recipe, or here for a bundled one."""
        return Path.cwd() if self.bundled else self.path.resolve().parent

    @property
    def text_credits(self) -> list[Credit]:
        return [
            Credit("text", source["name"], source["author"], license_id(source["license"]), source.get("url"))
            for source in self.values.get("sources", ())
        ]

    @property
    def card(self) -> str:
        """The recipe's own Markdown for the card."""
        return self.file(self.values["card"]).read_text("utf-8-sig", "replace") if "card" in self.values else ""

    def folder_of(self, key: str) -> Path:
        """The folder of the recipe that wrote this top-level key. Paths in its value are relative to that."""
        return self.path.parent

    def file(self, name: str) -> Path:
        return self.path.parent / name.replace("\\", "/")

    def tables(self, key: str) -> list[TableSpec]:
        """The tables under `scripts` or `recordings`."""
        given = self.values.get(key, [])
        entries = [((key, i), e) for i, e in enumerate(given)] if isinstance(given, list) else [((key,), given)]
        specs = [(place, {"file": entry} if isinstance(entry, str) else entry) for place, entry in entries]
        return [TableSpec(self.file(settings["file"]), place, settings) for place, settings in specs]

    def line(self, *key: str | int) -> int | None:
        return self.document.line_of(key)

    def problem(self, message: str, *key: str | int) -> Problem:
        return Problem(message, self.path, self.line(*key))


def find_recipe(name_or_path: str | Path) -> Path:
    """A recipe file, a folder that holds recipe.yaml, or failing those a bundled recipe's name."""
    path = Path(name_or_path).expanduser()
    bundled = bundled_recipes()
    if path.is_file():
        return path
    if (path / "recipe.yaml").is_file():
        return path / "recipe.yaml"
    if isinstance(name_or_path, str) and name_or_path in bundled:
        return bundled[name_or_path]
    hint = suggest(str(name_or_path), bundled)
    raise InputError(f"no recipe {str(name_or_path)!r}.{hint} Give a YAML file, or one of: {', '.join(bundled)}.")


def read_recipe(recipe: RecipeLike) -> Recipe:
    """Raises InputError with every fault against the schema, each with its line."""
    path = _MAPPING_PATH if isinstance(recipe, Mapping) else find_recipe(recipe)
    document = YamlDocument(_plain(recipe)) if isinstance(recipe, Mapping) else read_yaml(path)
    if not isinstance(document.value, dict):
        raise InputError(Problem("a recipe is a list of `key: value` lines. `build-dataset init` writes one.", path))
    values = _coerced(document.value, load_schema("recipe"))
    problems = [Problem(str(fault), path, document.line_of(fault.path)) for fault in schema_faults("recipe", values)]
    if "scripts" not in values and "recordings" not in values:
        problems.append(Problem("there is nothing to say. Add `scripts: FILE` or `recordings: FILE`.", path))
    if problems:
        raise InputError(*sorted(problems, key=lambda problem: problem.row or 0))
    return Recipe(path, values, license_id(values["license"]), document)


def _plain(value: Any) -> Any:
    """Python's paths, tuples and NumPy's values, as a YAML file would give them."""
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | range):
        return [_plain(item) for item in value]
    return str(value) if isinstance(value, PurePath) else value.tolist() if hasattr(value, "tolist") else value


def _coerced(value: Any, schema: Mapping[str, Any]) -> Any:
    """YAML guesses types from spelling. The schema knows them, so `name: 2024` is text and `seed: "7"` a number."""
    if str(schema.get("$ref", "")).startswith("#/$defs/"):
        schema = load_schema("recipe")["$defs"][schema["$ref"].rpartition("/")[2]]
    if isinstance(value, list):
        return [_coerced(item, schema.get("items", {})) for item in value]
    if isinstance(value, dict):
        other = schema.get("additionalProperties") or {}
        return {str(k): _coerced(v, schema.get("properties", {}).get(k, other)) for k, v in value.items()}
    types = as_list(schema.get("type"))
    if "string" in types and isinstance(value, int | float):
        return str(value).lower()
    if "boolean" in types and isinstance(value, str):
        return {"yes": True, "on": True, "no": False, "off": False}.get(value.lower(), value)
    if ("number" in types or "integer" in types) and isinstance(value, str | float):
        with contextlib.suppress(InputError, ValueError):
            number = parse_number(value) if isinstance(value, str) else value
            return int(number) if number.is_integer() else number
    return value

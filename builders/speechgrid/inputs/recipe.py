"""The recipe file: read, validated against its schema, and given its defaults."""

from __future__ import annotations

import contextlib
import functools
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from typing import Any

from speechgrid.core.errors import InputError, Problem, Problems, suggest
from speechgrid.core.paths import bundled_recipes, data_path
from speechgrid.core.records import Credit
from speechgrid.core.schema import load_schema, schema_faults
from speechgrid.core.values import as_list
from speechgrid.inputs.spellings import license_id
from speechgrid.inputs.tables import parse_number
from speechgrid.inputs.yaml_files import KeyPath, YamlDocument, read_yaml

# A recipe that is given as a mapping counts as a file of this name in the working folder.
_MAPPING_PATH = Path("<recipe>")
_NOT_INHERITED = ("name", "title", "extends")
# Inherited scripts still need their attributes and their credits, so a recipe adds to these lists.
_ADDED_TO = ("attributes", "sources")
_MAX_ANCESTORS = 20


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
    """A recipe that fits its schema. Planning gives the names in it a meaning.

    `values` is the file's content, laid over that of the `parent` that it extends. `chosen_voices` is --voices.
    """

    path: Path
    values: Mapping[str, Any]
    document: YamlDocument = field(repr=False)
    parent: Recipe | None = field(default=None, repr=False)
    chosen_voices: tuple[str, ...] = ()

    @functools.cached_property
    def license(self) -> str:
        return license_id(self.values["license"])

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
        settings = AudioSettings(**self.values.get("audio", {}))
        # -28 and -28.0 must give one cache key.
        return replace(settings, loudness_lufs=float(settings.loudness_lufs))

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
    def takes_folder(self) -> Path:
        return self.home / f"{self.name}.takes"

    @property
    def sounds(self) -> str | Path | None:
        """`open`, `generated`, a path, or the name of a dataset on the Hub."""
        if "sounds" not in self.values:
            return None
        written = str(self._writer("sounds").document.value["sounds"])
        path = self.folder_of("sounds") / _as_path(written)
        # A name is passed on only if nothing in the working folder could be taken for it.
        is_name = re.fullmatch(r"generated|\w[\w.-]*/\w[\w.-]*(@\S+)?", written) and not Path(written).exists()
        return written if written == "open" or (is_name and not path.exists()) else path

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
        return self._writer(key).path.parent

    def _writer(self, key: str | int) -> Recipe:
        inherited = self.parent and key in self.values and key not in self.document.value
        return self.parent._writer(key) if self.parent and inherited else self

    def file(self, name: str) -> Path:
        return self.path.parent / name.replace("\\", "/")

    def tables(self, key: str) -> list[TableSpec]:
        """The tables under `scripts` or `recordings`."""
        given = self.values.get(key, [])
        entries = [((key, i), e) for i, e in enumerate(given)] if isinstance(given, list) else [((key,), given)]
        specs = [(place, {"file": entry} if isinstance(entry, str) else entry) for place, entry in entries]
        return [TableSpec(self.file(settings["file"]), place, settings) for place, settings in specs]

    def place(self, *key: str | int) -> tuple[Path, int | None]:
        """The file that wrote this key or item, and its line there."""
        if self.parent and len(key) > 1 and key[0] in _ADDED_TO:
            own_index = int(key[1]) - len(self.parent.values.get(str(key[0]), ()))
            if own_index < 0:
                return self.parent.place(*key)
            key = (key[0], own_index, *key[2:])
        elif key and (writer := self._writer(key[0])) is not self:
            return writer.place(*key)
        return self.path, self.document.line_of(key)

    def problem(self, message: str, *key: str | int) -> Problem:
        return Problem(message, *self.place(*key))


RecipeLike = str | Path | Mapping[str, Any] | Recipe


def find_recipe(name_or_path: str | Path, folder: Path = Path()) -> Path:
    """A recipe file, a folder that holds recipe.yaml, or failing those a bundled recipe's name."""
    path = folder / _as_path(str(name_or_path))
    bundled = bundled_recipes()
    if path.is_file():
        return path
    if (path / "recipe.yaml").is_file():
        return path / "recipe.yaml"
    if isinstance(name_or_path, str) and name_or_path in bundled:
        return bundled[name_or_path]
    hint = suggest(str(name_or_path), bundled)
    raise InputError(f"no recipe {str(name_or_path)!r}.{hint} Give a YAML file, or one of: {', '.join(bundled)}.")


def read_recipe(recipe: RecipeLike, voices: Sequence[str] | str = ()) -> Recipe:
    """Raises InputError with every fault against the schema, each with its line. `voices` is --voices."""
    if not isinstance(recipe, Recipe):
        problems = Problems()
        if isinstance(recipe, Mapping):
            recipe = _with_ancestors(_MAPPING_PATH, YamlDocument(_plain(recipe)), problems)
        else:
            recipe = _with_ancestors(path := find_recipe(recipe), read_yaml(path), problems)
        whole = {key: value for key, value in recipe.values.items() if key != "extends"}
        problems += [recipe.problem(str(fault)) for fault in schema_faults("recipe", whole) if not fault.path]
        if "scripts" not in whole and "recordings" not in whole:
            problems.append(Problem("there is nothing to say. Add `scripts: FILE` or `recordings: FILE`.", recipe.path))
        problems.sort(key=lambda problem: (str(problem.file), problem.row or 0))
        problems.raise_if_any()
    return replace(recipe, chosen_voices=(voices,) if isinstance(voices, str) else tuple(voices)) if voices else recipe


def _with_ancestors(path: Path, document: YamlDocument, problems: Problems, heirs: Sequence[Path] = ()) -> Recipe:
    """Adds the faults of each file's own keys to `problems`. Only the last heir must have all that is required."""
    if not isinstance(document.value, dict):
        raise InputError(Problem("a recipe is a list of `key: value` lines. `build-dataset init` writes one.", path))
    own = _coerced(document.value, load_schema("recipe"))
    problems += [Problem(str(f), path, document.line_of(f.path)) for f in schema_faults("recipe", own) if f.path]
    if isinstance(own.get("sounds"), str) and _as_path(own["sounds"]).is_absolute():
        own["sounds"] = _as_path(own["sounds"]).name  # The values are published, in the manifest.
    if "extends" not in own:
        return Recipe(path, own, document)
    chain = [*heirs, path]
    with problems.collecting(path, document.line_of(["extends"])):
        found = find_recipe(str(own["extends"]), path.parent)
        if found.resolve() in map(Path.resolve, chain) or len(heirs) == _MAX_ANCESTORS:
            circle = " extends ".join(map(str, [*chain, found]))
            raise InputError(f"`extends` goes in a circle or past {_MAX_ANCESTORS} recipes: {circle}. Remove one.")
        parent = _with_ancestors(found, read_yaml(found), problems, chain)
    problems.raise_if_any()
    values = _inherited(parent) | own | {"extends": parent.argument}
    values |= {key: [*parent.values.get(key, ()), *own[key]] for key in _ADDED_TO if key in own}
    values |= {"audio": parent.values.get("audio", {}) | own["audio"]} if "audio" in own else {}
    return Recipe(path, values, document, parent)


def _inherited(parent: Recipe) -> dict[str, Any]:
    """Its keys, with the names of its files made absolute, so that they hold from any folder."""

    def located(entry: Any) -> Any:
        if isinstance(entry, list):
            return [located(item) for item in entry]
        if isinstance(entry, dict):
            return {**entry, "file": located(entry["file"])} if "file" in entry else entry
        return str(parent.file(entry).absolute())

    values = {key: value for key, value in parent.values.items() if key not in _NOT_INHERITED}
    return values | {key: located(values[key]) for key in ("scripts", "recordings", "card", "tasks") if key in values}


def _as_path(written: str) -> Path:
    return Path(os.path.expanduser(written.replace("\\", "/")))  # noqa: PTH111  # Path's raises for an unknown user.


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
    if "boolean" in types and isinstance(value, bool):
        return value
    if "string" in types and isinstance(value, int | float):
        return str(value).lower()
    if "boolean" in types and isinstance(value, str):
        return {"yes": True, "on": True, "no": False, "off": False}.get(value.lower(), value)
    if ("number" in types or "integer" in types) and isinstance(value, str | float):
        with contextlib.suppress(InputError, ValueError):
            number = parse_number(value) if isinstance(value, str) else value
            return int(number) if number.is_integer() else number
    return value

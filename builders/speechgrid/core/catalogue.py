"""The attribute catalogue: everything a clip can be labelled with or can ask for."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import yaml

from speechgrid.core.errors import InputError, Problem, suggest
from speechgrid.core.paths import data_path
from speechgrid.core.records import Origin
from speechgrid.core.schema import schema_faults

SCENE_DIMENSIONS = frozenset({"room", "sound", "channel"})


@dataclass(frozen=True)
class Attribute:
    """One catalogue entry; schemas/attribute.schema.json describes the fields.

    Only the fields that shape or judge audio are compared, so rewording an entry leaves the cache valid.
    """

    id: str
    names: Mapping[str, str] = field(compare=False)
    definition: str = field(compare=False)
    origins: tuple[Origin, ...]
    aliases: tuple[str, ...] = field(default=(), compare=False)
    instruction: Mapping[str, str] = field(default_factory=dict, compare=False)
    check: str = "none"
    edit: Mapping[str, Any] = field(default_factory=dict)
    expect: Mapping[str, Any] = field(default_factory=dict)
    once: bool = False
    classes: tuple[str, ...] = field(default=(), compare=False)
    expect_share: float | None = field(default=None, compare=False)
    edit_expect: Mapping[str, Any] = field(default_factory=dict)
    request: Mapping[str, str] = field(default_factory=dict, compare=False)

    def __hash__(self) -> int:
        return hash(self.id)

    @classmethod
    def from_entry(cls, entry: Mapping[str, Any]) -> Attribute:
        lists = {name: tuple(entry.get(name, ())) for name in ("origins", "aliases", "classes")}
        return cls(**{**entry, **lists, "expect": _as_ranges(entry.get("expect", {}))})

    @property
    def dimension(self) -> str:
        return self.id.partition(".")[0]

    @property
    def value(self) -> str:
        return self.id.partition(".")[2]

    @property
    def edit_ranges(self) -> Mapping[str, Any]:
        """What an edited take must show to be kept. Its evidence still rests on `expect`."""
        return self.edit_expect or self.expect

    @property
    def takes_word(self) -> bool:
        return any("{word}" in wording.get("en", "") for wording in (self.instruction, self.request))


def _as_ranges(expect: Mapping[str, Any]) -> dict[str, Any]:
    """Recipes and manifests of format 1 may write a channel's limits as `min_NAME` and `max_NAME`."""
    ranges: dict[str, Any] = {}
    for key, value in expect.items():
        side, _, name = str(key).partition("_")
        if side in ("min", "max"):
            ranges[name] = [expect.get(f"min_{name}"), expect.get(f"max_{name}")]
        elif key not in ranges:
            ranges[key] = value
    return ranges


def _spelling(name: str) -> str:
    return "_".join(name.casefold().replace("-", " ").replace("_", " ").split())


@functools.lru_cache(maxsize=4096)
def class_words(name: str) -> tuple[str, ...]:
    """What the spellings of a sound's class share, such as `Wail, moan` and FSD50K's `Wail_and_moan`."""
    return tuple(word for word in re.findall(r"[^\W_]+", name.casefold()) if word != "and")


class Catalogue:
    """Attributes by id, and by the other ways people spell them."""

    def __init__(self, attributes: Iterable[Attribute]) -> None:
        self._by_id = {attribute.id: attribute for attribute in attributes}
        # An explicit alias outranks a name or a bare value that happens to be spelt the same.
        self._spellings: tuple[dict[str, set[str]], ...] = ({}, {})
        for attribute in self._by_id.values():
            ranked = ((attribute.id, *attribute.aliases), (attribute.value, *attribute.names.values()))
            for spellings, names in zip(self._spellings, ranked, strict=True):
                for name in names:
                    spellings.setdefault(_spelling(name), set()).add(attribute.id)

    def __iter__(self) -> Iterator[Attribute]:
        return iter(self._by_id.values())

    def __contains__(self, attribute_id: object) -> bool:
        return attribute_id in self._by_id

    def __getitem__(self, attribute_id: str) -> Attribute:
        return self._by_id[attribute_id]

    def extended(self, attributes: Iterable[Attribute]) -> Catalogue:
        return Catalogue([*self, *attributes])

    def matches(self, name: str, dimension: str | None = None) -> list[Attribute]:
        """The attributes that this id, alias or name could mean. `emotion.anger` means `anger` among emotions."""
        for spellings in self._spellings:
            found = [self._by_id[i] for i in sorted(spellings.get(_spelling(name), ()))]
            if found := [attribute for attribute in found if dimension in (None, attribute.dimension)]:
                return found
        prefix, dot, value = name.partition(".")
        return self.matches(value, _spelling(prefix)) if dot and dimension in (None, _spelling(prefix)) else []

    def of_class(self, name: str) -> list[Attribute]:
        """The attributes that a classifier's or a dataset's class could mean."""
        words = class_words(name)
        return [a for a in self if words in map(class_words, a.classes)] or self.matches(name)

    def resolve(self, name: str, dimension: str | None = None) -> Attribute:
        """The one attribute that `name` means. Raises InputError if it is unknown or ambiguous."""
        found = self.matches(name, dimension)
        if len(found) == 1:
            return found[0]
        if found:
            raise InputError(f"{name!r} could mean {' or '.join(a.id for a in found)}. Write the full id.")
        candidates = [a for a in self if dimension in (None, a.dimension)]
        spelt = {(a.id if "." in name else a.value): a.id for a in reversed(candidates)}
        # The right value under the wrong dimension is likelier than a misspelling.
        same = {a.id: a.id for a in candidates if a.value == _spelling(name.partition(".")[2])}
        hint = suggest(min(same), same) if same else suggest(_spelling(name), spelt)
        for spelling, attribute_id in spelt.items():
            hint = hint.replace(repr(spelling), repr(attribute_id))
        raise InputError(f"unknown {dimension or 'attribute'} {name!r}.{hint} `build-dataset attributes` lists them.")


@functools.cache
def bundled_catalogue() -> Catalogue:
    """The catalogue in data_raw/attributes/, validated against its schema."""
    attributes: list[Attribute] = []
    for path in sorted(data_path("data_raw", "attributes").glob("*.yaml")):
        for entry in yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            if faults := schema_faults("attribute", entry):
                raise InputError(*(Problem(f"{entry.get('id')}: {fault}", path) for fault in faults))
            attributes.append(Attribute.from_entry(entry))
    return Catalogue(attributes)

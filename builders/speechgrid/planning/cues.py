"""Styles, scenes and cues, as recipes and tables write them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from speechgrid.core.catalogue import SCENE_DIMENSIONS, Attribute, Catalogue
from speechgrid.core.errors import InputError, suggest
from speechgrid.core.records import CLEAN, NEUTRAL, TWO_SPEAKERS, Scene
from speechgrid.core.schema import load_schema
from speechgrid.core.values import as_list
from speechgrid.inputs.tables import parse_number

DEFAULT_SNR_DB = 10.0
Style = tuple[Attribute, ...]
_NO_STYLE = (NEUTRAL, "中性")


@dataclass(frozen=True)
class Cue:
    """One delivery of a script: a style in a scene, by one speaker or two."""

    style: Style = ()
    scene: Scene = field(default_factory=Scene)
    two_speakers: bool = False

    @property
    def attribute_ids(self) -> frozenset[str]:
        return frozenset((*(a.id for a in self.style), *self.scene.attribute_ids, *[TWO_SPEAKERS] * self.two_speakers))


def parse_cue(text: str, catalogue: Catalogue) -> Cue:
    """Such as `emotion.sad+rain@5`."""
    style: list[Attribute] = []
    scene_tokens: list[str] = []
    for token in _tokens(text):
        attribute = catalogue.resolve(token.partition("@")[0])
        if attribute.dimension in SCENE_DIMENSIONS or "@" in token:
            scene_tokens.append(attribute.id + "".join(token.partition("@")[1:]))
        else:
            style.append(attribute)
    delivery = _one_a_dimension([attribute for attribute in style if attribute.id != TWO_SPEAKERS])
    return Cue(delivery, parse_scene("+".join(scene_tokens), catalogue), len(delivery) < len(set(style)))


def parse_style(text: str, catalogue: Catalogue) -> Style:
    """Such as `neutral` or `pace.slow+pitch.high`."""
    style = []
    for token in _tokens(text):
        deliveries = [a for a in catalogue.matches(token) if a.dimension not in SCENE_DIMENSIONS]
        attribute = deliveries[0] if len(deliveries) == 1 else catalogue.resolve(token)
        if attribute.dimension in SCENE_DIMENSIONS or attribute.id == TWO_SPEAKERS:
            place = "a cue column" if attribute.id == TWO_SPEAKERS else "`scenes`"
            raise InputError(f"{attribute.id} is not a style. Put it in {place}.")
        style.append(attribute)
    return _one_a_dimension(style)


def style_name(style: Style) -> str:
    return "+".join(attribute.id for attribute in style) or NEUTRAL


def parse_scene(text: str, catalogue: Catalogue) -> Scene:
    """Such as `clean` or `hall+babble@10+telephone`."""
    found: dict[str, Any] = {}
    for token in _tokens(text):
        name, at, level = token.partition("@")
        attribute = _scene_attribute(name.strip(), catalogue)
        if attribute.dimension in found:
            raise InputError(f"{text!r} has more than one {attribute.dimension}. Keep one.")
        found[attribute.dimension] = attribute.id
        if attribute.dimension == "sound":
            found["snr_db"] = _snr_db(level) if at else DEFAULT_SNR_DB
        elif at:
            raise InputError(f"{attribute.id} has no SNR. Put `@{level}` after a sound.")
    return Scene(**found)


def recipe_scenes(entry: str | Mapping[str, Any], catalogue: Catalogue) -> list[Scene]:
    """One entry of a recipe's `scenes`, which gives a scene for each of its SNRs."""
    if isinstance(entry, str):
        return [parse_scene(entry, catalogue)]
    ids: dict[str, Any] = {d: _scene_attribute(entry[d], catalogue, d).id for d in SCENE_DIMENSIONS if d in entry}
    if "sound" not in ids:
        return [Scene(**ids)]
    return [replace(Scene(**ids), snr_db=float(snr_db)) for snr_db in as_list(entry.get("snr_db", DEFAULT_SNR_DB))]


def _tokens(text: str) -> list[str]:
    tokens = (token.strip() for token in text.replace("@+", "@").split("+"))
    return [token for token in tokens if token and token.casefold() not in (*_NO_STYLE, CLEAN)]


def _one_a_dimension(attributes: list[Attribute]) -> Style:
    style = tuple(sorted(set(attributes), key=lambda attribute: attribute.id))
    for one, other in pairwise(style):
        if one.dimension == other.dimension:
            raise InputError(f"{one.id} and {other.id} are both values of {one.dimension}. Keep one.")
    return style


def _scene_attribute(name: str, catalogue: Catalogue, dimension: str | None = None) -> Attribute:
    dimensions = [dimension] if dimension else sorted(SCENE_DIMENSIONS)
    found = [attribute for each in dimensions for attribute in catalogue.matches(name, each)]
    if len(found) == 1:
        return found[0]
    if found:
        raise InputError(f"{name!r} could mean {' or '.join(a.id for a in found)}. Write the full id.")
    known = [a.id if "." in name else a.value for a in catalogue if a.dimension in dimensions]
    own = " For a recording of your own, pass --sounds DIR." if "sound" in dimensions else ""
    raise InputError(
        f"unknown {dimension or 'scene'} {name!r}.{suggest(name, known)} `build-dataset attributes` lists them.{own}"
    )


def _snr_db(text: str) -> float:
    bounds = load_schema("recipe")["$defs"]["scenes"]["items"]["properties"]["snr_db"]
    snr_db = parse_number(text.casefold().removesuffix("db").strip())
    if not bounds["minimum"] <= snr_db <= bounds["maximum"]:
        raise InputError(f"an SNR is from {bounds['minimum']} to {bounds['maximum']} dB, not {text}.")
    return snr_db

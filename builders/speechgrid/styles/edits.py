"""Turn attributes into the one edit that a take receives."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from speechgrid.core.catalogue import Attribute
from speechgrid.core.digests import derive_seed
from speechgrid.core.edits import EDITS, EditKind


class Edit(dict[str, Any]):
    """Everything done to one take, events apart. It holds the keys that change something; others read as defaults."""

    def __missing__(self, key: str) -> Any:
        return EDITS[key].default

    @property
    def resynthesised(self) -> set[str]:
        return {key for key in self if EDITS[key].resynthesised}

    @property
    def stresses(self) -> bool:
        return any(key.startswith("stress_") for key in self)

    @property
    def steps(self) -> bool:
        return any("_step" in key for key in self)


def combined_edit(attributes: Sequence[Attribute], seed: int) -> Edit:
    """The attributes' edits together. Each draws its own variation, so their order does not matter."""
    values: dict[str, Any] = {}
    for attribute in sorted(attributes, key=lambda attribute: attribute.id):
        spread = attribute.edit.get("vary", 0)
        for key, value in attribute.edit.items():
            if key not in ("vary", "event", "event_db"):
                share = np.random.default_rng(derive_seed(seed, attribute.id, key)).uniform(-spread, spread)
                values[key] = _varied(EDITS[key], value, float(share))
    return Edit({key: value for key, value in values.items() if value != EDITS[key].default})


def _varied(kind: EditKind, value: float, share: float) -> float:
    if kind.choices:
        return value
    if kind.vary_scale:
        return value + share * min(abs(value), kind.vary_scale)
    return value ** (1 + share) if kind.is_ratio else value * (1 + share)

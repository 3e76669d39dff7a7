"""Which generated sounds and events an independent sound tagger recognises. benchmarks/sounds.py measures that."""

from __future__ import annotations

import csv
import functools
from typing import NamedTuple

from speechgrid.core.catalogue import Attribute
from speechgrid.core.paths import data_path

TABLE = ("data_raw", "sounds", "generators.csv")
MIN_RECOGNISED_SHARE = 0.7


class GeneratorScore(NamedTuple):
    """How many clips had a right class among the tagger's top five: of the generator's, and of real recordings'."""

    attribute: str
    clips: int
    recognised: int
    heard_as: str
    real_clips: int
    real_recognised: int
    recordings: int

    @property
    def passes(self) -> bool:
        return self.clips > 0 and self.recognised / self.clips >= MIN_RECOGNISED_SHARE


@functools.cache
def generator_scores() -> dict[str, GeneratorScore]:
    with data_path(*TABLE).open(encoding="utf-8", newline="") as file:
        rows = [{name: int(cell) if cell.isdigit() else cell for name, cell in r.items()} for r in csv.DictReader(file)]
    return {score.attribute: score for score in (GeneratorScore(**row) for row in rows)}  # type: ignore[arg-type]


def is_unconfirmed(attribute: Attribute, origin: str) -> bool:
    """Whether it comes from a generator that the tagger does not recognise. A recipe's own event may borrow one."""
    generator = f"event.{attribute.edit['event']}" if "event" in attribute.edit else attribute.id
    score = generator_scores().get(generator)
    return origin == "generated" and not (score and score.passes)

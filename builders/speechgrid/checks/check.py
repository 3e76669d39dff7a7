"""The interface of a check."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from speechgrid.core.catalogue import Attribute
from speechgrid.core.models import ModelStore
from speechgrid.core.records import Evidence
from speechgrid.core.takes import Take


@dataclass(frozen=True)
class CheckResult:
    """`failure` is a reason to reject the take, and `doubt` one that falls short. `evidence` is by attribute id."""

    failure: str | None = None
    evidence: Mapping[str, Evidence] = field(default_factory=dict)
    measurements: Mapping[str, float] = field(default_factory=dict)
    doubt: str | None = None


class Check(ABC):
    """Judges a take against its reference. Register a subclass under the entry-point group `speechgrid.checks`."""

    name: ClassVar[str]
    version: ClassVar[int] = 1  # Goes in cache keys. Raise it with any change to what the check finds.

    def __init__(self, models: ModelStore) -> None:
        self.models = models

    @classmethod
    def applies_to(cls, attributes: Sequence[Attribute], language: str) -> bool:
        """By default, to a take with an attribute whose `check` names this one."""
        return any(attribute.check == cls.name for attribute in attributes)

    def prepare(self, language: str) -> str:
        """Download and verify the models that it needs, if any, and return their fingerprint."""
        return ""

    @abstractmethod
    def judge(self, take: Take, reference: Take | None) -> CheckResult:
        """`reference` is the neutral take, or what went into this step of a mix. A neutral take has none."""


def merged(results: Iterable[CheckResult]) -> CheckResult:
    """Every failure, and the last word on each attribute and measure. A failed take has no evidence for anything."""
    results = list(results)
    failure = "; ".join(result.failure for result in results if result.failure) or None
    evidence = {i: "none" if failure else found for result in results for i, found in result.evidence.items()}
    measurements = {name: value for result in results for name, value in result.measurements.items()}
    return CheckResult(failure, evidence, measurements, "; ".join(r.doubt for r in results if r.doubt) or None)


def out_of_range(measurements: Mapping[str, float], expect: Mapping[str, Any]) -> str | None:
    """The first measurement that is outside its `[low, high]`. A side that is None is open."""
    for name, (low, high) in expect.items():
        if name in measurements and math.isnan(measurements[name]):
            return f"{name} could not be measured"
        if name in measurements and low is not None and measurements[name] < low:
            return f"{name} is {measurements[name]:.2f}, below {low:g}"
        if name in measurements and high is not None and measurements[name] > high:
            return f"{name} is {measurements[name]:.2f}, above {high:g}"
    return None

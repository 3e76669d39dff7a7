"""How often a classifier is right on real recordings, and for which classes its word counts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from speechgrid.checks.listening import chance_of_at_least
from speechgrid.core.values import grouped

_MIN_ACCURACY = 0.5
_MAX_FALSE_ALARMS = 0.15
_MIN_LIKELIHOOD_RATIO = 5
_MIN_SOURCES = 2
_MIN_RIGHT = 5
_MIN_OTHERS = 5
_SIGNIFICANCE = 0.05
NOTHING = "nothing"


@dataclass(frozen=True)
class Trial:
    """A real recording of the class `label`, and what the classifier named."""

    label: str
    source: str
    named: str


@dataclass(frozen=True)
class ClassAccuracy:
    """`named` counts the answers for the class's own recordings. `false_alarms` is a share of all the others."""

    id: str
    sources: int
    named: Counter[str]
    false_alarms: float
    counts: bool

    @property
    def accuracy(self) -> float:
        return self.named[self.id] / self.named.total()


def class_accuracies(trials: Iterable[Trial]) -> dict[str, ClassAccuracy]:
    by_label = grouped(trials, lambda trial: trial.label)
    answers = {label: Counter(trial.named for trial in own) for label, own in sorted(by_label.items())}
    found = {}
    for label, named in answers.items():
        others = [counts for other, counts in answers.items() if other != label]
        # Each class weighs the same, or else one large and easy class would hide the false alarms of the rest.
        false_alarms = sum(counts[label] / counts.total() for counts in others) / max(1, len(others))
        sources = len({trial.source for trial in by_label[label]})
        chance = max(1 / len(answers), false_alarms)
        counts = (
            sources >= _MIN_SOURCES
            and named[label] >= _MIN_RIGHT
            and sum(counts.total() for counts in others) >= _MIN_OTHERS
            and named[label] / named.total() >= max(_MIN_ACCURACY, _MIN_LIKELIHOOD_RATIO * false_alarms)
            and false_alarms <= _MAX_FALSE_ALARMS
            and chance_of_at_least(named[label], [chance] * named.total()) <= _SIGNIFICANCE
        )
        found[label] = ClassAccuracy(label, sources, named, false_alarms, counts)
    return found

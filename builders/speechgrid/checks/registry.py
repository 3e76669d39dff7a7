"""Finds the checks, ours and other packages', and runs one."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from dataclasses import replace

from speechgrid.checks.channels import ChannelCheck
from speechgrid.checks.check import Check, CheckResult
from speechgrid.checks.delivery import DeliveryCheck
from speechgrid.checks.rooms import RoomCheck
from speechgrid.checks.snr import SnrCheck
from speechgrid.checks.words import WordsCheck
from speechgrid.core.catalogue import Attribute
from speechgrid.core.errors import SetupError
from speechgrid.core.models import ModelStore
from speechgrid.core.plugins import CHECKS_GROUP, load_plugins
from speechgrid.core.takes import Take

# In the order they run, so the cheaper come first.
BUILT_IN: dict[str, type[Check]] = {
    check.name: check for check in (DeliveryCheck, WordsCheck, RoomCheck, SnrCheck, ChannelCheck)
}


@functools.cache
def check_classes() -> dict[str, type[Check]]:
    """Raises InputError if another package's check does not load."""
    plugins = load_plugins(CHECKS_GROUP, "check", BUILT_IN)
    for name, check in plugins.items():
        if not (isinstance(check, type) and issubclass(check, Check) and getattr(check, "name", None) == name):
            raise SetupError(f"the check {name!r} must be a subclass of speechgrid.plugins.Check with that `name`.")
    return BUILT_IN | plugins


def checks_for(attributes: Sequence[Attribute], language: str) -> list[str]:
    return [name for name, check in check_classes().items() if check.applies_to(attributes, language)]


@functools.cache
def open_check(name: str, models: ModelStore) -> Check:
    """One of each a process, so that its model is loaded once."""
    return check_classes()[name](models)


def run_check(name: str, models: ModelStore, take: Take, reference: Take | None) -> CheckResult:
    result = open_check(name, models).judge(take, reference)
    if wrong := set(result.evidence.values()) - {"none", "cues", "measured"}:
        raise SetupError(f"the check {name!r} gave the evidence {wrong.pop()!r}. A check gives none, cues or measured.")
    return replace(result, measurements={name: float(value) for name, value in result.measurements.items()})

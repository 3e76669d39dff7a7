"""Facts about voices and reading, kept as data."""

from __future__ import annotations

from typing import Any

from speechgrid.core.paths import bundled_yaml


def facts(name: str) -> dict[str, Any]:
    """The content of data_raw/voices/NAME.yaml."""
    return bundled_yaml("voices", f"{name}.yaml")

"""What the user should know of a plan or a build, though it stops neither."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from speechgrid.core.manifest import Manifest
from speechgrid.planning.records import Plan
from speechgrid.release.folder import Replacement
from speechgrid.release.licensing import license_conflicts


def planned_credits(plan: Plan) -> list[dict[str, Any]]:
    return [asdict(credit) for credit in dict.fromkeys(credit for clip in plan.clips for credit in clip.credits)]


def plan_warnings(plan: Plan) -> list[str]:
    return [*plan.warnings, *_license_warnings(plan.recipe.license, planned_credits(plan))]


def build_warnings(plan: Plan, manifest: Manifest, replacement: Replacement) -> list[str]:
    warnings = [*plan.warnings, *_license_warnings(manifest["license"], manifest["credits"])]
    if (earlier := replacement.earlier) and earlier["name"] != manifest["name"]:
        warnings.append(f"This build replaced another dataset, {earlier['name']} {earlier['version']}.")
    return warnings + [f"{name} was moved aside, to {saved}." for name, saved in replacement.moved_aside.items()]


def _license_warnings(license: str, credits: Sequence[Mapping[str, Any]]) -> list[str]:
    return [f"A licence conflict bars a public push: {conflict}" for conflict in license_conflicts(license, credits)]

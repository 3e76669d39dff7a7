"""Whether a build could be published, asked before any of it is made."""

from __future__ import annotations

from speechgrid.hub.publishing import Target, preflight
from speechgrid.pipeline.runner import Build
from speechgrid.pipeline.warnings import planned_credits


def check_publishable(build: Build, *, repo: str | None, public: bool, allow_partial: bool) -> Target:
    """Raises ServiceError for the credentials or the Hub, and InputError if the release would be refused."""
    recipe = build.plan.recipe
    return preflight(
        recipe.name,
        recipe.version,
        repo=repo,
        public=public,
        license=recipe.license,
        credits=planned_credits(build.plan),
        partial=build.options.limit is not None or not build.options.transcribe,
        allow_partial=allow_partial,
        is_same_release=lambda published: published.get("plan_sha256") in (None, build.plan.content_sha256()),
    )

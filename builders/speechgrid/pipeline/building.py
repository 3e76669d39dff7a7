"""What both the command and `speechgrid.build` do around a `Build`."""

from __future__ import annotations

from dataclasses import replace

from speechgrid.inputs.recipe import RecipeLike, read_recipe
from speechgrid.pipeline.options import BuildOptions
from speechgrid.pipeline.results import BuildResult
from speechgrid.pipeline.runner import Build
from speechgrid.voices.takes import SameVoice


def plan_build(recipe: RecipeLike, options: BuildOptions) -> Build:
    build = Build.of(read_recipe(recipe, options.voices), options)
    # The manifest names the sounds that were used, whether the option or the recipe chose them.
    return replace(build, options=replace(options, sounds=options.sounds or build.plan.recipe.sounds))


def run_build(build: Build) -> BuildResult:
    """Where a server shows two of its names to be one voice, the build starts again without the second."""
    while True:
        try:
            return build.run()
        except SameVoice:
            build = Build.of(build.plan.recipe, build.options)

from __future__ import annotations

from pathlib import Path

import click

from speechgrid.cli import options


@click.command("validate")
@click.argument("target", metavar="RECIPE|DATASET")
@options.voices
@options.sounds
def command(target: str, voices: tuple[str, ...], sounds: str | None) -> None:
    """Check a recipe with its tables and recordings, or a dataset's files and rows."""
    from speechgrid.classifiers.specs import parse_specs
    from speechgrid.core.errors import InputError, SpeechgridError
    from speechgrid.core.manifest import all_shards, read_manifest
    from speechgrid.corpora.locate import locate, named_recipe, parse_reference
    from speechgrid.inputs.recipe import read_recipe
    from speechgrid.planning.planner import make_plan
    from speechgrid.release.validation import dataset_problems
    from speechgrid.tasks.configs import planned_configs

    path = Path(target).expanduser()
    is_remote = not path.exists() and parse_reference(target)
    # A recipe is found as `build` finds it, since that is what will be built.
    if named_recipe(target) or not (path.is_dir() or is_remote):
        plan = make_plan(read_recipe(target, voices), sounds=sounds, open_recordings=True)
        planned_configs(plan)
        parse_specs((), plan.recipe)
        click.echo(f"{plan.recipe.name} {plan.recipe.version} is a valid recipe of {len(plan.clips):,} clips.")
        return
    folder = locate(target)
    manifest = read_manifest(folder)
    if problems := dataset_problems(folder, manifest):
        raise SpeechgridError(str(InputError(*problems)))
    rows = sum(shard["rows"] for shard in all_shards(manifest))
    click.echo(f"{manifest['name']} {manifest['version']} is whole, and its {rows:,} rows fit their schemas.")

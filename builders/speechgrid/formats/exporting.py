"""Writes a dataset in the layout that another benchmark or tool reads."""

from __future__ import annotations

import importlib
from pathlib import Path

from speechgrid.core.errors import InputError, Problem
from speechgrid.corpora.built import BuiltDataset
from speechgrid.corpora.locate import named_recipe
from speechgrid.formats.exporters.common import Written, write_json
from speechgrid.formats.folders import CREDITS, slug
from speechgrid.release.folder import new_folder

_CREDITED = ("name", "version", "license", "content_sha256", "credits")


def export_dataset(dataset: str | Path, format_name: str, out: Path) -> str:
    """Writes `out` whole or not at all, and returns a summary. Raises InputError if nothing fits the format."""
    exporter = importlib.import_module(f"speechgrid.formats.exporters.{slug(format_name)}")
    recipe = named_recipe(dataset)
    if recipe and format_name != "speechparaling":
        raise InputError(
            Problem(f"this is a recipe, and {format_name} needs audio. Build it, and export the build.", recipe)
        )
    with new_folder(out) as folder:
        if recipe:
            written: Written = exporter.write_prompts(recipe, folder)
        else:
            built = BuiltDataset.open(dataset)
            written = exporter.write(built, folder, out.expanduser().resolve())
            write_json(folder / CREDITS, {key: dict(built.manifest)[key] for key in _CREDITED})
        if not written.counts.total():
            raise InputError(" ".join([f"nothing in {dataset} fits the {format_name} format.", *written.omissions()]))
    return written.summary(out)

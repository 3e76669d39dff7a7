"""A recipe as a corpus, so that its text can be audited before any audio is made."""

from __future__ import annotations

from typing import Any

from speechgrid.core.clips import PLANNED_COLUMNS
from speechgrid.corpora.corpus import Corpus
from speechgrid.corpora.data_files import DataFile
from speechgrid.corpora.folder import DatasetFolder
from speechgrid.planning.records import Plan
from speechgrid.tasks.configs import planned_configs


def planned_corpus(plan: Plan, label: str | None, group: str | None) -> Corpus:
    """A script that this machine could make no clip of still has words to audit, so it gets a row too."""
    rows: list[dict[str, Any]] = [
        {**clip.columns, **clip.row([*PLANNED_COLUMNS, "split"]), "translation_id": clip.script.translation_id}
        for clip in plan.clips
    ]
    planned = {clip.script_id for clip in plan.clips}
    rows += [
        {**s.columns, "id": s.id, "script_id": s.id, "text": s.text, "language": s.language}
        for s in plan.scripts.values()
        if s.id not in planned
    ]
    recipe, folder = plan.recipe, DatasetFolder(plan.recipe.path)
    corpus = Corpus(recipe.name, folder.root, recipe.card, catalogue=plan.catalogue)
    files = [DataFile(folder, recipe.path.name, rows=rows)]
    files[0].audio_column = None  # A script's column may be named like one.
    with corpus.noting_damage():
        for config in planned_configs(plan):
            values = [row.values for row in config.rows]
            files.append(DataFile(folder, config.name, rows=values, config=config.name, kind=config.kind))
    return corpus.read(files, label, group)

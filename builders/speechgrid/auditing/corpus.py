"""One view of any speech dataset: light records in memory, and audio streamed on request."""

from __future__ import annotations

import contextlib
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from speechgrid.auditing.corpus_clips import Clip, ClipReader, Row, cell_text, require_columns
from speechgrid.auditing.corpus_tables import FileTable, ListedTable, ParquetTable, Table
from speechgrid.core.catalogue import Attribute, Catalogue, bundled_catalogue
from speechgrid.core.clips import PLANNED_COLUMNS
from speechgrid.core.errors import InputError, Problem
from speechgrid.core.manifest import CARD, MANIFEST, Manifest, read_manifest
from speechgrid.inputs.confined import Root
from speechgrid.planning.planner import make_plan
from speechgrid.planning.records import Plan
from speechgrid.release.hub_layout import place_of
from speechgrid.release.locate import is_build, locate, named_recipe, parse_reference
from speechgrid.tasks.configs import planned_configs

_METADATA_NAMES = ("metadata.csv", "metadata.jsonl", "takes.csv")


@dataclass(eq=False)
class Corpus:
    """`manifest` is set for our own builds, and `plan` for a recipe, which has no audio.

    `tables` hold the clips, and `task_tables` our other configs. `roles` names the column that was taken for the
    text, the label and so on. `unreadable` lists damaged files, and `repeated_ids` the rows whose id was taken.
    """

    name: str
    folder: Path
    card: str = ""
    manifest: Manifest | None = None
    plan: Plan | None = None
    clips: list[Clip] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    task_tables: list[Table] = field(default_factory=list)
    roles: dict[str, str] = field(default_factory=dict)
    own_labels: bool = False
    grouped_by: str | None = None
    unreadable: list[Problem] = field(default_factory=list)
    repeated_ids: list[str] = field(default_factory=list)
    _spans: dict[Table, range] = field(default_factory=dict, repr=False)

    @property
    def has_audio(self) -> bool:
        return any(table.audio_column for table in self.tables)

    @cached_property
    def by_id(self) -> dict[str, Clip]:
        return {clip.id: clip for clip in self.clips}

    @cached_property
    def _places(self) -> dict[str, int]:
        return {clip.id: place for place, clip in enumerate(self.clips)}

    @cached_property
    def catalogue(self) -> Catalogue:
        """The bundled attributes, overruled by the definitions that the dataset was built with."""
        if self.plan:
            return self.plan.catalogue
        entries = self.manifest.get("attributes", ()) if self.manifest else ()
        return bundled_catalogue().extended(map(Attribute.from_entry, entries))

    def rows(self, ids: Iterable[str] | None = None) -> Iterator[tuple[Clip, Table, Row]]:
        """The whole rows of these clips, or of all, in stored order. `table.content(row)` is the audio file."""
        places = range(len(self.clips)) if ids is None else sorted({self._places[i] for i in ids if i in self._places})
        for table, span in self._spans.items():
            own = places[bisect_left(places, span.start) : bisect_left(places, span.stop)]
            if numbers := {place - span.start for place in own}:
                with self.noting_damage():
                    yield from ((self.clips[span[n]], table, row) for n, row in table.full_rows(numbers))

    def audio(self, ids: Iterable[str] | None = None) -> Iterator[tuple[Clip, bytes]]:
        """The audio files of these clips, or of all, in stored order. Those that cannot be had are left out."""
        for clip, table, row in self.rows(ids):
            with contextlib.suppress(InputError):
                yield clip, table.content(row)

    @contextlib.contextmanager
    def noting_damage(self) -> Iterator[None]:
        """One damaged file is a finding, and must not end the audit of the others."""
        try:
            yield
        except InputError as error:
            self.unreadable += [problem for problem in error.problems if problem not in self.unreadable]


def open_corpus(dataset: str | Path, *, label: str | None = None, group: str | None = None) -> Corpus:
    """Open a build, a recipe, Parquet files, an audio folder or its table, or `org/name@revision`.

    Raises InputError if it is none of these, or lacks the column that `label` or `group` names.
    """
    path = Path(dataset).expanduser()
    if recipe := named_recipe(dataset):
        corpus = _planned(make_plan(recipe))
    elif path.is_file():
        # The card beside one Parquet file describes more than that file.
        corpus = _stored(Root(path), path.name, [path])
        corpus.card *= path.suffix.lower() != ".parquet"
    else:
        root = Root(locate(dataset))
        name = str(dataset) if parse_reference(dataset) else root.folder.resolve().name
        is_ours = root.holds(root.folder / MANIFEST) and is_build(root.folder)
        corpus = _built(root) if is_ours else _stored(root, name, _table_files(root.folder))
    if not corpus.tables and not corpus.manifest:
        raise InputError(*corpus.unreadable)
    if corpus.tables:
        require_columns({name for table in corpus.tables for name in table.columns}, label=label, group=group)
    corpus.grouped_by = group
    _read_clips(corpus, label, group)
    return corpus


def _text_file(root: Root, name: str) -> str:
    path = root.folder / name
    return path.read_text("utf-8-sig", "replace") if path.is_file() and root.holds(path) else ""


def _planned(plan: Plan) -> Corpus:
    """A script that this machine could make no clip of still has words to audit, so it gets a row too."""
    rows: list[dict[str, Any]] = [
        {**clip.columns, **clip.row(PLANNED_COLUMNS), "split": clip.split, "translation_id": clip.script.translation_id}
        for clip in plan.clips
    ]
    planned = {clip.script.id for clip in plan.clips}
    rows += [
        {**s.columns, "id": s.id, "script_id": s.id, "text": s.text, "language": s.language, "scene": "clean"}
        for s in plan.scripts.values()
        if s.id not in planned
    ]
    recipe = plan.recipe
    card = recipe.file(recipe.values["card"]).read_text("utf-8-sig", "replace") if "card" in recipe.values else ""
    corpus = Corpus(recipe.name, recipe.path.parent, card, plan=plan, tables=[ListedTable(recipe.path.name, rows)])
    with corpus.noting_damage():
        for config in planned_configs(plan):
            corpus.task_tables.append(
                ListedTable(config.name, [r.values for r in config.rows], config.name, config.kind)
            )
    return corpus


def _built(root: Root) -> Corpus:
    manifest = read_manifest(root.folder)
    corpus = Corpus(manifest["name"], root.folder, _text_file(root, CARD), manifest)
    for config in manifest["configs"]:
        for shard in config["shards"]:
            with corpus.noting_damage():
                table = ParquetTable(root, root.folder / shard["path"], config["name"], shard["split"], config["kind"])
                (corpus.tables if config["kind"] == "clip" else corpus.task_tables).append(table)
    return corpus


def _stored(root: Root, name: str, paths: list[Path]) -> Corpus:
    corpus = Corpus(name, root.folder, _text_file(root, CARD))
    for path in paths:
        with corpus.noting_damage():
            if path.suffix.lower() == ".parquet":
                corpus.tables.append(ParquetTable(root, path, *place_of(path.relative_to(root.folder))))
            elif root.holds(path):
                corpus.tables.append(FileTable(root, path))
            else:
                raise InputError(Problem("lies outside the dataset's folder, so it was not read.", path))
    return corpus


def _table_files(folder: Path) -> list[Path]:
    found: dict[str, list[Path]] = defaultdict(list)
    for path in sorted(folder.rglob("*")):
        if not any(part.startswith(".") for part in path.relative_to(folder).parts):
            found["parquet" if path.suffix.lower() == ".parquet" else path.name.lower()].append(path)
    if paths := next(filter(None, (found[name] for name in ("parquet", *_METADATA_NAMES))), None):
        return paths
    fix = "Add Parquet files, a metadata.csv with a `file_name` column, or a recipe.yaml."
    raise InputError(Problem(f"no dataset here. {fix}", folder))


def _read_clips(corpus: Corpus, label: str | None, group: str | None) -> None:
    """Configs may reuse each other's ids. Within one, a repeated id is a fault; either way it is made unique."""
    configs_by_id: dict[str, str] = {}
    for table in corpus.tables:
        reader, first = ClipReader(table.columns, label, group), len(corpus.clips)
        corpus.roles = reader.roles | corpus.roles
        corpus.own_labels |= reader.own and label is None
        with corpus.noting_damage():
            for number, row in enumerate(table.light_rows()):
                clip_id = given = cell_text(row.get(reader.roles.get("id", ""))) or table.row_name(number, row)
                if given in configs_by_id:
                    clip_id = f"{given} ({table.name}#{number + 1})"
                    if "id" in reader.roles and configs_by_id[given] == table.config:
                        corpus.repeated_ids.append(clip_id)
                configs_by_id[clip_id] = table.config
                corpus.clips.append(reader.clip(row, clip_id, table.config, table.split))
        corpus._spans[table] = range(first, len(corpus.clips))

"""One view of any speech dataset: light records in memory, and audio streamed on request."""

from __future__ import annotations

import contextlib
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from speechgrid.core.catalogue import Attribute, Catalogue, bundled_catalogue
from speechgrid.core.clips import ClipRecord
from speechgrid.core.errors import InputError, Problem
from speechgrid.core.manifest import Manifest
from speechgrid.corpora.columns import ClipReader, require_columns
from speechgrid.corpora.data_files import DataFile, layout_defects
from speechgrid.corpora.folder import DatasetFolder
from speechgrid.corpora.layouts import build_manifest, clip_tables
from speechgrid.corpora.locate import locate, parse_reference
from speechgrid.corpora.records import LEFT_OUT, Defect, Record


@dataclass(eq=False)
class Corpus:
    """`files` hold the clips. For our own builds, `manifest` is set and `task_files` hold the other configs.

    `roles` names the column that was taken for the text, the label and so on. `unreadable` lists damaged files, and
    `repeated_ids` the rows whose id was taken. `defects` has what else its layout passed over or found lacking.
    """

    name: str
    folder: Path
    card: str = ""
    manifest: Manifest | None = None
    catalogue: Catalogue = field(default_factory=bundled_catalogue)
    clips: list[ClipRecord] = field(default_factory=list)
    files: list[DataFile] = field(default_factory=list)
    task_files: list[DataFile] = field(default_factory=list)
    roles: dict[str, str] = field(default_factory=dict)
    own_labels: bool = False
    grouped_by: str | None = None
    unreadable: list[Problem] = field(default_factory=list)
    repeated_ids: list[str] = field(default_factory=list)
    defects: list[Defect] = field(default_factory=list)
    _spans: dict[DataFile, range] = field(default_factory=dict, repr=False)

    @property
    def has_audio(self) -> bool:
        return any(file.audio_column for file in self.files)

    @cached_property
    def by_id(self) -> dict[str, ClipRecord]:
        return {clip.id: clip for clip in self.clips}

    @cached_property
    def _places(self) -> dict[str, int]:
        return {clip.id: place for place, clip in enumerate(self.clips)}

    def reference(self, clip: ClipRecord) -> ClipRecord | None:
        return self.by_id.get(clip.reference_id or "")

    def rows(self, ids: Iterable[str] | None = None) -> Iterator[tuple[ClipRecord, DataFile, Record]]:
        """The whole rows of these clips, or of all, in stored order. `file.audio(record)` is the audio file."""
        places = range(len(self.clips)) if ids is None else sorted({self._places[i] for i in ids if i in self._places})
        for file, span in self._spans.items():
            if own := places[bisect_left(places, span.start) : bisect_left(places, span.stop)]:
                with self.noting_damage():
                    records = file.records({place - span.start for place in own})
                    yield from ((self.clips[place], file, record) for place, record in zip(own, records, strict=True))

    def audio(self, ids: Iterable[str] | None = None) -> Iterator[tuple[ClipRecord, bytes]]:
        """The audio files of these clips, or of all, in stored order. Those that cannot be had are left out."""
        for clip, file, record in self.rows(ids):
            with contextlib.suppress(InputError):
                yield clip, file.audio(record)

    @contextlib.contextmanager
    def noting_damage(self) -> Iterator[None]:
        """One damaged file is a finding, and must not end the audit of the others."""
        try:
            yield
        except InputError as error:
            self.unreadable += [problem for problem in error.problems if problem not in self.unreadable]

    def read(self, files: Iterable[DataFile], label: str | None, group: str | None) -> Corpus:
        """Raises InputError if no file can be read, or none has the column that `label` or `group` names."""
        files = list(files)
        defects = layout_defects(files)
        self.defects = [defect for defect in defects if defect.kind != LEFT_OUT]
        self.unreadable += [Problem(d.message, d.place.file, d.place.row) for d in defects if d.kind == LEFT_OUT]
        for file in files:
            with self.noting_damage():
                _require_clips(file)
                (self.task_files if file.is_task else self.files).append(file)
            self.unreadable += [Problem(fault.message, file.name, fault.row) for fault in file.faults]
        if not self.files and not self.manifest:
            raise InputError(*self.unreadable)
        if self.files:
            require_columns({name for file in self.files for name in file.columns}, label=label, group=group)
        self.grouped_by = group
        configs_by_id: dict[str, str] = {}
        for file in self.files:
            reader, first = ClipReader(file.columns, label, group), len(self.clips)
            self.roles = reader.roles | self.roles
            self.own_labels |= reader.own and label is None
            with self.noting_damage():
                self._add_clips(file, reader, configs_by_id)
            self._spans[file] = range(first, len(self.clips))
        return self

    def _add_clips(self, file: DataFile, reader: ClipReader, configs_by_id: dict[str, str]) -> None:
        """Configs may reuse each other's ids. Within one, a repeated id is a fault; either way it is made unique."""
        for number, record in enumerate(file.records(light=True), start=1):
            clip_id = given = record.text(reader.roles.get("id", "")) or file.row_name(record)
            if given in configs_by_id:
                clip_id = f"{given} ({file.name}#{number})"
                if "id" in reader.roles and configs_by_id[given] == file.config:
                    self.repeated_ids.append(clip_id)
            configs_by_id[clip_id] = file.config
            self.clips.append(reader.clip(record.values, clip_id, file.config, file.split))


def open_corpus(dataset: str | Path, *, label: str | None = None, group: str | None = None) -> Corpus:
    """Open a folder in any layout, one table, or `org/name@revision`. Raises InputError if it is none of these."""
    path = Path(dataset).expanduser()
    folder = DatasetFolder(path if path.is_file() else locate(dataset))
    corpus = Corpus(str(dataset) if parse_reference(dataset) else folder.path.name, folder.root)
    # The card beside one Parquet file describes more than that file.
    corpus.card = "" if path.is_file() and path.suffix.lower() == ".parquet" else folder.card
    if manifest := build_manifest(folder):
        # Labels mean what they meant when the dataset was built.
        corpus.catalogue = corpus.catalogue.extended(map(Attribute.from_entry, manifest.get("attributes", ())))
        corpus.name, corpus.manifest = manifest["name"], manifest
    return corpus.read(clip_tables(folder), label, group)


def _require_clips(file: DataFile) -> None:
    if not file.audio_column and not file.is_columnar and file.rows is None:
        raise InputError(Problem("no `file_name` column. Add one that names each row's audio file.", file.name))

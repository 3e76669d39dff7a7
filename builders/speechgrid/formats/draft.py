"""An import in progress: the rows taken so far, and what was wrong with the source."""

from __future__ import annotations

import hashlib
import io
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from rapidfuzz.distance import Prefix

from speechgrid.core.catalogue import bundled_catalogue
from speechgrid.core.errors import InputError
from speechgrid.core.records import NEUTRAL
from speechgrid.corpora.data_files import DataFile
from speechgrid.corpora.folder import DatasetFolder
from speechgrid.corpora.records import LEFT_OUT, Defect, Place, Record
from speechgrid.formats.benchmarks.labels import BAKED_IN
from speechgrid.formats.folders import safe_name, slug, write_file
from speechgrid.formats.speakable import speakable
from speechgrid.inputs.audio_files import decode_audio, read_audio
from speechgrid.inputs.limits import MAX_TABLE_ROWS
from speechgrid.inputs.scripts import clean_text
from speechgrid.inputs.spellings import known_language, license_id
from speechgrid.text.speakable import speakable_problem

Cells = dict[str, Any]


@dataclass(frozen=True)
class ImportOptions:
    """`keys` maps our name for a field to the source's. `config` and `split` choose part of a dataset."""

    keys: Mapping[str, str] = field(default_factory=dict)
    license: str | None = None
    language: str | None = None
    config: str | None = None
    split: str | None = None
    transcribe: bool = False
    layout: str | None = None
    pattern: str | None = None


@dataclass
class Attribution:
    """Whom the imported text and audio are credited to."""

    name: str
    author: str
    license: str
    url: str | None = None
    citation: str | None = None


@dataclass(frozen=True)
class StoredAudio:
    name: str
    format: str


@dataclass
class Draft:
    """`keys` is the format's key map with the user's entries over it.

    `settings` has further keys for the recipe, and `comments` the lines that follow them. `terms` is a word on the
    licence, for the summary.
    """

    source: DatasetFolder
    folder: Path
    options: ImportOptions
    attribution: Attribution
    keys: Mapping[str, str]
    scripts: dict[str, Cells] = field(default_factory=dict)
    recordings: list[Cells] = field(default_factory=list)
    questions: dict[str, dict[str, Cells]] = field(default_factory=dict)
    tasks: list[dict[str, Any]] = field(default_factory=list)
    attributes: dict[str, dict[str, Any]] = field(default_factory=dict)
    defects: list[Defect] = field(default_factory=list)
    settings: dict[str, Any] = field(default_factory=dict)
    terms: str = ""
    comments: list[str] = field(default_factory=list)
    _prepared: set[str] = field(default_factory=set)
    _audio_formats: Counter[str] = field(default_factory=Counter)

    @property
    def license(self) -> str:
        return license_id(self.options.license or self.attribution.license)

    def report(self, kind: str, place: Place, message: str) -> None:
        # Messages go into defects.csv, which should not show where the source is kept.
        self.defects.append(Defect(kind, place, message.replace(str(self.source.root), "SOURCE")))

    @contextmanager
    def leaving_out(self, place: Place, what: str = "The row") -> Iterator[None]:
        """A fault inside the block costs only that row, and is reported."""
        try:
            yield
        except InputError as error:
            reasons = " ".join(problem.message for problem in error.problems)
            self.report(LEFT_OUT, place, f"{what} was left out: {reasons}")

    def records(self, tables: Iterable[DataFile | str]) -> Iterator[Record]:
        """The readable rows of these tables."""
        for table in tables:
            file = DataFile(self.source, table) if isinstance(table, str) else table
            for record in file.records():
                if len(self.scripts) > MAX_TABLE_ROWS:
                    raise InputError(f"the source has over {MAX_TABLE_ROWS:,} rows. Import a part of it.")
                yield record
            for fault in file.faults:
                self.report(LEFT_OUT, Place(file.name, fault.row), f"The row was left out: {fault.message}")

    def language_of(self, text: str) -> str:
        """For sources that name none: --language, or else Chinese or English by the characters."""
        han = sum("\u4e00" <= character <= "\u9fff" for character in text)
        return self.options.language or ("zh" if han > len(text) / 10 else "en")

    def add_script(
        self, place: Place, script_id: str, text: str, language: str, *, original: str | None = None, **cells: Any
    ) -> str:
        """Adds text for a voice to say. `original` is what the caller has already put into other words."""
        spoken = clean_text(speakable(text, language))
        if problem := speakable_problem(spoken, language):
            raise InputError(problem)
        if original is None and spoken != " ".join(text.split()):
            start = max(0, Prefix.similarity(spoken, " ".join(text.split())) - 20)
            self.report("reworded", place, f"Code or symbols were reworded, from {spoken[start : start + 80]!r}.")
        original = text if original is None else original
        return self._add(
            place, script_id, spoken, language, {**cells, "original_text": original * (original != spoken)}
        )

    def add_transcript(self, place: Place, script_id: str, text: str, language: str, **cells: Any) -> str:
        """Adds the words of recordings, which no voice has to say."""
        return self._add(place, script_id, clean_text(text.replace("||", "| |")), language, cells)

    def _add(self, place: Place, script_id: str, text: str, language: str, cells: Cells) -> str:
        own_id = "_".join(script_id.split()) or f"row{len(self.scripts) + 1}"
        if own_id in self.scripts:
            cells = {**cells, "source_id": script_id}
            own_id = f"{own_id}~{len(self.scripts) + 1}"
            self.report("duplicate_id", place, f"The id {script_id!r} is used twice. This row is now {own_id!r}.")
        self.scripts[own_id] = {"id": own_id, "text": text, "language": language, **cells}
        return own_id

    def add_recording(
        self, script_id: str, audio: StoredAudio, speaker: str, style: str = NEUTRAL, **cells: Any
    ) -> None:
        script = self.scripts[script_id]
        # Without this, every style in the table would be asked of every script.
        script["styles"] = list(dict.fromkeys([*script.get("styles", ()), style]))
        said = {"script_id": script_id, "text": script["text"], "language": script["language"]}
        self.recordings.append({"file": audio.name, **said, "speaker": speaker, "style": style, **cells})
        self._audio_formats[audio.format] += 1

    def store_audio(self, content: bytes, prefix: str = "") -> StoredAudio:
        """Copies audio unchanged, under a name made from its content. Raises InputError if a build would refuse it."""
        decoded = decode_audio(content)
        name = self._store("audio", content, decoded.container, prefix)
        try:
            read_audio(self.folder / name)
        except InputError:
            (self.folder / name).unlink()
            raise
        return StoredAudio(name, f"{decoded.audio.rate_hz} Hz, {decoded.channels} ch, {decoded.encoding}")

    def store_image(self, content: bytes) -> str:
        from PIL import Image

        try:
            with Image.open(io.BytesIO(content)) as image:
                image.verify()
        except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
            raise InputError("its picture cannot be decoded.") from None
        return self._store("images", content, safe_name(str(image.format).lower()))

    def _store(self, folder: str, content: bytes, suffix: str, prefix: str = "") -> str:
        name = f"{folder}/{prefix}{hashlib.sha256(content).hexdigest()[:20]}.{suffix}"
        write_file(self.folder / name, content)
        return name

    def words_of(self, record: Record, text: str, audio: StoredAudio, language: str = "") -> tuple[str, Cells]:
        """The source's transcript, or else Whisper's, with a cell that says so."""
        if text:
            return text, {}
        if not self.options.transcribe:
            raise InputError(f"it has no transcript. Pass --key text=KEY or --transcribe. {record.keys_hint()}")
        heard = self.heard(audio, language or self.options.language or "en")
        self.report("no_transcript", record.place, f"The source has no transcript. Whisper heard {heard[:120]!r}.")
        return heard, {"text_origin": "whisper"}

    def heard(self, audio: StoredAudio, language: str) -> str:
        if language not in self._prepared:
            self._transcriber.prepare(language)
            self._prepared.add(language)
        return self._transcriber.transcribe(read_audio(self.folder / audio.name), language)

    def language_heard(self, audio: StoredAudio, text: str) -> str | None:
        return known_language(self._transcriber.language(read_audio(self.folder / audio.name), text) or "")

    @cached_property
    def _transcriber(self) -> Any:
        from speechgrid.core.models import ModelStore
        from speechgrid.whisper.transcriber import Transcriber

        return Transcriber(ModelStore.open())

    def own_attribute(self, dimension: str, label: str) -> str:
        """Declares in the recipe a label that the catalogue has no style for, and gives its id."""
        # Signs tell labels apart, as in -1 and 1, or A+ and A.
        is_plain = label.isascii() and slug(label) and not re.search(r"^-|-$|[+<>]", label)
        value = slug(label) if is_plain else slug(safe_name(label))
        attribute_id = f"{dimension}.{value}"
        entry = {"id": attribute_id, "names": {"en": label}, "origins": ["recorded"], "check": "none"}
        self.attributes.setdefault(attribute_id, {**entry, "definition": f"What the source labels {label!r}."})
        return attribute_id

    def recorded_style(self, label: str) -> str:
        """The style id for a label that the source gives its audio, such as `Angry` or `sound.Babble`."""
        dimension, _, value = label.rpartition(".")
        if value.casefold() == NEUTRAL:
            return NEUTRAL
        found = bundled_catalogue().matches(label)
        if len(found) != 1:
            return self.own_attribute(BAKED_IN.get(dimension, "source"), value if dimension in BAKED_IN else label)
        if found[0].dimension in BAKED_IN:
            return self.own_attribute(BAKED_IN[found[0].dimension], found[0].value)
        return found[0].id

    def references(self, record: Record, answers: list[Any]) -> str:
        """The `references` cell."""
        if not answers:
            self.report("no_answer", record.place, "The row has no answer.")
        return as_json([a if isinstance(a, str) else as_json(a) for a in answers]) if answers else ""

    def add_question(self, place: Place, config: str, cells: Cells) -> None:
        config = config_name(config)
        questions = self.questions.setdefault(config, {})
        key = as_json([cells["script_id"], cells["id"]])
        if key in questions:
            self.report("duplicate_id", place, f"The id {cells['id']!r} is used twice for one script.")
            key, cells = f"{key}{len(questions)}", {**cells, "id": f"{cells['id']}~{len(questions) + 1}"}
        questions[key] = cells
        self.add_task(config, "questions", file=questions_table(config))

    def add_task(self, config: str, kind: str, **settings: Any) -> None:
        if (task := {"config": config, "kind": kind, **settings}) not in self.tasks:
            self.tasks.append(task)

    def report_audio_formats(self) -> None:
        if len(self._audio_formats) > 1:
            counts = "; ".join(f"{count} at {name}" for name, count in self._audio_formats.most_common())
            self.report("mixed_audio_formats", Place("."), f"The format may give a label away: {counts}.")


def config_name(name: str) -> str:
    """A source's file name as a config's."""
    name = safe_name(name)[:56]
    return f"source_{name}" if name in ("clips", "schemas", "transcription", "conversation") else name


def questions_table(config: str) -> str:
    return f"questions_{config}.csv"


def as_json(value: Any) -> str:
    """A cell that keeps spaces and types exactly."""
    return json.dumps(value, ensure_ascii=False, default=str)

"""Scripts tables: one row a script, or one row for all of its translations."""

from __future__ import annotations

import functools
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from speechgrid.core.digests import digest
from speechgrid.core.errors import InputError, Problem, Problems
from speechgrid.core.markup import without_markup
from speechgrid.inputs.json_tables import json_list
from speechgrid.inputs.limits import MAX_TEXT_CHARS
from speechgrid.inputs.recipe import TableSpec
from speechgrid.inputs.spellings import known_language, language_code, named_language
from speechgrid.inputs.tables import MissingColumnError, Table, TableRow, read_table

PART_SEPARATOR = "||"
OVERRIDE_COLUMNS = ("styles", "scenes", "voice", "requested")
ACCEPT_COLUMN = "accept_unconfirmed"
_KNOWN_COLUMNS = ("id", "language", "translation_id", ACCEPT_COLUMN, *OVERRIDE_COLUMNS)
_YES_OR_NO = dict.fromkeys(("yes", "y", "true", "1", "x"), True) | dict.fromkeys(("", "no", "n", "false", "0"), False)
_NUMBERED = re.compile(r"(?!image_)(.+)_(\d+)")


@dataclass(frozen=True)
class ScriptCue:
    """One delivery named in a `cue_k` column, with the row's other `_k` columns."""

    text: str
    columns: Mapping[str, str]


@dataclass(frozen=True, eq=False)
class Script:
    id: str
    text: str
    language: str
    table: TableSpec
    row: int
    translation_id: str | None = None
    overrides: Mapping[str, list[str]] = field(default_factory=dict)
    cues: tuple[ScriptCue, ...] = ()
    columns: Mapping[str, str] = field(default_factory=dict)
    say: str = ""  # The words to speak, with any markup, where they are not simply `text`.
    accept_unconfirmed: bool = False

    def problem(self, message: str) -> Problem:
        return Problem(message, self.table.path, self.row)


def clean_text(text: str) -> str:
    """The text on one line, in one Unicode form. Raises InputError if it is empty or too long."""
    cleaned = " ".join(unicodedata.normalize("NFC", text).split())
    if not cleaned:
        raise InputError("the text is empty. Fill it in, or remove the row.")
    if len(cleaned) > MAX_TEXT_CHARS:
        raise InputError(f"the text has {len(cleaned):,} characters; the limit is {MAX_TEXT_CHARS:,}. Split it.")
    return cleaned


def text_parts(text: str) -> list[str]:
    return [part.strip() for part in text.split(PART_SEPARATOR) if part.strip()] or [text]


def joined(parts: Sequence[str], language: str) -> str:
    return ("" if language in ("zh", "ja") else " ").join(parts)


def id_from_text(text: str, language: str) -> str:
    """The id of a script that has none. It comes from the words, so that moving the row changes nothing."""
    return "s" + digest(text, language)[:11]


def list_in_cell(cell: str) -> list[str]:
    """A JSON list, or values separated by `;`, `|` or a comma that is not a decimal comma."""
    if (items := json_list(cell)) is not None:
        return items
    return [item.strip() for item in re.split(r"[;|；，]|,(?!\d)", cell.strip("[] ")) if item.strip()]


def read_scripts(spec: TableSpec) -> list[Script]:
    """Raises InputError with the problems of every row."""
    table = _read_table(spec)
    suffixes = {} if "text" in table.columns else language_suffixes(table.columns, "text")
    if "text" not in table.columns and not suffixes:
        raise InputError(Problem("no `text` column. Name one so, or by language, such as `text_en`.", spec.path))
    scripts: list[Script] = []
    problems = Problems()
    for row in table.rows:
        with problems.collecting(spec.path, row.number):
            for cells in _translations(row, suffixes) if suffixes else [dict(row.cells)]:
                scripts.append(_script(cells, spec, row.number))
    if not table.rows:
        problems.append(Problem("the table has no rows. Add a script under the header.", spec.path))
    problems.raise_if_any()
    return scripts


def _read_table(spec: TableSpec) -> Table:
    """In a table with no text column, those headed by a language's name hold the text: `English` is `text_en`."""
    read = functools.partial(read_table, spec.path, required=("text",), expected=_KNOWN_COLUMNS, **spec.read_options)
    try:
        return read()
    except MissingColumnError as error:
        try:
            table = read(rename=_text_column)
        except MissingColumnError:
            raise error from None
        # Cells of a `language` column are names of languages too, and a row of them is no header.
        columns = [f"text{suffix}" for suffix in language_suffixes(table.columns, "text")]
        if table.rows and any(all(named_language(row.cells[name]) for row in table.rows) for name in columns):
            raise
        return table


def _text_column(name: str) -> str:
    code = named_language(name.removeprefix("text_").replace("_", " "))
    return f"text_{code}" if code else name


def language_suffixes(columns: Sequence[str], stem: str) -> dict[str, str]:
    """The language of each ending, such as `_zh`, that a column named for `stem` has."""
    endings = (column.removeprefix(stem) for column in columns if column.startswith(f"{stem}_"))
    return {ending: code for ending in endings if (code := known_language(ending[1:]))}


def _translations(row: TableRow, suffixes: Mapping[str, str]) -> Iterator[dict[str, str]]:
    """The cells of a row with `text_en`, `text_zh`... as one row a language."""
    shared = {name: cell for name, cell in row.cells.items() if not name.endswith(tuple(suffixes))}
    texts = {suffix: row.cells[f"text{suffix}"] for suffix in suffixes if row.cells[f"text{suffix}"].strip()}
    if not texts:
        raise InputError("the text is empty in every language. Fill it in, or remove the row.")
    row_id = shared.get("id", "").strip() or id_from_text(clean_text(" ".join(sorted(texts.values()))), "")
    for suffix in texts:
        own = {name.removesuffix(suffix): cell for name, cell in row.cells.items() if name.endswith(suffix) and cell}
        language = suffixes[suffix]
        yield {**shared, **own, "id": f"{row_id}-{language}", "language": language, "translation_id": row_id}


def _script(cells: dict[str, str], spec: TableSpec, row: int) -> Script:
    marked = clean_text(cells.pop("text"))
    text = clean_text(without_markup(marked))
    say = _say(cells.pop("say", ""), marked, text)
    cells |= {"say": say} if say else {}
    accept_unconfirmed = _is_yes(cells.pop(ACCEPT_COLUMN, ""))
    language = language_code(cells.pop("language", "").strip() or "en")
    script_id = cells.pop("id", "").strip() or id_from_text(marked, language)
    translation_id = cells.pop("translation_id", "").strip() or None
    overrides = {name: values for name in OVERRIDE_COLUMNS if (values := list_in_cell(cells.pop(name, "")))}
    numbered: dict[str, dict[str, str]] = {}
    for name in list(cells):
        if (match := _NUMBERED.fullmatch(name)) and (f"cue_{match[2]}" in cells or match[2] in numbered):
            numbered.setdefault(match[2], {})[match[1]] = cells.pop(name)
    cues = []
    for number, columns in sorted(numbered.items(), key=lambda item: int(item[0])):
        cue = columns.pop("cue").strip()
        filled = {name: cell for name, cell in columns.items() if cell}
        if cue:
            cues.append(ScriptCue(cue, filled))
        elif filled:
            raise InputError(f"{next(iter(filled))}_{number} is filled in, but cue_{number} is empty. Name its cue.")
    if cues and "styles" in overrides:
        raise InputError("the row has both `styles` and cue columns. Use one of the two.")
    return Script(
        script_id, text, language, spec, row, translation_id, overrides, tuple(cues), cells, say, accept_unconfirmed
    )


def _say(cell: str, marked: str, text: str) -> str:
    if not cell.strip():
        return marked if marked != text else ""
    if marked != text:
        raise InputError(
            "`say` is spoken in place of `text`, so the markup in `text` would do nothing. Move it to `say`."
        )
    say = clean_text(cell)
    if len(text_parts(say)) != len(text_parts(text)):
        raise InputError(f"`say` and `text` have different numbers of parts. Put {PART_SEPARATOR} at the same places.")
    return say if say != text else ""


def _is_yes(cell: str) -> bool:
    if (answer := _YES_OR_NO.get(cell.strip().casefold())) is None:
        raise InputError(f"`{ACCEPT_COLUMN}` is {cell!r}. Write yes, or leave it empty.")
    return answer

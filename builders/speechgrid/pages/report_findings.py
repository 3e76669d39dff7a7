"""What each finding is about, as things that the report can show: clips, task rows, scripts and rejects."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from markupsafe import Markup

from speechgrid.auditing.findings import Finding
from speechgrid.auditing.rules.answers import has_choices, right_choice
from speechgrid.core.clips import ClipRecord
from speechgrid.core.messages import counted
from speechgrid.core.values import Row, as_list, cell_text, grouped
from speechgrid.corpora.columns import find_column
from speechgrid.corpora.corpus import Corpus

# Past this many, a list has one line of plain text for each item, so that the page stays light.
_ENTRIES_DESCRIBED = 1000
_CODE = re.compile(r"(?<![\w`])`([^`\s](?:[^`\n]*[^`\s])?)`(?![\w`])")
_RULES_ABOUT_THE_CARD = ("card-mismatch", "license-conflict")
_DELIVERY = ("voice", "style", "scene")


@dataclass(frozen=True)
class Question:
    """`right` is the place of the answer among the choices."""

    text: str
    choices: Sequence[str]
    right: int | None


@dataclass(frozen=True)
class Entry:
    """One item of a finding's list. `links` has the wording and the id of each other clip that it leads to."""

    name: str
    facts: Sequence[str] = ()
    text: str = ""
    clip_id: str = ""
    links: Sequence[tuple[str, str]] = ()
    questions: Sequence[Question] = ()
    reason: str = ""

    @property
    def clip_ids(self) -> list[str]:
        return [clip_id for _, clip_id in self.links] or [self.clip_id] * bool(self.clip_id)


@dataclass(frozen=True)
class Listing:
    caption: str
    entries: Sequence[Entry]
    rest: Sequence[str]


@dataclass(frozen=True, eq=False)
class ShownFinding:
    """`name` is the rule's, numbered if it has several findings. `details` is empty if the message has them all.

    `blamed` holds the ids of the clips at fault, and `related` those of other clips that the finding is about.
    """

    finding: Finding
    anchor: str
    name: str
    details: Sequence[str]
    listings: Sequence[Listing]
    blamed: Sequence[str]
    related: Sequence[str]

    @property
    def is_about_the_card(self) -> bool:
        return self.finding.rule in _RULES_ABOUT_THE_CARD


def with_code(message: str) -> Markup:
    """Escaped, with what stands between backticks set as code."""
    parts = _CODE.split(message)
    return Markup().join(Markup("<code>{}</code>").format(part) if at % 2 else part for at, part in enumerate(parts))


def shown_findings(corpus: Corpus, findings: Sequence[Finding]) -> list[ShownFinding]:
    subjects = _Subjects(corpus, findings)
    totals, seen = Counter(finding.rule for finding in findings), Counter[str]()
    shown = []
    for number, finding in enumerate(findings, start=1):
        seen[finding.rule] += 1
        name = f"{finding.rule} ({seen[finding.rule]})" if totals[finding.rule] > 1 else finding.rule
        details = list(dict.fromkeys(finding.details))
        details = [] if all(detail in finding.message for detail in details) else details
        shown.append(ShownFinding(finding, f"finding-{number}", name, details, *subjects.of(finding)))
    return shown


class _Subjects:
    """Looks up the ids that findings give. One that is no clip, task row or script, such as a file, stays a name."""

    def __init__(self, corpus: Corpus, findings: Sequence[Finding]) -> None:
        self._corpus = corpus
        # Only a recipe's rows come from no file and have no audio.
        self._is_recipe = not corpus.has_audio and any(file.rows is not None for file in corpus.files)
        self._scripts = grouped(corpus.clips, lambda clip: clip.script_id)
        named = {row_id for finding in findings for row_id in finding.rows}
        self._task_rows: dict[str, list[Entry]] = defaultdict(list)
        for entry in self._task_entries(named if self._is_recipe else named - corpus.by_id.keys()):
            self._task_rows[entry.name].append(entry)
        # In someone else's dataset, a clip's own row may hold a question.
        described = {row_id for finding in findings for row_id in finding.rows[:_ENTRIES_DESCRIBED]}
        asking = corpus.rows(described) if not corpus.own_labels and has_choices(corpus) else ()
        self._questions = {clip.id: _questions(record.values) for clip, _, record in asking}

    def of(self, finding: Finding) -> tuple[list[Listing], list[str], list[str]]:
        """The finding's lists, the clips that it blames, and the others that it is about."""
        clips = [clip_id for clip_id in dict.fromkeys(finding.clips) if clip_id in self._corpus.by_id]
        if self._is_recipe and finding.rows:
            planned = grouped(clips, lambda clip_id: self._corpus.by_id[clip_id].script_id)
            rows = [self._script(row_id, planned.get(row_id, ())) for row_id in finding.rows]
            clips = []
        else:
            rows = [entry for row_id in finding.rows for entry in self._task_rows.get(row_id) or [self._clip(row_id)]]
        rejects = [self._reject(reject) for reject in finding.rejects]
        listings = [
            _listing(rows, "script" if self._is_recipe else "row", lambda entry: entry.name),
            _listing([self._clip(clip_id) for clip_id in clips], "clip", lambda entry: entry.name),
            _listing(rejects, "reject", lambda entry: " · ".join([entry.name, *entry.facts, entry.reason])),
        ]
        blamed = _clip_ids(rows)
        related = list(dict.fromkeys([*blamed, *clips, *_clip_ids(rejects)]))[len(blamed) :]
        return [each for each in listings if each.entries], blamed, related

    def _clip(self, clip_id: str) -> Entry:
        if (clip := self._corpus.by_id.get(clip_id)) is None:
            return Entry(clip_id)
        facts = [clip.label or "", clip.voice, clip.split]
        return Entry(clip_id, facts, clip.text, clip_id, questions=self._questions.get(clip_id, ()))

    def _script(self, script_id: str, clip_ids: Sequence[str]) -> Entry:
        """A recipe's findings name scripts: for these planned clips, or else for the questions asked of them."""
        if script_id not in self._scripts:
            return self._clip(script_id)
        asked = [] if clip_ids else self._task_rows.get(script_id, [])
        clips = [self._corpus.by_id[i] for i in clip_ids or _clip_ids(asked)] or self._scripts[script_id]
        questions = dict.fromkeys(question for entry in asked for question in entry.questions)
        links = [(_worded(clip), clip.id) for clip in clips]
        return Entry(script_id, [clips[0].language], clips[0].text, links=links, questions=list(questions))

    def _reject(self, reject: Row) -> Entry:
        """A reject has no audio, so it leads to the kept clip of its script that is most like it."""
        cells = {name: cell_text(reject.get(name)) for name in ("id", "script_id", "text", "reason", *_DELIVERY)}
        kept = max(
            self._scripts.get(cells["script_id"], ()),
            key=lambda c: (c.voice == cells["voice"], c.id == reject.get("reference_id"), c.reference_id is None),
            default=None,
        )
        links = [(f"kept: {_worded(kept)}", kept.id)] if kept else []
        facts = [cells[name] for name in (*_DELIVERY, "id")]
        return Entry(cells["script_id"], facts, cells["text"], links=links, reason=cells["reason"])

    def _task_entries(self, names: Collection[str]) -> Iterator[Entry]:
        for table in self._corpus.task_files if names else ():
            with self._corpus.noting_damage():
                for record in table.records(light=True):
                    name = record.text("script_id" if self._is_recipe else "id") or table.row_name(record)
                    if name in names:
                        entry = self._task_row(name, record.values)
                        yield replace(entry, facts=[table.config, *entry.facts])

    def _task_row(self, name: str, row: Row) -> Entry:
        by_id, clip_id = self._corpus.by_id, cell_text(row.get("clip_id"))
        # A copy of a clip, such as the second of a comparison, has the clip's id as its file name.
        copies = {
            column: PurePosixPath(cell_text(cell.get("path"))).stem
            for column, cell in row.items()
            if "audio" in column and isinstance(cell, dict)
        }
        heard = {"clip": clip_id} | {column: copied for column, copied in copies.items() if copied != clip_id}
        links = [(f"{column}: {_worded(by_id[i])}", i) for column, i in heard.items() if i in by_id]
        turns = [turn.get("text") for turn in as_list(row.get("turns")) if isinstance(turn, dict)]
        text = by_id[clip_id].text if clip_id in by_id else cell_text(turns[-1] if turns else row.get("reference"))
        reason = f"Its clip, {clip_id}, is not in the dataset." if clip_id and clip_id not in by_id else ""
        return Entry(name, [cell_text(row.get("task"))], text, links=links, questions=_questions(row), reason=reason)


def _questions(row: Row) -> list[Question]:
    """The row's question, if it has one. Where a row's answer is none of its choices, none is marked."""
    text = cell_text(row.get(find_column(row, "question", "prompt") or ""))
    choices, right = right_choice(row) or ([cell_text(choice) for choice in as_list(row.get("choices") or [])], None)
    return [Question(text, tuple(choices), right)] if text or choices else []


def _worded(clip: ClipRecord) -> str:
    return ", ".join(filter(None, (clip.label, clip.voice))) or clip.id


def _clip_ids(entries: Sequence[Entry]) -> list[str]:
    return list(dict.fromkeys(clip_id for entry in entries for clip_id in entry.clip_ids))


def _listing(entries: Sequence[Entry], noun: str, line: Callable[[Entry], str]) -> Listing:
    described, rest = entries[:_ENTRIES_DESCRIBED], entries[_ENTRIES_DESCRIBED:]
    return Listing(counted(len(entries), noun), described, [line(entry) for entry in rest])

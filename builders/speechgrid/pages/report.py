"""The audit as one offline page: verdict, findings, card, coverage and a listening grid."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from speechgrid.auditing.findings import WORST_FIRST, Finding, reaches, tally
from speechgrid.core.clips import ClipRecord
from speechgrid.core.messages import counted
from speechgrid.core.records import EVIDENCE_WEAKEST_FIRST
from speechgrid.corpora.corpus import Corpus
from speechgrid.pages.report_card import card_parts
from speechgrid.pages.report_file import write_report_file
from speechgrid.pages.report_findings import shown_findings, with_code
from speechgrid.pages.report_grid import ListeningGrid
from speechgrid.pages.report_media import MAX_PREVIEW_S
from speechgrid.pages.templates import render_page

GRID_CLIPS = 240
_COVERAGE_LINES = 2000


@dataclass(frozen=True)
class Coverage:
    """`clips` counts the commonest values by evidence ("" where there is none to speak of); `omitted` the others."""

    heading: str
    clips: dict[str, Counter[str]]
    planned: dict[str, int]
    omitted: int

    @property
    def most(self) -> int:
        return max(1, *(counts.total() for counts in self.clips.values()))

    @property
    def has_evidence(self) -> bool:
        return any(level for counts in self.clips.values() for level in counts)


def write_report(corpus: Corpus, findings: Sequence[Finding], path: Path, *, grid_clips: int = GRID_CLIPS) -> None:
    """Raises InputError if the page cannot be written to `path`."""
    findings = sorted(findings, key=lambda finding: WORST_FIRST.index(finding.severity))
    shown = shown_findings(corpus, findings)
    card_header, card_body = card_parts(corpus.card)
    page = render_page(
        "report",
        sources="media-src data:",
        uses=("report_filters", "report_playing"),
        corpus=corpus,
        findings=shown,
        with_code=with_code,
        counted=counted,
        verdict=_headline(corpus, findings),
        tally=tally(findings),
        totals=_totals(corpus),
        card_header=card_header,
        card_body=card_body,
        coverage=_coverage(corpus),
        evidence_levels=EVIDENCE_WEAKEST_FIRST[::-1],
        grid=ListeningGrid(corpus, shown, grid_clips),
        max_preview_s=MAX_PREVIEW_S,
    )
    write_report_file(path, page)


def _headline(corpus: Corpus, findings: Sequence[Finding]) -> tuple[str, str]:
    """Its class and its headline."""
    if reaches(findings, "error"):
        return "error", "This dataset has errors to fix"
    if reaches(findings, "warning"):
        return "warning", "No errors, but read the warnings"
    return "good", "The audit found no faults" if corpus.has_audio else "The audit found no faults in the text"


def _totals(corpus: Corpus) -> list[str]:
    clips = corpus.clips
    totals = [counted(len(clips), "clip" if corpus.has_audio else "planned clip" if corpus.own_labels else "row")]
    if clips and all(clip.duration_s for clip in clips):
        minutes = sum(clip.duration_s or 0 for clip in clips) / 60
        totals.append(f"{minutes / 60:.1f} hours" if minutes >= 60 else f"{minutes:.1f} minutes")
    distinct = {
        "script": {clip.script_id for clip in clips},
        "label": {label.id for clip in clips for label in clip.labels},
        "voice": {voice for clip in clips for voice in clip.voice.split("+")},
        "language": {clip.language for clip in clips},
    }
    return totals + [counted(len(values - {""}), noun) for noun, values in distinct.items() if values - {""}]


def _coverage(corpus: Corpus) -> list[Coverage]:
    """Clips are counted here. Only the number planned comes from the manifest."""
    stated: dict[str, Any] = dict(corpus.manifest["counts"]) if corpus.manifest else {}

    def table(heading: str, key: str, values: Callable[[ClipRecord], Iterable[tuple[str, str]]]) -> Coverage:
        planned = {name: count["planned"] for name, count in stated.get(key, {}).items()}
        counts: dict[str, Counter[str]] = defaultdict(Counter, {name: Counter() for name in planned})
        for name, evidence in (pair for clip in corpus.clips for pair in values(clip) if pair[0]):
            counts[name][evidence if corpus.has_audio and evidence in EVIDENCE_WEAKEST_FIRST else ""] += 1
        shown = sorted(counts, key=lambda name: (-counts[name].total(), name))[:_COVERAGE_LINES]
        return Coverage(heading, {name: counts[name] for name in sorted(shown)}, planned, len(counts) - len(shown))

    tables = [
        table("Attribute", "attributes", lambda clip: [(label.id, label.evidence) for label in clip.labels]),
        table("Requested", "", lambda clip: [(request.wordless, "") for request in clip.requested]),
        table("Voice", "voices", lambda clip: [(clip.voice, "")]),
        table("Language", "languages", lambda clip: [(clip.language, "")]),
    ]
    return [each for each in tables if each.clips]

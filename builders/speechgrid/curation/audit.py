"""Is a dataset what its card says?"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from speechgrid.core.messages import counted
from speechgrid.curation.corpus import Corpus, open_corpus
from speechgrid.curation.findings import WORST_FIRST, Finding
from speechgrid.curation.report_file import check_report_file
from speechgrid.curation.rules import answers, claims, hearing, integrity, repeats, sets, shortcuts, words
from speechgrid.curation.rules.case import Case, Remark

Rule = Callable[[Case], Iterable[Remark]]

# A rule's id is its function's name, with hyphens.
AUDIO_RULES: tuple[Rule, ...] = (
    integrity.undecodable_audio,
    integrity.silent_audio,
    integrity.clipping,
    integrity.checksum_mismatch,
    repeats.duplicate_audio,
    shortcuts.format_reveals_label,
    shortcuts.length_or_level_reveals_label,
    hearing.label_not_audible,
    hearing.wrong_snr,
    words.wrong_words,
)
TEXT_RULES: tuple[Rule, ...] = (
    claims.card_mismatch,
    claims.license_conflict,
    repeats.conflicting_labels,
    repeats.translation_mismatch,
    sets.split_leak,
    sets.incomplete_set,
    shortcuts.confounded_factors,
    shortcuts.text_reveals_label,
    answers.answer_position,
    # Last, since it reports the files that any other rule failed to read.
    integrity.schema,
)


def audit(
    corpus: Corpus,
    *,
    everything: bool = False,
    transcribe: bool = True,
    models: Path | str | None = None,
    cache: Path | str | None = None,
    progress: bool = False,
) -> list[Finding]:
    """Run every rule, and give the findings worst first. Without `everything`, the costly rules take a sample."""
    case = Case(corpus, everything, transcribe, models, cache, progress)
    rules = (*AUDIO_RULES, *TEXT_RULES) if corpus.has_audio else TEXT_RULES
    findings = [finding for rule in rules for finding in run_rule(rule, case)]
    if not corpus.has_audio:
        fix = "Audit its build for those." if corpus.plan else "Name the audio column `audio`."
        message = f"There is no audio, so the {len(AUDIO_RULES)} rules that need it did not run. {fix}"
        findings.append(Finding("label-not-audible", "note", message))
    return sorted(findings, key=lambda finding: WORST_FIRST.index(finding.severity))


def run_rule(rule: Rule, case: Case) -> list[Finding]:
    def shown(row_id: str) -> str:
        """A recipe's author knows its scripts' ids, and not those of clips that are yet to be made."""
        clip = case.corpus.by_id.get(row_id) if case.corpus.plan else None
        return clip.script_id if clip else row_id

    rule_id = rule.__name__.replace("_", "-")
    return [Finding(rule_id, r.severity, r.message, tuple(dict.fromkeys(map(shown, r.rows)))) for r in rule(case)]


def audit_dataset(
    dataset: str | Path,
    *,
    label: str | None = None,
    group: str | None = None,
    html: Path | str | None = None,
    everything: bool = False,
    transcribe: bool = True,
    models: Path | str | None = None,
    cache: Path | str | None = None,
    progress: bool = False,
) -> list[Finding]:
    """Open a dataset, audit it, and write the report to `html` if that is given."""
    if html is not None:
        check_report_file(Path(html))
    corpus = open_corpus(dataset, label=label, group=group)
    if progress:
        taken = ", ".join(f"{column!r} as {role}" for role, column in corpus.roles.items() if not corpus.own_labels)
        print(f"Auditing {counted(len(corpus.clips), 'clip')}{taken and f', with {taken}'}.", file=sys.stderr)
    findings = audit(
        corpus, everything=everything, transcribe=transcribe, models=models, cache=cache, progress=progress
    )
    if html is not None:
        from speechgrid.curation.report import write_report

        write_report(corpus, findings, Path(html))
    return findings

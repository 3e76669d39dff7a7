"""Is a dataset what its card says?"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from speechgrid.auditing.context import AuditContext
from speechgrid.auditing.findings import WORST_FIRST, Finding
from speechgrid.auditing.planned import planned_corpus
from speechgrid.auditing.rules import answers, claims, integrity, labels, recognition, repeats, sets, shortcuts, words
from speechgrid.classifiers.specs import parse_specs
from speechgrid.core.messages import counted
from speechgrid.core.plugins import load_plugins
from speechgrid.corpora.corpus import open_corpus
from speechgrid.corpora.locate import named_recipe
from speechgrid.planning.planner import make_plan

Rule = Callable[[AuditContext], Iterable[Finding]]

ENTRY_POINT_GROUP = "speechgrid.rules"
# A rule's id is its function's name, with hyphens.
AUDIO_RULES: tuple[Rule, ...] = (
    integrity.undecodable_audio,
    integrity.silent_audio,
    integrity.clipping,
    integrity.checksum_mismatch,
    repeats.duplicate_audio,
    shortcuts.format_reveals_label,
    shortcuts.length_or_level_reveals_label,
    labels.label_not_audible,
    recognition.label_not_recognised,
    labels.wrong_snr,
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


def open_audit(
    dataset: str | Path, label: str | None = None, group: str | None = None, **settings: Any
) -> AuditContext:
    """`dataset` is a recipe, or anything that opens as a corpus."""
    parse_specs(settings.get("classifiers", ()))  # A miswritten one must not wait for the other rules.
    if recipe := named_recipe(dataset):
        plan = make_plan(recipe)
        return AuditContext(planned_corpus(plan, label, group), plan=plan, **settings)
    return AuditContext(open_corpus(dataset, label=label, group=group), **settings)


def audit_corpus(audit: AuditContext) -> list[Finding]:
    """Run every rule, and give the findings worst first."""
    corpus = audit.corpus
    if audit.progress:
        taken = ", ".join(f"{column!r} as {role}" for role, column in corpus.roles.items() if not corpus.own_labels)
        print(f"Auditing {counted(len(corpus.clips), 'clip')}{taken and f', with {taken}'}.", file=sys.stderr)
    plugins = load_plugins(ENTRY_POINT_GROUP, "rule", [_rule_id(rule) for rule in (*AUDIO_RULES, *TEXT_RULES)])
    findings = [finding for rule_id, rule in plugins.items() for finding in run_rule(rule, audit, rule_id)]
    rules = (*AUDIO_RULES, *TEXT_RULES) if corpus.has_audio else TEXT_RULES
    findings += [finding for rule in rules for finding in run_rule(rule, audit)]
    if not corpus.has_audio:
        fix = "Audit its build for those." if audit.plan else "Name the audio column `audio`."
        message = f"There is no audio, so the {len(AUDIO_RULES)} rules that need it did not run. {fix}"
        findings.append(Finding("note", message, rule="label-not-audible"))
    return sorted(findings, key=lambda finding: WORST_FIRST.index(finding.severity))


def run_rule(rule: Rule, audit: AuditContext, rule_id: str = "") -> list[Finding]:
    def shown(row_id: str) -> str:
        """A recipe's author knows its scripts' ids, and not those of clips that are yet to be made."""
        clip = audit.corpus.by_id.get(row_id) if audit.plan else None
        return clip.script_id if clip else row_id

    def named(found: Finding) -> Finding:
        planned = [row_id for row_id in found.rows if row_id in audit.corpus.by_id] if audit.plan else []
        rows = tuple(dict.fromkeys(map(shown, found.rows)))
        return replace(found, rule=rule_id or _rule_id(rule), rows=rows, clips=planned or found.clips)

    return [named(found) for found in rule(audit)]


def _rule_id(rule: Rule) -> str:
    return rule.__name__.replace("_", "-")

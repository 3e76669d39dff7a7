"""The same thing twice: repeated audio, one input under two labels, and translations that disagree."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from speechgrid.auditing.context import AuditContext, ids, text_key
from speechgrid.auditing.findings import Finding, Severity
from speechgrid.auditing.rules.answers import right_choice
from speechgrid.core.clips import ClipRecord
from speechgrid.core.digests import digest
from speechgrid.core.edits import changes_nothing
from speechgrid.core.messages import counted, listed, quoted
from speechgrid.core.records import NEUTRAL
from speechgrid.core.values import cell_text, grouped
from speechgrid.planning.cues import parse_cue

_QUESTION_COLUMNS = re.compile(r"question|choices|audio_|context_|image_")


@dataclass(frozen=True)
class _Wording:
    """A script, or another dataset's row, with what is said to be heard in it and what it asks for."""

    ids: tuple[str, ...]
    name: str
    text: str
    language: str
    context: str
    translation_id: str | None
    heard: frozenset[str]
    requested: frozenset[str]

    @property
    def labels(self) -> frozenset[str]:
        return self.heard | self.requested


def duplicate_audio(audit: AuditContext) -> Iterator[Finding]:
    described_twice, repeated, reused = [], [], []
    for clips in grouped(audit.audible, lambda clip: (clip.config, audit.audible[clip].pcm_sha256)).values():
        if len({(text_key(clip.text), clip.voice) for clip in clips}) > 1:
            described_twice.append(clips)
        elif len(clips) > 1:
            twins = grouped(clips, lambda c: (c.context, audit.audible[c].other_media, _unchanged_styles(audit, c)))
            repeated += [same for same in twins.values() if len(same) > 1]
            reused += [clips] * (len(twins) > 1)
    if described_twice:
        fix = "Their texts or speakers differ, so at most one of a set is right. Find the missing recordings."
        yield Finding("error", f"{_sharing(described_twice)}. {fix}", ids(*described_twice))
    if repeated:
        yield Finding("warning", f"{_sharing(repeated)}, and so count twice. Keep one of each.", ids(*repeated))
    if reused:
        reason = "but come with another context or question, or as a style that asks for no change. Nothing to do."
        yield Finding("note", f"{_sharing(reused)}, {reason}", ids(*reused))


def conflicting_labels(audit: AuditContext) -> Iterator[Finding]:
    yield from _same_audio(audit) if audit.corpus.has_audio else _same_words(audit)
    answers: dict[str, dict[str, str]] = defaultdict(dict)
    for table, row_id, row in audit.task_rows("multiple_choice"):
        figures = audit.scan.figures.get(cell_text(row.get("clip_id")))
        asked = [cell_text(cell) for name, cell in row.items() if _QUESTION_COLUMNS.match(name)]
        if answer := right_choice(row):
            key = digest(table.config, figures.pcm_sha256.hex() if figures else row.get("clip_id"), asked)
            answers[key].setdefault(answer[0][answer[1]], row_id)
    if clashes := [list(rows.values()) for rows in answers.values() if len(rows) > 1]:
        message = f"The same audio has two right answers in {counted(len(clashes), 'question')}. Keep one of each."
        yield Finding("error", message, [row_id for rows in clashes for row_id in rows])


def translation_mismatch(audit: AuditContext) -> Iterator[Finding]:
    # What a rejected clip asked for is missing from its side. That is a loss, reported below, and no disagreement.
    thinned = {cell_text(reject.get("script_id")) for reject in audit.rejects}
    by_link = grouped(_wordings(audit), lambda each: each.translation_id)
    sets = [s for link, s in by_link.items() if link and not any(wording.name in thinned for wording in s)]
    for (severity, what), found in grouped((s for s in sets if len(set(_by_language(s).values())) > 1), _kind).items():
        details = [_disagreement(each) for each in found]
        where = f"{counted(len(found), 'set')}: {listed(details, '; ')}"
        rows = [i for each in found for wording in each for i in wording.ids]
        yield Finding(severity, f"Translations disagree on {what} in {where}. Label them alike.", rows, details=details)
    linked = grouped((clip for clip in audit.corpus.clips if clip.translation_id), lambda clip: clip.translation_id)
    if audit.corpus.manifest and audit.corpus.own_labels:
        yield from _unlike_deliveries(linked)
    if alone := [clips for clips in linked.values() if len({clip.language for clip in clips} - {""}) == 1]:
        lack = f"Only one language is left in {len(alone):,} of {counted(len(linked), 'translation set')}."
        yield Finding(
            "warning", f"{lack} Restore the others, or leave these out when comparing languages.", ids(*alone)
        )


def _sharing(sets: list[list[ClipRecord]]) -> str:
    return f"{sum(map(len, sets)):,} clips in {counted(len(sets), 'set')} have the same samples"


def _unchanged_styles(audit: AuditContext, clip: ClipRecord) -> frozenset[str]:
    attributes = (audit.attribute(label.id) for label in clip.labels if audit.corpus.own_labels)
    return frozenset(attribute.id for attribute in attributes if attribute and changes_nothing(attribute))


def _same_audio(audit: AuditContext) -> Iterator[Finding]:
    def labels(clip: ClipRecord) -> str:
        heard = set(audit.classes(clip)) - _unchanged_styles(audit, clip) - {NEUTRAL}
        return "+".join(sorted(heard | {*map(str, clip.requested)})) or NEUTRAL

    labelled = (clip for clip in audit.audible if clip.label)
    inputs = grouped(
        labelled, lambda c: (c.config, audit.audible[c].pcm_sha256, audit.audible[c].other_media, c.context)
    )
    if clashes := [clips for clips in inputs.values() if len(clips) > 1 and len(set(map(labels, clips))) > 1]:
        details = [" against ".join(sorted(set(map(labels, clips)))) for clips in clashes]
        fix = "No model can get both right. Keep one label of each."
        message = f"{_sharing(clashes)} but different labels: {listed(details, '; ')}. {fix}"
        yield Finding("error", message, ids(*clashes), details=details)


def _same_words(audit: AuditContext) -> Iterator[Finding]:
    labelled = (wording for wording in _wordings(audit) if wording.labels and wording.text)
    inputs = grouped(labelled, lambda wording: (text_key(wording.text), wording.language, wording.context))
    clashes = [same for same in inputs.values() if len({wording.labels for wording in same}) > 1]
    # A recipe's rows are yet to be spoken, and may well come out differently.
    kinds = grouped(clashes, lambda same: bool(audit.plan) and len({each.requested for each in same}) == 1)
    for may_differ, found in kinds.items():
        named = [" against ".join(f"{w.name} ({'+'.join(sorted(w.labels))})" for w in same) for same in found]
        fix = "Keep one label" + ", or make them one script with both deliveries" * may_differ
        message = (
            f"{counted(len(found), 'text')} in several rows, under different labels: {listed(named, '; ')}. {fix}."
        )
        rows = [i for same in found for wording in same for i in wording.ids]
        yield Finding("warning" if may_differ else "error", message, rows, details=named)


def _wordings(audit: AuditContext) -> Iterator[_Wording]:
    corpus = audit.corpus
    for name, clips in grouped(corpus.clips, lambda clip: clip.script_id if corpus.own_labels else clip.id).items():
        first, link = clips[0], clips[0].translation_id
        heard: frozenset[str] = frozenset()
        if not corpus.own_labels:
            heard = frozenset(a.id if (a := audit.attribute(label)) else label for label in audit.classes(first))
        elif audit.plan:
            # The script says what is meant. Its clips would lack whatever this machine cannot make.
            script = audit.plan.scripts[name]
            cues = (*script.overrides.get("styles", ()), *(cue.text for cue in script.cues))
            heard = frozenset(i for cue in cues for i in parse_cue(cue, corpus.catalogue).attribute_ids)
            link = script.translation_id
        elif link:
            link = name.removesuffix(f"-{first.language}")
        # The word that a request names is translated too.
        requested = frozenset(request.wordless for clip in clips for request in clip.requested)
        yield _Wording(tuple(ids(clips)), name, first.text, first.language, first.context, link, heard, requested)


def _by_language(wordings: list[_Wording]) -> dict[str, frozenset[str]]:
    found = grouped(wordings, lambda wording: wording.language or wording.name)
    return {language: frozenset().union(*(each.labels for each in own)) for language, own in found.items()}


def _kind(wordings: list[_Wording]) -> tuple[Severity, str]:
    """A request is read from its wording, where a near synonym is as likely as a mistake."""
    sides = _by_language(wordings).values()
    if len({frozenset(label.partition(".")[0] for label in labels if "." in label) for labels in sides}) > 1:
        return "error", "which dimensions are labelled"
    if len({wording.heard for wording in wordings}) > 1:
        return "error", "what is heard"
    return "warning", "the value requested"


def _disagreement(wordings: list[_Wording]) -> str:
    sides = _by_language(wordings)
    common = frozenset.intersection(*sides.values())
    own = [f"only {side} has {'+'.join(sorted(labels - common))}" for side, labels in sides.items() if labels - common]
    return f"{quoted(str(wordings[0].translation_id))} ({', '.join(own)})"


def _unlike_deliveries(linked: Mapping[str | None, list[ClipRecord]]) -> Iterator[Finding]:
    def delivery(clip: ClipRecord) -> tuple[object, ...]:
        return clip.style, clip.scene, clip.cue_ids, frozenset(r.wordless for r in clip.requested)

    if unlike := [clips for clips in linked.values() if len(set(map(delivery, clips))) > 1]:
        what = f"Clips that share a `translation_id` differ in their labels in {counted(len(unlike), 'set')}."
        yield Finding("error", f"{what} Build the dataset again.", ids(*unlike))

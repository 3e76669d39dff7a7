"""What belongs together: is it all there, and is it on one side of the splits?"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator

from speechgrid.auditing.context import AuditContext, ids, text_key
from speechgrid.auditing.findings import Finding, Severity
from speechgrid.auditing.rules.answers import questions
from speechgrid.core.clips import ClipRecord
from speechgrid.core.messages import counted, listed
from speechgrid.core.values import cell_text, grouped
from speechgrid.corpora.data_files import unused_audio


def split_leak(audit: AuditContext) -> Iterator[Finding]:
    corpus, figures = audit.corpus, audit.audible
    if len({clip.split for clip in corpus.clips} - {""}) < 2:
        return
    bound: dict[str, Callable[[ClipRecord], Hashable]] = {
        "recording": lambda clip: clip in figures and figures[clip].pcm_sha256,
        "group": lambda clip: clip.group,
        "reference": lambda clip: clip.reference_id or clip.id,
        "translation set": lambda clip: clip.translation_id,
        "noise source": lambda clip: clip.sound_id,
    }
    for noun, key in bound.items():
        yield from _report("error", noun, *_crossing(audit, key), "Move each to one side.")
    crossings = {
        "script": _crossing(audit, lambda clip: text_key(clip.text)),
        "voice": _crossing(audit, lambda clip: clip.voice),
    }
    recipe = audit.plan.recipe.values if audit.plan else corpus.manifest["recipe"] if corpus.manifest else None
    if recipe is not None:
        noun = recipe.get("splits", {}).get("by", "script")
        yield from _report("error", noun, *crossings[noun], f"The recipe splits by {noun}: move each to one side.")
        return
    # Sharing all speakers is how a split by script looks, and the reverse. Sharing a few looks like a slip.
    one_is_held_out = any(total and not crossing for crossing, total in crossings.values())
    for noun, (crossing, total) in crossings.items():
        severity: Severity = "note" if one_is_held_out and len(crossing) > total / 2 else "warning"
        yield from _report(
            severity, noun, crossing, total, f"Scores say nothing of new {noun}s unless they are held out."
        )


def incomplete_set(audit: AuditContext) -> Iterator[Finding]:
    corpus = audit.corpus
    orphans = [clip.id for clip in corpus.clips if clip.reference_id and clip.reference_id not in corpus.by_id]
    orphans += [
        i for _, i, row in audit.task_rows() if row.get("clip_id") and cell_text(row["clip_id"]) not in corpus.by_id
    ]
    if orphans:
        message = f"The clip named by {counted(len(orphans), 'row')} is missing. Restore it, or remove them too."
        yield Finding("error", message, orphans)
    yield from _missing_answers(audit)
    yield from _passed_over(audit)
    # A recipe's own tables say which cells it has, and a build counts those that it lost.
    if corpus.manifest and (rejected := corpus.manifest["counts"]["rejected"]):
        share = f"{rejected:,} of {corpus.manifest['counts']['planned']:,} planned clips were rejected"
        message = f"{share}, so some scripts lack a delivery. rejects.jsonl gives the reasons."
        yield Finding("note", message, rejects=audit.rejects)
    if audit.plan is None:
        for clips in grouped((clip for clip in corpus.clips if clip.label), lambda clip: clip.config).values():
            yield from _missing_labels(clips)
    elif audit.plan.left_out:
        left_out = listed(f"{each.what} ({each.count:,})" for each in audit.plan.left_out)
        message = f"A default build leaves out {left_out}. `build-dataset plan` says how to bring them in."
        reasons = [f"{each.what} ({each.count:,}): {each.reason}" for each in audit.plan.left_out]
        yield Finding("note", message, details=reasons)


def _passed_over(audit: AuditContext) -> Iterator[Finding]:
    """What the folder holds, or should hold, and the audit did not see."""
    corpus = audit.corpus
    for kind, defects in grouped(corpus.defects, lambda defect: defect.kind).items():
        details = [f"{defect.place}: {defect.message}" for defect in defects]
        message = f"{kind} ({len(defects):,}). {listed(details, ' ', shown=2)}"
        yield Finding("note", message, [str(defect.place) for defect in defects], details=details)
    # It is the scan that reads each row's audio.
    scanned = corpus.files and not (corpus.manifest or audit.plan) and audit.scan
    if scanned and (unused := unused_audio(corpus.files[0].folder, corpus.defects)):
        message = f"No row names {counted(len(unused), 'audio file')}. Add rows for those that belong."
        yield Finding("note", message, unused)


def _crossing(audit: AuditContext, key: Callable[[ClipRecord], Hashable]) -> tuple[list[list[ClipRecord]], int]:
    """The sets that lie in more than one split of a config, and how many sets there are."""
    sets = grouped(
        (clip for clip in audit.corpus.clips if clip.split and key(clip)), lambda clip: (clip.config, key(clip))
    )
    return [clips for clips in sets.values() if len({clip.split for clip in clips}) > 1], len(sets)


def _report(severity: Severity, noun: str, crossing: list[list[ClipRecord]], total: int, fix: str) -> Iterator[Finding]:
    if crossing:
        splits = sorted({clip.split for clips in crossing for clip in clips})
        message = f"More than one split ({listed(splits)}) holds {len(crossing):,} of {counted(total, noun)}. {fix}"
        yield Finding(severity, message, ids(*crossing), details=splits)


def _missing_labels(clips: list[ClipRecord]) -> Iterator[Finding]:
    """Only where the design is a cross: most groups have several labels, and over half of the cells are filled."""
    groups = grouped(clips, lambda clip: clip.group)
    labels = {name: {str(clip.label) for clip in own} for name, own in groups.items()}
    every = set().union(*labels.values())
    sizes = [len(own) for own in labels.values()]
    if sum(size > 1 for size in sizes) < len(sizes) / 2 or sum(sizes) <= len(sizes) * len(every) / 2:
        return
    if short := [name for name, own in labels.items() if own != every]:
        lacking = Counter(label for name in short for label in sorted(every - labels[name]))
        details = [f"{label} ({count:,})" for label, count in lacking.most_common()]
        share = f"{len(short):,} of {counted(len(groups), 'group')} lack one or more of the {len(every)} labels"
        fix = "Add the missing clips, or compare labels on complete groups only."
        rows = ids(*(groups[name] for name in short))
        yield Finding("warning", f"{share}: {listed(details)}. {fix}", rows, details=details)


def _missing_answers(audit: AuditContext) -> Iterator[Finding]:
    """Where a task is made of groups in which every choice is right once, each group must be so."""
    for task, own in grouped(questions(audit), lambda question: question.task).items():
        groups = grouped(own, lambda question: question.group).values()
        short = [group for group in groups if len({question.right for question in group}) < group[0].choices]
        if 0 < len(short) <= len(groups) / 2:
            what = f"In {task}, {len(short):,} of {counted(len(groups), 'group')} have a choice that is never right."
            rows = [question.id for group in short for question in group]
            yield Finding("error", f"{what} Restore the missing rows, or remove these groups.", rows)

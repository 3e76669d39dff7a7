"""Are the files whole, and is there sound in them?"""

from __future__ import annotations

import random
from collections.abc import Iterator

from speechgrid.auditing.context import AuditContext, ids, sampled
from speechgrid.auditing.findings import Finding
from speechgrid.auditing.scan import SILENT_DB
from speechgrid.core.errors import InputError
from speechgrid.core.messages import counted, listed
from speechgrid.core.values import grouped
from speechgrid.inputs.audio_files import decode_audio
from speechgrid.release.validation import file_problems, stored_row_faults

_AUDIBLE_FLAT_SHARE = 0.005
_TASK_ROWS_SAMPLED = 500


def undecodable_audio(audit: AuditContext) -> Iterator[Finding]:
    if faults := audit.scan.undecodable:
        causes = [f"{clip_id}: {cause}" for clip_id, cause in faults.items()]
        share = f"{len(faults):,} of {counted(len(audit.corpus.clips), 'clip')}"
        message = f"{share} cannot be decoded. Replace or remove them. {listed(causes, ' ')}"
        yield Finding("error", message, list(faults), details=causes)


def silent_audio(audit: AuditContext) -> Iterator[Finding]:
    if silent := [clip_id for clip_id, figures in audit.scan.figures.items() if figures.silent]:
        share = f"{len(silent):,} of {counted(len(audit.corpus.clips), 'clip')}"
        yield Finding(
            "error", f"Nothing reaches {SILENT_DB} dBFS in {share}. Record them again or remove them.", silent
        )


def clipping(audit: AuditContext) -> Iterator[Finding]:
    def is_meant(label: str) -> bool:
        attribute = audit.attribute(label)
        return attribute is not None and attribute.check == "flat_peaks"

    shares = {
        clip: figures.flat_share
        for clip, figures in audit.audible.items()
        if figures.flat_share >= _AUDIBLE_FLAT_SHARE or (figures.flat_share and figures.full_scale)
        if not any(map(is_meant, (*audit.classes(clip), *clip.label_ids)))
    }
    for audible, clips in grouped(shares, lambda clip: shares[clip] >= _AUDIBLE_FLAT_SHARE).items():
        figure = f"up to {max(shares[clip] for clip in clips):.2%} of a clip's samples"
        fix = "Export them again at a lower gain, or check that clipping does not go with one label."
        message = f"Peaks are cut flat in {counted(len(clips), 'clip')}: {figure}. {fix}"
        yield Finding("error" if audible else "warning", message, ids(clips))


def checksum_mismatch(audit: AuditContext) -> Iterator[Finding]:
    fix = "Build or download the dataset again."
    if wrong := audit.scan.wrong_checksums:
        yield Finding("error", f"The samples of {counted(len(wrong), 'clip')} do not match `pcm_sha256`. {fix}", wrong)
    if audit.corpus.manifest is None:
        return
    if problems := file_problems(audit.corpus.folder, audit.corpus.manifest):
        names = [str(p.file).removeprefix(str(audit.corpus.folder)).lstrip("/\\") for p in problems]
        message = f"{counted(len(problems), 'file')} of the manifest changed or went missing: {listed(names)}. {fix}"
        yield Finding("error", message, details=names)
    yield from _task_audio(audit, fix)


def schema(audit: AuditContext) -> Iterator[Finding]:
    corpus = audit.corpus
    faults = dict(audit.scan.schema_faults)
    seen: set[tuple[str, str]] = set()
    repeated = list(corpus.repeated_ids)
    for table, row_id, row in audit.task_rows() if corpus.manifest else ():
        if found := stored_row_faults(table.kind, row):
            faults[row_id] = found[0]
        if (table.config, row_id) in seen:
            repeated.append(row_id)
        seen.add((table.config, row_id))
    if faults:
        message = f"The schema is broken by {counted(len(faults), 'row')}. Correct them: {listed(faults.values(), ' ')}"
        yield Finding("error", message, list(faults), details=list(faults.values()))
    if repeated:
        yield Finding("error", f"{counted(len(repeated), 'row')} reuse an id. Give each row its own.", repeated)
    yield from _table_faults(audit)
    yield from (Finding("error", str(problem)) for problem in corpus.unreadable)


def _table_faults(audit: AuditContext) -> Iterator[Finding]:
    corpus = audit.corpus
    if not corpus.clips:
        yield Finding("error", "The dataset has 0 rows that can be read. Check that its tables are all there.")
    for config, tables in grouped(corpus.files, lambda table: table.config).items():
        columns = [set(table.columns) for table in tables if table.rows is None] or [set()]
        if partial := sorted(set.union(*columns) - set.intersection(*columns)):
            lack = f"Only some of the {len(tables)} tables of {config!r} have {listed(partial)}."
            fix = "Give them all the same columns, or `datasets` cannot load them together."
            yield Finding("error", f"{lack} {fix}", details=partial)
    for role in ("label", "text") if audit.plan is None else ():
        if role in corpus.roles and (empty := [clip for clip in corpus.clips if not getattr(clip, role)]):
            message = f"`{corpus.roles[role]}` is empty in {counted(len(empty), 'row')}. Fill it in, or remove them."
            yield Finding("warning", message, ids(empty))


def _task_audio(audit: AuditContext, fix: str) -> Iterator[Finding]:
    """A task's row holds a copy of its clip's samples."""
    places = [(table, number) for table in audit.corpus.task_files for number in range(table.row_count)]
    chosen = places if audit.everything else random.Random(0).sample(places, min(len(places), _TASK_ROWS_SAMPLED))
    wrong = []
    for table, own in grouped(chosen, lambda place: place[0]).items():
        with audit.corpus.noting_damage():
            for record in table.records({number for _, number in own}):
                figures = audit.scan.figures.get(record.text("clip_id"))
                if figures is None or record.get("audio") is None:
                    continue
                try:
                    same = decode_audio(table.audio(record)).audio.pcm_sha256() == figures.pcm_sha256.hex()
                except InputError:
                    same = False
                if not same:
                    wrong.append(record.text("id") or table.row_name(record))
    if wrong:
        yield Finding(
            "error", f"The audio of {counted(len(wrong), 'task row')} is not that of its `clip_id`. {fix}", wrong
        )
    yield from sampled(len(chosen), len(places), "task rows, against their clips' samples")

"""Is what the labels say there in the stored audio? Nothing that the dataset measured is taken on trust."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from speechgrid.auditing.context import AuditContext, Loaded, grouped, ids, sampled
from speechgrid.auditing.findings import Finding
from speechgrid.checks.delivery import Profile, check_delivery, gender_evidence
from speechgrid.checks.snr import measure_snr_db
from speechgrid.core.audio import Audio, Speech
from speechgrid.core.catalogue import SCENE_DIMENSIONS, Attribute
from speechgrid.core.clips import ClipRecord, Label
from speechgrid.core.levels import active_level_db, rms_db
from speechgrid.core.messages import counted, listed
from speechgrid.core.records import CLEAN, EVIDENCE_WEAKEST_FIRST, NEUTRAL, Word
from speechgrid.core.values import cell_number, cell_text
from speechgrid.scenes.channels import Transmission, check_channel
from speechgrid.scenes.effects import signal_to_distortion_db
from speechgrid.scenes.mixing import SNR_TOLERANCE_DB

_DELIVERIES_SAMPLED, _MIXES_SAMPLED = 200, 400
_PERFORMED = ("recorded", "prompted")
_NEUTRAL_NAMES = frozenset({NEUTRAL, "neu", "normal", "plain", "emotion.neutral", "中性"})
_UNCHANGED_DB = 40
_OTHERS_SNR_TOLERANCE_DB = 1.0


def label_not_audible(audit: AuditContext) -> Iterator[Finding]:
    yield from _own_labels(audit) if audit.corpus.own_labels else _declared_labels(audit)


def wrong_snr(audit: AuditContext) -> Iterator[Finding]:
    mixes = [clip for clip in audit.audible if clip.snr_db is not None]
    plain = [clip for clip in mixes if _reference(audit, clip) and not _scene_labels(clip, "room", "channel")]
    chosen = audit.sample(plain, _MIXES_SAMPLED, lambda clip: clip.scene)
    wrong: dict[ClipRecord, float] = {}
    for mix, dry in audit.loaded([(clip, audit.corpus.by_id[str(clip.reference_id)]) for clip in chosen], "SNR"):
        stated_db, times = mix.clip.snr_db or 0.0, mix.clip.measurements
        window_s = (
            (times["noise_start_s"], times["noise_end_s"]) if {"noise_start_s", "noise_end_s"} <= set(times) else None
        )
        found_db = measure_snr_db(mix.audio, dry.audio, cell_number(mix.row.get("gain_db")) or 0.0, window_s)
        if audit.corpus.manifest:
            right = abs(found_db - stated_db) <= SNR_TOLERANCE_DB
        else:  # Others often take the level of the whole clip, pauses and all.
            readings = (found_db, found_db - active_level_db(dry.audio) + rms_db(dry.audio))
            right = any(abs(reading - stated_db) <= _OTHERS_SNR_TOLERANCE_DB for reading in readings)
        if not right:
            wrong[mix.clip] = found_db
    if wrong:
        details = listed(
            (f"{clip.id} says {clip.snr_db:g} dB and {_snr_found(db)}" for clip, db in wrong.items()), "; "
        )
        share = f"{len(wrong):,} of {len(chosen):,} mixes"
        yield Finding(
            "error", f"The SNR is wrong in {share}: {details}. Mix them again, or correct `snr_db`.", ids(wrong)
        )
    yield from sampled(len(chosen), len(plain), "mixes")
    if len(plain) < len(mixes):
        reason = "they have a room or a channel, or no dry reference to subtract"
        yield Finding("note", f"The SNR of {counted(len(mixes) - len(plain), 'clip')} cannot be recomputed: {reason}.")


def _snr_found(snr_db: float) -> str:
    if math.isnan(snr_db):
        return "is not as long as its reference"
    return "has no noise" if snr_db == math.inf else f"has {snr_db:.1f} dB"


def _reference(audit: AuditContext, clip: ClipRecord) -> ClipRecord | None:
    reference = audit.corpus.reference(clip)
    return reference if reference in audit.audible else None


def _scene_labels(clip: ClipRecord, *dimensions: str) -> list[Label]:
    return [label for label in clip.labels if label.id.partition(".")[0] in dimensions]


def _deliveries(clip: ClipRecord) -> list[Label]:
    others = _scene_labels(clip, *SCENE_DIMENSIONS)
    return [label for label in clip.labels if label.origin != "declared" and label not in others]


def _own_labels(audit: AuditContext) -> Iterator[Finding]:
    """A mix stands on its dry take, and its sound is `wrong-snr`'s to find."""
    faults = {clip: fault for clip in audit.audible if (fault := _unfounded(audit, clip))}
    claiming = [c for c in audit.audible if (c.scene == CLEAN and c.labels) or _scene_labels(c, "room", "channel")]
    checkable = [clip for clip in claiming if _is_checkable(audit, clip)]
    chosen = audit.sample(checkable, _DELIVERIES_SAMPLED, lambda clip: clip.label)
    for take, *others in audit.loaded([[c, *filter(None, [_reference(audit, c)])] for c in chosen], "Labels"):
        reference = others[0] if others else None
        in_scene = take.clip.scene != CLEAN and reference is not None
        if fault := _scene_fault(audit, take, others[0]) if in_scene else _delivery_fault(audit, take, reference):
            faults[take.clip] = fault
    if faults:
        details = listed((f"{clip.id}: {fault}" for clip, fault in faults.items()), "; ")
        fix = "Build them again, or lower their evidence."
        yield Finding(
            "error",
            f"The audio does not back the labels of {counted(len(faults), 'clip')}: {details}. {fix}",
            ids(faults),
        )
    yield from sampled(len(chosen), len(checkable), "labelled clips")
    if unchecked := sorted(set(ids(claiming)) - set(ids(checkable))):
        reason = "their reference is not in the dataset, or they are edits of a performance"
        yield Finding("note", f"{counted(len(unchecked), 'clip')} cannot be measured again: {reason}.", unchecked)
    unbacked = {clip: [e.id for e in _deliveries(clip) if e.evidence == "none"] for clip in audit.audible}
    if counts := Counter(label for labels in unbacked.values() for label in labels):
        names = listed(f"{label} ({count:,})" for label, count in counts.most_common())
        message = f"Only the source's word backs {names}. `build-dataset review` puts them to listeners."
        yield Finding("note", message, [clip.id for clip, labels in unbacked.items() if labels])


def _unfounded(audit: AuditContext, clip: ClipRecord) -> str | None:
    """What can be told from the rows alone."""
    heard = {label.id for label in clip.labels}
    if missing := set(clip.style.split("+")) - heard - {NEUTRAL}:
        return f"its style has {listed(sorted(missing))}, and its labels do not"
    if unknown := [
        label.id for label in _deliveries(clip) if label.evidence != "none" and not audit.attribute(label.id)
    ]:
        return f"nothing defines {listed(unknown)}"
    reference = _reference(audit, clip) if clip.varied == "scene" else None
    if reference and {e.id for e in _deliveries(clip)} != {e.id for e in _deliveries(reference)}:
        return "its dry take has other labels"
    return None


def _is_checkable(audit: AuditContext, clip: ClipRecord) -> bool:
    performed = {label.origin in _PERFORMED for label in _deliveries(clip)}
    if clip.scene == CLEAN and False not in performed:
        return True
    return _reference(audit, clip) is not None and (clip.scene != CLEAN or len(performed) == 1)


def _last_part(take: Loaded) -> Profile:
    """Every part has the lasting styles, and only the last has those that happen once."""
    try:
        start_s = float(take.row["segments"][-1]["start_s"])
        timed = [(word["text"], word["start_s"] - start_s, word["end_s"] - start_s) for word in take.row["words"]]
    except (KeyError, IndexError, TypeError):
        start_s, timed = 0.0, []
    start_s = start_s if 0 <= start_s < take.audio.duration_s else 0.0
    words = tuple(Word(*word) for word in timed if word[1] > -0.001)
    return Profile(Speech(take.audio.between(start_s, take.audio.duration_s), words), take.clip.language)


def _levelled(take: Loaded) -> Profile:
    """Recordings are often normalised to full scale, which the delivery check would refuse as clipped."""
    return Profile(Speech(Audio(take.audio.samples * (0.5 / take.audio.peak), take.audio.rate_hz)), take.clip.language)


def _attributes(audit: AuditContext, labels: Sequence[Label]) -> list[Attribute]:
    return [attribute for label in labels if (attribute := audit.attribute(label.id))]


def _delivery_fault(audit: AuditContext, take: Loaded, reference: Loaded | None) -> str | None:
    labels, profile = _deliveries(take.clip), _last_part(take)
    attributes = _attributes(audit, labels)
    performed = all(label.origin in _PERFORMED for label in labels)
    word = cell_text(take.row.get("word")) if any(attribute.takes_word for attribute in attributes) else ""
    compared = _last_part(reference) if reference and attributes else None
    verdict = check_delivery(profile, compared, attributes, performed=performed, word=word or None)
    if verdict.failure:
        return verdict.failure
    genders = {e.id: gender_evidence(profile, e.id.partition(".")[2]) for e in _scene_labels(take.clip, "gender")}
    for label in take.clip.labels:
        found = (verdict.evidence | genders).get(label.id)
        # Listeners may hear what no meter finds, and a performance's neutral take may have been left out.
        if (
            found is None
            or label.evidence not in ("cues", "measured")
            or (performed and not compared and label in labels)
        ):
            continue
        if EVIDENCE_WEAKEST_FIRST.index(found) < EVIDENCE_WEAKEST_FIRST.index(label.evidence):
            return f"{label.id} claims the evidence {label.evidence}, and has {found}"
    return None


def _scene_fault(audit: AuditContext, take: Loaded, dry: Loaded) -> str | None:
    scene = _attributes(audit, _scene_labels(take.clip, *SCENE_DIMENSIONS))
    if (len(take.audio.samples), take.audio.rate_hz) != (len(dry.audio.samples), dry.audio.rate_hz):
        return None if _scene_labels(take.clip, "room") else "it is not as long as its dry take"
    if [attribute.dimension for attribute in scene] == ["channel"]:
        return check_channel(Transmission(scene[0], dry.audio, dry.audio), take.audio).failure
    unchanged = signal_to_distortion_db(dry.audio, take.audio) > _UNCHANGED_DB
    return f"it does not differ from its dry take, so {take.clip.scene} is not there" if unchanged else None


def _declared_labels(audit: AuditContext) -> Iterator[Finding]:
    """Another dataset's label, if the catalogue knows it, is measured against the neutral clip of its group."""
    labelled = [clip for clip in audit.audible if clip.label]
    neutrals = {(c.group, c.voice): c for c in reversed(labelled) if str(c.label).casefold() in _NEUTRAL_NAMES}
    styled = [clip for clip in labelled if str(clip.label).casefold() not in _NEUTRAL_NAMES]
    known = {label: a for label in {str(c.label) for c in styled} if (a := audit.attribute(label)) and a.expect}
    pairs = {c: _reference(audit, c) or neutrals.get((c.group, c.voice)) for c in styled if c.label in known}
    checkable = {clip: reference for clip, reference in pairs.items() if reference}
    chosen = audit.sample(list(checkable), _DELIVERIES_SAMPLED, lambda clip: clip.label)
    shown: dict[ClipRecord, bool] = {}
    for take, neutral in audit.loaded([(clip, checkable[clip]) for clip in chosen], "Labels"):
        attribute = known[str(take.clip.label)]
        verdict = check_delivery(_levelled(take), _levelled(neutral), [attribute], performed=True)
        if attribute.expect.keys() <= verdict.measurements.keys():
            shown[take.clip] = verdict.evidence[attribute.id] != "none"
    for label, clips in sorted(grouped(shown, lambda clip: str(clip.label)).items()):
        if lacking := [clip for clip in clips if not shown[clip]]:
            # People have many ways to sound happy, and only one to speak higher.
            physical = known[label].check == "contrast"
            cues = listed(known[label].expect)
            share = f"{len(lacking):,} of {counted(len(clips), 'clip')} labelled {label}"
            message = f"{share} lack its usual cues against their neutral sibling ({cues}). Listen to them."
            yield Finding("warning" if physical or len(lacking) > len(clips) / 2 else "note", message, ids(lacking))
    yield from sampled(len(chosen), len(checkable), "labelled clips")
    if unmeasured := len(styled) - len(checkable) + len(chosen) - len(shown):
        needs = "That takes a label with measurable cues in the catalogue, and a neutral clip in the same group."
        yield Finding("note", f"The labels of {counted(unmeasured, 'clip')} were not measured. {needs}")

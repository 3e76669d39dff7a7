"""Is what the labels say there in the stored audio? Nothing that the dataset measured is taken on trust."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.stats import binom, mannwhitneyu

from speechgrid.auditing.context import AuditContext, Loaded, ids, sampled
from speechgrid.auditing.findings import Finding
from speechgrid.checks.acoustics.distortion import signal_to_distortion_db
from speechgrid.checks.check import CheckResult, out_of_range
from speechgrid.checks.delivery import earlier_pace_evidence
from speechgrid.checks.registry import checks_for
from speechgrid.core.audio import Audio
from speechgrid.core.catalogue import SCENE_DIMENSIONS, Attribute
from speechgrid.core.clips import ClipRecord, Label
from speechgrid.core.levels import active_level_db, rms_db
from speechgrid.core.messages import counted, listed
from speechgrid.core.records import CLEAN, NEUTRAL, strength
from speechgrid.core.takes import Take
from speechgrid.core.values import cell_text, grouped

_DELIVERIES_SAMPLED, _MIXES_SAMPLED = 200, 400
_PERFORMED = ("recorded", "prompted")
_NEUTRAL_NAMES = frozenset({NEUTRAL, "neu", "normal", "plain", "emotion.neutral", "中性"})
_UNCHANGED_DB = 40
_OTHERS_SNR_TOLERANCE_DB = 1.0
_MAX_CHANCE = 0.01
_MIN_SWAP_GAIN = 0.15


def label_not_audible(audit: AuditContext) -> Iterator[Finding]:
    yield from _own_labels(audit) if audit.corpus.own_labels else _declared_labels(audit)


def wrong_snr(audit: AuditContext) -> Iterator[Finding]:
    mixes = [clip for clip in audit.audible if clip.snr_db is not None]
    plain = [clip for clip in mixes if _reference(audit, clip) and not _labels_of(clip, "room", "channel")]
    chosen = audit.sample(plain, _MIXES_SAMPLED, lambda clip: clip.scene)
    wrong: dict[ClipRecord, float] = {}
    for mix, dry in audit.loaded([(clip, audit.corpus.by_id[str(clip.reference_id)]) for clip in chosen], "SNR"):
        stated_db, times = mix.clip.snr_db or 0.0, mix.clip.measurements
        window_s = (
            (times["noise_start_s"], times["noise_end_s"]) if {"noise_start_s", "noise_end_s"} <= set(times) else None
        )
        take = Take(mix.audio, snr_db=stated_db, gain_db=mix.clip.gain_db, noise_window_s=window_s)
        found = audit.judge(take, Take(dry.audio), "snr")
        found_db = found.measurements["snr_db"]
        if audit.corpus.manifest:
            right = not found.failure
        else:  # Others often take the level of the whole clip, pauses and all.
            readings = (found_db, found_db - active_level_db(dry.audio) + rms_db(dry.audio))
            right = any(abs(reading - stated_db) <= _OTHERS_SNR_TOLERANCE_DB for reading in readings)
        if not right:
            wrong[mix.clip] = found_db
    if wrong:
        details = [f"{clip.id} says {clip.snr_db:g} dB and {_snr_found(db)}" for clip, db in wrong.items()]
        share = f"{len(wrong):,} of {len(chosen):,} mixes"
        message = f"The SNR is wrong in {share}: {listed(details, '; ')}. Mix them again, or correct `snr_db`."
        yield Finding("error", message, ids(wrong), details=details)
    yield from sampled(len(chosen), len(plain), "mixes", chosen)
    if others := sorted(set(ids(mixes)) - set(ids(plain))):
        reason = "they have a room or a channel, or no dry reference to subtract"
        message = f"The SNR of {counted(len(others), 'clip')} cannot be recomputed: {reason}."
        yield Finding("note", message, clips=others)


def _snr_found(snr_db: float) -> str:
    if math.isnan(snr_db):
        return "is not as long as its reference"
    return "has no noise" if snr_db == math.inf else f"has {snr_db:.1f} dB"


def _reference(audit: AuditContext, clip: ClipRecord) -> ClipRecord | None:
    reference = audit.corpus.reference(clip)
    return reference if reference in audit.audible else None


def _labels_of(clip: ClipRecord, *dimensions: str) -> list[Label]:
    return [label for label in clip.labels if label.dimension in dimensions]


def _deliveries(clip: ClipRecord) -> list[Label]:
    others = _labels_of(clip, *SCENE_DIMENSIONS)
    return [label for label in clip.labels if label.origin != "declared" and label not in others]


def _own_labels(audit: AuditContext) -> Iterator[Finding]:
    """A mix stands on its dry take, and its sound is `wrong-snr`'s to find."""
    faults = {clip: fault for clip in audit.audible if (fault := _unfounded(audit, clip))}
    claiming = [
        clip for clip in audit.audible if (clip.scene == CLEAN and clip.labels) or _has_scene_check(audit, clip)
    ]
    checkable = [clip for clip in claiming if _is_checkable(audit, clip)]
    chosen = audit.sample(checkable, _DELIVERIES_SAMPLED, lambda clip: clip.label)
    for take, *others in audit.loaded([[c, *filter(None, [_reference(audit, c)])] for c in chosen], "Labels"):
        reference = others[0] if others else None
        in_scene = take.clip.scene != CLEAN and reference is not None
        if fault := _scene_fault(audit, take, others[0]) if in_scene else _delivery_fault(audit, take, reference):
            faults[take.clip] = fault
    if faults:
        details = [f"{clip.id}: {fault}" for clip, fault in faults.items()]
        what = f"The audio does not back the labels of {counted(len(faults), 'clip')}: {listed(details, '; ')}."
        yield Finding("error", f"{what} Build them again, or lower their evidence.", ids(faults), details=details)
    yield from sampled(len(chosen), len(checkable), "labelled clips", chosen)
    if unchecked := sorted(set(ids(claiming)) - set(ids(checkable))):
        reason = "their reference is not in the dataset, or they are edits of a performance"
        yield Finding("note", f"{counted(len(unchecked), 'clip')} cannot be measured again: {reason}.", unchecked)
    unbacked = {clip: [e.id for e in _deliveries(clip) if e.evidence == "none"] for clip in audit.audible}
    if counts := Counter(label for labels in unbacked.values() for label in labels):
        names = [f"{label} ({count:,})" for label, count in counts.most_common()]
        message = f"Only the source's word backs {listed(names)}. `build-dataset review` puts them to listeners."
        yield Finding("note", message, [clip.id for clip, labels in unbacked.items() if labels], details=names)


def _unfounded(audit: AuditContext, clip: ClipRecord) -> str | None:
    """What can be told from the rows alone."""
    heard = set(clip.label_ids)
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


def _has_scene_check(audit: AuditContext, clip: ClipRecord) -> bool:
    scene = _attributes(audit, _labels_of(clip, *SCENE_DIMENSIONS))
    return bool(_labels_of(clip, "room", "channel") or (scene and checks_for(scene, clip.language) != ["snr"]))


def _is_checkable(audit: AuditContext, clip: ClipRecord) -> bool:
    performed = {label.origin in _PERFORMED for label in _deliveries(clip)}
    if clip.scene == CLEAN and False not in performed:
        return True
    return _reference(audit, clip) is not None and (clip.scene != CLEAN or len(performed) == 1)


def _levelled(loaded: Loaded, *attributes: Attribute) -> Take:
    """Recordings are often normalised to full scale, which the delivery check would refuse as clipped."""
    audio = Audio(loaded.audio.samples * (0.5 / loaded.audio.peak), loaded.audio.rate_hz)
    return Take(audio, loaded.clip.text, loaded.clip.language, attributes, performed=True, recorded=True)


def _attributes(audit: AuditContext, labels: Sequence[Label]) -> tuple[Attribute, ...]:
    return tuple(attribute for label in labels if (attribute := audit.attribute(label.id)))


def _delivery_fault(audit: AuditContext, loaded: Loaded, reference: Loaded | None) -> str | None:
    """Every part has the lasting styles, and only the last has those that happen once."""
    labels = _deliveries(loaded.clip)
    attributes = _attributes(audit, [*labels, *_labels_of(loaded.clip, "gender")])
    performed = all(label.origin in _PERFORMED for label in labels)
    word = cell_text(loaded.row.get("word")).strip() if any(attribute.takes_word for attribute in attributes) else ""
    compared = reference.parts()[-1] if reference and labels else None
    take = replace(loaded.parts()[-1], attributes=attributes, performed=performed, word=word or None)
    # Listeners may hear what no meter finds, and a performance's neutral take may have been left out.
    excused = labels if performed and not compared else []
    found = audit.judge(take, compared)
    if performed and compared and _has_earlier_pace(audit):
        # Another package's check has the last word on the attributes that name it.
        ours = {a.id for a in attributes if a.check not in checks_for([a], take.language)}
        earlier = {i: evidence for i, evidence in earlier_pace_evidence(take, compared).items() if i in ours}
        found = replace(found, evidence={**found.evidence, **earlier})
    return _overstated(found, [label for label in loaded.clip.labels if label not in excused])


def _has_earlier_pace(audit: AuditContext) -> bool:
    """A build is held to the measure that graded it. Manifests gained `edit_expect` when that of pace changed."""
    entries = audit.corpus.manifest.get("attributes", ()) if audit.corpus.manifest else ()
    return bool(entries) and not any("edit_expect" in entry for entry in entries)


def _overstated(found: CheckResult, labels: Sequence[Label]) -> str | None:
    for label in labels if not found.failure else ():
        evidence = found.evidence.get(label.id, label.evidence)
        if label.evidence in ("cues", "measured") and strength(evidence) < strength(label.evidence):
            return f"{label.id} claims the evidence {label.evidence}, and has {evidence}"
    return found.failure


def _scene_fault(audit: AuditContext, mix: Loaded, dry: Loaded) -> str | None:
    """Of several steps, only the last is stored, so then it is only known that something changed."""
    labels = _labels_of(mix.clip, *SCENE_DIMENSIONS)
    scene = _attributes(audit, labels)
    if (len(mix.audio.samples), mix.audio.rate_hz) != (len(dry.audio.samples), dry.audio.rate_hz):
        return None if _labels_of(mix.clip, "room") else "it is not as long as its dry take"
    if len(labels) > 1 or not scene or not checks_for(scene, mix.clip.language):
        unchanged = signal_to_distortion_db(dry.audio, mix.audio) > _UNCHANGED_DB
        return f"it does not differ from its dry take, so {mix.clip.scene} is not there" if unchanged else None
    take = Take(mix.audio, mix.clip.text, mix.clip.language, scene, recorded=labels[0].origin == "spliced")
    fault = _overstated(audit.judge(take, Take(dry.audio)), labels)
    return fault and f"{labels[0].id}: {fault}"


def _declared_labels(audit: AuditContext) -> Iterator[Finding]:
    """Another dataset's label, if the catalogue knows it, is measured against the neutral clip of its group."""
    labelled = [clip for clip in audit.audible if clip.label]
    neutrals = {(c.group, c.voice): c for c in reversed(labelled) if str(c.label).casefold() in _NEUTRAL_NAMES}
    styled = [clip for clip in labelled if str(clip.label).casefold() not in _NEUTRAL_NAMES]
    known = {label: a for label in {str(c.label) for c in styled} if (a := audit.attribute(label)) and a.expect}
    # A scene's check compares sample with sample, which needs the very take that went into it.
    known = {label: attribute for label, attribute in known.items() if attribute.dimension not in SCENE_DIMENSIONS}
    pairs = {c: _reference(audit, c) or neutrals.get((c.group, c.voice)) for c in styled if c.label in known}
    checkable = {clip: reference for clip, reference in pairs.items() if reference}
    chosen = audit.sample(list(checkable), _DELIVERIES_SAMPLED, lambda clip: clip.label)
    shown: dict[ClipRecord, bool] = {}
    measured: dict[ClipRecord, Mapping[str, float]] = {}
    for take, neutral in audit.loaded([(clip, checkable[clip]) for clip in chosen], "Labels"):
        attribute = known[str(take.clip.label)]
        found = audit.judge(_levelled(take, attribute), _levelled(neutral))
        if attribute.expect.keys() <= found.measurements.keys():
            shown[take.clip] = found.evidence[attribute.id] != "none"
            measured[take.clip] = found.measurements
    for label, clips in sorted(grouped(shown, lambda clip: str(clip.label)).items()):
        if lacking := [clip for clip in clips if not shown[clip]]:
            yield _lacking_cues(label, known[label], lacking, len(clips))
    yield from _swapped(known, measured)
    yield from sampled(len(chosen), len(checkable), "labelled clips", chosen)
    if unmeasured := ids((c for c in styled if c not in checkable), (c for c in chosen if c not in shown)):
        needs = "That takes a label with measurable cues in the catalogue, and a neutral clip in the same group."
        message = f"The labels of {counted(len(unmeasured), 'clip')} were not measured. {needs}"
        yield Finding("note", message, clips=unmeasured)


def _lacking_cues(label: str, attribute: Attribute, lacking: Sequence[ClipRecord], total: int) -> Finding:
    # People have many ways to sound happy, and only one to speak higher.
    suspect = attribute.check == "contrast" or too_few_show_cues(attribute, total - len(lacking), total)
    share = f"{len(lacking):,} of {counted(total, 'clip')} labelled {label}"
    message = f"{share} lack its usual cues against their neutral sibling ({listed(attribute.expect)})."
    if attribute.expect_share:
        message += f" About {1 - attribute.expect_share:.0%} of actors' takes lack them too."
    if suspect or not attribute.expect_share:
        message += " Listen to them."
    return Finding("warning" if suspect else "note", message, ids(lacking))


def too_few_show_cues(attribute: Attribute, shown: int, total: int) -> bool:
    """Under half as many as among actors, since corpora differ widely, and too few to be the luck of a small sample."""
    usual = attribute.expect_share or 1.0
    return shown < total * usual / 2 and bool(binom.cdf(shown, total, usual) < _MAX_CHANCE)


def _swapped(known: Mapping[str, Attribute], measured: Mapping[ClipRecord, Mapping[str, float]]) -> Iterator[Finding]:
    """Emotions share cues, so two swapped labels may each keep enough of theirs. Exchanging them then fits better."""
    clips = grouped(measured, lambda clip: str(clip.label))
    pairs = list(itertools.combinations(sorted(label for label in clips if known[label].expect_share), 2))

    def shows(label: str, cues_of: str) -> NDArray[np.int_]:
        expect = known[cues_of].expect
        unmeasured = dict.fromkeys(expect, math.nan)
        return np.array([not out_of_range({**unmeasured, **measured[clip]}, expect) for clip in clips[label]], int)

    for one, other in pairs:
        # 1 for a clip with only the cues of `one`, and -1 for a clip with only those of `other`.
        ours, theirs = (shows(label, one) - shows(label, other) for label in (one, other))
        gain = (theirs.mean() - ours.mean()) / 2
        if gain >= _MIN_SWAP_GAIN and mannwhitneyu(ours, theirs, alternative="less").pvalue * len(pairs) < _MAX_CHANCE:
            now = (shows(one, one).mean() + shows(other, other).mean()) / 2
            shares = (
                f"{now:.0%} of their clips show their usual cues, and {now + gain:.0%} would if they were exchanged"
            )
            message = f"The labels {one} and {other} may be swapped: {shares}. Listen to them."
            yield Finding("warning", message, ids(clips[one], clips[other]))

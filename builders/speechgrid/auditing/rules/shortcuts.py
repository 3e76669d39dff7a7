"""Ways to guess a label without hearing it: from the format, the length, the level, the words or the speaker."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial

from speechgrid.auditing.context import AuditContext, ids
from speechgrid.auditing.findings import Finding
from speechgrid.auditing.leaks import MOST_LABELS, LeakTest, Pool, independent_unit, leak_findings
from speechgrid.core.clips import ClipRecord
from speechgrid.core.messages import counted, listed
from speechgrid.core.records import NEUTRAL, TWO_SPEAKERS
from speechgrid.core.shortcuts import words_of
from speechgrid.core.values import grouped

_SPEAKER_TRAITS = frozenset({"gender", "sex", "age", "age_group", "accent", "dialect", "language", "speakers"})


@dataclass(frozen=True)
class _Exemption:
    """The labels that a figure belongs to, by the words of their ids: a fast take is short, and no flaw for that.

    Clips are compared only with those that share such labels. Of a dimension in `alike`, one value will do for
    another: rain is louder than no sound, but should not be louder than wind. `cues` are the measures by which a
    simulated label is defined. With `requests_apart`, plainly spoken requests are compared only with each other.
    """

    words: frozenset[str]
    alike: frozenset[str] = frozenset()
    cues: frozenset[str] = frozenset()
    requests_apart: bool = False


_LENGTH = _Exemption(
    frozenset({"pace", "speed", "fast", "slow", "pause", "rhythm", "room", "event"}),
    cues=frozenset({"pace"}),
    requests_apart=True,
)
_LEVEL = _Exemption(frozenset({"volume", "loud", "quiet", "soft", "shout", "whisper", "noisy"}), frozenset({"sound"}))
_LEAD_IN = _Exemption(frozenset({"event", "sound", "noisy", "room", "change"}))
_BANDWIDTH = _Exemption(frozenset({"telephone", "narrowband", "codec", "channel"}))


def format_reveals_label(audit: AuditContext) -> Iterator[Finding]:
    figures = audit.audible
    kinds: dict[str, Callable[[ClipRecord], str]] = {
        "The sampling rate": lambda clip: f"{figures[clip].rate_hz} Hz",
        "The channel count": lambda clip: counted(figures[clip].channels, "channel"),
        "The encoding": lambda clip: figures[clip].encoding,
    }
    tests = [t for pool in _pools(audit, figures) for clue, kind in kinds.items() for t in pool.kind_tests(clue, kind)]
    for pool in _pools(audit, figures, _BANDWIDTH):
        # Content that fills its rate's band only repeats what the rate has said.
        if any(figures[clip].bandwidth_hz < 0.45 * figures[clip].rate_hz for clip in pool.clips):
            tests += pool.kind_tests("The bandwidth", lambda clip: f"about {figures[clip].bandwidth_hz / 1000:.0f} kHz")
    fix = "Bring all clips to one format, and low-pass them to the narrowest source."
    found = list(leak_findings(tests, fix, notable_auc=0.55, serious_auc=0.75))
    formats = grouped(figures, lambda clip: ", ".join(kind(clip) for kind in kinds.values()))
    if len(formats) > 1 and not found:
        names = sorted(formats, key=lambda name: -len(formats[name]))
        counts = [f"{len(formats[name]):,} at {name}" for name in names]
        message = f"Formats are mixed ({listed(counts, '; ')}), with no link to a label found. One format is safer."
        yield Finding("note", message, details=counts, clips=ids(*(formats[name] for name in names[1:])))
    yield from found


def length_or_level_reveals_label(audit: AuditContext) -> Iterator[Finding]:
    figures = audit.audible
    tests: list[LeakTest] = []
    for clue, name, exemption, form, least_gap in (
        ("Length", "duration_s", _LENGTH, "{:.2f} s", 0.0),
        ("Loudness", "loudness_lufs", _LEVEL, "{:.1f} LUFS", 0.5),
        ("The silence at the start", "lead_in_s", _LEAD_IN, "{:.2f} s", 0.05),
    ):
        values = {clip: getattr(own, name) for clip, own in figures.items()}
        for pool in _pools(audit, figures, exemption):
            found = pool.figure_tests(clue, values.__getitem__, form, least_gap)
            tests += (replace(test, expected=_is_defined_by(audit, test.label, exemption)) for test in found)
    yield from leak_findings(tests, "Match loudness, trim silence alike and vary the scripts, or report this baseline.")


def text_reveals_label(audit: AuditContext) -> Iterator[Finding]:
    corpus = audit.corpus
    if (labels := len({label for clip in corpus.clips for label in audit.classes(clip)})) > MOST_LABELS:
        yield Finding("note", f"Of {labels:,} labels, the rules on shortcuts test only the {MOST_LABELS} commonest.")
    if "label" not in corpus.roles:
        skipped = "so the rules that compare labels had nothing to test. Name it with --label."
        yield Finding("note", f"No label column was found, {skipped}")
    elif "text" not in corpus.roles:
        yield Finding("note", "No text column was found, so the words were not checked. Name one `text`.")
    elif corpus.roles["label"] not in ("requested", corpus.roles["text"], corpus.roles.get("language")):
        words = cache(words_of)
        # A plainly spoken request is there to be obeyed, and nobody asks how it sounds.
        asking = {clip.script_id for clip in corpus.clips if clip.requested}
        heard = (c for c in corpus.clips if c.text and not (c.script_id in asking and c.label == NEUTRAL))
        pools = _pools(audit, heard, by_language=True)
        tests = [test for pool in pools for test in pool.token_tests("The text", lambda clip: words(clip.text))]
        yield from leak_findings(tests, "Have each script spoken under several labels, and score within those sets.")


def confounded_factors(audit: AuditContext) -> Iterator[Finding]:
    yield from _unlike_references(audit)
    corpus = audit.corpus
    column = corpus.roles.get("label", "").casefold()

    @cache
    def is_trait(label: str) -> bool:
        attribute = audit.attribute(label)
        declared = attribute is not None and attribute.origins == ("declared",)
        return declared or (not corpus.own_labels and column in _SPEAKER_TRAITS)

    def chosen(clip: ClipRecord) -> list[str]:
        return [label for label in audit.classes(clip) if not is_trait(label)]

    plain = {(clip.group, clip.scene) for clip in corpus.clips if clip.style == NEUTRAL}

    def unmatched_styles(clip: ClipRecord) -> list[str]:
        """A style with a neutral sibling in the same scene is not confounded with that scene."""
        return [] if (clip.group, clip.scene) in plain else [i for i in chosen(clip) if i in clip.style.split("+")]

    def unit(clip: ClipRecord) -> str:
        return f"{clip.script_id or clip.id} / {clip.voice}"

    tests: list[LeakTest] = []
    for clips in grouped((clip for clip in corpus.clips if chosen(clip)), lambda clip: clip.config).values():
        for name in dict.fromkeys(name for clip in clips for name in _factors(audit, clip)):
            pool = Pool(clips, unmatched_styles if name == "scene" else chosen, unit, corpus.own_labels)
            tests += pool.token_tests(f"`{name}`", partial(_factor, audit, name))
    yield from leak_findings(tests, "Cross the two, so that each label comes with each of its values.")
    voices = grouped(
        ((i, c.voice) for c in corpus.clips for i in audit.classes(c) if c.voice and is_trait(i)), lambda p: p[0]
    )
    if lone := [label for label, pairs in voices.items() if len(set(pairs)) == 1 and label != TWO_SPEAKERS]:
        meaning = "so a score on it measures knowing that voice. Add voices before drawing conclusions."
        message = f"Only 1 voice stands for each of {listed(sorted(lone))}, {meaning}"
        spoken = ids(clip for clip in corpus.clips if any(label in lone for label in audit.classes(clip)))
        yield Finding("note", message, details=sorted(lone), clips=spoken)


def _factors(audit: AuditContext, clip: ClipRecord) -> dict[str, str]:
    roles = audit.corpus.roles
    named = {roles[role]: getattr(clip, role) for role in ("voice", "language") if role in roles}
    found = {**named, **clip.columns, **({"scene": clip.scene} if audit.corpus.own_labels else {})}
    return {name: value for name, value in found.items() if value and name != roles.get("label")}


def _factor(audit: AuditContext, name: str, clip: ClipRecord) -> list[str]:
    return [value] if (value := _factors(audit, clip).get(name)) else []


def _unlike_references(audit: AuditContext) -> Iterator[Finding]:
    """A clip and its reference differ in what `varied` says, and in nothing else."""
    unlike: dict[ClipRecord, list[str]] = {}
    for clip in audit.corpus.clips:
        if clip.varied and (reference := audit.corpus.reference(clip)):
            names = {"text", "language", "voice", "style", "scene", "requested"} - {clip.varied}
            # A second speaker is named among the styles.
            names -= {"style"} if clip.varied == "voice" else set()
            if also := sorted(name for name in names if getattr(clip, name) != getattr(reference, name)):
                unlike[clip] = also
    if unlike:
        also_in = listed(name for names in unlike.values() for name in names)
        what = f"{counted(len(unlike), 'clip')} and their references differ in more than `varied` says: {also_in}."
        yield Finding("error", f"{what} Pair each with its true sibling.", ids(unlike))


def _pools(
    audit: AuditContext, clips: Iterable[ClipRecord], exemption: _Exemption | None = None, by_language: bool = False
) -> list[Pool]:
    @cache
    def owner(label: str) -> str | None:
        attribute = audit.attribute(label)
        if exemption and attribute and attribute.dimension in exemption.alike:
            return attribute.dimension
        name = attribute.id if attribute else f"{audit.corpus.roles.get('label')} {label}"
        return label if exemption and exemption.words & set(re.split(r"[\W_]+", name.casefold())) else None

    requests = _plain_requests(audit) if exemption and exemption.requests_apart else set()

    def family(clip: ClipRecord) -> tuple[str, bool]:
        return clip.config, clip.script_id in requests

    def key(clip: ClipRecord) -> tuple[object, ...]:
        owners = frozenset(filter(None, map(owner, {*audit.classes(clip), *clip.label_ids})))
        return family(clip), owners, clip.snr_db if "sound" in owners else None, by_language and clip.language

    unit, labelled = independent_unit(audit), [clip for clip in clips if audit.classes(clip)]
    pools = [Pool(own, audit.classes, unit, audit.corpus.own_labels) for own in grouped(labelled, key).values()]
    members = {(family(clip), label, unit(clip)) for clip in labelled for label in audit.classes(clip)}
    sizes = Counter((kin, label) for kin, label, _ in members)
    for pool in pools if exemption else ():
        kin = family(pool.clips[0])
        pool.marginal = {i for i, has in pool.labels.items() if 2 * len(set(pool.groups[has])) < sizes[kin, i]}
    return pools


def _plain_requests(audit: AuditContext) -> set[str]:
    """Scripts that are only ever a plainly spoken request. The instruction makes them long, and none is a cue."""
    scripts = grouped(audit.corpus.clips if audit.corpus.own_labels else (), lambda clip: clip.script_id)
    asking = {name: clips for name, clips in scripts.items() if any(clip.requested for clip in clips)}
    return {name for name, clips in asking.items() if all(clip.style == NEUTRAL for clip in clips)}


def _is_defined_by(audit: AuditContext, label: str, exemption: _Exemption) -> bool:
    """Simulated sadness is slow by its definition. That is a weakness to know of, and not a mistake."""
    attribute = audit.attribute(label) if audit.corpus.own_labels else None
    return attribute is not None and bool(exemption.cues & attribute.edit_ranges.keys())

"""Does a classifier that is right on real recordings name the labels?"""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from speechgrid.auditing.context import AuditContext, Loaded, ids, sampled
from speechgrid.auditing.findings import Finding
from speechgrid.checks.listening import chance_of_at_least
from speechgrid.classifiers.classifier import Classifier, class_id
from speechgrid.classifiers.examples import Example, corpus_examples, real_label
from speechgrid.classifiers.excerpts import Stored
from speechgrid.classifiers.opening import open_classifiers
from speechgrid.classifiers.recognition import Naming, name_label
from speechgrid.classifiers.specs import parse_specs
from speechgrid.core.catalogue import SCENE_DIMENSIONS
from speechgrid.core.clips import ClipRecord, Label
from speechgrid.core.messages import counted, listed
from speechgrid.core.records import CLEAN, NEUTRAL
from speechgrid.core.values import grouped

_CLIPS_SAMPLED = 400
_SIGNIFICANCE = 0.05

Named = tuple[ClipRecord, Naming]


def label_not_recognised(audit: AuditContext) -> Iterator[Finding]:
    specs, corpus = parse_specs(audit.classifiers), audit.corpus
    yield from _claims(audit, rechecked=bool(specs))
    if not specs:
        return
    own = functools.partial(_own_examples, audit)
    for classifier in open_classifiers(specs, corpus.catalogue, audit.model_store, own, progress=audit.progress):
        labels = {clip: found for clip in audit.audible if (found := _labels(audit, clip, classifier))}
        chosen = audit.sample(list(labels), _CLIPS_SAMPLED, lambda clip: clip.label)
        namings = list(_namings(audit, classifier, {clip: labels[clip] for clip in chosen}))
        if not namings:
            yield Finding("note", f"{classifier.name} has a class for no label that it can be played.")
        for label_id, named in sorted(grouped(namings, lambda pair: pair[1].label.id).items()):
            yield _finding(classifier, label_id, named)
        yield from _overstated(audit, classifier, namings)
        yield from sampled(len(chosen), len(labels), f"clips for {classifier.name}", chosen)


def _own_examples(audit: AuditContext) -> Iterator[Example]:
    corpus = audit.corpus
    if any(real_label(clip, corpus.own_labels) for clip in audit.audible):
        yield from corpus_examples(corpus, corpus.catalogue, corpus.name, among=audit.audible).read()


def _claims(audit: AuditContext, *, rechecked: bool) -> Iterator[Finding]:
    """What can be told with no classifier: whether the manifest has one behind each `recognised`."""
    stored = audit.corpus.manifest.get("classifiers", ()) if audit.corpus.manifest else ()
    vouched = {found["id"] for classifier in stored for found in classifier["classes"] if found["counts"]}
    claims = [(clip, e.id) for clip in audit.corpus.clips for e in clip.labels if e.evidence == "recognised"]
    if unfounded := [
        (clip, label_id) for clip, label_id in claims if audit.corpus.manifest and label_id not in vouched
    ]:
        labels = [label_id for _, label_id in unfounded]
        names = listed(labels)
        message = f"No classifier in the manifest is right on real {names}, yet clips claim `recognised`. Build again."
        yield Finding("error", message, ids(clip for clip, _ in unfounded), details=labels)
    elif claims and not rechecked:
        names = listed(classifier["name"] for classifier in stored) or "a classifier"
        message = f"{counted(len(claims), 'label')} rest on {names}, which was not run again. Pass it as --classifier."
        yield Finding("note", message, clips=ids(clip for clip, _ in claims))


def _labels(audit: AuditContext, clip: ClipRecord, classifier: Classifier) -> list[Label]:
    """A mix's style is heard in its dry take."""
    catalogue = audit.corpus.catalogue
    if audit.corpus.own_labels:
        labels = [e for e in clip.labels if clip.scene == CLEAN or e.dimension in SCENE_DIMENSIONS]
    else:
        labels = [Label(class_id(clip.label, catalogue), "declared")] if clip.label else []
    return [label for label in labels if label.id in classifier.classes and label.id in catalogue]


def _namings(audit: AuditContext, classifier: Classifier, labels: Mapping[ClipRecord, list[Label]]) -> Iterator[Named]:
    corpus = audit.corpus
    plain = {
        label for label in {clip.label for clip in audit.audible} if class_id(label or "", corpus.catalogue) == NEUTRAL
    }
    neutrals = {(clip.group, clip.voice): clip for clip in reversed(audit.audible) if clip.label in plain}

    def reference(clip: ClipRecord) -> list[ClipRecord]:
        found = corpus.reference(clip) or (None if corpus.own_labels else neutrals.get((clip.group, clip.voice)))
        return [found] if found in audit.audible else []

    for take, *others in audit.loaded([[clip, *reference(clip)] for clip in labels], classifier.name):
        for label in labels[take.clip]:
            compared = _stored(others[0]) if others else None
            if naming := name_label(classifier, label, corpus.catalogue[label.id], _stored(take), compared):
                yield take.clip, naming


def _stored(loaded: Loaded) -> Stored:
    return Stored(loaded.clip, loaded.audio, loaded.parts())


def _finding(classifier: Classifier, label_id: str, named: Sequence[Named]) -> Finding:
    """A warning if the label is recognised less than half as often as real recordings of it are, beyond chance."""
    real, played = classifier.accuracy.get(label_id), ids(clip for clip, _ in named)
    if real is None:
        fix = "Add `--classifier examples:DATASET` with some."
        message = f"{classifier.name} was tested on no real {label_id}, so its word does not count. {fix}"
        return Finding("note", message, clips=played)
    tested = (
        f"it is right on {real.accuracy:.0%} of {counted(real.named.total(), 'recording')} in {classifier.tested_on}"
    )
    if not real.counts:
        alarms = f"and names it for {real.false_alarms:.0%} of the others"
        message = f"The word of {classifier.name} does not count for {label_id}: {tested}, {alarms}."
        return Finding("note", message, clips=played)
    missed = [clip for clip, naming in named if not naming.recognised]
    share = f"{len(named) - len(missed):,} of {counted(len(named), 'clip')}"
    message = f"{classifier.name} recognised {share} labelled {label_id}; {tested}."
    others = Counter(naming.named for _, naming in named if naming.named != label_id)
    details = [f"{name} ({count:,})" for name, count in others.most_common()]
    if details:
        message += f" It named {listed(details, shown=3)}."
    is_rare = len(named) - len(missed) < real.accuracy / 2 * len(named)
    if is_rare and chance_of_at_least(len(missed), [1 - real.accuracy] * len(named)) <= _SIGNIFICANCE:
        return Finding("warning", f"{message} Listen to them.", ids(missed), details=details)
    return Finding("note", message, ids(missed), details=details, clips=() if missed else played)


def _overstated(audit: AuditContext, classifier: Classifier, namings: Sequence[Named]) -> Iterator[Finding]:
    """Only the very classifier that a clip cites can show its claim to be false."""
    stored = audit.corpus.manifest.get("classifiers", ()) if audit.corpus.manifest else ()
    names = [entry["name"] for entry in stored if entry["fingerprint"] == classifier.fingerprint]
    cited = (
        (clip, naming)
        for clip, naming in namings
        if any(f"recognised:{naming.label.id}:{name}" in clip.measurements for name in names)
    )
    if false := [clip for clip, naming in cited if naming.named != naming.label.id]:
        message = (
            f"{classifier.name} does not name the label of {counted(len(false), 'clip')} that cite it. Build again."
        )
        yield Finding("error", message, ids(false))

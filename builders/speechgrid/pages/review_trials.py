"""Which blind questions to ask about which clips, and in what order."""

from __future__ import annotations

import itertools
import math
import random
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from speechgrid.core.catalogue import Catalogue
from speechgrid.core.clips import ClipRecord, Label
from speechgrid.core.digests import digest
from speechgrid.core.errors import InputError, suggest
from speechgrid.core.records import strength
from speechgrid.corpora.corpus import Corpus
from speechgrid.pages.review_gender import gender_sample

_MAX_CHOICES = 6
_PADDED_CHOICES = 4
_ROUNDS_PER_BATCH = 6
_OTHER_LABELS = "label"
# These mean "compared with this speaker's usual delivery", so that is played too.
_RELATIVE = frozenset({"pitch", "pitch_range", "pace", "volume"})
# The catalogue's kinds of stress overlap, so a foil would be a second right answer.
_WITHOUT_FOILS = frozenset({"stress", _OTHER_LABELS})
# Where one of these is offered, it is the right answer for a plain take.
PLAIN_LABELS = frozenset({"pitch.medium", "pace.medium", "volume.normal", "emotion.neutral"})


@dataclass(frozen=True)
class Trial:
    """`label` is the right choice, if any. `usual_id` is the take to compare with. A control carries no choice."""

    clip_id: str
    dimension: str
    choices: tuple[str, ...]
    label: str | None
    usual_id: str | None


# A clip for each label of a question, and a control that has none of them.
Round = list[Trial]
Overlap = Callable[[str, str], bool]


def plan_batches(corpus: Corpus, only: Collection[str] = ()) -> list[list[Trial]]:
    """Batches of trials, weakest evidence first. Every listener gets the same batches, so answers pile up early."""
    carriers: dict[str, dict[str, list[tuple[ClipRecord, Label]]]] = defaultdict(lambda: defaultdict(list))
    for clip in corpus.clips:
        for label in labels_of(corpus, clip):
            carriers[dimension_of(corpus, label.id)][label.id].append((clip, label))
    if not carriers:
        raise InputError("no clip has a label to listen for. If the labels are in a column, name it with --label.")
    if unknown := sorted(set(only) - set(carriers)):
        hint = suggest(unknown[0], carriers)
        raise InputError(f"--only: no labels of {unknown[0]!r}.{hint} There are: {', '.join(sorted(carriers))}.")
    tiers: dict[tuple[bool, int], list[tuple[int, Round]]] = defaultdict(list)
    for dimension in sorted(set(only) or carriers):
        by_label = carriers[dimension]
        if dimension == "gender" and corpus.own_labels and not only:
            by_label = {label: gender_sample(corpus, pairs) for label, pairs in by_label.items()}
        overlap = _overlaps(corpus, by_label)
        for block in _blocks(by_label, overlap):
            question = _Question(corpus, dimension, _padded(block, dimension, corpus.catalogue, overlap))
            for tier, turn, trials in question.rounds([by_label[label] for label in block]):
                tiers[tier].append((turn, trials))
    batches = []
    for _, turns in sorted(tiers.items()):
        rounds = [trials for _, trials in sorted(turns, key=lambda each: each[0])]
        for start in range(0, len(rounds), _ROUNDS_PER_BATCH):
            batches.append(list(itertools.chain(*rounds[start : start + _ROUNDS_PER_BATCH])))
    return batches


def shuffled(batches: Sequence[Sequence[Trial]], rng: random.Random) -> list[Trial]:
    """Within a batch the order is the listener's own, so a trial's place says nothing of its label."""
    return [trial for batch in batches for trial in rng.sample(batch, len(batch))]


class _Question:
    """One fixed set of choices. All its clips get the same set, so the set says nothing of which label is right."""

    def __init__(self, corpus: Corpus, dimension: str, choices: tuple[str, ...]) -> None:
        self._corpus, self._dimension, self._choices = corpus, dimension, choices
        self._plain = next((choice for choice in choices if choice in PLAIN_LABELS), None)
        self._controls: set[str] = set()

    def rounds(
        self, carriers: Sequence[list[tuple[ClipRecord, Label]]]
    ) -> Iterator[tuple[tuple[bool, int], int, Round]]:
        """Each round with its tier and turn. A label that a clip shares with its reference is asked about last."""
        # If only some trials had a usual take, having one would hint at the answer.
        compared = self._dimension in _RELATIVE and all(self._usual(c) for each in carriers for c, _ in each)
        wants_controls = all(label.id != self._plain for each in carriers for _, label in each)
        for inherited in (False, True):
            queues = [sorted((p for p in each if self._inherits(*p) == inherited), key=_order) for each in carriers]
            for turn, drawn in enumerate(itertools.zip_longest(*queues)):
                members = [pair for pair in drawn if pair]
                asked: list[tuple[ClipRecord, str | None]] = [(clip, label.id) for clip, label in members]
                if wants_controls and (control := self._fresh_control([clip for clip, _ in members])):
                    asked.append((control, None))
                trials = [self._trial(clip, label_id, compared) for clip, label_id in asked]
                yield (inherited, min(strength(label.evidence) for _, label in members)), turn, trials

    def _trial(self, clip: ClipRecord, label_id: str | None, compared: bool) -> Trial:
        usual = self._usual(clip) if compared else None
        right, usual_id = label_id or self._plain, usual.id if usual else None
        return Trial(clip.id, self._dimension, self._choices, right, usual_id)

    def _inherits(self, clip: ClipRecord, label: Label) -> bool:
        reference = self._corpus.reference(clip)
        return bool(reference and label.id in {each.id for each in labels_of(self._corpus, reference)})

    def _usual(self, clip: ClipRecord) -> ClipRecord | None:
        """The nearest of the clip and its references that has no label of this dimension."""
        seen: set[str] = set()
        found: ClipRecord | None = clip
        while found and found.id not in seen:
            if all(dimension_of(self._corpus, label.id) != self._dimension for label in labels_of(self._corpus, found)):
                return found
            seen.add(found.id)
            found = self._corpus.reference(found)
        return None

    def _fresh_control(self, clips: Sequence[ClipRecord]) -> ClipRecord | None:
        for control in filter(None, map(self._usual, clips)):
            if control.id not in self._controls:
                self._controls.add(control.id)
                return control
        return None


def labels_of(corpus: Corpus, clip: ClipRecord) -> Sequence[Label]:
    if corpus.own_labels:
        return clip.labels
    return [Label(clip.label, "declared", "none")] if clip.label else []


def dimension_of(corpus: Corpus, label_id: str) -> str:
    return label_id.partition(".")[0] if corpus.own_labels or label_id in corpus.catalogue else _OTHER_LABELS


def _order(pair: tuple[ClipRecord, Label]) -> tuple[int, str]:
    return strength(pair[1].evidence), digest(pair[0].id)


def _overlaps(corpus: Corpus, carriers: Mapping[str, list[tuple[ClipRecord, Label]]]) -> Overlap:
    """Could two labels both be right? So they can if a clip has both, or as `very_high` is also `high`."""
    clips = (clip for each in carriers.values() for clip, _ in each)
    together = {(a.id, b.id) for clip in clips for a, b in itertools.permutations(labels_of(corpus, clip), 2)}

    def overlap(one: str, other: str) -> bool:
        words, others = (set(label.split(".", 1)[-1].split("_")) for label in (one, other))
        return words <= others or others <= words or (one, other) in together

    return overlap


def _blocks(labels: Collection[str], overlap: Overlap) -> list[list[str]]:
    blocks: list[list[str]] = [[] for _ in range(math.ceil(len(labels) / _MAX_CHOICES))]
    for label in sorted(labels):
        fitting = [b for b in blocks if len(b) < _MAX_CHOICES and not any(overlap(label, other) for other in b)]
        if fitting:
            min(fitting, key=len).append(label)
        else:
            blocks.append([label])
    return blocks


def _padded(block: Sequence[str], dimension: str, catalogue: Catalogue, overlap: Overlap) -> tuple[str, ...]:
    """With foils from the catalogue, a listener must recognise the rain, not merely hear that there is a noise."""
    choices = list(block)
    for foil in () if dimension in _WITHOUT_FOILS else catalogue:
        fits = foil.dimension == dimension and not any(overlap(foil.id, choice) for choice in choices)
        if fits and len(choices) < _PADDED_CHOICES:
            choices.append(foil.id)
    return tuple(sorted(choices))

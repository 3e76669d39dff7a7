"""What a review's answers say, for the curator: by label, by listener, and where every other answer went."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from speechgrid.checks.listening import Hearing, Panel
from speechgrid.core.messages import aligned, counted
from speechgrid.corpora.corpus import Corpus
from speechgrid.inputs.verdicts import Verdict
from speechgrid.pages.review_trials import PLAIN_LABELS, dimension_of, labels_of

_ON_LABELS, _ON_CONTROLS = "on labels", "on controls"
_REPLACED = "changed later"
_NOT_ASKED = "on other dimensions"
_GONE = "on audio or labels that the dataset no longer has"


@dataclass
class _Listener:
    name: str
    uses: Counter[str] = field(default_factory=Counter)
    agreed: int = 0
    failed_controls: int = 0


class Results:
    """Covers every label of the corpus, as the next build does, whether or not a review would ask about it today."""

    def __init__(
        self, corpus: Corpus, checksums: Mapping[str, str], verdicts: Sequence[Verdict], only: Collection[str] = ()
    ) -> None:
        self._corpus, self._only, self._panel = corpus, only, Panel(verdicts)
        self._carried: dict[str, set[str]] = defaultdict(set)
        self._labels: set[str] = set()
        self.hearings: dict[str, list[tuple[str, Hearing]]] = defaultdict(list)
        for clip in corpus.clips:
            labels, checksum = {label.id for label in labels_of(corpus, clip)}, checksums.get(clip.id, "")
            self._labels |= labels
            self._carried[checksum] |= labels
            for label in filter(self._is_asked, labels):
                if hearing := self._panel.hearing(checksum, label):
                    self.hearings[label].append((clip.id, hearing))
        self._listeners: dict[str, _Listener] = {}
        for verdict in verdicts:
            self._count(verdict, self._listeners.setdefault(verdict.person, _Listener(verdict.listener)))

    def lines(self) -> Iterator[str]:
        """Nothing if there are no answers."""
        sections = [self._by_label(), self._contradicted(), self._by_listener(), self._totals()]
        for at, section in enumerate(filter(None, sections)):
            yield from [""] * bool(at) + section

    def _is_asked(self, label: str) -> bool:
        return not self._only or dimension_of(self._corpus, label) in self._only

    def _count(self, verdict: Verdict, listener: _Listener) -> None:
        use = self._use(verdict)
        listener.uses[use] += 1
        if use == _ON_LABELS:
            listener.agreed += verdict.answer in self._carried[verdict.pcm_sha256]
        elif use == _ON_CONTROLS:
            # A foil, such as `age.adult`, may well be true of a control.
            listener.failed_controls += verdict.answer in self._labels and verdict.answer not in PLAIN_LABELS

    def _use(self, verdict: Verdict) -> str:
        if not any(map(self._is_asked, verdict.choices)):
            return _NOT_ASKED
        if verdict.pcm_sha256 not in self._carried:
            return _GONE
        own = self._carried[verdict.pcm_sha256].intersection(verdict.choices)
        if not own and verdict.label is not None and verdict.label not in PLAIN_LABELS:
            return _GONE
        counting = (last for label in own or verdict.choices for last in self._panel.answers(verdict.pcm_sha256, label))
        if not any(last is verdict for last in counting):
            return _REPLACED
        return _ON_LABELS if own else _ON_CONTROLS

    def _by_label(self) -> list[str]:
        rows = []
        for label, heard in sorted(self.hearings.items()):
            answers = sum(hearing.listeners for _, hearing in heard)
            agreement = sum(hearing.agreed for _, hearing in heard) / answers
            outcomes = [hearing.outcome for _, hearing in heard]
            counts = [str(outcomes.count(outcome)) for outcome in ("listened", "contradicted")]
            rows.append([label, str(len(heard)), str(answers), f"{agreement:.0%}", *counts])
        return aligned([["label", "clips", "answers", "agreement", "listened", "contradicted"], *rows]) if rows else []

    def _contradicted(self) -> list[str]:
        heard = (each for _, of_label in sorted(self.hearings.items()) for each in of_label)
        return [f"{clip_id}: {hearing}" for clip_id, hearing in heard if hearing.outcome == "contradicted"]

    def _by_listener(self) -> list[str]:
        rows = []
        for _, each in sorted(self._listeners.items()):
            answers, controls = each.uses[_ON_LABELS], each.uses[_ON_CONTROLS]
            if answers or controls:
                agreement = f"{each.agreed / answers:.0%}" if answers else "-"
                rows.append([each.name, str(answers), agreement, str(controls), str(each.failed_controls)])
        return aligned([["listener", "answers", "agreement", "controls", "failed controls"], *rows]) if rows else []

    def _totals(self) -> list[str]:
        uses = sum((each.uses for each in self._listeners.values()), Counter[str]())
        if not uses:
            return []
        parts = [
            f"{uses[use]:,} {use}" for use in (_ON_LABELS, _ON_CONTROLS, _REPLACED, _NOT_ASKED, _GONE) if uses[use]
        ]
        lines = [
            f"{counted(uses.total(), 'answer')} by {counted(len(self._listeners), 'listener')}: {', '.join(parts)}."
        ]
        if uses[_ON_CONTROLS]:
            lines.append(
                "A control has none of the labels offered. To fail it is to pick a label that other clips have."
            )
        return lines

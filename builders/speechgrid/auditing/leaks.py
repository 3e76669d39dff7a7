"""Tests every label against a figure or a set of tokens, and words what comes of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from speechgrid.auditing.context import AuditContext
from speechgrid.auditing.findings import WORST_FIRST, Finding, Severity
from speechgrid.auditing.significance import Separation, group_numbers, representatives, separation
from speechgrid.core.clips import ClipRecord
from speechgrid.core.digests import derive_seed
from speechgrid.core.messages import listed
from speechgrid.core.shortcuts import Mask, naive_bayes_scores, token_matrix, token_shares
from speechgrid.core.values import grouped

MOST_LABELS = 200
_LEAST_GROUPS_WITH_A_TOKEN = 2
_VERBS = {"error": "gives away", "warning": "hints at", "note": "perfectly separates"}


@dataclass(frozen=True)
class LeakTest:
    """One label against one clue. It counts as `weight` of the rule's tests, and is the best of its own `tries`.

    It does not `matter` if the difference is trifling, and is `expected` if the label is defined by that difference.
    """

    clue: str
    label: str
    detail: str
    result: Separation
    pool: Pool
    weight: float = 1.0
    tries: float = 1.0
    matters: bool = True
    expected: bool = False


class Pool:
    """Clips that may fairly be compared, in a seeded order. Of a `marginal` label, most groups are elsewhere."""

    def __init__(
        self,
        clips: Iterable[ClipRecord],
        classes: Callable[[ClipRecord], Collection[str]],
        group: Callable[[ClipRecord], str],
        copies: bool,
    ) -> None:
        self._copies = copies
        self.clips = sorted(clips, key=lambda clip: derive_seed("audit", clip.id))
        self.groups = group_numbers([group(clip) for clip in self.clips])
        commonest = Counter(label for clip in self.clips for label in classes(clip)).most_common(MOST_LABELS)
        self.labels: dict[str, Mask] = {label: np.zeros(len(self.clips), bool) for label, _ in sorted(commonest)}
        for index, clip in enumerate(self.clips):
            for label in self.labels.keys() & set(classes(clip)):
                self.labels[label][index] = True
        self.marginal: set[str] = set()
        # Of two labels, each is the other's rest: that is one test, seen from both sides.
        masks = list(self.labels.values())
        self.weight = 0.5 if len(masks) == 2 and (masks[0] ^ masks[1]).all() else 1.0

    def figure_tests(
        self, clue: str, figure: Callable[[ClipRecord], float], form: str, least_gap: float
    ) -> Iterator[LeakTest]:
        """A difference under `least_gap` is too small to matter, however regular it is."""
        values = np.array([figure(clip) for clip in self.clips], dtype=np.float64)
        for label, has in self.labels.items():
            if result := separation(values, has, self.groups, copies=self._copies):
                own = np.median(values[has])
                detail = f"median {form.format(own)} against {form.format(np.median(values[~has]))}"
                matters = bool(np.median(np.abs(values[~has] - own)) >= least_gap)
                yield LeakTest(clue, label, detail, result, self, self.weight, matters=matters)

    def kind_tests(self, clue: str, kind: Callable[[ClipRecord], str]) -> Iterator[LeakTest]:
        """Each label is tried against the kind that it has more of than the rest do."""
        kinds, which = np.unique([kind(clip) for clip in self.clips], return_inverse=True)
        for label, has in self.labels.items():
            if len(kinds) > 1 and not has.all():
                own, rest = (np.bincount(which[side], minlength=len(kinds)) / side.sum() for side in (has, ~has))
                best = int(np.argmax(own - rest))
                # Kinds that never meet across the label's border give it away, however many there are.
                values = own[which] > 0 if not (own * rest).any() else which == best
                shown = listed(kinds[np.unique(which[values])])
                detail = f"{shown} in {values[has].mean():.0%} against {values[~has].mean():.0%}"
                tries = len(kinds) / 2 if values.sum() == (which == best).sum() else 2.0 ** min(len(kinds) - 2, 500)
                if result := separation(values.astype(np.float64), has, self.groups, copies=self._copies):
                    yield LeakTest(clue, label, detail, result, self, self.weight, tries)

    def token_tests(self, clue: str, tokens: Callable[[ClipRecord], Iterable[str]]) -> Iterator[LeakTest]:
        """The most telling token, and all of them as learnt on one half of the groups and tried on the other."""
        names, matrix = self._token_matrix(tokens)
        halves = self.groups % 2 == 0
        for label, has in self.labels.items():
            if has.all() or not names:
                continue
            chosen = np.zeros(len(has), bool)
            chosen[representatives(has, self.groups)] = True
            best = int(np.argmax(token_shares(matrix, chosen & has) - token_shares(matrix, chosen & ~has)))
            values = matrix[:, [best]].toarray().ravel()
            if result := separation(values, has, self.groups, copies=self._copies):
                detail = f"{names[best]!r} in {values[has].mean():.0%} against {values[~has].mean():.0%}"
                yield LeakTest(clue, label, detail, result, self, self.weight, max(1, len(names) / 2))
            for held_out in (halves, ~halves):
                scores = naive_bayes_scores(matrix, chosen & has & ~held_out, chosen & ~has & ~held_out)[held_out]
                result = (
                    separation(scores, has[held_out], self.groups[held_out], copies=self._copies)
                    if held_out.any()
                    else None
                )
                if result:
                    right_way = scores[has[held_out]].mean() > scores[~has[held_out]].mean()
                    matters = bool(right_way and result.p_clips < 1e-3)
                    yield LeakTest(clue, label, "on held-out clips", result, self, self.weight, matters=matters)

    def _token_matrix(self, tokens: Callable[[ClipRecord], Iterable[str]]) -> tuple[list[str], sparse.csr_array]:
        names, matrix = token_matrix(map(tokens, self.clips))
        membership = sparse.csr_array((np.ones(len(self.clips)), (self.groups, np.arange(len(self.clips)))))
        kept = np.flatnonzero(((membership @ matrix) > 0).sum(axis=0) >= _LEAST_GROUPS_WITH_A_TOKEN)
        return [names[number] for number in kept], matrix[:, kept]


def independent_unit(audit: AuditContext) -> Callable[[ClipRecord], str]:
    """In our own datasets one script's takes are all related, whoever speaks them."""
    by_script = audit.corpus.own_labels and not audit.corpus.grouped_by
    return lambda clip: clip.script_id if by_script else clip.group


def leak_findings(
    tests: Sequence[LeakTest], fix: str, notable_auc: float = 0.7, serious_auc: float = 0.9
) -> Iterator[Finding]:
    """One finding for each clue and severity, with each label's strongest test."""
    comparisons = max(1, sum(test.weight for test in tests))
    graded = [(severity, t) for t in tests if (severity := _severity(t, comparisons, notable_auc, serious_auc))]
    graded.sort(key=lambda each: (WORST_FIRST.index(each[0]), -each[1].result.auc))
    strongest = [own[0] for own in grouped(graded, lambda each: (each[1].clue, each[1].label)).values()]
    for (clue, severity), found in grouped(strongest, lambda each: (each[1].clue, each[0])).items():
        shown = [test for _, test in found]
        details = [_described(test) for test in shown]
        p = max(min(t.result.p, t.result.p_within) * comparisons * t.tries for t in shown)
        doubt = (
            "Too few groups are independent to rule out luck." if severity == "note" else f"p ≤ {max(p, 1e-12):.1g}."
        )
        rows = sorted({t.pool.clips[index].id for t in shown for index in np.flatnonzero(t.pool.labels[t.label])})
        message = f"{clue} alone {_VERBS[severity]} {listed(details, '; ')}. {doubt} {fix}"
        yield Finding(severity, message, rows, details=details)


def _severity(test: LeakTest, comparisons: float, notable_auc: float, serious_auc: float) -> Severity | None:
    severity = test.result.severity(comparisons * test.tries, notable_auc, serious_auc) if test.matters else None
    if test.label in test.pool.marginal:
        return "warning" if severity == "error" else None
    return "warning" if test.expected and severity == "error" else severity


def _described(test: LeakTest) -> str:
    among = f" among {len(test.pool.clips):,} like clips" * (test.label in test.pool.marginal)
    return f"{test.label}{among} (AUC {test.result.auc:.2f}; {test.detail})"

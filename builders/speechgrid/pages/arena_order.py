"""Which two replies a listener is given next. The choice rests on the votes so far, so stopping early is fair."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

Pair = tuple[str, str]

# Strict turns would let a listener who knew one trial's sides tell the next.
_MAX_SIDE_LEAD = 2


class Matchup(NamedTuple):
    """One row, with the systems that are played as A and as B."""

    row_id: str
    first: str
    second: str

    @property
    def pair(self) -> Pair:
        return min(self.first, self.second), max(self.first, self.second)

    @property
    def unordered(self) -> Matchup:
        return Matchup(self.row_id, *self.pair)


def next_matchup(
    rows: Mapping[Pair, Collection[str]],
    scripts: Mapping[str, str],
    own: Sequence[Matchup],
    everyones: Sequence[Matchup],
    skipped: Collection[Matchup],
    rng: random.Random,
) -> Matchup | None:
    """The pair, and then the script, that this listener has had least. Next come those with the fewest votes in all.

    `rows` has the ids that each pair of systems replied to, and `scripts` each row's script. None if all are done.
    """
    had = {matchup.unordered for matchup in (*own, *skipped)}
    own_pairs, all_pairs = Counter(m.pair for m in own), Counter(m.pair for m in everyones)
    for pair in sorted(rows, key=lambda pair: (own_pairs[pair], all_pairs[pair], rng.random())):
        if waiting := [row_id for row_id in rows[pair] if (row_id, *pair) not in had]:
            break
    else:
        return None
    own_scripts, own_rows = Counter(scripts[m.row_id] for m in had), Counter(m.row_id for m in had)
    voted = [matchup.row_id for matchup in everyones if matchup.pair == pair]
    pair_scripts, pair_rows = Counter(scripts[row_id] for row_id in voted), Counter(voted)
    # A script is drawn before its row, or those with many rows would come first.
    draws = {script: rng.random() for script in dict.fromkeys(scripts[row_id] for row_id in waiting)}

    def turn(row_id: str) -> tuple[float, ...]:
        script = scripts[row_id]
        return own_scripts[script], pair_scripts[script], draws[script], own_rows[row_id], pair_rows[row_id]

    rng.shuffle(waiting)
    lead = sum(1 if matchup.first == pair[0] else -1 for matchup in own if matchup.pair == pair)
    swapped = lead > 0 if abs(lead) >= _MAX_SIDE_LEAD else rng.random() < 0.5
    return Matchup(min(waiting, key=turn), *(pair[::-1] if swapped else pair))

"""The order in which `--limit` takes a config's rows. It does not depend on the limit, so samples nest."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import TypeVar

from speechgrid.core.digests import digest
from speechgrid.core.values import Row, grouped

Item = TypeVar("Item")


def sampling_order(rows: Sequence[Row], kind: str, seed: int) -> list[str]:
    """The ids. Tasks take turns, as do the scripts of a task, and each turn takes one group.

    A group's rows have the same words and different answers, so only a whole one keeps chance balanced. Rows to
    transcribe share their answer, and go one by one.
    """

    def shuffled(items: Iterable[Item], key: Callable[[Item], Hashable]) -> list[list[Item]]:
        parts = grouped(items, key)
        return [parts[name] for name in sorted(parts, key=lambda name: digest(seed, name))]

    rows = sorted(rows, key=lambda row: digest(seed, row["id"]))
    plain = _plain_readings(rows)
    plain_ids = set(plain.values())
    groups = shuffled(rows, lambda row: row["id" if kind in ("transcription", "clip") else "group_id"])
    # A plain reading comes in with the first request that needs it, and so takes no turn before that.
    groups.sort(key=lambda group: all(row["id"] in plain_ids for row in group))
    tasks = [
        in_turns(shuffled(own, lambda group: (group[0].get("task"), group[0]["script_id"])))
        for own in shuffled(groups, lambda group: group[0].get("task"))
    ]
    order: dict[str, None] = {}
    for group in in_turns(tasks):
        for row in in_turns(grouped(group, lambda row: row.get("answer")).values()):
            if kind != "clip" and row.get("requested") and (reading := plain.get(_sentence(row))):
                order[reading] = None
            order[row["id"]] = None
    return list(order)


def in_turns(sources: Iterable[Iterable[Item]]) -> Iterator[Item]:
    """The first item of each source, then the second of each, and so on."""
    return (item for turn in zip_longest(*sources) for item in turn if item is not None)


def _sentence(row: Row) -> tuple[str, str]:
    return row["script_id"], row["language"]


def _plain_readings(rows: Sequence[Row]) -> dict[tuple[str, str], str]:
    """For each sentence that has requests, a row that requests nothing. Compliance is measured against its reply."""
    requested = {_sentence(row) for row in rows if row.get("requested")}
    return {_sentence(row): row["id"] for row in rows if not row.get("requested") and _sentence(row) in requested}

"""Runs calls side by side, holding no more of them in memory than are under way."""

from __future__ import annotations

import queue
import threading
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def as_finished(function: Callable[[Item], Result], items: Iterable[Item], jobs: int) -> Iterator[Result]:
    """After an error nothing more is started, and it is raised once the calls under way have given their results.

    One job stays in the caller's thread. More are daemons, since an executor's threads would make Ctrl+C wait.
    """
    if jobs == 1:
        yield from map(function, items)
        return
    finished: queue.SimpleQueue[tuple[Result] | BaseException] = queue.SimpleQueue()

    def call(item: Item) -> None:
        try:
            finished.put((function(item),))
        except BaseException as error:
            finished.put(error)

    waiting, running, errors = iter(items), 0, list[BaseException]()
    while True:
        for item in islice(waiting, 0 if errors else jobs - running):
            threading.Thread(target=call, args=(item,), daemon=True).start()
            running += 1
        if not running:
            break
        outcome, running = finished.get(), running - 1
        if isinstance(outcome, BaseException):
            errors.append(outcome)
        else:
            yield outcome[0]
    if errors:
        raise errors[0]

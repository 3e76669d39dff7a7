"""Where jobs run: in this process, in a pool of processes, or on a Dask cluster. The jobs are the same."""

from __future__ import annotations

import contextlib
import functools
import gc
import itertools
import logging
import math
import multiprocessing
import os
import pkgutil
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Executor, wait
from pathlib import Path
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController

from speechgrid.core.errors import BuildError, InputError, ServiceError

Job = TypeVar("Job")
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_WORKER_BYTES = 3 * 2**30  # Kokoro and Whisper take two, and the rest of the machine needs some.
_MAX_FORKED_BYTES = 2**29
_FORK_SAFE_THREAD = "jemalloc_bg_thd"  # Of Arrow's allocator, which prepares itself for a fork.
_QUEUED_PER_WORKER = 8
_CONNECT_TIMEOUT_S = 10
_RESUME = "Finished work is cached: run the command again to resume"

# Praat's random state belongs to the process, so a worker with several threads must still run one job at a time.
_ONE_JOB_AT_A_TIME = threading.Lock()


def default_jobs() -> int:
    """One a core, as far as memory allows: a laptop may have sixteen cores and memory for five workers."""
    import psutil
    from loky import cpu_count

    return max(1, min(cpu_count(), psutil.virtual_memory().total // _WORKER_BYTES))


@functools.cache
def _load(stage: str) -> tuple[Callable[[Any, Any], None], ThreadpoolController]:
    """The stage's function, and the thread pools of the libraries that it has brought in."""
    return pkgutil.resolve_name(stage), ThreadpoolController()


def _run(stage: str, context: object, jobs: Sequence[Any]) -> None:
    with _ONE_JOB_AT_A_TIME:
        function, thread_pools = _load(stage)
        # The number of threads can change how sums round, and with that the samples.
        with thread_pools.limit(limits=1):
            for job in jobs:
                function(context, job)


def _start_worker(parent_pid: int) -> None:
    from loky import process_executor

    def exit_when_orphaned() -> None:
        while os.getppid() == parent_pid:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C.
    os.environ.update(_ONE_THREAD)  # A forked worker has its parent's.
    # loky takes a worker that has loaded another model for a leak, and would restart it.
    process_executor._MAX_MEMORY_LEAK_SIZE = math.inf
    gc.freeze()  # A collection would copy every page that is shared with the parent.
    threading.Thread(target=exit_when_orphaned, daemon=True).start()


class Workers:
    """`meanwhile` is called whenever jobs have been handed out and this process would only wait."""

    def __init__(self, count: int, scheduler: str | None, meanwhile: Callable[[], None]) -> None:
        self._count, self._scheduler, self._meanwhile = count, scheduler, meanwhile
        self._executor: Executor | None = None
        self._client: Any = None

    @property
    def are_elsewhere(self) -> bool:
        """Whether jobs run in other processes than this one."""
        return bool(self._scheduler) or self._count > 1

    @contextlib.contextmanager
    def started(self, batches: int | None = None) -> Iterator[None]:
        """No more processes are started than there are batches for, if that is known, and none outlives the block."""
        self._executor = self._client = None  # Those of an earlier block are closed.
        with contextlib.ExitStack() as stack:
            if batches != 0 and self._scheduler:
                self._client = stack.enter_context(_connect(self._scheduler))
                self._executor = self._client.get_executor(pure=False)
            elif batches != 0 and self._count > 1:
                self._executor = stack.enter_context(_pool(min(self._count, batches or self._count)))
            yield

    def run(self, stage: str, context: object, batches: Iterable[Sequence[Job]]) -> Iterator[Sequence[Job]]:
        """Calls the function `stage` with the context and each job, and yields each batch as it is done.

        Results go to the cache, so no audio comes back through here. Only a few batches are read ahead.
        """
        if self._executor is None:
            for batch in batches:
                _run(stage, context, batch)
                yield batch
            return
        waiting = iter(batches)
        running: dict[Any, Sequence[Job]] = {}
        try:
            while True:
                for batch in itertools.islice(waiting, max(0, _QUEUED_PER_WORKER * self._size() - len(running))):
                    running[self._executor.submit(_run, stage, context, batch)] = batch
                if not running:
                    return
                self._meanwhile()
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    future.result()
                    yield running.pop(future)
        except BrokenExecutor as error:
            raise BuildError(
                f"A worker was killed, perhaps for lack of memory. {_RESUME}, with fewer --jobs if memory is short."
            ) from error

    def _size(self) -> int:
        return max(self._count, len(self._client.nthreads())) if self._client else self._count


def _can_fork() -> bool:
    """A forked worker has this process's imports, and so starts a second or two sooner.

    It would hang on a lock that another thread holds, such as a notebook's or a GPU driver's. It would also keep a
    copy of a large plan.
    """
    import psutil

    if sys.platform != "linux" or multiprocessing.parent_process():
        return False
    try:
        names = [(task / "comm").read_text().strip() for task in Path("/proc/self/task").iterdir()]
    except OSError:
        return False
    is_alone = sum(name != _FORK_SAFE_THREAD for name in names) == 1
    return is_alone and psutil.Process().memory_info().rss <= _MAX_FORKED_BYTES


@contextlib.contextmanager
def _pool(count: int) -> Iterator[Executor]:
    # Unlike the standard pool, loky does not import the caller's script again, so `build` needs no main guard.
    from loky import ProcessPoolExecutor

    context = multiprocessing.get_context("fork") if _can_fork() else None
    pool = ProcessPoolExecutor(
        count, context=context, initializer=_start_worker, initargs=(os.getpid(),), env=_ONE_THREAD
    )
    try:
        pool.submit(int)  # Starts the workers now, before a progress bar starts a thread.
        yield pool
    finally:
        pool.shutdown(kill_workers=True)


@contextlib.contextmanager
def _connect(scheduler: str) -> Iterator[Any]:
    try:
        from distributed import Client, KilledWorker
        from distributed.client import ClosedClientError
        from distributed.comm import CommClosedError
    except ImportError as error:
        raise InputError('--scheduler needs Dask. In the checkout, run: pip install ".[dask]"') from error
    try:
        client = Client(scheduler, timeout=_CONNECT_TIMEOUT_S, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ServiceError(f"No Dask scheduler answers at {scheduler}: {error}") from error
    # Dask logs a traceback for each fault that is explained below.
    log = logging.getLogger("distributed.client")
    level = log.level
    log.setLevel(logging.CRITICAL)
    try:
        with client:
            yield client
    except KilledWorker as error:
        raise BuildError(f"One job killed several workers, perhaps for lack of memory. {_RESUME}.") from error
    except (CancelledError, ClosedClientError, CommClosedError) as error:
        raise ServiceError(f"The Dask scheduler at {scheduler} has gone. {_RESUME}.") from error
    finally:
        log.setLevel(level)

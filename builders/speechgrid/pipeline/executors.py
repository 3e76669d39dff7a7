"""Where jobs run: in this process, in a pool of processes, or on a Dask cluster. The jobs are the same."""

from __future__ import annotations

import contextlib
import functools
import itertools
import logging
import os
import pkgutil
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Executor, wait
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController

from speechgrid.core.errors import BuildError, InputError, ServiceError
from speechgrid.pipeline.jobs import BuildContext

Job = TypeVar("Job")
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
# loky takes a worker that has loaded another model for a leak, and would restart it.
_WORKER_ENVIRONMENT = {**_ONE_THREAD, "LOKY_MAX_MEMORY_LEAK_SIZE": "1e12"}
_WORKER_BYTES = 3 * 2**30  # Kokoro and Whisper take two, and the rest of the machine needs some.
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
def _load(stage: str) -> tuple[Callable[[BuildContext, Any], None], ThreadpoolController]:
    """The stage's function, and the thread pools of the libraries that it has brought in."""
    return pkgutil.resolve_name(stage), ThreadpoolController()


def _run(stage: str, context: BuildContext, jobs: Sequence[Any]) -> None:
    with _ONE_JOB_AT_A_TIME:
        function, thread_pools = _load(stage)
        # The number of threads can change how sums round, and with that the samples.
        with thread_pools.limit(limits=1):
            for job in jobs:
                function(context, job)


def _start_worker(parent_pid: int) -> None:
    def exit_when_orphaned() -> None:
        while os.getppid() == parent_pid:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C.
    threading.Thread(target=exit_when_orphaned, daemon=True).start()


class Workers:
    """`meanwhile` is called whenever jobs have been handed out and this process would only wait."""

    def __init__(self, context: BuildContext, count: int, scheduler: str | None, meanwhile: Callable[[], None]) -> None:
        self.context = context
        self._count, self._scheduler, self._meanwhile = count, scheduler, meanwhile
        self._executor: Executor | None = None
        self._client: Any = None

    @contextlib.contextmanager
    def started(self, batches: int) -> Iterator[None]:
        """No more processes are started than there are batches for, and none outlives the block."""
        self._executor = self._client = None  # Those of an earlier block are closed.
        with contextlib.ExitStack() as stack:
            if batches and self._scheduler:
                self._client = stack.enter_context(_connect(self._scheduler))
                self._executor = self._client.get_executor(pure=False)
            elif batches and self._count > 1:
                self._executor = stack.enter_context(_pool(min(self._count, batches)))
            yield

    def run(self, stage: str, batches: Sequence[Sequence[Job]]) -> Iterator[Sequence[Job]]:
        """Yields each batch as it is done. Results go to the cache, so no audio comes back through here."""
        if self._executor is None:
            for batch in batches:
                _run(stage, self.context, batch)
                yield batch
            return
        waiting = iter(batches)
        running: dict[Any, Sequence[Job]] = {}
        try:
            while True:
                for batch in itertools.islice(waiting, max(0, _QUEUED_PER_WORKER * self._size() - len(running))):
                    running[self._executor.submit(_run, stage, self.context, batch)] = batch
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


@contextlib.contextmanager
def _pool(count: int) -> Iterator[Executor]:
    # Unlike the standard pool, loky does not import the caller's script again, so `build` needs no main guard.
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(count, initializer=_start_worker, initargs=(os.getpid(),), env=_WORKER_ENVIRONMENT)
    try:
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

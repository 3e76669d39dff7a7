"""The time and the memory that a command takes."""

from __future__ import annotations

import contextlib
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass

import click
import psutil


@dataclass(frozen=True)
class Cost:
    """`peak_mb` is the largest resident memory of all its processes together."""

    seconds: float
    peak_mb: float


def measure(name: str, *command: object) -> Cost:
    with tempfile.TemporaryFile("w+") as log:
        started_s, peak_bytes = time.perf_counter(), 0
        environment = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        process = psutil.Popen([str(word) for word in command], stdout=log, stderr=log, env=environment)
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                peak_bytes = max(peak_bytes, sum(p.memory_info().rss for p in (process, *process.children(True))))
            with contextlib.suppress(psutil.TimeoutExpired, subprocess.TimeoutExpired):
                process.wait(0.25)
        cost = Cost(time.perf_counter() - started_s, peak_bytes / 1e6)
        if process.returncode:
            log.seek(0)
            raise click.ClickException(f"{name} failed:\n{log.read()[-2000:]}")
    click.echo(f"{name}: {cost.seconds:.1f} s, {cost.peak_mb:.0f} MB", err=True)
    return cost

"""The time and the memory that a command takes."""

from __future__ import annotations

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import click
import psutil

from speechgrid.core.paths import cache_dir

COMMAND = Path(sys.executable).with_name("build-dataset")


@dataclass(frozen=True)
class Cost:
    """`peak_mb` is the largest resident memory of all its processes together. `main_` figures leave out workers."""

    seconds: float
    peak_mb: float
    main_cpu_s: float
    main_peak_mb: float


def measure(name: str, *command: object) -> Cost:
    with tempfile.TemporaryFile("w+") as log:
        started_s, peak_bytes, main_peak_bytes, main_cpu_s = time.perf_counter(), 0, 0, 0.0
        environment = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        process = psutil.Popen([str(word) for word in command], stdout=log, stderr=log, env=environment)
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                own_bytes, *others = (each.memory_info().rss for each in (process, *process.children(True)))
                peak_bytes, main_peak_bytes = max(peak_bytes, own_bytes + sum(others)), max(main_peak_bytes, own_bytes)
                main_cpu_s = sum(process.cpu_times()[:2])
            with contextlib.suppress(psutil.TimeoutExpired, subprocess.TimeoutExpired):
                process.wait(0.1)
        cost = Cost(time.perf_counter() - started_s, peak_bytes / 1e6, main_cpu_s, main_peak_bytes / 1e6)
        if process.returncode:
            log.seek(0)
            raise click.ClickException(f"{name} failed:\n{log.read()[-2000:]}")
    click.echo(f"{name}: {cost.seconds:.1f} s, {cost.peak_mb:.0f} MB", err=True)
    return cost


def fresh_cache(cache: Path) -> Path:
    """With nothing in it but the models."""
    cache.mkdir()
    (cache_dir() / "models").mkdir(parents=True, exist_ok=True)
    (cache / "models").symlink_to(cache_dir() / "models")
    return cache

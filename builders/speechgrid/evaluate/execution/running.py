"""Runs a program against its tests in a process of its own, with limits. This is no sandbox."""

from __future__ import annotations

import contextlib
import json
import math
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

TIME_S = 10.0
MEMORY_BYTES = 2 << 30
FILE_BYTES = 16 << 20

_CHILD = Path(__file__).with_name("child.py")
_POLL_S = 0.005
_NEEDED_TO_START = ("SYSTEMROOT", "LD_LIBRARY_PATH")


def run_tests(statements: Sequence[str], tests: str, time_s: float = TIME_S) -> str | None:
    """Why the program failed, or None if it passed. Its exit status is ignored, as the program can choose that."""
    # The limit on processor time ends a loop even if this process is killed first.
    limits = {"RLIMIT_AS": MEMORY_BYTES, "RLIMIT_FSIZE": FILE_BYTES, "RLIMIT_CPU": math.ceil(time_s) + 1}
    job = {"statements": statements, "tests": tests, "time_s": time_s, "limits": limits | {"RLIMIT_CORE": 0}}
    with tempfile.TemporaryDirectory(prefix="speechgrid-code-", ignore_cleanup_errors=True) as name:
        job_file, outcome_file, home = (Path(name, each).resolve() for each in ("job.json", "outcome.json", "home"))
        job_file.write_text(json.dumps(job))
        home.mkdir()
        process = subprocess.Popen(
            [sys.executable, "-P", _CHILD, job_file, outcome_file],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            cwd=home,
            env=_environment(home),
            start_new_session=True,
        )
        try:
            deadline = time.monotonic() + time_s
            while not outcome_file.exists():
                if process.poll() is not None:
                    return f"exits with status {process.returncode} before the tests end"
                if time.monotonic() > deadline:
                    return f"takes over {time_s:g} s"
                time.sleep(_POLL_S)
            return json.loads(outcome_file.read_bytes()) or None
        finally:
            _end(process)


def _environment(home: Path) -> dict[str, str]:
    """None of the user's keys. Each thread of a numerical library would take a share of the memory limit."""
    return {
        **{name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ},
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), str(home)),
        **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "PYTHONUTF8"), "1"),
        "PATH": os.defpath,
        "PYTHONHASHSEED": "0",
    }


def _end(process: subprocess.Popen[bytes]) -> None:
    """Its descendants may have left its process group, and the group may hold some whose parents have ended."""
    import psutil

    descendants = []
    if process.poll() is None:
        with contextlib.suppress(psutil.Error):
            descendants = psutil.Process(process.pid).children(recursive=True)
    if sys.platform != "win32":
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    for each in (process, *descendants):
        with contextlib.suppress(psutil.Error):
            each.kill()
    process.wait()

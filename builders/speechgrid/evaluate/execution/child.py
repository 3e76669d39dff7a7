"""The script that runs one program and its tests. It imports nothing of speechgrid, so that it starts quickly."""

import codeop
import contextlib
import json
import random
import sys
import time
import types
from pathlib import Path


def set_limits(limits: dict[str, int]) -> None:
    try:
        import resource
    except ImportError:  # Windows.
        return
    for name, most in limits.items():
        with contextlib.suppress(ValueError, OSError):  # It is lower already, or this system does not have it.
            resource.setrlimit(getattr(resource, name), (most, most))


def failure(statements: list[str], tests: str) -> str:
    """Empty if the tests ran to their end."""
    module = sys.modules["reply"] = types.ModuleType("reply")
    compiled, first_error = codeop.Compile(), ""
    random.seed(0)
    try:
        for statement in statements:
            try:
                exec(compiled(statement + "\n", "<reply>", "exec"), vars(module))
            except Exception as error:  # A demonstration may ask for input. Only the tests decide.
                first_error = first_error or f", after {error!r:.100}"
        vars(module)["__name__"] = "__main__"
        exec(compile(tests, "<tests>", "exec"), vars(module))
    except AssertionError:
        return f"fails a test{first_error}"
    except BaseException as error:
        return f"raises {error!r:.200}{first_error}"
    return ""


def main(job_file: Path, outcome_file: Path) -> None:
    job = json.loads(job_file.read_bytes())
    set_limits(job["limits"])
    partial = outcome_file.with_suffix(".partial")
    partial.write_text(json.dumps(failure(job["statements"], job["tests"])))
    partial.replace(outcome_file)
    time.sleep(job["time_s"])  # While this process lives, its children can be found and ended with it.


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

"""A stage for workers to import."""

import os
import time

_models = []


def load_a_model(folder, size_bytes):
    _models.append(b"x" * size_bytes)
    (folder / str(os.getpid())).touch()
    time.sleep(1.1 * bool(size_bytes))  # loky looks for a leak once a second.

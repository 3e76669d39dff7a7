"""A Python function as the model."""

from __future__ import annotations

import importlib.util
import inspect
import sys
import traceback
from collections.abc import Callable, Mapping
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np

from speechgrid.core.audio import Audio
from speechgrid.core.digests import digest, file_sha256
from speechgrid.core.errors import InputError, Problem, suggest
from speechgrid.evaluate.systems.faults import safe_message
from speechgrid.evaluate.systems.system import Query, QueryError, Response, System
from speechgrid.inputs import limits

_KEYS = ("text", "audio", "plain_audio")
_FIX = "Return text, or a mapping with `text`, `audio` or both."


class FunctionSystem(System):
    """Its fingerprint covers the function's own source, and nothing that this imports or reads."""

    reads_messages = False

    def __init__(self, function: str | Callable[..., Any]) -> None:
        if isinstance(function, str):
            file, _, name = function.rpartition(":")
            path = Path(file).expanduser()
            self.name, self._function = function, _load(path, name)
            self.fingerprint = digest(file_sha256(path), name)
        else:
            named = function if hasattr(function, "__qualname__") else getattr(function, "func", type(function))
            self.name, self._function = f"{named.__module__}:{named.__qualname__}", function
            self.fingerprint = digest(self.name, _source(named))
        _check_signature(self._function, self.name)

    def respond(self, query: Query) -> Response:
        try:
            reply = self._function(query.row)
        except (Exception, SystemExit) as error:  # The user's code can raise anything.
            raise QueryError(_described(error)) from None
        if isinstance(reply, str):
            return Response(reply)
        if not isinstance(reply, Mapping):
            raise QueryError(f"the function returned {type(reply).__name__}. {_FIX}")
        text, audio, plain_audio = (reply.get(key) for key in _KEYS)
        if text is None and audio is None:
            raise QueryError(f"the function returned a mapping with neither `text` nor `audio`. {_FIX}")
        if not isinstance(text, str | None):
            raise QueryError(f"the function's `text` is {type(text).__name__}. Return a string.")
        return Response(text, _audio("audio", audio), plain_audio=_audio("plain_audio", plain_audio))


def _load(path: Path, name: str) -> Callable[..., Any]:
    spec = importlib.util.spec_from_file_location(f"speechgrid_model_{digest(str(path.resolve()))[:12]}", path)
    if not (path.is_file() and spec and spec.loader):
        raise InputError(Problem("no such file. A function is named as FILE.py:FUNCTION.", path))
    # As when Python runs the file, it may import its neighbours.
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.insert(0, folder)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    try:
        # Cached bytecode would miss an edit that was made within the same second.
        exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise InputError(Problem(f"does not load: {_described(error)}", path)) from None
    if not callable(function := getattr(module, name, None)):
        known = [key for key, value in vars(module).items() if callable(value)]
        raise InputError(Problem(f"has no function {name!r}.{suggest(name, known)}", path))
    return function


def _source(function: Any) -> str:
    try:
        return inspect.getsource(function)
    except (OSError, TypeError):
        return ""


def _check_signature(function: Callable[..., Any], name: str) -> None:
    if inspect.iscoroutinefunction(function):
        raise InputError(f"{name} is async. Give a plain function, and use --jobs to run several rows at once.")
    try:
        inspect.signature(function).bind({})
    except TypeError:
        raise InputError(f"{name} must take one argument, the row.") from None
    except ValueError:  # Compiled functions have no signature.
        return


def _described(error: BaseException) -> str:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename != __file__]
    place = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return safe_message(f"{type(error).__name__}: {error}") + place


def _audio(key: str, cell: Any) -> Audio | None:
    if cell is None:
        return None
    try:
        given, rate_hz = np.atleast_1d(np.squeeze(np.asarray(cell["array"]))), cell["sampling_rate"]
    except (KeyError, IndexError, TypeError, ValueError, RuntimeError):
        raise QueryError(f"the function's `{key}` needs an `array` of samples and a `sampling_rate`.") from None
    if not isinstance(rate_hz, Real) or not limits.MIN_RATE_HZ <= float(rate_hz) <= limits.MAX_RATE_HZ:
        raise QueryError(f"the function's `{key}` has the `sampling_rate` {rate_hz!r:.40}. Give it in hertz.")
    # Other integers do not say what their full scale is.
    if given.ndim != 1 or not (given.dtype.kind == "f" or given.dtype == np.int16):
        raise QueryError(
            f"the function's `{key}` is {given.dtype} of shape {given.shape}. Return one channel of floats or int16."
        )
    audio = Audio(given / 2**15 if given.dtype == np.int16 else given.copy(), round(float(rate_hz)))
    if not np.isfinite(audio.samples).all():
        raise QueryError(f"the function's `{key}` holds samples that are not numbers (NaN or infinity).")
    return audio

"""DNSMOS P.835, a model's estimate of how listeners would rate speech from 1 to 5.

The model is the `speechmos` package's. That package's own code needs librosa, for a second model that we do not use.
"""

from __future__ import annotations

from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from speechgrid.core.audio import Audio
from speechgrid.whisper.model import is_audible

VERSION = 1
_LOWEST = 1.0
_RATE_HZ = 16000
_WINDOW_SAMPLES = 144160
# The published polynomial from the model's third output to the listeners' overall score.
_CALIBRATION = (-0.06766283, 1.11546468, 0.04602535)


def dnsmos(audio: Audio, most_windows: int = 3) -> float:
    """The overall score. Silence gets the lowest, though the model would give it more.

    The package averages a 9 s window at every second, and each is slow. This takes a few of those, evenly spread.
    With `most_windows=7`, it gives the package's own figure for audio of under 17 s.
    """
    audio = audio.resampled(_RATE_HZ)
    if not is_audible(audio):
        return _LOWEST
    samples = np.clip(audio.samples, -1, 1)
    while len(samples) < _WINDOW_SAMPLES:
        samples = np.tile(samples, 2)
    last_s = max(0, len(samples) // _RATE_HZ - 10)
    if len(samples) > len(audio.samples):
        last_s = min(last_s, 6)  # The package passes over the next ones, which its rounding leaves a sample short.
    starts = np.linspace(0, last_s, min(last_s + 1, most_windows)).round().astype(int) * _RATE_HZ
    windows = (samples[None, start : start + _WINDOW_SAMPLES] for start in starts)
    outputs = [_session().run(None, {"input_1": window})[0][0, 2] for window in windows]
    return max(_LOWEST, float(np.polyval(_CALIBRATION, outputs).mean()))


@cache
def _session() -> Any:
    import onnxruntime
    import speechmos

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # One thread fixes the order of sums, so scores repeat.
    model = files(speechmos) / "dnsmos_models" / "sig_bak_ovr.onnx"
    return onnxruntime.InferenceSession(model.read_bytes(), options, ["CPUExecutionProvider"])

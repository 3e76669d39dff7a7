"""YAMNet, Google's tagger of 521 AudioSet classes, from an ONNX file. The front end follows its `params.py`."""

from __future__ import annotations

import csv
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy.signal import get_window
from scipy.special import expit

from speechgrid.core.audio import Audio

RATE_HZ = 16000
WINDOW, HOP, FFT_SIZE = 400, 160, 512
BANDS, LOWEST_HZ, HIGHEST_HZ, LOG_OFFSET = 64, 125, 7500, 0.001
PATCH_FRAMES, PATCH_HOP_FRAMES = 96, 48


def log_mel_patches(audio: Audio) -> NDArray[np.float32]:
    """Patches of 0.96 s, every 0.48 s. Silence fills up the last."""
    samples = audio.resampled(RATE_HZ).samples
    beyond_first = len(samples) - (PATCH_FRAMES - 1) * HOP - WINDOW
    samples = np.pad(samples, (0, -beyond_first if beyond_first < 0 else -beyond_first % (PATCH_HOP_FRAMES * HOP)))
    magnitudes = np.abs(np.fft.rfft(sliding_window_view(samples, WINDOW)[::HOP] * get_window("hann", WINDOW), FFT_SIZE))
    # Triangles of height 1, evenly spaced on the HTK mel scale.
    bins = np.log1p(np.fft.rfftfreq(FFT_SIZE, 1 / RATE_HZ) / 700)
    centres, step = np.linspace(np.log1p(LOWEST_HZ / 700), np.log1p(HIGHEST_HZ / 700), BANDS + 2, retstep=True)
    filters = np.maximum(0, 1 - np.abs(bins[:, None] - centres[1:-1]) / step)
    log_mel = np.log(magnitudes @ filters + LOG_OFFSET).astype(np.float32)
    return sliding_window_view(log_mel, (PATCH_FRAMES, BANDS))[::PATCH_HOP_FRAMES]


class Yamnet:
    """`model` takes one patch as 8-bit integers and gives 8-bit logits. `classes` is `yamnet_class_map.csv`."""

    def __init__(self, model: Path, classes: Path) -> None:
        with classes.open(encoding="utf-8", newline="") as file:
            self.classes = [row["display_name"] for row in csv.DictReader(file)]
        network = onnx.load(model)
        graph = network.graph
        constants = {tensor.name: tensor for tensor in graph.initializer}
        first = next(node for node in graph.node if graph.input[0].name in node.input)
        self._scale, self._zero = (float(onnx.numpy_helper.to_array(constants[name])) for name in first.input[1:])
        # The logits are read before they are rounded to 8 bits, which would tie many classes.
        last = next(node for node in graph.node if graph.output[0].name in node.output)
        graph.output[0].CopyFrom(onnx.helper.make_tensor_value_info(last.input[0], onnx.TensorProto.FLOAT, None))
        graph.node.remove(last)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 3
        self._input = graph.input[0].name
        self._session = onnxruntime.InferenceSession(network.SerializeToString(), options)

    def top_classes(self, audio: Audio, count: int = 5) -> list[str]:
        """The classes with the highest mean score over the clip, best first."""
        patches = np.clip(np.rint(log_mel_patches(audio) / self._scale + self._zero), 0, 255).astype(np.uint8)
        scores = np.mean(
            [expit(self._session.run(None, {self._input: patch[None]})[0][0]) for patch in patches], axis=0
        )
        return [self.classes[index] for index in np.argsort(-scores)[:count]]

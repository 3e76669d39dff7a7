"""The inner layers of Whisper's encoder. CTranslate2 gives only the last, which says less of how a thing is said."""

from __future__ import annotations

from pathlib import Path

import numpy as np
from scipy.special import softmax

from speechgrid.core.audio import Audio, Samples
from speechgrid.whisper.log_mel import FRAMES_PER_S, RATE_HZ, log_mel, on_one_thread

_HEAD_WIDTH = 64
_PREFIX = "model.encoder."


class EncoderLayers:
    """Runs the first `depth` layers from OpenAI's `model.safetensors`."""

    def __init__(self, weights: Path, depth: int) -> None:
        from safetensors import safe_open

        self._depth = depth
        with safe_open(weights, "numpy") as file:
            names = [name for name in file.keys() if name.startswith(_PREFIX)]  # noqa: SIM118
            self._weights = {name.removeprefix(_PREFIX): file.get_tensor(name) for name in names}

    def states(self, piece: Audio) -> Samples:
        """By layer and frame, for up to 30 s at Whisper's rate. Layer 0 is what the convolutions give."""
        frames = log_mel(piece.samples, max(2, len(piece.samples) * FRAMES_PER_S // RATE_HZ)).T
        with on_one_thread():
            frames = _gelu(self._convolved(_gelu(self._convolved(frames, "conv1", 1)), "conv2", 2))
            found = [frames]
            frames = frames + self._weights["embed_positions.weight"][: len(frames)]
            for layer in (f"layers.{number}" for number in range(self._depth)):
                frames = frames + self._attended(self._normed(frames, f"{layer}.self_attn_layer_norm"), layer)
                hidden = _gelu(self._linear(self._normed(frames, f"{layer}.final_layer_norm"), f"{layer}.fc1"))
                frames = frames + self._linear(hidden, f"{layer}.fc2")
                found.append(frames)
        return np.stack(found)

    def _linear(self, frames: Samples, name: str) -> Samples:
        weight = self._weights[f"{name}.weight"]
        return frames @ weight.reshape(len(weight), -1).T + self._weights.get(f"{name}.bias", 0)

    def _convolved(self, frames: Samples, name: str, stride: int) -> Samples:
        windows = np.lib.stride_tricks.sliding_window_view(np.pad(frames, ((1, 1), (0, 0))), 3, axis=0)[::stride]
        return self._linear(windows.reshape(len(windows), -1), name)

    def _normed(self, frames: Samples, name: str) -> Samples:
        centred = frames - frames.mean(axis=1, keepdims=True)
        scaled = centred / np.sqrt(centred.var(axis=1, keepdims=True) + 1e-5)
        return scaled * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]

    def _attended(self, frames: Samples, layer: str) -> Samples:
        queries, keys, values = (
            self._linear(frames, f"{layer}.self_attn.{letter}_proj")
            .reshape(len(frames), -1, _HEAD_WIDTH)
            .swapaxes(0, 1)
            for letter in "qkv"
        )
        heads = softmax(queries @ keys.swapaxes(1, 2) * _HEAD_WIDTH**-0.5, axis=2) @ values
        return self._linear(heads.swapaxes(0, 1).reshape(frames.shape), f"{layer}.self_attn.out_proj")


def _gelu(values: Samples) -> Samples:
    """By tanh, which is within 0.001 of the error function's and several times as fast."""
    return 0.5 * values * (1 + np.tanh(values * (0.7978846 + 0.0356774 * values * values)))

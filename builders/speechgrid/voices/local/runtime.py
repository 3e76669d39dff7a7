"""ONNX Runtime sessions: one thread each, on the device that the user chose."""

from __future__ import annotations

import platform
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock

from speechgrid.core.digests import digest, file_sha256
from speechgrid.core.errors import Problem, SetupError
from speechgrid.core.models import Device, ModelStore
from speechgrid.voices.local.convolutions import speed_up

_REWRITE_VERSION = 1  # Of convolutions.py.
_CPU, _CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"
_NO_CUDA = (
    "--device cuda needs an NVIDIA GPU and ONNX Runtime's GPU build, and {reason}. "
    "Run `pip uninstall onnxruntime && pip install onnxruntime-gpu` on a machine with CUDA, or use --device cpu."
)


def check_device(device: Device) -> None:
    """Raises SetupError if this ONNX Runtime cannot use the device."""
    if device == "cuda":
        import onnxruntime

        if _CUDA not in onnxruntime.get_available_providers():
            raise SetupError(_NO_CUDA.format(reason="the one installed has no CUDA provider"))


def open_session(file: Path, load: Callable[[Path], Any], load_version: int, models: ModelStore) -> Any:
    """A session for the `onnx.ModelProto` that `load` makes of the file."""
    import onnxruntime

    check_device(models.device)
    options = _options()
    if models.device == "cpu":
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        return onnxruntime.InferenceSession(_optimised(file, load, load_version, models), options, [_CPU])
    providers = [(_CUDA, {"cudnn_conv_algo_search": "HEURISTIC"}), _CPU]
    session = onnxruntime.InferenceSession(load(file).SerializeToString(), options, providers)
    session.disable_fallback()
    # When the GPU does not start, ONNX Runtime only warns and carries on with the CPU.
    if _CUDA not in session.get_providers():
        raise SetupError(_NO_CUDA.format(reason="its CUDA provider did not start"))
    return session


def _options() -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # Parallel work is done by processes. One thread also fixes the order of sums, so samples repeat.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.use_deterministic_compute = True
    options.enable_mem_pattern = False  # Every input has a new length, so a plan would never be reused.
    options.log_severity_level = 3
    return options


def _optimised(file: Path, load: Callable[[Path], Any], load_version: int, models: ModelStore) -> Path:
    """Optimising takes seconds, so the result is kept, named after its checksum. A damaged one is made again."""
    import onnxruntime

    # The weights are laid out for this kind of processor, and a cluster's workers may have several kinds.
    processor = platform.machine(), np.show_config(mode="dicts")["SIMD Extensions"]
    key = digest(models.checksum(file), load_version, _REWRITE_VERSION, onnxruntime.__version__, processor)
    folder = models.derived_dir / f"onnx-{key[:16]}"
    folder.mkdir(exist_ok=True)
    with FileLock(folder / "lock"):
        if intact := [path for path in folder.glob("*.onnx") if models.checksum(path) == path.stem]:
            return intact[0]
        for damaged in folder.glob("*.onnx"):
            damaged.unlink()
        model, options, partial = load(file), _options(), folder / "partial"
        speed_up(model)
        options.optimized_model_filepath = str(partial)
        try:
            onnxruntime.InferenceSession(model.SerializeToString(), options, [_CPU])
        except Exception as error:  # ONNX Runtime's errors share no class of their own.
            partial.unlink(missing_ok=True)
            fix = f"Free some space in {folder.parent} if it is full, or download the model again."
            raise SetupError(Problem(f"ONNX Runtime could not prepare this model ({error}). {fix}", file)) from error
        return partial.replace(folder / f"{file_sha256(partial)}.onnx")

"""Rewrites a model's 1-D convolutions, where most of its time goes, into forms that are faster on a CPU.

The results are the same but for float rounding.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

_BLOCK = 24  # Larger blocks save little more, and the transformed weights grow with them.
_LONG_KERNELS = range(7, 13)
_WIDE_CHANNELS = 128  # With fewer, the transforms cost as much as they save.


def speed_up(model: Any) -> None:
    """Change an `onnx.ModelProto` in place."""
    from onnx.helper import get_attribute_value

    if any(opset.domain == "" and opset.version < 13 for opset in model.opset_import):
        return
    graph, nodes = model.graph, []
    shapes = {tensor.name: tuple(tensor.dims) for tensor in graph.initializer}
    for node in graph.node:
        settings = {a.name: get_attribute_value(a) for a in node.attribute} if node.op_type == "Conv" else {}
        if len(settings.get("pads", ())) != 2 or settings.get("group", 1) != 1 or settings.get("strides") != [1]:
            nodes.append(node)
            continue
        rewrite = _Rewrite(graph, node)
        (kernel,), (dilation,), pads = settings["kernel_shape"], settings["dilations"], settings["pads"]
        outputs, inputs, _ = shapes.get(node.input[1], (0, 0, 0))
        keeps_length = sum(pads) == dilation * (kernel - 1)
        if kernel in _LONG_KERNELS and inputs == outputs >= _WIDE_CHANNELS and keeps_length:
            rewrite.as_block_dft(inputs, kernel, dilation, pads[0])
        else:
            rewrite.as_2d(dilation, pads)
        rewrite.nodes[-1].output[0] = node.output[0]
        nodes += rewrite.nodes
    graph.ClearField("node")
    graph.node.extend(nodes)


def _dft_matrices(kernel: int) -> list[NDArray[np.float32]]:
    """Matrices such that `back @ ((of_block @ x) * (of_kernel @ w))` is the valid correlation of x with w.

    Each complex product takes three real ones, by Gauss's trick.
    """
    rows = []
    for frequency in range(_BLOCK // 2 + 1):
        angle = 2 * np.pi * frequency * np.arange(_BLOCK) / _BLOCK
        cos, sin = np.cos(angle), np.sin(angle)
        if frequency in (0, _BLOCK // 2):
            rows.append((cos, cos, cos / 2))
        else:
            rows += [(cos - sin, cos, cos - sin), (cos, sin - cos, -sin), (-sin, cos + sin, -cos)]
    of_block, of_kernel, back = np.array(rows).transpose(1, 0, 2)
    matrices = of_block, of_kernel[:, :kernel], back.T[: _BLOCK - kernel + 1] * 2 / _BLOCK
    return [matrix.astype(np.float32) for matrix in matrices]


class _Rewrite:
    """The nodes that replace one convolution of a batch of one."""

    def __init__(self, graph: Any, node: Any) -> None:
        self.graph, self.node = graph, node
        self.nodes: list[Any] = []

    def add(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """Add a node and return its output's name. An input that is not a name becomes a constant."""
        from onnx import helper, numpy_helper

        output = f"{self.node.output[0]}/{len(self.nodes)}"
        names = [value if isinstance(value, str) else f"{output}/{i}" for i, value in enumerate(inputs)]
        for name, value in zip(names, inputs, strict=True):
            if not isinstance(value, str):
                self.graph.initializer.append(numpy_helper.from_array(np.asarray(value), name))
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def as_2d(self, dilation: int, pads: list[int]) -> None:
        """ONNX Runtime keeps its fastest kernels for 2-D convolutions."""
        signal, weights = (self.add("Unsqueeze", name, [2]) for name in self.node.input[:2])
        settings = {"dilations": [1, dilation], "pads": [0, pads[0], 0, pads[1]]}
        self.add("Squeeze", self.add("Conv", signal, weights, *self.node.input[2:], **settings), [2])

    def as_block_dft(self, channels: int, kernel: int, dilation: int, left_pad: int) -> None:
        """Overlap-save convolution as three matrix products, with about a third of the multiplications."""
        add, (signal, weights, *bias) = self.add, self.node.input
        of_block, of_kernel, back = _dft_matrices(kernel)
        products, stride = len(of_block), len(back) * dilation
        taps_first = add("Reshape", add("Transpose", weights, perm=[2, 1, 0]), [kernel, -1])
        weights = add("Reshape", add("MatMul", of_kernel, taps_first), [products, channels, channels])

        length = add("Gather", add("Shape", signal), 2)
        rows = add("Transpose", add("Squeeze", signal, [0]))
        rows = add("Pad", rows, [left_pad, 0, _BLOCK * dilation, 0])
        # A dilated convolution is `dilation` plain ones, interleaved.
        offsets = np.arange(_BLOCK * dilation).reshape(_BLOCK, 1, dilation)
        starts = add("Unsqueeze", add("Range", 0, length, stride), [1])
        blocks = add("Reshape", add("Gather", rows, add("Add", starts, offsets)), [_BLOCK, -1])

        spectra = add("Reshape", add("MatMul", of_block, blocks), [products, -1, channels])
        spectra = add("Reshape", add("MatMul", spectra, weights), [products, -1])
        blocks = add("Reshape", add("MatMul", back, spectra), [len(back), -1, dilation * channels])
        rows = add("Reshape", add("Transpose", blocks, perm=[1, 0, 2]), [-1, channels])
        rows = add("Slice", rows, [0], add("Unsqueeze", length, [0]), [0])
        add("Unsqueeze", add("Transpose", add("Add", rows, *bias) if bias else rows), [0])

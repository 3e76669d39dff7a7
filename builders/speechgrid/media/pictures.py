"""Pictures whose facts are known by construction, from specs such as `bars labels=Mon,Tue values=3,5`."""

from __future__ import annotations

from collections.abc import Callable

from speechgrid.media.drawings import charts, maths, science
from speechgrid.media.drawings.sketch import Sketch
from speechgrid.media.specs import Spec, parse_spec

_SERIES = ("labels", "values", "title")
_KINDS: dict[str, tuple[Callable[[Spec, Sketch], dict[str, str]], tuple[str, ...]]] = {
    "bars": (charts.bars, _SERIES),
    "line": (charts.line, _SERIES),
    "pie": (charts.pie, _SERIES),
    "table": (charts.table, (*_SERIES, "columns")),
    "venn": (charts.venn, ("labels", "values")),
    "clock": (maths.clock, ("hour", "minute")),
    "triangle": (maths.triangle, ("angles",)),
    "rectangle": (maths.rectangle, ("width", "height")),
    "number_line": (maths.number_line, ("start", "step", "mark")),
    "fraction": (maths.fraction, ("parts", "shaded")),
    "point": (maths.point, ("x", "y")),
    "shapes": (maths.shapes, ("items",)),
    "graph": (maths.graph, ("edges",)),
    "thermometer": (science.thermometer, ("celsius",)),
    "cylinder": (science.cylinder, ("millilitres",)),
    "circuit": (science.circuit, ("volts", "ohms", "wiring")),
    "lever": (science.lever, ("kilograms", "metres")),
    "forces": (science.forces, ("newtons",)),
    "wave": (science.wave, ("cycles", "amplitude")),
    "atom": (science.atom, ("electrons",)),
    "chain": (science.chain, ("labels",)),
    "map": (science.town_map, ("labels", "bearing")),
}
_KEYS = {kind: keys for kind, (_, keys) in _KINDS.items()}


def picture_facts(spec: str) -> dict[str, str]:
    """The answers that the picture settles, by name; a tie settles none. Raises `InputError` on a bad spec."""
    return _compose(spec, Sketch())


def draw_picture(spec: str) -> bytes:
    """The picture as a PNG file. Raises `InputError` on a bad spec."""
    sketch = Sketch()
    _compose(spec, sketch)
    return sketch.png()


def _compose(source: str, sketch: Sketch) -> dict[str, str]:
    spec = parse_spec(source, _KEYS)
    return _KINDS[spec.kind][0](spec, sketch)

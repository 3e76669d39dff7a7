"""Charts and tables of labelled values."""

from __future__ import annotations

from itertools import accumulate, groupby, pairwise

from speechgrid.media.drawings.sketch import COLOURS, FAINT, WIDTH, Point, Sketch, polar
from speechgrid.media.specs import Spec, known_facts, unique_index

_LEFT, _RIGHT, _TOP, _BOTTOM = 70, 610, 90, 420
_TRENDS = {
    (0,): "stays flat",
    (1,): "rises",
    (-1,): "falls",
    (1, -1): "rises, then falls",
    (-1, 1): "falls, then rises",
}


def bars(spec: Spec, sketch: Sketch) -> dict[str, str]:
    labels, values = _series(spec, sketch)
    for (x, y), value in zip(_axes(sketch, labels, values), values, strict=True):
        sketch.box(x - 28, y, x + 28, _BOTTOM, COLOURS["blue"])
        sketch.text((x, y - 16), value)
    return _series_facts(labels, values)


def line(spec: Spec, sketch: Sketch) -> dict[str, str]:
    labels, values = _series(spec, sketch)
    points = _axes(sketch, labels, values)
    sketch.line(*points, colour=COLOURS["orange"])
    for (x, y), value in zip(points, values, strict=True):
        sketch.circle((x, y), 7, COLOURS["blue"])
        sketch.text((x, y - 22), value)
    signs = [(after > before) - (after < before) for before, after in pairwise(values)]
    return _series_facts(labels, values) | known_facts(trend=_TRENDS.get(tuple(sign for sign, _ in groupby(signs))))


def pie(spec: Spec, sketch: Sketch) -> dict[str, str]:
    labels, values = _series(spec, sketch)
    if sum(values) != 100 or min(values) < 5:
        raise spec.error("Give percentages of at least 5 that add up to 100.")
    centre = (225, 265)
    edges = pairwise(accumulate((3.6 * value for value in values), initial=0.0))
    for row, (label, value, colour, (start, end)) in enumerate(
        zip(labels, values, COLOURS.values(), edges, strict=False)
    ):
        sketch.sector(centre, 155, start, end, colour)
        sketch.text(polar(centre, 182, (start + end) / 2), f"{value}%")
        y = 160 + 40 * row
        sketch.box(460, y - 11, 482, y + 11, colour)
        sketch.text((494, y), label, anchor="lm")
    return _series_facts(labels, values)


def table(spec: Spec, sketch: Sketch) -> dict[str, str]:
    labels, values = _series(spec, sketch)
    rows = [spec.names("columns", 2, 2, 18), *zip(labels, map(str, values), strict=True)]
    for row, cells in enumerate(rows):
        for left, cell in zip((90, 320), cells, strict=True):
            top = _TOP + 52 * row
            sketch.box(left, top, left + 230, top + 52, None if row else FAINT)
            sketch.text((left + 115, top + 26), cell, 22)
    return _series_facts(labels, values)


def venn(spec: Spec, sketch: Sketch) -> dict[str, str]:
    """`values` are those only in the first set, in both, and only in the second."""
    first, both, second = spec.integers("values", 0, 999, 3)
    for x, label in zip((235, 405), spec.names("labels", 2, 2, 12), strict=True):
        sketch.circle((x, 265), 155)
        sketch.text((x, 85), label, 24)
    for x, value in ((165, first), (320, both), (475, second)):
        sketch.text((x, 265), value, 32)
    return known_facts(both=both, first_total=first + both, second_total=second + both, total=first + both + second)


def _series(spec: Spec, sketch: Sketch) -> tuple[list[str], list[int]]:
    labels = spec.names("labels", 2, 6, 10)
    sketch.text((WIDTH / 2, 32), spec.caption("title", 40), 24)
    return labels, spec.integers("values", 0, 1000, len(labels))


def _axes(sketch: Sketch, labels: list[str], values: list[int]) -> list[Point]:
    """Draw the axes, and return where the values lie on them."""
    step = next(step for step in (1, 2, 5, 10, 20, 50, 100, 200) if step * 6 >= max(values))
    top = max(1, -(-max(values) // step)) * step
    pixels_per_unit = (_BOTTOM - _TOP) / top
    for tick in range(0, top + 1, step):
        y = _BOTTOM - tick * pixels_per_unit
        sketch.line((_LEFT, y), (_RIGHT, y), colour=FAINT, width=1)
        sketch.text((_LEFT - 10, y), tick, 18, "rm")
    sketch.line((_LEFT, _TOP - 10), (_LEFT, _BOTTOM), (_RIGHT, _BOTTOM), width=2)
    xs = [_LEFT + (_RIGHT - _LEFT) * (place + 0.5) / len(labels) for place in range(len(labels))]
    for x, label in zip(xs, labels, strict=True):
        sketch.text((x, _BOTTOM + 22), label, 20 if len(labels) < 6 else 16)
    return [(x, _BOTTOM - value * pixels_per_unit) for x, value in zip(xs, values, strict=True)]


def _series_facts(labels: list[str], values: list[int]) -> dict[str, str]:
    def label_of(value: int) -> str | None:
        index = unique_index(values, value)
        return None if index is None else labels[index]

    return known_facts(
        largest=label_of(max(values)),
        smallest=label_of(min(values)),
        second_largest=label_of(sorted(values)[-2]) if label_of(max(values)) else None,
        total=sum(values),
        range=max(values) - min(values),
    ) | {f"value_{label.lower()}": str(value) for label, value in zip(labels, values, strict=True)}

"""Figures from arithmetic, geometry and graph theory."""

from __future__ import annotations

import math
from collections import Counter
from fractions import Fraction

from speechgrid.media.drawings.sketch import CENTRE, COLOURS, FAINT, INK, PAPER, Sketch, polar
from speechgrid.media.specs import Spec, known_facts, unique_index

# Corners and the angle of the first one.
_SHAPES = {"circle": (0, 0), "square": (4, 45), "triangle": (3, 0)}
_NODES = "ABCDEF"


def clock(spec: Spec, sketch: Sketch) -> dict[str, str]:
    hour, minute = spec.integer("hour", 1, 12), spec.integer("minute", 0, 59)
    sketch.circle(CENTRE, 215)
    for tick in range(60):
        sketch.line(polar(CENTRE, 206 if tick % 5 else 196, 6 * tick), polar(CENTRE, 214, 6 * tick), width=2)
    for numeral in range(1, 13):
        sketch.text(polar(CENTRE, 174, 30 * numeral), numeral, 28)
    sketch.line(CENTRE, polar(CENTRE, 95, 30 * hour + minute / 2), width=11)
    sketch.line(CENTRE, polar(CENTRE, 152, 6 * minute), width=5)
    sketch.circle(CENTRE, 9, INK)
    return known_facts(time=f"{hour}:{minute:02d}")


def triangle(spec: Spec, sketch: Sketch) -> dict[str, str]:
    """Drawn to scale from its two base angles. The third is marked x."""
    left, right = spec.integers("angles", 30, 90, 2)
    apex = 180 - left - right
    if apex < 30:
        raise spec.error("Give angles that add up to 150 or less.")
    side = math.sin(math.radians(right)) / math.sin(math.radians(apex))
    base = min(520, 380 / (side * math.sin(math.radians(left))))
    a, b = (CENTRE[0] - base / 2, 430.0), (CENTRE[0] + base / 2, 430.0)
    c = polar(a, base * side, 90 - left)
    sketch.polygon(a, b, c, fill="#e3edfb")
    sketch.text(polar(a, 80, 90 - left / 2), f"{left}°")
    sketch.text(polar(b, 80, 270 + right / 2), f"{right}°")
    sketch.text(polar(c, 55, 270 - left - apex / 2), "x", 24)
    widest = max(left, right, apex)
    return known_facts(missing_angle=apex, kind="obtuse" if widest > 90 else "right" if widest == 90 else "acute")


def rectangle(spec: Spec, sketch: Sketch) -> dict[str, str]:
    width, height = spec.integer("width", 1, 30), spec.integer("height", 1, 30)
    scale = min(200 / width, 170 / height)
    x, y = CENTRE
    sketch.box(x - width * scale, y - height * scale, x + width * scale, y + height * scale, COLOURS["yellow"])
    sketch.text((x, y + height * scale + 24), f"{width} cm", 24)
    sketch.text((x + width * scale + 12, y), f"{height} cm", 24, "lm")
    return known_facts(area=width * height, perimeter=2 * (width + height))


def number_line(spec: Spec, sketch: Sketch) -> dict[str, str]:
    """Ten steps from `start`, with every fifth tick numbered and an arrow at tick `mark`."""
    start, step = spec.integer("start", -1000, 1000), spec.integer("step", 1, 100)
    mark = spec.integer("mark", 0, 10)
    sketch.line((40, 260), (600, 260))
    for tick in range(11):
        sketch.line((70 + 50 * tick, 247), (70 + 50 * tick, 273))
        if tick % 5 == 0:
            sketch.text((70 + 50 * tick, 298), start + step * tick, 24)
    sketch.arrow((70 + 50 * mark, 160), (70 + 50 * mark, 240), COLOURS["red"])
    return known_facts(value=start + step * mark)


def fraction(spec: Spec, sketch: Sketch) -> dict[str, str]:
    parts = spec.integer("parts", 2, 12)
    shaded = spec.integer("shaded", 1, parts - 1)
    for part in range(parts):
        fill = COLOURS["green"] if part < shaded else PAPER
        sketch.sector(CENTRE, 190, 360 * part / parts, 360 * (part + 1) / parts, fill)
    return known_facts(fraction=Fraction(shaded, parts))


def point(spec: Spec, sketch: Sketch) -> dict[str, str]:
    x, y = spec.integer("x", -5, 5), spec.integer("y", -5, 5)
    (x0, y0), cell = CENTRE, 38
    for tick in range(-5, 6):
        sketch.line((x0 + tick * cell, y0 - 200), (x0 + tick * cell, y0 + 200), colour=FAINT, width=1)
        sketch.line((x0 - 200, y0 + tick * cell), (x0 + 200, y0 + tick * cell), colour=FAINT, width=1)
    for tick in (*range(-5, 0), *range(1, 6)):
        sketch.text((x0 + tick * cell, y0 + 16), tick, 16)
        sketch.text((x0 - 10, y0 - tick * cell), tick, 16, "rm")
    sketch.arrow((x0 - 205, y0), (x0 + 225, y0))
    sketch.arrow((x0, y0 + 205), (x0, y0 - 225))
    sketch.text((x0 + 238, y0), "x")
    sketch.text((x0 + 22, y0 - 220), "y")
    sketch.circle((x0 + x * cell, y0 - y * cell), 9, COLOURS["red"])
    return known_facts(coordinates=f"({x}, {y})")


def shapes(spec: Spec, sketch: Sketch) -> dict[str, str]:
    """`items` are written `red:circle`, and fill rows of four."""
    written = [item.partition(":") for item in spec.texts("items", 1, 12)]
    colours = [spec.one_of("A colour", colour, COLOURS) for colour, _, _ in written]
    forms = [spec.one_of("A shape", form, _SHAPES) for _, _, form in written]
    for place, (colour, form) in enumerate(zip(colours, forms, strict=True)):
        centre = (110 + 140 * (place % 4), 100 + 140 * (place // 4))
        corners, first = _SHAPES[form]
        if corners:
            sketch.polygon(
                *(polar(centre, 54, first + 360 * i / corners) for i in range(corners)), fill=COLOURS[colour]
            )
        else:
            sketch.circle(centre, 44, COLOURS[colour])
    counts = Counter(colours + forms)
    return known_facts(
        commonest_colour=_commonest(colours), **{f"{name}_count": counts[name] for name in (*COLOURS, *_SHAPES)}
    )


def graph(spec: Spec, sketch: Sketch) -> dict[str, str]:
    """`edges` are pairs of the letters A to F, such as `AB,BC`."""
    edges = {_edge(spec, written) for written in spec.texts("edges", 1, 15)}
    nodes = sorted(set().union(*edges))
    places = {node: polar(CENTRE, 185, 360 * place / len(nodes)) for place, node in enumerate(nodes)}
    for one, other in sorted(map(sorted, edges)):
        sketch.line(places[one], places[other])
    for node, place in places.items():
        sketch.circle(place, 26, COLOURS["yellow"])
        sketch.text(place, node, 26)
    return known_facts(edge_count=len(edges), busiest_node=_commonest([node for edge in edges for node in edge]))


def _edge(spec: Spec, edge: str) -> frozenset[str]:
    if len(edge) != 2 or len(set(edge) & set(_NODES)) != 2:
        raise spec.error(f"{edge!r} is not an edge. Write two different letters from A to F.")
    return frozenset(edge)


def _commonest(names: list[str]) -> str | None:
    counts = Counter(names)
    index = unique_index(list(counts.values()), max(counts.values()))
    return None if index is None else list(counts)[index]

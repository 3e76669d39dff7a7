"""Instruments and diagrams from physics, chemistry, biology and geography."""

from __future__ import annotations

import math
from itertools import pairwise

from speechgrid.media.drawings.sketch import CENTRE, COLOURS, FAINT, INK, PAPER, Sketch, polar
from speechgrid.media.specs import Spec, known_facts

_SCALE_BOTTOM, _SCALE_TOP = 400, 50
_SHELL_SIZES = (2, 8, 8, 2)
_ELEMENTS = (
    *("hydrogen", "helium", "lithium", "beryllium", "boron", "carbon", "nitrogen", "oxygen", "fluorine", "neon"),
    *("sodium", "magnesium", "aluminium", "silicon", "phosphorus", "sulfur", "chlorine", "argon", "potassium"),
    "calcium",
)
_BEARINGS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")


def thermometer(spec: Spec, sketch: Sketch) -> dict[str, str]:
    celsius, level = _scale(spec, sketch, "celsius", range(-20, 51, 5), 335)
    sketch.box(305, _SCALE_TOP - 20, 335, 430)
    sketch.box(305, level, 335, 430, COLOURS["red"])
    sketch.circle((320, 440), 28, COLOURS["red"])
    sketch.text((265, _SCALE_TOP), "°C", 26)
    return known_facts(celsius=celsius)


def cylinder(spec: Spec, sketch: Sketch) -> dict[str, str]:
    millilitres, level = _scale(spec, sketch, "millilitres", range(0, 101, 10), 370)
    sketch.box(270, level, 370, _SCALE_BOTTOM, COLOURS["blue"])
    sketch.line((270, 25), (270, _SCALE_BOTTOM), (370, _SCALE_BOTTOM), (370, 25))
    sketch.box(235, _SCALE_BOTTOM + 14, 405, _SCALE_BOTTOM + 30, FAINT)
    sketch.box(300, _SCALE_BOTTOM, 340, _SCALE_BOTTOM + 14, FAINT)
    sketch.text((230, _SCALE_TOP), "mL", 26)
    return known_facts(millilitres=millilitres)


def _scale(spec: Spec, sketch: Sketch, key: str, ticks: range, x: float) -> tuple[int, float]:
    """Draw an upright scale. Return the reading, which must lie on a tick to be readable, and its height."""
    reading = spec.integer(key, ticks[0], ticks[-1])
    if reading not in ticks:
        raise spec.error(f"Make {key} a multiple of {ticks.step}.")
    spacing = (_SCALE_BOTTOM - _SCALE_TOP) / (len(ticks) - 1)
    for place, tick in enumerate(ticks):
        y = _SCALE_BOTTOM - place * spacing
        sketch.line((x, y), (x + (12 if place % 2 else 24), y), width=2)
        if place % 2 == 0:
            sketch.text((x + 32, y), tick, anchor="lm")
    return reading, _SCALE_BOTTOM - ticks.index(reading) * spacing


def circuit(spec: Spec, sketch: Sketch) -> dict[str, str]:
    """A battery and two resistors."""
    volts, ohms = spec.integer("volts", 1, 240), spec.integers("ohms", 1, 999, 2)
    wiring = spec.choice("wiring", ("series", "parallel"))
    sketch.line((130, 230), (130, 110), (500, 110), (500, 380), (130, 380), (130, 250))
    sketch.line((98, 230), (162, 230))
    sketch.line((114, 250), (146, 250), width=6)
    sketch.text((88, 240), f"{volts} V", 22, "rm")
    for x, resistance in zip((290, 500) if wiring == "parallel" else (240, 400), ohms, strict=True):
        if wiring == "parallel":
            sketch.line((x, 110), (x, 380))
            sketch.box(x - 16, 200, x + 16, 290, PAPER)
            sketch.text((x + 26, 245), f"{resistance} ohms", 22, "lm")
        else:
            sketch.box(x - 45, 94, x + 45, 126, PAPER)
            sketch.text((x, 72), f"{resistance} ohms", 22)
    total = sum(ohms) if wiring == "series" else math.prod(ohms) / sum(ohms)
    return known_facts(wiring=wiring, ohms=_exact(total), amperes=_exact(volts / total))


def _exact(value: float) -> str | None:
    """The value, if two decimals state it without rounding."""
    return f"{value:g}" if math.isclose(value, round(value, 2)) else None


def lever(spec: Spec, sketch: Sketch) -> dict[str, str]:
    """A level beam with one mass each side of its pivot."""
    masses, distances = spec.integers("kilograms", 1, 99, 2), spec.integers("metres", 1, 5, 2)
    sketch.box(30, 240, 610, 252, FAINT)
    sketch.polygon((320, 252), (350, 310), (290, 310), fill=INK)
    for side, mass, distance in zip((-1, 1), masses, distances, strict=True):
        x = 320 + side * 50 * distance
        sketch.box(x - 34, 180, x + 34, 240, COLOURS["orange"])
        sketch.text((x, 210), f"{mass} kg")
        sketch.line((x, 325), (x, 345), (320, 345), (320, 325), width=2)
        sketch.text(((x + 320) / 2, 366), f"{distance} m")
    left, right = (mass * distance for mass, distance in zip(masses, distances, strict=True))
    return known_facts(tips="left" if left > right else "right" if right > left else "it balances")


def forces(spec: Spec, sketch: Sketch) -> dict[str, str]:
    """A block pulled to the left and to the right."""
    left, right = spec.integers("newtons", 1, 999, 2)
    sketch.box(265, 190, 375, 290, COLOURS["yellow"])
    for side, newtons in ((-1, left), (1, right)):
        length = 50 + 170 * newtons / max(left, right)
        sketch.arrow((320 + side * 55, 240), (320 + side * (55 + length), 240), COLOURS["red"])
        sketch.text((320 + side * (55 + length / 2), 210), f"{newtons} N", 22)
    way = "left" if left > right else "right"
    return known_facts(net_force=f"{abs(left - right)} newtons to the {way}" if left != right else "zero")


def wave(spec: Spec, sketch: Sketch) -> dict[str, str]:
    cycles, amplitude = spec.integer("cycles", 1, 8), spec.integer("amplitude", 1, 5)
    for tick in range(-5, 6):
        sketch.line((70, 240 - 38 * tick), (610, 240 - 38 * tick), colour=FAINT if tick else INK, width=1)
        sketch.text((58, 240 - 38 * tick), tick, 18, "rm")
    curve = [(70 + x, 240 - 38 * amplitude * math.sin(math.tau * cycles * x / 540)) for x in range(541)]
    sketch.line(*curve, colour=COLOURS["blue"])
    return known_facts(cycles=cycles, amplitude=amplitude)


def atom(spec: Spec, sketch: Sketch) -> dict[str, str]:
    """The shell diagram of a neutral atom."""
    electrons = spec.integer("electrons", 1, len(_ELEMENTS))
    shells = [min(size, electrons - sum(_SHELL_SIZES[:shell])) for shell, size in enumerate(_SHELL_SIZES)]
    shells = [count for count in shells if count > 0]
    sketch.circle(CENTRE, 30, COLOURS["red"])
    sketch.text(CENTRE, "+", 32)
    for shell, count in enumerate(shells):
        sketch.circle(CENTRE, 75 + 47 * shell)
        for place in range(count):
            sketch.circle(polar(CENTRE, 75 + 47 * shell, 360 * place / count + 20 * shell), 11, COLOURS["blue"])
    return known_facts(element=_ELEMENTS[electrons - 1], outer_electrons=shells[-1])


def chain(spec: Spec, sketch: Sketch) -> dict[str, str]:
    """Boxes joined by arrows, as in a food chain."""
    labels = spec.names("labels", 3, 5, 16)
    heights = [60 + 360 * place / (len(labels) - 1) for place in range(len(labels))]
    for y, label in zip(heights, labels, strict=True):
        sketch.box(200, y - 24, 440, y + 24, "#e2f3e6")
        sketch.text((320, y), label, 24)
    for above, below in pairwise(heights):
        sketch.arrow((320, above + 26), (320, below - 26))
    return known_facts(first=labels[0], second=labels[1], third=labels[2], last=labels[-1])


def town_map(spec: Spec, sketch: Sketch) -> dict[str, str]:
    """Two places, the second lying at `bearing` from the first. North is up."""
    bearing = spec.choice("bearing", _BEARINGS)
    for side, label in zip((-1, 1), spec.names("labels", 2, 2, 12), strict=True):
        x, y = polar(CENTRE, side * 150, 45 * _BEARINGS.index(bearing))
        sketch.circle((x, y), 12, COLOURS["green" if side < 0 else "purple"])
        sketch.text((x, y + 30), label, 22)
    sketch.arrow((590, 125), (590, 50))
    sketch.text((590, 32), "N", 24)
    return known_facts(bearing=bearing)

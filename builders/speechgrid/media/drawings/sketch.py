"""A drawing surface that records strokes, so that a picture's facts cost no rendering."""

from __future__ import annotations

import io
import math
from collections.abc import Sequence
from typing import Any

Point = tuple[float, float]

WIDTH, HEIGHT = 640, 480
CENTRE = (WIDTH / 2, HEIGHT / 2)
INK, FAINT, PAPER = "#202020", "#d0d0d0", "#ffffff"
COLOURS = {
    "blue": "#2f6fd6",
    "orange": "#f59420",
    "green": "#2e9e4f",
    "red": "#d92b2b",
    "purple": "#8e4fc4",
    "yellow": "#f2d622",
}
# Pillow does not smooth edges, so the picture is drawn larger and then reduced.
_OVERSAMPLING = 2


def polar(centre: Point, radius: float, degrees: float) -> Point:
    """The point at an angle clockwise from twelve o'clock."""
    angle = math.radians(degrees)
    return centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle)


class Sketch:
    """Coordinates are pixels from the top left corner."""

    def __init__(self) -> None:
        self._strokes: list[tuple[str, Sequence[Point], dict[str, Any]]] = []

    def line(self, *points: Point, colour: str = INK, width: int = 3) -> None:
        self._strokes.append(("line", points, {"fill": colour, "width": width * _OVERSAMPLING, "joint": "curve"}))

    def polygon(self, *points: Point, fill: str | None = None) -> None:
        if fill:
            self._strokes.append(("polygon", points, {"fill": fill}))
        self.line(*points, *points[:2], width=2)

    def box(self, left: float, top: float, right: float, bottom: float, fill: str | None = None) -> None:
        self.polygon((left, top), (right, top), (right, bottom), (left, bottom), fill=fill)

    def circle(self, centre: Point, radius: float, fill: str | None = None) -> None:
        corners = [(centre[0] + side * radius, centre[1] + side * radius) for side in (-1, 1)]
        self._strokes.append(("ellipse", corners, {"fill": fill, "outline": INK, "width": 2 * _OVERSAMPLING}))

    def sector(self, centre: Point, radius: float, start_degrees: float, end_degrees: float, fill: str) -> None:
        rim = [polar(centre, radius, start_degrees + (end_degrees - start_degrees) * i / 90) for i in range(91)]
        self.polygon(centre, *rim, fill=fill)

    def arrow(self, tail: Point, tip: Point, colour: str = INK) -> None:
        back = math.degrees(math.atan2(tail[0] - tip[0], tip[1] - tail[1]))
        self.line(tail, polar(tip, 10, back), colour=colour, width=4)
        self._strokes.append(("polygon", [tip, polar(tip, 20, back - 25), polar(tip, 20, back + 25)], {"fill": colour}))

    def text(self, at: Point, text: object, size: int = 20, anchor: str = "mm") -> None:
        options = {"text": str(text), "fill": INK, "anchor": anchor, "font_size": size * _OVERSAMPLING}
        self._strokes.append(("text", [at], options))

    def png(self) -> bytes:
        from PIL import Image, ImageDraw

        image = Image.new("RGB", (WIDTH * _OVERSAMPLING, HEIGHT * _OVERSAMPLING), PAPER)
        draw = ImageDraw.Draw(image)
        for method, points, options in self._strokes:
            getattr(draw, method)([round(value * _OVERSAMPLING) for point in points for value in point], **options)
        file = io.BytesIO()
        image.reduce(_OVERSAMPLING).save(file, format="PNG")
        return file.getvalue()

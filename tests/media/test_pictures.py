"""Answers that rest on what is drawn are measured in the pixels; the rest are worked examples."""

import csv
import io
from fractions import Fraction
from itertools import groupby
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageColor
from scipy import ndimage

from speechgrid.core.errors import InputError
from speechgrid.media.drawings.sketch import COLOURS, INK
from speechgrid.media.pictures import draw_picture, picture_facts

TABLE = Path(__file__).parents[2] / "data_raw/scripts/voiceassistant/viewing_multi_discipline.csv"
ROWS = list(csv.DictReader(TABLE.read_text(encoding="utf-8").splitlines()))


def pixels(spec):
    return np.asarray(Image.open(io.BytesIO(draw_picture(spec)))).astype(int)


def mask(image, colour):
    return np.abs(image - ImageColor.getrgb(COLOURS.get(colour, colour))).sum(axis=2) < 40


def blobs(image, colour):
    """The bounding slices of each patch of a colour, from left to right."""
    boxes = ndimage.find_objects(ndimage.label(mask(image, colour))[0])
    return sorted((box for box in boxes if mask(image[box], colour).sum() > 30), key=lambda box: box[1].start)


def centre(image, colour):
    y, x = ndimage.center_of_mass(mask(image, colour))
    return np.array([x, y])


def top(image, colour):
    return np.flatnonzero(mask(image, colour).any(axis=1))[0]


def bearing_degrees(offset):
    return np.degrees(np.arctan2(offset[0], -offset[1])) % 360


def clock_time(image):
    ys, xs = np.nonzero(mask(image, INK))
    offsets = np.array([xs - 320, ys - 240])
    radii = np.hypot(*offsets)
    minute_degrees = bearing_degrees(offsets[:, (radii > 110) & (radii < 145)].mean(axis=1))
    thick = ndimage.binary_erosion(mask(image, INK), iterations=3)[ys, xs]
    hour_degrees = bearing_degrees(offsets[:, thick & (radii > 40) & (radii < 90)].mean(axis=1))
    return f"{int(hour_degrees // 30) or 12}:{round(minute_degrees / 6):02d}"


def apex_degrees(image):
    ys, xs = np.nonzero(mask(image, "#e3edfb"))
    low, high = (xs[ys == y] for y in (ys.max() - 3, ys.min() + 12))
    rise = ys.max() - ys.min() - 15
    angle = np.arctan((high.min() - low.min()) / rise) + np.arctan((low.max() - high.max()) / rise)
    return 5 * round(np.degrees(angle) / 5)


def trend(image):
    moves = np.diff([box[0].start for box in blobs(image, "blue")])
    return ", then ".join(way for way, _ in groupby("rises" if move < 0 else "falls" for move in moves))


def edge_count(image):
    nodes = [
        np.array([(box[0].start + box[0].stop) / 2, (box[1].start + box[1].stop) / 2])
        for box in blobs(image, "yellow")
        if box[0].stop - box[0].start > 40
    ]
    ink = ndimage.binary_dilation(mask(image, INK), iterations=2)
    paths = [np.linspace(a, b, 11)[3:8].round().astype(int) for i, a in enumerate(nodes) for b in nodes[:i]]
    return sum(ink[tuple(path.T)].all() for path in paths)


def electron_radii(image):
    return [round(np.hypot(y.start + 9 - 240, x.start + 9 - 320) / 47 - 0.6) for y, x in blobs(image, "blue")]


MEASURES = {
    "time": clock_time,
    "missing_angle": apex_degrees,
    "trend": trend,
    "edge_count": edge_count,
    "celsius": lambda image: round((400 - top(image, "red")) / 5) - 20,
    "millilitres": lambda image: round((402 - top(image, "blue")) / 3.5),
    "coordinates": lambda image: tuple(round(v) for v in (centre(image, "red") - (320, 240)) / (38, -38)),
    "fraction": lambda image: Fraction(
        len(blobs(image, "green")), len(blobs(image, "#ffffff")) - 1 + len(blobs(image, "green"))
    ),
    "cycles": lambda image: ndimage.label(mask(image, "blue")[:220], np.ones((3, 3)))[1],
    "triangle_count": lambda image: sum(
        mask(image[box], colour).mean() < 0.6 for colour in COLOURS for box in blobs(image, colour)
    ),
    "element": lambda image: {3: "lithium", 6: "carbon", 8: "oxygen", 11: "sodium"}[len(electron_radii(image))],
    "outer_electrons": lambda image: electron_radii(image).count(max(electron_radii(image))),
    "bearing": lambda image: {45: "northeast", 135: "southeast", 180: "south", 270: "west"}[
        round(bearing_degrees(centre(image, "purple") - centre(image, "green")))
    ],
}


@pytest.mark.parametrize("row", [row for row in ROWS if row["fact"] in MEASURES], ids=lambda row: row["id"])
def test_the_answer_can_be_measured_in_the_pixels(row):
    assert str(MEASURES[row["fact"]](pixels(row["picture"]))) == picture_facts(row["picture"])[row["fact"]]


def test_bars_and_slices_are_drawn_to_scale():
    heights = [y.stop - y.start for y, _ in blobs(pixels("bars labels=A,B,C values=30,60,15"), "blue")]
    assert np.divide(heights, heights[1]) == pytest.approx([0.5, 1, 0.25], abs=0.01)
    image = pixels("pie labels=A,B,C values=20,50,30")[:, :440]
    areas = [mask(image, colour).sum() for colour in ("blue", "orange", "green")]
    assert np.divide(areas, sum(areas)) == pytest.approx([0.2, 0.5, 0.3], abs=0.01)


def test_the_arrow_and_the_masses_stand_where_the_spec_says():
    assert centre(pixels("number_line start=0 step=2 mark=5"), "red")[0] == pytest.approx(320, abs=1)
    patches = blobs(pixels("lever kilograms=1,1 metres=4,2"), "orange")
    left, right = [(x.start + x.stop) / 2 - 320 for _, x in patches if x.stop - x.start > 50]
    assert left / right == pytest.approx(-2, abs=0.05)


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        ("bars labels=A,B,C values=4,9,6", {"largest": "B", "smallest": "A", "second_largest": "C", "range": "5"}),
        ("table columns=Item,Price labels=Pen,Ink values=4,9", {"total": "13", "value_ink": "9"}),
        ("venn labels=A,B values=5,2,7", {"both": "2", "first_total": "7", "total": "14"}),
        ("rectangle width=7 height=4", {"area": "28", "perimeter": "22"}),
        ("number_line start=-5 step=5 mark=3", {"value": "10"}),
        ("graph edges=AB,BA,BC", {"edge_count": "2", "busiest_node": "B"}),
        ("circuit volts=18 ohms=3,6 wiring=series", {"ohms": "9", "amperes": "2"}),
        ("circuit volts=18 ohms=3,6 wiring=parallel", {"ohms": "2", "amperes": "9"}),
        ("lever kilograms=8,5 metres=2,4", {"tips": "right"}),
        ("lever kilograms=6,3 metres=2,4", {"tips": "it balances"}),
        ("forces newtons=50,20", {"net_force": "30 newtons to the left"}),
        ("chain labels=Grass,Rabbit,Fox", {"second": "Rabbit", "last": "Fox"}),
    ],
)
def test_worked_examples(spec, expected):
    assert picture_facts(spec).items() >= expected.items()
    assert draw_picture(spec) == draw_picture(spec)


@pytest.mark.parametrize(
    ("spec", "fact"),
    [
        ("bars labels=A,B,C values=9,9,1", "largest"),
        ("bars labels=A,B,C values=9,4,4", "second_largest"),
        ("line labels=A,B,C,D values=1,5,2,6", "trend"),
        ("graph edges=AB,BC,CA", "busiest_node"),
        ("shapes items=red:circle,blue:circle", "commonest_colour"),
        ("circuit volts=1 ohms=1,2 wiring=parallel", "ohms"),
    ],
)
def test_an_unclear_fact_is_absent(spec, fact):
    assert fact not in picture_facts(spec)


@pytest.mark.parametrize(
    ("spec", "fix"),
    [
        ("bars labels=A,B values=1", "Give values 2 values"),
        ("bars labels=A,a values=1,2", "differ from each other"),
        ("bars labels=甲,乙 values=1,2", "ASCII"),
        ("pie labels=A,B values=30,30", "add up to 100"),
        ("triangle angles=90,90", "150 or less"),
        ("thermometer celsius=17", "multiple of 5"),
        ("graph edges=AA", "not an edge"),
    ],
)
def test_a_bad_spec_is_refused(spec, fix):
    with pytest.raises(InputError, match=fix):
        picture_facts(spec)


def test_each_question_has_several_answers_equally_often():
    for _, rows in groupby(ROWS, key=lambda row: row["text"]):
        answers = [picture_facts(row["picture"])[row["fact"]] for row in rows]
        assert len(set(answers)) > 1
        assert len({answers.count(answer) for answer in answers}) == 1

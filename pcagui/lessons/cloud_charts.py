"""Pictures of a cloud in two columns, and of directions through it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pcagui.charts.marks.chart import (
    Area,
    Arrows,
    Axis,
    Chart,
    FixedText,
    Labels,
    Line,
    Mark,
    Marker,
    Points,
    extent,
    origin_lines,
)
from pcagui.charts.marks.palette import Ink, Tone
from pcagui.core.basics import Floats
from pcagui.lessons.scene import three_digits
from pcagui.text.message import Message, Text, message

DEGREES = np.arange(0.0, 181)
ORIGIN = np.zeros(2)
PCS = "PC1", "PC2"
ROW_NAMES = "a", "b", "c"
"""Of the rows that a lesson follows from step to step."""
ROW_INKS: tuple[Ink, ...] = 1, 3, 4


def direction(degrees: float | Floats) -> Floats:
    return np.stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], axis=-1)


def turning(degrees: float) -> Floats:
    """The matrix that turns rows anticlockwise. Its rows are the x and y axes, turned so."""
    return direction(np.array([degrees, degrees + 90]))


def nearest_to(place: Floats, places: Floats) -> int:
    return int(np.argmin(np.linalg.norm(places - place, axis=1)))


def angle_of(vector: Floats) -> float:
    return float(np.degrees(np.arctan2(vector[1], vector[0])))


def angle_between(first: Floats, second: Floats) -> float:
    """In degrees, between the lines along two unit vectors."""
    chord = min(np.linalg.norm(first - second), np.linalg.norm(first + second))
    return float(np.degrees(2 * np.arcsin(chord / 2)))


def variance_along(points: Floats, directions: Floats) -> Floats:
    return np.asarray(np.var(points @ directions.T, axis=0, ddof=1))


def radius(points: Floats) -> float:
    return 1.12 * float(np.linalg.norm(points - points.mean(axis=0), axis=1).max())


def dots(points: Floats, ink: Ink = Tone.MAIN, size: float = 9, opacity: float = 0.85) -> Points:
    return Points(points[:, 0], points[:, 1], [Marker(ink)], size=size, opacity=opacity)


def line_through(centre: Floats, along: Floats, ink: Ink, dashed: bool = False) -> Line:
    x, y = np.array([centre - along, centre + along]).T
    return Line(x, y, ink, 2.5, dashed)


def arrows(
    start: Floats,
    steps: Floats,
    names: Sequence[Text] = (),
    ink: Ink = Tone.CONTRAST,
    dashed: bool = False,
) -> list[Mark]:
    origin = float(start[0]), float(start[1])
    x, y = (start + np.atleast_2d(steps)).T
    shafts = Arrows(origin, x, y, ink, 2 if dashed else 3, dashed)
    return [shafts, Labels(x, y, names, ink, origin)] if names else [shafts]


def framed_chart(
    title: Message, names: Sequence[Text], frame: Floats, marks: Sequence[Mark]
) -> Chart:
    """With equal units both ways, and just large enough for the points of `frame`."""
    x, y = (Axis(name, extent(side)) for name, side in zip(names, frame.T, strict=True))
    return Chart(title, x, y, marks, aspect=1, id="cloud")


def crossed_chart(
    title: Message, names: Sequence[Text], frame: Floats, marks: Sequence[Mark]
) -> Chart:
    """A framed chart with two lines through the origin."""
    chart = framed_chart(title, names, frame, marks)
    return replace(chart, marks=[origin_lines(chart.x, chart.y), *marks])


def square_around(centre: Floats, reach: float) -> Floats:
    return np.array([centre - reach, centre + reach])


def knob_reach(points: Floats) -> float:
    """How far from the mean to put a knob, so that a square round its circle holds the points."""
    return 1.08 * float(np.abs(points - points.mean(axis=0)).max())


def ring(centre: Floats, reach: float, ink: Ink = Tone.FAINT) -> Line:
    x, y = (centre + reach * direction(2 * DEGREES)).T
    return Line(x, y, ink, 1.3)


def polygon(corners: Floats, ink: Ink, opacity: float) -> Area:
    return Area(corners[:, 0], corners[:, 1], ink, opacity)


def stroke(start: Floats, end: Floats, ink: Ink, width: float = 4, dashed: bool = False) -> Line:
    x, y = np.array([start, end]).T
    return Line(x, y, ink, width, dashed)


def tag(place: Floats, text: Text, ink: Ink, lean: Floats, gap: float = 0.45) -> FixedText:
    """A text that is never left out, on the side of its place that `lean` points to.

    The `gap` is in heights of a line.
    """
    # Mostly by a corner, which keeps it clear of a slanting line.
    right, up = np.clip(3 * lean / (np.linalg.norm(lean) or 1), -1, 1)
    # An anchor is a share of the text's own size, and a letter is about half as wide as high.
    gap_across = gap / (0.45 * len(str(text)) + 0.3)
    anchor = 0.5 - right * (0.5 + gap_across), 0.5 + up * (0.5 + gap)
    return FixedText(place[0], place[1], text, ink, anchor)


def two_places(number: float) -> str:
    return f"{number:z.2f}".replace("-", "−")


def pair_text(vector: Floats) -> str:
    return f"({two_places(vector[0])}, {two_places(vector[1])})"


def equation(name: Text, value: float) -> Message:
    return message("{name} = {value}", name=name, value=three_digits(value))

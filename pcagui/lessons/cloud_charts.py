"""Pictures of a cloud in two columns, and of directions through it."""

from collections.abc import Sequence

import numpy as np

from pcagui.charts.marks.chart import Arrows, Axis, Chart, Key, Labels, Line, Mark, Marker, Points
from pcagui.charts.marks.palette import Ink, Tone
from pcagui.core.basics import Floats
from pcagui.core.model import LinearModel
from pcagui.text.message import Message, Text, message

DEGREES = np.arange(0.0, 181)


def direction(degrees: float | Floats) -> Floats:
    return np.stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], axis=-1)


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


def principal_arrows(model: LinearModel) -> list[Mark]:
    steps = 2 * model.components * model.deviations[:, None]
    return arrows(model.mean, steps, ["PC1", "PC2"][: len(steps)])


def plane_chart(
    title: Message,
    names: Sequence[str],
    centre: Floats,
    reach: float,
    marks: Sequence[Mark],
    legend: Sequence[Key] = (),
) -> Chart:
    x, y = (Axis(name, (at - reach, at + reach)) for name, at in zip(names, centre, strict=True))
    return Chart(title, x, y, marks, legend, aspect=1, id="cloud")


def angle_chart(
    title: Message, top: float, marks: Sequence[Mark], legend: Sequence[Key] = (), start: float = 0
) -> Chart:
    ticks = [(start + step, f"{start + step:g}°".replace("-", "−")) for step in range(0, 181, 45)]
    x = Axis(message("Angle of the line"), (start - 8, start + 188), ticks)
    y = Axis(message("Variance"), (-0.03 * top, 1.08 * top))
    return Chart(title, x, y, marks, legend, id="angles")

"""The textbook climb of the variance, and its two pictures: on the circle, and on the hill."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pcagui.charts.marks.chart import Axis, Chart, Line, Mark, segments
from pcagui.charts.marks.palette import Tone
from pcagui.core.basics import Floats
from pcagui.core.fitting import fit_model
from pcagui.lessons.cloud_charts import (
    DEGREES,
    ORIGIN,
    angle_of,
    arrows,
    direction,
    dots,
    framed_chart,
    radius,
    ring,
    tag,
    variance_along,
)
from pcagui.lessons.dial import shorter_turn
from pcagui.lessons.lesson_data import LessonData
from pcagui.text.message import Message, Text, message

STEP = 1
"""The ink of a step along the gradient."""
RETURN = 3
"""The ink of the return to length 1."""


def sideways(cov: Floats, w: Floats) -> Floats:
    """The gradient of the variance, less its part along w. Each w is a row of length 1."""
    gradient = 2 * w @ cov
    return np.asarray(gradient - np.sum(gradient * w, axis=-1, keepdims=True) * w)


def climb(cov: Floats, start: Floats, size: float, steps: int) -> Floats:
    """The start, and w after each step."""
    path = [start]
    for _ in range(steps):
        stepped = path[-1] + size * sideways(cov, path[-1])
        path.append(stepped / np.linalg.norm(stepped))
    return np.array(path)


def legs(cov: Floats, path: Floats, size: float) -> list[Mark]:
    """Each step out from the circle, and its return."""
    outside = path[:-1] + size * sideways(cov, path[:-1])
    return [
        Line(*segments(path[:-1], outside), STEP, 3, pairs=True),
        Line(*segments(outside, path[1:]), RETURN, 3, pairs=True),
        dots(path, Tone.TEXT, 7, 1),
    ]


def w_arrow(w: Floats, name: Text = "w", dashed: bool = False) -> list[Mark]:
    side = w[::-1] * [-1, 1]
    return [
        *arrows(ORIGIN, w, ink=Tone.TEXT, dashed=dashed),
        tag(0.7 * w, name, Tone.TEXT, side, 0.2),
    ]


class Hill:
    """The variance of a cloud of two columns, in every direction."""

    def __init__(self, data: LessonData) -> None:
        model = fit_model(data.values)
        self.names, self.variances = data.names, model.variances
        self.centred = data.values - model.mean
        self.cov = np.cov(self.centred.T)
        self.best = angle_of(model.components[0])
        self.unit = radius(self.centred)
        """The length in the cloud that is drawn as long as w."""

    @property
    def limit(self) -> float:
        """The step size beyond which a climb never settles."""
        return 1 / float(self.variances[0] - self.variances[1])

    def degrees(self, path: Floats, middle: float = 0) -> Floats:
        """From PC1 to the line of each w. The first is within a quarter turn of `middle`.

        Clockwise, so that a w at the top of its circle moves the same way as its dot on the hill.
        """
        angles = np.unwrap([self.best - angle_of(w) for w in path], period=360)
        return np.asarray(angles - angles[0] + middle + shorter_turn(angles[0] - middle))

    def circle_chart(
        self, title: Message, marks: Sequence[Mark], frame: Floats, points: Floats | None = None
    ) -> Chart:
        """Its axes have no numbers, since the cloud is drawn to fit in the circle of length 1."""
        cloud = (self.centred if points is None else points) / self.unit
        behind: list[Mark] = [ring(ORIGIN, 1, Tone.MUTED), dots(cloud, Tone.MUTED, 7, 0.4)]
        chart = framed_chart(title, self.names, frame, [*behind, *marks])
        return replace(chart, x=replace(chart.x, ticks=()), y=replace(chart.y, ticks=()))

    def chart(self, path: Floats, points: Floats | None = None, middle: float = 0) -> Chart:
        """With the steps of a climb joined in their order. Other `points` give another hill."""
        points = self.centred if points is None else points
        angles = middle - 90 + DEGREES
        heights = variance_along(points, direction(self.best - angles))
        trail = np.column_stack([self.degrees(path, middle), variance_along(points, path)])
        marks: list[Mark] = [
            Line(angles, heights, Tone.MAIN, 3),
            Line(trail[:, 0], trail[:, 1], STEP, 2.5),
            dots(trail, Tone.TEXT, 7, 1),
            dots(trail[-1:], Tone.TEXT, 14, 1),
        ]
        ticks = [(angle, f"{angle:g}°".replace("-", "−")) for angle in angles[::45]]
        x = Axis(message("Angle from PC1, clockwise"), (middle - 100, middle + 100), ticks)
        top = float(self.variances[0])
        y = Axis(message("Variance"), (-0.03 * top, 1.1 * top))
        return Chart(message("The hill"), x, y, marks, id="hill")

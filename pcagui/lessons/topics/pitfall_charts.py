"""Charts that the steps of `pitfalls` share."""

from collections.abc import Sequence

import numpy as np

from pcagui.charts.marks.chart import Area, Axis, Chart, Key, Line, Mark
from pcagui.core.basics import Floats
from pcagui.text.message import Message, Text, message

CLASS_INKS = 0, 1


def bare_chart(
    title: Message,
    across: tuple[float, float],
    up: tuple[float, float],
    marks: Sequence[Mark],
    legend: Sequence[Key] = (),
) -> Chart:
    x, y = Axis("", across, ()), Axis("", up, ())
    return Chart(title, x, y, marks, legend, aspect=1, id="cloud")


def humps(title: Text, scores: Floats, reach: float) -> Chart:
    """A smoothed histogram of each class's scores."""
    grid = np.linspace(-reach, reach, 160)
    marks: list[Mark] = []
    for own, ink in zip(scores, CLASS_INKS, strict=True):
        heights = np.exp(-0.5 * ((grid[:, None] - own) / (0.45 * own.std())) ** 2).sum(axis=1)
        heights /= heights.max()
        heights[[0, -1]] = 0
        marks += [Area(grid, heights, ink, 0.35), Line(grid, heights, ink)]
    name = message("Scores on {component}", component=title)
    return Chart(name, Axis("", (-reach, reach)), Axis("", (0, 1.1), ()), marks, id="scores")

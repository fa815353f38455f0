"""A knob on a track, drawn in the picture, and a cut that is dragged along a row of bars."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from pcagui.charts.marks.chart import Area, Axis, Bars, Chart, FixedText, Line, Mark
from pcagui.charts.marks.palette import Ink, Tone
from pcagui.core.basics import Floats
from pcagui.lessons.cloud_charts import dots
from pcagui.lessons.scene import Handles, Plot
from pcagui.text.message import Text, message

KNOB_SIZE = 15
MOST_EXACT = 45
"""With more counts on an axis, an arrow key can step over one."""
UNDER = 0.5, -0.8
"""The anchor of a text that stands clear below a knob."""
Ticks = Sequence[tuple[float, Text]]


def knob(x: float, y: float, ink: Ink = Tone.CONTRAST) -> Mark:
    return dots(np.array([[x, y]]), ink, KNOB_SIZE, 1)


def handle(x: float, y: float, move: Callable[[Floats], None]) -> Handles:
    return Handles(np.array([[x, y]], np.float64), lambda _, place: move(place))


def whole(value: float, low: int, high: int) -> int:
    return min(max(round(float(value)), low), high)


def is_at(count: int, goal: int, most: int) -> bool:
    """On a crowded axis, which runs up to `most`, a little past the goal will do."""
    return goal <= count <= goal + most // MOST_EXACT


@dataclass(frozen=True)
class Track:
    """A level track, whose ends stand for the two `bounds`."""

    bounds: tuple[float, float]
    ends: tuple[float, float] = 0, 1
    y: float = 0

    def marks(self, value: float, ticks: Ticks) -> list[Mark]:
        places = np.array([[self._x(at), self.y] for at, _ in ticks])
        return [
            Line(np.array(self.ends), np.full(2, self.y), Tone.FAINT, 5),
            dots(places, Tone.MUTED, 7),
            *(FixedText(self._x(at), self.y, name, anchor=UNDER) for at, name in ticks),
            knob(self._x(value), self.y),
        ]

    def handles(self, value: float, change: Callable[[float], None]) -> Handles:
        def move(place: Floats) -> None:
            change(float(np.interp(place[0], self.ends, self.bounds)))

        return handle(self._x(value), self.y, move)

    def _x(self, value: float) -> float:
        return float(np.interp(value, self.bounds, self.ends))


def track_plot(
    title: Text,
    value: float,
    ticks: Ticks,
    change: Callable[[float], None],
    height: float = 0.52,
) -> Plot:
    """A flat plot of one track, which runs from the first tick to the last."""
    track = Track((ticks[0][0], ticks[-1][0]))
    x, y = Axis("", (-0.08, 1.08), ()), Axis("", (-1.3, 0.7), ())
    chart = Chart(title, x, y, track.marks(value, ticks), id="track")
    return Plot(chart, track.handles(value, change), height=height)


def untried(start: float, end: float, y_axis: Axis) -> list[Mark]:
    """A veil over the part of a curve that the knob has yet to draw."""
    low, high = y_axis.extent
    x, y = np.array([start, end, end, start], np.float64), np.array([low, low, high, high])
    marks: list[Mark] = [Area(x, y, Tone.FAINT, 0.18)]
    if start < end / 2:
        marks.append(FixedText((start + end) / 2, (low + high) / 2, message("Not tried yet")))
    return marks


def count_axis(most: int) -> Axis:
    ticks = [(count, str(count)) for count in range(most + 1)] if most <= 15 else None
    return Axis(message("Components kept"), (-0.04 * most, 1.04 * most), ticks)


def component_axis(count: int) -> Axis:
    step = 1 if count <= 15 else 5 if count <= 40 else 10
    ticks = [(number, str(number)) for number in range(step, count + 1, step)]
    return Axis(message("Component"), (0.3 - 0.03 * count, 0.7 + 1.03 * count), ticks)


def split_bars(tops: Floats, kept: int, bottom: float = 0) -> list[Mark]:
    """A bar for each component. The first `kept` are blue, and the rest grey."""
    x, bottoms = np.arange(1.0, len(tops) + 1), np.full(len(tops), bottom)
    return [
        Bars(x[part] - 0.4, x[part] + 0.4, bottoms[part], tops[part], ink)
        for part, ink in ((slice(kept), Tone.MAIN), (slice(kept, None), Tone.FAINT))
    ]


def cut_after(
    kept: int, most: int, y_axis: Axis, keep: Callable[[int], None]
) -> tuple[list[Mark], Handles]:
    """An upright line with a knob, just after the last bar that is kept."""
    x, y = kept + 0.5, float(np.interp(0.8, (0, 1), y_axis.extent))
    marks = [Line(np.full(2, x), np.array(y_axis.extent), Tone.TEXT, 1.5), knob(x, y, Tone.TEXT)]
    return marks, handle(x, y, lambda place: keep(whole(place[0] - 0.5, 0, most)))

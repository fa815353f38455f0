"""What a chart has drawn that labels should keep off, in pixels."""

from collections.abc import Callable
from math import ceil

import numpy as np

from pcagui.charts.marks.chart import Arrows, Chart, Line, Points
from pcagui.charts.marks.label_geometry import HEAD_PIXELS, clipped, inside
from pcagui.charts.marks.palette import Tone
from pcagui.core.basics import Floats

ToPixels = Callable[[Floats, Floats], Floats]
MOST_POINTS = 10_000
"""Of one mark. A larger one is sampled."""
MOST_CORNERS = 1000
"""A longer line is not avoided."""
MOST_CELLS = 200
"""Along each side."""
MOST_OVERREACH = 2.8
"""How far past a box its cells may reach, which must be short of the label's own mark."""
# The ink in a pixel's length of each kind of stroke, where a point has 1.
FAINT_INK, LINE_INK, SHAFT_INK, HEAD_INK = 0.0005, 0.004, 0.2, 0.5
_COMPASS = np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])


class Obstacles:
    """A summed-area table of the ink, so that any box is weighed in four look-ups."""

    def __init__(self, chart: Chart, to_pixels: ToPixels, frame: Floats) -> None:
        self._frame = frame
        self._cell = max(2.0, float(np.max(frame[1] - frame[0])) / MOST_CELLS)
        self._shape = ((frame[1] - frame[0]) / self._cell).astype(np.intp) + 1
        self._ink = np.zeros(self._shape.prod())
        self.radius = 0.0
        """Of the largest point."""
        dots, arrows = [np.empty((0, 2))], [np.empty((0, 4))]
        limits = [np.empty((0, 4))]
        strokes: list[tuple[Floats, float]] = []
        for mark in chart.marks:
            if isinstance(mark, Points) and len(mark.x):
                dots.append(self._add_points(mark, to_pixels))
            elif isinstance(mark, Arrows):
                tips = to_pixels(mark.x, mark.y)
                start = to_pixels(*np.array([mark.start], float).T)
                arrows.append(np.hstack([np.broadcast_to(start, tips.shape), tips]))
            elif isinstance(mark, Line) and len(mark.x) <= MOST_CORNERS:
                ends = to_pixels(mark.x, mark.y)
                pieces = np.hstack([ends[:-1], ends[1:]])[:: 2 if mark.pairs else 1]
                if mark.dashed and len(pieces) == 1:
                    limits.append(pieces)
                strokes.append(
                    (pieces, FAINT_INK if mark.ink is Tone.FAINT else LINE_INK * mark.width**2)
                )
        self.dots, self.limits = np.vstack(dots), np.vstack(limits)
        self.arrows = np.vstack(arrows)
        """The x and y of each one's start, and of its tip."""
        self._add_strokes([*strokes, (self.arrows, SHAFT_INK), (_barbs(self.arrows), HEAD_INK)])
        self._sums = np.zeros(self._shape + 1)
        self._sums[1:, 1:] = self._ink.reshape(self._shape).cumsum(axis=0).cumsum(axis=1)

    def under(self, centres: Floats, halves: Floats) -> Floats:
        """The ink under each box."""
        halves = halves - max(0, self._cell - MOST_OVERREACH)
        low, high = (
            np.clip((corner - self._frame[0]) / self._cell + extra, 0, self._shape).astype(np.intp)
            for corner, extra in ((centres - halves, 0), (centres + halves, 1))
        )
        left, bottom, right, top = low[..., 0], low[..., 1], high[..., 0], high[..., 1]
        sums = self._sums
        ink: Floats = sums[right, top] - sums[left, top] - sums[right, bottom] + sums[left, bottom]
        return np.maximum(ink, 0)

    def _add_points(self, points: Points, to_pixels: ToPixels) -> Floats:
        step = ceil(len(points.x) / MOST_POINTS)
        dots = to_pixels(points.x[::step], points.y[::step])
        dots = np.compress(inside(dots, self._frame), dots, axis=0)
        self.radius = max(self.radius, points.size / 2)
        for across, along in _COMPASS * points.size / 2:
            self._add(dots[:, 0] + across, dots[:, 1] + along, points.opacity / len(_COMPASS))
        return dots

    def _add_strokes(self, strokes: list[tuple[Floats, float]]) -> None:
        segments = np.vstack([each for each, _ in strokes])
        inks = np.concatenate([np.full(len(each), ink) for each, ink in strokes])
        starts, ends = clipped(segments[:, :2], segments[:, 2:], self._frame)
        lengths = np.nan_to_num(np.hypot(*(ends - starts).T))
        counts = np.ceil(lengths / self._cell).astype(np.intp)
        owners = np.repeat(np.arange(len(counts)), counts)
        shares = (np.arange(len(owners)) - (counts.cumsum() - counts)[owners] + 0.5) / counts[
            owners
        ]
        places = starts[owners] + shares[:, None] * (ends - starts)[owners]
        self._add(places[:, 0], places[:, 1], (inks * lengths)[owners] / counts[owners])

    def _add(self, x: Floats, y: Floats, ink: Floats | float) -> None:
        across, along = (
            np.clip((values - low) / self._cell, 0, count - 1).astype(np.intp)
            for values, low, count in zip((x, y), self._frame[0], self._shape, strict=True)
        )
        np.add.at(self._ink, across * self._shape[1] + along, ink)


def _barbs(arrows: Floats) -> Floats:
    """The two sides of each arrow's head."""
    tips, back = arrows[:, 2:], arrows[:, :2] - arrows[:, 2:]
    back = back * HEAD_PIXELS / np.maximum(np.hypot(*back.T), HEAD_PIXELS)[:, None]
    side = 0.45 * back[:, ::-1] * [-1, 1]
    return np.vstack([np.hstack([tips, tips + back + each]) for each in (side, -side)])

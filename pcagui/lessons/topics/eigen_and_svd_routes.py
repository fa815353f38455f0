"""Two routes to the same components: the columns of V, and the rows of Vᵀ."""

from collections.abc import Sequence

import numpy as np

from pcagui.charts.marks.chart import Axis, Chart, FixedText, Line, Mark, segments
from pcagui.charts.marks.palette import Ink, Tone
from pcagui.charts.parts.captions import short_name
from pcagui.core.basics import Floats, Indices
from pcagui.core.fitting import Solver, fit_model
from pcagui.core.model import LinearModel
from pcagui.lessons.cloud_charts import (
    ORIGIN,
    angle_between,
    angle_of,
    direction,
    dots,
    framed_chart,
    line_through,
    polygon,
    tag,
    two_places,
    variance_along,
)
from pcagui.lessons.knobs import handle, knob
from pcagui.lessons.lesson_data import LessonData
from pcagui.lessons.scene import Button, Handles, Plot, Scene, three_digits
from pcagui.results.result_table import component_names
from pcagui.text.message import Text, message
from pcagui.text.notes import InputError

COLUMNS = 4
POINTS = 300
INKS: tuple[Ink, ...] = 0, 1, 3, 4
SNAP = 0.06
"""Of the whole of a move."""
ACROSS, DOWN = np.array([1.0, 0]), np.array([0, -1.0])
"""From a cell to the next. A matrix's first cell is at the origin."""
BETWEEN = 2.4
"""From the end of one matrix to the start of the other, in cells."""
FLIGHT_SECONDS = 1.0


class TwoRoutes:
    def __init__(self, data: LessonData) -> None:
        self.data = data.thinned(POINTS).narrowed(COLUMNS, fewest=3).comparable()
        values, self.size = self.data.values, len(self.data.names)
        self.eigh, self.svd = (fit_model(values, solver=s) for s in (Solver.EIGH, Solver.SVD))
        if min(len(self.svd), len(self.eigh)) < self.size:
            raise InputError(
                message("Some columns are constant or follow from the others, so Vᵀ is not square.")
            )
        if self.svd.ties():
            raise InputError(
                message("Two components have equal variance, so the two routes need not agree.")
            )
        self.centred = values - self.svd.mean
        self.sigma = self.svd.deviations * np.sqrt(len(values) - 1)
        self.pcs = component_names(self.size)
        self.carried = np.zeros(self.size)
        """How far each row of Vᵀ has been carried to its column of V, from 0 to 1."""
        self.swung = 0.0
        """From 0 for the first row, to 1 for the first column."""

    def match(self) -> Scene:
        size, corner = self.size, (self.size + BETWEEN) * ACROSS
        marks = self._svd_side()
        starts = np.outer(np.arange(size), DOWN) - ACROSS
        ends = corner + np.outer(np.arange(size), ACROSS) - DOWN
        heads = starts + self.carried[:, None] * (ends - starts)
        for pc, (head, ink) in enumerate(zip(heads, INKS, strict=False)):
            along = direction(-90 * self.carried[pc])
            # Once it has landed, the numbers in it are the other route's.
            texts = [] if self.carried[pc] == 1 else _numbers(self.svd, pc)
            marks += [
                _strip(head + along, along, size + 1, ink),
                *_cells(head + along, along, texts, Tone.TEXT),
                dots(head[None], ink, 15, 1),
                tag(head, self.pcs[pc], ink, -along, 0.8),
            ]

        marks += self._eigh_side(corner)

        def carry(pc: int, place: Floats) -> None:
            share = _snapped((place[0] - starts[pc, 0]) / (ends - starts)[pc, 0])
            self.carried[pc] = max(self.carried[pc], share)

        x, y = Axis("", (-3, corner[0] + size + 1.5), ()), Axis("", (-size - 1.3, 2.7), ())
        chart = Chart(message("Two routes to the components"), x, y, marks, id="routes")
        return Scene(
            [[Plot(chart, Handles(heads, carry))]],
            [Button("start_again", message("Start again"), lambda: self.carried.fill(0))],
            {
                "rows": f"{len(self.centred):,}",
                "columns": size,
                "largest": three_digits(self.sigma[0]),
                "divisor": f"{len(self.centred) - 1:,}",
                "variance": three_digits(self.eigh.variances[0]),
                "units": self.data.units,
            },
            bool(np.all(self.carried == 1)),
            {"X": self.centred},
            tick=self._fly if self._in_flight.size else None,
            data=self.data,
        )

    def mistake(self) -> Scene:
        row, column = self.svd.components[0], self.svd.components[:, 0]
        angle = angle_between(row, column)
        # The plane of the row and the column shows their true angle, and the true shadows.
        aside = np.linalg.qr(np.column_stack([row, column])).Q[:, 1]
        aside = aside * np.copysign(1, (aside @ column) * (row @ column))
        points = self.centred @ np.column_stack([row, aside])
        return Scene(
            [[self._swing_plot()], [Plot(_shadows(points, self.swung * angle))]],
            [],
            {
                "right": three_digits(self.svd.variances[0]),
                "wrong": three_digits(float(variance_along(self.centred, column))),
                "angle": round(angle),
                "columns": self.size,
            },
            self.swung == 1,
            {"X": self.centred},
            answer=2 if round(angle) else 1,
            data=self.data,
        )

    @property
    def _in_flight(self) -> Indices:
        return np.flatnonzero((self.carried > 0) & (self.carried < 1))

    def _fly(self, seconds: float) -> None:
        """A row that has been pushed goes the rest of the way by itself."""
        rows = self._in_flight
        self.carried[rows] = np.minimum(self.carried[rows] + seconds / FLIGHT_SECONDS, 1)

    def _svd_side(self) -> list[Mark]:
        size = self.size
        marks: list[Mark] = [
            FixedText((size - 1) / 2, 2.2, message("Vᵀ, from the SVD of Xc"), Tone.TEXT),
            FixedText(-2.5, 0.8, "σ"),
            *_cells(-2.5 * ACROSS, DOWN, list(map(three_digits, self.sigma)), Tone.TEXT),
            FixedText(size + 0.1, 0.8, "σ² / (n − 1)"),
            *self._column_names(),
        ]
        for pc in range(size):
            marks.append(_strip(pc * DOWN, ACROSS, size, Tone.FAINT))
            if self.carried[pc] > 0.3:
                marks += _cells(pc * DOWN, ACROSS, _numbers(self.svd, pc), INKS[pc])
        return marks

    def _eigh_side(self, corner: Floats) -> list[Mark]:
        title = message("The eigenvectors of C")
        marks: list[Mark] = [FixedText(corner[0] + (self.size - 1) / 2, 2.2, title, Tone.TEXT)]
        right = corner[0] + self.size - 0.4
        for place, name in enumerate([*self.data.names, "λ"]):
            marks.append(FixedText(right, -place, short_name(name, 18), anchor=(0, 0.5)))
        for pc in range(self.size):
            top, numbers = corner + pc * ACROSS, _numbers(self.eigh, pc)
            if self.carried[pc] < 1:
                marks.append(_strip(top, DOWN, len(numbers), Tone.FAINT))
                marks += _cells(top, DOWN, ["?"] * len(numbers), Tone.MUTED)
                continue
            marks += _cells(top, DOWN, numbers, Tone.TEXT)
            if numbers == _numbers(self.svd, pc):
                marks.append(FixedText(top[0], -self.size - 0.9, message("✓ Same"), INKS[pc]))
        return marks

    def _column_names(self) -> list[Mark]:
        """On two lines, since a name is wider than its cell."""
        return [
            FixedText(place, 1.3 - 0.5 * (1 - place % 2), short_name(name, 18))
            for place, name in enumerate(self.data.names)
        ]

    def _swing_plot(self) -> Plot:
        size, along = self.size, direction(-90 * self.swung)
        marks: list[Mark] = [_strip(pc * DOWN, ACROSS, size, Tone.FAINT) for pc in range(size)]
        marks.append(_strip(ORIGIN, along, size, Tone.CONTRAST))
        for pc, numbers in enumerate(self.svd.components):
            marks += _cells(pc * DOWN, ACROSS, list(map(two_places, numbers)), Tone.TEXT)
        marks += _cells(-ACROSS, DOWN, self.pcs, Tone.MUTED)
        x, y = size * along
        marks += [
            FixedText(size, 0.6, "Vt[0]", Tone.CONTRAST),
            FixedText(-0.4, -size, "Vt[:, 0]", Tone.CONTRAST, (1, 0.5)),
            knob(x, y),
        ]
        across, up = Axis("", (-1.6, size + 0.6), ()), Axis("", (-size - 0.5, 1), ())
        return Plot(Chart("Vᵀ", across, up, marks, id="matrices"), handle(x, y, self._swing))

    def _swing(self, place: Floats) -> None:
        self.swung = _snapped(-angle_of(place) / 90)


def _numbers(model: LinearModel, pc: int) -> list[str]:
    """A component's weights, and then its variance."""
    return [*map(two_places, model.components[pc]), three_digits(model.variances[pc])]


def _snapped(share: float) -> float:
    return 0 if share < SNAP else 1 if share > 1 - SNAP else share


def _cells(first: Floats, along: Floats, texts: Sequence[Text], ink: Ink) -> list[Mark]:
    places = first + np.outer(np.arange(len(texts)), along)
    return [FixedText(x, y, text, ink) for (x, y), text in zip(places, texts, strict=True)]


def _strip(first: Floats, along: Floats, cells: int, ink: Ink) -> Mark:
    start, end = first - 0.47 * along, first + (cells - 0.53) * along
    side = 0.47 * along[::-1] * [-1, 1]
    return polygon(np.array([start - side, end - side, end + side, start + side]), ink, 0.25)


def _shadows(points: Floats, angle: float) -> Chart:
    along, reach = direction(angle), float(np.linalg.norm(points, axis=1).max())
    shadows = np.outer(points @ along, along)
    marks: list[Mark] = [
        line_through(ORIGIN, 9 * reach * ACROSS, Tone.FAINT, dashed=True),
        Line(*segments(points, shadows), Tone.FAINT, 1, pairs=True, opacity=0.5),
        dots(points, Tone.MUTED, 6, 0.6),
        line_through(ORIGIN, 9 * reach * along, Tone.CONTRAST),
        dots(shadows, Tone.MAIN, 7, 0.6),
    ]
    variance = three_digits(float(variance_along(points, along)))
    title = message("The variance along the pink line: {variance}", variance=variance)
    frame = np.vstack([points, reach * np.array([[-1, -0.5], [1, 0.5]])])
    return framed_chart(title, ("PC1", message("At right angles to PC1")), frame, marks)

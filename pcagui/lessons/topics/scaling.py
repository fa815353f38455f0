"""PCA of raw columns depends on their units; PCA of standardised columns does not."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pcagui.charts.marks.chart import Axis, Chart, FixedText, Line, Mark
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.captions import short_name
from pcagui.core.basics import Floats, Progress
from pcagui.lessons.cloud_charts import angle_of, arrows, dots, line_through, two_places
from pcagui.lessons.lesson_data import LessonData
from pcagui.lessons.scene import Handles, Lesson, Plot, Scene, Steps
from pcagui.lessons.standard_scores import (
    correlations_with,
    standardised,
    varying_columns,
)
from pcagui.lessons.topics.scaling_table import RescaledTable
from pcagui.text.message import Message, Text, message
from pcagui.text.notes import InputError
from pcagui.text.wording import percent, quoted

ROWS, COLUMNS = 400, 13
CLEAREST_CORRELATION = 0.65
"""Such a cloud has a direction, yet is round enough for PC1 to swing far."""
LEAST_CORRELATION = 0.01
FACTORS = 0.2, 2.5
STRETCHED = 2
"""How many times wider, or narrower, the cloud must be made."""
RULER_HALF, RULER_LEVEL = 2, -2.9
"""In standard deviations."""
LEAST_POWER = 0.05
"""Deviations that are all this near to 1, in powers of ten, leave nothing to standardise."""
SNAP = 0.04


class Stretch:
    """A factor for the first of two columns, set by the end of a ruler under their cloud."""

    def __init__(self) -> None:
        self.factor = self.least = self.most = 1.0

    @property
    def handles(self) -> Handles:
        return Handles(np.array([[RULER_HALF * self.factor, RULER_LEVEL]]), self._move)

    def ruler(self) -> list[Mark]:
        notches = self.factor * np.arange(-RULER_HALF, RULER_HALF + 1.0)
        heights = RULER_LEVEL + np.tile([-0.1, 0.1], len(notches))
        goals = ((1 / STRETCHED, "×½"), (1, "×1"), (STRETCHED, "×2"))
        return [
            *(
                FixedText(RULER_HALF * factor, RULER_LEVEL - 0.25, text, anchor=(0.5, 0))
                for factor, text in goals
            ),
            Line(notches, np.full(len(notches), RULER_LEVEL), 1, 3),
            Line(np.repeat(notches, 2), heights, 1, 2, pairs=True),
            dots(self.handles.places, 1, 14, 1),
        ]

    def _move(self, _: int, place: Floats) -> None:
        self.factor = round(float(np.clip(place[0] / RULER_HALF, *FACTORS)), 2)
        self.least, self.most = min(self.least, self.factor), max(self.most, self.factor)


class Scaling(Lesson):
    def __init__(self, data: LessonData, progress: Progress) -> None:
        super().__init__(varying_columns(data.thinned(ROWS), COLUMNS, 2), progress)
        self.raw, self.shrunk, self.levelled = (RescaledTable(self.data) for _ in range(3))
        self.farthest = int(np.argmax(np.abs(self.raw.raw)))
        if abs(self.raw.raw[self.farthest]) < LEAST_POWER:
            raise InputError(
                message("These columns are standardised already. This lesson needs raw ones.")
            )
        self.standard = RescaledTable(self.data)
        self.standard.rescale(np.zeros(len(self.data.names)))
        self.pair = _clear_pair(self.data.values, self.raw.leader)
        self.cloud = standardised(self.data.values[:, self.pair])
        names = [self.data.names[column] for column in self.pair]
        self.two_columns = replace(self.data, values=self.data.values[:, self.pair], names=names)
        self.first, self.last = Stretch(), Stretch()

    @property
    def steps(self) -> Steps:
        return {
            "stretch": self.stretch,
            "dominate": self.dominate,
            "standardise": self.standardise,
            "units": self.units,
        }

    def stretch(self) -> Scene:
        stretch = self.first
        chart, angle = self._stretched(message("Drag the end of the orange ruler"), stretch)
        rows = message("Each dot is a row of your table.")
        if self.data.is_example:
            rows = message("Each dot is a wine, measured in a laboratory.")
        return Scene(
            [[Plot(chart, stretch.handles)]],
            [],
            {"rows": rows, "column": quoted(self.two_columns.names[0]), "angle": angle},
            stretch.most >= STRETCHED and stretch.least <= 1 / STRETCHED,
            {"X": self.cloud, "a": stretch.factor},
            data=self.two_columns,
        )

    def dominate(self) -> Scene:
        raw, table, leader = self.raw, self.shrunk, self.raw.leader
        return Scene(
            _side_by_side(table, leader, Handles(table.tip(leader), self._shrink)),
            [],
            {
                "columns": len(raw.names),
                "colours": self._colours(),
                "leader": quoted(raw.names[leader]),
                "share": percent(raw.ratios[0]),
                "weight": two_places(raw.weights[leader]),
            },
            table.leader != leader and table.weights[leader] < raw.weights[leader] / 2,
            {"X": self.data.values},
        )

    def standardise(self) -> Scene:
        table, held = self.levelled, self.farthest
        goal = Line(np.zeros(2), np.array([1.0, -len(table.names)]), 1, 2.5, dashed=True)
        return Scene(
            _side_by_side(table, held, Handles(table.tip(held), self._level), [goal]),
            [],
            {"share": percent(self.standard.ratios[0]), "classes": self._separation()},
            not table.powers.any(),
            {"X": self.data.values},
        )

    def units(self) -> Scene:
        stretch = self.last
        raw, _ = self._stretched(message("In the new unit"), stretch)
        names = [short_name(name, 24) for name in self.two_columns.names]
        titles = [message("{name}, standardised", name=name) for name in names]
        points = standardised(self.cloud * [stretch.factor, 1])
        scaled, angle = _cloud_chart(message("The same, standardised"), titles, points, 3.5)
        return Scene(
            [[Plot(raw, stretch.handles, width=1.4)], [Plot(scaled)]],
            [],
            {"angle": angle},
            stretch.factor >= STRETCHED,
            {"X": self.cloud, "a": stretch.factor},
            answer=1,
            data=self.two_columns,
        )

    def _stretched(self, title: Message, stretch: Stretch) -> tuple[Chart, int]:
        first, second = (short_name(name, 24) for name in self.two_columns.names)
        across = message("{name} × {factor}", name=first, factor=f"{stretch.factor:.2f}")
        points = self.cloud * [stretch.factor, 1]
        return _cloud_chart(title, [across, second], points, 6, stretch.ruler())

    def _colours(self) -> Text:
        if self.data.is_example:
            return message("Each wine is coloured by its class: one of three kinds of grape.")
        if self.data.label and self.raw.classes.legend:
            label = quoted(self.data.label.name)
            return message("Each row is coloured by its class, from {label}.", label=label)
        return ""

    def _separation(self) -> Text:
        classes = self.raw.classes
        if not classes.legend:
            return ""
        return message(
            "In the score plot, {after} of the rows lie nearest their own class's mean; raw, "
            "{before} did.",
            before=percent(classes.nearest_their_own(self.raw.scores)),
            after=percent(classes.nearest_their_own(self.standard.scores)),
        )

    def _shrink(self, _: int, place: Floats) -> None:
        powers, leader = self.raw.raw.copy(), self.raw.leader
        powers[leader] = np.clip(place[0], self.raw.extent[0] + 0.1, powers[leader])
        self.shrunk.rescale(powers)

    def _level(self, _: int, place: Floats) -> None:
        left = min(1.0, place[0] / self.raw.raw[self.farthest])
        self.levelled.rescale(self.raw.raw * (left if left > SNAP else 0))


def _clear_pair(values: Floats, leader: int) -> list[int]:
    correlations = np.abs(correlations_with(values, leader))
    misfits = np.abs(correlations - CLEAREST_CORRELATION)
    misfits[correlations < LEAST_CORRELATION] = misfits[leader] = np.inf
    if np.isinf(misfits.min()):
        raise InputError(message("This lesson needs columns that vary together."))
    return [leader, int(np.argmin(misfits))]


def _side_by_side(
    table: RescaledTable, held: int, handles: Handles, under: Sequence[Mark] = ()
) -> list[list[Plot]]:
    return [
        [Plot(table.spread_chart(held, under), handles, width=2.5)],
        [Plot(table.weight_chart(), width=1.1)],
        [Plot(table.score_chart(), width=2.4)],
    ]


def _cloud_chart(
    title: Message, names: Sequence[Text], points: Floats, reach: float, over: Sequence[Mark] = ()
) -> tuple[Chart, int]:
    """With the angle of its PC1."""
    along = np.linalg.eigh(np.cov(points.T)).eigenvectors[:, -1]
    along, origin = along if along[1] > 0 else -along, np.zeros(2)
    angle = round(angle_of(along))
    reading = message("PC1 at {angle}°", angle=angle)
    marks = [
        dots(points, size=8, opacity=0.6),
        line_through(origin, 3 * along, Tone.CONTRAST),
        *arrows(origin, 3 * along),
        FixedText(-reach, 3.4, reading, Tone.CONTRAST, (0, 0)),
        *over,
    ]
    x, y = Axis(names[0], (-reach, reach)), Axis(names[1], (-3.5, 3.5))
    return Chart(title, x, y, marks, aspect=1, id="cloud"), angle

"""The PCA of a few standardised columns, and the pictures that it is read from."""

from collections.abc import Sequence

import numpy as np

from pcagui.charts.marks.chart import (
    Arrows,
    Axis,
    Bars,
    Chart,
    Labels,
    Line,
    Mark,
    extent,
    origin_lines,
    upright_line,
)
from pcagui.charts.marks.palette import Ink, Tone
from pcagui.charts.parts.captions import short_name, with_share
from pcagui.core.basics import Floats
from pcagui.core.fitting import fit_model
from pcagui.lessons.cloud_charts import ORIGIN, PCS, angle_of, direction, dots, two_places
from pcagui.lessons.dial import shorter_turn
from pcagui.lessons.lesson_data import LessonData
from pcagui.lessons.row_classes import RowClasses
from pcagui.lessons.standard_scores import correlations_with, standardised
from pcagui.text.message import Message, Text, message
from pcagui.text.notes import InputError

ARROW_DEVIATIONS = 3
"""A biplot's arrow is the move that so many deviations of its column make."""


class Biplot:
    def __init__(self, data: LessonData) -> None:
        self.values, self.classes = data.values, RowClasses(data)
        self.names = [short_name(name, 20) for name in data.names]
        self.standard = standardised(data.values)
        model = fit_model(self.standard).leading(2)
        if len(model) < 2:
            raise InputError(message("This lesson needs two components, and there is only one."))
        self.ratios, self.scores = model.ratios, model.scores(self.standard)
        self.loadings = model.components.T
        self.tips = ARROW_DEVIATIONS * self.loadings
        self.correlations = self.loadings * model.deviations
        """Of each column with PC1 and PC2."""

    def score_chart(
        self, title: Message, marks: Sequence[Mark], opacity: float, also: Floats = ORIGIN
    ) -> Chart:
        """The frame holds the rows, the arrows, and `also` these places."""
        x, y = (
            Axis(with_share(name, share), extent(places, margin=0.07))
            for name, share, places in zip(
                PCS,
                self.ratios,
                np.vstack([self.scores, self.tips, also]).T,
                strict=True,
            )
        )
        under: list[Mark] = [origin_lines(x, y), self.classes.dots(self.scores, 7, opacity)]
        return Chart(title, x, y, [*under, *marks], self.classes.legend, aspect=1, id="scores")

    def _circle_arrows(self, columns: Sequence[int], ink: Ink, width: float) -> list[Mark]:
        x, y = self.correlations[list(columns)].T
        names = [self.names[column] for column in columns]
        return [Arrows((0, 0), x, y, ink, width), Labels(x, y, names, ink, (0, 0))]

    def loading_arrows(self, columns: Sequence[int], ink: Ink, width: float) -> list[Mark]:
        """The name of the most level arrow stands past its tip, or it would lie along the shaft."""
        x, y = self.tips[list(columns)].T
        names, ids = [self.names[column] for column in columns], list(map(str, columns))
        level = int(np.argmin(np.arctan2(*np.abs(self.tips).T[::-1])))
        # In heights of a line, of which a letter is about a half wide.
        past = np.sign(self.tips[level, 0]) * (0.24 * len(str(self.names[level])) + 0.5)
        labels = Labels(x, y, names, ink, (0, 0), ids=ids, pins={str(level): (past, -0.5)})
        return [Arrows((0, 0), x, y, ink, width), labels]

    def bar_ends(self, row: Floats) -> Floats:
        return np.column_stack([row, -np.arange(len(row))])

    def row_chart(self, title: Text, row: Floats, reach: float, over: Sequence[Mark]) -> Chart:
        """A bar for each column of a standardised row."""
        levels = self.bar_ends(row)[:, 1]
        ticks = sorted(zip(levels, self.names, strict=True))
        x = Axis(message("Standard deviations from the mean"), (-reach, reach))
        y = Axis("", (0.4 - len(row), 0.6), ticks)
        bars = Bars(
            np.minimum(row, 0), np.maximum(row, 0), levels - 0.25, levels + 0.25, Tone.MUTED
        )
        marks = [upright_line(0, y, Tone.FAINT, dashed=False), bars, *over]
        return Chart(title, x, y, marks, id="row")

    def circle_chart(self, fixed: int, held: int) -> Chart:
        tips = self.correlations
        start = angle_of(tips[fixed])
        sweep = shorter_turn(angle_of(tips[held]) - start, 360)
        arc = 0.3 * direction(np.linspace(start, start + sweep, 30))
        circle = direction(np.linspace(0, 360, 91))
        rest = [column for column in range(len(tips)) if column not in (fixed, held)]
        x = Axis(message("Correlation with PC1"), (-1.1, 1.1))
        y = Axis(message("With PC2"), (-1.08, 1.08))
        marks = [
            origin_lines(x, y),
            Line(circle[:, 0], circle[:, 1], Tone.FAINT, 1.5),
            Line(arc[:, 0], arc[:, 1], Tone.CONTRAST, 2),
            *self._circle_arrows([fixed], Tone.TEXT, 3),
            *self._circle_arrows([held], Tone.CONTRAST, 3),
            *self._circle_arrows(rest, Tone.MUTED, 2),
        ]
        title = message("Angle: {angle}°", angle=round(abs(sweep)))
        return Chart(title, x, y, marks, aspect=1, id="circle")

    def pair_chart(self, across: int, up: int) -> Chart:
        points = self.values[:, [across, up]]
        x, y = (Axis(self.names[each], extent(self.values[:, each])) for each in (across, up))
        correlation = two_places(correlations_with(points, 0)[1])
        title = message("The measurements: correlation {correlation}", correlation=correlation)
        marks = [self.classes.dots(points, 7, 0.7)]
        return Chart(title, x, y, marks, self.classes.legend, id="pair")


def pin(place: Floats) -> Mark:
    """The dot that the learner moves."""
    return dots(np.atleast_2d(place), Tone.TEXT, 13, 1)

"""A model of one component as a watch over new rows, and its pictures."""

from collections.abc import Sequence

import numpy as np

from pcagui.charts.marks.chart import (
    Area,
    Axis,
    Bars,
    Chart,
    FixedText,
    Labels,
    Line,
    Mark,
    level_line,
)
from pcagui.charts.marks.palette import Ink, Tone
from pcagui.core.basics import Floats
from pcagui.core.fitting import fit_model
from pcagui.core.outlier_limits import new_t2_limit
from pcagui.lessons.cloud_charts import dots, framed_chart, line_through, stroke
from pcagui.lessons.lesson_data import LessonData
from pcagui.lessons.scene import three_digits
from pcagui.text.message import Message, Text, message

CONFIDENCE = 0.95
NEW_INK = 1
STATISTICS: dict[str, Ink] = {"T²": Tone.MAIN, "Q": Tone.CONTRAST}
CORNERS = np.array([[1, 1], [1, -1], [-1, -1], [-1, 1], [1, 1]])
GAUGE_TOP = 2.6
"""In limits."""


class Watch:
    def __init__(self, data: LessonData) -> None:
        self.rows, self.names = data.values, data.names
        self.model = fit_model(self.rows)

    def statistics(self, rows: Floats) -> Floats:
        """T² and Q."""
        scores = (rows - self.model.mean) @ self.model.components.T
        return np.asarray(scores**2 / [self.model.variances[0], 1])

    def reach(self, confidence: float = CONFIDENCE) -> float:
        """How many deviations a new normal row stays within, along any one direction."""
        return float(np.sqrt(new_t2_limit(len(self.rows), 1, confidence)))

    def limits(self, confidence: float = CONFIDENCE) -> Floats:
        """Of T² and Q. Just one direction is left out, so Q too is one squared score."""
        return np.asarray(self.reach(confidence) ** 2 * np.array([1, self.model.variances[1]]))

    def place(self, deviations: Floats) -> Floats:
        """The row that lies so many deviations along PC1 and PC2."""
        return self.model.rebuild(deviations * self.model.deviations)

    def fence(self, confidence: float = CONFIDENCE) -> list[Mark]:
        """Its ends are the limit of T², and its sides that of Q."""
        corners = self.place(self.reach(confidence) * CORNERS)
        ends, sides = corners[:4], corners[1:]
        return [
            Area(corners[:, 0], corners[:, 1], Tone.MUTED, 0.07),
            Line(ends[:, 0], ends[:, 1], Tone.MAIN, 2, dashed=True, pairs=True),
            Line(sides[:, 0], sides[:, 1], Tone.CONTRAST, 2, dashed=True, pairs=True),
        ]

    def new_row(self, row: Floats) -> list[Mark]:
        """With its two distances: along the model, and off it."""
        mean, along = self.model.mean, self.model.components[0]
        shadow = mean + (row - mean) @ along * along
        x, y = (np.array([mean, row]) + shadow).T / 2
        return [
            stroke(mean, shadow, Tone.MAIN, 5),
            stroke(shadow, row, Tone.CONTRAST, 5),
            dots(row[None], NEW_INK, 16, 1),
            Labels(x[:1], y[:1], ["t"], Tone.MAIN, (row[0], row[1]), 1.3),
            Labels(x[1:], y[1:], ["e"], Tone.CONTRAST, (mean[0], mean[1]), 1.3),
        ]

    def cloud_chart(self, title: Message, marks: Sequence[Mark], reach: float) -> Chart:
        """The frame holds a fence of this reach."""
        model, corners = self.model, self.place(reach * CORNERS)
        line = line_through(model.mean, 30 * model.deviations[0] * model.components[0], Tone.FAINT)
        under: list[Mark] = [line, dots(self.rows, Tone.MUTED, 6, 0.4)]
        return framed_chart(title, self.names, corners, [*under, *marks])


def gauges(names: Sequence[Text], inks: Sequence[Ink], values: Floats, limits: Floats) -> Chart:
    """Each is drawn against its own limit, so that one line serves them all."""
    x = Axis("", (-1.1, len(names) - 0.4), list(enumerate(names)))
    marks: list[Mark] = []
    for place, (ink, value, limit) in enumerate(zip(inks, values, limits, strict=True)):
        top, at = min(value / limit, GAUGE_TOP), np.array([float(place)])
        reading: Text = three_digits(value) if top > 1e-9 else "0"
        marks += [
            Bars(at - 0.3, at + 0.3, np.zeros(1), np.array([top]), ink),
            FixedText(place, top + 0.02, reading, Tone.TEXT, (0.5, 1)),
        ]
    marks += [level_line(1, x, Tone.TEXT), FixedText(-1.05, 1.02, message("Limit"), anchor=(0, 1))]
    over = [name for name, is_over in zip(names, values > limits, strict=True) if is_over]
    title = message("Alarm: {names}", names=tuple(over)) if over else message("No alarm")
    caption = message("Each bar is scaled to its own limit.")
    return Chart(title, x, Axis("", (0, GAUGE_TOP + 0.25), ()), marks, caption=caption, id="gauges")


def drift_chart(column: Text, errors: Floats, shares: Floats, most: float) -> Chart:
    """T² and Q as `shares` of their limits, while a sensor's error grows."""
    x = Axis(message("Error in {column}", column=column), (-0.04 * most, 1.12 * most))
    marks: list[Mark] = [
        level_line(1, x, Tone.TEXT),
        FixedText(0, 1.02, message("Limit"), anchor=(0, 1)),
    ]
    for (name, ink), curve in zip(STATISTICS.items(), np.minimum(shares, GAUGE_TOP).T, strict=True):
        marks += [
            Line(errors, curve, ink, 3),
            dots(np.array([[errors[-1], curve[-1]]]), ink, 11, 1),
            Labels(errors[-1:], curve[-1:], [name], ink, scale=1.2),
        ]
    y = Axis(message("Multiple of its limit"), (-0.15, GAUGE_TOP + 0.25))
    return Chart(message("The two alarms"), x, y, marks, id="drift")

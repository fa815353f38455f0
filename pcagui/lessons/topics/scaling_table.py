"""A table whose columns can be given any spread, with pictures of its PCA."""

from collections.abc import Sequence

import numpy as np

from pcagui.charts.marks.chart import (
    Axis,
    Bars,
    Chart,
    FixedText,
    Line,
    Mark,
    origin_lines,
    power_ticks,
    segments,
)
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.captions import short_name, with_share
from pcagui.core.basics import Floats
from pcagui.lessons.cloud_charts import dots
from pcagui.lessons.lesson_data import LessonData
from pcagui.lessons.row_classes import RowClasses
from pcagui.lessons.standard_scores import standardised
from pcagui.text.message import message

SCORE_FRAME = np.array([1.0, 0.85])


class RescaledTable:
    def __init__(self, data: LessonData) -> None:
        self.names, self.classes = data.names, RowClasses(data)
        self._standard = standardised(data.values)
        self.raw = np.log10(data.values.std(axis=0, ddof=1))
        """The columns' deviations, as powers of ten."""
        self.levels = -np.argsort(np.argsort(-self.raw, kind="stable")).astype(float)
        """The height of each column's bar. The widest is on top."""
        self.extent = min(self.raw.min(), 0) - 0.7, max(self.raw.max(), 0) + 0.35
        self.scores = self._standard[:, :2]
        self.rescale(self.raw)

    def rescale(self, powers: Floats) -> None:
        self.powers = powers
        values = self._standard * 10 ** (powers - powers.max())
        left, sizes, components = np.linalg.svd(values, full_matrices=False)
        scores = left[:, :2] * sizes[:2]
        # Either sign is right. The one nearer the last keeps the picture from flipping.
        self.scores = scores * np.where(np.sum(scores * self.scores, axis=0) < 0, -1, 1)
        self.weights = np.abs(components[0])
        self.ratios = sizes**2 / np.sum(sizes**2)

    @property
    def leader(self) -> int:
        return int(np.argmax(self.weights))

    def tip(self, column: int) -> Floats:
        return np.array([[self.powers[column], self.levels[column]]])

    def spread_chart(self, held: int, under: Sequence[Mark] = ()) -> Chart:
        tips = np.column_stack([self.powers, self.levels])
        starts = np.column_stack([np.full(len(tips), self.extent[0]), self.levels])
        marks = [
            *under,
            Line(*segments(starts, tips), Tone.FAINT, 3, pairs=True),
            dots(tips, Tone.MUTED, 10, 1),
            dots(self.tip(held), Tone.CONTRAST, 14, 1),
        ]
        ticks = sorted(zip(self.levels, (short_name(n, 20) for n in self.names), strict=True))
        x = Axis(message("Standard deviation, log scale"), self.extent, power_ticks(*self.extent))
        y = Axis("", self._heights, ticks)
        return Chart(message("Spread of each column"), x, y, marks, id="spreads")

    def weight_chart(self) -> Chart:
        zeros = np.zeros_like(self.weights)
        bars = Bars(zeros, self.weights, self.levels - 0.35, self.levels + 0.35, Tone.CONTRAST)
        x = Axis(message("Size, without sign"), (-0.04, 1.06), [(0, "0"), (0.5, "0.5"), (1, "1")])
        y = Axis("", self._heights, ())
        return Chart(message("Weight in PC1"), x, y, [bars], id="weights")

    def score_chart(self) -> Chart:
        """It is zoomed to fill its frame, so it has no numbers on its axes."""
        places = self.scores / (1.12 * np.abs(self.scores / SCORE_FRAME).max())
        right, top = SCORE_FRAME
        x, y = Axis("", (-right, right), ()), Axis("", (-top, top), ())
        marks: list[Mark] = [
            origin_lines(x, y),
            self.classes.dots(places),
            FixedText(right, -0.06, with_share("PC1", self.ratios[0]), Tone.TEXT, (1, 0)),
            FixedText(0.02, top, with_share("PC2", self.ratios[1]), Tone.TEXT, (0, 0)),
        ]
        return Chart(message("Score plot"), x, y, marks, self.classes.legend, aspect=1, id="scores")

    @property
    def _heights(self) -> tuple[float, float]:
        return 0.3 - len(self.names), 0.7

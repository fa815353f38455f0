"""Rows drawn in the colours of their classes."""

import numpy as np

from pcagui.charts.marks.chart import Key, Marker, Points
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.captions import short_name
from pcagui.core.basics import Floats, Indices
from pcagui.lessons.lesson_data import LessonData
from pcagui.text.message import message

INKS = 0, 1, 3, 4, 5, 7, 9, 8, 2, 6
"""The red and the pink come last, since pink is for what is laid over the rows."""


class RowClasses:
    """With no label, or more classes than colours, all the rows are one class."""

    def __init__(self, data: LessonData) -> None:
        self.codes: Indices = np.zeros(len(data.values), np.intp)
        self.markers = [Marker(Tone.MAIN)]
        self.legend: list[Key] = []
        if data.label and (text := data.label.text):
            present, codes = np.unique(text.codes, return_inverse=True)
            if 2 <= len(present) <= len(INKS):
                self.codes = codes
                self.markers = [Marker(ink) for ink in INKS[: len(present)]]
                self.legend = [
                    Key(short_name(text.levels[level], 20) or message("(empty)"), marker)
                    for level, marker in zip(present, self.markers, strict=True)
                ]

    def dots(
        self,
        places: Floats,
        size: float = 8,
        opacity: float = 0.8,
        rows: Indices | slice = slice(None),
    ) -> Points:
        x, y = places[rows, :2].T
        return Points(x, y, self.markers, self.codes[rows], size, opacity)

    def nearest_their_own(self, places: Floats) -> float:
        """The share of the rows that are nearer to their own class's mean than to any other's."""
        means = [places[self.codes == code].mean(axis=0) for code in range(len(self.markers))]
        distances = np.linalg.norm(places[:, None] - np.array(means), axis=2)
        return float(np.mean(distances.argmin(axis=1) == self.codes))

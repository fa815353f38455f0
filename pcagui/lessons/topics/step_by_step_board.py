"""A cloud beside its matrices, with the printed rows marked alike in both."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pcagui.charts.marks.chart import Labels, Mark
from pcagui.charts.marks.palette import Tone
from pcagui.core.basics import Floats
from pcagui.lessons.cloud_charts import ROW_INKS, ROW_NAMES, crossed_chart, dots, polygon
from pcagui.lessons.matrices import Matrix, matrices_chart
from pcagui.lessons.scene import Handles, Plot
from pcagui.text.message import Message, Text, message

LINES = 11


@dataclass(frozen=True)
class Board:
    names: Sequence[str]
    printed: list[int]

    def rows(self, places: Floats) -> list[Mark]:
        marks: list[Mark] = [dots(places, Tone.MUTED, opacity=0.7)]
        printed = places[self.printed]
        marks += [
            dots(place[None], ink, 15, 1) for ink, place in zip(ROW_INKS, printed, strict=True)
        ]
        x, y = places.mean(axis=0)
        return [
            *marks,
            Labels(printed[:, 0], printed[:, 1], ROW_NAMES, away_from=(x, y), scale=1.5),
        ]

    def table(self, name: Message, values: Floats) -> Matrix:
        return Matrix(name, values[self.printed], ROW_NAMES, row_inks=ROW_INKS)

    def plots(
        self,
        marks: Sequence[Mark],
        handles: Handles,
        matrices: Sequence[Matrix],
        frame: Floats,
        names: Sequence[Text] = (),
    ) -> list[list[Plot]]:
        cloud = crossed_chart(message("The cloud"), names or self.names, frame, marks)
        numbers = matrices_chart(message("The numbers"), matrices, LINES)
        numbers = replace(numbers, x=replace(numbers.x, extent=(-0.25, numbers.x.extent[1])))
        return [[Plot(cloud, handles, width=1.6)], [Plot(numbers)]]


def telling_rows(scores: Floats) -> list[int]:
    """One far out along PC1, one near the mean but far from PC1, and one at the other end."""
    along, off = scores[:, 0], np.abs(scores[:, 1])
    rows: list[int] = []
    for merit in along - 2 * off, off - 0.3 * np.abs(along), -along - 0.5 * off:
        merit[rows] = -np.inf
        rows.append(int(np.argmax(merit)))
    return rows


def rectangles(points: Floats, axes: Floats) -> list[Mark]:
    """From the origin to each point, with sides along the axes. The ink is the product's sign."""
    return [
        polygon(
            np.array([[0, 0], [u, 0], [u, v], [0, v]]) @ axes,
            Tone.MAIN if u * v > 0 else Tone.CONTRAST,
            0.11,
        )
        for u, v in points @ axes.T
    ]

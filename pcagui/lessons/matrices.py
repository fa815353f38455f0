"""Small matrices and tables, drawn as a chart."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pcagui.charts.marks.chart import Area, Axis, Chart, FixedText, Mark, Targets
from pcagui.charts.marks.palette import Ink, Tone
from pcagui.charts.parts.captions import (
    short_name,
)
from pcagui.core.basics import Floats
from pcagui.lessons.scene import three_digits
from pcagui.text.message import Message, Text

NAME_WIDTH = 1.5
"""In cells."""


@dataclass(frozen=True, eq=False)
class Matrix:
    name: Text
    cells: Floats | Sequence[Sequence[Text]]
    rows: Sequence[Text] = ()
    columns: Sequence[Text] = ()
    lit_row: int | None = None
    lit_column: int | None = None
    row_inks: Sequence[Ink] = ()
    """If the rows stand for marks in another chart, their colours."""

    @property
    def lines(self) -> int:
        """Its rows, and a line each for its name and its column names, if it has them."""
        headings = [heading for heading in (self.name, self.columns) if heading]
        return len(self.cells) + len(headings)


def matrices_chart(title: Text, matrices: Sequence[Matrix], lines: float = 0) -> Chart:
    """One above another, with room for at least so many `lines`. A cell is one unit each way."""
    marks: list[Mark] = []
    top = 0.0
    for matrix in matrices:
        marks += _marks(matrix, top)
        top -= matrix.lines + 0.4
    width = max(len(matrix.cells[0]) for matrix in matrices)
    left = -NAME_WIDTH if any(matrix.rows for matrix in matrices) else 0
    x, y = Axis("", (left - 0.05, width + 0.05), ()), Axis("", (min(top + 0.3, -lines), 0), ())
    return Chart(title, x, y, marks, id="matrices")


def pointable(title: Text, matrix: Matrix, *, by_row: bool) -> Chart:
    """A chart of one matrix, whose targets are its rows or its columns."""
    heads = matrix.lines - len(matrix.cells)
    x = None if by_row else np.arange(0.5, len(matrix.cells[0]), dtype=np.float64)
    y = -np.arange(heads + 0.5, matrix.lines, dtype=np.float64) if by_row else None
    return replace(matrices_chart(title, [matrix]), targets=Targets(x, y, lambda _: ()))


def _marks(matrix: Matrix, top: float) -> list[Mark]:
    height, width = len(matrix.cells), len(matrix.cells[0])
    marks: list[Mark] = []
    if matrix.name:
        marks.append(FixedText(0, top - 0.5, matrix.name, Tone.MAIN, (0, 0.5)))
        top -= 1
    marks += [
        FixedText(i + 0.5, top - 0.5, short_name(n, 14)) for i, n in enumerate(matrix.columns)
    ]
    if matrix.columns:
        top -= 1
    marks.append(_patch(0, width, top - height, top, Tone.FAINT))
    for place, ink in enumerate(matrix.row_inks):
        marks.append(_patch(0, width, top - place - 1, top - place, ink))
    if (row := matrix.lit_row) is not None:
        marks.append(_patch(0, width, top - row - 1, top - row, Tone.CONTRAST))
    if (column := matrix.lit_column) is not None:
        marks.append(_patch(column, column + 1, top - height, top, Tone.CONTRAST))
    for place, name in enumerate(matrix.rows):
        marks.append(FixedText(-0.05, top - place - 0.5, short_name(name, 18), anchor=(1, 0.5)))
    for place, cells in enumerate(matrix.cells):
        texts = (cell if isinstance(cell, Message | str) else _number(cell) for cell in cells)
        marks += [
            FixedText(i + 0.5, top - place - 0.5, text, Tone.TEXT) for i, text in enumerate(texts)
        ]
    return marks


def _number(value: float) -> str:
    return f"{value:.3f}".replace("-", "−") if 0.0005 <= abs(value) < 1 else three_digits(value)


def _patch(left: float, right: float, bottom: float, top: float, ink: Ink) -> Area:
    return Area(
        np.array([left, right, right, left]), np.array([bottom, bottom, top, top]), ink, 0.25
    )

"""Small matrices and tables, drawn as a chart."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pcagui.charts.marks.chart import Area, Axis, Chart, FixedText, Mark
from pcagui.charts.marks.palette import Ink, Tone
from pcagui.charts.parts.captions import short_name
from pcagui.core.basics import Floats
from pcagui.lessons.scene import three_digits
from pcagui.text.message import Message, Text

NAME_WIDTH, SIGN_WIDTH = 1.5, 0.5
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


def product_chart(title: Text, whole: Matrix, parts: Sequence[Matrix]) -> Chart:
    """Side by side, as an equation: the `whole` is the product of the `parts`."""
    marks = _marks(whole, 0)
    right = float(len(whole.cells[0]))
    for place, part in enumerate(parts):
        marks.append(FixedText(right + SIGN_WIDTH / 2, -2, "·" if place else "=", Tone.TEXT))
        marks += _marks(part, 0, right + SIGN_WIDTH)
        right += SIGN_WIDTH + len(part.cells[0])
    x, y = Axis("", (-SIGN_WIDTH, right + 0.05), ()), Axis("", (-whole.lines - 0.5, 0.3), ())
    return Chart(title, x, y, marks, id="matrices")


def _marks(matrix: Matrix, top: float, left: float = 0) -> list[Mark]:
    height, width = len(matrix.cells), len(matrix.cells[0])
    marks: list[Mark] = []
    if matrix.name:
        marks.append(FixedText(left, top - 0.5, matrix.name, Tone.MAIN, (0, 0.5)))
        top -= 1
    marks += [
        FixedText(left + i + 0.5, top - 0.5, short_name(n, 14))
        for i, n in enumerate(matrix.columns)
    ]
    if matrix.columns:
        top -= 1
    marks.append(_patch(left, left + width, top - height, top, Tone.FAINT))
    for place, ink in enumerate(matrix.row_inks):
        marks.append(_patch(left, left + width, top - place - 1, top - place, ink))
    if (row := matrix.lit_row) is not None:
        marks.append(_patch(left, left + width, top - row - 1, top - row, Tone.CONTRAST))
    if (column := matrix.lit_column) is not None:
        marks.append(_patch(left + column, left + column + 1, top - height, top, Tone.CONTRAST))
    for place, name in enumerate(matrix.rows):
        marks.append(
            FixedText(left - 0.05, top - place - 0.5, short_name(name, 18), anchor=(1, 0.5))
        )
    for place, cells in enumerate(matrix.cells):
        texts = (cell if isinstance(cell, Message | str) else _number(cell) for cell in cells)
        marks += [
            FixedText(left + i + 0.5, top - place - 0.5, text, Tone.TEXT)
            for i, text in enumerate(texts)
        ]
    return marks


def _number(value: float) -> str:
    return f"{value:.3f}".replace("-", "−") if 0.0005 <= abs(value) < 1 else three_digits(value)


def _patch(left: float, right: float, bottom: float, top: float, ink: Ink) -> Area:
    return Area(
        np.array([left, right, right, left]), np.array([bottom, bottom, top, top]), ink, 0.25
    )

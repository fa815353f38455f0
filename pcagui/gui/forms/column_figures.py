"""Each column's mean, deviation, share missing and histogram, for the list of columns."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap

from pcagui.core.basics import Floats, Progress, block_rows, row_blocks
from pcagui.core.column_summary import ColumnSummary
from pcagui.data.dataset import Dataset
from pcagui.text.message import message
from pcagui.text.wording import percent

HEADINGS = message("Mean"), message("SD"), message("Missing")
BINS, HISTOGRAM_ROWS = 16, 20_000


def measure_columns(dataset: Dataset, progress: Progress) -> Floats:
    """A row for each of the HEADINGS, and a column for each column. NaN where there is none."""
    own, width = dataset.numbers[: dataset.own_rows], dataset.numbers.shape[1]
    blocks = row_blocks(
        len(own), 16 * block_rows(width), message("Measuring the columns"), progress
    )
    summary = ColumnSummary.of(own[block] for block in blocks)
    figures = np.full((len(HEADINGS), len(dataset.columns)), np.nan)
    figures[:, :width] = summary.means, np.sqrt(summary.variances), 1 - summary.counts / len(own)
    for index, column in enumerate(dataset.columns):
        if not column.numeric and column.text:
            is_empty = np.array([level == "" for level in column.text.levels])
            figures[:, index] = np.nan, np.nan, is_empty[column.text.codes[: len(own)]].mean()
    return figures


def figure_text(figures: Floats, heading: int, column: int) -> str:
    value = float(figures[heading, column])
    if np.isnan(value):
        return ""
    if HEADINGS[heading] is HEADINGS[-1]:
        return str(percent(value)) if value else "0"
    return f"{value:,.0f}" if 1000 <= abs(value) < 1e9 else f"{value:.4g}"


def histogram(dataset: Dataset, column: int, height: int, ink: QColor) -> QPixmap | None:
    """Of evenly spaced rows, if there are many."""
    rows = slice(0, dataset.own_rows, 1 + dataset.own_rows // HISTOGRAM_ROWS)
    numbers = dataset.column_numbers(column)[rows]
    known = numbers[np.isfinite(numbers)] / 2  # Halved, so that their range cannot overflow.
    if not (dataset.columns[column].numeric and len(known)):
        return None
    places = (known - known.min()) / (np.ptp(known) or 1)
    counts = np.histogram(places, BINS, (0, 1))[0]
    picture = QPixmap(5 * height, height)
    picture.fill(Qt.GlobalColor.transparent)
    width = picture.width() / BINS
    with QPainter(picture) as painter:
        for place in np.flatnonzero(counts).tolist():
            bar = max(1, height * counts[place] / counts.max())
            painter.fillRect(QRectF(place * width, height - bar, width - 1, bar), ink)
    return picture

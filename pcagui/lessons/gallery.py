"""A few rows in several versions: as images if the columns are pixels, and else as profiles."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pcagui.charts.marks.chart import Chart, FixedText
from pcagui.charts.parts.column_marks import curves, image_grid
from pcagui.core.basics import Floats
from pcagui.lessons.lesson_data import LessonData
from pcagui.text.message import Message, message, plural

EXAMPLES_SHOWN = 4
NAME_ROOM = 0.45


def from_components(count: int) -> Message:
    """The name of a version that is rebuilt."""
    return plural("From {count:,} component", "From {count:,} components", count)


def gallery(title: Message, data: LessonData, versions: Sequence[tuple[Message, Floats]]) -> Chart:
    """Each version has a name and the same rows. The first sets the shades."""
    _, first = versions[0]
    shape = data.image_shape
    if shape is None:
        mean, size = data.values.mean(axis=0), data.values.std(axis=0)
        series = [(name, (rows[0] - mean) / np.where(size, size, 1)) for name, rows in versions]
        chart = curves(title, data.names, message("One row, in standard deviations"), series)
        return replace(chart, id="rows")
    levels = float(first.min()), float(first.max()) + 1e-9 * float(np.ptp(first) or 1)
    pictures = [("", row, levels) for _, rows in versions for row in rows]
    chart = image_grid(title, shape, pictures, "", across=len(first), gap=NAME_ROOM)
    rise = (1 + NAME_ROOM) * shape[0]
    names = [
        FixedText(0, place * rise + shape[0], name, anchor=(0, 1))
        for place, (name, _) in enumerate(reversed(versions))
    ]
    y = replace(chart.y, extent=(-0.05 * rise, len(versions) * rise))
    return replace(chart, marks=[*chart.marks, *names], y=y, id="rows")

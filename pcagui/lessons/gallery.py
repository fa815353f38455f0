"""A few rows in several versions: as images if the columns are pixels, and else as profiles."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from pcagui.charts.marks.chart import Chart, Text
from pcagui.charts.parts.column_marks import curves, image_grid
from pcagui.core.basics import Floats
from pcagui.lessons.lesson_data import LessonData

EXAMPLES_SHOWN = 4
NAME_ROOM = 0.45


def gallery(title: str, material: LessonData, versions: Mapping[str, Floats]) -> Chart:
    """Each version has the same rows, and the first sets the shades."""
    first, shape = next(iter(versions.values())), material.image_shape
    if shape is None:
        mean, size = material.values.mean(axis=0), material.values.std(axis=0)
        series = [(n, (rows[0] - mean) / np.where(size, size, 1)) for n, rows in versions.items()]
        return curves(title, material.names, "One row, in standard deviations", series)
    levels = float(first.min()), float(first.max()) + 1e-9 * float(np.ptp(first) or 1)
    pictures = [("", row, levels) for rows in versions.values() for row in rows]
    chart = image_grid(title, shape, pictures, "", across=len(first), gap=NAME_ROOM)
    rise = (1 + NAME_ROOM) * shape[0]
    names = [
        Text(0, place * rise + shape[0], name, anchor=(0, 1))
        for place, name in enumerate(reversed(list(versions)))
    ]
    y = replace(chart.y, extent=(-0.05 * rise, len(versions) * rise))
    return replace(chart, marks=[*chart.marks, *names], y=y)

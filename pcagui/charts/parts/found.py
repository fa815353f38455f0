"""Mark the variables that Find has found, in a chart that has a place for every column."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pcagui.charts.marks.chart import Axis, Chart, Image, Labels, Line, Mark, segments
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.column_places import column_places
from pcagui.study.study import Study

MOST_MARKED = 50
PIXEL_CORNERS = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])


def found_columns(study: Study) -> list[int]:
    if not (found := study.view.found_columns):
        return []
    names = study.fit.names
    return [column for column, name in enumerate(names) if name in found][:MOST_MARKED]


def with_found(chart: Chart, study: Study, starts: Sequence[float] = (0,)) -> Chart:
    """An outlined pixel in each of the chart's images, or else an upright line and a name.

    `starts` has the x of the first column, for each time that the columns run along the axis.
    """
    columns = found_columns(study)
    if not columns:
        return chart
    marks: list[Mark] = [
        _outlines(each, columns) for each in chart.marks if isinstance(each, Image)
    ]
    return replace(chart, marks=[*chart.marks, *(marks or _lines(study, columns, chart.y, starts))])


def _outlines(image: Image, columns: list[int]) -> Line:
    height, width = image.pixels.shape
    down, across = np.divmod(columns, width)
    origins = np.column_stack([image.left + across, image.bottom + height - 1 - down])
    corners = origins[:, None] + PIXEL_CORNERS
    x, y = segments(corners.reshape(-1, 2), np.roll(corners, 1, axis=1).reshape(-1, 2))
    return Line(x, y, Tone.CONTRAST, width=1.5, pairs=True)


def _lines(study: Study, columns: list[int], y_axis: Axis, starts: Sequence[float]) -> list[Mark]:
    places = np.add.outer(starts, column_places(study).x[columns])
    low, high = y_axis.extent
    # The lines stop short of the top, where a chart may have headings.
    top = low + 0.88 * (high - low)
    lines = [Line(np.full(2, x), np.array([low, top]), Tone.CONTRAST, 1.3) for x in places.ravel()]
    names = [study.fit.names[column] for column in columns]
    heights = np.full(len(columns), low + 0.84 * (high - low))
    shown = [study.plan.style.shown(name) for name in names]
    return [*lines, Labels(places[0], heights, shown, Tone.CONTRAST, ids=names)]

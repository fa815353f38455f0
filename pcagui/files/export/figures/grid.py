"""Panels in rows and columns, with their frames aligned."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pcagui.charts.marks.chart import Chart
from pcagui.charts.marks.figure import LETTERS
from pcagui.charts.marks.proportions import bar_lines, has_axes, keeps_its_ranges
from pcagui.core.basics import Floats
from pcagui.files.export.figures.lettering import Box, Type
from pcagui.files.export.figures.panel import Margins, Panel
from pcagui.files.export.figures.ranges import useful_width

COLUMN_GAP, ROW_GAP = 1.6, 1.1
"""In ems."""
SMALLEST_FRAME = 24
"""In points."""
FREE_ROUNDS, MOST_ROUNDS = 2, 8


@dataclass(frozen=True)
class Grid:
    panels: list[Panel]
    fits: bool


def lay_out_grid(
    charts: Sequence[Chart], columns: int, area: Box, type: Type, centred: bool = True
) -> Grid:
    """`centred` says where an incomplete last row goes: in the middle, or in its columns."""
    names = list(LETTERS[: len(charts)]) if len(charts) > 1 else [""]
    margins = np.zeros((len(charts), len(Margins._fields)))
    # The texts decide the frames' sizes, and those decide the texts.
    for turn in range(MOST_ROUNDS):
        cells, frames, fits = _boxes(charts, columns, area, margins, type)
        if centred:
            spare = area.right - cells[-1].right
            for index in range(len(charts) - len(charts) % columns, len(charts)):
                for boxes in cells, frames:
                    boxes[index] = _shifted(boxes[index], spare / 2)
        panels = [Panel.of(*each, type) for each in zip(charts, cells, frames, names, strict=True)]
        needed = np.array([panel.margins for panel in panels])
        if turn >= FREE_ROUNDS and np.all(needed <= margins + 0.1):
            return Grid(panels, fits)
        # Margins that only grow cannot go round in a circle.
        margins = needed if turn < FREE_ROUNDS else np.maximum(margins, needed)
    return Grid(panels, fits=False)


def _boxes(
    charts: Sequence[Chart], columns: int, area: Box, margins: Floats, type: Type
) -> tuple[list[Box], list[Box], bool]:
    """Each chart's cell and frame, and whether there is room for them."""
    rows = [slice(start, start + columns) for start in range(0, len(charts), columns)]
    lefts, rights = (
        np.array([margins[c::columns, s].max() for c in range(columns)]) for s in (0, 2)
    )
    bottoms, tops = (np.array([margins[row, side].max() for row in rows]) for side in (1, 3))
    column_gap, row_gap = COLUMN_GAP * type.size, ROW_GAP * type.size
    width = (area.width - lefts.sum() - rights.sum() - (columns - 1) * column_gap) / columns
    height = area.height - bottoms.sum() - tops.sum() - (len(rows) - 1) * row_gap
    fits = min(width, height / len(rows)) >= SMALLEST_FRAME
    width, height = max(width, SMALLEST_FRAME), max(height, SMALLEST_FRAME * len(rows))
    ems = area.width / columns / type.smallest.size
    bars = [type.smallest.line * max(bar_lines(c, ems) for c in charts[row]) for row in rows]
    squares = [width if any(map(keeps_its_ranges, charts[row])) else np.inf for row in rows]
    heights = _row_heights(height, np.array(bars), np.array(squares))
    cell_widths, cell_heights = lefts + width + rights, tops + heights + bottoms
    widths = [min(width, useful_width(c, heights[i // columns])) for i, c in enumerate(charts)]
    cells, frames = [], []
    for index in range(len(charts)):
        row, column = divmod(index, columns)
        left = area.left + cell_widths[:column].sum() + column * column_gap
        top = area.top - (height - heights.sum()) / 2 - cell_heights[:row].sum() - row * row_gap
        # A column of narrow frames stands in the middle of its room.
        indent = (width - max(widths[column::columns])) / 2
        cells.append(Box(left + indent, top - cell_heights[row], left + cell_widths[column], top))
        x, y = left + indent + lefts[column], top - tops[row]
        frame = Box(x, y - heights[row], x + max(widths[column::columns]), y)
        if not has_axes(charts[index]):  # It has nothing to align, so it fills its cell.
            frame = replace(frame, left=cells[-1].left, bottom=cells[-1].bottom + margins[index, 1])
        frames.append(frame)
    return cells, frames, bool(fits)


def _row_heights(total: float, least: Floats, most: Floats) -> Floats:
    """Equal, except that bars get room for their names and a square is no taller than wide."""
    least = np.minimum(least, total * min(1, 1.5 / len(least)))
    most = np.maximum(most, least)
    levels = np.linspace(0, total, 200)
    sums = np.clip(levels[:, None], least, most).sum(axis=1)
    heights: Floats = np.minimum(np.maximum(least, np.interp(total, sums, levels)), most)
    return heights * min(1.0, total / float(heights.sum()))


def _shifted(box: Box, right: float) -> Box:
    return Box(box.left + right, box.bottom, box.right + right, box.top)

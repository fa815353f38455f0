"""A Figure: one or more charts on a page, in a style."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import Self

from pcagui.charts.marks.chart import Chart
from pcagui.charts.marks.page import MILLIMETRES, Page
from pcagui.charts.marks.proportions import bar_lines, shape_of
from pcagui.study.style import LegendPlace, Style

LETTERS = "ABCDEF"
"""Of the charts on a page."""
# In millimetres, with the usual sizes of type.
NARROWEST_PANEL = 65
TALLEST_PAGE = 230
"""What a journal's page holds. A figure that is wider than this is not for one."""
AXIS_ROOM, TITLE_ROOM, LEGEND_ROOM, LINE, EM, LETTER = 13, 2, 22, 3.2, 2.1, 1.3


@dataclass(frozen=True, eq=False)
class Figure:
    charts: tuple[Chart, ...]
    page: Page
    style: Style = Style()
    columns: int = 1
    """The charts fill a grid, row by row."""

    @classmethod
    def of(cls, chart: Chart, page: Page, style: Style = Style()) -> Self:
        """One chart, alone on the page."""
        return cls((chart,), page, style)

    @staticmethod
    def suggested_columns(count: int, width: float) -> int:
        """For `count` charts on a page of this width in millimetres."""
        most = max(int(width // NARROWEST_PANEL), 1 if count <= 4 else 2)
        return max(1, ceil(count / ceil(count / most or 1)))

    @staticmethod
    def suggested_height(charts: Sequence[Chart], width: float, columns: int) -> float:
        """In millimetres: a good shape for each chart, and room for the legend and captions."""
        columns = max(1, min(columns, len(charts)))
        place = shared_legend_place(charts)
        frame = max(10, (width - LEGEND_ROOM * (place is LegendPlace.RIGHT)) / columns - AXIS_ROOM)
        rows = [charts[start : start + columns] for start in range(0, len(charts), columns)]
        height = sum(max(_height(chart, frame) for chart in row) for row in rows)
        height += len(rows) * (AXIS_ROOM + TITLE_ROOM)
        keyed_below = charts if place is LegendPlace.BELOW else ()
        keys = {str(key.text) for chart in keyed_below for key in chart.printed_keys}
        captions = {str(chart.caption) for chart in charts}
        lengths = [sum(len(key) + 6 for key in keys), *map(len, captions)]
        height += LINE * sum(ceil(LETTER * length / width) for length in lengths)
        low, high = MILLIMETRES
        return float(round(max(low, min(height, TALLEST_PAGE if width <= TALLEST_PAGE else high))))

    @property
    def rows(self) -> int:
        return ceil(len(self.charts) / self.columns)

    @property
    def cell(self) -> Page:
        """The part of the page that each chart has, on average."""
        page = self.page
        return replace(page, width=page.width / self.columns, height=page.height / self.rows)


def shared_legend_place(charts: Sequence[Chart]) -> LegendPlace:
    """That of the first chart that has something to key."""
    return next((chart.legend_place for chart in charts if chart.printed_keys), LegendPlace.NONE)


def _height(chart: Chart, width: float) -> float:
    """Of a frame."""
    if lines := bar_lines(chart, (width + AXIS_ROOM) / EM):
        return max(LINE * lines, 0.45 * width)
    if shape := shape_of(chart):
        return width / min(max(shape, 1), 1.8)
    return 0.72 * width

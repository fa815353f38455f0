"""A Figure: one or more charts on a page, in a style."""

from dataclasses import dataclass, replace
from math import ceil
from typing import Self

from pcagui.charts.marks.chart import Chart
from pcagui.charts.marks.page import Page
from pcagui.study.style import Style


@dataclass(frozen=True, eq=False)
class Figure:
    charts: tuple[Chart, ...]
    page: Page
    style: Style = Style()
    columns: int = 1
    """The charts fill a grid of equal cells, row by row."""

    @classmethod
    def of(cls, chart: Chart, page: Page, style: Style = Style()) -> Self:
        """One chart, alone on the page."""
        return cls((chart,), page, style)

    @property
    def rows(self) -> int:
        return ceil(len(self.charts) / self.columns)

    @property
    def cell(self) -> Page:
        """The part of the page that each chart has."""
        page = self.page
        return replace(page, width=page.width / self.columns, height=page.height / self.rows)

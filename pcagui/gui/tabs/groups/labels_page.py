"""In the Groups tab: each component against each label."""

from dataclasses import replace
from math import floor

from PySide6.QtWidgets import QWidget

from pcagui.charts.marks.chart import Chart
from pcagui.charts.plots.groups.associations import (
    associations_chart,
    associations_in,
    mapped_labels,
)
from pcagui.gui.commands.exporting import Exporter
from pcagui.gui.panels.panel import ChartPanel
from pcagui.gui.panels.rows_panel import RowsPanel
from pcagui.gui.state.background_result import BackgroundResult
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.tabs.table_tab import TablePanel
from pcagui.gui.theme import Theme
from pcagui.gui.widgets import split
from pcagui.study.study import Study

TABLES = "associations", "group-tests", "supplementary", "categories"


def labels_page(workspace: Workspace, theme: Theme, exporter: Exporter) -> QWidget:
    charts = split(HeatMapPanel(workspace, theme), RowsPanel(workspace, theme, "association"))
    table = TablePanel(workspace, exporter, TABLES, "labels_")
    return split(charts, table, stacked=True, shares=(58, 42))


class HeatMapPanel(ChartPanel):
    """A click makes its component the current one, and colours the points by its label."""

    def __init__(self, workspace: Workspace, theme: Theme) -> None:
        found = BackgroundResult(workspace, associations_in)
        super().__init__(workspace, theme, "associations", zoomable=False, background=found)
        self._found = found
        self._labels: list[str] = []
        self.view.clicked.connect(self._on_click)

    def chart(self, study: Study) -> Chart:
        found = self._found.answer(study)
        self._labels = [found.labels[place] for place in mapped_labels(found)]
        return associations_chart(study, found)

    def _on_click(self) -> None:
        plan, chart = self.workspace.plan, self.view.chart
        if not (plan and chart and self.is_current):
            return
        component, from_below = map(floor, self.view.last_click)
        if 0 <= component < len(chart.x.ticks or ()) and 0 <= from_below < len(self._labels):
            view = replace(
                plan.view,
                current=component,
                colour=self._labels[-1 - from_below],
                colour_by=None,
                asked_for=plan.view.asked_for | {"associations"},
            )
            self.workspace.request(replace(plan, view=view))

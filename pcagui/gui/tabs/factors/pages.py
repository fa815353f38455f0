"""The Adequacy, Rotation and Ranking pages: each has its tables beside a chart."""

from PySide6.QtCore import QLocale, QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from pcagui.charts.marks.chart import Chart
from pcagui.charts.plots.factors.rotated_scores import (
    rotated_pair,
    rotated_plane,
    rotated_scores_chart,
)
from pcagui.core.basics import Progress
from pcagui.data.settings import settings_of
from pcagui.gui.commands.exporting import Exporter
from pcagui.gui.forms.fields import caption, described, field_for
from pcagui.gui.panels.panel import ChartPanel
from pcagui.gui.panels.rows_panel import PairPanel
from pcagui.gui.state.background_result import BackgroundResult
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.tabs.factors.directions import DirectionsPanel
from pcagui.gui.tabs.table_tab import TablePanel
from pcagui.gui.theme import Theme
from pcagui.gui.widgets import STRETCH, column, holding, label, row, split
from pcagui.study.plan import Plan
from pcagui.study.study import Study
from pcagui.study.view import View

ROTATION_TABLES = (
    *("sorted-loadings", "pattern", "structure", "component-correlations"),
    *("rotated-variances", "score-coefficients", "rotated-scores"),
)
RANKING_TABLES = "composite", "composite-weights", "score-coefficients"


def adequacy_page(workspace: Workspace, theme: Theme, exporter: Exporter) -> QWidget:
    tests = TablePanel(workspace, exporter, ["adequacy"], "adequacy_")
    variables = TablePanel(
        workspace, exporter, ["communalities", "correlation-matrix"], "communalities_"
    )
    tables = split(tests, variables, stacked=True, shares=(40, 60))
    return split(tables, ChartPanel(workspace, theme, "correlation-matrix"), shares=(45, 55))


def rotation_page(workspace: Workspace, theme: Theme, exporter: Exporter) -> QWidget:
    table, scores = LoadingsTable(workspace, exporter), RotatedScoresPanel(workspace, theme)
    both = split(table, scores, shares=(57, 43))
    return _under(DirectionsPanel(workspace, "rotation"), both)


def ranking_page(workspace: Workspace, theme: Theme, exporter: Exporter) -> QWidget:
    table = TablePanel(workspace, exporter, RANKING_TABLES, "ranking_")
    both = split(table, ChartPanel(workspace, theme, "ranking"))
    return _under(DirectionsPanel(workspace, "ranking"), both)


def _under(directions: QWidget, content: QWidget) -> QWidget:
    layout = column(directions, content)
    layout.setStretch(1, 1)
    return holding(layout)


class LoadingsTable(TablePanel):
    """The sorted loadings have a threshold, and are copied as a finished table."""

    def __init__(self, workspace: Workspace, exporter: Exporter) -> None:
        super().__init__(workspace, exporter, ROTATION_TABLES, "rotation_")
        setting = settings_of(View)["smallest_loading"]
        self._smallest = field_for(setting, lambda f: workspace.change_view(smallest_loading=f))
        self._smallest.setMinimumWidth(self.fontMetrics().horizontalAdvance("0" * 9))
        title = label(caption(setting), "quiet")
        self._threshold = holding(row(title, described(self._smallest, setting), STRETCH))
        if layout := self.layout():
            layout.addWidget(self._threshold)

    def refresh(self, study: Study, plan: Plan) -> None:
        super().refresh(study, plan)
        self._smallest.show_value(plan.view.smallest_loading)
        self._threshold.setVisible(self._name == "sorted-loadings")

    def copy(self) -> None:
        table, order = self._shown, self._order
        if self._name != "sorted-loadings" or table is None or self.grid.selected()[0]:
            super().copy()
            return
        decimal = QLocale.system().decimalPoint()

        def job(progress: Progress) -> tuple[str, str]:
            from pcagui.files.export.printed_table import printed_table

            return printed_table(table, order, decimal, progress)

        self._copier.start(job, _to_clipboard)


def _to_clipboard(copied: tuple[str, str]) -> None:
    data = QMimeData()
    data.setText(copied[0])
    data.setHtml(copied[1])
    QGuiApplication.clipboard().setMimeData(data)


class RotatedScoresPanel(PairPanel):
    def __init__(self, workspace: Workspace, theme: Theme) -> None:
        super().__init__(workspace, theme, "rotated-scores")
        self._plane = BackgroundResult(workspace, rotated_plane)
        self._background = self._plane  # So that a new selection needs no worker.
        self._plane.changed.connect(self._redraw)
        for box in self.boxes:
            box.setPrefix("RC")

    def chart(self, study: Study) -> Chart:
        return rotated_scores_chart(study, self._plane.answer(study))

    def show_controls(self, study: Study, plan: Plan) -> None:
        for box, current in zip(self.boxes, rotated_pair(study), strict=True):
            box.offer(study.analysis.count if plan.cut.rotation else 1, current)

    def _choose(self, side: int, component: int) -> None:
        if study := self.workspace.study:
            x, y = rotated_pair(study)
            self.workspace.change_view(components=(component, y) if side == 0 else (x, component))

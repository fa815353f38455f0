"""The two kinds of panel: one that follows the workspace, and one that shows a chart of it."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame

from pcagui.charts.marks import Chart
from pcagui.gui.plots.chart_view import ChartView
from pcagui.gui.plots.legend import Legend
from pcagui.gui.theme import Theme
from pcagui.gui.widgets import STRETCH, ElidedLabel, column, row
from pcagui.gui.workspace import Workspace
from pcagui.study.study import Plan, Study


class Panel(QFrame):
    """It refreshes when the workspace changes, and does no work while it is hidden."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        workspace.changed.connect(self.sync)

    def refresh(self, study: Study, plan: Plan) -> None:
        """Show `study` in plots, and `plan` in controls."""
        raise NotImplementedError

    def sync(self) -> None:
        if self.workspace.study and self.workspace.plan and self.isVisible():
            self.refresh(self.workspace.study, self.workspace.plan)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.sync()


class ChartPanel(Panel):
    """A card: a title with controls, the plot, and a legend."""

    def __init__(
        self, workspace: Workspace, theme: Theme, name: str, *, zoomable: bool = True
    ) -> None:
        super().__init__(workspace)
        self.setObjectName("card")
        self._theme = theme
        self._drawn_for: object = None
        self.view = ChartView(zoomable=zoomable)
        self.view.setObjectName(name)
        self.title = ElidedLabel("heading")
        self.legend = Legend()
        self.header, self.footer = row(self.title, STRETCH), row(self.legend)
        layout = column(self.header, self.view, self.footer)
        layout.setContentsMargins(10, 6, 8, 4)
        layout.setSpacing(2)
        layout.setStretch(1, 1)
        self.header.setSpacing(6)
        self.setLayout(layout)
        theme.changed.connect(self.sync)

    def depends_on(self, study: Study) -> object:
        """What, besides the fit and the cut, the chart is made from."""
        return study.view

    def chart(self, study: Study) -> Chart:
        raise NotImplementedError

    def show_controls(self, study: Study, plan: Plan) -> None:
        """Panels with controls override this."""

    def refresh(self, study: Study, plan: Plan) -> None:
        self.show_controls(study, plan)
        palette, cut = self._theme.palette, study.plan.cut
        # A drag that has not yet changed the count redraws only the line.
        kept = study.analysis.count, cut.flips, cut.whiten
        inputs = study.fit, kept, self.depends_on(study), palette
        if inputs != self._drawn_for:
            self._drawn_for, chart = inputs, self.chart(study)
            self.title.setText(chart.title)
            self.legend.show_entries(chart.legend, palette)
            self.view.setAccessibleName(f"{chart.title} plot")
            self.view.show_chart(chart, palette)


class RowsPanel(ChartPanel):
    """A chart whose targets are the rows. Pointing at one, or clicking it, shows it everywhere."""

    def __init__(self, workspace: Workspace, theme: Theme, name: str) -> None:
        super().__init__(workspace, theme, name)
        self.view.pointed.connect(workspace.set_hover)
        self.view.clicked.connect(self._on_click)
        workspace.hovered.connect(self._ring)

    def refresh(self, study: Study, plan: Plan) -> None:
        super().refresh(study, plan)
        self._ring()

    def _ring(self) -> None:
        if self.isVisible():
            self.view.ring(self.workspace.focus)

    def _on_click(self, position: int | None) -> None:
        if study := self.workspace.study:
            clicked = None if position is None else int(study.fit.rows[position])
            self.workspace.change_view(row=clicked)

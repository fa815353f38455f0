"""The Outliers tab: T² against Q, and the variables behind them."""

import numpy as np
from PySide6.QtWidgets import QWidget

from pcagui.charts.marks.chart import Chart
from pcagui.charts.plots.outliers import contributions_chart, outliers_chart
from pcagui.data.row_set import Rows
from pcagui.data.settings import settings_of
from pcagui.gui.forms.fields import caption, described
from pcagui.gui.panels.panel import ChartPanel
from pcagui.gui.panels.rows_panel import RowsPanel
from pcagui.gui.state.background_result import BackgroundResult
from pcagui.gui.state.workspace import FocusedStudy, Workspace
from pcagui.gui.theme import Theme
from pcagui.gui.widgets import Choice, button, label, split
from pcagui.results.diagnostics import Diagnostics, diagnose_study
from pcagui.study.plan import Plan
from pcagui.study.study import Study
from pcagui.study.view import View
from pcagui.text.message import message, tr

CONFIDENCES = (0.9, 0.95, 0.975, 0.99, 0.999)


def outliers_tab(workspace: Workspace, theme: Theme) -> QWidget:
    diagnostics = BackgroundResult(workspace, diagnose_study)
    contributions = [
        ContributionsPanel(workspace, theme, "t2_contributions", diagnostics, "T²"),
        ContributionsPanel(workspace, theme, "q_contributions", diagnostics, "Q"),
    ]
    plot = OutliersPanel(workspace, theme, diagnostics)
    return split(plot, split(*contributions, stacked=True), shares=(58, 42))


class OutliersPanel(RowsPanel):
    def __init__(
        self, workspace: Workspace, theme: Theme, diagnostics: BackgroundResult[Diagnostics]
    ) -> None:
        super().__init__(workspace, theme, "outliers", background=diagnostics)
        self._diagnostics = diagnostics
        self.flagged = button(
            tr("Select those past a limit"), self._select_flagged, "link", id="select_flagged"
        )
        self.confidence = Choice(lambda level: workspace.change_view(confidence=level), 5)
        setting = settings_of(View)["confidence"]
        described(self.confidence, setting)
        for control in self.flagged, label(caption(setting), "quiet"), self.confidence:
            self.header.addWidget(control)

    def chart(self, study: Study) -> Chart:
        return outliers_chart(study, self._diagnostics.answer(study))

    def refresh(self, study: Study, plan: Plan) -> None:
        super().refresh(study, plan)
        levels = sorted({*CONFIDENCES, plan.view.confidence})
        self.confidence.offer(levels, plan.view.confidence, lambda level: f"{100 * level:g}%")
        self.flagged.setEnabled(self.is_current and self.view.chart is not None)

    def _select_flagged(self) -> None:
        if study := self.workspace.study:
            self.workspace.select(Rows.of(study.fit.rows[self._diagnostics.answer(study).flagged]))


class ContributionsPanel(ChartPanel):
    """For the row in focus, and until there is one, for the oddest."""

    def __init__(
        self,
        workspace: Workspace,
        theme: Theme,
        name: str,
        diagnostics: BackgroundResult[Diagnostics],
        measure: str,
    ) -> None:
        title = message("Parts of {measure}", measure=measure)
        super().__init__(workspace, theme, name, title, background=diagnostics)
        self._diagnostics = diagnostics
        self._measure = measure

    def chart(self, study: FocusedStudy) -> Chart:
        position = study.focus
        if position is None:
            position = int(np.argmax(self._diagnostics.answer(study).excess))
        return contributions_chart(study, position, self._measure)

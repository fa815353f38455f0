"""The Outliers tab: T² against Q, and the variables behind them."""

from functools import partial

from PySide6.QtWidgets import QWidget

from pcagui.charts.marks.chart import Chart
from pcagui.charts.plots.control import control_chart
from pcagui.charts.plots.outliers import contributions_chart, outliers_chart
from pcagui.data.dataset import Role
from pcagui.data.row_set import Rows
from pcagui.data.settings import settings_of
from pcagui.gui.commands.exporting import Exporter
from pcagui.gui.forms.fields import caption, described
from pcagui.gui.panels.panel import ChartPanel, Panel
from pcagui.gui.panels.rows_panel import RowsPanel
from pcagui.gui.panels.switch import Page, Switch
from pcagui.gui.state.background_result import BackgroundResult, PendingError
from pcagui.gui.state.workspace import FocusedStudy, Workspace
from pcagui.gui.tabs.table_tab import TablePanel
from pcagui.gui.theme import Theme
from pcagui.gui.widgets import Choice, ElidedLabel, button, column, holding, label, split
from pcagui.results.diagnostics import Diagnostics, diagnose_study
from pcagui.results.monitoring import changing_sentence, verdict_sentence, verdicts
from pcagui.study.plan import Plan
from pcagui.study.study import Study
from pcagui.study.view import View
from pcagui.text.message import message, tr
from pcagui.text.notes import InputError
from pcagui.text.wording import paragraph

CONFIDENCES = (0.9, 0.95, 0.975, 0.99, 0.999)


def outliers_tab(workspace: Workspace, theme: Theme, exporter: Exporter) -> QWidget:
    diagnostics = BackgroundResult(workspace, diagnose_study)
    plane = Page(
        "outliers_page",
        message("T² against Q"),
        message("How far each row lies within the components, and from them"),
        partial(OutliersPanel, workspace, theme, diagnostics),
    )
    in_order = Page(
        "control_page",
        message("Control chart"),
        message("The same, in the order of the rows or of a time"),
        partial(ControlPanel, workspace, theme, diagnostics),
        ("alarms",),
    )

    def contributions() -> QWidget:
        t2 = ContributionsPanel(workspace, theme, "t2_contributions", diagnostics, "T²")
        q = ContributionsPanel(workspace, theme, "q_contributions", diagnostics, "Q")
        return split(t2, q, stacked=True)

    parts = Page(
        "parts_page",
        message("Contributions"),
        message("The variables that put the row where it is"),
        contributions,
    )
    tables = Page(
        "parts_table_page",
        message("Tables"),
        message("The contributions of the row that you clicked, and the rows past a limit"),
        partial(TablePanel, workspace, exporter, ["contributions", "alarms"], "outliers_"),
        ("contributions",),
    )
    rows, row = Switch(workspace, [plane, in_order]), Switch(workspace, [parts, tables])
    plots = split(rows, row, shares=(58, 42))
    layout = column(plots, VerdictLine(workspace, diagnostics))
    layout.setStretch(0, 1)
    return holding(layout)


class VerdictLine(Panel):
    """Whether the verdict on the row in focus hangs on the count of components."""

    def __init__(self, workspace: Workspace, diagnostics: BackgroundResult[Diagnostics]) -> None:
        super().__init__(workspace)
        self._diagnostics, self._verdicts = diagnostics, BackgroundResult(workspace, verdicts)
        self._text = ElidedLabel("verdict")
        self.setLayout(column(self._text))
        for signal in workspace.hovered, diagnostics.changed, self._verdicts.changed:
            signal.connect(self.sync)

    def refresh(self, study: Study, plan: Plan) -> None:
        try:
            oddest = self._diagnostics.answer(study).oddest
            found, focus = self._verdicts.answer(study), self.workspace.focus
        except (PendingError, InputError):
            self._text.setText("")
            return
        about_row = verdict_sentence(study, found, oddest if focus is None else focus)
        self._text.setText(paragraph(about_row, changing_sentence(found)))


class LimitsPanel(RowsPanel):
    """A chart of the rows against the limits, whose confidence it offers."""

    def __init__(
        self,
        workspace: Workspace,
        theme: Theme,
        name: str,
        diagnostics: BackgroundResult[Diagnostics],
    ) -> None:
        super().__init__(workspace, theme, name, background=diagnostics)
        self._diagnostics = diagnostics
        self.confidence = Choice(lambda level: workspace.change_view(confidence=level), 5)
        setting = settings_of(View)["confidence"]
        described(self.confidence, setting)
        self.controls.add(label(caption(setting), "quiet"), self.confidence)

    def refresh(self, study: Study, plan: Plan) -> None:
        super().refresh(study, plan)
        levels = sorted({*CONFIDENCES, plan.view.confidence})
        self.confidence.offer(levels, plan.view.confidence, lambda level: f"{100 * level:g}%")


class ControlPanel(LimitsPanel):
    def __init__(
        self, workspace: Workspace, theme: Theme, diagnostics: BackgroundResult[Diagnostics]
    ) -> None:
        super().__init__(workspace, theme, "control", diagnostics)
        setting = settings_of(View)["row_order"]
        self._order = Choice(lambda name: workspace.change_view(row_order=name), 8)
        title = label(caption(setting), "quiet")
        self.controls.add(title, described(self._order, setting), first=True)

    def chart(self, study: Study) -> Chart:
        return control_chart(study, self._diagnostics.answer(study))

    def show_controls(self, study: Study, plan: Plan) -> None:
        labels = [None, *study.dataset.names(Role.ROW_NAME, Role.LABEL)]
        self._order.offer(labels, plan.view.row_order, lambda name: name or tr("The file"))


class OutliersPanel(LimitsPanel):
    def __init__(
        self, workspace: Workspace, theme: Theme, diagnostics: BackgroundResult[Diagnostics]
    ) -> None:
        super().__init__(workspace, theme, "outliers", diagnostics)
        text = tr("Select those past a limit")
        self.flagged = button(text, self._select_flagged, "link", id="select_flagged")
        self.controls.add(self.flagged, first=True)

    def chart(self, study: Study) -> Chart:
        return outliers_chart(study, self._diagnostics.answer(study))

    def refresh(self, study: Study, plan: Plan) -> None:
        super().refresh(study, plan)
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
            position = self._diagnostics.answer(study).oddest
        return contributions_chart(study, position, self._measure)

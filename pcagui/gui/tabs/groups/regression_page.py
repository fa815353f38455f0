"""In the Groups tab: regression of a label on the components."""

from PySide6.QtWidgets import QWidget

from pcagui.data.dataset import Role
from pcagui.gui.commands.exporting import Exporter
from pcagui.gui.panels.panel import ChartPanel, Panel
from pcagui.gui.panels.rows_panel import RowsPanel
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.tabs.table_tab import TablePanel
from pcagui.gui.theme import Theme
from pcagui.gui.widgets import Choice, column_title, explained, label, row, split
from pcagui.study.plan import Plan
from pcagui.study.setting_groups import with_settings
from pcagui.study.study import Study
from pcagui.text.message import tr


def regression_page(workspace: Workspace, theme: Theme, exporter: Exporter) -> QWidget:
    errors = ChartPanel(workspace, theme, "regression")

    def keep(index: int | None) -> None:
        if index is not None:
            workspace.keep(index + 1)

    errors.view.clicked.connect(keep)
    charts = split(errors, RowsPanel(workspace, theme, "predictions"))
    table = TablePanel(workspace, exporter, ["predictions", "regression"], "regression_")
    return split(charts, table, stacked=True, shares=(58, 42))


class RegressionControls(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.label = Choice(self._choose, characters=14)
        tip = tr("The column to predict. If it is analysed, it becomes a label.")
        choice = explained(self.label, tr("Predict"), tip, id="regressed")
        self.setLayout(row(label(tr("Predict"), "quiet"), choice, spacing=8))

    def refresh(self, study: Study, plan: Plan) -> None:
        dataset, chosen = study.dataset, plan.cut.regressed
        labels = (dataset.columns[index] for index in dataset.having(Role.LABEL))
        names = [None, *(each.name for each in labels if each.numeric), *dataset.feature_names]
        self.label.offer(names if chosen in names else [*names, chosen], chosen, column_title)

    def _choose(self, name: str | None) -> None:
        if not (plan := self.workspace.plan):
            return
        if name is not None and name in plan.dataset.feature_names:
            plan = plan.with_roles({name: Role.LABEL})
        self.workspace.request(with_settings(plan, "cut", regressed=name))

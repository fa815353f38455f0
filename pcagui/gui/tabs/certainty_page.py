"""How sure the variances and the loadings are: a page of the How many? tab."""

from PySide6.QtWidgets import QWidget

from pcagui.charts.marks.chart import Chart
from pcagui.charts.plots.certainty import loading_intervals_chart, variance_intervals_chart
from pcagui.core.bootstrap import Intervals
from pcagui.gui.panels.panel import ChartPanel
from pcagui.gui.state.background_result import BackgroundResult
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.theme import Theme
from pcagui.gui.widgets import ComponentBox, column, explained, holding, label, split
from pcagui.results.certainty import MEANING, intervals_of
from pcagui.study.plan import Plan
from pcagui.study.study import Study
from pcagui.text.message import tr


def certainty_page(workspace: Workspace, theme: Theme) -> QWidget:
    found = BackgroundResult(workspace, intervals_of)
    plots = split(VariancesPanel(workspace, theme, found), LoadingsPanel(workspace, theme, found))
    layout = column(plots, label(MEANING, "quiet", wrap=True))
    layout.setStretch(0, 1)
    return holding(layout)


class VariancesPanel(ChartPanel):
    def __init__(
        self, workspace: Workspace, theme: Theme, found: BackgroundResult[Intervals]
    ) -> None:
        super().__init__(workspace, theme, "variance-intervals", background=found)
        self._found = found

    def chart(self, study: Study) -> Chart:
        return variance_intervals_chart(study, self._found.answer(study))


class LoadingsPanel(ChartPanel):
    def __init__(
        self, workspace: Workspace, theme: Theme, found: BackgroundResult[Intervals]
    ) -> None:
        super().__init__(workspace, theme, "loading-intervals", background=found)
        self._found = found
        self._component = ComponentBox(lambda index: workspace.change_view(current=index))
        self.controls.add(
            explained(self._component, tr("Component shown"), "", id="interval_component")
        )

    def chart(self, study: Study) -> Chart:
        return loading_intervals_chart(study, self._found.answer(study))

    def show_controls(self, study: Study, plan: Plan) -> None:
        self._component.offer(max(study.analysis.count, plan.view.current + 1), plan.view.current)

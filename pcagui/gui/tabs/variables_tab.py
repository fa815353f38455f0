"""The Variables tab: what the components mean."""

from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from pcagui.charts.marks.chart import Chart
from pcagui.charts.plots.scores import biplot_chart
from pcagui.charts.plots.variables import LOADING_NAMES, circle_chart, loadings_chart, varimax_chart
from pcagui.gui.panels.panel import ChartPanel
from pcagui.gui.panels.rows_panel import PairPanel
from pcagui.gui.state.background_result import BackgroundResult
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.theme import Theme
from pcagui.gui.widgets import Choice, ComponentBox, explained, label, show_number, split
from pcagui.results.rotation import rotated_loadings
from pcagui.results.supplementary import supplementary_columns
from pcagui.study.plan import Plan
from pcagui.study.study import Study
from pcagui.study.view import MOST_ARROWS, LoadingStyle


def variables(workspace: Workspace, theme: Theme) -> QWidget:
    sides = CirclePanel(workspace, theme), LoadingsPanel(workspace, theme)
    return split(BiplotPanel(workspace, theme), split(*sides, stacked=True), shares=(54, 46))


class BiplotPanel(PairPanel):
    def __init__(self, workspace: Workspace, theme: Theme) -> None:
        super().__init__(workspace, theme, "biplot_view", "Biplot")
        self.arrows = QSpinBox(minimum=1, maximum=MOST_ARROWS)
        self.arrows.setKeyboardTracking(False)
        self.arrows.valueChanged.connect(lambda count: workspace.change_view(arrows=count))
        tip = "How many of the strongest variables get an arrow or a bar"
        self.header.insertWidget(2, label("Variables", "quiet"))
        self.header.insertWidget(3, explained(self.arrows, "Variables shown", tip))

    def chart(self, study: Study) -> Chart:
        return biplot_chart(study)

    def show_controls(self, study: Study, plan: Plan) -> None:
        super().show_controls(study, plan)
        show_number(self.arrows, plan.view.arrows)


class CirclePanel(ChartPanel):
    def __init__(self, workspace: Workspace, theme: Theme) -> None:
        super().__init__(workspace, theme, "circle_view", "Correlation circle")
        self.others = QCheckBox("Other columns")
        self.others.clicked.connect(lambda on: workspace.change_view(supplementary=on))
        tip = "Also show the columns of numbers that were not analysed"
        self.header.addWidget(explained(self.others, "Other columns", tip))

    def chart(self, study: Study) -> Chart:
        return circle_chart(study)

    def show_controls(self, study: Study, plan: Plan) -> None:
        self.others.setChecked(plan.view.supplementary)
        self.others.setVisible(bool(supplementary_columns(study.fit)))


class LoadingsPanel(ChartPanel):
    def __init__(self, workspace: Workspace, theme: Theme) -> None:
        self._varimax = BackgroundResult(
            workspace,
            lambda study, tell: rotated_loadings(study.fit, study.analysis.count, progress=tell),
        )
        super().__init__(workspace, theme, "loadings_view", "Loadings", background=self._varimax)
        self.kind = Choice(lambda kind: workspace.change_view(loadings=kind), characters=13)
        self.form = Choice(lambda style: workspace.change_view(loading_style=style), characters=5)
        self.first = ComponentBox(lambda index: workspace.change_view(current=index))
        for control, name, tip in (
            (self.kind, "Kind of loading", "Varimax turns the kept loadings, and nothing else"),
            (self.form, "Draw as", "Curves suit spectra, and images suit pixels"),
            (self.first, "First component shown", "The component shown, or the first of several"),
        ):
            self.header.addWidget(explained(control, name, tip))

    def chart(self, study: Study) -> Chart:
        if kind := study.view.loadings:
            return loadings_chart(study, kind)
        return varimax_chart(study, self._varimax.answer(study))

    def show_controls(self, study: Study, plan: Plan) -> None:
        kind = plan.view.loadings
        self.kind.offer(
            [*LOADING_NAMES, None], kind, lambda k: str(LOADING_NAMES.get(k, "Varimax"))
        )
        styles = [s for s in LoadingStyle if plan.view.image_shape or s is not LoadingStyle.IMAGES]
        self.form.offer(styles, study.loading_style, str.title)
        self.first.setPrefix("PC" if kind else "RC")
        most = study.fit.model.most_components if kind else study.analysis.count
        self.first.offer(most, plan.view.current)

"""The first screen: data, scores, variance, and one row."""

from contextlib import suppress

from PySide6.QtWidgets import QWidget

from pcagui.charts.marks.chart import Chart
from pcagui.charts.plots.probe import probe_chart
from pcagui.charts.plots.row_view import row_chart
from pcagui.gui.panels.data_panel import DataPanel
from pcagui.gui.panels.panel import ChartPanel, Panel
from pcagui.gui.panels.scores_panel import ScoresPanel
from pcagui.gui.state.background_result import BackgroundResult, PendingError
from pcagui.gui.state.workspace import FocusedStudy, Workspace
from pcagui.gui.theme import Theme
from pcagui.gui.widgets import Choice, column, explained, holding, label, split
from pcagui.results.groups.associations import followed_labels
from pcagui.results.interpretation import from_loadings
from pcagui.study.cache import Cache
from pcagui.study.plan import Plan
from pcagui.study.study import Study
from pcagui.text.message import Message, message, tr
from pcagui.text.notes import InputError
from pcagui.text.wording import sentences


def overview_tab(workspace: Workspace, theme: Theme) -> QWidget:
    top = split(DataPanel(workspace, theme), ScoresPanel(workspace, theme))
    bottom = split(ScreePanel(workspace, theme), RowPanel(workspace, theme))
    plots = split(top, bottom, stacked=True, shares=(56, 44))
    layout = column(plots, InterpretationPanel(workspace), spacing=4)
    layout.setStretch(0, 1)
    return holding(layout)


class InterpretationPanel(Panel):
    """The line under the plots, which says what the plotted components are made of, and follow."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._sentences: Cache[Message | None] = Cache()
        self._line = label(style="interpretation", wrap=True)
        self._line.setContentsMargins(10, 0, 8, 0)
        self.setLayout(column(self._line))
        workspace.fitted.connect(self._sentences.clear)
        # In a list, since an answer of None would be taken for one that has yet to come.
        self._followed = BackgroundResult(
            workspace, lambda study, progress: [followed_labels(study, progress)]
        )
        self._followed.changed.connect(self.sync)

    def refresh(self, study: Study, plan: Plan) -> None:
        parts = [self._sentences.get(study, from_loadings)]
        if "associations" in study.view.asked_for:
            with suppress(PendingError, InputError):
                parts += self._followed.answer(study)
        self._line.setText(str(sentences(*parts) or ""))


class ScreePanel(ChartPanel):
    def __init__(self, workspace: Workspace, theme: Theme) -> None:
        super().__init__(workspace, theme, "scree", zoomable=False)
        self.view.threshold_dragged.connect(self._on_drag)
        self.view.clicked.connect(self._on_click)

    def _on_drag(self, level: float) -> None:
        self.workspace.keep(round(float(level) / 100, 3))

    def _on_click(self, component: int | None) -> None:
        if component is not None:
            self.workspace.keep(component + 1)


class RowPanel(ChartPanel):
    def __init__(self, workspace: Workspace, theme: Theme) -> None:
        super().__init__(workspace, theme, "row")
        self.shape = Choice(lambda shape: workspace.change_view(image_shape=shape), characters=11)
        tip = tr("If the columns are pixels, choose the image's height and width")
        self.controls.add(explained(self.shape, tr("Show the row as"), tip, id="image_shape"))

    def chart(self, study: FocusedStudy) -> Chart:
        return probe_chart(study) if study.view.probe else row_chart(study, study.focus or 0)

    def show_controls(self, study: Study, plan: Plan) -> None:
        pixels = len(study.fit.names)
        heights = [height for height in range(2, pixels // 2 + 1) if pixels % height == 0]
        shapes = [(height, pixels // height) for height in heights]
        self.shape.offer([None, *shapes], plan.view.image_shape, _shape_text)
        self.shape.setVisible(bool(shapes))


def _shape_text(shape: tuple[int, int] | None) -> Message:
    if shape is None:
        return message("Profile")
    height, width = shape
    return message("Image {height} × {width}", height=height, width=width)

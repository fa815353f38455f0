"""The first screen: data, scores, variance, and one row."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from pcagui.charts.marks.chart import Chart
from pcagui.charts.plots.data_view import REBUILT
from pcagui.charts.plots.row_view import row_chart
from pcagui.gui.canvas.legend import swatch
from pcagui.gui.panels.panel import ChartPanel
from pcagui.gui.panels.rows_panel import PairPanel, RowsPanel
from pcagui.gui.state.workspace import FocusedStudy, Workspace
from pcagui.gui.theme import Theme
from pcagui.gui.widgets import Choice, explained, label, split
from pcagui.study.plan import Plan
from pcagui.study.study import Study
from pcagui.study.view import Layer
from pcagui.text.message import Message, message, tr

LAYER_WORDS = {
    Layer.POINTS: (message("Data"), message("The rows, as they are in the table")),
    Layer.AXES: (
        message("Axes"),
        message("The principal axes, from the mean; dotted where they are not kept"),
    ),
    Layer.REBUILT: (
        message("Rebuilt"),
        message("Each row as the kept components alone describe it"),
    ),
    Layer.RESIDUALS: (
        message("Residuals"),
        message("A line from each row to its rebuilt self: what is lost"),
    ),
}


def overview_tab(workspace: Workspace, theme: Theme) -> QWidget:
    top = split(DataPanel(workspace, theme), PairPanel(workspace, theme, "scores"))
    bottom = split(ScreePanel(workspace, theme), RowPanel(workspace, theme))
    return split(top, bottom, stacked=True, shares=(56, 44))


class DataPanel(RowsPanel):
    def __init__(self, workspace: Workspace, theme: Theme) -> None:
        super().__init__(workspace, theme, "data")
        self.choices = [Choice(partial(self._choose, side), characters=13) for side in (0, 1)]
        self._pickers: list[QWidget] = []
        for axis, choice in zip("xy", self.choices, strict=True):
            tip = message("The column on the {axis} axis", axis=axis)
            explained(choice, tr("Column on {axis}", axis=axis), tip, id=f"column_{axis}")
            self._pickers += [label(axis, "quiet"), choice]
        for picker in self._pickers:
            self.header.addWidget(picker)
        self.layers: dict[Layer, QCheckBox] = {}
        for place, (layer, (title, tip)) in enumerate(LAYER_WORDS.items()):
            box = explained(QCheckBox(str(title)), title, tip, id=f"layer_{layer}")
            box.clicked.connect(self._choose_layers)
            self.card.footer.insertWidget(place, box)
            self.layers[layer] = box
        self.card.shows_legend = False  # These boxes and the scores' legend say it all.
        self.card.footer.setSpacing(12)
        self.card.footer.addStretch()

    def chart(self, study: FocusedStudy) -> Chart:
        self.layers[Layer.REBUILT].setIcon(swatch(REBUILT, self.theme.palette))
        return super().chart(study)

    def show_controls(self, study: Study, plan: Plan) -> None:
        names = study.dataset.feature_names
        for choice, current in zip(self.choices, plan.view.columns, strict=True):
            choice.offer(names, current)
        for picker in self._pickers:
            picker.setVisible(len(names) > 2)
        for layer, box in self.layers.items():
            box.setChecked(layer not in plan.view.hidden_layers)

    def _choose(self, side: int, name: str) -> None:
        if plan := self.workspace.plan:
            x, y = plan.view.columns
            self.workspace.change_view(columns=(name, y) if side == 0 else (x, name))

    def _choose_layers(self) -> None:
        hidden = frozenset(layer for layer, box in self.layers.items() if not box.isChecked())
        self.workspace.change_view(hidden_layers=hidden)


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
        self.header.addWidget(explained(self.shape, tr("Show the row as"), tip, id="image_shape"))

    def chart(self, study: FocusedStudy) -> Chart:
        return row_chart(study, study.focus or 0)

    def show_controls(self, study: Study, plan: Plan) -> None:
        pixels = len(study.dataset.analysed)
        heights = [height for height in range(2, pixels // 2 + 1) if pixels % height == 0]
        shapes = [(height, pixels // height) for height in heights]
        self.shape.offer([None, *shapes], plan.view.image_shape, _shape_text)
        self.shape.setVisible(bool(shapes))


def _shape_text(shape: tuple[int, int] | None) -> Message:
    if shape is None:
        return message("Profile")
    height, width = shape
    return message("Image {height} × {width}", height=height, width=width)

"""The Overview's data view, with its columns, its layers, and its turn into the scores."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, QVariantAnimation
from PySide6.QtWidgets import QCheckBox, QToolButton, QWidget

from pcagui.charts.marks.chart import Chart
from pcagui.charts.plots.data_cloud import REBUILT
from pcagui.charts.plots.data_view import still_data_chart, with_pointers
from pcagui.core.model import LinearModel
from pcagui.data.settings import settings_of
from pcagui.gui.canvas.legend import swatch
from pcagui.gui.forms.fields import described
from pcagui.gui.panels.rows_panel import RowsPanel
from pcagui.gui.state.workspace import FocusedStudy, Workspace
from pcagui.gui.theme import Theme
from pcagui.gui.widgets import Choice, explained, label
from pcagui.study.cache import Cache
from pcagui.study.plan import Plan
from pcagui.study.reads import real
from pcagui.study.study import Study
from pcagui.study.view import DATA_STYLES, DataStyle, Layer, View
from pcagui.text.message import message, tr

TURN_MILLISECONDS = 1200
MOST_MOVING_ROWS = 5000
BESIDE_STYLES = 0.7
"""The share of its width that a list of columns keeps when the list of styles is on show."""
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


class DataPanel(RowsPanel):
    def __init__(self, workspace: Workspace, theme: Theme) -> None:
        super().__init__(workspace, theme, "data")
        self._still: Cache[Chart] = Cache()
        self._turned = 0.0
        self._wants_scores = False
        self._motion = QVariantAnimation(self)
        self._motion.valueChanged.connect(self._show_turned)
        self._add_pickers()
        self._add_footer()
        workspace.fitted.connect(self._still.clear)
        workspace.opened.connect(self._jump_to_the_data)

    def _add_pickers(self) -> None:
        self.choices = [Choice(partial(self._choose, side), characters=13) for side in (0, 1)]
        self._pickers: list[QWidget] = []
        for axis, choice in zip("xy", self.choices, strict=True):
            tip = message("The column on the {axis} axis", axis=axis)
            explained(choice, tr("Column on {axis}", axis=axis), tip, id=f"column_{axis}")
            self._pickers += [label(axis, "quiet"), choice]
        self.controls.add(*self._pickers)
        self.styles = Choice(lambda style: self.workspace.change_view(data_style=style), 5)
        self.controls.add(described(self.styles, settings_of(View)["data_style"]))

    def _add_footer(self) -> None:
        self.layers: dict[Layer, QCheckBox] = {}
        for place, (layer, (title, tip)) in enumerate(LAYER_WORDS.items()):
            box = explained(QCheckBox(str(title)), title, tip, id=f"layer_{layer}")
            box.clicked.connect(self._choose_layers)
            self.card.footer.insertWidget(place, box)
            self.layers[layer] = box
        self.card.shows_legend = False  # These boxes and the scores' legend say it all.
        self.card.footer.setSpacing(12)
        self.card.footer.addStretch()
        tip = message("Watch the rows being centred, scaled and rotated into their scores, or back")
        self.turn = explained(QToolButton(), tr("Turn to the scores, or back"), tip, id="turn_data")
        self.turn.clicked.connect(self._start_turning)
        self.card.footer.addWidget(self.turn)
        self.theme.changed.connect(self._show_swatch)
        self._show_swatch()

    def chart(self, study: FocusedStudy) -> Chart:
        turned, box = self._turned, self.view.box
        shape = max(box.width(), 1) / max(box.height(), 1)
        if 0 < turned < 1:
            # The next frame replaces this one, so it is not worth recording what is read.
            study = real(study)
            still = still_data_chart(study, turned, shape)
        else:
            still = self._still.get(study, partial(still_data_chart, turned=turned), turned)
        return with_pointers(still, study, study.focus, turned)

    def show_controls(self, study: Study, plan: Plan) -> None:
        names, style = study.fit.names, study.data_style
        has_points = style is DataStyle.POINTS and isinstance(study.fit.model, LinearModel)
        offered = [each for each in DataStyle if each is style or each in study.data_styles]
        self.styles.offer(offered, style, DATA_STYLES.__getitem__)
        self.styles.setVisible(len(offered) > 1)
        room = BESIDE_STYLES if len(offered) > 1 else 1
        for choice, current in zip(self.choices, plan.view.columns, strict=True):
            choice.offer(names, current)
            choice.setMaximumWidth(round(choice.sizeHint().width() * room))
        for picker in self._pickers:
            picker.setVisible(has_points and len(names) > 2)
        for layer, box in self.layers.items():
            box.setChecked(layer not in plan.view.hidden_layers)
            box.setVisible(has_points)
        can_turn = has_points and _has_two_planes(study)
        if not can_turn:
            self._jump_to_the_data()
        self.turn.setVisible(can_turn)
        self.turn.setText(tr("◂ To data") if self._wants_scores else tr("To scores ▸"))

    def _show_swatch(self) -> None:
        self.layers[Layer.REBUILT].setIcon(swatch(REBUILT, self.theme.palette))

    def _ring(self) -> None:
        """A curve or an image has targets all over it, and is brought out in its own way."""
        study = self.workspace.study
        if study and study.data_style is DataStyle.POINTS:
            super()._ring()
        else:
            self.view.ring([])

    def _start_turning(self) -> None:
        """A second click turns back from wherever the cloud has got to."""
        self._wants_scores = not self._wants_scores
        start, goal, study = self._turned, float(self._wants_scores), self.workspace.study
        self._motion.stop()
        is_small = study and len(study.fit.rows) <= MOST_MOVING_ROWS
        if not (is_small and self.theme.motion):
            self._show_turned(goal)
            return
        with QSignalBlocker(self._motion):
            self._motion.setCurrentTime(0)
            self._motion.setStartValue(start)
            self._motion.setEndValue(goal)
            self._motion.setDuration(round(TURN_MILLISECONDS * abs(goal - start)))
        self._motion.start()
        self.sync()

    def _show_turned(self, turned: float) -> None:
        self._turned = turned
        self._redraw()

    def _jump_to_the_data(self) -> None:
        self._motion.stop()
        self._wants_scores = False
        if self._turned:
            self._show_turned(0.0)

    def _choose(self, side: int, name: str) -> None:
        if plan := self.workspace.plan:
            x, y = plan.view.columns
            self._jump_to_the_data()
            self.workspace.change_view(columns=(name, y) if side == 0 else (x, name))

    def _choose_layers(self) -> None:
        hidden = frozenset(layer for layer, box in self.layers.items() if not box.isChecked())
        self.workspace.change_view(hidden_layers=hidden)


def _has_two_planes(study: Study) -> bool:
    """One of two columns to start from, and one of two components to end on."""
    view = study.view
    return len(study.fit.model) > 1 and len(set(view.columns)) == len(set(view.components)) == 2

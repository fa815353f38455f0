"""The Overview's scores, with a probe that can be put anywhere in their plane."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QToolButton

from pcagui.charts.marks.chart import Chart
from pcagui.charts.plots.probe import with_probe
from pcagui.core.basics import Floats
from pcagui.core.model import LinearModel
from pcagui.gui.canvas.dragging import DragHandler
from pcagui.gui.panels.rows_panel import PairPanel
from pcagui.gui.state.workspace import FocusedStudy, Workspace
from pcagui.gui.theme import Theme
from pcagui.gui.widgets import explained
from pcagui.results.probe import probe_at, probe_place
from pcagui.study.cache import Cache
from pcagui.study.plan import Plan
from pcagui.study.study import Study
from pcagui.text.message import tr

FIRST_PLACE = 1.0, 0.0
"""Away from the mean, so that there is a difference to see at once."""
KEY_STEP = 0.4
"""Of the move that an arrow key gives a pan."""


class ScoresPanel(PairPanel):
    def __init__(self, workspace: Workspace, theme: Theme) -> None:
        super().__init__(workspace, theme, "scores")
        self._still: Cache[Chart] = Cache()
        workspace.fitted.connect(self._still.clear)
        self.probe = QToolButton()
        self.probe.setText(tr("Probe"))
        self.probe.setCheckable(True)
        self.probe.clicked.connect(self._toggle_probe)
        tip = tr("Put a marker anywhere in this plane, and see the row that its place stands for")
        explained(self.probe, tr("Probe"), tip, id="probe")
        self.controls.add(self.probe, first=True)

    def chart(self, study: FocusedStudy) -> Chart:
        return with_probe(self._still.get(study, super().chart), study)

    def show_controls(self, study: Study, plan: Plan) -> None:
        super().show_controls(study, plan)
        self.probe.setVisible(len(study.fit.model) > 1 and isinstance(study.fit.model, LinearModel))
        self.probe.setChecked(self._is_probing)
        self.view.box.on_arrow = self._nudge if self._is_probing else None

    def drag_handler(self, adding: bool) -> DragHandler | None:
        if self._is_probing and not adding:
            return lambda drag: self._move_probe(drag.path[-1])
        return super().drag_handler(adding)

    @property
    def _is_probing(self) -> bool:
        return bool(self.workspace.plan and self.workspace.plan.view.probe)

    def _on_click(self, target: int | None, adding: bool) -> None:
        if self._is_probing and not adding:
            self._move_probe(self.view.last_click)
        else:
            super()._on_click(target, adding)

    def _toggle_probe(self, on: bool) -> None:
        self.workspace.change_view(probe=FIRST_PLACE if on else None)
        if on:
            self.view.setFocus()

    def _nudge(self, step: QPointF) -> None:
        study, box = self.workspace.study, self.view.box
        if study and study.view.probe:
            move = box.mapToView(step * KEY_STEP) - box.mapToView(QPointF())
            self._move_probe(probe_place(study) + np.array([move.x(), move.y()]))

    def _move_probe(self, place: Floats) -> None:
        if study := self.workspace.study:
            self.workspace.change_view(probe=probe_at(study, self.view.within_frame(place)))

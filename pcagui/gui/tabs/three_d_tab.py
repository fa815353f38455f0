"""The tab that shows more than two components at once."""

from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QWidget

from pcagui.gui.canvas.dragging import DragHandler
from pcagui.gui.panels.rows_panel import RowsPanel
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.theme import Theme
from pcagui.gui.widgets import Choice, explained, row, split
from pcagui.study.plan import Plan
from pcagui.study.study import Study
from pcagui.study.telling_columns import heaviest_columns
from pcagui.text.message import message, tr

DEGREES_PER_PIXEL = 0.45


def pairs_tab(workspace: Workspace, theme: Theme) -> QWidget:
    pairs = RowsPanel(workspace, theme, "pairs")
    return split(pairs, ThreeDPanel(workspace, theme), shares=(54, 46))


class ThreeDPanel(RowsPanel):
    def __init__(self, workspace: Workspace, theme: Theme) -> None:
        super().__init__(workspace, theme, "3d")
        self.source = Choice(self._choose_source, characters=12)
        explained(self.source, tr("What the 3-D view shows"), tr("What to show"), id="space")
        self.controls.add(self.source)
        self.choices = [Choice(partial(self._choose, axis), characters=6) for axis in range(3)]
        for axis, choice in zip("xyz", self.choices, strict=True):
            tip = tr("The column on the {axis} axis", axis=axis)
            explained(choice, tr("3-D column on {axis}", axis=axis), tip, id=f"space_{axis}")
        self.card.body.insertLayout(2, row(*self.choices))
        self.view.box.on_arrow = self._turn

    def show_controls(self, study: Study, plan: Plan) -> None:
        names, chosen = study.fit.names, plan.view.space
        self.source.offer(
            [False, True],
            bool(chosen),
            lambda on: message("Three columns") if on else message("Scores"),
        )
        self.source.setEnabled(len(names) >= 3)
        for axis, choice in enumerate(self.choices):
            choice.setVisible(bool(chosen))
            if chosen:
                choice.offer(names, chosen[axis])

    def drag_handler(self, adding: bool) -> DragHandler | None:
        return super().drag_handler(adding) if adding else lambda drag: self._turn(drag.step)

    def _turn(self, step: QPointF) -> None:
        if plan := self.workspace.plan:
            azimuth, elevation = plan.view.turn
            azimuth -= DEGREES_PER_PIXEL * step.x()
            elevation += DEGREES_PER_PIXEL * step.y()
            self.workspace.change_view(turn=(azimuth % 360, min(max(elevation, -90.0), 90.0)))

    def _choose_source(self, columns: bool) -> None:
        if study := self.workspace.study:
            names = tuple(heaviest_columns(study.fit, 3)) if columns else None
            self.workspace.change_view(space=names)

    def _choose(self, axis: int, name: str) -> None:
        if (plan := self.workspace.plan) and (names := plan.view.space):
            self.workspace.change_view(space=(*names[:axis], name, *names[axis + 1 :]))

"""A chart whose targets are the rows: pointing, clicking and selecting show in every plot."""

from functools import partial
from typing import Any

import numpy as np
from PySide6.QtWidgets import QWidget

from pcagui.core.basics import Floats, Indices
from pcagui.core.geometry import enclosed
from pcagui.data.row_set import Rows
from pcagui.gui.canvas.dragging import Drag, DragHandler
from pcagui.gui.panels.panel import ChartPanel
from pcagui.gui.state.workspace import Tool, Workspace
from pcagui.gui.theme import Theme
from pcagui.gui.widgets import ComponentBox, explained, label
from pcagui.study.plan import Plan
from pcagui.study.study import Study
from pcagui.text.message import Text, tr


class RowsPanel(ChartPanel):
    rings_the_focus = True

    def __init__(
        self, workspace: Workspace, theme: Theme, id: str, title: Text = "", **options: Any
    ) -> None:
        super().__init__(workspace, theme, id, title, **options)
        self.editing.has_rows = True
        self.view.pointed.connect(lambda target: workspace.set_hover(self._position(target)))
        self.view.clicked.connect(self._on_click)
        self.view.box.choose_handler = self.drag_handler
        self.card.legend.toggled.connect(self._toggle_group)
        workspace.hovered.connect(self._ring)

    def refresh(self, study: Study, plan: Plan) -> None:
        super().refresh(study, plan)
        self._ring()

    def drag_handler(self, adding: bool) -> DragHandler | None:
        return None if self.workspace.tool is Tool.PAN and not adding else self._select

    def _positions(self) -> Indices | None:
        chart = self.view.chart
        return chart.targets.positions if chart and chart.targets else None

    def _position(self, target: int | None) -> int | None:
        if target is None or not self.is_current:
            return None
        positions = self._positions()
        return target if positions is None else int(positions[target])

    def _ring(self) -> None:
        if not (self.rings_the_focus and self.isVisible()):
            return
        focus = self.workspace.focus
        positions = self._positions()
        if focus is None or not self.is_current:
            self.view.ring([])
        else:
            self.view.ring([focus] if positions is None else np.flatnonzero(positions == focus))

    def _on_click(self, target: int | None, adding: bool) -> None:
        if not (study := self.workspace.study):
            return
        position = self._position(target)
        row = None if position is None else int(study.fit.rows[position])
        clicked = Rows.of([] if row is None else [row])
        selection = study.view.selection ^ clicked if adding else clicked
        self.workspace.change_view(row=row, selection=selection)

    def _select(self, drag: Drag) -> None:
        outline = drag.path if self.workspace.tool is Tool.LASSO else _box(drag.path)
        self.view.outline(None if drag.finished else outline)
        study, chart = self.workspace.study, self.view.chart
        if not (drag.finished and self.is_current and study and chart and chart.targets):
            return
        targets = chart.targets.unsampled() if chart.targets.unsampled else chart.targets
        x, y, positions = targets.x, targets.y, targets.positions
        assert x is not None and y is not None
        inside = enclosed(outline, x, y)
        chosen = inside if positions is None else positions[inside]
        rows = study.fit.rows_at(chosen)
        self.workspace.select(study.view.selection | rows if drag.adding else rows)

    def _toggle_group(self, group: tuple[str, str]) -> None:
        if plan := self.workspace.plan:
            self.workspace.change_view(hidden_groups=plan.view.hidden_groups ^ {group})


def _box(path: Floats) -> Floats:
    (left, bottom), (right, top) = path[0], path[-1]
    return np.array([[left, bottom], [right, bottom], [right, top], [left, top]])


class PairPanel(RowsPanel):
    """The rows on the two components that the user picks."""

    def __init__(self, workspace: Workspace, theme: Theme, id: str, title: Text = "") -> None:
        super().__init__(workspace, theme, id, title)
        self.boxes = [ComponentBox(partial(self._choose, side)) for side in (0, 1)]
        pickers: list[QWidget] = []
        for axis, box in zip("xy", self.boxes, strict=True):
            spoken = tr("Component on {axis}", axis=axis)
            tip = tr("The component on the {axis} axis", axis=axis)
            pickers += [label(axis, "quiet"), explained(box, spoken, tip, id=f"component_{axis}")]
        self.controls.add(*pickers)

    def show_controls(self, study: Study, plan: Plan) -> None:
        for box, current in zip(self.boxes, plan.view.components, strict=True):
            box.offer(study.fit.model.most_components, current)

    def _choose(self, side: int, component: int) -> None:
        if plan := self.workspace.plan:
            x, y = plan.view.components
            self.workspace.change_view(components=(component, y) if side == 0 else (x, component))

"""A view box that lets its owner take over a drag, which otherwise pans."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent

from pcagui.core.basics import Floats

ADDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier
ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
ZOOMS: dict[int, float] = {Qt.Key.Key_Plus: 0.8, Qt.Key.Key_Equal: 0.8, Qt.Key.Key_Minus: 1.25}
ARROW_PIXELS = 25


@dataclass(frozen=True, eq=False)
class Drag:
    path: Floats
    """Every place so far, from the press on, in the chart's units."""
    step: QPointF
    """The latest move, in pixels."""
    adding: bool
    """Whether Shift or Ctrl was down at the press."""
    first: bool
    finished: bool


DragHandler = Callable[[Drag], None]


class DragBox(pg.ViewBox):
    def __init__(self, zoomable: bool) -> None:
        super().__init__(enableMenu=False, enableMouse=zoomable)
        self.disableAutoRange()
        self.choose_handler: Callable[[bool], DragHandler | None] = lambda adding: None
        """Asked at the start of each drag with the left button."""
        self.grab_at: Callable[[QPointF], DragHandler | None] = lambda pixel: None
        """Asked before that, for something small that lies under the pointer."""
        self.on_arrow: Callable[[QPointF], None] | None = None
        """Takes the arrow keys, as moves in pixels."""
        self._handler: DragHandler | None = None
        self._adding = False
        self._path: list[tuple[float, float]] = []

    def mouseDragEvent(self, event: Any, axis: int | None = None) -> None:
        if event.isStart():
            self._adding = bool(event.modifiers() & ADDING)
            left = axis is None and event.button() == Qt.MouseButton.LeftButton
            self._handler = None
            if left:
                grabbed = self.grab_at(event.buttonDownPos())
                self._handler = grabbed or self.choose_handler(self._adding)
            self._path = [self.mapToView(event.buttonDownPos()).toTuple()]
        if self._handler is None:
            self._pan(event)
            return
        event.accept()
        self._path.append(self.mapToView(event.pos()).toTuple())
        step = event.pos() - event.lastPos()
        path = np.array(self._path)
        self._handler(Drag(path, step, self._adding, event.isStart(), event.isFinish()))

    def take_key(self, event: QKeyEvent) -> bool:
        """The arrows pan, and + and − zoom."""
        step, zoom = ARROWS.get(event.key()), ZOOMS.get(event.key())
        with_alt = event.modifiers() & Qt.KeyboardModifier.AltModifier
        zoomable = any(self.state["mouseEnabled"])
        if step and self.on_arrow and not with_alt:
            self.on_arrow(QPointF(*step) * ARROW_PIXELS)
            return True
        if with_alt or not zoomable or not (step or zoom):
            return False
        if step:
            self.translateBy(
                self.mapToView(QPointF(*step) * ARROW_PIXELS) - self.mapToView(QPointF())
            )
        else:
            self.scaleBy((zoom, zoom))
        self.sigRangeChangedManually.emit(self.state["mouseEnabled"])
        return True

    def _pan(self, event: Any) -> None:
        event.accept()
        if any(self.state["mouseEnabled"]):
            self.translateBy(self.mapToView(event.lastPos()) - self.mapToView(event.pos()))
            self.sigRangeChangedManually.emit(self.state["mouseEnabled"])

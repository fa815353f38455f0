"""One plot of a step. Whatever the mouse can drag in it, the arrow keys can too."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent
from PySide6.QtWidgets import QSizePolicy

from pcagui.charts.marks.chart import Mark, Marker, Points
from pcagui.charts.marks.palette import Tone
from pcagui.core.basics import Floats
from pcagui.gui.canvas.card import ChartCard
from pcagui.gui.canvas.dragging import Drag
from pcagui.gui.canvas.surface import Surface
from pcagui.gui.theme import Theme
from pcagui.lessons.scene import Handles, Plot
from pcagui.study.style import Style
from pcagui.text.message import tr

REACH_PIXELS = 22
KEY_STEP = 0.4
"""Of the move that an arrow key gives a pan."""
RING_SIZE = 26
USUAL_HEIGHT = 760


class PlotCard(ChartCard):
    acted = Signal(bool)
    """Whether it was a step of a drag, and so must not glide."""

    def __init__(self, plot: Plot, theme: Theme) -> None:
        super().__init__("lesson_view", zoomable=False)
        self.plot = plot
        self.is_locked = False
        self._theme = theme
        self._in_hand: int | None = None
        self._cursor: Floats | None = None
        """Where the arrow keys have got to. A handle that snaps, or keeps to a path, may lag."""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        view = self.view
        view.setMinimumSize(1, 1)  # In a small card it must shrink, or it would be cut off.
        view.box.choose_handler = lambda adding: self._on_drag
        view.box.on_arrow = self._on_arrow
        view.clicked.connect(self._on_click)

    def show_plot(self, plot: Plot, *, glide: bool = False) -> None:
        self.plot = plot
        if plot.handles and (self._in_hand or 0) >= len(plot.handles.places):
            self._in_hand = None
        chart = replace(plot.chart, marks=[*plot.chart.marks, *self._rings()])
        self.show_chart(chart, self._theme.palette, glide=glide, boldness=self._boldness)
        can_drag = bool(plot.handles or plot.on_turn) and not self.is_locked
        self.setCursor(Qt.CursorShape.OpenHandCursor if can_drag else Qt.CursorShape.ArrowCursor)
        keys = tr("The arrow keys drag. Space takes the next handle, and Enter clicks.")
        self.view.setAccessibleDescription(keys if can_drag else "")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        handles = self.plot.handles
        if handles and event.key() == Qt.Key.Key_Space:
            self._in_hand = ((self._in_hand or 0) + 1) % len(handles.places)
            self._cursor = None
            self.show_plot(self.plot)
        elif handles and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            place = handles.places[self._in_hand or 0]
            point = self.view.box.mapViewToScene(QPointF(*place))
            self._act(self.plot.on_click, self.view.target_at(point), place, is_drag=False)
        else:
            super().keyPressEvent(event)

    @property
    def _boldness(self) -> float:
        """Marks grow with a large window, where they would otherwise look lost."""
        return max(self._theme.lecture_scale, round(self.window().height() / USUAL_HEIGHT, 1))

    def _font_for(self, style: Style) -> QFont:
        """In a lecture, the text has grown already."""
        font = super()._font_for(style)
        font.setPointSizeF(font.pointSizeF() * (self._boldness / self._theme.lecture_scale) ** 0.7)
        return font

    def _rings(self) -> list[Mark]:
        """They say what can be taken hold of."""
        handles = self.plot.handles
        if handles is None or self.is_locked or (handles.are_many and self._in_hand is None):
            return []
        x, y = (handles.places[[self._in_hand or 0]] if handles.are_many else handles.places).T
        held_x, held_y = handles.places[[self._in_hand or 0]].T
        return [
            Points(x, y, [Marker(Tone.MUTED, hollow=True)], size=RING_SIZE, opacity=0.8),
            Points(held_x, held_y, [Marker(Tone.MUTED)], size=RING_SIZE, opacity=0.2),
        ]

    def _nearest(self, handles: Handles, place: Floats) -> int | None:
        surface = Surface.of(self.view.box)
        distances = np.hypot(*(surface.pixels(*handles.places.T) - surface.pixels(*place)).T)
        if handles.are_many and distances.min() > REACH_PIXELS * self._boldness:
            return None
        return int(np.argmin(distances))

    def _on_drag(self, drag: Drag) -> None:
        self._cursor = None
        if handles := self.plot.handles:
            if drag.first:
                self._in_hand = self._nearest(handles, drag.path[0])
            if self._in_hand is not None:
                self._act(handles.move, self._in_hand, self.view.within_frame(drag.path[-1]))
        else:
            self._act(self.plot.on_turn, drag.step.x(), drag.step.y())

    def _on_arrow(self, pixels: QPointF) -> None:
        plot, box, step = self.plot, self.view.box, pixels * KEY_STEP
        move = np.array((box.mapToView(step) - box.mapToView(QPointF())).toTuple())
        if plot.handles and not self.is_locked:
            self._in_hand = self._in_hand or 0
            start = plot.handles.places[self._in_hand] if self._cursor is None else self._cursor
            self._cursor = self.view.within_frame(start + move)
            self._act(plot.handles.move, self._in_hand, self._cursor)
        else:
            self._act(plot.on_turn, step.x(), step.y())

    def _on_click(self, target: int | None) -> None:
        """With nothing else for a click to do, it brings the nearest handle there."""
        plot, place = self.plot, self.view.last_click
        self._cursor = None
        if plot.on_click:
            self._act(plot.on_click, target, place, is_drag=False)
        elif plot.handles and not plot.handles.are_many:
            self._in_hand = self._nearest(plot.handles, place)
            self._act(plot.handles.move, self._in_hand, place, is_drag=False)

    def _act(self, handler: Callable[..., None] | None, *values: Any, is_drag: bool = True) -> None:
        if handler and not self.is_locked:
            handler(*values)
            self.acted.emit(is_drag)

    def let_go(self) -> None:
        """Something else has moved the handles, so the keys start from where they are now."""
        self._cursor = None

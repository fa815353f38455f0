"""The widget that shows a Chart, and tells what the pointer does on it."""

from dataclasses import replace
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QFont, QKeyEvent, QMouseEvent, QResizeEvent

from pcagui.charts.marks.boldness import bolder
from pcagui.charts.marks.chart import Chart, Threshold
from pcagui.charts.marks.gliding import Glide
from pcagui.charts.marks.palette import Palette
from pcagui.charts.parts.captions import caption_of
from pcagui.core.basics import Floats, Indices
from pcagui.core.geometry import Frame
from pcagui.gui.canvas.axes import ChartAxis, framed
from pcagui.gui.canvas.dragging import ADDING, Drag, DragBox, DragHandler
from pcagui.gui.canvas.mark_layer import MarkLayer
from pcagui.gui.canvas.parts import Part
from pcagui.gui.canvas.surface import Surface
from pcagui.gui.canvas.targets import target_near
from pcagui.gui.canvas.threshold import ThresholdLine
from pcagui.gui.widgets import STRETCH, column, label


class ChartView(pg.GraphicsView):
    pointed = Signal(object)
    """The index of the target under the pointer, or None."""
    clicked = Signal(object, bool)
    """The same, and whether Shift or Ctrl was down."""
    threshold_dragged = Signal(float)
    held = Signal(bool)
    """Whether a mouse button is down."""
    menu_wanted = Signal()
    edit_wanted = Signal(object, str)
    """The Part that was double-clicked, and its text if it is one name of several."""
    label_moved = Signal(object, object)
    """The label as it was placed, and its new pin."""

    def __init__(self, *, zoomable: bool = True) -> None:
        super().__init__()
        self.chart: Chart | None = None
        self.box = DragBox(zoomable)
        self.axes = {side: ChartAxis(side) for side in ("bottom", "left", "right")}
        self._plot = framed(self.box, self.axes)
        self.caption = label(style="caption", wrap=True)
        self.caption.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.caption.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.viewport().setLayout(column(self.caption, STRETCH))
        self.setCentralItem(self._plot)
        self.setMinimumSize(180, 120)
        self.layer = MarkLayer(self.box)
        self._palette: Palette | None = None
        self._boldness = 1.0
        self.is_editable = False
        """Whether anything listens to `edit_wanted` and `label_moved`."""
        self.box.grab_at = self._grab_label
        self.threshold: ThresholdLine | None = None
        self._ring = pg.ScatterPlotItem(size=15, brush=None)
        self._outline = pg.PlotCurveItem()
        for item in self._ring, self._outline:
            item.setZValue(900)
            self.box.addItem(item)
        self._readout = label(style="readout")
        self._readout.setParent(self)
        self._readout.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._readout.hide()
        self._margins = 0, 0, 0, 0
        self.zoomed = False
        self.last_click = np.zeros(2)
        self.box.sigResized.connect(self._on_resized)
        self.box.sigRangeChanged.connect(lambda: self.layer.update())
        self.box.sigRangeChangedManually.connect(self._on_zoomed)
        self.scene().sigMouseClicked.connect(self._on_click)
        self.scene().sigPrepareForPaint.connect(self.layer.fit)

    @property
    def frame(self) -> Frame:
        return Surface.of(self.box).frame

    def show_chart(
        self, chart: Chart, palette: Palette, font: QFont, glide: bool = False, boldness: float = 1
    ) -> None:
        """The user's zoom stays for as long as the chart's own frame does."""
        old, self.chart = self.chart, chart
        self._boldness = boldness
        old_frame = self.frame
        for axis in self.axes.values():
            axis.use_font(font)
        self._use_palette(palette)
        self.caption.setText(str(caption_of(chart.hint, chart.caption)))
        self.caption.setVisible(bool(self.caption.text()))
        self._make_room_for_caption()
        self.axes["bottom"].show_axis(chart.x.title, chart.x.ticks, palette)
        self.axes["left"].show_axis(chart.y.title, chart.y.ticks, palette)
        title, scale = chart.right or ("", 1)
        self.axes["right"].setScale(scale)
        self.axes["right"].show_axis(title, None if chart.right else (), palette)
        for mark in chart.marks:
            if isinstance(mark, Threshold):
                self._threshold_line().show_mark(mark, palette, font)
        if old is None or _frame(old) != _frame(chart):
            self.reset_zoom()
            self._readout.hide()  # Something else is under the pointer now.
        drawn, motion = bolder(chart, boldness), None
        if glide or self.layer.is_gliding:  # A glide that is interrupted goes on from where it is.
            motion = Glide(self.layer.marks, old_frame, drawn.marks, self.frame)
        self.layer.show_chart(drawn, palette, font, motion)
        self._prepare_paint()

    def clear(self) -> None:
        self.layer.clear()
        self.chart = None

    def reset_zoom(self) -> None:
        if chart := self.chart:
            self.zoomed = False
            self.box.setAspectLocked(chart.aspect is not None, chart.aspect or 1)
            self.box.setRange(xRange=chart.x.extent, yRange=chart.y.extent, padding=0)

    def ring(self, chosen: list[int] | Indices) -> None:
        targets = self.chart.targets if self.chart else None
        if len(chosen) and targets and targets.x is not None and targets.y is not None:
            self._ring.setData(targets.x[chosen], targets.y[chosen])
        elif len(self._ring.data):
            self._ring.clear()

    def outline(self, corners: Floats | None) -> None:
        if corners is None:
            self._outline.setData([], [])
        else:
            x, y = np.vstack([corners, corners[0]]).T
            self._outline.setData(x, y)

    def within_frame(self, places: Floats) -> Floats:
        low, high = np.array(self.box.viewRange()).T
        return places.clip(low, high)

    def target_at(self, scene_point: QPointF) -> int | None:
        targets = self.chart.targets if self.chart else None
        if targets is None or not self.box.sceneBoundingRect().contains(scene_point):
            return None
        return target_near(targets, self.box, scene_point - self.box.scenePos())

    def part_at(self, where: QPoint) -> tuple[Part, str] | None:
        """What a double click here would edit."""
        if not (self.is_editable and self.chart):
            return None
        point = self.mapToScene(where)
        if self.caption.isVisible() and self.caption.geometry().contains(where):
            return Part.CAPTION, ""
        placed = self.layer.label_at(point - self.box.scenePos())
        if placed and placed.id and not placed.labels.rows:
            return Part.NAMES, str(placed.labels.texts[placed.index])
        for side, part in ("bottom", Part.X_AXIS), ("left", Part.Y_AXIS):
            axis = self.axes[side]
            if axis.isVisible() and axis.geometry().contains(self._plot.mapFromScene(point)):
                name = axis.name_at(point)
                return (part, "") if name is None else (Part.NAMES, name)
        return None if self.target_at(point) is None else (Part.POINTS, "")

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        where = event.position().toPoint()
        occupied = event.buttons() or (self.threshold and self.threshold.mouseHovering)
        self._point_at(None if occupied else self.target_at(self.mapToScene(where)), where)
        if self.is_editable and not event.buttons():
            self._show_cursor(where)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.held.emit(True)
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.held.emit(False)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        super().mouseDoubleClickEvent(event)
        found = self.part_at(event.position().toPoint())
        if found and not (self.zoomed and found[0] is Part.POINTS):
            self.edit_wanted.emit(*found)
        else:
            self.reset_zoom()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if getattr(self, "chart", None):  # pyqtgraph's constructor resizes it too.
            self._make_room_for_caption()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Menu:
            self.menu_wanted.emit()
        elif not self.box.take_key(event):
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.setFrameShape(self.Shape.Box)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.setFrameShape(self.Shape.NoFrame)

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._point_at(None, QPoint())

    def _use_palette(self, palette: Palette) -> None:
        """Each of these calls would cost a painting of its own."""
        if palette != self._palette:
            self._palette = palette
            self.setBackground(palette.paper)
            self._ring.setPen(pg.mkPen(palette.text, width=2))
            self._outline.setPen(pg.mkPen(palette.text, style=Qt.PenStyle.DashLine))

    def _make_room_for_caption(self) -> None:
        assert self.chart is not None
        top = 8
        if self.caption.text():
            self.caption.ensurePolished()
            top = min(self.caption.heightForWidth(self.width()), self.height() // 3) + 2
        margins = 2, top, 4 if self.chart.right else 12, 2
        if margins != self._margins:
            self._margins = margins
            self._plot.layout().setContentsMargins(*margins)

    def _show_cursor(self, where: QPoint) -> None:
        point = self.mapToScene(where)
        placed = self.layer.label_at(point - self.box.scenePos())
        if placed and placed.id:
            self.viewport().setCursor(Qt.CursorShape.OpenHandCursor)
        elif not self.box.sceneBoundingRect().contains(point) and self.part_at(where):
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        elif not (self.threshold and self.threshold.mouseHovering):
            self.viewport().unsetCursor()

    def _grab_label(self, pixel: QPointF) -> DragHandler | None:
        placed, chart = self.layer.label_at(pixel), self.chart
        if not (self.is_editable and chart and placed and placed.id):
            return None

        def move(drag: Drag) -> None:
            start, end = Surface.of(self.box).pixels(*self.within_frame(drag.path[[0, -1]]).T)
            right, up = placed.pin_at(placed.centre + end - start)
            pin = round(right, 2), round(up, 2)
            if drag.finished:
                self.label_moved.emit(placed, pin)
            else:
                moved = replace(placed.labels, pins={**placed.labels.pins, placed.id: pin})
                marks = [moved if mark is placed.labels else mark for mark in chart.marks]
                self.layer.show_labels(bolder(replace(chart, marks=marks), self._boldness))
                self._prepare_paint()

        return move

    def _point_at(self, target: int | None, where: QPoint) -> None:
        targets = self.chart.targets if self.chart else None
        lines = targets.describe(target) if targets and target is not None else ()
        text = "\n".join(map(str, lines))
        self._readout.setVisible(bool(text))
        if text:
            self._readout.setText(text)
            self._readout.adjustSize()
            width, height = self._readout.width(), self._readout.height()
            x = where.x() + 16 if where.x() + 16 + width < self.width() else where.x() - 16 - width
            self._readout.move(max(x, 0), max(0, min(where.y() + 12, self.height() - height)))
        self.pointed.emit(target)

    def _on_click(self, event: Any) -> None:
        inside = self.box.sceneBoundingRect().contains(event.scenePos())
        on_label = self.is_editable and self.layer.label_at(event.scenePos() - self.box.scenePos())
        is_single = event.button() == Qt.MouseButton.LeftButton and not event.double()
        if inside and is_single and not (on_label and self.target_at(event.scenePos()) is None):
            self.last_click = np.array(self.box.mapSceneToView(event.scenePos()).toTuple())
            self.clicked.emit(self.target_at(event.scenePos()), bool(event.modifiers() & ADDING))
        elif event.button() == Qt.MouseButton.RightButton:
            self.menu_wanted.emit()

    def _on_zoomed(self) -> None:
        self.zoomed = True
        self._prepare_paint()

    def _on_resized(self) -> None:
        if not self.zoomed:
            self.reset_zoom()

    def _prepare_paint(self) -> None:
        """Fit the items now. Doing so once a paint has begun would cause a second paint."""
        if self.isVisible():
            self.scene().prepareForPaint()

    def _threshold_line(self) -> ThresholdLine:
        if self.threshold is None:
            self.threshold = ThresholdLine()
            self.box.addItem(self.threshold, ignoreBounds=True)
            self.threshold.sigDragged.connect(
                lambda line: self.threshold_dragged.emit(line.value())
            )
        return self.threshold


def _frame(chart: Chart) -> object:
    return chart.x.extent, chart.y.extent, chart.aspect

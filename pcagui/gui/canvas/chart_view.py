"""The widget that shows a Chart, and tells what the pointer does on it."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent

from pcagui.charts.marks.chart import Chart, Labels, Mark, Threshold, same_mark
from pcagui.charts.marks.palette import Palette
from pcagui.charts.parts.captions import (
    caption_of,
)
from pcagui.core.basics import Floats, Indices
from pcagui.core.geometry import within
from pcagui.gui.canvas.axes import ChartAxis
from pcagui.gui.canvas.dragging import ADDING, DragBox
from pcagui.gui.canvas.items import ThresholdLine, make_item
from pcagui.gui.canvas.label_items import LabelsItem, Overlay
from pcagui.gui.widgets import STRETCH, ElidedLabel, column, label

REACH_PIXELS = 12


class ChartView(pg.GraphicsView):
    pointed = Signal(object)
    """The index of the target under the pointer, or None."""
    clicked = Signal(object, bool)
    """The same, and whether Shift or Ctrl was down."""
    threshold_dragged = Signal(float)
    held = Signal(bool)
    """Whether a mouse button is down."""
    menu_wanted = Signal()

    def __init__(self, *, zoomable: bool = True) -> None:
        super().__init__()
        self.chart: Chart | None = None
        self.box = DragBox(zoomable)
        self.axes = {side: ChartAxis(side) for side in ("bottom", "left", "right")}
        self._plot = pg.PlotItem(viewBox=self.box, axisItems=self.axes, enableMenu=False)
        self._plot.hideButtons()
        self.caption = ElidedLabel("caption")
        self.caption.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.viewport().setLayout(column(self.caption, STRETCH))
        self.setCentralItem(self._plot)
        self.setMinimumSize(180, 120)
        self.drawn: list[pg.GraphicsObject] = []
        self._marks: dict[pg.GraphicsObject, Mark] = {}
        self._palette: Palette | None = None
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
        self.zoomed = False
        self.last_click = np.zeros(2)
        self.box.sigResized.connect(self._on_resized)
        self.box.sigRangeChangedManually.connect(self._on_zoomed)
        self.scene().sigMouseClicked.connect(self._on_click)
        self.scene().sigPrepareForPaint.connect(self._fit_items)

    def show_chart(self, chart: Chart, palette: Palette) -> None:
        """The user's zoom stays for as long as the chart's own frame does."""
        old, self.chart = self.chart, chart
        self.ensurePolished()
        for axis in self.axes.values():
            axis.use_font(self.font())
        self.setBackground(palette.paper)
        self.caption.ensurePolished()
        caption = str(caption_of(chart.hint, chart.caption))
        self.caption.setText(caption)
        self.caption.setVisible(bool(caption))
        top = self.caption.fontMetrics().height() + 2 if caption else 8
        self._plot.layout.setContentsMargins(2, top, 4 if chart.right else 12, 2)
        self._ring.setPen(pg.mkPen(palette.text, width=2))
        self._outline.setPen(pg.mkPen(palette.text, style=Qt.PenStyle.DashLine))
        self.axes["bottom"].show_axis(chart.x.title, chart.x.ticks, palette)
        self.axes["left"].show_axis(chart.y.title, chart.y.ticks, palette)
        title, scale = chart.right or ("", 1)
        self.axes["right"].setScale(scale)
        self.axes["right"].show_axis(title, None if chart.right else (), palette)
        self._replace_items(chart, palette)
        if old is None or _frame(old) != _frame(chart):
            self.reset_zoom()
        else:
            self._prepare_paint()

    def clear(self) -> None:
        for item in self.drawn:
            self.box.removeItem(item)
        self.chart = None
        self.drawn = []
        self._marks = {}

    def reset_zoom(self) -> None:
        if chart := self.chart:
            self.zoomed = False
            self.box.setAspectLocked(chart.aspect is not None, chart.aspect or 1)
            self.box.setRange(xRange=chart.x.extent, yRange=chart.y.extent, padding=0)

    def ring(self, chosen: list[int] | Indices) -> None:
        targets = self.chart.targets if self.chart else None
        if len(chosen) and targets and targets.x is not None and targets.y is not None:
            self._ring.setData(targets.x[chosen], targets.y[chosen])
        else:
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
        (left, right), (bottom, top) = self.box.viewRange()
        at = scene_point - self.box.scenePos()
        if targets.x is None:
            assert targets.y is not None
            return int(np.argmin(np.abs(targets.y - self.box.mapToView(at).y())))
        place = self.box.mapToView(at)
        if targets.y is None:
            return int(np.argmin(np.abs(targets.x - place.x())))
        pixel = (right - left) / self.box.width(), (top - bottom) / self.box.height()
        reach_x, reach_y = (REACH_PIXELS * size for size in pixel)
        box = (place.x() - reach_x, place.x() + reach_x), (place.y() - reach_y, place.y() + reach_y)
        near = within(targets.x, targets.y, box)
        across, down = (
            (targets.x[near] - place.x()) / pixel[0],
            (targets.y[near] - place.y()) / pixel[1],
        )
        distances = np.hypot(across, down)
        if len(near) == 0 or distances.min() > REACH_PIXELS:
            return None
        return int(near[np.argmin(distances)])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        where = event.position().toPoint()
        occupied = event.buttons() or (self.threshold and self.threshold.mouseHovering)
        self._point_at(None if occupied else self.target_at(self.mapToScene(where)), where)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.held.emit(True)
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.held.emit(False)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        super().mouseDoubleClickEvent(event)
        self.reset_zoom()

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
        if inside and event.button() == Qt.MouseButton.LeftButton and not event.double():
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

    def _fit_items(self) -> None:
        for item in self.drawn:
            if hasattr(item, "fit_to"):
                item.fit_to(self.box)

    def _replace_items(self, chart: Chart, palette: Palette) -> None:
        """An item whose mark is unchanged stays, with all that it has worked out."""
        spare = dict(self._marks) if palette == self._palette else {}
        old = self.drawn
        self._marks = {}
        self._palette = palette
        for mark in chart.marks:
            if isinstance(mark, Threshold):
                self._threshold_line().show_mark(mark, palette)
            elif not isinstance(mark, Labels):
                kept = next((item for item in spare if same_mark(spare[item], mark)), None)
                spare.pop(kept, None)
                self._marks[kept or make_item(mark, self.box, palette)] = mark
        self.drawn = list(self._marks)
        if any(isinstance(mark, Labels) for mark in chart.marks):
            self.drawn.append(LabelsItem(chart, self.box, palette))
        for item in set(old) - set(self.drawn):
            self.box.removeItem(item)
        for depth, item in enumerate(self.drawn):
            item.setZValue(depth + 1)
            if item not in old and isinstance(item, Overlay):
                item.setParentItem(self.box)
            elif item not in old:
                self.box.addItem(item, ignoreBounds=True)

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

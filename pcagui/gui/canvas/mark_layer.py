"""The one item that paints all of a chart's marks, at rest or gliding."""

from collections.abc import Sequence

import pyqtgraph as pg
from PySide6.QtCore import QEasingCurve, QPointF, QRectF, Qt, QTimer, QVariantAnimation
from PySide6.QtGui import QFont, QPainter

from pcagui.charts.marks.chart import Chart, Mark, Points, same_mark
from pcagui.charts.marks.gliding import Glide
from pcagui.charts.marks.label_layout import Placed
from pcagui.charts.marks.palette import LIGHT, Palette
from pcagui.gui.canvas.labels import ChartLabels
from pcagui.gui.canvas.painting import paint_mark
from pcagui.gui.canvas.points import PointCloud
from pcagui.gui.canvas.surface import Surface

GLIDE_MILLISECONDS = 250
QUIET_MILLISECONDS = 120


class MarkLayer(pg.GraphicsObject):
    """A child of the view box itself, so that it paints in pixels."""

    def __init__(self, box: pg.ViewBox) -> None:
        super().__init__()
        self._box = box
        self._bounds = QRectF()
        self._palette, self._font = LIGHT, QFont()
        self.marks: Sequence[Mark] = ()
        """As they are drawn at this moment."""
        self.clouds: dict[Points, PointCloud] = {}
        self.labels: ChartLabels | None = None
        self._glide: Glide | None = None
        self._animation = QVariantAnimation(self)
        self._animation.setStartValue(0.0)
        self._animation.setEndValue(1.0)
        self._animation.setDuration(GLIDE_MILLISECONDS)
        self._animation.setEasingCurve(QEasingCurve.Type.InOutQuad)
        self._animation.valueChanged.connect(self._show_step)
        self._unsettled: Chart | None = None
        self._quiet = QTimer(self, singleShot=True, interval=QUIET_MILLISECONDS)
        self._quiet.timeout.connect(self._settle)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.setParentItem(box)
        self.setZValue(-1)  # Under the box's own items: the ring, the outline and the threshold.

    @property
    def is_gliding(self) -> bool:
        return self._glide is not None

    def show_chart(self, chart: Chart, palette: Palette, font: QFont, glide: Glide | None) -> None:
        if (palette, font) != (self._palette, self._font):
            self.clear()
        self._palette, self._font = palette, font
        self._animation.stop()
        self._glide = None
        self.show_labels(chart)
        if glide and glide.moves:
            self._animation.start()
            self._glide = glide
            self._show_step(0)
        else:
            self._show_marks(chart.marks)

    def show_labels(self, chart: Chart) -> None:
        """While charts come in quick succession, as in a drag, the layout waits for the last."""
        before, self.labels = self.labels, ChartLabels(chart, self._palette, self._font)
        self._unsettled = None
        if before and self._quiet.isActive() and self.labels.follow(before, Surface.of(self._box)):
            self._unsettled = chart
        self._quiet.start()
        self.update()

    def label_at(self, pixel: QPointF) -> Placed | None:
        for each in self.labels.placed if self.labels else ():
            if (abs(each.centre - pixel.toTuple()) <= each.size / 2).all():
                return each
        return None

    def clear(self) -> None:
        self._animation.stop()
        self._glide = self.labels = self._unsettled = None
        self._show_marks(())

    def fit(self) -> None:
        """Work out what depends on the frame and its size. It is kept until one of them changes."""
        if self._box.rect() != self._bounds:
            self.prepareGeometryChange()
            self._bounds = self._box.rect()
        surface = Surface.of(self._box)
        for part in *self.clouds.values(), self.labels:
            if part:
                part.fit_to(surface)

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, *_: object) -> None:
        surface = Surface.of(self._box)
        painter.setFont(self._font)
        for mark in self.marks:
            if isinstance(mark, Points):
                self.clouds[mark].paint(painter, surface)
            else:
                paint_mark(painter, mark, surface, self._palette)
        if self.labels:
            if self._glide:  # They stand at the end, and appear as their marks arrive.
                painter.setOpacity(self._animation.currentValue() ** 4)
            self.labels.paint(painter)

    def _settle(self) -> None:
        if self._unsettled:
            self.show_labels(self._unsettled)

    def _show_step(self, progress: float) -> None:
        if self._glide:
            self._show_marks(self._glide.at(progress))
        if progress == 1:
            self._glide = None

    def _show_marks(self, marks: Sequence[Mark]) -> None:
        """Points that are unchanged keep their cloud, with all that it has worked out."""
        old, self.clouds = self.clouds, {}
        for mark in marks:
            if isinstance(mark, Points):
                same = (cloud for points, cloud in old.items() if same_mark(points, mark))
                self.clouds[mark] = next(same, None) or PointCloud(
                    mark, self._palette, old.values()
                )
        self.marks = marks
        self.update()

"""Marks that are anchored in the data, but drawn in pixels."""

from functools import partial

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen, QPolygonF

from pcagui.charts.marks.chart import Area, Arrows, Chart, FixedText
from pcagui.charts.marks.label_layout import Placed, arrow_head, lay_out
from pcagui.charts.marks.palette import Palette
from pcagui.charts.marks.short_names import distinctly_cut
from pcagui.core.basics import Floats
from pcagui.gui.canvas.points import colour
from pcagui.text.wording import shortened

CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
MOST_CHARACTERS = 28


def to_pixels(box: pg.ViewBox, x: Floats | float, y: Floats | float) -> Floats:
    """Places in the data as places in the view box, one row each."""
    (left, right), (bottom, top) = box.viewRange()
    across = (np.asarray(x) - left) * (box.width() / (right - left))
    down = (top - np.asarray(y)) * (box.height() / (top - bottom))
    return np.column_stack([across, down])


class Overlay(pg.GraphicsObject):
    """A child of the view box itself, so that it paints in pixels."""

    def __init__(self, box: pg.ViewBox, palette: Palette) -> None:
        super().__init__()
        self._box, self._palette = box, palette
        self._bounds = QRectF()

    def fit_to(self, box: pg.ViewBox) -> None:
        if box.rect() != self._bounds:
            self.prepareGeometryChange()
            self._bounds = box.rect()

    def boundingRect(self) -> QRectF:
        return self._bounds


class AreaItem(Overlay):
    def __init__(self, area: Area, box: pg.ViewBox, palette: Palette) -> None:
        super().__init__(box, palette)
        self.area = area

    def paint(self, painter: QPainter, *_: object) -> None:
        area = self.area
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour(self._palette.colour(area.ink), area.opacity))
        corners = to_pixels(self._box, area.x, area.y)
        painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))


class TextItem(Overlay):
    def __init__(self, text: FixedText, box: pg.ViewBox, palette: Palette, font: QFont) -> None:
        super().__init__(box, palette)
        self._font = font
        self.text = text

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setFont(self._font)
        mark, metrics = self.text, QFontMetricsF(painter.font())
        words = str(mark.text)
        size = np.array([metrics.horizontalAdvance(words) + 6, metrics.height() + 2])
        corner = to_pixels(self._box, mark.x, mark.y)[0] - size * mark.anchor
        painter.setPen(QColor(self._palette.colour(mark.ink)))
        painter.drawText(QRectF(*corner, *size), CENTRED, words)


class ArrowsItem(Overlay):
    def __init__(self, arrows: Arrows, box: pg.ViewBox, palette: Palette) -> None:
        super().__init__(box, palette)
        self.arrows = arrows

    def paint(self, painter: QPainter, *_: object) -> None:
        arrows = self.arrows
        ink = QColor(self._palette.colour(arrows.ink))
        pen = QPen(
            ink, arrows.width, Qt.PenStyle.DashLine if arrows.dashed else Qt.PenStyle.SolidLine
        )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        start = to_pixels(self._box, *arrows.start)[0]
        for tip in to_pixels(self._box, arrows.x, arrows.y):
            if (head := arrow_head(start, tip, arrows.width)) is not None:
                painter.setPen(pen)
                painter.drawLine(QPointF(*start), QPointF(*head[1:].mean(axis=0)))
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(ink)
                painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in head]))


class LabelsItem(Overlay):
    """All the labels of a chart, so that they make room for one another."""

    def __init__(self, chart: Chart, box: pg.ViewBox, palette: Palette, font: QFont) -> None:
        super().__init__(box, palette)
        self._chart = chart
        self._font = font
        self._laid_out_for: object = None
        self.placed: list[Placed] = []

    def fit_to(self, box: pg.ViewBox) -> None:
        super().fit_to(box)
        frame = box.viewRect().getRect(), box.rect()
        if frame != self._laid_out_for:
            self._laid_out_for = frame
            metrics = QFontMetricsF(self._font)
            self.placed = lay_out(
                self._chart,
                partial(to_pixels, box),
                lambda text: (metrics.horizontalAdvance(text) + 4, metrics.height() - 1),
                np.array([[0, 0], [box.width(), box.height()]]),
                words=lambda texts: distinctly_cut(
                    texts, partial(shortened, length=MOST_CHARACTERS)
                ),
            )

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for each in self.placed:
            rect = QRectF(*(each.centre - each.size / 2), *each.size)
            if (start := each.leader) is not None:
                painter.setPen(QColor(self._palette.muted))
                painter.drawLine(QPointF(*each.anchor), QPointF(*start))
            if each.over_ink:
                backing = QPainterPath()
                backing.addRoundedRect(rect.adjusted(0, 1, 0, -1), 3, 3)
                painter.fillPath(backing, colour(self._palette.paper, 0.7))
            painter.setPen(QColor(self._palette.colour(each.labels.ink)))
            font = QFont(self._font)
            font.setPointSizeF(each.labels.scale * font.pointSizeF())
            painter.setFont(font)
            painter.drawText(rect, CENTRED, each.text)

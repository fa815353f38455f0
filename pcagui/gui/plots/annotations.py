"""Arrows and labels: anchored in the data, but sized in pixels."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath, QPen, QPolygonF
from PySide6.QtWidgets import QApplication

from pcagui.charts.marks import Arrows, Labels
from pcagui.charts.palette import Palette
from pcagui.charts.placing import GAPS, place_labels
from pcagui.core.basics import Floats
from pcagui.gui.plots.points import colour

HEAD_PIXELS = 9
MOST_LABELS_TRIED = 150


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


class ArrowsItem(Overlay):
    def __init__(self, arrows: Arrows, box: pg.ViewBox, palette: Palette) -> None:
        super().__init__(box, palette)
        self.arrows = arrows

    def paint(self, painter: QPainter, *_: object) -> None:
        arrows = self.arrows
        ink = QColor(self._palette.colour(arrows.ink))
        pen = QPen(
            ink, arrows.width, Qt.PenStyle.DotLine if arrows.dashed else Qt.PenStyle.SolidLine
        )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        start = to_pixels(self._box, *arrows.start)[0]
        for tip in to_pixels(self._box, arrows.x, arrows.y):
            length = float(np.hypot(*(tip - start)))
            if not 1 < length < 1e6:
                continue
            back = (start - tip) * min(HEAD_PIXELS + arrows.width, length) / length
            side = 0.38 * np.array([-back[1], back[0]])
            painter.setPen(pen)
            painter.drawLine(QPointF(*start), QPointF(*(tip + back)))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(ink)
            corners = tip, tip + back + side, tip + back - side
            painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))


class LabelsItem(Overlay):
    def __init__(self, labels: Labels, box: pg.ViewBox, palette: Palette) -> None:
        super().__init__(box, palette)
        self.labels = labels
        self._font = QApplication.font()
        self._laid_out_for: object = None
        self.placed: list[tuple[str, QRectF, QPointF]] = []
        """The text, box and anchor of each label that found room."""

    def fit_to(self, box: pg.ViewBox) -> None:
        super().fit_to(box)
        frame = box.viewRect().getRect(), box.rect()
        if frame == self._laid_out_for:
            return
        self._laid_out_for, labels = frame, self.labels
        corners = np.array([[0, 0], [box.width(), box.height()]])
        anchors = to_pixels(box, labels.x, labels.y)
        seen = np.flatnonzero(np.all((anchors >= 0) & (anchors <= corners[1]), axis=1))
        seen = seen[:MOST_LABELS_TRIED]
        anchors, texts = anchors[seen], [labels.texts[index] for index in seen.tolist()]
        metrics = QFontMetricsF(self._font)
        sizes = np.array([[metrics.horizontalAdvance(t) + 4, metrics.height()] for t in texts])
        leanings = np.zeros(len(seen))
        if labels.away_from:
            across, down = (anchors - to_pixels(box, *labels.away_from)).T
            leanings = np.arctan2(down, across)
        centres = place_labels(anchors, sizes.reshape(-1, 2), leanings, corners)
        self.placed = [
            (text, QRectF(*(centre - size / 2), *size), QPointF(*anchor))
            for text, centre, size, anchor in zip(texts, centres, sizes, anchors, strict=True)
            if not np.isnan(centre[0])
        ]

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(self._font)
        for text, rect, anchor in self.placed:
            nearest = QPointF(
                min(max(anchor.x(), rect.left()), rect.right()),
                min(max(anchor.y(), rect.top()), rect.bottom()),
            )
            if (nearest - anchor).manhattanLength() > 2 * GAPS[0]:
                painter.setPen(QColor(self._palette.faint))
                painter.drawLine(anchor, nearest)
            backing = QPainterPath()
            backing.addRoundedRect(rect.adjusted(0, 1, 0, -1), 3, 3)
            painter.fillPath(backing, colour(self._palette.paper, 0.65))
            painter.setPen(QColor(self._palette.colour(self.labels.ink)))
            painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, text)

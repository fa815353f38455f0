"""Paint each kind of mark but points and labels, which keep what they have worked out."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter, QPen, QPolygonF

from pcagui.charts.marks.chart import Area, Arrows, Bars, FixedText, Image, Line, Mark
from pcagui.charts.marks.label_geometry import arrow_head
from pcagui.charts.marks.palette import Palette
from pcagui.core.basics import Floats
from pcagui.gui.canvas.surface import Surface, colour

CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
MOST_SMOOTHED = 5000
"""Points in a line. Smoothing more would be slow."""


def paint_mark(painter: QPainter, mark: Mark, surface: Surface, palette: Palette) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, not isinstance(mark, Bars | Image))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    match mark:
        case Line():
            _paint_line(painter, mark, surface, colour(palette.colour(mark.ink), mark.opacity))
        case Area():
            painter.setBrush(colour(palette.colour(mark.ink), mark.opacity))
            painter.drawPolygon(_polygon(surface.pixels(mark.x, mark.y)))
        case Bars():
            painter.setBrush(colour(palette.colour(mark.ink)))
            corners = surface.pixels(mark.left, mark.top), surface.pixels(mark.right, mark.bottom)
            painter.drawRects([_between(*pair) for pair in zip(*corners, strict=True)])
        case Arrows():
            _paint_arrows(painter, mark, surface, colour(palette.colour(mark.ink)))
        case Image():
            height, width = mark.pixels.shape
            shades = np.ascontiguousarray(palette.shades(mark.pixels, mark.levels))
            image = QImage(shades.data, width, height, 3 * width, QImage.Format.Format_RGB888)
            across = np.array([mark.left, mark.left + width])
            up = np.array([mark.bottom + height, mark.bottom])
            painter.drawImage(_between(*surface.pixels(across, up)), image)
        case FixedText():
            metrics, words = QFontMetricsF(painter.font()), str(mark.text)
            size = np.array([metrics.horizontalAdvance(words) + 6, metrics.height() + 2])
            corner = surface.pixels(mark.x, mark.y)[0] - size * mark.anchor
            painter.setPen(colour(palette.lettering(mark.ink)))
            painter.drawText(QRectF(*corner, *size), CENTRED, words)


def _paint_line(painter: QPainter, line: Line, surface: Surface, ink: QColor) -> None:
    if len(line.x):
        x, y = surface.pixels(line.x, line.y).T
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, len(x) <= MOST_SMOOTHED)
        painter.setPen(_pen(ink, line.width, line.dashed))
        painter.drawPath(pg.arrayToQPath(x, y, "pairs" if line.pairs else "finite"))


def _paint_arrows(painter: QPainter, arrows: Arrows, surface: Surface, ink: QColor) -> None:
    painter.setBrush(ink)
    start = surface.pixels(*arrows.start)[0]
    for tip in surface.pixels(arrows.x, arrows.y):
        if (head := arrow_head(start, tip, arrows.width)) is not None:
            painter.setPen(_pen(ink, arrows.width, arrows.dashed))
            painter.drawLine(QPointF(*start), QPointF(*head[1:].mean(axis=0)))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.drawPolygon(_polygon(head))


def _pen(ink: QColor, width: float, dashed: bool) -> QPen:
    return QPen(ink, width, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine)


def _polygon(corners: Floats) -> QPolygonF:
    return QPolygonF([QPointF(*corner) for corner in corners.tolist()])


def _between(corner: Floats, opposite: Floats) -> QRectF:
    return QRectF(QPointF(*corner), QPointF(*opposite)).normalized()

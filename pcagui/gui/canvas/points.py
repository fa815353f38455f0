"""Draw points: as markers while few are in view, and by density when there are many."""

from typing import cast

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from pcagui.charts.marks.chart import Marker, Points, Symbol
from pcagui.charts.marks.density import Cloud
from pcagui.charts.marks.palette import Palette
from pcagui.core.basics import Indices
from pcagui.core.geometry import Frame, within

MOST_MARKERS = 15_000
BIN_PIXELS = 2
_DASH = QPainterPath()
_DASH.addRect(-0.6, -0.1, 1.2, 0.2)
_DASHES = QPainterPath()
for _left in (-0.62, -0.16, 0.3):
    _DASHES.addRect(_left, -0.09, 0.32, 0.18)
SYMBOLS = {
    Symbol.CIRCLE: "o",
    Symbol.TRIANGLE: "t1",
    Symbol.SQUARE: "s",
    Symbol.DIAMOND: "d",
    Symbol.CROSS: "+",
    Symbol.WEDGE: "t",
    Symbol.STAR: "star",
    Symbol.HEXAGON: "h",
    Symbol.DASH: _DASH,
}


def colour(name: str, opacity: float = 1) -> QColor:
    result = QColor(name)
    result.setAlphaF(opacity)
    return result


def marker_style(marker: Marker, palette: Palette, opacity: float = 1) -> dict[str, object]:
    ink = colour(palette.colour(marker.ink), opacity)
    return {
        "symbol": _DASHES if marker.dashed else SYMBOLS[marker.symbol],
        "pen": pg.mkPen(ink, width=1.3) if marker.hollow else pg.mkPen(None),
        "brush": pg.mkBrush(None if marker.hollow else ink),
    }


class PointCloud(pg.GraphicsObject):
    def __init__(self, points: Points, palette: Palette) -> None:
        super().__init__()
        self.points, self._palette = points, palette
        self._cloud = Cloud(points)
        self._scatters: dict[int, pg.ScatterPlotItem] = {}
        self._image: pg.ImageItem | None = None
        self._drawn_for: object = None
        if len(points.x) <= MOST_MARKERS:
            self._draw_markers(np.arange(len(points.x)))

    def boundingRect(self) -> QRectF:
        return QRectF()

    def paint(self, painter: QPainter, *_: object) -> None:
        """The children do the painting."""

    def fit_to(self, box: pg.ViewBox) -> None:
        """Redraw a large cloud for the part of it that is in view."""
        frame = cast(Frame, tuple(map(tuple, box.viewRange())))
        size = max(1, int(box.width() / BIN_PIXELS)), max(1, int(box.height() / BIN_PIXELS))
        if len(self.points.x) <= MOST_MARKERS or (frame, size) == self._drawn_for:
            return
        self._drawn_for = frame, size
        found = self._cloud.density(self._palette, frame, size)
        dense = found.count > MOST_MARKERS
        self._draw_markers(np.arange(0) if dense else within(self.points.x, self.points.y, frame))
        if self._image is None:
            self._image = pg.ImageItem(axisOrder="row-major")
            self._image.setParentItem(self)
        self._image.setImage(found.pixels, levels=None, autoLevels=False)
        self._image.setRect(box.viewRect())
        self._image.setVisible(dense)

    def _draw_markers(self, chosen: Indices) -> None:
        points = self.points
        codes = np.zeros_like(chosen) if points.codes is None else points.codes[chosen]
        for code in sorted({*np.unique(codes).tolist(), *self._scatters}):
            if code not in self._scatters:
                style = marker_style(points.markers[code], self._palette, points.opacity)
                self._scatters[code] = pg.ScatterPlotItem(size=points.size, **style)
                self._scatters[code].setParentItem(self)
            group = chosen[codes == code]
            self._scatters[code].setData(points.x[group], points.y[group])

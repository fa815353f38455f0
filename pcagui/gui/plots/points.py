"""Draw points: as markers while few are in view, and by density when there are many."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from pcagui.charts.marks import Marker, Points, Symbol
from pcagui.charts.palette import Palette
from pcagui.core.basics import Indices

MOST_MARKERS = 15_000
BIN_PIXELS = 2
LONE_OPACITY = 0.5
_DASH = QPainterPath()
_DASH.addRect(-0.6, -0.12, 1.2, 0.24)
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
        "symbol": SYMBOLS[marker.symbol],
        "pen": pg.mkPen(ink, width=1.3) if marker.hollow else pg.mkPen(None),
        "brush": pg.mkBrush(None if marker.hollow else ink),
    }


class PointCloud(pg.GraphicsObject):
    def __init__(self, points: Points, palette: Palette) -> None:
        super().__init__()
        self.points, self._palette = points, palette
        self._codes = np.zeros(len(points.x), np.intp) if points.codes is None else points.codes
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
        rect = box.viewRect()
        size = max(1, int(box.width() / BIN_PIXELS)), max(1, int(box.height() / BIN_PIXELS))
        frame = rect.getRect(), size
        if len(self._codes) <= MOST_MARKERS or frame == self._drawn_for:
            return
        self._drawn_for = frame
        across = (self.points.x - rect.left()) * (size[0] / rect.width())
        up = (self.points.y - rect.top()) * (size[1] / rect.height())
        seen = np.flatnonzero((across >= 0) & (across < size[0]) & (up >= 0) & (up < size[1]))
        dense = len(seen) > MOST_MARKERS
        self._draw_markers(seen[:0] if dense else seen)
        if dense:
            bins = up[seen].astype(np.intp) * size[0] + across[seen].astype(np.intp)
            self._draw_density(bins, self._codes[seen], size, rect)
        if self._image:
            self._image.setVisible(dense)

    def _draw_markers(self, chosen: Indices) -> None:
        points, codes = self.points, self._codes[chosen]
        for code in sorted({*np.unique(codes).tolist(), *self._scatters}):
            if code not in self._scatters:
                style = marker_style(points.markers[code], self._palette, points.opacity)
                self._scatters[code] = pg.ScatterPlotItem(size=points.size, **style)
                self._scatters[code].setParentItem(self)
            group = chosen[codes == code]
            self._scatters[code].setData(points.x[group], points.y[group])

    def _draw_density(
        self, bins: Indices, codes: Indices, size: tuple[int, int], rect: QRectF
    ) -> None:
        """Each bin takes the mean colour of its points; a lone point is still plain to see."""
        inks = np.array([QColor(self._palette.colour(m.ink)).getRgb() for m in self.points.markers])
        cells = size[0] * size[1]
        counts = np.bincount(bins, minlength=cells)
        pixels = np.empty((cells, 4), np.uint8)
        for channel in range(3):
            sums = np.bincount(bins, inks[:, channel][codes], cells)
            pixels[:, channel] = sums / np.maximum(counts, 1)
        weight = np.log(np.maximum(counts, 1)) / np.log(max(counts.max(), 2))
        opacity = (counts > 0) * (LONE_OPACITY + (1 - LONE_OPACITY) * weight)
        # Small or dimmed markers stand for a lesser layer, which must not hide the others.
        strength = min(1, self.points.size / 3.5) ** 2 * min(1, self.points.opacity / 0.75)
        pixels[:, 3] = 255 * opacity * strength
        if self._image is None:
            self._image = pg.ImageItem(axisOrder="row-major")
            self._image.setParentItem(self)
        self._image.setImage(pixels.reshape(size[1], size[0], 4), levels=None, autoLevels=False)
        self._image.setRect(rect)

"""Draw points: as markers while few are in view, and by density when there are many."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil
from typing import Self

import numpy as np
import pyqtgraph as pg
from pyqtgraph.graphicsItems.ScatterPlotItem import drawSymbol
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPixmap

from pcagui.charts.marks.chart import Marker, Points, Symbol
from pcagui.charts.marks.density import Cloud
from pcagui.charts.marks.palette import Palette
from pcagui.core.geometry import within
from pcagui.gui.canvas.surface import Surface, colour

MOST_MARKERS = 15_000
MOST_STAMPED_AFRESH = 500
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


def marker_style(
    marker: Marker, palette: Palette, opacity: float = 1, sharpness: float = 1
) -> dict[str, object]:
    ink = colour(palette.colour(marker.ink), opacity)
    return {
        "symbol": _DASHES if marker.dashed else SYMBOLS[marker.symbol],
        "pen": pg.mkPen(ink, width=1.3 * sharpness) if marker.hollow else pg.mkPen(None),
        "brush": pg.mkBrush(None if marker.hollow else ink),
    }


class PointCloud:
    """Markers are stamped from one image: making a ScatterPlotItem of 10,000 takes 60 ms."""

    def __init__(self, points: Points, palette: Palette, before: Iterable[Self] = ()) -> None:
        """The bins of a cloud from `before` serve again if it has only been flipped or dimmed."""
        self.points, self._palette = points, palette
        large = (each._cloud for each in before if len(each.points.x) > MOST_MARKERS)
        self._cloud: Cloud = next((c for c in large if c.signs_for(points)), None) or Cloud(points)
        self._fitted_to: Surface | None = None
        self._seen = np.arange(0)
        self._picture: QImage | None = None
        """Of a large cloud, so that it is not drawn again while something else moves."""

    def fit_to(self, surface: Surface) -> None:
        if surface == self._fitted_to:
            return
        self._fitted_to = surface
        self._picture = None
        if len(self.points.x) <= MOST_MARKERS:
            self._seen = np.arange(len(self.points.x))
            return
        bins = max(1, int(surface.width / BIN_PIXELS)), max(1, int(surface.height / BIN_PIXELS))
        density = self._cloud.density(self._palette, surface.frame, bins, self.points)
        if density.count > MOST_MARKERS:
            pixels = density.pixels[::-1].tobytes()
            self._picture = QImage(pixels, *bins, QImage.Format.Format_RGBA8888).copy()
        else:
            seen, only = within(self.points.x, self.points.y, surface.frame), self.points.only
            self._seen = seen if only is None else seen[only[seen]]

    def paint(self, painter: QPainter, surface: Surface) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if self._picture is None and len(self._seen) > MOST_STAMPED_AFRESH:
            sharpness = painter.device().devicePixelRatio()
            size = ceil(sharpness * surface.width), ceil(sharpness * surface.height)
            self._picture = QImage(*size, QImage.Format.Format_ARGB32_Premultiplied)
            self._picture.setDevicePixelRatio(sharpness)
            self._picture.fill(Qt.GlobalColor.transparent)
            with QPainter(self._picture) as own:
                self._stamp_markers(own, surface)
        if self._picture is None:
            self._stamp_markers(painter, surface)
        else:
            painter.drawImage(QRectF(0, 0, surface.width, surface.height), self._picture)

    def _stamp_markers(self, painter: QPainter, surface: Surface) -> None:
        points, sharpness = self.points, painter.device().devicePixelRatio()
        places = surface.pixels(points.x[self._seen], points.y[self._seen])
        reach = (
            (-points.size, surface.width + points.size),
            (-points.size, surface.height + points.size),
        )
        near = within(places[:, 0], places[:, 1], reach)
        if not len(near):
            return
        stamps = _stamps(
            tuple(points.markers), points.size, points.opacity, self._palette, sharpness
        )
        side = stamps.height()
        fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
        fragments.resize(len(near))
        # Each has its centre, its source's corner and size, its scales, its angle and its opacity.
        table = fragments.ndarray()
        table[:, :2] = places[near]
        table[:, 2] = 0 if points.codes is None else side * points.codes[self._seen[near]]
        table[:, 3:] = 0, side, side, 1 / sharpness, 1 / sharpness, 0, 1
        painter.drawPixmapFragments(*fragments.drawargs(), stamps)  # type: ignore[call-arg]


@lru_cache(64)
def _stamps(
    markers: tuple[Marker, ...], size: float, opacity: float, palette: Palette, sharpness: float
) -> QPixmap:
    """The markers in a row, each in a square."""
    side = ceil((1.25 * size + 2) * sharpness)
    stamps = QPixmap(side * len(markers), side)
    stamps.fill(Qt.GlobalColor.transparent)
    with QPainter(stamps) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for index, marker in enumerate(markers):
            painter.resetTransform()
            painter.translate((index + 0.5) * side, side / 2)
            style = marker_style(marker, palette, opacity, sharpness)
            drawSymbol(painter, size=size * sharpness, **style)
    return stamps

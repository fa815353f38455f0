"""The pyqtgraph item for each kind of mark."""

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont

from pcagui.charts.marks.chart import (
    Area,
    Arrows,
    Bars,
    FixedText,
    Image,
    Line,
    Points,
    Threshold,
)
from pcagui.charts.marks.palette import Palette
from pcagui.gui.canvas.label_items import AreaItem, ArrowsItem, TextItem
from pcagui.gui.canvas.points import PointCloud, colour
from pcagui.text.message import tr

GRAB_PIXELS = 7


def make_item(
    mark: Points | Line | Area | Bars | Arrows | FixedText | Image,
    box: pg.ViewBox,
    palette: Palette,
    font: QFont,
) -> pg.GraphicsObject:
    match mark:
        case Points():
            return PointCloud(mark, palette)
        case Arrows():
            return ArrowsItem(mark, box, palette)
        case FixedText():
            return TextItem(mark, box, palette, font)
        case Area():
            return AreaItem(mark, box, palette)
        case Line():
            pen = pg.mkPen(colour(palette.colour(mark.ink), mark.opacity), width=mark.width)
            pen.setStyle(Qt.PenStyle.DashLine if mark.dashed else Qt.PenStyle.SolidLine)
            connect = "pairs" if mark.pairs else "finite"
            smooth = len(mark.x) <= 5000
            return pg.PlotCurveItem(mark.x, mark.y, pen=pen, connect=connect, antialias=smooth)
        case Bars():
            return pg.BarGraphItem(
                x0=mark.left,
                x1=mark.right,
                y0=mark.bottom,
                y1=mark.top,
                brush=palette.colour(mark.ink),
                pen=pg.mkPen(None),
            )
        case Image():
            item = pg.ImageItem(
                palette.shades(mark.pixels[::-1], mark.levels), axisOrder="row-major"
            )
            item.setLevels((0, 255))
            item.setRect(QRectF(mark.left, mark.bottom, *mark.pixels.shape[::-1]))
            return item


class ThresholdLine(pg.InfiniteLine):
    """It outlives each redraw, so that a drag goes on while the chart changes under it."""

    def __init__(self) -> None:
        super().__init__(angle=0, movable=True)
        self.label = pg.InfLineLabel(self, position=0.99, anchors=[(1, 0), (1, 0)])
        self.setCursor(Qt.CursorShape.SizeVerCursor)
        self.setZValue(1000)
        self.addMarker("o", position=0.012, size=2 * GRAB_PIXELS - 3)

    def show_mark(self, mark: Threshold, palette: Palette, font: QFont) -> None:
        self.setPen(pg.mkPen(palette.contrast, width=2, style=Qt.PenStyle.DashLine))
        self.setHoverPen(pg.mkPen(palette.contrast, width=3))
        self.setBounds(mark.bounds)
        if not self.moving:
            self.setValue(mark.y)
        self.label.setFont(font)
        self.label.setColor(palette.contrast)
        self.label.fill = pg.mkBrush(colour(palette.paper, 0.8))
        anchor = (0 if mark.left else 1, 0 if mark.text_is_below else 1)
        self.label.anchors = [anchor, anchor]  # Otherwise it changes sides at half height.
        self.label.setPosition(0.04 if mark.left else 0.99)
        self.label.setFormat(tr("{level} ↕ drag", level=mark.text))

"""The level line that the user drags."""

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetrics

from pcagui.charts.marks.chart import Threshold
from pcagui.charts.marks.palette import Palette
from pcagui.gui.canvas.surface import colour
from pcagui.text.message import tr

GRAB_PIXELS = 7


class ThresholdLine(pg.InfiniteLine):
    """It outlives each redraw, so that a drag goes on while the chart changes under it."""

    def __init__(self) -> None:
        self._mark: Threshold | None = None
        super().__init__(angle=0, movable=True)
        self.label = pg.InfLineLabel(self, position=0.99, anchors=[(1, 0), (1, 0)])
        self.setCursor(Qt.CursorShape.SizeVerCursor)
        self._look: tuple[Palette, QFont] | None = None
        self.setZValue(1000)
        self.addMarker("o", position=0.012, size=2 * GRAB_PIXELS - 3)

    def _use_look(self, palette: Palette, font: QFont) -> None:
        self._look = palette, font
        self.setPen(pg.mkPen(palette.contrast, width=2, style=Qt.PenStyle.DashLine))
        self.setHoverPen(pg.mkPen(palette.contrast, width=3))
        self.label.setFont(font)
        self.label.setColor(palette.contrast)
        self.label.fill = pg.mkBrush(colour(palette.paper, 0.8))

    def show_mark(self, mark: Threshold, palette: Palette, font: QFont) -> None:
        if (palette, font) != self._look:
            self._use_look(palette, font)
        self.setBounds(mark.bounds)
        if not self.moving:
            self.setValue(mark.y)
        self._mark = mark
        self.label.setFormat(tr("{level} ↕ drag", level=mark.text))
        self._place_label()

    def viewTransformChanged(self) -> None:
        super().viewTransformChanged()
        self._place_label()

    def _place_label(self) -> None:
        """Beneath the line also where a low plot has no room for large text above it."""
        mark, box = self._mark, self.getViewBox()
        if mark is None or not isinstance(box, pg.ViewBox):
            return
        low, high = box.viewRange()[1]
        room = box.height() * (high - mark.y) / (high - low)
        is_below = mark.text_is_below or room < QFontMetrics(self.label.textItem.font()).height()
        anchor = (0 if mark.left else 1, 0 if is_below else 1)
        self.label.anchors = [anchor, anchor]  # Otherwise it changes sides at half height.
        self.label.setPosition(0.04 if mark.left else 0.99)

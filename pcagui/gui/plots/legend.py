"""A legend that wraps beneath its plot, where it hides no data."""

from collections.abc import Sequence

from pyqtgraph.graphicsItems.ScatterPlotItem import drawSymbol
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap, QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from pcagui.charts.marks import Marker
from pcagui.charts.palette import Palette
from pcagui.gui.plots.points import marker_style

MOST_LINES = 3
SWATCH = 12


def swatch(marker: Marker, palette: Palette) -> QIcon:
    pixmap = QPixmap(2 * SWATCH, 2 * SWATCH)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(SWATCH, SWATCH)
        drawSymbol(painter, size=1.6 * SWATCH, **marker_style(marker, palette))
    return QIcon(pixmap)


class Legend(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("legend")
        self.setAccessibleName("Legend")
        self.setFlow(self.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setIconSize(QSize(SWATCH, SWATCH))
        self._shown: object = None

    def show_entries(self, entries: Sequence[tuple[str, Marker]], palette: Palette) -> None:
        if (entries, palette) == self._shown:
            return
        self._shown = entries, palette
        self.clear()
        metrics = self.fontMetrics()
        for text, marker in entries:
            item = QListWidgetItem(swatch(marker, palette), text, self)
            item.setSizeHint(QSize(metrics.horizontalAdvance(text) + SWATCH + 18, self._line()))
        self.setVisible(bool(entries))
        self._fit_height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_height()

    def _line(self) -> int:
        return self.fontMetrics().height() + 4

    def _fit_height(self) -> None:
        self.doItemsLayout()
        last = self.rectForIndex(self.model().index(self.count() - 1, 0))
        self.setFixedHeight(
            min(max(last.bottom() + 1, self._line()), MOST_LINES * self._line()) + 2
        )

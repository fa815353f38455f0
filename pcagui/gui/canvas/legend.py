"""A legend that wraps beneath its plot, where it hides no data."""

from collections.abc import Sequence

from pyqtgraph.graphicsItems.ScatterPlotItem import drawSymbol
from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent, QPainter, QPixmap, QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from pcagui.charts.marks.chart import Key, Marker
from pcagui.charts.marks.palette import Palette, Tone
from pcagui.gui.canvas.points import marker_style
from pcagui.text.message import tr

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
    toggled = Signal(object)
    """The group of an entry that was clicked."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("legend")
        self.setAccessibleName(tr("Legend"))
        self.setFlow(self.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setIconSize(QSize(SWATCH, SWATCH))
        self._keys: Sequence[Key] = ()
        self._palette: Palette | None = None
        self.itemClicked.connect(self._toggle)

    def show_keys(self, keys: Sequence[Key], palette: Palette) -> None:
        self.setVisible(bool(keys))
        if (keys, palette) == (self._keys, self._palette):
            return
        self._keys, self._palette = keys, palette
        self.ensurePolished()
        while self.count() > len(keys):
            self.takeItem(self.count() - 1)
        for place, key in enumerate(keys):
            item = self.item(place) or QListWidgetItem(self)
            font = self.font()
            font.setStrikeOut(key.hidden)
            item.setText(str(key.text))
            item.setFont(font)
            item.setIcon(
                swatch(Marker(Tone.FAINT, hollow=True) if key.hidden else key.marker, palette)
            )
            item.setToolTip(tr("Click to hide or show this group") if key.group else "")
            width = self.fontMetrics().horizontalAdvance(item.text()) + SWATCH + 18
            item.setSizeHint(QSize(width, self._line_height()))
        clickable = any(key.group for key in keys)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if clickable else Qt.FocusPolicy.NoFocus)
        self._fit_height()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentItem():
            self._toggle(self.currentItem())
        else:
            super().keyPressEvent(event)

    def _toggle(self, item: QListWidgetItem) -> None:
        if group := self._keys[self.row(item)].group:
            self.toggled.emit(group)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_height()

    def _line_height(self) -> int:
        return self.fontMetrics().height() + 4

    def _fit_height(self) -> None:
        self.doItemsLayout()
        last = self.rectForIndex(self.model().index(self.count() - 1, 0))
        self.setFixedHeight(
            min(max(last.bottom() + 1, self._line_height()), MOST_LINES * self._line_height()) + 2
        )

"""A legend: in lines beneath its plot, or as a list beside or inside it."""

from collections.abc import Sequence
from functools import lru_cache

from pyqtgraph.graphicsItems.ScatterPlotItem import drawSymbol
from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QIcon,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPixmap,
    QResizeEvent,
)
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from pcagui.charts.marks.chart import Key, Marker, Symbol
from pcagui.charts.marks.palette import Palette, Tone
from pcagui.charts.marks.short_names import distinctly_cut
from pcagui.gui.canvas.points import marker_style
from pcagui.gui.widgets import UNBOUNDED, tooltip
from pcagui.text.message import tr
from pcagui.text.wording import shortened

MOST_LINES = 3
MOST_CHARACTERS = 28
SWATCH, LINE_SWATCH = QSize(12, 12), QSize(18, 12)
PADDING = 12


@lru_cache(256)
def swatch(marker: Marker, palette: Palette) -> QIcon:
    size = LINE_SWATCH if marker.symbol is Symbol.DASH else SWATCH
    pixmap = QPixmap(size * 2)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(size.width(), size.height())
        drawSymbol(painter, size=1.6 * size.width(), **marker_style(marker, palette))
    return QIcon(pixmap)


class Legend(QListWidget):
    toggled = Signal(object)
    """The group whose name was clicked."""
    edit_wanted = Signal(str)
    """The label of the group whose marker was clicked; empty for the legend as a whole."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("legend")
        self.setAccessibleName(tr("Legend"))
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._entries: list[Key | None] = []
        """For each item. None is a heading."""
        self._shown: object = None
        self.set_upright(False)

    def set_upright(self, upright: bool, *, floating: bool = False) -> None:
        """A floating legend lies over the plot, and takes no room from it."""
        self._upright, self._floating = upright, floating
        self.setFlow(self.Flow.TopToBottom if upright else self.Flow.LeftToRight)
        self.setWrapping(not upright)
        self.setMinimumSize(0, 0)
        self.setMaximumSize(UNBOUNDED, UNBOUNDED)
        self._fit_size()

    def show_keys(self, keys: Sequence[Key], palette: Palette, font: QFont) -> None:
        self.setVisible(bool(keys))
        if (keys, palette, font) == self._shown:
            return
        self._shown = keys, palette, font
        self.setFont(font)
        has_lines = any(key.marker.symbol is Symbol.DASH for key in keys)
        self.setIconSize(LINE_SWATCH if has_lines else SWATCH)
        self.clear()
        self._entries = []
        texts = distinctly_cut(
            [str(key.text) for key in keys], lambda text: shortened(text, MOST_CHARACTERS)
        )
        heading = ""
        for key, text in zip(keys, texts, strict=True):
            if str(key.heading) not in (heading, ""):
                item = self._add(shortened(str(key.heading), MOST_CHARACTERS), None)
                item.setForeground(QColor(palette.muted))
            heading = str(key.heading)
            marker = Marker(Tone.FAINT, hollow=True) if key.hidden else key.marker
            self._add(text, key).setIcon(swatch(marker, palette))
        clickable = any(key.group for key in keys)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if clickable else Qt.FocusPolicy.NoFocus)
        self._fit_size()

    def sizeHint(self) -> QSize:
        sizes = [self.item(row).sizeHint() for row in range(self.count())]
        widest = max((size.width() for size in sizes), default=0)
        return QSize(widest + 4, sum(size.height() for size in sizes) + 4)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = self._entries[self.currentRow()] if self.currentItem() else None
        if event.key() == Qt.Key.Key_Space and key and key.group:
            row = self.currentRow()
            self.toggled.emit(key.group)
            self.setCurrentRow(row)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._edit(key)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A name hides or shows its group. Anything else leads to the editor."""
        where = event.position().toPoint()
        if not (item := self.itemAt(where)):
            return
        key = self._entries[self.row(item)]
        on_name = where.x() - self.visualItemRect(item).left() > self.iconSize().width() + 4
        if key and key.group and on_name and event.button() == Qt.MouseButton.LeftButton:
            self.toggled.emit(key.group)
        else:
            self._edit(key)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)  # This takes back what the first click hid.
        if item := self.itemAt(event.position().toPoint()):
            self._edit(self._entries[self.row(item)])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_size()

    def _edit(self, key: Key | None) -> None:
        self.edit_wanted.emit(key.group[1] if key and key.group else "")

    def _add(self, text: str, key: Key | None) -> QListWidgetItem:
        item = QListWidgetItem(text, self)
        self._entries.append(key)
        width = self.fontMetrics().horizontalAdvance(text) + PADDING
        if key:
            width += self.iconSize().width() + 4
            font = self.font()
            font.setStrikeOut(key.hidden)
            item.setFont(font)
        if key and key.group:
            tip = tr("Click the name to hide or show this group, or its marker to change it.")
            item.setToolTip(tooltip(f"{key.text}\n{tip}"))
        item.setSizeHint(QSize(width, self._line_height()))
        return item

    def _line_height(self) -> int:
        return self.fontMetrics().height() + 4

    def _fit_size(self) -> None:
        self.doItemsLayout()
        if self._upright:
            # In a layout, a width that followed the height might never come to rest.
            may_scroll = not self._floating or self.height() < self.sizeHint().height()
            scroll_bar = self.verticalScrollBar().sizeHint().width() if may_scroll else 0
            self.setFixedWidth(self.sizeHint().width() + scroll_bar)
            self.setMaximumHeight(self.sizeHint().height())
            return
        last = self.rectForIndex(self.model().index(self.count() - 1, 0))
        line = self._line_height()
        self.setFixedHeight(min(max(last.bottom() + 1, line), MOST_LINES * line) + 2)

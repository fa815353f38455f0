"""The welcome screen's buttons: a picture with its title, in a grid that suits the width."""

from collections.abc import Sequence
from math import ceil
from pathlib import Path

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QLayout, QSizePolicy, QWidget

from pcagui.files.examples import RESOURCES
from pcagui.gui.theme import Theme
from pcagui.gui.widgets import column, label
from pcagui.text.message import Text

PICTURES = RESOURCES / "pictures"
PICTURE_SIZE = QSize(260, 150)
GAP = 10


def picture_path(id: str, *, dark: bool) -> Path:
    return PICTURES / f"{id}-{'dark' if dark else 'light'}.png"


class CardButton(QAbstractButton):
    """A button that holds other widgets. A `flat` one shows its card only when it is pointed at."""

    focused = Signal()

    def __init__(
        self, id: str, name: Text, content: QLayout, theme: Theme, *, flat: bool = False
    ) -> None:
        super().__init__()
        self._theme = theme
        self._flat = flat
        self.setObjectName(id)
        self.setAccessibleName(str(name))
        self.setLayout(content)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        for child in self.findChildren(QWidget):
            child.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, is_lit = self._theme.palette, self.hasFocus() or self.underMouse()
        if self._flat and not is_lit:
            return
        width = 2 if self.hasFocus() else 1
        edge = QRectF(self.rect()).adjusted(width / 2, width / 2, -width / 2, -width / 2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colours.main if is_lit else colours.border), width))
            painter.setBrush(QColor(colours.paper))
            painter.drawRoundedRect(edge, 6, 6)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit()


def tile(
    id: str, title: Text, summary: Text, theme: Theme, foot: QWidget | None = None
) -> CardButton:
    content = column(_Picture(id, theme), margin=8, spacing=3)
    if summary:
        content.addWidget(label(title, "heading", wrap=True))
        content.addWidget(label(summary, "caption", wrap=True))
    else:
        content.addWidget(label(title, wrap=True))
    content.addStretch(1)
    if foot:
        content.addWidget(foot)
    button = CardButton(id, title, content, theme)
    button.setAccessibleDescription(str(summary))
    return button


class _Picture(QWidget):
    def __init__(self, id: str, theme: Theme) -> None:
        super().__init__()
        self._id = id
        self._theme = theme

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return min(width, PICTURE_SIZE.width()) * PICTURE_SIZE.height() // PICTURE_SIZE.width()

    def paintEvent(self, event: QPaintEvent) -> None:
        density = self.devicePixelRatioF()
        # Qt keeps the files that it has read. A painter's own scaling would be jagged.
        picture = QPixmap(picture_path(self._id, dark=self._theme.dark)).scaled(
            self.size() * density,
            Qt.AspectRatioMode.KeepAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
        picture.setDevicePixelRatio(density)
        with QPainter(self) as painter:
            self.style().drawItemPixmap(painter, self.rect(), Qt.AlignmentFlag.AlignCenter, picture)


class TileGrid(QGridLayout):
    def __init__(self, tiles: Sequence[CardButton]) -> None:
        super().__init__()
        self.tiles = tiles
        self._columns = 0
        self.setSpacing(GAP)

    def arrange(self, most_columns: int) -> None:
        """In as few rows as can be, and those evenly filled."""
        rows = ceil(len(self.tiles) / max(1, most_columns))
        columns = ceil(len(self.tiles) / rows)
        if columns == self._columns:
            return
        self._columns = columns
        for place, each in enumerate(self.tiles):
            self.removeWidget(each)
            self.addWidget(each, *divmod(place, columns))
        for index in range(self.columnCount()):
            self.setColumnStretch(index, 1 if index < columns else 0)

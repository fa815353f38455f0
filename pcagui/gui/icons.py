"""The line icons in resources/icons, in the colour of the theme's text."""

from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QGuiApplication, QIcon, QIconEngine, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QToolButton

from pcagui.files.examples import RESOURCES
from pcagui.gui.widgets import explained
from pcagui.text.message import Text

ICONS = RESOURCES / "icons"
DISABLED_OPACITY = 0.4


@cache
def icon(name: str) -> QIcon:
    return QIcon(_LineIcon((ICONS / f"{name}.svg").read_text("utf-8")))


def icon_button(name: str, words: Text, on_click: Callable[[], object], *, id: str) -> QToolButton:
    """Its words are its tooltip, and what a screen reader says."""
    widget = explained(QToolButton(autoRaise=True), words, words, id=id)
    widget.setIcon(icon(name))
    widget.clicked.connect(lambda: on_click())
    return widget


class _LineIcon(QIconEngine):
    """It is drawn for each size and theme, so it suits any screen."""

    def __init__(self, svg: str) -> None:
        super().__init__()
        self._svg = svg
        self._drawn: dict[object, QPixmap] = {}

    def clone(self) -> QIconEngine:
        return _LineIcon(self._svg)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        roles = QPalette.ColorRole
        role = roles.HighlightedText if mode == QIcon.Mode.Selected else roles.WindowText
        colour = QGuiApplication.palette().color(role).name()
        painter.save()
        if mode == QIcon.Mode.Disabled:
            painter.setOpacity(DISABLED_OPACITY)
        renderer = QSvgRenderer(self._svg.replace("currentColor", colour).encode())
        renderer.setAspectRatioMode(Qt.AspectRatioMode.KeepAspectRatio)
        renderer.render(painter, QRectF(rect))
        painter.restore()

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        key = size.toTuple(), mode, QGuiApplication.palette().cacheKey()
        if key not in self._drawn:
            pixmap = self._drawn[key] = QPixmap(size)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                self.paint(painter, pixmap.rect(), mode, state)
        return self._drawn[key]

"""A button that shows a colour, and offers others."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QColorDialog, QGridLayout, QMenu, QToolButton, QWidgetAction

from pcagui.charts.marks.palette import GROUP_COLOURS
from pcagui.gui.widgets import explained, holding
from pcagui.text.message import tr

PATCH = 16


class ColourButton(QToolButton):
    def __init__(self, on_choose: Callable[[str], None]) -> None:
        super().__init__()
        self._on_choose = on_choose
        self._colour = ""
        self.clicked.connect(self._offer)

    def show_colour(self, colour: str) -> None:
        self._colour = colour
        self.setIcon(_patch(colour))

    def _offer(self) -> None:
        """A line for each palette."""
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        grid = QGridLayout()
        grid.setSpacing(0)
        grid.setContentsMargins(4, 4, 4, 4)
        for line, colours in enumerate(GROUP_COLOURS.values()):
            for place, colour in enumerate(colours):
                choice = explained(QToolButton(autoRaise=True), colour, colour, id=colour)
                choice.setIcon(_patch(colour))
                choice.clicked.connect(menu.close)
                choice.clicked.connect(partial(self._on_choose, colour))
                grid.addWidget(choice, line, place)
        patches = QWidgetAction(menu)
        patches.setDefaultWidget(holding(grid))
        menu.addAction(patches)
        menu.addAction(tr("Another colour…"), self._ask)
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _ask(self) -> None:
        dialog = QColorDialog(QColor(self._colour), self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.colorSelected.connect(lambda colour: self._on_choose(colour.name()))
        dialog.open()


def _patch(colour: str) -> QIcon:
    pixmap = QPixmap(PATCH, PATCH)
    pixmap.fill(QColor(colour))
    return QIcon(pixmap)

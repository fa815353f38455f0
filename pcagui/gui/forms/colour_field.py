"""Choose a colour from the palettes, from a dialog, or by its code."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import (
    QColorDialog,
    QGridLayout,
    QLineEdit,
    QMenu,
    QToolButton,
    QWidget,
    QWidgetAction,
)

from pcagui.charts.marks.palette import GROUP_COLOURS
from pcagui.gui.widgets import STRETCH, explained, holding, row
from pcagui.study.style import not_a_colour
from pcagui.text.message import Text, tr

PATCH = 16


class ColourField(QWidget):
    refused = Signal(object)
    """With the reason."""

    def __init__(self, name: Text, on_choose: Callable[[str], None]) -> None:
        super().__init__()
        self._on_choose = on_choose
        self._shown = ""
        self._button = explained(_ColourButton(on_choose), name, name, id="choose_colour")
        self.code = explained(QLineEdit(), name, tr("A code such as #1b9e77"), id="code")
        self.code.setFixedWidth(self.fontMetrics().horizontalAdvance("#dddddd") + 18)
        self.code.editingFinished.connect(self._read_code)
        self.setLayout(row(self._button, self.code, STRETCH, spacing=4))

    def show_colour(self, colour: str) -> None:
        self._shown = colour.lower()
        self._button.show_colour(colour)
        if self.code.text() != colour:
            self.code.setText(colour)

    def _read_code(self) -> None:
        code = self.code.text().strip()
        colour = QColor(f"#{code}" if re.fullmatch("[0-9a-fA-F]{6}", code) else code)
        if not colour.isValid() or colour.alpha() < 255:
            self.refused.emit(not_a_colour(code).message)
            return
        self.refused.emit("")
        if colour.name() != self._shown:
            self._on_choose(colour.name())


class _ColourButton(QToolButton):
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

"""Let one card fill the window, by hiding what is around it."""

from typing import TypeGuard

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import (
    QMainWindow,
    QSplitterHandle,
    QStackedWidget,
    QTabWidget,
    QToolButton,
    QWidget,
)
from shiboken6 import isValid

from pcagui.gui.icons import icon
from pcagui.gui.widgets import explained
from pcagui.text.message import tr


class FillButton(QToolButton):
    def __init__(self, card: QWidget) -> None:
        super().__init__(autoRaise=True)
        self._card = card
        self._hidden: list[QWidget] = []
        self.setCheckable(True)
        self.toggled.connect(self._fill)
        self._fill(False)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # Another tab is shown; the window is not just minimised.
            self.setChecked(False)

    def _fill(self, on: bool) -> None:
        before, self._hidden = self._hidden, self._surroundings() if on else []
        for widget in filter(isValid, before):
            widget.show()
        for widget in self._hidden:
            widget.hide()
        name = tr("Show the other plots again") if on else tr("Fill the window with this plot")
        explained(self, name, name, id="fill_window")
        self.setIcon(icon("shrink" if on else "expand"))

    def _surroundings(self) -> list[QWidget]:
        """The tabs, the menus and the messages stay."""
        window = self.window()
        top = window.centralWidget() if isinstance(window, QMainWindow) else window
        found, inner = [], self._card
        while (outer := inner.parentWidget()) and outer is not top:
            if not isinstance(outer, QTabWidget | QStackedWidget):
                others = (each for each in outer.children() if each is not inner)
                found += [each for each in others if _is_content(each)]
            inner = outer
        return found


def _is_content(child: object) -> TypeGuard[QWidget]:
    """A splitter looks after its own handles."""
    is_shown = isinstance(child, QWidget) and child.isVisible() and not child.isWindow()
    return is_shown and not isinstance(child, QSplitterHandle)

"""Lecture mode: the whole screen, with text and marks that read from the back of a hall."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMainWindow

from pcagui.gui.theme import Theme
from pcagui.gui.widgets import UNBOUNDED

USUAL_HEIGHT = 620
"""In pixels. The screen is filled as a window of this height would be."""


class Lecture:
    def __init__(self, window: QMainWindow, theme: Theme) -> None:
        self._window = window
        self._theme = theme
        self._state_before: Qt.WindowState | None = None

    @property
    def is_on(self) -> bool:
        return self._state_before is not None

    def toggle(self) -> None:
        window = self._window
        if self._state_before is None:
            self._state_before = window.windowState()
            window.showFullScreen()
            self._theme.scale_for_lecture(max(1, window.screen().size().height() / USUAL_HEIGHT))
        else:
            self._theme.scale_for_lecture(1)
            window.setWindowState(self._state_before)
            self._state_before = None
        # A hidden menu bar would take its shortcuts with it.
        window.menuBar().setMaximumHeight(0 if self.is_on else UNBOUNDED)
        window.statusBar().setVisible(not self.is_on)

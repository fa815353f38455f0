"""Open what the desktop hands over. macOS sends an event for each file, in place of arguments."""

import sys
from collections.abc import Collection
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from pcagui.data.names import natural_order
from pcagui.gui.window import MainWindow

GATHER_MILLISECONDS = 100
"""Files that were chosen together come one by one, and open as one table."""


class FileOpeningApplication(QApplication):
    """A subclass, since a filter on the application would take every event through Python."""

    def __init__(self, windows: Collection[MainWindow]) -> None:
        """`windows` is the caller's own collection of those that are open."""
        super().__init__(_arguments())
        self._windows = windows
        self._waiting: set[str] = set()
        self._pause = QTimer(self, singleShot=True, interval=GATHER_MILLISECONDS)
        self._pause.timeout.connect(self._open_waiting)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self._waiting.add(event.file())
            self._pause.start()
            return True
        return super().event(event)

    def _open_waiting(self) -> None:
        # A question, such as where to save, must be answered for the table that it was asked of.
        if not self._windows or self.activeModalWidget():
            self._pause.start()
            return
        window = max(self._windows, key=MainWindow.isActiveWindow)
        names, self._waiting = sorted(self._waiting, key=natural_order), set()
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        window.importer.open_file(tuple(map(Path, names)))


def _arguments() -> list[str]:
    """macOS sends Python's own arguments as files too, and Qt drops only those that it knows."""
    given = sys.orig_argv[1:] if sys.platform == "darwin" else []
    return ["pcagui", *(word for word in given if not word.startswith("-"))]

"""Make the pictures in the docs from the real window: `make screenshots`."""

import os
import tempfile
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pcagui.gui.window import MainWindow

IMAGES = Path(__file__).parent / "images"


def settle(window):
    QTest.qWait(100)
    while any(worker.busy for worker in window.workers):
        QTest.qWait(50)
    QTest.qWait(300)


def save(window, name):
    settle(window)
    window.grab().save(str(IMAGES / f"{name}.png"))


def take_pictures(window):
    window.importer.open_example("iris")
    settle(window)
    window.workspace.change_view(row=100)
    save(window, "overview")


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, scratch)
        application = QApplication([])
        application.setStyle("Fusion")
        main_window = MainWindow()
        main_window.resize(1280, 720)
        main_window.show()
        take_pictures(main_window)
        main_window.close()

"""Use the window as a person does: with the mouse, the keys and the eyes."""

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QColor, QImage, QMouseEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFileDialog,
    QLabel,
    QLineEdit,
    QWidget,
)
from shiboken6 import isValid

LEFT, NO_BUTTON = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
PLAIN = Qt.KeyboardModifier.NoModifier


def pixels(widget):
    QApplication.processEvents()
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGBA8888)
    array = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)
    return array[..., :3].astype(int)


def inked(widget, colour, tolerance=40):
    """The (y, x) of each pixel that is about this colour."""
    distance = np.abs(pixels(widget) - QColor(colour).getRgb()[:3]).max(axis=2)
    return np.argwhere(distance <= tolerance)


def pixel_of(view, x, y):
    """Where a place in a chart is on its widget."""
    return view.mapFromScene(view.box.mapViewToScene(QPointF(x, y)))


class Driver:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window

    def __getitem__(self, name):
        return self.window.findChild(QWidget, name)

    @property
    def study(self):
        return self.window.workspace.study

    @property
    def problem(self):
        banner = self.window.banner
        return banner.message.text() if banner.isVisible() else None

    def wait(self):
        self.qtbot.waitUntil(lambda: not any(w.busy for w in self.window.workers), timeout=60_000)
        self.qtbot.wait(20)
        return self

    def open_example(self, name):
        self.window.importer.open_example(name)
        return self.wait()

    def open(self, path):
        self.window.importer.open_file(path)
        return self.wait()

    def texts(self, within=None):
        labels = (within or self.window).findChildren(QLabel)
        return "\n".join(label.text() for label in labels if label.isVisible())

    def press(self, text, within=None):
        buttons = (within or self.window).findChildren(QAbstractButton)
        button = next(b for b in buttons if b.text() == text and b.isVisible())
        self.qtbot.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))
        return self.wait()

    def command(self, text):
        actions = self.window.findChildren(QAction)
        next(a for a in actions if a.text().replace("&", "") == text).trigger()
        return self.wait()

    def tab(self, title):
        tabs = self.window.tabs
        index = next(i for i in range(tabs.count()) if tabs.tabText(i) == title)
        self.qtbot.mouseClick(tabs.tabBar(), LEFT, pos=tabs.tabBar().tabRect(index).center())
        return self.wait()

    def control(self, name):
        widgets = self.window.findChildren(QWidget)
        return next(w for w in widgets if w.accessibleName() == name and w.isVisible())

    def slide(self, name, value):
        """With the arrow keys, as far as the slider goes."""
        slider = self.control(name)
        key = Qt.Key.Key_Right if value > slider.value() else Qt.Key.Key_Left
        if abs(value - slider.value()) > 4:
            slider.setValue(value - 3 if value > slider.value() else value + 3)
        for _ in range(min(4, abs(value - slider.value()))):
            self.qtbot.keyClick(slider, key)
        return self

    def type_in(self, box, text):
        box.selectAll()
        self.qtbot.keyClicks(box, text)
        self.qtbot.keyClick(box, Qt.Key.Key_Return)
        return self.wait()

    def choose(self, choice, text):
        assert choice.findText(text) >= 0
        choice.setCurrentText(text)
        return self.wait()

    def answer_file_dialog(self, path, kind=None):
        dialog = next(d for d in self.window.findChildren(QFileDialog) if d.isVisible())
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
        if kind:
            kinds = dialog.findChild(QComboBox, "fileTypeCombo")
            self.qtbot.keyClick(kinds, Qt.Key.Key_Home)
            while kind not in kinds.currentText() and kinds.currentIndex() + 1 < kinds.count():
                self.qtbot.keyClick(kinds, Qt.Key.Key_Down)
        name = dialog.findChild(QLineEdit, "fileNameEdit")
        name.setText(str(path))
        self.qtbot.keyClick(name, Qt.Key.Key_Return)
        return self.wait()

    def _mouse(self, view, kind, point, button, held, keys=PLAIN):
        if not isValid(view):  # A lesson may move on in mid-drag.
            return
        port = view.viewport()
        event = QMouseEvent(kind, QPointF(point), port.mapToGlobal(point), button, held, keys)
        QApplication.sendEvent(port, event)
        self.qtbot.wait(15)  # pyqtgraph drops moves that come faster than 100 a second.

    def hover(self, view, x, y):
        self._mouse(view, QMouseEvent.Type.MouseMove, pixel_of(view, x, y), NO_BUTTON, NO_BUTTON)

    def drag(self, view, start, *path, release=True, keys=PLAIN):
        first, *rest = (pixel_of(view, *place) for place in (start, *path))
        self._mouse(view, QMouseEvent.Type.MouseMove, first, NO_BUTTON, NO_BUTTON)
        self._mouse(view, QMouseEvent.Type.MouseButtonPress, first, LEFT, LEFT, keys)
        for point in rest:
            self._mouse(view, QMouseEvent.Type.MouseMove, point, NO_BUTTON, LEFT, keys)
        if release:
            last = [first, *rest][-1]
            self._mouse(view, QMouseEvent.Type.MouseButtonRelease, last, LEFT, NO_BUTTON, keys)

    def click(self, view, x, y, keys=PLAIN):
        self.drag(view, (x, y), keys=keys)

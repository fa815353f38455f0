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
EXACTLY = Qt.MatchFlag.MatchExactly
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


def _visible(parent, kind):
    return [widget for widget in parent.findChildren(kind) if widget.isVisible()]


def _find(candidates, id):
    found = [each for each in candidates if each.objectName() == id]
    assert found, f"Nothing is called {id}"
    return found[0]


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

    def press(self, id, within=None):
        button = _find(_visible(within or self.window, QAbstractButton), id)
        self.qtbot.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))
        return self.wait()

    def action(self, id):
        return _find(self.window.findChildren(QAction), id)

    def command(self, id):
        self.action(id).trigger()
        return self.wait()

    def tab(self, id):
        tabs = self.window.tabs
        index = tabs.indexOf(self[f"{id}_tab"])
        assert index >= 0
        self.qtbot.mouseClick(tabs.tabBar(), LEFT, pos=tabs.tabBar().tabRect(index).center())
        return self.wait()

    def control(self, id, within=None):
        """The one that is on show."""
        return _find(_visible(within or self.window, QWidget), id)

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

    def pick(self, id, value, within=None, wait=True):
        """Choose a value in a drop-down list."""
        choice = (within or self.window).findChild(QComboBox, id)
        choice.setCurrentIndex(choice.values.index(value))
        return self.wait() if wait else self

    def picked(self, id):
        return self[id].values[self[id].currentIndex()]

    def choose(self, choice, text):
        assert choice.findText(text) >= 0
        choice.setCurrentText(text)
        return self.wait()

    @property
    def file_dialog(self):
        return _visible(self.window, QFileDialog)[0]

    def answer_file_dialog(self, path, kind=None):
        dialog = self.file_dialog
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
        if kind:
            kinds = dialog.findChild(QComboBox, "fileTypeCombo")
            self.qtbot.keyClick(kinds, Qt.Key.Key_Home)
            for _ in range([each.id for each in dialog.kinds].index(kind)):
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

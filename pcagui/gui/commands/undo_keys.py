"""Let Undo and Redo reach the window from any box."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QWidget


class UndoKeys(QObject):
    """A box would keep Undo for its own text, just when the user wants the change back."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._watch)

    def _watch(self, _: QWidget, focused: QWidget) -> None:
        if isinstance(focused, QAbstractSpinBox | QLineEdit) and focused.window() is self.parent():
            focused.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            return event.key() in (Qt.Key.Key_Z, Qt.Key.Key_Y)
        return False

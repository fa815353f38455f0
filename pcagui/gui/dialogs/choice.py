"""Ask what to do, with a button for each answer and one to cancel."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget


@dataclass(frozen=True)
class Answer:
    text: str
    run: Callable[[], object]
    loses_work: bool = False


def ask_to_choose(parent: QWidget, title: str, question: str, answers: Sequence[Answer]) -> None:
    """Enter gives the first answer. Cancel, Esc and closing the box do nothing."""
    cancel = QMessageBox.StandardButton.Cancel
    box = QMessageBox(QMessageBox.Icon.NoIcon, title, question, cancel, parent)
    box.setObjectName(title)  # macOS gives a message box no title to find it by.
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    roles = QMessageBox.ButtonRole
    buttons = [
        box.addButton(answer.text, roles.DestructiveRole if answer.loses_work else roles.AcceptRole)
        for answer in answers
    ]
    box.setDefaultButton(buttons[0])

    def act() -> None:
        for button, answer in zip(buttons, answers, strict=True):
            if button is box.clickedButton():
                answer.run()

    box.finished.connect(act)
    box.open()

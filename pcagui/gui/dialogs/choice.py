"""Ask what to do, with a button for each answer and one to cancel."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QPushButton, QWidget

from pcagui.text.message import Text, tr


@dataclass(frozen=True)
class Answer:
    id: str
    text: Text
    run: Callable[[], object]
    loses_work: bool = False


def ask_to_choose(
    parent: QWidget, id: str, title: Text, question: Text, answers: Sequence[Answer]
) -> None:
    """Enter gives the first answer. Cancel, Esc and closing the box do nothing."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, str(title), str(question), parent=parent)
    box.setObjectName(id)
    cancel = box.addButton(QMessageBox.StandardButton.Cancel)
    cancel.setText(tr("Cancel"))
    cancel.setObjectName("cancel")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    buttons = [_add_button(box, answer) for answer in answers]
    box.setDefaultButton(buttons[0])

    def act() -> None:
        for button, answer in zip(buttons, answers, strict=True):
            if button is box.clickedButton():
                answer.run()

    box.finished.connect(act)
    box.open()


def _add_button(box: QMessageBox, answer: Answer) -> QPushButton:
    roles = QMessageBox.ButtonRole
    role = roles.DestructiveRole if answer.loses_work else roles.AcceptRole
    button = box.addButton(str(answer.text), role)
    button.setObjectName(answer.id)
    return button

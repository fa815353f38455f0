"""A step's words: what it says, what it asks for, and its code."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QBoxLayout, QPlainTextEdit, QPushButton, QWidget

from pcagui.gui.lessons.formula_view import FormulaView
from pcagui.gui.theme import Theme
from pcagui.gui.widgets import STRETCH, button, column, explained, holding, label, menu_text, row
from pcagui.lessons.lesson_text import StepText
from pcagui.lessons.runnable import runnable
from pcagui.lessons.scene import Scene
from pcagui.text.message import tr

ACROSS, DOWN = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom
MOST_CODE_LINES = 8


class Story(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.text = label(style="prose", wrap=True)
        self.formula = FormulaView(theme)
        self._layout = row(self.text, self.formula, spacing=20)
        self.setLayout(self._layout)

    def stand(self, *, upright: bool) -> None:
        self._layout.setDirection(DOWN if upright else ACROSS)
        self._layout.setStretch(0, 0 if upright else 1)
        self.text.setMinimumHeight(0)

    def show_words(self, words: StepText) -> None:
        """As numbers come and go it may grow, but never shrinks, or the picture would shake."""
        if self.text.text() and self.isVisible():
            self.text.setMinimumHeight(max(self.text.minimumHeight(), self._lines_height()))
        self.text.setText(str(words.text))

    def _lines_height(self) -> int:
        return min(self.text.heightForWidth(self.text.width()), self.text.height())


class Prompt(QWidget):
    """In turn: the choices of a question, the task, and the response."""

    predicted = Signal(int)

    def __init__(self, back: QPushButton, onward: QPushButton) -> None:
        super().__init__()
        self.task = label(style="task", wrap=True)
        self.response = label(style="response", wrap=True)
        self._choices: list[QPushButton] = []
        self._is_upright = False
        self._choices_layout = row()
        said = holding(column(self.task, self.response, self._choices_layout, STRETCH))
        ways_on = row(back, onward)
        self._layout = row(said, ways_on)
        self._layout.setAlignment(ways_on, Qt.AlignmentFlag.AlignBottom)
        self._layout.setStretch(0, 1)
        self._layout.setSpacing(12)
        self.setLayout(self._layout)

    def stand(self, *, upright: bool) -> None:
        self._is_upright = upright
        self._offer([])
        for layout in self._layout, self._choices_layout:
            layout.setDirection(DOWN if upright else ACROSS)

    def show_words(
        self, words: StepText, prediction: int | None, done: bool, answer: int | None
    ) -> None:
        is_asking = bool(words.choices) and prediction is None
        self.task.setVisible(not (is_asking or done))
        self.response.setVisible(done)
        # Room for two lines from the start, so that the response does not move the picture.
        for each in self.task, self.response:
            each.setMinimumHeight(2 * each.fontMetrics().lineSpacing() + 14)
        self._offer([menu_text(each) for each in words.choices] if is_asking else [])
        if prediction is None:
            self.task.setText(tr("Try it: {task}", task=words.task))
            self._respond(f"✓ {words.response}", is_mistaken=False)
            return
        chosen = words.choices[prediction]
        self.task.setText(
            tr("You chose “{choice}”. Now check: {task}", choice=chosen, task=words.task)
        )
        if answer is None or not 0 <= answer < len(words.choices) or answer == prediction:
            verdict = tr("✓ You predicted it. {response}", response=words.response)
            self._respond(verdict, is_mistaken=False)
        else:
            right = words.choices[answer]
            verdict = tr(
                "The answer is “{right}”. {response}", right=right, response=words.response
            )
            self._respond(verdict, is_mistaken=True)

    def focus_on_choices(self) -> None:
        for choice in self._choices[:1]:
            choice.setFocus()

    def _respond(self, text: str, *, is_mistaken: bool) -> None:
        self.response.setText(text)
        if self.response.property("mistaken") != is_mistaken:
            self.response.setProperty("mistaken", is_mistaken)
            self.response.style().polish(self.response)

    def _offer(self, texts: list[str]) -> None:
        if texts == [choice.text() for choice in self._choices]:
            return
        for old in self._choices:
            old.hide()
            old.deleteLater()
        self._choices = [
            button(text, partial(self.predicted.emit, place), "main", id=f"choice_{place}")
            for place, text in enumerate(texts)
        ]
        for choice in self._choices:
            choice.setMinimumHeight(0 if self._is_upright else self.task.minimumHeight())
            choice.setAutoDefault(True)  # So that Enter presses it.
            self._choices_layout.addWidget(choice)


class CodeView(QWidget):
    """numpy beside scikit-learn."""

    def __init__(self, scene: Callable[[], Scene]) -> None:
        super().__init__()
        self._scene = scene
        self.boxes: dict[str, QPlainTextEdit] = {}
        self._parts: dict[str, QWidget] = {}
        layout = row(spacing=12)
        for id, library in ("code", "numpy"), ("sklearn", "scikit-learn"):
            box = self.boxes[id] = explained(QPlainTextEdit(readOnly=True), library, "", id=id)
            box.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
            box.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
            copy = button(
                tr("Copy with the data"), partial(self._copy, box), "link", id=f"copy_{id}"
            )
            self._parts[id] = QWidget()
            self._parts[id].setLayout(
                column(row(label(library, "quiet"), STRETCH, copy), box, spacing=0)
            )
            layout.addWidget(self._parts[id])
        self.setLayout(layout)

    def show_words(self, words: StepText) -> None:
        codes = {"code": words.code, "sklearn": words.sklearn}
        lines = min(max(code.count("\n") + 1 for code in codes.values()), MOST_CODE_LINES)
        for id, box in self.boxes.items():
            if box.toPlainText() != codes[id]:
                box.setPlainText(codes[id])
            box.setFixedHeight(lines * box.fontMetrics().lineSpacing() + 14)
            self._parts[id].setVisible(bool(codes[id]))

    def _copy(self, box: QPlainTextEdit) -> None:
        QGuiApplication.clipboard().setText(runnable(box.toPlainText(), self._scene().given))

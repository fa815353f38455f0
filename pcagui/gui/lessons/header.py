"""The line above a lesson: where the learner is, and the ways out."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QToolButton, QWidget

from pcagui.gui.icons import icon_button
from pcagui.gui.widgets import ElidedLabel, button, column, explained, row
from pcagui.text.message import Text, tr


class Header(QWidget):
    step_chosen = Signal(int)

    def __init__(
        self, lecture: Callable[[], None], course: Callable[[], None], leave: Callable[[], None]
    ) -> None:
        super().__init__()
        self.place, self.title = ElidedLabel("caption"), ElidedLabel("step")
        self._steps: list[QToolButton] = []
        self._steps_layout = row(spacing=0)
        self.code = self._check_box("lesson_formula", tr("Code"), tr("Show this step in Python"))
        self.own = self._check_box(
            "lesson_own_data", tr("Use my data"), tr("Run it on the open table")
        )
        hall = icon_button("expand", tr("Lecture mode (F11)"), lecture, id="lesson_lecture")
        every = button(tr("Course"), course, id="lesson_course")
        out = explained(
            button(tr("Leave"), leave, id="lesson_leave"), tr("Leave the lesson"), tr("Esc")
        )
        titles = column(self.place, self.title, spacing=0)
        layout = row(titles, self._steps_layout, self.code, self.own, hall, every, out, spacing=10)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def show_steps(self, titles: Sequence[Text], current: int, done: Collection[int]) -> None:
        while len(self._steps) < len(titles):
            step = QToolButton(autoRaise=True)
            step.setCheckable(True)
            step.clicked.connect(partial(self._choose, len(self._steps)))
            self._steps_layout.addWidget(step)
            self._steps.append(step)
        for index, step in enumerate(self._steps):
            step.setVisible(index < len(titles))
            if index < len(titles):
                explained(step, titles[index], titles[index], id=f"lesson_step_{index + 1}")
                step.setText("✓" if index in done else str(index + 1))
                step.setChecked(index == current)

    def _choose(self, index: int, checked: bool = False) -> None:
        self.step_chosen.emit(index)

    def _check_box(self, id: str, title: str, tip: str) -> QCheckBox:
        return explained(QCheckBox(title), title, tip, id=id)

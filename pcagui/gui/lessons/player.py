"""The page that a lesson runs on. It reads the user's study, and never changes it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QElapsedTimer, Qt, QTimer, Signal
from PySide6.QtGui import QFontDatabase, QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QFrame, QScrollArea, QWidget

from pcagui.core.basics import Progress
from pcagui.gui.lessons.stage import Stage
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.theme import Theme
from pcagui.gui.widgets import STRETCH, ElidedLabel, button, column, explained, label, row
from pcagui.lessons.catalogue import LESSONS, start_lesson
from pcagui.lessons.lesson_text import LessonText, StepText, lesson_title, read_lesson_text
from pcagui.lessons.scene import Lesson
from pcagui.text.message import message, tr
from pcagui.text.notes import InputError

FRAME_MILLISECONDS = 25
LONGEST_FRAME_SECONDS = 0.1


class Player(QWidget):
    started = Signal()
    ended = Signal()

    def __init__(self, workspace: Workspace, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("lesson")
        self._workspace, self._theme = workspace, theme
        self.name = ""
        self.index = 0
        self.lesson: Lesson | None = None
        self.stage: Stage | None = None
        self._text: LessonText | None = None
        self._done: set[int] = set()
        self._on_own_data = False
        self._on_tick: Callable[[float], None] | None = None
        self._worker = workspace.new_worker()
        self._worker.busy_changed.connect(self._show_data_choice)
        self.clock = QTimer(self, interval=FRAME_MILLISECONDS)
        self._stopwatch = QElapsedTimer()
        self.clock.timeout.connect(self._tick)
        self._lay_out()
        theme.changed.connect(self._refresh)
        for keys, step in (("PgDown", "Alt+Right"), 1), (("PgUp", "Alt+Left"), -1):
            shortcut = QShortcut(self)
            shortcut.setKeys([QKeySequence(key) for key in keys])
            shortcut.activated.connect(partial(self.go, step))

    def start(self, name: str, own_data: bool = False) -> None:
        """If the lesson cannot run, whatever is on show stays."""
        own = self._workspace.study if own_data else None

        def job(progress: Progress) -> tuple[LessonText, Lesson]:
            text = read_lesson_text(name)
            lesson = start_lesson(name, own, progress)
            if absent := [step for step in lesson.steps if step not in text.steps]:
                raise InputError(
                    message(
                        "The text of lesson {lesson} has no table [{step}].",
                        lesson=name,
                        step=absent[0],
                    )
                )
            return text, lesson

        def begin(result: tuple[LessonText, Lesson]) -> None:
            index = self.index if name == self.name else 0
            self._text, self.lesson = result
            self.name = name
            self._done = set()
            self._on_own_data = own is not None
            self.started.emit()
            self._show_step(index)

        self._worker.start(job, begin)

    def leave(self) -> None:
        self._worker.cancel()
        self.clock.stop()
        if self.lesson:
            self.name, self.lesson = "", None
            self._set_stage(None)
            self.ended.emit()

    def go(self, step: int) -> None:
        if self.lesson is None or self.index + step < 0:
            return
        if self.index + step < len(self.lesson.steps):
            self._show_step(self.index + step)
        elif following := self._following():
            self.start(following)
        else:
            self.leave()

    def _following(self) -> str | None:
        names = list(LESSONS)
        later = names[names.index(self.name) + 1 :]
        return later[0] if later else None

    def _show_step(self, index: int) -> None:
        assert self.lesson is not None and self._text is not None
        self.index = index
        count = len(self.lesson.steps)
        self._set_stage(Stage(self.lesson.scene(list(self.lesson.steps)[index])))
        self._title.setText(
            tr(
                "{lesson}  ·  step {step} of {steps}",
                lesson=self._text.title,
                step=index + 1,
                steps=count,
            )
        )
        self._data.setText(str(self.lesson.data.description))
        self.back.setEnabled(index > 0)
        self.next.setToolTip(tr("Page Down"))
        if index + 1 < count:
            self.next.setText(tr("Next"))
        elif following := self._following():
            self.next.setText(tr("Next lesson"))
            self.next.setToolTip(str(lesson_title(following)))
        else:
            self.next.setText(tr("Finish"))
        self._refresh()

    def _set_stage(self, stage: Stage | None) -> None:
        if self.stage:
            self.stage.hide()
            self.stage.deleteLater()
        self.stage = stage
        if stage:
            self._right.insertWidget(0, stage, 1)
            stage.acted.connect(self._refresh)
            stage.show()
            stage.setFocus()

    def _refresh(self) -> None:
        if not (self.lesson and self._text and self.stage):
            return
        step = list(self.lesson.steps)[self.index]
        scene = self.lesson.scene(step)
        if scene.done:
            self._done.add(self.index)
        self.stage.show_scene(scene, self._theme.palette)
        self._show_words(self._text.steps[step].filled(scene.facts))
        self._on_tick = scene.tick
        if scene.tick is None:
            self.clock.stop()
        elif not self.clock.isActive():
            self._stopwatch.start()
            self.clock.start()

    def _show_words(self, words: StepText) -> None:
        self.words["title"].setText(str(words.title))
        self.words["text"].setText(str(words.text))
        self.words["task"].setText(tr("Try it: {task}", task=words.task))
        self.words["response"].setText(f"✓ {words.response}")
        self.words["response"].setVisible(self.index in self._done)
        self.words["formula"].setText(words.formula)
        self.words["code"].setText(words.code)

    def _tick(self) -> None:
        if self._on_tick:
            self._on_tick(min(self._stopwatch.restart() / 1000, LONGEST_FRAME_SECONDS))
            self._refresh()

    def _show_data_choice(self) -> None:
        self.own.setEnabled(self._workspace.study is not None)
        if not self._worker.busy:
            self.own.setChecked(self._on_own_data)

    def _lay_out(self) -> None:
        self._title, self._data = ElidedLabel("heading"), ElidedLabel("quiet")
        self.own = QCheckBox(tr("Use my data"))
        self.own.setObjectName("lesson_own_data")
        explained(self.own, self.own.text(), tr("Run it on the open table"))
        self.own.clicked.connect(lambda on: self.start(self.name, on))
        leave = button(tr("Leave"), self.leave, id="lesson_leave")
        explained(leave, tr("Leave the lesson"), tr("Esc"))
        self.back = button(tr("Back"), partial(self.go, -1), id="lesson_back")
        explained(self.back, self.back.text(), tr("Page Up"))
        self.next = button(tr("Next"), partial(self.go, 1), id="lesson_next")
        explained(self.next, self.next.text(), tr("Page Down"))
        styles = {"title": "step", "text": "prose", "task": "task", "response": "response"}
        styles |= {"formula": "formula", "code": "code"}
        self.words = {name: label("", style, wrap=True) for name, style in styles.items()}
        self.words["code"].setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        *prose, formula, code = self.words.values()

        page, scroll = QWidget(), QScrollArea(widgetResizable=True)
        page.setLayout(column(*prose, STRETCH, spacing=10))
        scroll.setWidget(page)
        scroll.setAccessibleName(tr("Lesson text"))
        scroll.setFrameShape(QFrame.Shape.NoFrame)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        maths = QFrame()
        maths.setObjectName("card")
        maths.setLayout(column(formula, code, margin=8))
        maths.hide()
        fold = QCheckBox(tr("Formula and code"))
        fold.setObjectName("lesson_formula")
        fold.toggled.connect(maths.setVisible)
        left = column(scroll, fold, row(self.back, self.next))
        self._right = column(maths)
        body = row(left, self._right, spacing=16)
        body.setStretch(0, 32)
        body.setStretch(1, 68)
        top = row(self._title, STRETCH, self._data, self.own, leave, spacing=16)
        self.setLayout(column(top, body))

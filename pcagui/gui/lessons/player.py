"""The page that a lesson runs on. It reads the user's study, and never changes it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QElapsedTimer, QTimer, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QGridLayout, QWidget

from pcagui.gui.lessons.header import Header
from pcagui.gui.lessons.stage import Stage
from pcagui.gui.lessons.words import CodeView, Prompt, Story
from pcagui.gui.state.preferences import Preferences
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.theme import Theme
from pcagui.gui.widgets import button, column, explained
from pcagui.lessons.catalogue import LESSONS
from pcagui.lessons.lesson_text import lesson_title
from pcagui.lessons.opened import OpenLesson, open_lesson
from pcagui.lessons.scene import Scene
from pcagui.text.message import message, tr

FRAME_MILLISECONDS = 25
LONGEST_FRAME_SECONDS = 0.1
DWELL_MILLISECONDS = 450
"""A drag must rest on its goal for this long, or end there. To sweep past it is not to find it."""
SIDE_SHARES = 71, 29
"""Of the picture and of the words, when they stand side by side."""


class Player(QWidget):
    started = Signal()
    ended = Signal()
    course_wanted = Signal()

    def __init__(
        self,
        workspace: Workspace,
        theme: Theme,
        preferences: Preferences,
        lecture: Callable[[], None],
    ) -> None:
        super().__init__()
        self.setObjectName("lesson")
        self._workspace, self._theme, self._preferences = workspace, theme, preferences
        self.open: OpenLesson | None = None
        self.index = 0
        self.stage: Stage | None = None
        self._done: set[int] = set()
        self._predictions: dict[int, int] = {}
        self._on_own_data = False
        self._worker = workspace.new_worker()
        self._worker.busy_changed.connect(self._show_data_choice)
        self.clock = QTimer(self, interval=FRAME_MILLISECONDS)
        self._stopwatch = QElapsedTimer()
        self.clock.timeout.connect(self._tick)
        self._dwell = QTimer(self, singleShot=True, interval=DWELL_MILLISECONDS)
        self._dwell.timeout.connect(lambda: self._refresh(has_dwelt=True))
        self._lay_out(lecture)
        theme.changed.connect(self._restage)
        for keys, step in (("PgDown", "Alt+Right"), 1), (("PgUp", "Alt+Left"), -1):
            shortcut = QShortcut(self)
            shortcut.setKeys([QKeySequence(key) for key in keys])
            shortcut.activated.connect(partial(self.go, step))

    @property
    def name(self) -> str:
        return self.open.name if self.open else ""

    @property
    def scene(self) -> Scene:
        assert self.stage is not None
        return self.stage.scene

    def start(self, name: str, own_data: bool = False) -> None:
        """If the lesson cannot run, whatever is on show stays."""
        own = self._workspace.study if own_data else None

        def begin(lesson: OpenLesson) -> None:
            index = self.index if name == self.name else 0
            self.open = lesson
            self._done, self._predictions = set(), {}
            self._on_own_data = own is not None
            self.started.emit()
            self.show_step(index)

        self._worker.start(partial(open_lesson, name, own), begin)

    def leave(self) -> None:
        self._worker.cancel()
        self.clock.stop()
        if self.open:
            self.open = None
            self._remove_stage()
            self.ended.emit()

    def go(self, step: int) -> None:
        if self.open is None or self.index + step < 0:
            return
        if self.index + step < len(self.open.steps):
            self.show_step(self.index + step)
        elif following := self._following():
            self.start(following)
        else:
            self.course_wanted.emit()

    def show_step(self, index: int) -> None:
        assert self.open is not None
        self.index = index
        step = self.open.steps[index]
        self._remove_stage()
        stage = self.stage = Stage(self.open.lesson.scene(step), self._theme)
        stage.acted.connect(lambda is_drag: self._refresh(glide=not is_drag))
        stage.released.connect(self._refresh)
        self._dwell.stop()
        self.story.text.clear()
        self.story.formula.show_formula(
            self.open.formulas[step], self.open.text.steps[step].formula
        )
        self._arrange(stage)
        self._show_ways_on()
        self._refresh()
        stage.show()
        stage.setFocus()
        self.prompt.focus_on_choices()

    def _following(self) -> str | None:
        names = list(LESSONS)
        later = names[names.index(self.name) + 1 :]
        return later[0] if later else None

    def _show_ways_on(self) -> None:
        assert self.open is not None
        self.back.setEnabled(self.index > 0)
        self.next.setToolTip(tr("Page Down"))
        if self.index + 1 < len(self.open.steps):
            self.next.setText(tr("Next"))
        elif following := self._following():
            self.next.setText(tr("Next lesson"))
            self.next.setToolTip(str(lesson_title(following)))
        else:
            self.next.setText(tr("Finish"))

    def _remove_stage(self) -> None:
        if self.stage:
            self.stage.hide()
            self._body.removeWidget(self.stage)
            self.stage.deleteLater()
        self.stage = None

    def _restage(self) -> None:
        if self.open:
            self.show_step(self.index)

    def _arrange(self, stage: Stage) -> None:
        """The words go above and below the picture, or to the right of one that is square.

        Either way the picture starts at the left, and Next stays under the mouse.
        """
        body, is_beside = self._body, stage.is_square
        for part in self.story, self.prompt:
            body.removeWidget(part)
            part.stand(upright=is_beside)
        if is_beside:
            body.addWidget(stage, 0, 0, 2, 1)
            body.addWidget(self.story, 0, 1)
            body.addWidget(self.prompt, 1, 1)
        else:
            body.addWidget(self.story, 0, 0)
            body.addWidget(stage, 1, 0)
            body.addWidget(self.prompt, 2, 0)
        for place, share in enumerate(SIDE_SHARES if is_beside else (1, 0)):
            body.setColumnStretch(place, share)

    def _refresh(self, *, glide: bool = False, has_dwelt: bool = False) -> None:
        if not (self.open and self.stage):
            return
        step = self.open.steps[self.index]
        scene = self.open.lesson.scene(step)
        words = self.open.text.steps[step].filled(scene.facts)
        prediction = self._predictions.get(self.index)
        is_asking = bool(words.choices) and prediction is None
        if not scene.done or is_asking:
            self._dwell.stop()
        elif not self.stage.is_held or has_dwelt:
            self._note_done(step)
        elif not self._dwell.isActive() and self.index not in self._done:
            self._dwell.start()
        self.stage.show_scene(scene, glide=glide and self._theme.motion, locked=is_asking)
        self.header.title.setText(words.title)
        self.story.show_words(words)
        self.prompt.show_words(words, prediction, self.index in self._done, scene.answer)
        self.code.show_words(words)
        self._show_place(self.open, scene)
        if scene.tick is None:
            self.clock.stop()
        elif not self.clock.isActive():
            self._stopwatch.start()
            self.clock.start()

    def _note_done(self, step: str) -> None:
        if self.index not in self._done:
            self._done.add(self.index)
            self._preferences.note_step_done(self.name, step)

    def _show_place(self, lesson: OpenLesson, scene: Scene) -> None:
        place = message(
            "{number}. {lesson}  ·  step {step} of {steps}  ·  {data}",
            number=list(LESSONS).index(self.name) + 1,
            lesson=lesson.text.title,
            step=self.index + 1,
            steps=len(lesson.steps),
            data=(scene.data or lesson.lesson.data).description,
        )
        self.header.place.setText(place)
        titles = [lesson.text.steps[step].filled(scene.facts).title for step in lesson.steps]
        self.header.show_steps(titles, self.index, self._done)

    def _predict(self, choice: int) -> None:
        self._predictions[self.index] = choice
        self._refresh()
        if self.stage:
            self.stage.setFocus()

    def _tick(self) -> None:
        if self.stage and self.scene.tick:
            self.scene.tick(min(self._stopwatch.restart() / 1000, LONGEST_FRAME_SECONDS))
            self._refresh()

    def _show_data_choice(self) -> None:
        self.header.own.setEnabled(self._workspace.study is not None)
        if not self._worker.busy:
            self.header.own.setChecked(self._on_own_data)

    def _lay_out(self, lecture: Callable[[], None]) -> None:
        self.header = Header(lecture, self.course_wanted.emit, self.leave)
        self.header.step_chosen.connect(self.show_step)
        self.header.own.clicked.connect(lambda on: self.start(self.name, on))
        self.back = button(tr("Back"), partial(self.go, -1), id="lesson_back")
        explained(self.back, self.back.text(), tr("Page Up"))
        self.next = button(tr("Next"), partial(self.go, 1), id="lesson_next")
        explained(self.next, self.next.text(), tr("Page Down"))
        self.story, self.prompt = Story(self._theme), Prompt(self.back, self.next)
        self.prompt.predicted.connect(self._predict)
        self.code = CodeView(lambda: self.scene)
        self.code.hide()
        self.header.code.toggled.connect(self.code.setVisible)
        self._body = QGridLayout()
        self._body.setHorizontalSpacing(16)
        self._body.setVerticalSpacing(8)
        self._body.setRowStretch(1, 1)
        layout = column(self.header, self._body, self.code)
        layout.setStretch(1, 1)
        self.setLayout(layout)

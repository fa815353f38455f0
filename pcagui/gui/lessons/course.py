"""The lessons in their order, with how far the learner has got in each."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QButtonGroup, QFrame, QProgressBar, QScrollArea

from pcagui.gui.panels.tiles import GAP, CardButton, TileGrid, tile
from pcagui.gui.state.preferences import Preferences
from pcagui.gui.theme import Theme
from pcagui.gui.widgets import STRETCH, button, column, holding, label, row
from pcagui.lessons.catalogue import LESSONS
from pcagui.lessons.lesson_text import lesson_title, step_names
from pcagui.text.message import message, plural, tr

TILE_CHARACTERS = 27
MARGIN = 12


class LessonTiles(TileGrid):
    def __init__(
        self, theme: Theme, preferences: Preferences, start: Callable[[str], None]
    ) -> None:
        self._preferences = preferences
        self._bars: dict[str, QProgressBar] = {}
        tiles = []
        for number, name in enumerate(LESSONS, 1):
            title = message("{number}. {lesson}", number=number, lesson=lesson_title(name))
            bar = self._bars[name] = QProgressBar(textVisible=False)
            bar.setObjectName("lesson_progress")
            tiles.append(tile(f"lesson_{name}", title, "", theme, bar))
            tiles[-1].clicked.connect(partial(start, name))
        super().__init__(tiles)

    def show_progress(self) -> list[str]:
        """Gives the lessons that are not finished."""
        unfinished = []
        for (name, bar), tile_button in zip(self._bars.items(), self.tiles, strict=True):
            steps = step_names(name)
            done = len(self._preferences.steps_done(name) & set(steps))
            bar.setRange(0, max(len(steps), 1))
            bar.setValue(done)
            text = plural(
                "{done} of {count} step done", "{done} of {count} steps done", len(steps), done=done
            )
            tile_button.setToolTip(str(text))
            tile_button.setAccessibleDescription(str(text))
            if done < len(steps):
                unfinished.append(name)
        return unfinished


class Course(QScrollArea):
    def __init__(
        self,
        theme: Theme,
        preferences: Preferences,
        start: Callable[[str], None],
        leave: Callable[[], None],
    ) -> None:
        super().__init__(widgetResizable=True)
        self.setObjectName("course_page")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._preferences = preferences
        self._tiles = LessonTiles(theme, preferences, start)
        self._next = next(iter(LESSONS))
        self._count = label(style="quiet")
        self._go_on = button("", lambda: start(self._next), "main", id="course_next")
        self._go_on.setAutoDefault(True)  # So that Enter presses it.
        forget = button(tr("Forget my progress"), self._forget, "link", id="course_forget")
        out = button(tr("Leave"), leave, id="course_leave")
        title = label(tr("A course in PCA"), "brand")
        top = row(title, self._count, STRETCH, forget, self._go_on, out, spacing=14)
        self.setWidget(holding(column(top, self._tiles, STRETCH, margin=MARGIN)))
        group = QButtonGroup(self)  # The arrow keys move among its buttons.
        for each in self.findChildren(CardButton):
            group.addButton(each)
            each.focused.connect(partial(self.ensureWidgetVisible, each, 0, MARGIN))
        self._arrange()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._show_progress()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
        super().resizeEvent(event)

    def _arrange(self) -> None:
        width = TILE_CHARACTERS * self.fontMetrics().horizontalAdvance("0")
        self._tiles.arrange(self.width() // (width + GAP))

    def _show_progress(self) -> None:
        unfinished = self._tiles.show_progress()
        finished = len(LESSONS) - len(unfinished)
        self._count.setText(
            tr("Finished: {finished} of {lessons}", finished=finished, lessons=len(LESSONS))
        )
        self._next = (unfinished or list(LESSONS))[0]
        self._go_on.setText(tr("Go to lesson {number}", number=list(LESSONS).index(self._next) + 1))
        self._go_on.setFocus()

    def _forget(self) -> None:
        self._preferences.remove("course")
        self._show_progress()

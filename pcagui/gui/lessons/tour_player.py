"""Play a tour in the ordinary window, with its words in a bar under the plots."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QApplication, QFrame, QTabWidget, QWidget

from pcagui.gui.canvas.card import ChartCard
from pcagui.gui.icons import icon_button
from pcagui.gui.panels.panel import Paged
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.theme import Theme
from pcagui.gui.widgets import button, explained, label, row
from pcagui.study.plan import Plan
from pcagui.text.message import plural, tr

HALL_SIZES = 2.6, 2.2, 1.8, 1.4, 1.1, 0.9
"""Of the words in lecture mode, times the size of ordinary text."""
HALL_SHARE = 0.3
"""Of the window's height: the most that the words should fill."""
WRAPPED = Qt.TextFlag.TextWordWrap


def view_on_show(tabs: QTabWidget) -> tuple[str, str]:
    """The tab with its pages, as a Stop has them, and the plot that fills the window."""
    tab = tabs.currentWidget()
    pages = (f"{each.id}={each.page}" for each in tab.findChildren(Paged) if each.isVisible())
    filled = [card for card in tabs.findChildren(ChartCard) if card.fill.isChecked()]
    return " ".join([tab.objectName(), *pages]), filled[0].view.objectName() if filled else ""


def show_view(tabs: QTabWidget, tab: str, filled: str) -> None:
    for card in tabs.findChildren(ChartCard):
        card.fill.setChecked(False)
    tab_id, *pages = tab.split(" ")
    for index in range(tabs.count()):
        if (widget := tabs.widget(index)) and widget.objectName() == tab_id:
            tabs.setCurrentIndex(index)
    for id, _, page in (each.partition("=") for each in pages):
        for panel in tabs.currentWidget().findChildren(Paged):  # Turning a page may build more.
            if panel.id == id:
                panel.show_page(page)
    for card in tabs.findChildren(ChartCard):
        if card.isVisible() and card.view.objectName() == filled:
            card.fill.setChecked(True)


class TourPlayer(QFrame):
    """A class may change anything on the way. Leaving gives back what was there before."""

    moved = Signal()
    """To a step, or out of the tour."""

    def __init__(
        self, workspace: Workspace, tabs: QTabWidget, theme: Theme, lecture: Callable[[], None]
    ) -> None:
        super().__init__()
        self.setObjectName("lesson")
        self._workspace, self._tabs, self._theme = workspace, tabs, theme
        self._plan: Plan | None = None
        """The one whose tour is being played."""
        self._view_before = "", ""
        self.index = 0
        self.text, self._place = label(style="task", wrap=True), label(style="quiet")
        self._back = explained(
            button(tr("Back"), partial(self.go, -1), id="tour_back"), tr("Back"), tr("Page Up")
        )
        self._next = button(tr("Next"), partial(self.go, 1), id="tour_next")
        self._play = button(tr("Play the tour"), self.play, "main", id="tour_play")
        hall = icon_button("expand", tr("Lecture mode (F11)"), lecture, id="tour_lecture")
        leave = icon_button("remove", tr("Leave the tour"), self.leave, id="tour_leave")
        self._while_playing: list[QWidget] = [self._place, self._back, self._next, hall]
        layout = row(self.text, self._place, self._back, self._next, self._play, hall, leave)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()
        for key, step in ("PgDown", 1), ("PgUp", -1):
            QShortcut(QKeySequence(key), self, partial(self.go, step))
        workspace.changed.connect(self._notice_the_end)
        theme.changed.connect(self._size_words)

    @property
    def is_playing(self) -> bool:
        return self._plan is not None

    def offer(self) -> None:
        """After a table has been opened."""
        stops = len(self._workspace.plan.tour) if self._workspace.plan else 0
        offer = plural(
            "This project has a tour of {count} step.",
            "This project has a tour of {count} steps.",
            stops,
        )
        self.text.setText(str(offer))
        self._show_buttons()
        self.setVisible(stops > 0)

    def play(self, start: int = 0) -> None:
        present = self._workspace.present
        if present and present.plan.tour:
            if not self.is_playing:
                self._view_before = view_on_show(self._tabs)
            self._plan = present.plan
            self._show_stop(start)
            self._show_buttons()
            self.show()
            self._next.setFocus()

    def go(self, step: int) -> None:
        if self._plan and self.index + step >= len(self._plan.tour):
            self.leave()
        elif self._plan and self.index + step >= 0:
            self._show_stop(self.index + step)

    def leave(self) -> None:
        self.hide()
        if self.is_playing:
            show_view(self._tabs, *self._view_before)
            self._workspace.come_home()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._size_words()

    def _size_words(self) -> None:
        """A teacher's few sentences must read from the back of a hall."""
        is_lecture = self._theme.lecture_scale > 1
        self.text.setStyleSheet(f"font-size: {self._hall_points():.1f}pt" if is_lecture else "")

    def _hall_points(self) -> float:
        """The largest size that fits, or else the smallest."""
        font, line = QApplication.font(), QRect(0, 0, self.text.contentsRect().width(), 0)
        for points in [size * font.pointSizeF() for size in HALL_SIZES]:
            font.setPointSizeF(points)
            needed = QFontMetrics(font).boundingRect(line, WRAPPED, self.text.text())
            if needed.height() <= HALL_SHARE * self.window().height():
                break
        return points

    def _show_stop(self, index: int) -> None:
        assert self._plan is not None
        self.index, stops = index, self._plan.tour
        stop = stops[index]
        self._workspace.visit(self._plan.at(stop))
        show_view(self._tabs, stop.tab, stop.filled)
        self.text.setText(stop.text)
        self._size_words()
        self._place.setText(tr("{step} of {steps}", step=index + 1, steps=len(stops)))
        self._back.setEnabled(index > 0)
        self._next.setText(tr("Next") if index + 1 < len(stops) else tr("Finish"))
        self.moved.emit()

    def _show_buttons(self) -> None:
        for each in self._while_playing:
            each.setVisible(self.is_playing)
        self._play.setVisible(not self.is_playing)

    def _notice_the_end(self) -> None:
        if self.is_playing and not self._workspace.is_visiting:
            self._plan = None
            self.hide()
            self.moved.emit()

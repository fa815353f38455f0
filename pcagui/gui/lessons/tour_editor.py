"""Make a tour: keep views of the window as steps, and write, order and change them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QDialog, QListWidget, QPlainTextEdit, QTabWidget

from pcagui.gui.icons import icon, icon_button
from pcagui.gui.lessons.tour_player import show_view, view_on_show
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.widgets import STRETCH, button, column, explained, label, row
from pcagui.study.tour import MOST_CHARACTERS, MOST_STOPS, Stop
from pcagui.text.message import tr
from pcagui.text.wording import shortened


class TourEditor(QDialog):
    """It stays open while the window behind it is set up for the next step."""

    def __init__(self, workspace: Workspace, tabs: QTabWidget, play: Callable[[int], None]) -> None:
        super().__init__(tabs.window())
        self.setWindowTitle(tr("Your tour"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._workspace, self._tabs, self._play = workspace, tabs, play
        self._list = explained(QListWidget(), tr("Steps of the tour"), "", id="tour_steps")
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.currentRowChanged.connect(self._sync)
        self._text = QPlainTextEdit(placeholderText=tr("What should the class see here?"))
        self._text.setTabChangesFocus(True)
        explained(self._text, tr("The words of this step"), "", id="tour_text")
        self._text.textChanged.connect(self._write)
        self._add = button(tr("Keep the present view as a step"), self.add_stop, id="tour_add")
        self._add.setIcon(icon("plus"))
        self._up = icon_button("up", tr("Move up"), partial(self._move, -1), id="up")
        self._down = icon_button("down", tr("Move down"), partial(self._move, 1), id="down")
        remove = icon_button("remove", tr("Remove"), self._remove, id="tour_remove")
        show = button(tr("Show its view"), self._show_stop, id="tour_show")
        update = button(tr("Give it the present view"), self._update_stop, id="tour_update")
        start = button(tr("Play"), self._start, id="tour_start")
        start.setIcon(icon("play"))
        self._need_a_stop = [self._text, remove, show, update, start]
        hint = label(
            tr("The tour is saved in the project, which you can hand to a class."),
            "quiet",
            wrap=True,
        )
        order = row(self._add, STRETCH, self._up, self._down, remove, spacing=2)
        ways_out = row(hint, start, button(tr("Close"), self.close, id="close"))
        ways_out.setStretch(0, 1)
        self.setLayout(
            column(order, self._list, self._text, row(show, update, STRETCH), ways_out, margin=10)
        )
        self.resize(60 * self.fontMetrics().averageCharWidth(), 26 * self.fontMetrics().height())
        workspace.changed.connect(self._sync)
        self._sync()

    def add_stop(self) -> None:
        stops = self._stops
        if (plan := self._workspace.plan) and len(stops) < MOST_STOPS:
            stops.append(plan.stop("", *view_on_show(self._tabs)))
            self._store(stops, len(stops) - 1)
            self._text.setFocus()

    @property
    def _stops(self) -> list[Stop]:
        return list(self._workspace.plan.tour) if self._workspace.plan else []

    def _sync(self) -> None:
        stops = self._stops
        index = min(max(self._list.currentRow(), 0), len(stops) - 1)
        with QSignalBlocker(self._list), QSignalBlocker(self._text):
            self._list.clear()
            for number, stop in enumerate(stops, 1):
                self._list.addItem(f"{number}. {shortened(stop.text, 80)}")
            self._list.setCurrentRow(index)
            text = stops[index].text if stops else ""
            if text != self._text.toPlainText():
                self._text.setPlainText(text)
        for each in self._need_a_stop:
            each.setEnabled(bool(stops))
        self._add.setEnabled(len(stops) < MOST_STOPS)
        self._up.setEnabled(index > 0)
        self._down.setEnabled(index < len(stops) - 1)

    def _store(self, stops: list[Stop], chosen: int) -> None:
        if plan := self._workspace.plan:
            self._workspace.request(replace(plan, tour=tuple(stops)))
        self._list.setCurrentRow(min(chosen, len(stops) - 1))

    def _write(self) -> None:
        stops, index = self._stops, self._list.currentRow()
        stops[index] = replace(stops[index], text=self._text.toPlainText()[:MOST_CHARACTERS])
        self._workspace.gesture = self, index  # Each letter typed is not a step to undo.
        self._store(stops, index)
        self._workspace.gesture = None
        self._sync()

    def _move(self, step: int) -> None:
        stops, index = self._stops, self._list.currentRow()
        stops.insert(index + step, stops.pop(index))
        self._store(stops, index + step)

    def _remove(self) -> None:
        stops, index = self._stops, self._list.currentRow()
        del stops[index]
        self._store(stops, index)

    def _show_stop(self) -> None:
        if plan := self._workspace.plan:
            stop = plan.tour[self._list.currentRow()]
            self._workspace.request(plan.at(stop), keeping_directions=False)
            show_view(self._tabs, stop.tab, stop.filled)

    def _update_stop(self) -> None:
        stops, index = self._stops, self._list.currentRow()
        if plan := self._workspace.plan:
            stops[index] = plan.stop(stops[index].text, *view_on_show(self._tabs))
            self._store(stops, index)

    def _start(self) -> None:
        self.close()
        self._play(0)

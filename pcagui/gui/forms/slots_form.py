"""The charts of a page: add, order and remove them, and say what each one shows."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QGridLayout, QListWidget, QMenu, QPushButton

from pcagui.charts.catalogue import CHARTS
from pcagui.charts.marks.figure import LETTERS
from pcagui.charts.pages import components_in
from pcagui.data.dataset import Role
from pcagui.gui.icons import icon, icon_button
from pcagui.gui.panels.panel import Panel
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.widgets import (
    STRETCH,
    Choice,
    ComponentBox,
    column,
    explained,
    keep_room_for,
    label,
    menu_text,
    row,
)
from pcagui.study.composition import MOST_CHARTS, Slot
from pcagui.study.plan import Plan
from pcagui.study.study import Study
from pcagui.text.message import message, tr

AS_IN_THE_WINDOW = message("As in the window")


class SlotsForm(Panel):
    edit_wanted = Signal(int)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._list = explained(QListWidget(), tr("Charts of the page"), "", id="slots")
        self._list.currentRowChanged.connect(self.sync)
        self._add = QPushButton(icon("plus"), tr("Add a chart"))
        self._add.setObjectName("add_chart")
        menu = QMenu(self._add)
        for id, kind in CHARTS.items():
            action = menu.addAction(menu_text(kind.title), partial(self._append, id))
            action.setObjectName(f"add_{id}")
        self._add.setMenu(menu)
        self._up = icon_button("up", tr("Move up"), partial(self._move, -1), id="up")
        self._down = icon_button("down", tr("Move down"), partial(self._move, 1), id="down")
        self._remove = icon_button("remove", tr("Remove"), self._take_out, id="remove_chart")
        self._edit = icon_button(
            "style", tr("Change this chart"), self._ask_to_edit, id="edit_slot"
        )

        self._boxes = [ComponentBox(partial(self._choose_component, side)) for side in (0, 1)]
        for axis, box in zip("xy", self._boxes, strict=True):
            explained(box, tr("Component on {axis}", axis=axis), "", id=f"slot_{axis}")
        self._colour = Choice(lambda name: self._change(colour=name))
        tip = tr("The column that colours this chart’s points")
        explained(self._colour, tr("Colour"), tip, id="slot_colour")
        self._shows_caption, self._colour_caption = label(tr("Shows")), label(tr("Colour"))
        # They come and go with the kind of chart, and the buttons must stay under the pointer.
        choices = QGridLayout()  # A form would close up around a hidden row.
        choices.addWidget(self._shows_caption, 0, 0)
        choices.addLayout(row(*self._boxes), 0, 1)
        choices.addWidget(self._colour_caption, 1, 0)
        choices.addWidget(self._colour, 1, 1)
        choices.setColumnStretch(1, 1)
        for each in self._shows_caption, *self._boxes, self._colour_caption, self._colour:
            keep_room_for(each)
        buttons = row(self._add, STRETCH, self._edit, self._up, self._down, self._remove, spacing=2)
        self.setLayout(column(self._list, buttons, choices))

    def refresh(self, study: Study, plan: Plan) -> None:
        slots = plan.view.open_page.slots
        self._list_slots(slots)
        index = self._list.currentRow()
        self._add.setEnabled(len(slots) < MOST_CHARTS)
        self._up.setEnabled(index > 0)
        self._down.setEnabled(index < len(slots) - 1)
        self._remove.setEnabled(bool(slots))
        self._edit.setEnabled(bool(slots))
        kind = CHARTS[slots[index].chart] if slots else None
        components = kind.components if kind else 0
        self._shows_caption.setVisible(components > 0)
        for side, box in enumerate(self._boxes):
            box.setVisible(side < components)
        for each in self._colour_caption, self._colour:
            each.setVisible(bool(kind and kind.has_rows))
        if kind is None:
            return
        for box, current in zip(self._boxes, components_in(slots[index], plan.view), strict=True):
            box.offer(max(study.fit.model.most_components, current + 1), current)
        columns = [None, *study.dataset.names(Role.LABEL), *study.dataset.feature_names]
        self._colour.offer(columns, slots[index].colour, lambda name: name or AS_IN_THE_WINDOW)

    def choose(self, index: int) -> None:
        self._list.setCurrentRow(index)

    def _ask_to_edit(self) -> None:
        self.edit_wanted.emit(self._list.currentRow())

    @property
    def _slots(self) -> list[Slot]:
        return list(self.workspace.plan.view.open_page.slots) if self.workspace.plan else []

    def _list_slots(self, slots: tuple[Slot, ...]) -> None:
        with QSignalBlocker(self._list):
            index = self._list.currentRow()
            self._list.clear()
            for letter, slot in zip(LETTERS, slots, strict=False):
                self._list.addItem(f"{letter}   {CHARTS[slot.chart].title}")
            self._list.setCurrentRow(min(max(index, 0), len(slots) - 1))

    def _store(self, slots: list[Slot], current: int) -> None:
        self.workspace.change_page(slots=tuple(slots))
        self._list.setCurrentRow(min(current, len(slots) - 1))

    def _append(self, chart: str) -> None:
        self._store([*self._slots, Slot(chart)], len(self._slots))

    def _take_out(self) -> None:
        slots, index = self._slots, self._list.currentRow()
        del slots[index]
        self._store(slots, index)

    def _move(self, step: int) -> None:
        slots, index = self._slots, self._list.currentRow()
        slots.insert(index + step, slots.pop(index))
        self._store(slots, index + step)

    def _change(self, **changes: Any) -> None:
        slots, index = self._slots, self._list.currentRow()
        slots[index] = replace(slots[index], **changes)
        self._store(slots, index)

    def _choose_component(self, side: int, component: int) -> None:
        if plan := self.workspace.plan:
            x, y = components_in(self._slots[self._list.currentRow()], plan.view)
            self._change(components=(component, y) if side == 0 else (x, component))

"""The Prepare list: what is done to the table, in the order in which it is done."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QDropEvent, QKeyEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from pcagui.gui.dialogs.rows_dialog import RowsDialog
from pcagui.gui.forms.step_menu import StepMenu
from pcagui.gui.icons import icon_button
from pcagui.gui.panels.panel import Panel
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.widgets import STRETCH, button, column, explained, label, row, tooltip
from pcagui.steps.catalogue import parse_step
from pcagui.steps.logarithm import Logarithm
from pcagui.steps.wanted_rows import by_column
from pcagui.study.plan import Plan
from pcagui.study.recipe import Log, Normalise, Recipe
from pcagui.study.step_list import chosen_step, with_step_moved, with_step_switched, without_step
from pcagui.study.study import Study
from pcagui.text.message import Text, message, tr
from pcagui.text.wording import listed

REMOVING_KEYS = Qt.Key.Key_Delete, Qt.Key.Key_Backspace
MOST_LINES = 6
Flag = Qt.ItemFlag


@dataclass(frozen=True)
class Fixed:
    """An entry that comes before the steps, and can only be removed."""

    title: Text
    without_it: Recipe
    label_column: str | None = None
    """If it keeps some rows."""


class PrepareList(Panel):
    step_chosen = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._fixed: list[Fixed] = []
        self._listed: Recipe | None = None
        self._list = explained(_List(self._move_to, self._remove), tr("Steps"), "", id="steps")
        self._list.itemChanged.connect(self._switch)
        self._list.currentRowChanged.connect(self._choose)
        self._list.itemClicked.connect(self._open)
        self._list.itemActivated.connect(self._open)
        self._add = button(tr("+ Add a step"), lambda: None, "link", id="add_step")
        explained(self._add, tr("Add a step"), tr("Filter, normalise or smooth the table first"))
        self._add.setMenu(StepMenu(self._add, workspace, self.choose_rows, self.step_chosen.emit))
        self._tools = [
            icon_button("up", tr("Run it earlier"), partial(self._move, -1), id="step_up"),
            icon_button("down", tr("Run it later"), partial(self._move, 1), id="step_down"),
            icon_button("remove", tr("Remove it"), self._remove, id="step_remove"),
        ]
        header = row(label(tr("Prepare")), self._add, STRETCH, row(*self._tools, spacing=0))
        self.setLayout(column(header, self._list, spacing=2))

    def refresh(self, study: Study, plan: Plan) -> None:
        recipe, chosen = plan.recipe, chosen_step(plan)
        with QSignalBlocker(self._list):
            if recipe != self._listed:
                self._fill(recipe)
            if chosen is not None:
                self._list.setCurrentRow(len(self._fixed) + chosen)
            elif self._list.currentRow() >= len(self._fixed):
                self._list.setCurrentRow(-1)
        for part in self._list, *self._tools:
            part.setVisible(self._list.count() > 0)
        self.setEnabled(not self.workspace.opening)  # A new fit would cancel the opening.
        up, down, remove = self._tools
        up.setEnabled(chosen is not None and chosen > 0)
        down.setEnabled(chosen is not None and chosen < len(recipe.steps) - 1)
        remove.setEnabled(self._list.currentRow() >= 0)

    def choose_rows(self, label_column: str | None = None) -> None:
        window = self.window()
        dialog = window.findChild(RowsDialog) or RowsDialog(window, self.workspace)
        dialog.show_column(label_column)
        dialog.show()
        dialog.activateWindow()

    def _fill(self, recipe: Recipe) -> None:
        """Items are kept, since one may be in the midst of being clicked."""
        self._listed, self._fixed = recipe, list(_fixed_entries(recipe))
        steps = list(map(parse_step, recipe.steps))
        while self._list.count() > len(self._fixed) + len(steps):
            self._list.takeItem(self._list.count() - 1)
        while self._list.count() < len(self._fixed) + len(steps):
            self._list.addItem("")
        for place, entry in enumerate(self._fixed):
            _show(self._list.item(place), entry.title, entry.title, None)
        for place, step in enumerate(steps):
            tip = f"{step.title}\n{step.meaning}"
            item = self._list.item(len(self._fixed) + place)
            _show(item, step.title, tip, place not in recipe.steps_off)
        self._list.updateGeometry()

    def _place(self, line: int) -> int | None:
        return line - len(self._fixed) if line >= len(self._fixed) else None

    def _choose(self, line: int) -> None:
        self.workspace.change_view(step=self._place(line))
        self.sync()

    def _open(self, item: QListWidgetItem) -> None:
        line, plan = self._list.row(item), self.workspace.plan
        if line < len(self._fixed) and self._fixed[line].label_column:
            self.choose_rows(self._fixed[line].label_column)
        elif plan and not self._list.was_switched:
            self.step_chosen.emit()

    def _switch(self, item: QListWidgetItem) -> None:
        plan, place = self.workspace.plan, self._place(self._list.row(item))
        if plan and place is not None:
            self._list.was_switched = True
            is_on = item.checkState() == Qt.CheckState.Checked
            self.workspace.request(with_step_switched(plan, place, is_on))

    def _move(self, by: int) -> None:
        self._move_to(self._list.currentRow() + by)

    def _move_to(self, line: int) -> None:
        plan, place = self.workspace.plan, self._place(self._list.currentRow())
        if plan and place is not None:
            to = min(max(line - len(self._fixed), 0), len(plan.recipe.steps) - 1)
            self.workspace.request(with_step_moved(plan, place, to))

    def _remove(self) -> None:
        plan, line = self.workspace.plan, self._list.currentRow()
        if plan is None or line < 0:
            return
        if (place := self._place(line)) is None:
            self.workspace.request(replace(plan, recipe=self._fixed[line].without_it))
        else:
            self.workspace.request(without_step(plan, place))


def _fixed_entries(recipe: Recipe) -> Iterator[Fixed]:
    for name, values in by_column(recipe.where).items():
        others = tuple(pair for pair in recipe.where if pair[0] != name)
        title = message(
            "Only {column}: {values}", column=name, values=listed(values[:5], len(values))
        )
        yield Fixed(title, replace(recipe, where=others), name)
    for step in recipe.option_steps:
        if isinstance(step, Logarithm):
            yield Fixed(step.title, replace(recipe, log=Log.NONE))
        else:
            yield Fixed(step.title, replace(recipe, normalise=Normalise.NONE))


def _show(item: QListWidgetItem, title: Text, tip: Text, is_on: bool | None) -> None:
    """One that cannot be switched off has None."""
    item.setText(str(title))
    item.setToolTip(tooltip(tip))
    flags = Flag.ItemIsEnabled | Flag.ItemIsSelectable
    if is_on is None:
        item.setFlags(flags)
        item.setData(Qt.ItemDataRole.CheckStateRole, None)
    else:
        item.setFlags(flags | Flag.ItemIsUserCheckable | Flag.ItemIsDragEnabled)
        item.setCheckState(Qt.CheckState.Checked if is_on else Qt.CheckState.Unchecked)


class _List(QListWidget):
    """As tall as its entries. It moves none itself: it asks, and is shown the answer."""

    def __init__(self, move_to: Callable[[int], None], remove: Callable[[], None]) -> None:
        super().__init__()
        self._move_to, self._remove = move_to, remove
        self.was_switched = False
        """By the present click, which then does not open the step as well."""
        self.pressed.connect(self._forget_switch)
        self.setDragDropMode(QListWidget.DragDropMode.DragDrop)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(self.sizePolicy().Policy.Ignored, self.sizePolicy().Policy.Fixed)

    def sizeHint(self) -> QSize:
        lines = [self.sizeHintForRow(line) for line in range(min(self.count(), MOST_LINES))]
        return QSize(0, sum(lines) + 2 * self.frameWidth())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def dropEvent(self, event: QDropEvent) -> None:
        line = self.indexAt(event.position().toPoint()).row()
        self.stopAutoScroll()
        self.setState(QListWidget.State.NoState)
        event.ignore()
        if event.source() is self:
            self._move_to(line if line >= 0 else self.count() - 1)

    def event(self, event: QEvent) -> bool:
        # Elsewhere, these are the shortcuts that exclude rows.
        is_override = event.type() == QEvent.Type.ShortcutOverride
        if is_override and isinstance(event, QKeyEvent) and event.key() in REMOVING_KEYS:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._forget_switch()
        if event.key() in REMOVING_KEYS:
            self._remove()
        else:
            super().keyPressEvent(event)

    def _forget_switch(self) -> None:
        self.was_switched = False

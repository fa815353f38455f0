"""Keep only the rows that have certain values of a label."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from pcagui.gui.state.workspace import Workspace
from pcagui.gui.widgets import STRETCH, Choice, button, column, explained, label, row
from pcagui.steps.wanted_rows import by_column, values_of
from pcagui.text.message import in_context, message, tr
from pcagui.text.wording import shortened

MOST_VALUES = 1000
LEFT_OUT = message("The other rows are left out, and get no scores.")
NONE_TICKED = message("Tick at least one. Until then, the rows stay as they were.")
CHECKED, UNCHECKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class RowsDialog(QDialog):
    """Each change takes effect at once, unless it would keep no row."""

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Keep only some rows"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._workspace = workspace
        self._column = ""
        self._values: list[str] = []
        self._shown: object = None
        self._labels = explained(Choice(self.show_column), tr("Label"), "", id="where_column")
        self._list = explained(QListWidget(), tr("Values to keep"), "", id="where_values")
        self._list.itemChanged.connect(self._apply)
        self._hint = label(style="quiet", wrap=True)
        every = button(tr("All"), partial(self._check_all, CHECKED), id="where_all")
        none = button(
            str(in_context("untick all", "None")),
            partial(self._check_all, UNCHECKED),
            id="where_none",
        )
        top = row(label(tr("Label")), self._labels)
        top.setStretch(1, 1)
        ways = row(every, none, STRETCH, button(tr("Close"), self.close, id="close"))
        self.setLayout(column(top, self._list, self._hint, ways, margin=10))
        workspace.changed.connect(self._sync)

    def show_column(self, name: str | None) -> None:
        self._column = name or self._column
        self._sync()

    def _sync(self) -> None:
        plan = self._workspace.plan
        if plan is None:
            return
        chosen = by_column(plan.recipe.where)
        named = [name for name in chosen if name in plan.dataset]
        names = list(dict.fromkeys([*plan.dataset.read_labels, *named]))
        if self._column not in names:
            self._column = next(iter(names), "")
        self._labels.offer(names, self._column)
        wanted = chosen.get(self._column)
        if (plan.dataset, self._column, wanted) != self._shown:
            self._shown = plan.dataset, self._column, wanted
            self._show_values(values_of(plan.dataset, self._column) if names else [], wanted)

    def _show_values(self, values: list[str], wanted: list[str] | None) -> None:
        self._hint.setText(str(LEFT_OUT))
        if len(values) > MOST_VALUES:
            self._hint.setText(tr("This label has over {most:,} values.", most=MOST_VALUES))
            values = []
        with QSignalBlocker(self._list):
            if values != self._values:
                self._values = values
                self._list.clear()
                self._list.addItems([shortened(value, 80) or tr("(empty)") for value in values])
            for value, item in zip(values, self._items(), strict=True):
                item.setCheckState(CHECKED if wanted is None or value in wanted else UNCHECKED)

    def _items(self) -> list[QListWidgetItem]:
        return [self._list.item(line) for line in range(self._list.count())]

    def _check_all(self, state: Qt.CheckState) -> None:
        with QSignalBlocker(self._list):
            for item in self._items():
                item.setCheckState(state)
        self._list.viewport().update()
        self._apply()

    def _apply(self) -> None:
        pairs = zip(self._values, self._items(), strict=True)
        kept = [value for value, item in pairs if item.checkState() == CHECKED]
        plan = self._workspace.plan
        if self._values:
            self._hint.setText(str(LEFT_OUT if kept else NONE_TICKED))
        if plan is None or (self._values and not kept):
            return
        others = [pair for pair in plan.recipe.where if pair[0] != self._column]
        own = [(self._column, value) for value in kept] if kept != self._values else []
        self._workspace.change_recipe(where=(*others, *own))

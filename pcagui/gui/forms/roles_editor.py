"""A searchable list of the columns, where their roles are changed."""

from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHeaderView, QLineEdit, QWidget

from pcagui.data.dataset import ROLE_TITLES, Dataset, Role
from pcagui.gui.grid import DISPLAY, Grid
from pcagui.gui.widgets import button, column, explained, row
from pcagui.text.message import message, tr
from pcagui.text.wording import shortened

BUTTONS = {
    Role.ANALYSED: (message("Analyse"), message("Take part in the PCA")),
    Role.LABEL: (
        message("Label"),
        message("Colour the points and go with the scores, but take no part"),
    ),
    Role.ROW_NAME: (message("Row name"), message("Name the rows")),
    Role.IGNORED: (message("Ignore"), message("Leave out")),
}


class RolesEditor(QWidget):
    chosen = Signal(object)
    """The new role of each changed column, by name."""

    def __init__(self) -> None:
        super().__init__()
        self._dataset: Dataset | None = None
        self._listed: list[int] = []
        self.search = QLineEdit(placeholderText=tr("Search the columns"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Search the columns"))
        self.search.setObjectName("column_search")
        self.search.textChanged.connect(self._search)
        self.grid = Grid("column_roles", tr("Columns"))
        self.grid.setSelectionBehavior(Grid.SelectionBehavior.SelectRows)
        self.grid.verticalHeader().hide()
        self.grid.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.grid.selectionModel().selectionChanged.connect(self._enable)
        self._buttons = {
            role: explained(
                button(text, partial(self._choose, role)), text, tip, id=f"role_{role.name.lower()}"
            )
            for role, (text, tip) in BUTTONS.items()
        }
        self.setLayout(column(self.search, self.grid, row(*self._buttons.values())))

    def show_columns(self, dataset: Dataset | None) -> None:
        self._dataset = dataset
        self._list()

    def _search(self) -> None:
        self._list()
        if self.search.text():
            self.grid.selectAll()
        else:
            self.grid.clearSelection()

    def _list(self) -> None:
        dataset = self._dataset
        wanted = self.search.text().casefold()
        columns = dataset.columns if dataset else ()
        listed = [index for index, each in enumerate(columns) if wanted in each.name.casefold()]
        self._listed = listed

        def cell(row: int, field: int, role: int) -> Any:
            if role != DISPLAY or dataset is None:
                return None
            index = listed[row]
            texts = columns[index].name, ROLE_TITLES[columns[index].role], dataset.cell(0, index)
            return shortened(str(texts[field]), 80)

        self.grid.fill([tr("Column"), tr("Role"), tr("First value")], len(listed), cell)
        self._enable()

    def _selected(self, role: Role) -> list[str]:
        """The selected columns that can take this role."""
        if self._dataset is None:
            return []
        rows = sorted({row for part in self.grid.selected()[0] for row in part})
        columns = [self._dataset.columns[self._listed[row]] for row in rows]
        if role is Role.ROW_NAME and len(columns) > 1:
            return []
        return [each.name for each in columns if each.numeric or role is not Role.ANALYSED]

    def _enable(self) -> None:
        for role, control in self._buttons.items():
            control.setEnabled(bool(self._selected(role)))

    def _choose(self, role: Role) -> None:
        self.chosen.emit(dict.fromkeys(self._selected(role), role))

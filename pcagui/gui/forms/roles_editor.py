"""A searchable list of the columns, where their roles are changed."""

from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHeaderView, QLineEdit, QWidget

from pcagui.core.basics import Floats
from pcagui.data.dataset import ROLE_TITLES, Dataset, Role
from pcagui.gui.forms.column_figures import HEADINGS, figure_text, histogram
from pcagui.gui.grid import DISPLAY, RIGHT, Grid
from pcagui.gui.widgets import button, column, explained, row
from pcagui.text.message import Message, message, tr
from pcagui.text.wording import shortened

NAME, ROLE, FIRST = message("Column"), message("Role"), message("First value")
SPREAD = message("Histogram")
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

    def __init__(self, *, with_figures: bool = False) -> None:
        super().__init__()
        self._headings = [NAME, ROLE, FIRST, *((*HEADINGS, SPREAD) if with_figures else ())]
        self._figures: Floats | None = None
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
        header = self.grid.horizontalHeader()
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.sortIndicatorChanged.connect(self._search)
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

    def show_figures(self, figures: Floats | None) -> None:
        self._figures = figures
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
        found = [index for index, each in enumerate(columns) if wanted in each.name.casefold()]
        listed = self._sorted(found)
        if listed != self._listed:  # The selected lines would now be other columns.
            self.grid.forget_selection()
        self._listed = listed
        self.grid.fill(list(map(str, self._headings)), len(listed), self._cell)
        self._enable()

    def _sorted(self, listed: list[int]) -> list[int]:
        """A column that lacks the figure comes last, either way."""
        header = self.grid.horizontalHeader()
        field = header.sortIndicatorSection()
        is_falling = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        heading = self._headings[field] if field in range(len(self._headings)) else None
        if heading in (NAME, ROLE):
            return sorted(
                listed, key=lambda i: self._text(i, heading).casefold(), reverse=is_falling
            )
        if heading not in HEADINGS or self._figures is None:
            return listed
        figures = np.append(self._figures[HEADINGS.index(heading)], np.nan)
        keys = np.take(figures, listed, mode="clip") * (-1 if is_falling else 1)
        return [listed[place] for place in np.argsort(keys, kind="stable").tolist()]

    def _cell(self, line: int, field: int, role: int) -> Any:
        index, heading = self._listed[line], self._headings[field]
        if role == DISPLAY:
            return shortened(self._text(index, heading), 80)
        if role == Qt.ItemDataRole.TextAlignmentRole and heading in HEADINGS:
            return RIGHT
        if role == Qt.ItemDataRole.DecorationRole and heading is SPREAD and self._dataset:
            ink = self.palette().link().color()
            return histogram(self._dataset, index, self.fontMetrics().height(), ink)
        return None

    def _text(self, index: int, heading: Message) -> str:
        dataset, figures = self._dataset, self._figures
        assert dataset is not None
        if heading is NAME:
            return dataset.columns[index].name
        if heading is ROLE:
            return str(ROLE_TITLES[dataset.columns[index].role])
        if heading is FIRST:
            return dataset.cell(0, index)
        if heading in HEADINGS and figures is not None and index < figures.shape[1]:
            return figure_text(figures, HEADINGS.index(heading), index)
        return ""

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

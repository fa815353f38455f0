"""A grid that stays quick with a million rows or twenty thousand columns."""

from collections.abc import Callable, Sequence
from statistics import median_high
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHeaderView, QTableView

from pcagui.gui.widgets import tooltip
from pcagui.text.message import Text
from pcagui.text.wording import shortened

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
DISPLAY = Qt.ItemDataRole.DisplayRole
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
Cell = Callable[[int, int, int], Any]
"""Gives what a row and column hold for one of Qt's item roles."""
MEASURED_ROWS, MEASURED_COLUMNS = 20, 100
NARROWEST, WIDEST = 7, 36
"""A column's width before the user drags it, in characters."""


class _GridModel(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.header: Sequence[str] = ()
        self.rows = 0
        self.cell: Cell = lambda row, column, role: None
        self.row_title: Callable[[int], str] = str

    def rowCount(self, parent: Index = ROOT) -> int:
        return self.rows

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.header)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        return self.cell(index.row(), index.column(), role)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return self.row_title(section) if role == DISPLAY and section < self.rows else None
        if section >= len(self.header):
            return None
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(self.header[section])
        return shortened(self.header[section], 80) if role == DISPLAY else None


class Grid(QTableView):
    user_selected = Signal()

    def __init__(self, id: str, name: Text) -> None:
        super().__init__()
        self.setObjectName(id)
        self.setAccessibleName(str(name))
        self._model = _GridModel(self)
        self.setModel(self._model)
        self.selectionModel().selectionChanged.connect(self.user_selected)
        self.setWordWrap(False)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # 8.2e-28 must keep its end.
        self.setTabKeyNavigation(False)
        self._fit_rows()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        for header in self.horizontalHeader(), self.verticalHeader():
            # A header that knows the selection asks about every selected cell as it paints.
            header.setSelectionModel(QItemSelectionModel(self._model, header))

    def fill(
        self, header: Sequence[str], rows: int, cell: Cell, row_title: Callable[[int], str] = str
    ) -> None:
        """The selection and the scrolling stay if the shape does."""
        model = self._model
        reshaped = (header, rows) != (model.header, model.rows)
        if reshaped:
            model.beginResetModel()
        model.header = header
        model.rows = rows
        model.cell = cell
        model.row_title = row_title
        if reshaped:
            model.endResetModel()
            self.fit_columns()
        self.viewport().update()
        self.verticalHeader().viewport().update()

    def empty(self) -> None:
        self.fill([], 0, lambda row, column, role: None)

    def fit_columns(self) -> None:
        """To the headings and the first rows. Columns far to the right follow those before."""
        model, metrics = self._model, self.fontMetrics()
        digit = metrics.horizontalAdvance("0")

        def width(text: object) -> int:
            return metrics.horizontalAdvance(shortened(str(text or ""), WIDEST))

        widths = []
        for column, name in enumerate(model.header[:MEASURED_COLUMNS]):
            cells = (model.cell(row, column, DISPLAY) for row in range(model.rows)[:MEASURED_ROWS])
            heading = width(name) + 2 * digit  # With room for the arrow of a sort.
            widths.append(max(NARROWEST * digit, heading, *map(width, cells)) + 3 * digit)
        if widths:
            self.horizontalHeader().setDefaultSectionSize(median_high(widths))
        for column, wanted in enumerate(widths):
            self.setColumnWidth(column, wanted)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit_rows()
            self.fit_columns()

    def _fit_rows(self) -> None:
        height = self.fontMetrics().height() + 8
        self.verticalHeader().setMinimumSectionSize(height)
        self.verticalHeader().setDefaultSectionSize(height)

    def forget_selection(self) -> None:
        self.selectionModel().reset()
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            event.ignore()  # Qt would copy one cell; the parent may do better.
        else:
            super().keyPressEvent(event)

    def selected(self) -> tuple[list[range], list[range]]:
        """The selection's rows and columns, as ranges: a list of its cells could be vast."""
        selection = self.selectionModel().selection()
        parts = [selection.at(index) for index in range(selection.count())]
        rows = [range(part.top(), part.bottom() + 1) for part in parts]
        return rows, [range(part.left(), part.right() + 1) for part in parts]

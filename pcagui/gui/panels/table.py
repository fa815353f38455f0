"""The Table tab: the data or any result, to sort, copy and export."""

from functools import lru_cache
from typing import Any

import numpy as np
from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QKeySequence

from pcagui.core.basics import Floats, Indices, Progress, silent
from pcagui.gui.exporting import Exporter
from pcagui.gui.panels.base import Panel
from pcagui.gui.tables import DISPLAY, RIGHT, Grid
from pcagui.gui.widgets import Choice, ElidedLabel, button, column, explained, row
from pcagui.gui.worker import Worker
from pcagui.gui.workspace import Workspace
from pcagui.study.dataset import Categories, number_text
from pcagui.study.results import ResultTable
from pcagui.study.study import Plan, Study
from pcagui.study.tables import TABLES
from pcagui.study.wording import shortened

PAGE_ROWS = 32
FILLED = QColor(255, 169, 14, 90)


class TablePanel(Panel):
    def __init__(self, workspace: Workspace, exporter: Exporter) -> None:
        super().__init__(workspace)
        self._name = next(iter(TABLES))
        self._table: ResultTable | None = None
        self._shown_for: object = None
        self._order: Indices = np.arange(0)
        self._worker = Worker(self)
        self.choice = explained(Choice(self._choose, characters=30), "Table", "Which table to show")
        self._hint = ElidedLabel("quiet")
        self.grid = Grid("Table")
        header = self.grid.horizontalHeader()
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.sortIndicatorChanged.connect(self._sort)
        copy = explained(button("Copy", self.copy), "Copy", "Copy the selected cells, or all")
        export = button("Export…", lambda: exporter.export(self._name))
        bar = row(self.choice, self._hint, copy, export)
        bar.setStretch(1, 1)
        self.setLayout(column(bar, self.grid, margin=2))

    def refresh(self, study: Study, plan: Plan) -> None:
        self.choice.offer(list(TABLES), self._name)
        inputs = study.fit, study.plan.cut, self._name
        if inputs == self._shown_for:
            return
        self._shown_for, old, table = inputs, self._table, TABLES[self._name].make(study, silent)
        self._table = table
        if old is None or old.header != table.header:
            self.grid.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        filled = " Orange cells were filled in." if table.filled else ""
        self._hint.setText(f"Click a heading to sort.{filled}")
        self._show(np.arange(table.rows))
        self._sort()

    def copy(self) -> None:
        if (table := self._table) is None:
            return
        row_ranges, column_ranges = self.grid.selected()
        chosen = np.full(table.rows, not row_ranges)
        for part in row_ranges:
            chosen[part.start : part.stop] = True
        rows = self._order[chosen]
        columns = sorted({c for part in column_ranges for c in part} or range(len(table.header)))
        decimal = QLocale.system().decimalPoint()

        def job(progress: Progress) -> str:
            from pcagui.files.table_text import clipboard_text

            return clipboard_text(table, rows, columns, decimal)

        self._worker.start(job, QGuiApplication.clipboard().setText)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)

    def _choose(self, name: str) -> None:
        self._name = name
        self.sync()

    def _sort(self) -> None:
        header, table = self.grid.horizontalHeader(), self._table
        by = header.sortIndicatorSection()
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        self._worker.cancel()
        if table is None:
            return
        if not 0 <= by < len(table.header):
            self._show(np.arange(table.rows))
            return

        def job(progress: Progress) -> Indices:
            from pcagui.files.table_text import sorted_rows

            return sorted_rows(table, by, descending, progress)

        self._worker.start(job, self._show)

    def _show(self, order: Indices) -> None:
        assert self._table is not None
        self._order, table, keys = order, self._table, len(self._table.keys)

        @lru_cache(maxsize=8)
        def page(number: int) -> Floats:
            return table.values(order[number * PAGE_ROWS : (number + 1) * PAGE_ROWS])

        def cell(row: int, column: int, role: int) -> Any:
            if column < keys:
                return _key_text(table, int(order[row]), column) if role == DISPLAY else None
            if role == DISPLAY:
                value = page(row // PAGE_ROWS)[row % PAGE_ROWS, column - keys]
                return "" if np.isnan(value) else format(value, f".{table.digits}g")
            if role == Qt.ItemDataRole.BackgroundRole and table.filled:
                return FILLED if table.filled(int(numbers[order[row]]), column - keys) else None
            return RIGHT if role == Qt.ItemDataRole.TextAlignmentRole else None

        numbers = np.arange(table.rows) if table.source_rows is None else table.source_rows
        self.grid.fill(table.header, table.rows, cell, lambda row: str(numbers[order[row]] + 1))


def _key_text(table: ResultTable, row: int, column: int) -> str:
    key = table.keys[column][1]
    if isinstance(key, Categories):
        return shortened(key.levels[int(key.codes[row])], 200)
    return number_text(float(key[row]))

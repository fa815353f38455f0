"""The Table tab: the data or any result, to sort, copy and export."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from PySide6.QtCore import QLocale, Qt, QTimer
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QStackedLayout

from pcagui.core.basics import Floats, Indices, Progress
from pcagui.data.dataset import Categories, Dataset, number_text
from pcagui.data.row_set import Rows
from pcagui.gui.canvas.card import Sentence
from pcagui.gui.commands.exporting import Exporter
from pcagui.gui.grid import DISPLAY, RIGHT, Grid
from pcagui.gui.panels.panel import PATIENCE_MILLISECONDS, WORKING, Panel
from pcagui.gui.state.background_result import BackgroundResult, CancelledError, PendingError
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.widgets import Choice, ElidedLabel, button, column, explained, row
from pcagui.results.result_table import ResultTable
from pcagui.results.tables import TABLES
from pcagui.study.plan import Plan
from pcagui.study.study import Study
from pcagui.text.message import Message, Text, message, tr
from pcagui.text.notes import InputError
from pcagui.text.wording import paragraph, shortened

PAGE_ROWS = 32
FILLED = QColor(255, 169, 14, 90)
CHOSEN = QColor(63, 144, 218, 60)


class TablePanel(Panel):
    def __init__(self, workspace: Workspace, exporter: Exporter) -> None:
        super().__init__(workspace)
        self._name = next(iter(TABLES))
        self._table: ResultTable | None = None
        self._dataset: Dataset | None = None
        self._selection = Rows()
        self._order: Indices = np.arange(0)
        self._sorter = workspace.new_worker()
        self._copier = workspace.new_worker()
        self._result = BackgroundResult(
            workspace, lambda study, progress: TABLES[self._name].make(study, progress)
        )
        self._result.changed.connect(self.sync)
        self._patience = QTimer(self, singleShot=True, interval=PATIENCE_MILLISECONDS)
        self._patience.timeout.connect(lambda: self._say(WORKING))
        self.choice = Choice(self._choose, characters=30)
        explained(self.choice, tr("Table"), tr("Which table to show"), id="table_choice")
        self._hint = ElidedLabel("quiet")
        self.grid = Grid("cells", tr("Cells"))
        header = self.grid.horizontalHeader()
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.sortIndicatorChanged.connect(self._sort)
        copy = button(tr("Copy"), self.copy, id="copy_cells")
        explained(copy, tr("Copy"), tr("Copy the selected cells, or all"))
        export = button(tr("Export…"), lambda: exporter.export(self._name), id="export_table")
        bar = row(self.choice, self._hint, copy, export)
        bar.setStretch(1, 1)
        self._sentence = Sentence()
        self._pages = QStackedLayout()
        self.setLayout(column(bar, self._pages, margin=2))
        self._pages.addWidget(self.grid)
        self._pages.addWidget(self._sentence)
        self.grid.user_selected.connect(self._share_selection)

    def refresh(self, study: Study, plan: Plan) -> None:
        self.choice.offer(list(TABLES), self._name, lambda name: TABLES[name].title)
        try:
            table = self._result.answer(study)
        except PendingError:
            if not self._patience.isActive():
                self._patience.start()
            return
        except InputError as error:
            can_retry = isinstance(error, CancelledError)
            self._say(error.message, self._result.retry if can_retry else None)
            return
        self._patience.stop()
        self._pages.setCurrentWidget(self.grid)
        old = self._table
        self._table = table
        self._dataset = study.dataset
        if table is not old:
            if old is None or old.header != table.header:
                self.grid.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
            self._hint.setText(table.remark or _hint(table))
            self._show(np.arange(table.rows))
            self._sort()
        self._show_selection(study.view.selection)

    def _say(self, text: Text, retry: Callable[[], None] | None = None) -> None:
        self._patience.stop()
        self._table = None
        self._hint.setText("")
        self._sentence.say(str(text), retry)
        self._pages.setCurrentWidget(self._sentence)

    def _show_selection(self, selection: Rows) -> None:
        """One made elsewhere replaces the grid's own, and is scrolled to."""
        if selection == self._selection:
            return
        self._selection = selection
        self.grid.forget_selection()
        if self._table and self._table.source_rows is not None and selection:
            first = int(np.argmax(selection.among(self._table.source_rows[self._order])))
            self.grid.scrollTo(self.grid.model().index(first, max(0, self.grid.columnAt(0))))

    def _share_selection(self) -> None:
        """A whole column, as a click on its heading gives, says nothing about the rows."""
        table, study = self._table, self.workspace.study
        if not (table and study and study.dataset is self._dataset) or self._name == "selection":
            return
        rows = self._selected_rows()
        if table.source_rows is not None and 0 < len(rows) < table.rows:
            self._selection = Rows.of(table.source_rows[rows])
            self.workspace.select(self._selection)

    def _selected_rows(self) -> Indices:
        chosen = np.zeros(len(self._order), bool)
        for part in self.grid.selected()[0]:
            chosen[part.start : part.stop] = True
        return self._order[chosen]

    def copy(self) -> None:
        if (table := self._table) is None:
            return
        row_ranges, column_ranges = self.grid.selected()
        rows = self._selected_rows() if row_ranges else self._order
        selected_columns = {index for part in column_ranges for index in part}
        columns = sorted(selected_columns or range(len(table.header)))
        decimal = QLocale.system().decimalPoint()

        def job(progress: Progress) -> str:
            from pcagui.files.export.sort_and_copy import clipboard_text

            return clipboard_text(table, rows, columns, decimal)

        self._copier.start(job, QGuiApplication.clipboard().setText)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)

    def _choose(self, name: str) -> None:
        self._name = name
        self._result.forget()
        self.sync()

    def _sort(self) -> None:
        header = self.grid.horizontalHeader()
        table = self._table
        by = header.sortIndicatorSection()
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        self._sorter.cancel()
        if table is None:
            return
        if not 0 <= by < len(table.header):
            self._show(np.arange(table.rows))
            return

        def job(progress: Progress) -> Indices:
            from pcagui.files.export.sort_and_copy import sorted_rows

            return sorted_rows(table, by, descending, progress)

        self._sorter.start(job, self._show)

    def _show(self, order: Indices) -> None:
        assert self._table is not None
        self._order = order
        table = self._table
        keys = len(table.keys)
        source_rows = np.arange(table.rows) if table.source_rows is None else table.source_rows

        @lru_cache(maxsize=8)
        def page(number: int) -> Floats:
            return table.values(order[number * PAGE_ROWS : (number + 1) * PAGE_ROWS])

        def background(row: int, column: int) -> QColor | None:
            if column >= keys and table.filled and table.filled(row, column - keys):
                return FILLED
            return CHOSEN if table.source_rows is not None and row in self._selection else None

        def cell(row: int, column: int, role: int) -> Any:
            if role == Qt.ItemDataRole.BackgroundRole:
                return background(int(source_rows[order[row]]), column)
            if column < keys:
                return _key_text(table, int(order[row]), column) if role == DISPLAY else None
            if role == DISPLAY:
                value = page(row // PAGE_ROWS)[row % PAGE_ROWS, column - keys]
                return "" if np.isnan(value) else format(value, f".{table.digits}g")
            return RIGHT if role == Qt.ItemDataRole.TextAlignmentRole else None

        self.grid.fill(table.header, table.rows, cell, lambda row: str(source_rows[order[row]] + 1))


def _hint(table: ResultTable) -> Message:
    filled = message("Orange cells were filled in.") if table.filled else None
    return paragraph(message("Click a heading to sort."), filled)


def _key_text(table: ResultTable, row: int, column: int) -> str:
    key = table.keys[column][1]
    if isinstance(key, Categories):
        return shortened(key.levels[int(key.codes[row])], 200)
    return number_text(float(key[row]))

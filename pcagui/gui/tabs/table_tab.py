"""The Table tab: the data or any result, to sort, copy and export."""

from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QLocale, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QStackedLayout

from pcagui.core.basics import Indices, Progress
from pcagui.data.dataset import Dataset
from pcagui.data.row_set import Rows
from pcagui.data.settings import settings_of
from pcagui.gui.canvas.card import Sentence
from pcagui.gui.commands.exporting import Exporter
from pcagui.gui.forms.fields import CheckField, IntegerField, caption, described
from pcagui.gui.grid import Grid
from pcagui.gui.icons import icon
from pcagui.gui.panels.panel import PATIENCE_MILLISECONDS, WORKING, Paged
from pcagui.gui.state.background_result import BackgroundResult, CancelledError, PendingError
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.tabs.table_cells import Look, TableCells
from pcagui.gui.widgets import Choice, ElidedLabel, button, column, explained, holding, label, row
from pcagui.results.headings import for_reading
from pcagui.results.result_table import ResultTable, Sorting, Variables
from pcagui.results.tables import TABLES
from pcagui.study.plan import Plan
from pcagui.study.study import Study
from pcagui.study.view import View
from pcagui.text.message import Message, Text, message, tr
from pcagui.text.notes import InputError
from pcagui.text.wording import paragraph

NARROWEST_CHOICE = 150


class TablePanel(Paged):
    """Another tab can have one too, with a few of the tables, and its own start to their ids."""

    def __init__(
        self, workspace: Workspace, exporter: Exporter, names: Sequence[str] = (), id: str = ""
    ) -> None:
        super().__init__(workspace)
        self._names, self._id = list(names or TABLES), id
        self.id = f"{id}table"
        self._name = self._names[0]
        self._table: ResultTable | None = None
        self._shown: ResultTable | None = None
        """The same, in the user's language."""
        self._dataset: Dataset | None = None
        self._look = Look()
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
        explained(self.choice, tr("Table"), tr("Which table to show"), id=f"{id}table_choice")
        self._hint = ElidedLabel("quiet")
        self._remark = label(style="quiet", wrap=True)
        self._sentence = Sentence()
        self._pages = QStackedLayout()
        self.grid = Grid(f"{id}cells", tr("Cells"))
        header = self.grid.horizontalHeader()
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.sortIndicatorChanged.connect(self._sort)
        exporter.sortings.append(self._sorting_of)
        self.setLayout(column(self._make_bar(exporter), self._remark, self._pages, margin=2))
        self._remark.hide()
        self._pages.addWidget(self.grid)
        self._pages.addWidget(self._sentence)
        self.grid.user_selected.connect(self._share_selection)
        workspace.opened.connect(self._let_go)

    def _make_bar(self, exporter: Exporter) -> QHBoxLayout:
        change = self.workspace.change_view
        decimals, shaded = (settings_of(View)[name] for name in ("decimals", "shaded"))
        self._decimals = described(IntegerField(decimals, lambda n: change(decimals=n)), decimals)
        self._shaded = described(CheckField(shaded, lambda on: change(shaded=on)), shaded)
        copy = button(tr("Copy"), self.copy, id=f"{self._id}copy_cells")
        explained(copy, tr("Copy"), tr("Copy the selected cells, or all"))
        export = button(
            tr("Export…"), lambda: exporter.export(self._name), id=f"{self._id}export_table"
        )
        explained(export, tr("Export"), tr("Save the table as it is sorted, as CSV or for Excel"))
        copy.setIcon(icon("copy"))
        export.setIcon(icon("export"))
        numbers = self._shaded, label(caption(decimals)), self._decimals
        middle = holding(row(self._hint, *numbers))
        self._hint.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        bar = row(self.choice, middle, copy, export)
        bar.setStretch(0 if self._id else 1, 1)
        if self._id:  # Beside a chart there is little room, and the Table tab has these.
            middle.hide()
        self._shaded.hide()
        self.choice.setMinimumWidth(NARROWEST_CHOICE)
        return bar

    def refresh(self, study: Study, plan: Plan) -> None:
        self.choice.offer(self._names, self._name, self._title_of)
        self._decimals.show_value(plan.view.decimals)
        self._shaded.show_value(plan.view.shaded)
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
        is_another = old is None or old.header != table.header
        if table is not old:
            self._shown = for_reading(table, study.dataset)
            if is_another:
                self._indicate(table, table.usual_order)
            self._hint.setText(_hint(table))
            self._remark.setText(str(table.remark or ""))
            self._remark.setVisible(bool(table.remark))
            self._shaded.setVisible(table.shade_limit is not None)
            self._show(np.arange(table.rows))
            self._sort()
            # The margin tells a dataset's rows apart. Other rows need their names in sight.
            if is_another and table.usual_order and table.source_rows is not None:
                by = table.header.index(table.usual_order.heading)
                self.grid.scrollTo(self.grid.model().index(0, by))
        self._show_numbers(study.view)
        self._show_selection(study.view.selection)
        self._show_found(study, table, is_another)

    def _title_of(self, name: str) -> Message:
        """Beside a chart, room is short, and the page says which group the table is of."""
        kind = TABLES[name]
        return kind.submenu[1] if self._id and kind.submenu else kind.title

    def _indicate(self, table: ResultTable, sorting: Sorting | None) -> None:
        by = table.header.index(sorting.heading) if sorting else -1
        is_descending = sorting and sorting.descending
        order = Qt.SortOrder.DescendingOrder if is_descending else Qt.SortOrder.AscendingOrder
        self.grid.horizontalHeader().setSortIndicator(by, order)

    def _say(self, text: Text, retry: Callable[[], None] | None = None) -> None:
        self._patience.stop()
        self._table = self._shown = None
        self._hint.setText("")
        self._remark.hide()
        self._shaded.hide()
        self._sentence.say(str(text), retry)
        self._pages.setCurrentWidget(self._sentence)

    def _let_go(self) -> None:
        """A hidden grid would keep the table before alive."""
        if not self.isVisible():
            self._sorter.cancel()
            self._say(WORKING)
            self._dataset = None
            self.grid.empty()

    def _show_numbers(self, view: View) -> None:
        self._look.shaded = view.shaded
        if view.decimals != self._look.decimals:
            self._look.decimals = view.decimals
            self.grid.fit_columns()
        self.grid.viewport().update()

    def _show_found(self, study: Study, table: ResultTable, is_another_table: bool) -> None:
        """The first of the variables is scrolled to."""
        wanted = study.view.found_columns
        names = table.value_names if table.variables is Variables.IN_COLUMNS else study.fit.names
        found = frozenset(
            place for place, name in enumerate(names if wanted else ()) if name in wanted
        )
        is_news = is_another_table or found != self._look.found
        self._look.found = found
        if not (found and is_news):
            return
        row, column = max(0, self.grid.rowAt(0)), max(0, self.grid.columnAt(0))
        if table.variables is Variables.IN_ROWS:
            row = int(np.argmax(np.isin(self._order, list(found))))
        elif table.variables is Variables.IN_COLUMNS:
            column = len(table.keys) + min(found)
        self.grid.scrollTo(self.grid.model().index(row, column))

    def _show_selection(self, selection: Rows) -> None:
        """One made elsewhere replaces the grid's own, and is scrolled to."""
        if selection == self._look.selection:
            return
        self._look.selection = selection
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
            self._look.selection = Rows.of(table.source_rows[rows])
            self.workspace.select(self._look.selection)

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

    @property
    def page(self) -> str:
        return self._name

    def show_page(self, page: str) -> None:
        if page != self._name and page in self._names:
            self._name = page
            self._result.forget()
            self.grid.horizontalScrollBar().setValue(0)
            self.sync()

    def _choose(self, name: str) -> None:
        self.show_page(name)
        if TABLES[name].on_demand:
            self.workspace.ask_for(name)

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
        assert self._shown is not None
        self._order = order
        cells = TableCells(self._shown, order, self._look)
        self.grid.fill(self._shown.header, self._shown.rows, cells.cell, cells.row_title)

    def _sorting_of(self, name: str) -> Sorting | None:
        header, table = self.grid.horizontalHeader(), self._table
        by = header.sortIndicatorSection()
        if self.isVisible() and name == self._name and table and 0 <= by < len(table.header):
            descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
            return Sorting(table.header[by], descending)
        return None


def _hint(table: ResultTable) -> Message:
    filled = message("Orange cells were filled in.") if table.filled else None
    return paragraph(message("Click a heading to sort."), filled)

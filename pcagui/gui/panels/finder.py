"""The corner of the tab bar: what a drag does, and the box that finds rows and variables."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QButtonGroup, QLineEdit, QToolButton, QWidget

from pcagui.core.basics import Progress
from pcagui.data.row_set import Rows
from pcagui.data.search import search_columns, search_rows
from pcagui.gui.icons import icon
from pcagui.gui.state.workspace import Tool, Workspace
from pcagui.gui.widgets import explained, row
from pcagui.text.message import Message, Text, message, plural, tr
from pcagui.text.wording import named, sentences

MOST_MARKED = 36
BOX_IN_CHARACTERS = 14
TOOL_WORDS = {
    Tool.BOX: (
        message("Box"),
        message("Box: a drag selects the rows in a box. Shift adds to the selection."),
    ),
    Tool.LASSO: (
        message("Lasso"),
        message("Lasso: a drag selects the rows that you draw round. Shift adds to the selection."),
    ),
    Tool.PAN: (
        message("Pan"),
        message("Pan: a drag moves the plot. The right button always does."),
    ),
}


class Finder(QWidget):
    def __init__(self, workspace: Workspace, announce: Callable[[Text], None]) -> None:
        super().__init__()
        self._workspace = workspace
        self._announce = announce
        self._worker = workspace.new_worker()
        self.search = QLineEdit(placeholderText=tr("Find"), clearButtonEnabled=True)
        tip = message("Select rows by name, label or number, and mark variables by name (Ctrl+F)")
        explained(self.search, tr("Find"), tip, id="find_rows")
        self.search.textEdited.connect(self._find)
        self.search.returnPressed.connect(self._find)
        workspace.opened.connect(self.search.clear)
        layout = row(spacing=2)
        tools = QButtonGroup(self)
        for tool, (title, tip) in TOOL_WORDS.items():
            choice = explained(QToolButton(autoRaise=True), title, tip, id=f"tool_{tool}")
            choice.setIcon(icon(tool))
            choice.setCheckable(True)
            choice.setChecked(tool is workspace.tool)
            choice.clicked.connect(partial(self._choose, tool))
            tools.addButton(choice)
            layout.addWidget(choice)
        layout.addWidget(self.search)
        self.setLayout(layout)
        self._fit_to_font()

    def clear(self) -> None:
        """Select no row, and mark no variable."""
        self._worker.cancel()
        self.search.clear()
        self._announce("")
        self._workspace.change_view(selection=Rows(), row=None, found_columns=frozenset())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit_to_font()

    def _fit_to_font(self) -> None:
        self.search.setFixedWidth(BOX_IN_CHARACTERS * self.fontMetrics().horizontalAdvance("0"))

    def _choose(self, tool: Tool) -> None:
        self._workspace.tool = tool

    def _find(self) -> None:
        if not (study := self._workspace.study):
            return
        query, style = self.search.text().strip(), study.plan.style

        def search(progress: Progress) -> tuple[Rows, list[str]]:
            rows = search_rows(study.dataset, query)
            # Whoever asks for row 3 does not mean every column with a 3 in its name.
            whole = query.isdecimal() and bool(rows)
            return rows, search_columns(study.dataset, query, style.shown, whole=whole)

        def show(found: tuple[Rows, list[str]]) -> None:
            rows, columns = found
            if (now := self._workspace.study) and now.dataset is study.dataset:
                self._mark(rows, columns[:MOST_MARKED])
                self._announce(_news(rows, list(map(style.shown, columns))) if query else "")

        self._worker.start(search, show)

    def _mark(self, rows: Rows, columns: Sequence[str]) -> None:
        alone = int(rows.indices[0]) if len(rows) == 1 else None
        self._workspace.gesture = self  # Each letter typed is not a step of its own.
        self._workspace.change_view(selection=rows, row=alone, found_columns=frozenset(columns))
        self._workspace.gesture = None


def _news(rows: Rows, columns: Sequence[str]) -> Message:
    of_rows = plural("Found {count:,} row.", "Found {count:,} rows.", len(rows))
    if len(columns) > MOST_MARKED:
        of_columns = message(
            "Found {count:,} variables, and marked the first {most}.",
            count=len(columns),
            most=MOST_MARKED,
        )
    else:
        of_columns = plural(
            "Found the variable {names}.",
            "Found the variables {names}.",
            len(columns),
            names=named(columns, most=3),
        )
    news = sentences(of_rows if rows else None, of_columns if columns else None)
    return news or message("No row or variable matches.")

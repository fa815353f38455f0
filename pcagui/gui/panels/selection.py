"""Find and select rows, and act on the selection."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QInputDialog, QLineEdit, QToolButton, QWidget

from pcagui.data.row_set import Rows
from pcagui.data.search import search_rows
from pcagui.gui.icons import icon
from pcagui.gui.panels.panel import Panel
from pcagui.gui.state.workspace import Tool, Workspace
from pcagui.gui.widgets import STRETCH, ElidedLabel, button, column, explained, holding, row
from pcagui.study.plan import Plan
from pcagui.study.study import Study
from pcagui.text.message import Text, message, plural, tr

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
    """The search box, and the choice of what a drag does."""

    def __init__(self, workspace: Workspace, announce: Callable[[Text], None]) -> None:
        super().__init__()
        self._workspace = workspace
        self._announce = announce
        self._worker = workspace.new_worker()
        self.search = QLineEdit(placeholderText=tr("Find rows"), clearButtonEnabled=True)
        self.search.setFixedWidth(16 * self.fontMetrics().horizontalAdvance("0"))
        tip = message("Select rows by name, label or number (Ctrl+F)")
        explained(self.search, tr("Find rows"), tip, id="find_rows")
        self.search.textEdited.connect(self._find)
        self.search.returnPressed.connect(self._find)
        workspace.opened.connect(self.search.clear)
        layout = row()
        tools = QButtonGroup(self)
        layout.setSpacing(2)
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

    def _choose(self, tool: Tool) -> None:
        self._workspace.tool = tool

    def _find(self) -> None:
        if not (study := self._workspace.study):
            return
        query = self.search.text()

        def found(rows: Rows) -> None:
            if (now := self._workspace.study) and now.dataset is study.dataset:
                self._workspace.gesture = self  # Each letter typed is not a step of its own.
                self._workspace.select(rows)
                self._workspace.gesture = None
                self._announce(message("No row matches.") if query.strip() and not rows else "")

        self._worker.start(lambda progress: search_rows(study.dataset, query), found)


class SelectionPanel(Panel):
    """It takes room only while rows are selected, excluded or new."""

    def __init__(self, workspace: Workspace, export: Callable[[], None]) -> None:
        super().__init__(workspace)
        self._selected, self._excluded, self._new = (ElidedLabel() for _ in range(3))
        tip = tr("Fit again without these rows. They stay in the plots, hollow.")
        self.exclude = button(tr("Exclude"), self.toggle_excluded, id="exclude")
        explained(self.exclude, tr("Exclude or restore"), tip)
        name = button(tr("Name…"), self.name_group, id="name_group")
        explained(name, tr("Name"), tr("Name these rows as a group"))
        save = button(tr("Export…"), export, id="export_selection")
        explained(save, tr("Export the selection"), tr("Save them as CSV"))
        for each in self.exclude, name, save:
            each.setMinimumWidth(50)
        clear = button(tr("Clear"), lambda: workspace.select(Rows()), "link", id="select_nothing")
        restore = button(tr("Restore all"), self.restore_all, "link", id="restore_all")
        remove = button(tr("Remove"), self.remove_new_rows, "link", id="remove_new_rows")
        self._selected_part = holding(
            column(row(self._selected, STRETCH, clear), row(self.exclude, name, save))
        )
        self._excluded_part = holding(row(self._excluded, STRETCH, restore))
        self._new_part = holding(row(self._new, STRETCH, remove))
        self.setLayout(column(self._selected_part, self._excluded_part, self._new_part))

    def refresh(self, study: Study, plan: Plan) -> None:
        count = len(plan.view.selection)
        self._selected.setText(plural("{count:,} row selected", "{count:,} rows selected", count))
        self._selected_part.setVisible(count > 0)

        excluded = plan.recipe.excluded
        count = len(excluded)
        self._excluded.setText(plural("{count:,} row excluded", "{count:,} rows excluded", count))
        self._excluded_part.setVisible(count > 0)

        count = len(plan.dataset) - plan.dataset.own_rows
        self._new.setText(plural("{count:,} new row", "{count:,} new rows", count))
        self._new_part.setVisible(count > 0)

        own = _own_selected(plan)
        self.exclude.setEnabled(bool(own))
        self.exclude.setText(tr("Restore") if _would_restore(own, excluded) else tr("Exclude"))

    def toggle_excluded(self) -> None:
        if plan := self.workspace.plan:
            rows = _own_selected(plan)
            excluded = plan.recipe.excluded
            restoring = _would_restore(rows, excluded)
            self.workspace.request(
                plan.excluding(excluded - rows if restoring else excluded | rows)
            )

    def restore_all(self) -> None:
        self.workspace.change_recipe(excluded=Rows())

    def remove_new_rows(self) -> None:
        if plan := self.workspace.plan:
            self.workspace.request(plan.with_new_rows(None, None))

    def name_group(self) -> None:
        def name(text: str) -> None:
            if (plan := self.workspace.plan) and plan.view.selection and text.strip():
                self.workspace.request(plan.with_group(text.strip()))

        dialog = QInputDialog(self)
        dialog.setWindowTitle(tr("Name a group"))
        dialog.setLabelText(tr("A name for the selected rows:"))
        dialog.setOkButtonText(tr("OK"))
        dialog.setCancelButtonText(tr("Cancel"))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.textValueSelected.connect(name)
        dialog.open()


def _own_selected(plan: Plan) -> Rows:
    """New rows are no part of the fit, and so cannot be excluded from it."""
    return plan.view.selection.below(plan.dataset.own_rows)


def _would_restore(rows: Rows, excluded: Rows) -> bool:
    """Whether they are all excluded. The lengths spare a large selection the subtraction."""
    return 0 < len(rows) <= len(excluded) and not rows - excluded

"""Act on the selection."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog

from pcagui.data.row_set import Rows
from pcagui.gui.panels.panel import Panel
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.widgets import STRETCH, ElidedLabel, button, column, explained, holding, row
from pcagui.study.plan import Plan
from pcagui.study.study import Study
from pcagui.text.message import plural, tr


class SelectionPanel(Panel):
    """It takes room only while rows are selected, excluded or new, or variables are marked."""

    def __init__(self, workspace: Workspace, export: Callable[[], None]) -> None:
        super().__init__(workspace)
        self._selected, self._excluded, self._new, self._found = (ElidedLabel() for _ in range(4))
        tip = tr("Fit again without these rows. They stay in the plots, hollow.")
        self.exclude = button(tr("Exclude"), self.toggle_excluded, id="exclude")
        explained(self.exclude, tr("Exclude or restore"), tip)
        name = button(tr("Name…"), self.name_group, id="name_group")
        explained(name, tr("Name"), tr("Name these rows as a group"))
        save = button(tr("Export…"), export, id="export_selection")
        explained(save, tr("Export the selection"), tr("Save them as CSV or for Excel"))
        for each in self.exclude, name, save:
            each.setMinimumWidth(50)
        clear = button(tr("Clear"), lambda: workspace.select(Rows()), "link", id="select_nothing")
        restore = button(tr("Restore all"), self.restore_all, "link", id="restore_all")
        remove = button(tr("Remove"), self.remove_new_rows, "link", id="remove_new_rows")
        unmark = button(tr("Clear"), self._unmark, "link", id="unmark_variables")
        self._selected_part = holding(
            column(row(self._selected, STRETCH, clear), row(self.exclude, name, save))
        )
        self._excluded_part = holding(row(self._excluded, STRETCH, restore))
        self._new_part = holding(row(self._new, STRETCH, remove))
        self._found_part = holding(row(self._found, STRETCH, unmark))
        parts = self._found_part, self._selected_part, self._excluded_part, self._new_part
        self.setLayout(column(*parts))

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

        count = len(plan.view.found_columns)
        self._found.setText(plural("{count} variable marked", "{count} variables marked", count))
        self._found_part.setVisible(count > 0)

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

    def toggle_names(self) -> None:
        """If the selected rows all have their names on show already, they lose them."""
        if plan := self.workspace.plan:
            named, selection = plan.view.named_rows, plan.view.selection
            changed = named | selection if selection - named else named - selection
            self.workspace.change_view(named_rows=changed)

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

    def _unmark(self) -> None:
        self.workspace.change_view(found_columns=frozenset())


def _own_selected(plan: Plan) -> Rows:
    """New rows are no part of the fit, and so cannot be excluded from it."""
    return plan.view.selection.below(plan.dataset.own_rows)


def _would_restore(rows: Rows, excluded: Rows) -> bool:
    """Whether they are all excluded. The lengths spare a large selection the subtraction."""
    return 0 < len(rows) <= len(excluded) and not rows - excluded

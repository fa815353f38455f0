"""The Columns dialog."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from pcagui.data.dataset import Dataset
from pcagui.gui.forms.column_figures import measure_columns
from pcagui.gui.forms.roles_editor import RolesEditor
from pcagui.gui.state.worker import Worker
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.widgets import STRETCH, button, column, label, row
from pcagui.text.message import tr


class RolesDialog(QDialog):
    """Each change takes effect at once, in the plots behind it."""

    def __init__(self, parent: QWidget, workspace: Workspace, worker: Worker) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Columns"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._workspace, self._worker = workspace, worker
        self.finished.connect(worker.cancel)
        self.destroyed.connect(worker.cancel)  # It may follow a change after it has closed.
        self.editor = RolesEditor(with_figures=True)
        self.editor.chosen.connect(workspace.change_roles)
        hint = label(
            tr("Select columns, then choose their role. Click a heading to sort."), "quiet"
        )
        close = button(tr("Close"), self.close, id="close")
        self.setLayout(column(self.editor, row(hint, STRETCH, close), margin=10))
        self.resize(100 * self.fontMetrics().horizontalAdvance("0"), 480)
        self._shown: Dataset | None = None
        workspace.changed.connect(self._sync)
        self._sync()

    def _sync(self) -> None:
        if (plan := self._workspace.plan) and plan.dataset is not self._shown:
            is_measured = self._shown is not None and self._shown.numbers is plan.dataset.numbers
            self._shown = plan.dataset
            self.editor.show_columns(plan.dataset)
            if not is_measured:
                self.editor.show_figures(None)
                self._worker.start(partial(measure_columns, plan.dataset), self.editor.show_figures)

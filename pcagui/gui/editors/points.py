"""Change how the rows are drawn."""

from PySide6.QtWidgets import QWidget

from pcagui.data.settings import Section
from pcagui.gui.editors.editor import Editor, PlainChart
from pcagui.gui.forms.declared import DeclaredRows
from pcagui.gui.state.workspace import Workspace
from pcagui.study.plan import Plan
from pcagui.text.message import tr


class PointsEditor(Editor):
    def __init__(self, parent: QWidget, workspace: Workspace, chart: PlainChart) -> None:
        super().__init__(parent, workspace, chart, tr("Points"))
        self._rows = DeclaredRows(self.form, workspace)
        self._rows.add("style", "point_size")
        self._rows.add("style", "opacity")
        self._rows.add_section(Section.POINTS)

    def show_plan(self, plan: Plan) -> None:
        self._rows.show_plan(plan)

    def reset(self) -> None:
        self._rows.reset()

"""What every editor does: each change shows at once in the plots behind it, and can be undone."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QLayout, QLineEdit, QScrollArea, QWidget

from pcagui.charts.marks.chart import Chart
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.widgets import STRETCH, button, column, explained, form, holding, label, row
from pcagui.study.plan import Plan
from pcagui.study.style import Style
from pcagui.text.message import Text, tr

PlainChart = Callable[[], Chart | None]
"""The chart on show, before the user's own texts and ranges."""
FIELD_CHARACTERS = 36
MOST_LINES = 22


class Editor(QDialog):
    def __init__(
        self, parent: QWidget, workspace: Workspace, chart: PlainChart, title: Text
    ) -> None:
        super().__init__(parent)
        self.setObjectName("editor")
        self.setWindowTitle(str(title))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.workspace = workspace
        self._chart = chart
        self.form = form()
        self.problem = label(style="problem", wrap=True)
        self.problem.hide()
        reset = button(tr("Reset"), self.reset, id="reset")
        explained(reset, tr("Reset"), tr("Go back to what the program chooses"))
        close = button(tr("Close"), self.close, id="close")
        self.setLayout(column(self.form, self.problem, row(reset, STRETCH, close), margin=10))
        workspace.changed.connect(self.sync)
        self._document = workspace.document

    @property
    def chart(self) -> Chart:
        chart = self._chart()
        assert chart is not None
        return chart

    @property
    def look(self) -> Style:
        assert self.workspace.plan is not None
        return self.workspace.plan.style

    def show_plan(self, plan: Plan) -> None:
        raise NotImplementedError

    def reset(self) -> None:
        raise NotImplementedError

    def focus_on(self, name: str) -> None:
        """Editors of several names put the cursor on the one that was pointed at."""

    def sync(self) -> None:
        self.problem.hide()
        if self._chart() is None or self.workspace.document is not self._document:
            self.close()
        elif self.workspace.plan:
            self.show_plan(self.workspace.plan)

    def refuse(self, problem: Text) -> None:
        self.problem.setText(str(problem))
        self.problem.setVisible(bool(problem))

    def restyle(self, **changes: Any) -> None:
        self.workspace.change("style", **changes)

    def text_field(self, id: str, name: Text, on_edit: Callable[[str], None]) -> QLineEdit:
        """All that is typed into it in one go is one step to undo."""
        field = explained(QLineEdit(), name, "", id=id)
        field.setMinimumWidth(FIELD_CHARACTERS * self.fontMetrics().averageCharWidth())

        def edit(text: str) -> None:
            self.workspace.gesture = field
            on_edit(text)
            self.workspace.gesture = None

        field.textEdited.connect(edit)
        return field

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self.problem.isHidden():
            self.close()


def scrolling(layout: QLayout) -> QScrollArea:
    """As tall as its rows, up to a point."""
    content = holding(layout)
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QScrollArea.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    wanted = content.sizeHint()
    area.setMinimumWidth(wanted.width() + area.verticalScrollBar().sizeHint().width())
    area.setMinimumHeight(min(wanted.height(), MOST_LINES * area.fontMetrics().height()))
    return area


def show_text(field: QLineEdit, text: Text) -> None:
    """The cursor stays where it is if the text does."""
    if field.text() != str(text):
        field.setText(str(text))
        field.setCursorPosition(0)

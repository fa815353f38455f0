"""The two kinds of panel: one that follows the workspace, and one that shows a chart of it."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QWidget

from pcagui.charts.marks.chart import Chart
from pcagui.gui.canvas.card import ChartCard
from pcagui.gui.state.background_result import BackgroundResult, CancelledError, PendingError
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.theme import Theme
from pcagui.gui.widgets import column
from pcagui.study.plan import Plan
from pcagui.study.study import Study
from pcagui.text.notes import InputError

PATIENCE_MILLISECONDS = 250
"""How long an old chart may stand while its successor is worked out."""
WORKING = "Working it out…"


class Panel(QFrame):
    """It refreshes when the workspace changes, and does no work while it is hidden."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        workspace.changed.connect(self.sync)

    def refresh(self, study: Study, plan: Plan) -> None:
        """Show `study` in plots, and `plan` in controls."""
        raise NotImplementedError

    def sync(self) -> None:
        if self.workspace.study and self.workspace.plan and self.isVisible():
            self.refresh(self.workspace.study, self.workspace.plan)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.sync()


class Deferred(QWidget):
    """A tab that is built when it is first shown, which keeps the launch short."""

    def __init__(self, build: Callable[[], QWidget]) -> None:
        super().__init__()
        self._build, self._layout = build, column()
        self.setLayout(self._layout)

    def showEvent(self, event: QShowEvent) -> None:
        if self._layout.isEmpty():
            content = self._build()
            self._layout.addWidget(content)
            content.resize(self.size())
            content.show()
        super().showEvent(event)


class ChartPanel(Panel):
    def __init__(
        self,
        workspace: Workspace,
        theme: Theme,
        name: str,
        title: str = "",
        *,
        zoomable: bool = True,
        question: BackgroundResult[Any] | None = None,
    ) -> None:
        super().__init__(workspace)
        self.theme, self._question = theme, question
        self._drawn_for: object = None
        self.card = ChartCard(name, title, zoomable=zoomable)
        self.view, self.header = self.card.view, self.card.header
        self.setLayout(column(self.card))
        self._patience = QTimer(self, singleShot=True, interval=PATIENCE_MILLISECONDS)
        self._patience.timeout.connect(lambda: self.card.show_sentence(WORKING))
        theme.changed.connect(self.sync)
        workspace.fitted.connect(self._let_go)
        self.view.held.connect(self._on_held)
        if question:
            question.changed.connect(self._redraw)

    @property
    def is_current(self) -> bool:
        """Whether the chart on show is of the present study."""
        return self._drawn_for is not None

    def depends_on(self, study: Study) -> object:
        """What, besides the fit and the cut, the chart is made from."""
        return study.view

    def count_that_shows(self, study: Study) -> int:
        """The number of kept components, as far as the chart can tell it."""
        return study.analysis.count

    def chart(self, study: Study) -> Chart:
        """An InputError is shown in its place."""
        raise NotImplementedError

    def show_controls(self, study: Study, plan: Plan) -> None:
        """Panels with controls override this."""

    def refresh(self, study: Study, plan: Plan) -> None:
        self.show_controls(study, plan)
        palette, cut = self.theme.palette, study.plan.cut
        # A drag that has not yet changed the count redraws only the line.
        kept = self.count_that_shows(study), cut.flips, cut.whiten
        inputs = study.fit, kept, self.depends_on(study), palette
        if inputs == self._drawn_for:
            return
        self._drawn_for = inputs
        try:
            self.card.show_chart(self.chart(study), palette)
        except PendingError:
            self._drawn_for = None
            if self.view.chart is None:
                self.card.show_sentence(WORKING)
            elif not self._patience.isActive():
                self._patience.start()
            return
        except InputError as error:
            retry = self._question if isinstance(error, CancelledError) else None
            self.card.show_sentence(str(error), retry.retry if retry else None)
        self._patience.stop()

    def _let_go(self) -> None:
        """A hidden chart would keep the old data alive."""
        if not self.isVisible():
            self._drawn_for = None
            self.view.clear()

    def _on_held(self, held: bool) -> None:
        self.workspace.gesture = object() if held else None

    def _redraw(self) -> None:
        self._drawn_for = None
        self.sync()

"""The two kinds of panel: one that follows the workspace, and one that shows a chart of it."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QWidget

from pcagui.charts.catalogue import CHARTS
from pcagui.charts.marks.chart import Chart
from pcagui.charts.marks.gliding import MOST_GLIDING
from pcagui.charts.styling import styled
from pcagui.core.basics import silent
from pcagui.gui.canvas.card import ChartCard
from pcagui.gui.editors.card_editing import CardEditing
from pcagui.gui.panels.card_controls import CardControls
from pcagui.gui.state.background_result import BackgroundResult, CancelledError, PendingError
from pcagui.gui.state.workspace import FocusedStudy, Workspace
from pcagui.gui.theme import Theme
from pcagui.gui.widgets import column
from pcagui.study.cache import Cache
from pcagui.study.plan import Plan
from pcagui.study.reads import real
from pcagui.study.study import Study
from pcagui.text.message import Text, message
from pcagui.text.notes import InputError

PATIENCE_MILLISECONDS = 250
"""How long an old chart may stand while its successor is worked out."""
WORKING = message("Working it out…")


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


class Paged(Panel):
    """It shows one of several pages, and a step of a tour remembers which."""

    id: str
    """Unlike that of any other in its tab."""

    @property
    def page(self) -> str:
        raise NotImplementedError

    def show_page(self, page: str) -> None:
        """One that it does not have is ignored."""
        raise NotImplementedError


class Deferred(QWidget):
    """A tab that is built when it is first shown, which keeps the launch short."""

    def __init__(self, build: Callable[[], QWidget]) -> None:
        super().__init__()
        self._build = build
        self._layout = column()
        self.setLayout(self._layout)

    def showEvent(self, event: QShowEvent) -> None:
        if self._layout.isEmpty():
            content = self._build()
            self._layout.addWidget(content)
            content.resize(self.size())
            content.show()
        super().showEvent(event)


class ChartPanel(Panel):
    """Shows the chart that has this id in CHARTS, unless a subclass makes its own.

    It is drawn again only when something that `chart` read of the study has changed.
    """

    def __init__(
        self,
        workspace: Workspace,
        theme: Theme,
        id: str,
        title: Text = "",
        *,
        zoomable: bool = True,
        background: BackgroundResult[Any] | None = None,
    ) -> None:
        super().__init__(workspace)
        self.theme = theme
        self._kind = CHARTS.get(id)
        if self._kind:
            title = title or self._kind.title
            if self._kind.slow and background is None:
                background = BackgroundResult(workspace, self._kind.make)
        self._background = background
        self._drawing: Cache[None] = Cache()
        self.card = ChartCard(f"{id}_view", str(title), zoomable=zoomable)
        self.view = self.card.view
        self.controls = CardControls(self.card, title)
        self.editing = CardEditing(self.card, workspace)
        self._drawn_for: Plan | None = None
        self.setLayout(column(self.card))
        self._patience = QTimer(self, singleShot=True, interval=PATIENCE_MILLISECONDS)
        self._patience.timeout.connect(lambda: self._say(WORKING))
        theme.changed.connect(self.sync)
        workspace.fitted.connect(self._let_go)
        workspace.hovered.connect(self._on_hovered)
        self.view.held.connect(self._on_held)
        if background:
            background.changed.connect(self._redraw)

    @property
    def is_current(self) -> bool:
        """Whether the chart on show is of the present study."""
        return not self._drawing.is_empty

    def chart(self, study: FocusedStudy) -> Chart:
        """An InputError is shown in its place."""
        assert self._kind is not None
        if self._background is None:
            return self._kind.make(study, silent)
        chart: Chart = self._background.answer(study)
        return chart

    def show_controls(self, study: Study, plan: Plan) -> None:
        """Panels with controls override this."""

    def refresh(self, study: Study, plan: Plan) -> None:
        self.show_controls(study, plan)
        self._draw_if_stale(study)
        if self.is_current and self.view.chart:  # Also if the change left this chart as it was.
            self._drawn_for = study.plan

    def _draw_if_stale(self, study: Study) -> None:
        focused = FocusedStudy(study.plan, study.fit, study.source, focus=self.workspace.focus)
        try:
            self._drawing.get(
                focused,
                self._draw,
                (self.theme.palette, self.theme.text_scale, self.theme.lecture_scale),
            )
        except PendingError:
            self._drawing.clear()
            if self.view.chart is None:
                self._say(WORKING)
            elif not self._patience.isActive():
                self._patience.start()

    def _draw(self, study: FocusedStudy) -> None:
        try:
            chart, style = self.chart(study), study.plan.style
            self.editing.chart = chart
            glide = self._should_glide(real(study).plan)
            self.card.show_chart(
                styled(chart, study.plan),
                self.theme.palette,
                style,
                glide=glide,
                boldness=self.theme.lecture_scale,
            )
        except InputError as error:
            can_retry = self._background if isinstance(error, CancelledError) else None
            self._say(error.message, can_retry.retry if can_retry else None)
        self._patience.stop()

    def _say(self, text: Text, retry: Callable[[], None] | None = None) -> None:
        self._drawn_for = None
        self.editing.forget_chart()
        self.card.show_sentence(text, retry)

    def _should_glide(self, plan: Plan) -> bool:
        """Whether the same rows have moved, by a change of count, sign, scale or component."""
        old, self._drawn_for = self._drawn_for, plan
        if old is None or not self.theme.motion or old.dataset is not plan.dataset:
            return False
        return len(plan.dataset) <= MOST_GLIDING and _placing(old) != _placing(plan)

    def _on_hovered(self) -> None:
        if self.workspace.study and self.isVisible():
            self._draw_if_stale(self.workspace.study)

    def _let_go(self) -> None:
        """A hidden chart would keep the old data alive."""
        if not self.isVisible():
            self._drawing.clear()
            self.view.clear()
            self._drawn_for = None
            self.editing.forget_chart()

    def _on_held(self, held: bool) -> None:
        self.workspace.gesture = object() if held else None

    def _redraw(self) -> None:
        self._drawing.clear()
        self.sync()


def _placing(plan: Plan) -> object:
    return plan.recipe, plan.cut, plan.view.components, plan.view.columns

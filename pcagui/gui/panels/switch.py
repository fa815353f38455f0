"""Several pages in one tab, with a row of buttons that choose between them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QStackedLayout, QToolButton, QWidget

from pcagui.gui.panels.panel import Deferred, Paged
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.widgets import STRETCH, column, explained, row
from pcagui.study.plan import Plan
from pcagui.study.study import Study
from pcagui.text.message import Text, message, tr


@dataclass(frozen=True)
class Page:
    id: str
    title: Text
    tip: Text
    build: Callable[[], QWidget]
    """Called when the page is first shown."""
    results: tuple[str, ...] = ()
    """The tables that the first click on it puts into the report."""
    controls: QWidget | None = None
    """They stand beside the buttons while it is shown."""


class Switch(Paged):
    turned = Signal(str)
    """With the page's id."""

    def __init__(self, workspace: Workspace, pages: Sequence[Page], *at_right: QWidget) -> None:
        super().__init__(workspace)
        self.id = pages[0].id
        self._pages, self._page = {page.id: page for page in pages}, pages[0]
        self._visited: set[str] = set()
        self._stack, group = QStackedLayout(), QButtonGroup(self)
        self._buttons: dict[str, QToolButton] = {}
        for page in pages:
            choice = self._buttons[page.id] = exclusive_button(group, page.title, page.tip, page.id)
            choice.setChecked(page is self._page)
            choice.clicked.connect(partial(self._turn_to, page))
        self._reported = QCheckBox(tr("In the report"))
        tip = message("Also in the workbook, the methods paragraph and the copied script")
        explained(self._reported, tr("In the report"), tip, id=f"{pages[0].id}_reported")
        self._reported.clicked.connect(self._report)
        controls = [page.controls for page in pages if page.controls]
        buttons = row(*group.buttons(), spacing=2)
        bar = row(buttons, *controls, STRETCH, self._reported, *at_right, spacing=16)
        bar.addStrut(max((each.sizeHint().height() for each in controls), default=0))
        layout = column(bar, self._stack, spacing=3)
        layout.setContentsMargins(0, 3, 0, 0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        for page in pages:
            self._stack.addWidget(Deferred(page.build))
        self._show_controls()
        workspace.opened.connect(self._visited.clear)

    def refresh(self, study: Study, plan: Plan) -> None:
        self._reported.setChecked(not plan.view.asked_for.isdisjoint(self._page.results))

    @property
    def page(self) -> str:
        return self._page.id

    def show_page(self, page: str) -> None:
        if page in self._pages:
            self._page = self._pages[page]
            self._buttons[page].setChecked(True)
            self._show_controls()
            self._stack.setCurrentIndex(list(self._pages).index(page))
            self.sync()
            self.turned.emit(page)

    def _turn_to(self, page: Page) -> None:
        if page.results and page.id not in self._visited:  # What was taken out stays out.
            self._visited.add(page.id)
            self.workspace.ask_for(*page.results)
        self.show_page(page.id)

    def _show_controls(self) -> None:
        self._reported.setVisible(bool(self._page.results))
        for page in self._pages.values():
            if page.controls:
                page.controls.setVisible(page is self._page)

    def _report(self, is_wanted: bool) -> None:
        if is_wanted:
            self.workspace.ask_for(*self._page.results)
        elif plan := self.workspace.plan:
            self.workspace.change_view(asked_for=plan.view.asked_for - set(self._page.results))


def exclusive_button(group: QButtonGroup, title: Text, tip: Text, id: str) -> QToolButton:
    button = explained(QToolButton(autoRaise=True), title, tip, id=id)
    button.setText(str(title))
    button.setCheckable(True)
    group.addButton(button)
    return button

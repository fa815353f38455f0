"""The switch between the pages of the Variables tab, and the choice of rotation."""

from enum import StrEnum
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QToolButton

from pcagui.gui.panels.panel import Panel
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.widgets import STRETCH, explained, holding, label, row
from pcagui.results.factors.tables import ADEQUACY, RANKING, ROTATION
from pcagui.study.cut import ROTATIONS, Rotation
from pcagui.study.plan import Plan
from pcagui.study.study import Study
from pcagui.text.message import Text, message, tr


class Page(StrEnum):
    PLOTS = "plots"
    ADEQUACY = "adequacy"
    ROTATION = "rotation"
    RANKING = "ranking"


PAGES = {
    Page.PLOTS: (message("Plots"), message("The biplot, the correlation circle and the loadings")),
    Page.ADEQUACY: (ADEQUACY, message("Do the columns correlate enough to be summed up?")),
    Page.ROTATION: (
        ROTATION,
        message("Turn the kept components until each goes with a few variables"),
    ),
    Page.RANKING: (RANKING, message("Rank the rows by one score, made from the kept components")),
}
METHOD_TIPS = {
    None: message("Leave the components as they are"),
    Rotation.VARIMAX: message("The rotated components stay uncorrelated"),
    Rotation.OBLIMIN: message("The rotated components may correlate, as traits often do"),
    Rotation.PROMAX: message("Sharpen varimax, by letting the components correlate"),
}
RESULTS = {Page.ADEQUACY: ("adequacy", "communalities"), Page.RANKING: ("composite",)}
"""What a click on a page asks for. A rotation's tables follow from the choice of a method."""


class PageBar(Panel):
    turned = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._page = Page.PLOTS
        self._visited: set[Page] = set()
        pages, methods = QButtonGroup(self), QButtonGroup(self)
        for page, (title, tip) in PAGES.items():
            switch = _switch(pages, title, tip, f"{page}_page")
            switch.setChecked(page is self._page)
            switch.clicked.connect(partial(self._turn_to, page))
        self._methods = {}
        for method, tip in METHOD_TIPS.items():
            name = ROTATIONS[method] if method else message("None")
            self._methods[method] = _switch(methods, name, tip, f"rotate_{method or 'none'}")
            self._methods[method].clicked.connect(partial(self._rotate, method))
        self._rotation = holding(row(label(tr("Rotate"), "quiet"), *methods.buttons(), spacing=4))
        self._reported = QCheckBox(tr("In the report"))
        tip = message("Also in the workbook, the methods paragraph and the copied script")
        explained(self._reported, tr("In the report"), tip, id="factors_reported")
        self._reported.clicked.connect(self._report)
        switches = row(*pages.buttons(), spacing=4)
        self.setLayout(row(switches, STRETCH, self._reported, self._rotation, spacing=16))
        self.setContentsMargins(2, 4, 2, 0)
        workspace.opened.connect(self._visited.clear)

    def refresh(self, study: Study, plan: Plan) -> None:
        self._methods[plan.cut.rotation].setChecked(True)
        has_effect = self._page in (Page.ROTATION, Page.RANKING)
        self._rotation.setVisible(has_effect or plan.cut.rotation is not None)
        results = RESULTS.get(self._page, ())
        self._reported.setVisible(bool(results))
        self._reported.setChecked(not plan.view.asked_for.isdisjoint(results))

    def _turn_to(self, page: Page) -> None:
        self._page = page
        if page in RESULTS and page not in self._visited:  # What was taken out stays out.
            self._visited.add(page)
            self._report(True)
        self.sync()
        self.turned.emit(page)

    def _rotate(self, method: Rotation | None) -> None:
        self.workspace.change_cut(rotation=method)

    def _report(self, is_wanted: bool) -> None:
        if is_wanted:
            self.workspace.ask_for(*RESULTS[self._page])
        elif plan := self.workspace.plan:
            self.workspace.change_view(asked_for=plan.view.asked_for - set(RESULTS[self._page]))


def _switch(group: QButtonGroup, title: Text, tip: Text, id: str) -> QToolButton:
    switch = explained(QToolButton(autoRaise=True), title, tip, id=id)
    switch.setText(str(title))
    switch.setCheckable(True)
    group.addButton(switch)
    return switch

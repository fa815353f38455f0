"""The How many? tab: four rules, and what the reduction costs a classifier."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QMargins, QSize, Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from pcagui.charts.marks.chart import Chart
from pcagui.charts.plots.retention import accuracy_chart, rules_chart, time_chart, validation_chart
from pcagui.data.dataset import Role
from pcagui.data.settings import settings_of
from pcagui.gui.forms.fields import described
from pcagui.gui.panels.panel import ChartPanel, Panel
from pcagui.gui.panels.switch import Page, Switch
from pcagui.gui.state.background_result import BackgroundResult, PendingError
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.tabs.certainty_page import certainty_page
from pcagui.gui.theme import Theme
from pcagui.gui.widgets import (
    STRETCH,
    UNBOUNDED,
    Choice,
    button,
    column,
    column_title,
    explained,
    holding,
    label,
    row,
    split,
)
from pcagui.results.certainty import TABLES as CERTAINTY_TABLES
from pcagui.results.evaluation import Evaluation, evaluate_study
from pcagui.results.rules import RULES, Rules, rules_of
from pcagui.study.plan import Plan
from pcagui.study.study import Study
from pcagui.study.view import View
from pcagui.text.message import Text, message, tr
from pcagui.text.notes import InputError


def retention_tab(workspace: Workspace, theme: Theme) -> QWidget:
    counts = Page(
        "counts_page",
        message("Rules"),
        message("What four rules would keep, and what the reduction costs"),
        partial(_counts_page, workspace, theme),
    )
    intervals = Page(
        "certainty_page",
        message("How sure?"),
        message("Bootstrap intervals of the variances and the loadings"),
        partial(certainty_page, workspace, theme),
        tuple(CERTAINTY_TABLES),
    )
    return Switch(workspace, [counts, intervals])


def _counts_page(workspace: Workspace, theme: Theme) -> QWidget:
    rules = BackgroundResult(workspace, rules_of)
    cost = BackgroundResult(workspace, evaluate_study)
    panel = partial(CountPanel, workspace, theme)
    top = split(
        panel("rules", rules, rules_chart),
        panel("validation", rules, validation_chart),
    )
    costs = split(panel("accuracy", cost, _accuracy_chart), panel("time", cost, _time_chart))
    bottom = CostPanel(workspace, costs)
    layout = column(RulesPanel(workspace, rules), split(top, bottom, stacked=True, shares=(48, 52)))
    layout.setStretch(1, 1)
    return holding(layout)


def _time_chart(study: Study, found: Evaluation) -> Chart:
    return time_chart(found, study.analysis.count)


def _accuracy_chart(study: Study, found: Evaluation) -> Chart:
    return accuracy_chart(found, study.analysis.count, study.plan.style)


class RulesPanel(Panel):
    def __init__(self, workspace: Workspace, rules: BackgroundResult[Rules]) -> None:
        super().__init__(workspace)
        self.setObjectName("card")
        self._rules = rules
        self._counts: dict[str, int | None] = {}
        self.sentences = {name: label(wrap=True) for name in RULES}
        self.buttons = {name: button("", partial(self._adopt, name), "link") for name in RULES}
        grid = QGridLayout(self)
        grid.setHorizontalSpacing(24)
        grid.setVerticalSpacing(2)
        for place, name in enumerate(RULES):
            title, adopt = RULES[name].title, self.buttons[name]
            spoken = tr("Adopt: {rule}", rule=title)
            explained(adopt, spoken, tr("Keep this many components"), id=f"adopt_{name}")
            heading = row(_Heading(title), adopt, STRETCH)
            heading.setSpacing(8)
            grid.addLayout(heading, 0, place)
            grid.addWidget(self.sentences[name], 1, place)
            self.sentences[name].setAlignment(Qt.AlignmentFlag.AlignTop)
            grid.setColumnStretch(place, 1)
        rules.changed.connect(self.sync)

    def refresh(self, study: Study, plan: Plan) -> None:
        try:
            rules = {rule.id: rule for rule in self._rules.answer(study).all}
        except (PendingError, InputError):  # The charts beneath say why.
            rules = {}
        for name in RULES:
            rule = rules.get(name)
            count = rule.count if rule else None
            self._counts[name] = count
            self.sentences[name].setText(str(rule.sentence) if rule else "–")
            self.buttons[name].setText(_adoption_text(count, study.analysis.count))
            self.buttons[name].setEnabled(bool(count))

    def _adopt(self, name: str) -> None:
        study, plan = self.workspace.study, self.workspace.plan
        if study and plan:
            # While another fit runs, the counts on show are still those of the old one.
            rule = name if plan.is_answered_by(study.fit) else ""
            self.workspace.change_cut(keep=self._counts[name], rule=rule)


class _Heading(QLabel):
    """It wraps only if it must. A wrapping label would ask for two lines from the start."""

    def __init__(self, text: Text) -> None:
        super().__init__(str(text), wordWrap=True)
        self.setObjectName("heading")

    def sizeHint(self) -> QSize:
        return self.fontMetrics().size(0, self.text()).grownBy(QMargins(0, 0, 2, 0))


def _adoption_text(advised: int | None, kept: int) -> str:
    if not advised:
        return ""
    return f"✓ {advised}" if advised == kept else tr("Keep {count}", count=advised)


class CountPanel(ChartPanel):
    def __init__(
        self,
        workspace: Workspace,
        theme: Theme,
        id: str,
        result: BackgroundResult[Any],
        make_chart: Callable[[Study, Any], Chart],
    ) -> None:
        super().__init__(workspace, theme, id, background=result)
        self._result = result
        self._make_chart = make_chart
        self.view.clicked.connect(self._on_click)

    def chart(self, study: Study) -> Chart:
        return self._make_chart(study, self._result.answer(study))

    def _on_click(self, index: int | None) -> None:
        if index is not None:
            self.workspace.keep(index + 1)


class CostPanel(Panel):
    """The label to predict, above its charts. Without one, it gives up their room."""

    def __init__(self, workspace: Workspace, charts: QWidget) -> None:
        super().__init__(workspace)
        self._charts = charts
        self._is_open = True
        self.label = Choice(lambda name: workspace.change_view(evaluated=name), characters=11)
        heading = row(
            label(tr("What does the reduction cost?"), "heading"),
            label(tr("Predict"), "quiet"),
            described(self.label, settings_of(View)["evaluated"]),
            STRETCH,
            spacing=10,
        )
        heading.setContentsMargins(10, 0, 0, 0)
        self._heading = holding(heading)
        layout = column(self._heading, charts, spacing=4)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def refresh(self, study: Study, plan: Plan) -> None:
        labels = study.dataset.names(Role.LABEL)
        self.label.offer([None, *labels], plan.view.evaluated, column_title)
        self._heading.setVisible(bool(labels))
        if (is_open := plan.view.evaluated is not None) != self._is_open:
            self._is_open = is_open
            self._charts.setVisible(is_open)
        closed = self._heading.sizeHint().height() if labels else 0
        self.setMaximumHeight(UNBOUNDED if is_open else closed)

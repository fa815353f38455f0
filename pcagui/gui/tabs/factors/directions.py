"""Which way each component points, beside its Flip; and the count that the rules agree on."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QPushButton, QScrollArea, QWidget

from pcagui.core.basics import Progress
from pcagui.gui.panels.panel import Panel
from pcagui.gui.state.background_result import BackgroundResult, PendingError
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.widgets import ElidedLabel, button, column, explained, holding, label, row
from pcagui.results.factors.components import Agreement, agreement, components_of, direction
from pcagui.results.rotation import can_rotate
from pcagui.results.rules import rules_of
from pcagui.study.plan import Plan
from pcagui.study.study import Study
from pcagui.text.message import Message, message, plural, tr
from pcagui.text.notes import InputError

MOST_LISTED = 100
LINES_ON_SHOW = 4.5
"""The half shows that there are more to scroll to."""


def _directions(study: Study, progress: Progress) -> list[Message]:
    found = components_of(study, progress)
    return [direction(study, found, index) for index in range(min(len(found.names), MOST_LISTED))]


class DirectionsPanel(Panel):
    def __init__(self, workspace: Workspace, id: str) -> None:
        super().__init__(workspace)
        self.setObjectName("card")
        self._id = id
        self._directions = BackgroundResult(workspace, _directions)
        self._rules = BackgroundResult(workspace, rules_of)
        self._agreed: Agreement | None = None
        self._advice = ElidedLabel("quiet")
        self._adopt = button("", self._adopt_count, "link", id=f"{id}_adopt")
        explained(self._adopt, tr("Keep this many components"), tr("Keep this many components"))
        self._lines: list[tuple[QWidget, QPushButton, ElidedLabel]] = []
        self._list = column(spacing=2)
        self._list.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setAccessibleName(tr("Which way the components point"))
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroll.setWidget(content := holding(self._list))
        content.setAutoFillBackground(False)
        self._scroll.viewport().setAutoFillBackground(False)
        self._scroll.hide()
        title = label(tr("Which way the components point"), "heading")
        self._advice.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        heading = row(title, self._advice, self._adopt, spacing=10)
        heading.setStretch(1, 1)
        self.setLayout(column(heading, self._scroll, margin=8, spacing=4))
        for result in self._directions, self._rules:
            result.changed.connect(self.sync)

    def refresh(self, study: Study, plan: Plan) -> None:
        self._show_advice(study)
        try:
            directions = self._directions.answer(study)
        except PendingError:
            return
        except InputError:  # The table beneath says why.
            directions = []
        while len(self._lines) < len(directions):
            self._add_line()
        flips = plan.cut.rotated_flips if plan.cut.rotation else plan.cut.flips
        for index, (line, flip, text) in enumerate(self._lines):
            line.setVisible(index < len(directions))
            if index < len(directions):
                flip.setChecked(index in flips)
                text.setText(directions[index])
        self._scroll.setVisible(bool(directions))
        if directions:
            height = self._lines[0][0].sizeHint().height() + self._list.spacing()
            self._scroll.setFixedHeight(round(height * min(len(directions), LINES_ON_SHOW)))

    def _add_line(self) -> None:
        index, text = len(self._lines), ElidedLabel()
        flip = button(f"⇅ {tr('Flip')}", partial(self._flip, index))
        flip.setCheckable(True)
        name = tr("Flip component {number}", number=index + 1)
        tip = tr("A component's direction is arbitrary. Point it so that higher is better.")
        explained(flip, name, tip, id=f"{self._id}_flip_{index + 1}")
        layout = row(flip, text, spacing=8)
        layout.setStretch(1, 1)
        self._list.addWidget(line := holding(layout))
        self._lines.append((line, flip, text))

    def _flip(self, index: int) -> None:
        if not (plan := self.workspace.plan):
            return
        if plan.cut.rotation:
            self.workspace.change_cut(rotated_flips=plan.cut.rotated_flips ^ {index})
        else:
            self.workspace.change_cut(flips=plan.cut.flips ^ {index})

    def _show_advice(self, study: Study) -> None:
        try:
            self._agreed = agreed = agreement(self._rules.answer(study))
            self._advice.setText(_advice(agreed))
        except (PendingError, InputError):
            self._agreed = agreed = None
            self._advice.setText("")
        self._adopt.hide()
        if agreed and agreed.count != study.analysis.count:
            self._adopt.setVisible(can_rotate(agreed.count) or not study.plan.cut.rotation)
            self._adopt.setText(tr("Keep {count}", count=agreed.count))

    def _adopt_count(self) -> None:
        study, plan = self.workspace.study, self.workspace.plan
        if study and plan and self._agreed:
            # While another fit runs, the count on show is still that of the old one.
            rule = self._agreed.rule if plan.is_answered_by(study.fit) else ""
            self.workspace.change_cut(keep=self._agreed.count, rule=rule)


def _advice(agreed: Agreement | None) -> Message:
    if agreed is None:
        return message("The rules agree on no count. See the “How many?” tab.")
    if agreed.votes == agreed.voters:
        return plural(
            "The rules agree on {count:,} component.",
            "The rules agree on {count:,} components.",
            agreed.count,
        )
    return plural(
        "{votes} of {voters} rules agree on {count:,} component.",
        "{votes} of {voters} rules agree on {count:,} components.",
        agreed.count,
        votes=agreed.votes,
        voters=agreed.voters,
    )

"""The choices beside the plots. A setting that is declared with a section gets its control here."""

from collections.abc import Callable
from math import floor
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QSpinBox, QToolButton

from pcagui.charts.plots.scree import LEAST_THRESHOLD
from pcagui.data.dataset import Role
from pcagui.data.settings import Section, settings_of, words_of
from pcagui.gui.forms.decimal_box import DecimalBox
from pcagui.gui.forms.declared import DeclaredRows
from pcagui.gui.forms.fields import caption, described
from pcagui.gui.panels.panel import Panel
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.widgets import (
    Choice,
    ComponentBox,
    column_title,
    explained,
    form,
    label,
    row,
    show_number,
)
from pcagui.study.cut import Cut
from pcagui.study.plan import Plan
from pcagui.study.study import Study
from pcagui.study.view import MEASURES, Measure, View
from pcagui.text.message import Message, Text, message, tr


class Controls(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._form = form()
        self.setLayout(self._form)
        self._declared = DeclaredRows(self._form, workspace)
        self._folds: dict[QToolButton, int] = {}

        self._declared.add_section(Section.TOP)
        self._add_keep()
        self._add_flip()
        self.colour = self._add_column_choice("colour", self._choose_colour)

        self._add_fold("points", message("Points"), message("Shapes, ellipses and names"))
        self.shape = self._add_column_choice(
            "shape", lambda name: workspace.change_view(shape=name)
        )
        self._declared.add_section(Section.POINTS)

        self._add_fold("style", message("Style"), message("Palette, text and the size of points"))
        self._declared.add_section(Section.STYLE)
        tip = tr("Save this style for other data, apply a saved one, or go back to the usual one")
        self.styles = explained(QPushButton(tr("Styles")), tr("Styles"), tip, id="styles")
        self._form.addRow("", self.styles)

        self._add_fold("more", message("More"), message("Settings that are seldom needed"))
        self._declared.add_section(Section.MORE)
        self._fold(None)

    def sync(self) -> None:
        """Also while a plot fills the window, since shortcuts work through these controls."""
        if self.workspace.study and self.workspace.plan:
            self.refresh(self.workspace.study, self.workspace.plan)

    def refresh(self, study: Study, plan: Plan) -> None:
        self._declared.show_plan(plan)
        self._show_keep(study, plan)
        self.current.offer(study.fit.model.most_components, plan.view.current)
        self.flip.setChecked(plan.view.current in plan.cut.flips)
        labels = [None, *study.dataset.names(Role.LABEL)]
        has_clusters = plan.cut.clusters is not None or plan.view.colour_by is Measure.CLUSTER
        measures = [each for each in Measure if has_clusters or each is not Measure.CLUSTER]
        measures = [each for each in measures if each.suits(study.fit.recipe.method)]
        sources = [*labels, *measures, *study.dataset.feature_names]
        self.colour.offer(sources, plan.view.colour_by or plan.view.colour, _colour_title)
        self.shape.offer(labels, plan.view.shape, column_title)

    def _show_keep(self, study: Study, plan: Plan) -> None:
        keep = plan.cut.keep
        count = keep if isinstance(keep, int) else study.analysis.count
        show_number(self.count, count, study.fit.model.most_components)
        # Rounded down, so that typing the figure back keeps the same components.
        reached = floor(10_000 * study.analysis.kept_share + 1e-8) / 100
        show_number(self.threshold, 100 * keep if isinstance(keep, float) else reached)

    def _add_column_choice(self, name: str, on_choose: Callable[[Any], None]) -> Choice:
        setting = settings_of(View)[name]
        choice = described(Choice(on_choose), setting)
        self._form.addRow(str(caption(setting)), choice)
        return choice

    def _choose_colour(self, source: str | Measure | None) -> None:
        if isinstance(source, Measure):
            self.workspace.change_view(colour_by=source)
        else:
            self.workspace.change_view(colour=source, colour_by=None)

    def _add_keep(self) -> None:
        self.count = QSpinBox(minimum=1)
        self.count.valueChanged.connect(lambda count: self.workspace.keep(count))
        self.threshold = DecimalBox(minimum=LEAST_THRESHOLD, maximum=100, suffix="%")
        self.threshold.valueChanged.connect(
            lambda level: self.workspace.keep(round(level / 100, 4))
        )
        for box in self.count, self.threshold:
            box.setKeyboardTracking(False)
            box.setCorrectionMode(box.CorrectionMode.CorrectToNearestValue)
        tip = tr("How many components to keep")
        explained(self.count, words_of(Cut, "keep").title, tip, id="component_count")
        tip = tr("Keep the fewest components that hold this much of the variance")
        explained(self.threshold, tr("Variance threshold"), tip, id="variance_threshold")
        boxes = row(self.count, label(tr("or"), "quiet"), self.threshold)
        boxes.setStretch(0, 1)
        self._form.addRow(tr("Keep"), boxes)

    def _add_flip(self) -> None:
        self.flip = QPushButton(f"⇅ {words_of(Cut, 'flips').title}")
        self.flip.setCheckable(True)
        self.flip.toggled.connect(self._on_flip)
        self.current = ComponentBox(lambda index: self.workspace.change_view(current=index))
        tip = tr(
            "A component's direction is arbitrary. Turning it round changes no reconstruction."
        )
        explained(self.flip, tr("Flip the sign"), tip, id="flip_sign")
        tip = tr("The component that Flip turns round")
        explained(self.current, tr("Component to flip"), tip, id="current")
        self._form.addRow(tr("Sign"), row(self.current, self.flip))

    def _on_flip(self, flipped: bool) -> None:
        if plan := self.workspace.plan:
            flips, current = plan.cut.flips, {plan.view.current}
            self.workspace.change_cut(flips=flips | current if flipped else flips - current)

    def _add_fold(self, id: str, title: Message, tip: Message) -> None:
        fold = explained(QToolButton(autoRaise=True), title, tip, id=id)
        fold.setText(str(title))
        fold.setCheckable(True)
        fold.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        fold.clicked.connect(lambda on: self._fold(fold if on else None))
        self._folds[fold] = self._form.rowCount()
        self._form.addRow(fold)

    def _fold(self, unfolded: QToolButton | None) -> None:
        """One is open at a time, which leaves room for the notes."""
        ends = [*list(self._folds.values())[1:], self._form.rowCount()]
        for (fold, start), end in zip(self._folds.items(), ends, strict=True):
            is_open = fold is unfolded
            fold.setChecked(is_open)
            fold.setArrowType(Qt.ArrowType.DownArrow if is_open else Qt.ArrowType.RightArrow)
            for index in range(start + 1, end):
                self._form.setRowVisible(index, is_open)


def _colour_title(source: str | Measure | None) -> Text:
    return MEASURES[source] if isinstance(source, Measure) else column_title(source)

"""The Prepare tab: a step's arguments, the table before and after it, and the scores."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtWidgets import QWidget

from pcagui.charts.marks.chart import Chart
from pcagui.charts.plots.step_effect import Side, step_sides
from pcagui.data.settings import Setting, settings_of
from pcagui.gui.canvas.dragging import Drag, DragHandler
from pcagui.gui.forms.fields import Field, caption, described, field_for
from pcagui.gui.forms.step_menu import columns_for
from pcagui.gui.panels.panel import Panel
from pcagui.gui.panels.rows_panel import RowsPanel
from pcagui.gui.state.background_result import BackgroundResult
from pcagui.gui.state.workspace import Tool, Workspace
from pcagui.gui.theme import Theme
from pcagui.gui.widgets import Choice, ElidedLabel, column, holding, label, row, split
from pcagui.steps.catalogue import parse_step
from pcagui.steps.crop import Crop
from pcagui.steps.step import Step
from pcagui.study.plan import Plan
from pcagui.study.step_list import chosen_step, with_step_changed, with_step_set
from pcagui.study.study import Study
from pcagui.text.message import message, tr
from pcagui.text.notes import InputError

FEWEST_CROPPED = 3
"""A drag over fewer columns was a click that slipped."""
FIELD_CHARACTERS = 14
Sides = BackgroundResult[tuple[Side, Side]]


def prepare_tab(workspace: Workspace, theme: Theme) -> QWidget:
    sides = BackgroundResult(workspace, step_sides)
    before, after = (SidePanel(workspace, theme, sides, place) for place in (0, 1))
    scores = RowsPanel(workspace, theme, "scores")
    scores.view.setObjectName("prepared_scores_view")
    plots = split(split(before, after, stacked=True), scores, shares=(62, 38))
    layout = column(StepForm(workspace, before), plots)
    layout.setStretch(1, 1)
    return holding(layout)


class SidePanel(RowsPanel):
    rings_the_focus = False

    def __init__(self, workspace: Workspace, theme: Theme, sides: Sides, place: int) -> None:
        id, title = ("after", message("After")) if place else ("before", message("Before"))
        super().__init__(workspace, theme, id, title, background=sides)
        self._sides, self._place = sides, place
        self._side: Side | None = None
        self.card.shows_legend = False  # The scores beside it have the same one.

    def chart(self, study: Study) -> Chart:
        self._side = self._sides.answer(study)[self._place]
        return replace(self._side.chart, id=("before", "after")[self._place])

    def drag_handler(self, adding: bool) -> DragHandler | None:
        targets = self._side and self._side.chart.targets
        if not targets or targets.positions is None:
            return None
        can_crop = self._side and self._side.places and self.workspace.tool is Tool.BOX
        return self._crop if can_crop and not adding else super().drag_handler(adding)

    def _position(self, target: int | None) -> int | None:
        """The boxes of columns stand for no row."""
        return None if self._positions() is None else super()._position(target)

    def _crop(self, drag: Drag) -> None:
        left, right = sorted(drag.path[[0, -1], 0])
        bottom, top = self.view.frame[1]
        band = np.array([[left, bottom], [right, bottom], [right, top], [left, top]])
        self.view.outline(None if drag.finished else band)
        plan, places = self.workspace.plan, self._side and self._side.places
        if drag.finished and plan and places:
            numbers = places.numbers_between(left, right)
            if len(numbers) >= FEWEST_CROPPED:
                crop = Crop(float(numbers.min()), float(numbers.max()))
                self.workspace.request(with_step_set(plan, str(crop)))


class StepForm(Panel):
    """One line: what the chosen step is for, and its arguments."""

    def __init__(self, workspace: Workspace, before: QWidget) -> None:
        super().__init__(workspace)
        self._before = before
        self._step: Step | None = None
        self._fields: dict[str, Field | Choice] = {}
        self._title, self._meaning = label(style="heading"), ElidedLabel("quiet")
        self._arguments, self._problem = QWidget(), label(style="problem")
        self._line = row(self._title, self._arguments, self._problem, self._meaning, spacing=10)
        self._line.setContentsMargins(2, 4, 0, 0)
        self._line.setStretch(3, 1)
        self.setLayout(self._line)

    def refresh(self, study: Study, plan: Plan) -> None:
        recipe, place = plan.recipe, chosen_step(plan)
        has_steps = recipe.has_steps
        self._before.setVisible(has_steps)
        self._problem.clear()
        step = None if place is None else parse_step(recipe.steps[place])
        if type(step) is not type(self._step):
            self._make_fields(step)
        self._step = step
        if step is None:
            self._title.setText(tr("All the steps") if has_steps else tr("No steps"))
            hint = (
                tr("Choose one in the Prepare list.") if has_steps else tr("Add one at the left.")
            )
            self._meaning.setText(hint)
            return
        self._title.setText(str(step.heading))
        self._meaning.setText(tr("Switched off.") if place in recipe.steps_off else step.meaning)
        for name, field in self._fields.items():
            if type(field) is Choice:
                field.offer(columns_for(type(step), study), getattr(step, name))
            elif isinstance(field, Field):
                field.show_value(getattr(step, name))

    def _make_fields(self, step: Step | None) -> None:
        settings = settings_of(type(step)) if step else {}
        self._fields = {name: self._field(setting) for name, setting in settings.items()}
        line = row()
        for name, field in self._fields.items():
            field.setMaximumWidth(2 * FIELD_CHARACTERS * self.fontMetrics().averageCharWidth())
            line.addWidget(label(caption(settings[name])))
            line.addWidget(field)
        old, self._arguments = self._arguments, holding(line)
        self._line.replaceWidget(old, self._arguments)
        old.hide()
        old.deleteLater()

    def _field(self, setting: Setting) -> Field | Choice:
        change = partial(self._change, setting.name)
        if setting.type is str:
            return described(Choice(change, FIELD_CHARACTERS), setting)
        field = field_for(setting, change)
        if isinstance(field, Choice):
            field.setMinimumContentsLength(FIELD_CHARACTERS + 2)
        return field

    def _change(self, name: str, value: Any) -> None:
        plan = self.workspace.plan
        if plan is None or self._step is None or plan.view.step is None:
            return
        try:
            step = replace(self._step, **{name: value})
        except InputError as error:
            self.sync()
            self._problem.setText(str(error.message))
            return
        self.workspace.request(with_step_changed(plan, plan.view.step, str(step)))

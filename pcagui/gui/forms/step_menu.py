"""The menu that adds a step, or a preset's steps."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QMenu, QWidget

from pcagui.data.column_axis import numbers_in
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.widgets import menu_text, tooltip
from pcagui.steps.batch import Batch
from pcagui.steps.catalogue import FAMILIES, parse_step
from pcagui.steps.crop import Crop
from pcagui.steps.reverse import Reverse
from pcagui.steps.step import Step
from pcagui.study.presets import PRESETS, Preset
from pcagui.study.recipe import MOST_STEPS
from pcagui.study.step_list import with_step_added
from pcagui.study.study import Study
from pcagui.text.message import Text, tr
from pcagui.text.wording import listed, shortened

MOST_COLUMNS_LISTED = 60
"""Any other can be chosen once the step is in the list."""


class StepMenu(QMenu):
    """It is filled as it opens, with what suits the table."""

    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        choose_rows: Callable[[], None],
        show_step: Callable[[], None],
    ) -> None:
        super().__init__(parent)
        self._workspace, self._choose_rows, self._show_step = workspace, choose_rows, show_step
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        for submenu in self.findChildren(QMenu):
            submenu.deleteLater()
        self.clear()
        if not (study := self._workspace.study):
            return
        presets = _submenu(self, tr("The usual steps for"), "presets")
        for id, preset in PRESETS.items():
            steps = listed(parse_step(text).title for text in preset.steps)
            _add(presets, preset.title, steps, f"preset_{id}", partial(self._use, preset))
        self.addSeparator()
        for number, (title, kinds) in enumerate(FAMILIES):
            family = _submenu(self, title, f"family_{number}")
            family.setEnabled(len(study.plan.recipe.steps) < MOST_STEPS)
            for kind in kinds:
                self._offer(family, kind, study)
        self.addSeparator()
        if study.dataset.read_labels:
            tip = tr("By the values of their labels")
            _add(self, tr("Keep only some rows…"), tip, "choose_rows", self._choose_rows)

    def _offer(self, menu: QMenu, kind: type[Step], study: Study) -> None:
        id = f"step_{kind.name}"
        if kind is Batch or kind is Reverse:
            columns = columns_for(kind, study)
            choices = _submenu(menu, kind.heading, id)
            choices.setEnabled(bool(columns))
            for name in columns[:MOST_COLUMNS_LISTED]:
                add = partial(self._append, parse_step(f"{kind.name}:{name}"))
                _add(choices, shortened(name), kind.meaning, f"{id}_{name}", add)
        elif kind is not Crop:
            _add(menu, kind.heading, kind.meaning, id, partial(self._append, kind()))
        elif not np.isnan(numbers := numbers_in(study.fit.names)).all():
            whole = Crop(float(np.nanmin(numbers)), float(np.nanmax(numbers)))
            _add(menu, kind.heading, kind.meaning, id, partial(self._append, whole))

    def _append(self, step: Step) -> None:
        if plan := self._workspace.plan:
            self._workspace.request(with_step_added(plan, str(step)))
            if step.needed_arguments:
                self._show_step()

    def _use(self, preset: Preset) -> None:
        if plan := self._workspace.plan:
            recipe = preset.applied_to(plan.recipe, plan.dataset)
            self._workspace.request(
                replace(plan, recipe=recipe, view=replace(plan.view, step=None))
            )


def columns_for(kind: type[Step], study: Study) -> list[str]:
    """Those that a step can name."""
    return study.dataset.read_labels if kind is Batch else study.dataset.feature_names


def _submenu(menu: QMenu, title: Text, id: str) -> QMenu:
    submenu = QMenu(menu_text(title), menu, toolTipsVisible=True)
    submenu.setObjectName(id)
    menu.addMenu(submenu)
    return submenu


def _add(menu: QMenu, title: Text, tip: Text, id: str, act: Callable[[], None]) -> None:
    action = menu.addAction(menu_text(title), act)
    action.setObjectName(id)
    action.setToolTip(tooltip(tip))

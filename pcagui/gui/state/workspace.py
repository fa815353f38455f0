"""The one stateful object: the study on show, and the work towards the next."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from PySide6.QtCore import QObject, Signal

from pcagui.core.basics import Progress
from pcagui.core.solvers.spectrum import Keep
from pcagui.data.dataset import Role
from pcagui.data.row_set import Rows
from pcagui.gui.state.fitting import needs_a_pass, precompute, provisional_study, ready_fit
from pcagui.gui.state.giving_way import GivingWay
from pcagui.gui.state.worker import Worker
from pcagui.study.fit import Fit
from pcagui.study.history import Document, History, UndoStep, change_name
from pcagui.study.plan import Plan
from pcagui.study.setting_groups import with_settings
from pcagui.study.study import Study
from pcagui.text.message import Text, message
from pcagui.text.notes import InputError

SETTLING_COMPONENTS = 2
"""Those of a provisional picture, which the exact one must not turn round."""
Opener = Callable[[Progress], tuple[Plan | Study, Document | None]]
"""Gives what to show, with a Document unless it carries on from what is open."""


class Tool(StrEnum):
    """What a drag does in a plot of the rows."""

    BOX = "box"
    LASSO = "lasso"
    PAN = "pan"


@dataclass(frozen=True, eq=False)
class FocusedStudy(Study):
    """What a panel draws. The focus is in it so that reading the focus is recorded too."""

    focus: int | None = None


class Workspace(QObject):
    """Controls show and change `plan`; plots show `study`. The two differ only during a fit."""

    changed = Signal()
    opened = Signal()
    fitted = Signal()
    glimpsed = Signal()
    """A provisional study has come or gone."""
    hovered = Signal()
    _provisional_found = Signal(object, object)
    worker_added = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.study: Study | None = None
        self.plan: Plan | None = None
        self.hover: int | None = None
        """The position in the fit of the row under the pointer."""
        self.tool = Tool.BOX
        self.opening = False
        self.is_provisional = False
        """Whether the study is of a few rows of the table being opened, and only to look at."""
        self._opener: Opener | None = None
        self.history = History()
        self.document: Document | None = None
        self.gesture: object = None
        """While this is set, as during a drag, changes of one kind are one step to undo."""
        self._home: tuple[UndoStep, History] | None = None
        """What to come back to after a visit."""
        self._requesting_gesture: object = None
        self._fitting: Plan | None = None
        self._keeps_directions = True
        self._giving_way = GivingWay(self)
        self.worker = Worker(self)
        self.worker.busy_changed.connect(self._on_idle)
        self._provisional_found.connect(self._show_provisional)

    @property
    def unsaved(self) -> bool:
        plan = self._home[0].plan if self._home else self.plan
        return bool(self.document and plan and self.document.lacks(plan))

    @property
    def is_visiting(self) -> bool:
        return self._home is not None

    @property
    def left_behind(self) -> UndoStep | None:
        """Unsaved work on the table before this one."""
        others = (step for step in self.history.past[::-1] if step.document is not self.document)
        step = next(others, None)
        return step if step and step.document.lacks(step.plan) else None

    @property
    def present(self) -> UndoStep | None:
        if self._home:
            return self._home[0]
        return self._step("") if self.study and self.document else None

    @property
    def unsaved_work(self) -> list[UndoStep]:
        """The work on the present table first, and then that on the table before."""
        present = self.present if self.unsaved else None
        return [work for work in (present, self.left_behind) if work]

    @property
    def undoable(self) -> Text | None:
        """The name of the change that `undo` would take back."""
        if self._fitting and self.study and self.plan:
            return change_name(self.study.plan, self.plan)
        return self.history.past[-1].name if self.history.past else None

    @property
    def redoable(self) -> Text | None:
        return self.history.future[-1].name if self.history.future else None

    def new_worker(self) -> Worker:
        """For work beside the fit, with its progress and its failures shown in the window."""
        worker = Worker(self)
        self.worker_added.emit(worker)
        return worker

    def open(self, make: Opener, provisional: Callable[[], Plan | None] | None = None) -> None:
        """Read and fit in the worker. The present study comes back unless both succeed."""

        def job(progress: Progress) -> tuple[Study, Document | None]:
            with suppress(InputError):
                if plan := provisional() if provisional else None:
                    self._provisional_found.emit(make, provisional_study(plan, progress))
                    self._giving_way.until_painted()
            found, document = make(progress)
            if isinstance(found, Plan):
                return Study.of(found, ready_fit(found, progress)), document
            precompute(found, progress)
            return found, document

        self._start_opening(job, lambda result: self._on_opened(*result))
        self._opener = make

    def undo(self) -> None:
        if self._fitting:
            self.worker.cancel()
        elif self.history.past:
            self._go_to(self.history.past[-1], History.undone)

    def redo(self) -> None:
        if self.history.future:
            self._go_to(self.history.future[-1], History.redone)

    def visit(self, plan: Plan) -> None:
        """Show a plan for a while. Nothing that is done before `come_home` counts as work."""
        assert self.study is not None
        self._home = self._home or (self._step(""), self.history)
        self.history = History()

        def arrive(fit: Fit) -> None:
            self.opening = False
            self._show(Study.of(plan, fit))

        if plan.is_answered_by(self.study.fit):
            self.worker.cancel()
            arrive(self.study.fit)
        else:
            self._start_opening(lambda progress: ready_fit(plan, progress), arrive)

    def come_home(self) -> None:
        if self._home:
            (step, history), self._home = self._home, None
            self._go_to(step, lambda *_: history)

    def change(self, group: str, /, **changes: Any) -> None:
        if self.plan:
            self.request(with_settings(self.plan, group, **changes))

    def change_recipe(self, **changes: Any) -> None:
        self.change("recipe", **changes)

    def change_cut(self, **changes: Any) -> None:
        self.change("cut", **changes)

    def change_view(self, **changes: Any) -> None:
        self.change("view", **changes)

    def change_page(self, **changes: Any) -> None:
        """The one that is open in the Figure tab."""
        if plan := self.plan:
            page = replace(plan.view.open_page, **changes)
            self.request(replace(plan, view=plan.view.with_open_page(page)))

    def ask_for(self, *tables: str) -> None:
        """Results that are computed on demand then go into the report and the methods."""
        if self.plan:
            self.change_view(asked_for=self.plan.view.asked_for.union(tables))

    def keep(self, keep: Keep) -> None:
        self.change_cut(keep=keep, rule="")

    def select(self, rows: Rows) -> None:
        """A row selected alone counts as clicked."""
        self.change_view(selection=rows, row=int(rows.indices[0]) if len(rows) == 1 else None)

    def change_roles(self, roles: Mapping[str, Role]) -> None:
        if self.plan:
            self.request(self.plan.with_roles(roles))

    def request(self, plan: Plan, *, keeping_directions: bool = True) -> None:
        """Show the plan at once if the fit in hand answers it, and otherwise fit it.

        Unless its flips are meant as they are, a new fit keeps its axes pointing as they did.
        """
        if self.study is None or plan == self.plan or self.is_provisional:
            return
        self.plan = plan
        self._keeps_directions = keeping_directions
        self._requesting_gesture = self.gesture
        fit = self.study.fit
        if plan.is_answered_by(fit) and needs_a_pass(self.study, plan):
            self._start_fit(plan, fit)
            self.changed.emit()
            return
        if plan.is_answered_by(fit):
            self._advance(Study.of(plan, fit))
            if not self.opening:
                self.worker.cancel()
            return
        running = self._fitting
        is_under_way = running and running.dataset is plan.dataset and running.recipe == plan.recipe
        if not is_under_way:
            self._start_fit(plan)
        self.changed.emit()

    def set_hover(self, position: int | None) -> None:
        if position != self.hover:
            self.hover = position
            self.hovered.emit()

    @property
    def focus(self) -> int | None:
        """The position of the row under the pointer, or else of the clicked one."""
        if self.hover is not None or self.study is None:
            return self.hover
        return self.study.fit.position(self.study.view.row)

    def _start_fit(self, plan: Plan, in_hand: Fit | None = None) -> None:
        self.opening = False
        self._fitting = plan
        self.worker.start(lambda progress: ready_fit(plan, progress, in_hand), self._on_fitted)

    def _start_opening(self, job: Callable[[Progress], Any], then: Callable[[Any], None]) -> None:
        self._leave_provisional()
        self.opening, self._opener = True, None
        self._fitting = None
        self.plan = self.study.plan if self.study else None
        self.worker.start(job, then)
        self.changed.emit()

    def _show_provisional(self, opener: Opener, study: Study) -> None:
        if self.opening and opener is self._opener and not self.is_visiting:
            self._home = (self._step(""), self.history) if self.study else None
            self.is_provisional = True
            self._show(study)
            self.glimpsed.emit()

    def _leave_provisional(self, *, quietly: bool = False) -> None:
        if not self.is_provisional:
            return
        home, self._home, self.is_provisional = self._home, None, False
        self.study = Study(home[0].plan, home[0].fit) if home and home[0].fit else None
        self.plan = self.study.plan if self.study else None
        self.hover = None
        if not quietly:
            self.fitted.emit()
            self.changed.emit()
            self.glimpsed.emit()

    def _on_opened(self, study: Study, document: Document | None) -> None:
        if self.is_provisional and self.study:
            plan = study.plan.following(self.study.fit, study.fit, SETTLING_COMPONENTS)
            study = replace(study, plan=plan)
        self._leave_provisional(quietly=True)
        self.come_home()
        self.opening = False
        self._requesting_gesture = None
        if document is None:
            self._advance(study)
        else:
            # Unsaved work on the table before is one Undo away, so nobody need be asked.
            past: tuple[UndoStep, ...] = ()
            if left := (self.present if self.unsaved else self.left_behind):
                past = (replace(left, name=message("Open {table}", table=study.dataset.title)),)
            self.history = History(past)
            self.document = document
            if document.saved:  # Showing a plan fills in its view, and that is no unsaved work.
                document.saved = study.plan
            self._show(study)
        self.opened.emit()

    def _step(self, name: Text) -> UndoStep:
        assert self.study is not None and self.document is not None
        return UndoStep(
            name, self.study.plan, self.study.fit, self.document, self._requesting_gesture
        )

    def _advance(self, study: Study) -> None:
        if self.study and study.plan != self.study.plan:
            self.history = self.history.after(self._step(change_name(self.study.plan, study.plan)))
        self._show(study)

    def _go_to(self, step: UndoStep, move: Callable[[History, UndoStep], History]) -> None:
        history = self.history

        def arrive(fit: Fit) -> None:
            if self.history is history:
                self.opening = False
                self._fitting = None
                self._requesting_gesture = None
                self.history = move(history, self._step(step.name))
                self.document = step.document
                self._show(Study(step.plan, fit))

        if step.fit:
            self.worker.cancel()
            arrive(step.fit)
        else:
            self._start_opening(lambda progress: ready_fit(step.plan, progress), arrive)

    def _on_fitted(self, fit: Fit) -> None:
        assert self.plan is not None and self.study is not None
        if self.plan.is_answered_by(fit):
            self._fitting = None
            plan = self.plan.following(self.study.fit, fit) if self._keeps_directions else self.plan
            self._advance(Study.of(plan, fit))
        else:  # More components were asked for meanwhile.
            self._start_fit(self.plan)

    def _on_idle(self) -> None:
        """After a failure or a cancel, the controls go back to what is on show."""
        if self.worker.busy:
            return
        self._leave_provisional()
        shown = self.study.plan if self.study else None
        self._fitting = None
        if self.opening or self.plan is not shown:
            self.opening = False
            self.plan = shown
            self.changed.emit()

    def _show(self, study: Study) -> None:
        if self.study is None or study.fit is not self.study.fit:
            self.hover = None
            self.fitted.emit()
        self.study = study
        self.plan = study.plan
        self.changed.emit()

"""Undo and redo: the studies that came before and after the present one."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from pcagui.study.fit import Fit
from pcagui.study.plan import Plan
from pcagui.study.view import View

MOST_STEPS = 500
MOST_BYTES = 2**30
"""What the steps may hold between them. Past it, the farthest give up their fits, and then go."""
CHANGES = {
    "excluded": "Exclude or restore rows",
    "scale": "Scale",
    "missing": "Missing cells",
    "log": "Logarithm",
    "normalise": "Normalise",
    "solver": "Solver",
    "keep": "Components kept",
    "rule": "Components kept",
    "flips": "Flip",
    "whiten": "Whiten",
    "columns": "Columns plotted",
    "components": "Components plotted",
    "current": "Current component",
    "hidden_layers": "Layers",
    "hidden_groups": "Hide or show a group",
    "row": "Selection",
    "arrows": "Variables shown",
    "supplementary": "Other columns",
    "space": "3-D axes",
    "turn": "Turn the 3-D view",
    "evaluated": "Label to predict",
}
"""What the menu calls a change to each field, where the field's own name would not do."""


@dataclass(eq=False)
class Document:
    """What the steps on one table share: its project file, and what is safely stored."""

    saved: Plan | None
    """None after a recovery, when nothing is."""
    path: Path | None = None
    checksum: int | None = None
    """Of the project file when it was opened or last saved. After a recovery it is not known."""

    def lacks(self, plan: Plan) -> bool:
        """Whether the plan holds unsaved work. Pointing at things is not work."""
        return self.saved is None or _less_pointing(plan) != _less_pointing(self.saved)


def _less_pointing(plan: Plan) -> Plan:
    idle = View()
    view = replace(plan.view, selection=idle.selection, row=None, current=0, turn=idle.turn)
    return replace(plan, view=view)


@dataclass(frozen=True)
class UndoStep:
    """A state to go to, named after the change that this undoes or redoes."""

    name: str
    plan: Plan
    fit: Fit | None
    document: Document
    gesture: object = field(default=None, compare=False)


@dataclass(frozen=True)
class History:
    past: tuple[UndoStep, ...] = ()
    future: tuple[UndoStep, ...] = ()
    """In both, the nearest step comes last."""

    def after(self, step: UndoStep) -> Self:
        """With the state before a change. The changes of one gesture are one step."""
        last = self.past[-1] if self.past and not self.future else None
        if last and step.gesture and (last.gesture, last.name) == (step.gesture, step.name):
            return self
        return type(self)(_trimmed((*self.past, step)[-MOST_STEPS:]))

    def undone(self, present: UndoStep) -> Self:
        return type(self)(self.past[:-1], _trimmed((*self.future, present)))

    def redone(self, present: UndoStep) -> Self:
        return type(self)(_trimmed((*self.past, present)), self.future[:-1])


def change_name(old: Plan, new: Plan) -> str:
    if old.dataset is not new.dataset:
        return new.last_edit
    for before, after in (old.recipe, new.recipe), (old.cut, new.cut), (old.view, new.view):
        for name in (each.name for each in fields(before)):
            if getattr(before, name) != getattr(after, name):
                return CHANGES.get(name, name.replace("_", " ").capitalize())
    # A count of 1 and a share of 1.0 differ only as whole Cuts.
    return "Change" if old.cut == new.cut else CHANGES["keep"]


def _trimmed(steps: tuple[UndoStep, ...]) -> tuple[UndoStep, ...]:
    """The nearest step is always kept whole."""
    held: dict[int, int] = {}
    seen: set[int] = set()

    def has_room(owner: Plan | Fit) -> bool:
        key = id(owner.dataset.numbers if isinstance(owner, Plan) else owner)
        if key not in seen:
            sizes = held | {id(array): array.nbytes for array in _arrays(owner)}
            if len(seen) >= 2 and sum(sizes.values()) > max(MOST_BYTES, sum(held.values())):
                return False
            held.update(sizes)
            seen.add(key)
        return True

    kept = []
    for step in reversed(steps):
        if not has_room(step.plan):
            break
        kept.append(step if step.fit is None or has_room(step.fit) else replace(step, fit=None))
    return tuple(reversed(kept))


def _arrays(owner: Plan | Fit) -> Iterator[NDArray[Any]]:
    """The large arrays that it keeps alive; for a view, the array that is viewed."""
    arrays = [owner.dataset.numbers]
    if isinstance(owner, Fit):
        arrays += [owner.values, owner.model.components, owner.whitened]
    for array in arrays:
        yield array.base if isinstance(array.base, np.ndarray) else array

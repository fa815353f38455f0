"""Undo and redo: the studies that came before and after the present one."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from pcagui.data.settings import Words, settings_of, words_of
from pcagui.study.cut import Cut
from pcagui.study.fit import Fit
from pcagui.study.plan import Plan
from pcagui.study.setting_groups import GROUPS, with_settings
from pcagui.text.message import Message, Text, message

MOST_STEPS = 500
MOST_BYTES = 2**30
"""What the steps may hold between them. Past it, the farthest give up their fits, and then go."""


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
        if self.saved is None or (plan.recipe, plan.cut) != (self.saved.recipe, self.saved.cut):
            return True  # This spares most steps of a drag the comparison below.
        return _without_pointing(plan) != _without_pointing(self.saved)


def _without_pointing(plan: Plan) -> Plan:
    for group, kind in GROUPS.items():
        settings = settings_of(kind).values()
        defaults = {each.name: each.default for each in settings if each.words.is_pointing}
        plan = with_settings(plan, group, **defaults)
    return plan


@dataclass(frozen=True)
class UndoStep:
    """A state to go to, named after the change that this undoes or redoes."""

    name: Text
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


def change_name(old: Plan, new: Plan) -> Text:
    """What the Undo menu calls the first setting in which they differ."""
    if old.dataset is not new.dataset:
        return new.last_edit
    if old.tour != new.tour:
        return message("Change the tour")
    for group, kind in GROUPS.items():
        before, after = getattr(old, group), getattr(new, group)
        for name, setting in settings_of(kind).items():
            if getattr(before, name) != getattr(after, name):
                return _undo_name(setting.words)
    if old.cut != new.cut:  # A count of 1 and a share of 1.0 differ only as whole Cuts.
        return _undo_name(words_of(Cut, "keep"))
    return message("Change")


def _undo_name(words: Words) -> Message:
    return words.undo or words.title


class _Budget:
    """The memory that steps hold. An array that several of them share counts once."""

    def __init__(self) -> None:
        self._sizes: dict[int, int] = {}
        self._admitted: set[int] = set()

    def admits(self, owner: Plan | Fit) -> bool:
        key = id(owner.dataset.numbers if isinstance(owner, Plan) else owner)
        if key in self._admitted:
            return True
        sizes = self._sizes | {id(array): array.nbytes for array in _arrays(owner)}
        total = sum(sizes.values())
        costs_more = total > sum(self._sizes.values())
        is_nearest_step = len(self._admitted) < 2  # Its plan, and then its fit.
        if total > MOST_BYTES and costs_more and not is_nearest_step:
            return False
        self._sizes = sizes
        self._admitted.add(key)
        return True


def _trimmed(steps: tuple[UndoStep, ...]) -> tuple[UndoStep, ...]:
    """The nearest step is always kept whole."""
    budget = _Budget()
    kept = []
    for step in reversed(steps):
        if not budget.admits(step.plan):
            break
        keeps_its_fit = step.fit is None or budget.admits(step.fit)
        kept.append(step if keeps_its_fit else replace(step, fit=None))
    return tuple(reversed(kept))


def _arrays(owner: Plan | Fit) -> Iterator[NDArray[Any]]:
    """The large arrays that it keeps alive; for a view, the array that is viewed."""
    arrays = [owner.dataset.numbers]
    if isinstance(owner, Fit):
        in_model = (each for each in vars(owner.model).values() if isinstance(each, np.ndarray))
        arrays += [owner.values, owner.whitened.leading, *in_model]
    for array in arrays:
        yield array.base if isinstance(array.base, np.ndarray) else array

"""Run steps in order: for a fit, for new rows, for a fold of cross-validation or for a batch."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from pcagui.core.basics import Floats, Progress
from pcagui.core.running_moments import OUT_OF_RANGE
from pcagui.data.dataset import Dataset
from pcagui.data.row_set import Rows
from pcagui.data.search import as_ranges
from pcagui.steps.finite import RequireFinite
from pcagui.steps.step import (
    Applied,
    Output,
    Prepared,
    State,
    Step,
    UnsuitableRowsError,
    units_after,
)
from pcagui.steps.wanted_rows import Where, wanted_rows
from pcagui.text.message import Text, message, plural
from pcagui.text.notes import InputError, Note, Remedy
from pcagui.text.wording import paragraph

MOST_OFFERED = 20
"""Rows that are offered for exclusion. With more, the fault is the step's."""
Teacher = Callable[[int, Prepared], State]
"""Gives the state of the step at an index, when a table has reached it."""


@dataclass(frozen=True, eq=False)
class Pipeline:
    steps: tuple[Step, ...]
    states: tuple[State | None, ...]
    """None until it is needed: a table with no gaps does not learn how to fill them."""
    where: Where = ()

    @classmethod
    def of(cls, steps: Iterable[Step], where: Where = ()) -> Self:
        steps = tuple(steps)
        return cls(steps, tuple(None if step.learns else {} for step in steps), where)

    @property
    def label(self) -> Text | None:
        return units_after(self.steps)

    def knowing(self, index: int, state: State) -> Self:
        return replace(self, states=(*self.states[:index], state, *self.states[index + 1 :]))

    def before(self, index: int) -> Self:
        return replace(self, steps=self.steps[:index], states=self.states[:index])

    def for_a_fold(self) -> Self | None:
        """With its states to be learnt again; None if a fold would change none of them.

        Once one is learnt again, other values or columns reach the later steps, so they are too.
        """
        first = next((i for i, step in enumerate(self.steps) if step.relearnt_in_folds), None)
        if first is None:
            return None
        return replace(self, states=self.states[:first] + self.of(self.steps[first:]).states)

    def fit(
        self, dataset: Dataset, excluded: Rows, seed: int, progress: Progress
    ) -> tuple[Self, Prepared]:
        """Learn what is not yet known from the own rows that are not excluded, and prepare all."""
        learnt = self

        def learn(index: int, table: Prepared) -> State:
            nonlocal learnt
            _require_two(table)
            state = self.steps[index].learn(table.only(table.fitted), seed, progress)
            learnt = learnt.knowing(index, state)
            return state

        progress(message("Checking the cells"), 0)
        prepared = self.run(dataset, learn, excluded)
        _require_two(prepared)
        return learnt, prepared

    def run(self, dataset: Dataset, teacher: Teacher, excluded: Rows | None = None) -> Prepared:
        """With `excluded`, the other own rows are the fitted ones. Without, no row is."""
        table = _start(dataset, excluded, () if excluded is None else self.where)
        for index, step in enumerate(self.steps):
            if excluded is not None and _comes_too_late(step, table):
                table = replace(table, notes=(*table.notes, _lateness_note(step)))
            if table.has_gaps or not step.closes_gaps:
                with naming(step), np.errstate(all="ignore"):
                    table = self._take_step(index, table, teacher, excluded)
        notes = (note for each in table.applied for note in each.step.notes(table, each))
        return replace(table, is_spare=False, notes=(*notes, *table.notes))

    def _take_step(
        self, index: int, table: Prepared, teacher: Teacher, excluded: Rows | None
    ) -> Prepared:
        step, state = self.steps[index], self.states[index]
        if state is None:
            try:
                state = teacher(index, table)
            except UnsuitableRowsError as error:
                raise _refusal(step, table, Rows.of(error.rows), excluded) from None
        if not step.is_sound(state, len(table.columns)):
            raise UnsoundStateError(step)
        table, output = _applied(step, state, table, excluded)
        return _after(table, step, state, output)


class UnsoundStateError(InputError):
    """What a step has learnt has overflowed, or comes from a damaged project."""

    def __init__(self, step: Step) -> None:
        super().__init__(OUT_OF_RANGE)
        self.step = step


@contextmanager
def naming(step: Step) -> Iterator[None]:
    """The steps that close gaps are mostly not of the user's choosing, and speak for themselves."""
    try:
        yield
    except InputError as error:
        if not step.closes_gaps:
            name = message("The step “{step}” cannot be applied.", step=step.title)
            error.message = paragraph(name, error.message)
        raise


def _comes_too_late(step: Step, table: Prepared) -> bool:
    """Whether it deals with gaps, which were filled for a step above that needs whole rows."""
    above = [each.step for each in table.applied]
    were_filled = any(each.closes_gaps and each.learns for each in above)
    needed = any(each.needs_whole_rows for each in above)
    return were_filled and (step.counts_gaps or (step.closes_gaps and needed))


def _lateness_note(step: Step) -> Note:
    text = message(
        "The step “{step}” does nothing, since the gaps were filled before it. Move it up.",
        step=step.title,
    )
    return Note(text, doubt=True)


def _start(dataset: Dataset, excluded: Rows | None, where: Where) -> Prepared:
    rows, columns = np.arange(len(dataset)), np.array(dataset.analysed, np.intp)
    fitted = np.zeros(len(rows), bool)
    if excluded is not None:
        fitted = (rows < dataset.own_rows) & ~excluded.among(rows)
    table = Prepared(dataset, dataset.values(), rows, columns, fitted, excluded or Rows())
    if where:
        wanted = wanted_rows(dataset, where)
        table = replace(table.only(wanted), unwanted=Rows.of(rows[~wanted]))
    if _is_finite(table.values):
        return table
    table, _ = _applied(RequireFinite(), {}, table, excluded)
    return replace(table, has_gaps=bool(np.isnan(table.values).any()))


def _is_finite(values: Floats) -> bool:
    with np.errstate(all="ignore"):
        # A sum is finite only if all its terms are, and BLAS adds faster than numpy looks.
        return bool(np.isfinite(np.ones(len(values)) @ values).all() or np.isfinite(values).all())


def _applied(
    step: Step, state: State, table: Prepared, excluded: Rows | None
) -> tuple[Prepared, Output]:
    """The table, less any excluded rows that the step cannot take, and the step's output."""
    try:
        return table, step.apply(table, state)
    except UnsuitableRowsError as error:
        unsuitable = Rows.of(error.rows)
    if wanted := unsuitable - (excluded or Rows()):
        raise _refusal(step, table, wanted, excluded)
    note = Note(step.left_out_text(table.dataset.places(unsuitable.indices)))
    table = replace(table, left_out=table.left_out | unsuitable, notes=(*table.notes, note))
    return _applied(step, state, table.only(~unsuitable.among(table.rows)), excluded)


def _after(table: Prepared, step: Step, state: State, output: Output) -> Prepared:
    by_row = np.empty((len(table.rows), 0)) if output.by_row is None else output.by_row
    by_column = np.empty((0, len(table.columns))) if output.by_column is None else output.by_column
    table = replace(
        table,
        values=output.values,
        is_spare=not np.may_share_memory(output.values, table.dataset.numbers),
        has_gaps=table.has_gaps and not step.closes_gaps,
        applied=(*table.applied, Applied(step, state, table.columns, by_row, by_column)),
    )
    if (kept := output.kept_columns) is not None:
        table = replace(
            table,
            columns=table.columns[kept],
            has_gaps=table.has_gaps and bool(np.isnan(table.values).any()),
            applied=tuple(replace(e, by_column=e.by_column[:, kept]) for e in table.applied),
        )
    return table if output.kept_rows is None else table.only(output.kept_rows)


def _refusal(step: Step, table: Prepared, rows: Rows, excluded: Rows | None) -> InputError:
    """The step's own, with an offer to exclude the rows if that can be done."""
    error = step.refusal(table.only(rows.among(table.rows)))
    are_most = len(rows) > max(1, len(table.rows) / 2)
    if excluded is None or are_most or rows.indices[-1] >= table.dataset.own_rows:
        return error
    hint = plural(
        "You can exclude that row.",
        "You can exclude the {count:,} rows that are like this.",
        len(rows),
    )
    remedies = error.remedies
    if len(rows) <= MOST_OFFERED:
        title = plural("Exclude it", "Exclude them", len(rows))
        remedies += (Remedy(title, {"exclude_rows": as_ranges(table.dataset, rows)}),)
    return InputError(paragraph(error.message, hint), *remedies)


def _require_two(table: Prepared) -> None:
    if (count := int(table.fitted.sum())) < 2:
        raise InputError(
            plural(
                "That would leave {count} row, and PCA needs 2.",
                "That would leave {count} rows, and PCA needs 2.",
                count,
            )
        )

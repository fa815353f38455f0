"""Fit a table whose parts are each read on their own, perhaps on other machines."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Protocol, TypeVar

import numpy as np

from pcagui.core.basics import Floats, Progress
from pcagui.core.column_summary import ColumnSummary
from pcagui.data.dataset import Dataset
from pcagui.steps.column_filters import ColumnFilter
from pcagui.steps.fill import Fill, FillWith
from pcagui.steps.msc import Msc
from pcagui.steps.pipeline import Pipeline, naming
from pcagui.steps.step import State, Step
from pcagui.study.fit import Fit
from pcagui.study.recipe import Recipe
from pcagui.study.streaming import (
    LEARNING,
    MEASURING,
    Tally,
    learn_step,
    learning_as_needed,
    prepared_batch,
    tally_of,
)
from pcagui.text.message import Message, message
from pcagui.text.notes import Note

Result = TypeVar("Result")


class TableInParts(Protocol):
    """A job takes batches and gives something small. It and its result can be pickled."""

    @property
    def outline(self) -> Dataset:
        """A few rows, with the roles that every batch has."""

    @property
    def notes(self) -> list[Note]:
        """On the reading, once there has been a pass."""

    def each(self, stage: Message, job: Callable[[Iterator[Dataset]], Result]) -> Iterator[Result]:
        """The job's result for each part, in their order."""

    def in_turn(self, stage: Message, job: Callable[[Iterator[Dataset]], Result]) -> Result:
        """Its result for all the parts, which one worker reads."""


def fit_parts(table: TableInParts, recipe: Recipe, progress: Progress) -> tuple[Fit, int]:
    """The whole table's model over its outline, and how many rows were dropped."""

    def fit(pipeline: Pipeline) -> tuple[Fit, int]:
        tallies = table.each(MEASURING, partial(_tally, pipeline))
        whole = next(tallies)
        for tally in tallies:
            whole.absorb(tally)
        shown = prepared_batch(pipeline, table.outline)
        return whole.fit(shown, recipe, pipeline, table.notes, progress), whole.dropped

    return learning_as_needed(recipe.pipeline, partial(_learn, table), fit)


def fully_learnt(table: TableInParts, fit: Fit) -> Pipeline:
    """Also how to fill gaps, if there were none: a sample of the rows could not tell it later."""
    pipeline = fit.pipeline
    for index, step in enumerate(pipeline.steps):
        if pipeline.states[index] is None:
            is_model_mean = step == Fill() and index == len(pipeline.steps) - 1
            if is_model_mean:
                state = _from_one_row(table, pipeline, index, fit.model.mean)
            else:
                state = _learn(table, pipeline, index)
            pipeline = pipeline.knowing(index, state)
    return pipeline


def whole_model_note(rows: int) -> Note:
    return Note(
        message(
            "The model was fitted to all {rows:,} rows, and only the sample is shown and "
            "exported. Any change that needs a new fit will fit the sample alone.",
            rows=rows,
        )
    )


def _tally(pipeline: Pipeline, batches: Iterator[Dataset]) -> Tally:
    return tally_of(pipeline, batches)[0]


def _summary(earlier: Pipeline, batches: Iterator[Dataset]) -> ColumnSummary:
    return ColumnSummary.of(prepared_batch(earlier, batch).values for batch in batches)


def _learns_from_a_summary(step: Step) -> bool:
    is_plain_fill = isinstance(step, Fill) and step.log_offset is None
    return is_plain_fill or isinstance(step, ColumnFilter | Msc)


def _learn(table: TableInParts, pipeline: Pipeline, index: int) -> State:
    step = pipeline.steps[index]
    if not _learns_from_a_summary(step):
        return table.in_turn(LEARNING, partial(learn_step, pipeline, index))
    whole = ColumnSummary()
    for summary in table.each(LEARNING, partial(_summary, pipeline.before(index))):
        whole.absorb(summary)
    if isinstance(step, ColumnFilter):
        with naming(step), np.errstate(all="ignore"):
            return step.learn_from_summary(whole)
    by_least = isinstance(step, Fill) and step.method is FillWith.HALF_MIN
    return _from_one_row(table, pipeline, index, whole.least if by_least else whole.means)


def _from_one_row(table: TableInParts, pipeline: Pipeline, index: int, row: Floats) -> State:
    """A step that needs only the columns' means, or least values, learns as much from their row."""
    step, outline = pipeline.steps[index], prepared_batch(pipeline.before(index), table.outline)
    with naming(step), np.errstate(all="ignore"):
        return step.learn_in_batches([replace(outline, values=row[None])])

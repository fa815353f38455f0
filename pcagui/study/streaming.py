"""Fit a table that is read one batch at a time, and never held whole."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NoReturn

import numpy as np

from pcagui.core.basics import Floats, Progress
from pcagui.core.fitting import check_size, fit_moments
from pcagui.core.running_moments import RunningMoments
from pcagui.data.dataset import Dataset
from pcagui.data.dataset_notes import dataset_notes
from pcagui.data.table_shapes import require_wide
from pcagui.steps.fill import BY_COLUMN, Fill
from pcagui.steps.pipeline import Pipeline, naming
from pcagui.steps.step import Prepared, State, UnsuitableRowsError
from pcagui.study.advice.collinearity import lost_component_notes
from pcagui.study.advice.dominant_row import describe_row, dominance
from pcagui.study.fit import Fit
from pcagui.study.recipe import Recipe
from pcagui.text.message import Message, Text, message, plural
from pcagui.text.notes import Note

Batches = Callable[[Message], Iterator[Dataset]]
"""Starts a pass over the table, under the name of a stage."""
MOST_NOTES = 25


class RolesRevisedError(Exception):
    """The pass that has just ended gave some column the wrong role. The next will not."""


class _UnlearntError(Exception):
    """A batch needs a step that has yet to learn from all the rows."""

    def __init__(self, index: int) -> None:
        super().__init__()
        self.index = index


def fit_batches(batches: Batches, recipe: Recipe, progress: Progress) -> tuple[Fit, int]:
    """The whole table's model over its first batch, and how many rows were dropped."""
    with suppress(RolesRevisedError):
        return _learn_and_fit(batches, recipe, progress)
    return _learn_and_fit(batches, recipe, progress)


def gathered(notes: Iterable[Note], more: Iterable[Note]) -> list[Note]:
    """Each batch may have something to say, and there may be thousands."""
    distinct = list({note.text: note for note in (*notes, *more)}.values())
    if len(distinct) <= MOST_NOTES:
        return distinct
    return [*distinct[:MOST_NOTES], Note(message("Later rows have more notes like these."))]


def _learn_and_fit(batches: Batches, recipe: Recipe, progress: Progress) -> tuple[Fit, int]:
    """A step gets a pass of its own only when a batch needs it. Then the pass starts again."""
    pipeline, unlearnt = recipe.pipeline, None
    while True:
        try:
            if unlearnt is not None:
                pipeline = pipeline.knowing(unlearnt, _learn(batches, pipeline, unlearnt))
            return _fit(batches, recipe, pipeline, progress)
        except _UnlearntError as error:
            unlearnt = error.index


def _ask_for_a_pass(index: int, table: Prepared) -> NoReturn:
    raise _UnlearntError(index)


def _learn(batches: Batches, pipeline: Pipeline, index: int) -> State:
    step, earlier = pipeline.steps[index], pipeline.before(index)
    table = None

    def tables() -> Iterator[Prepared]:
        nonlocal table
        for dataset in batches(message("Learning from the columns")):
            yield (table := earlier.run(dataset, _ask_for_a_pass))

    try:
        with np.errstate(all="ignore"):
            return step.learn_in_batches(tables())
    except UnsuitableRowsError as error:
        assert table is not None
        with naming(step):
            raise step.refusal(table.only(np.isin(table.rows, error.rows))) from None


def _fit(
    batches: Batches, recipe: Recipe, pipeline: Pipeline, progress: Progress
) -> tuple[Fit, int]:
    first: Prepared | None = None
    notes: list[Note] = []
    far_rows: list[tuple[Text, Floats]] = []
    rows, gaps, fill = 0, 0, Fill()
    for dataset in batches(message("Measuring the columns")):
        dataset.require_numbers()
        require_wide(dataset)
        prepared = pipeline.run(dataset, _ask_for_a_pass)
        if first is None:
            columns = prepared.values.shape[1]
            check_size(columns, columns, copies=0)
            first, moments = prepared, RunningMoments(columns)
        for position in moments.add(prepared.values) if len(prepared.values) else ():
            row = describe_row(dataset, int(prepared.rows[position]))
            far_rows.append((row, prepared.values[position].copy()))
        notes = gathered(notes, dataset_notes(dataset))
        rows += len(dataset)
        for each in prepared.applied:
            if isinstance(each.step, Fill):
                fill, gaps = each.step, gaps + int(np.isnan(dataset.numbers[:, each.columns]).sum())
    assert first is not None
    dropped = rows - moments.rows
    model = fit_moments(moments, recipe.scale, progress)
    notes += [*_stream_notes(gaps, fill, dropped), *lost_component_notes(pipeline, model)]
    dominant = (dominance(model, values, row) for row, values in far_rows)
    notes += [Note(text, doubt=True) for text in dominant if text]
    return Fit.of(replace(first, notes=tuple(notes)), recipe, pipeline, model), dropped


def _stream_notes(gaps: int, fill: Fill, dropped: int) -> Iterator[Note]:
    yield Note(message("The file was streamed."))
    if dropped:
        yield Note(
            plural(
                "Dropped {count:,} row with missing cells.",
                "Dropped {count:,} rows with missing cells.",
                dropped,
            )
        )
    elif gaps:
        yield Note(
            plural(
                "Filled {count:,} missing cell with {value}.",
                "Filled {count:,} missing cells with {value}.",
                gaps,
                value=BY_COLUMN[fill.method][0],
            )
        )

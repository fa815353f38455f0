"""Fit a table that is read one batch at a time, and never held whole."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NoReturn, Self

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
LEARNING, MEASURING = message("Learning from the columns"), message("Measuring the columns")


class RolesRevisedError(Exception):
    """The pass that has just ended gave some column the wrong role. The next will not."""


class UnlearntError(Exception):
    """A batch needs a step that has yet to learn from all the rows."""

    def __init__(self, index: int) -> None:
        super().__init__(index)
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


def learning_as_needed(
    pipeline: Pipeline,
    learn: Callable[[Pipeline, int], State],
    fit: Callable[[Pipeline], tuple[Fit, int]],
) -> tuple[Fit, int]:
    """A step gets a pass of its own only when a batch needs it. Then the pass starts again."""
    unlearnt = None
    while True:
        try:
            if unlearnt is not None:
                pipeline = pipeline.knowing(unlearnt, learn(pipeline, unlearnt))
            return fit(pipeline)
        except UnlearntError as error:
            unlearnt = error.index


def prepared_batch(pipeline: Pipeline, batch: Dataset) -> Prepared:
    return pipeline.run(batch, _ask_for_a_pass)


def learn_step(pipeline: Pipeline, index: int, batches: Iterable[Dataset]) -> State:
    step, earlier = pipeline.steps[index], pipeline.before(index)
    table = None

    def tables() -> Iterator[Prepared]:
        nonlocal table
        for dataset in batches:
            yield (table := prepared_batch(earlier, dataset))

    try:
        with np.errstate(all="ignore"):
            return step.learn_in_batches(tables())
    except UnsuitableRowsError as error:
        assert table is not None
        with naming(step):
            raise step.refusal(table.only(np.isin(table.rows, error.rows))) from None


@dataclass
class Tally:
    """All that a fit needs to know of some batches."""

    moments: RunningMoments
    rows: int = 0
    gaps: int = 0
    fill: Fill = field(default_factory=Fill)
    notes: list[Note] = field(default_factory=list)
    far_rows: list[tuple[Text, Floats]] = field(default_factory=list)

    @property
    def dropped(self) -> int:
        return self.rows - self.moments.rows

    def add(self, prepared: Prepared) -> None:
        dataset = prepared.dataset
        for position in self.moments.add(prepared.values) if len(prepared.values) else ():
            row = describe_row(dataset, int(prepared.rows[position]))
            self.far_rows.append((row, prepared.values[position].copy()))
        self.notes = gathered(self.notes, dataset_notes(dataset))
        self.rows += len(dataset)
        for each in prepared.applied:
            if isinstance(each.step, Fill):
                self.fill = each.step
                self.gaps += int(np.isnan(dataset.numbers[:, each.columns]).sum())

    def absorb(self, other: Self) -> None:
        self.moments.absorb(other.moments)
        self.rows += other.rows
        self.gaps += other.gaps
        self.fill = other.fill if other.gaps else self.fill
        self.notes = gathered(self.notes, other.notes)
        self.far_rows += other.far_rows

    def fit(
        self,
        shown: Prepared,
        recipe: Recipe,
        pipeline: Pipeline,
        about_reading: Iterable[Note],
        progress: Progress,
    ) -> Fit:
        """The model of all the batches, over the rows that are `shown`."""
        model = fit_moments(self.moments, recipe.scale, progress)
        dominant = (dominance(model, values, row) for row, values in self.far_rows)
        notes = (
            *self.notes,
            *about_reading,
            *_gap_notes(self.gaps, self.fill, self.dropped),
            *lost_component_notes(pipeline, model),
            *(Note(text, doubt=True) for text in dominant if text),
        )
        return Fit.of(replace(shown, notes=notes), recipe, pipeline, model)


def tally_of(pipeline: Pipeline, batches: Iterable[Dataset]) -> tuple[Tally, Prepared]:
    """With the first batch, as it was prepared."""
    first: Prepared | None = None
    for dataset in batches:
        dataset.require_numbers()
        require_wide(dataset)
        prepared = prepared_batch(pipeline, dataset)
        if first is None:
            columns = prepared.values.shape[1]
            check_size(columns, columns, copies=0)
            first, tally = prepared, Tally(RunningMoments(columns))
        tally.add(prepared)
    assert first is not None
    return tally, first


def _learn_and_fit(batches: Batches, recipe: Recipe, progress: Progress) -> tuple[Fit, int]:
    def fit(pipeline: Pipeline) -> tuple[Fit, int]:
        tally, first = tally_of(pipeline, batches(MEASURING))
        streamed = Note(message("The file was streamed."))
        return tally.fit(first, recipe, pipeline, [streamed], progress), tally.dropped

    def learn(pipeline: Pipeline, index: int) -> State:
        return learn_step(pipeline, index, batches(LEARNING))

    return learning_as_needed(recipe.pipeline, learn, fit)


def _ask_for_a_pass(index: int, table: Prepared) -> NoReturn:
    raise UnlearntError(index)


def _gap_notes(gaps: int, fill: Fill, dropped: int) -> Iterator[Note]:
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

"""Fit a table that is read one batch at a time, and never held whole."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from pcagui.core.basics import Floats, Indices, Progress, silent
from pcagui.core.fitting import check_size, fit_moments
from pcagui.core.missing import Filling
from pcagui.core.running_moments import OUT_OF_RANGE, RunningMoments
from pcagui.core.transforms import Normalise
from pcagui.data.dataset import Dataset
from pcagui.data.dataset_notes import dataset_notes
from pcagui.data.table_shapes import require_wide
from pcagui.study.advice.collinearity import lost_component_notes
from pcagui.study.advice.dominant_row import describe_row, dominance
from pcagui.study.fit import Fit
from pcagui.study.preparing import prepare_rows, require_values
from pcagui.study.recipe import Missing, Recipe
from pcagui.text.notes import InputError, Note
from pcagui.text.old_wording import counted

Batches = Callable[[str], Iterator[Dataset]]
"""Starts a pass over the table, under the name of a stage."""
MOST_NOTES = 25


class _GapError(Exception):
    pass


class RolesRevisedError(Exception):
    """The pass that has just ended gave some column the wrong role. The next will not."""


def fit_batches(batches: Batches, recipe: Recipe, progress: Progress) -> tuple[Fit, int]:
    """The whole table's model over its first batch, and how many rows were dropped."""
    with suppress(RolesRevisedError):
        return _fit_filled(batches, recipe, progress)
    return _fit_filled(batches, recipe, progress)


def _fit_filled(batches: Batches, recipe: Recipe, progress: Progress) -> tuple[Fit, int]:
    try:
        return _fit(batches, recipe, None, progress)
    except _GapError:
        pass  # Out here, the batch that raised it is freed.
    return _fit(batches, recipe, _column_means(batches, recipe), progress)


def gathered(notes: Iterable[Note], more: Iterable[Note]) -> list[Note]:
    """Each batch may have something to say, and there may be thousands."""
    distinct = list({note.text: note for note in (*notes, *more)}.values())
    if len(distinct) <= MOST_NOTES:
        return distinct
    return [*distinct[:MOST_NOTES], Note("Later rows have more notes like these.")]


def _fit(
    batches: Batches, recipe: Recipe, filling: Filling | None, progress: Progress
) -> tuple[Fit, int]:
    def find_filling(*_: object) -> Filling:
        if filling is None:
            raise _GapError
        return filling

    first, notes, rows, gaps = None, list[Note](), 0, 0
    far_rows: dict[str, Floats] = {}
    for dataset in batches("Measuring the columns"):
        dataset.require_numbers()
        require_wide(dataset)
        prepared = prepare_rows(dataset, recipe, find_filling, silent)
        if first is None:
            check_size(len(dataset.analysed), len(dataset.analysed), copies=0)
            first, tally = (dataset, prepared), RunningMoments(len(dataset.analysed))
        for position in tally.add(prepared.values) if len(prepared.values) else ():
            row = describe_row(dataset, int(prepared.rows[position]))
            far_rows[row] = prepared.values[position].copy()
        notes, rows = gathered(notes, dataset_notes(dataset)), rows + len(dataset)
        gaps += int(np.isnan(dataset.values()).sum()) if prepared.notes else 0
    assert first is not None
    (dataset, prepared), dropped = first, rows - tally.rows
    said = ["The file was streamed."]
    if gaps and recipe.missing is Missing.DROP:
        said.append(f"Dropped {counted(dropped, 'row')} with missing cells.")
    elif gaps:
        said.append(f"Filled {counted(gaps, 'missing cell')} with the column mean.")
    model = fit_moments(tally, recipe.scale, progress)
    dominant = filter(None, (dominance(model, values, row) for row, values in far_rows.items()))
    notes += [*map(Note, said), *lost_component_notes(recipe, model)]
    notes += [Note(text, doubt=True) for text in dominant]
    prepared = replace(prepared, filling=filling, notes=tuple(notes))
    return Fit.of(dataset, recipe, prepared, model), dropped


def _column_means(batches: Batches, recipe: Recipe) -> Filling:
    """As distances from one of the cells, which keeps a constant column exactly constant."""
    unnormalised = replace(recipe, normalise=Normalise.NONE)
    anchor, sums, counts = np.full(1, np.nan), np.zeros(1), np.zeros(1)
    for dataset in batches("Finding the column means"):
        values = prepare_rows(dataset, unnormalised, _leave_gaps, silent).values
        anchor = np.where(np.isnan(anchor), np.fmax.reduce(values, axis=0), anchor)
        with np.errstate(all="ignore"):
            sums = sums + np.nansum(values - anchor, axis=0)
        counts = counts + np.sum(~np.isnan(values), axis=0)
    require_values(dataset, counts == 0)
    if not np.isfinite(sums).all():
        raise InputError(OUT_OF_RANGE)
    return Filling.by_mean(anchor + sums / counts)


def _leave_gaps(values: Floats, rows: Indices) -> Filling:
    return Filling.by_mean(np.full(values.shape[1], np.nan))

"""Put another table through a fitted model, apart from the rows that it was fitted to."""

from dataclasses import replace

import numpy as np

from pcagui.core.basics import Progress
from pcagui.core.missing import Filling
from pcagui.data.dataset import Dataset
from pcagui.data.dataset_notes import dataset_notes
from pcagui.data.new_rows import with_roles_of
from pcagui.study.cache import cache_last
from pcagui.study.fit import Fit
from pcagui.study.preparing import Prepared, learn_filling, prepare_rows
from pcagui.text.notes import InputError
from pcagui.text.old_wording import quoted

FURTHEST = 1e100
"""Deviations from the mean. T² and Q square them, and must not overflow."""


def apply_model(fit: Fit, other: Dataset, progress: Progress) -> Fit:
    """The same model over the other table's rows, none of which is fitted."""
    dataset = with_roles_of(fit.dataset, other)
    prepared = prepare_rows(
        dataset, fit.recipe, lambda *_: _filling(fit, progress=progress), progress
    )
    _require_near(fit, dataset, prepared)
    # The remedies would change the recipe, which is the saved model's.
    notes = tuple(replace(note, remedy=None) for note in prepared.notes)
    fields = vars(replace(prepared, notes=(*dataset_notes(dataset), *notes)))
    return Fit(**fields, dataset=dataset, recipe=fit.recipe, model=fit.model)


def _require_near(fit: Fit, dataset: Dataset, prepared: Prepared) -> None:
    model, values = fit.model, prepared.values
    if not len(values):
        return
    with np.errstate(over="ignore"):
        ends = model.standardise(np.array([values.min(axis=0), values.max(axis=0)]))
    for end, column in np.argwhere(np.abs(ends) > FURTHEST * model.deviations[0])[:1]:
        row = prepared.rows[(np.argmax if end else np.argmin)(values[:, column])]
        raise InputError(
            f"Column {quoted(dataset.feature_names[column])} is too far from the fitted rows on "
            f"{dataset.place(row)} to be projected. Correct the cell, or empty it."
        )


@cache_last
def _filling(fit: Fit, *, progress: Progress) -> Filling:
    if fit.filling:
        return fit.filling
    values = fit.recipe.log.of(fit.dataset.values()[fit.rows[fit.fitted]])
    return learn_filling(fit.dataset, values, fit.recipe, progress)

"""Put another table through a fitted model, apart from the rows that it was fitted to."""

from dataclasses import replace

import numpy as np

from pcagui.core.basics import InputError, Progress
from pcagui.core.missing import Filling
from pcagui.study.additions import matching_columns
from pcagui.study.analysis import Fit
from pcagui.study.dataset import Dataset, Role
from pcagui.study.memo import remember_last
from pcagui.study.notes import Note
from pcagui.study.preparing import Prepared, learn_filling, prepare_rows
from pcagui.study.roles import dataset_notes
from pcagui.study.wording import named, quoted

FURTHEST = 1e100
"""Deviations from the mean. T² and Q square them, and must not overflow."""


def project(fit: Fit, other: Dataset, progress: Progress) -> Fit:
    """The same model over the other table's rows, none of which is fitted."""
    dataset = _aligned(fit.dataset, other)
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


@remember_last
def _filling(fit: Fit, *, progress: Progress) -> Filling:
    if fit.filling:
        return fit.filling
    values = fit.recipe.log.of(fit.dataset.values()[fit.rows[fit.fitted]])
    return learn_filling(fit.dataset, values, fit.recipe, progress)


def _aligned(known: Dataset, other: Dataset) -> Dataset:
    """The other table with the known one's roles, and its analysed columns in the same order."""
    found = matching_columns(known, other)
    roles = {match: known.columns[index].role for index, match in found.items()}
    analysed = [found[index] for index in known.analysed]
    extra = [i for i in other.analysed if i not in roles]
    roles |= dict.fromkeys(extra, Role.IGNORED)
    if other.row_name is not None and Role.ROW_NAME in roles.values():
        roles.setdefault(other.row_name, Role.LABEL)
    order = sorted(set(range(len(other.columns))) - set(analysed)) + analysed
    if analysed == sorted(analysed):
        order.sort()
    columns = tuple(
        replace(other.columns[i], role=roles.get(i, other.columns[i].role), guess=None)
        for i in order
    )
    unused = named([other.columns[index].name for index in extra])
    return replace(
        other,
        columns=columns,
        numbers=other.numbers if order == sorted(order) else other.numbers[:, order],
        reading_notes=other.reading_notes
        + (Note(f"The model does not use {unused}."),) * bool(extra),
    )

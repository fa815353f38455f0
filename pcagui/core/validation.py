"""Judge a model on rows that it has not seen."""

from collections.abc import Iterator

import numpy as np

from pcagui.core.basics import Floats, Progress
from pcagui.core.fitting import fit_model
from pcagui.core.model import Model
from pcagui.core.scaling import Scale
from pcagui.text.notes import InputError


def _folds(
    values: Floats, scale: Scale, seed: int, progress: Progress
) -> Iterator[tuple[Model, Floats]]:
    """A model of the other rows, with each part of the rows in turn. Scaling is refitted too."""
    # A model of fewer rows fits new ones worse, which matters most when there are few.
    parts = min(len(values), 40 if len(values) <= 200 and values.size <= 200_000 else 10)
    order = np.random.default_rng(seed).permutation(len(values))
    for number, held_out in enumerate(np.array_split(order, parts)):
        progress("Cross-validating", number / parts)
        try:
            model = fit_model(np.delete(values, held_out, axis=0), scale=scale)
        except InputError:
            raise InputError("Too few rows differ from one another to cross-validate.") from None
        yield model, values[held_out]


def held_out_q(values: Floats, scale: Scale, count: int, seed: int, progress: Progress) -> Floats:
    folds = _folds(values, scale, seed, progress)
    return np.concatenate([np.sum(m.leading(count).residuals(v) ** 2, axis=1) for m, v in folds])


def held_out_cell_errors(
    values: Floats, scale: Scale, most: int, seed: int, progress: Progress
) -> Floats:
    """The error with 0, 1, … components, as a share of the error with none.

    Each cell of an unseen row is predicted from that row's other cells. Projecting the whole row
    would let a cell predict itself, and the error could only fall.
    """
    errors, unit = np.zeros(most + 1), 0.0
    for model, rows in _folds(values, scale, seed, progress):
        unit = unit or float(model.deviations[0])
        residuals = model.standardise(rows) / unit * ~model.constant
        leverage = np.zeros(values.shape[1])
        errors[0] += np.sum(residuals**2)
        for count, axis in enumerate(model.components[:most], 1):
            residuals -= np.outer(residuals @ axis, axis)
            leverage += axis**2
            # Least squares without one cell, in closed form. A column that the model has taken
            # over whole cannot be predicted from the others at all.
            free = 1 - leverage
            squares = np.einsum("ij,ij->j", residuals, residuals)
            errors[count] += np.sum(squares / free**2) if free.min() > 1e-12 else np.inf
        errors = errors[: len(model) + 1]
        most = len(errors) - 1
    return np.asarray(errors / errors[0])

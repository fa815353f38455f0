"""Judge a model on rows that it has not seen."""

from collections.abc import Iterable

import numpy as np

from pcagui.core.basics import Floats
from pcagui.core.model import LinearModel

Fold = tuple[LinearModel, Floats]
"""A model, and some rows that it was not fitted to."""


def held_out_q(folds: Iterable[Fold], count: int) -> Floats:
    residuals = (model.leading(count).residuals(rows) for model, rows in folds)
    return np.concatenate([np.sum(each**2, axis=1) for each in residuals])


def held_out_cell_errors(folds: Iterable[Fold], most: int) -> Floats:
    """The error with 0, 1, … components, as a share of the error with none.

    Each cell of an unseen row is predicted from that row's other cells. Projecting the whole row
    would let a cell predict itself, and the error could only fall.
    """
    errors, unit = np.zeros(most + 1), 0.0
    for model, rows in folds:
        unit = unit or float(model.deviations[0])
        residuals = model.standardise(rows) / unit * ~model.constant
        leverage = np.zeros(rows.shape[1])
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

"""A Fit is the solver's answer to a Recipe."""

from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import Self

import numpy as np

from pcagui.core.basics import Floats, Indices, Progress, silent
from pcagui.core.fitting import fit_model
from pcagui.core.model import Model
from pcagui.core.scaling import VarianceOutOfRangeError
from pcagui.core.solvers.spectrum import Keep
from pcagui.data.dataset import Dataset
from pcagui.data.dataset_notes import dataset_notes
from pcagui.data.row_set import Rows
from pcagui.data.table_shapes import require_wide
from pcagui.study.advice.dominant_row import dominant_row_notes
from pcagui.study.advice.model_notes import model_notes
from pcagui.study.advice.sparse_columns import sparse_column_notes
from pcagui.study.preparing import Prepared, prepare
from pcagui.study.recipe import Recipe
from pcagui.text.notes import InputError
from pcagui.text.old_wording import quoted

MOST_PLOTTED_IN_FULL = 2**23
"""Past this many cells, plots hold their scores in single precision. Exports never do."""


class Status(IntEnum):
    FITTED = 0
    EXCLUDED = 1
    NEW = 2


@dataclass(frozen=True, eq=False)
class Fit(Prepared):
    dataset: Dataset
    recipe: Recipe
    model: Model

    @classmethod
    def of(cls, dataset: Dataset, recipe: Recipe, prepared: Prepared, model: Model) -> Self:
        notes = (
            *dataset_notes(dataset),
            *sparse_column_notes(dataset),
            *prepared.notes,
            *dominant_row_notes(dataset, recipe, prepared, model),
            *model_notes(dataset.feature_names, recipe, model),
        )
        return cls(
            **vars(replace(prepared, notes=notes)), dataset=dataset, recipe=recipe, model=model
        )

    @cached_property
    def whitened(self) -> Floats:
        """The scores to plot, on every component, so that a new Cut costs no projection."""
        return self._whitened_scores(silent)

    def precompute_scores(self, progress: Progress) -> None:
        """Work them out now, in a worker, and not in the first paint."""
        if "whitened" not in vars(self):
            vars(self)["whitened"] = self._whitened_scores(progress)

    def _whitened_scores(self, progress: Progress) -> Floats:
        dtype = np.float32 if self.values.size > MOST_PLOTTED_IN_FULL else np.float64
        with np.errstate(over="ignore"):
            return self.model.scores(self.values, whiten=True, dtype=dtype, progress=progress)

    @cached_property
    def status(self) -> Indices:
        is_new = self.rows >= self.dataset.own_rows
        return np.where(self.fitted, Status.FITTED, np.where(is_new, Status.NEW, Status.EXCLUDED))

    @property
    def row_numbers(self) -> Floats:
        return (self.rows + 1).astype(np.float64)

    def positions(self, rows: Rows) -> Indices:
        """Where these rows stand in `values`, leaving out those that were dropped."""
        if len(self.rows) == len(self.dataset):
            return rows.indices
        return np.flatnonzero(rows.among(self.rows))

    def position(self, row: int | None) -> int | None:
        """Where a row of the dataset stands in `values`, if it does."""
        found = int(np.searchsorted(self.rows, row or 0))
        return found if found < len(self.rows) and self.rows[found] == row else None


def run_fit(
    dataset: Dataset, recipe: Recipe, goals: tuple[Keep, ...], progress: Progress = silent
) -> Fit:
    require_wide(dataset)
    prepared = prepare(dataset, recipe, progress)
    try:
        model = fit_model(
            prepared.values if prepared.fitted.all() else prepared.values[prepared.fitted],
            scale=recipe.scale,
            solver=recipe.solver,
            goals=goals,
            seed=recipe.seed,
            progress=progress,
        )
    except VarianceOutOfRangeError as error:
        raise InputError(error.sentence(quoted(dataset.feature_names[error.column]))) from None
    return Fit.of(dataset, recipe, prepared, model)

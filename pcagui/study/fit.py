"""A Fit is the solver's answer to a Recipe."""

from copy import copy
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import Self

import numpy as np

from pcagui.core.basics import Floats, Indices, Progress, silent
from pcagui.core.model import Model
from pcagui.core.scaling import VarianceOutOfRangeError
from pcagui.core.solvers.spectrum import Keep
from pcagui.data.dataset import Dataset
from pcagui.data.dataset_notes import dataset_notes
from pcagui.data.row_set import Rows
from pcagui.data.table_shapes import require_wide
from pcagui.steps.pipeline import Pipeline
from pcagui.steps.step import Prepared
from pcagui.steps.wanted_rows import require_values
from pcagui.study.advice.dominant_row import dominant_row_notes
from pcagui.study.advice.field_of_table import preset_note
from pcagui.study.advice.model_notes import STANDARDISE, model_notes
from pcagui.study.advice.sparse_columns import sparse_column_notes
from pcagui.study.methods import fit_by_method, method_notes
from pcagui.study.recipe import Recipe
from pcagui.study.whitened import Whitened
from pcagui.text.message import message
from pcagui.text.notes import InputError
from pcagui.text.wording import quoted

FURTHEST = 1e100
"""Deviations of a new row from the mean. T² and Q square them, and must not overflow."""


class Status(IntEnum):
    FITTED = 0
    EXCLUDED = 1
    NEW = 2
    SET_ASIDE = 3


@dataclass(frozen=True, eq=False, kw_only=True)
class Fit(Prepared):
    recipe: Recipe
    pipeline: Pipeline
    """The recipe's steps, with what they have learnt."""
    model: Model

    @classmethod
    def of(cls, prepared: Prepared, recipe: Recipe, pipeline: Pipeline, model: Model) -> Self:
        dataset = prepared.dataset
        if dataset.new_rows:
            require_near(model, prepared.only(prepared.rows >= dataset.own_rows))
        offer = preset_note(prepared, recipe, model)
        about_model = model_notes(prepared.names, recipe.scale, pipeline, model)
        if offer and offer.doubt:  # To standardise raw counts would only magnify their noise.
            about_model = (note for note in about_model if note.remedy != STANDARDISE)
        notes = (
            *method_notes(prepared, recipe, model),
            *dataset_notes(dataset),
            *sparse_column_notes(prepared),
            *prepared.notes,
            *dominant_row_notes(prepared, model),
            *filter(None, [offer]),
            *about_model,
        )
        fields = vars(replace(prepared, notes=notes))
        return cls(**fields, recipe=recipe, pipeline=pipeline, model=model)

    def regrouped(self, dataset: Dataset) -> Self:
        """For the same table with other named groups. Nothing is copied or computed again."""
        if dataset is self.dataset:
            return self
        twin = copy(self)
        vars(twin)["dataset"] = dataset
        return twin

    @cached_property
    def whitened(self) -> Whitened:
        return Whitened(self.model, self.values)

    @cached_property
    def status(self) -> Indices:
        is_new = self.rows >= self.dataset.own_rows
        kinds = self.fitted, is_new, self.set_aside.among(self.rows)
        return np.select(kinds, [Status.FITTED, Status.NEW, Status.SET_ASIDE], Status.EXCLUDED)

    @property
    def modelled_code(self) -> str:
        """A script's index of the rows that the model was fitted to."""
        return ":" if self.are_all_fitted and not self.set_aside else "fitted"

    @property
    def analysed_rows(self) -> int:
        """Those that a robust model has set aside count too."""
        return self.model.n_samples + len(self.set_aside)

    @property
    def row_numbers(self) -> Floats:
        return (self.rows + 1).astype(np.float64)

    def positions(self, rows: Rows) -> Indices:
        """Where these rows stand in `values`, leaving out those that were dropped."""
        if len(self.rows) == len(self.dataset):
            return rows.indices
        return np.flatnonzero(rows.among(self.rows))

    def rows_at(self, positions: Indices) -> Rows:
        return Rows.of(positions if len(self.rows) == len(self.dataset) else self.rows[positions])

    def position(self, row: int | None) -> int | None:
        """Where a row of the dataset stands in `values`, if it does."""
        found = int(np.searchsorted(self.rows, row or 0))
        return found if found < len(self.rows) and self.rows[found] == row else None


def run_fit(
    dataset: Dataset, recipe: Recipe, goals: tuple[Keep, ...], progress: Progress = silent
) -> Fit:
    require_wide(dataset)
    dataset.require_numbers()
    if len(dataset) < 2:
        raise InputError(
            message("PCA needs at least 2 rows, but the table has {rows}.", rows=len(dataset))
        )
    require_values(dataset, recipe.where)
    pipeline, prepared = recipe.pipeline.fit(dataset, recipe.excluded, recipe.seed, progress)
    try:
        prepared, model = fit_by_method(prepared, recipe, goals, progress)
    except VarianceOutOfRangeError as error:
        raise InputError(error.sentence(quoted(prepared.names[error.column]))) from None
    return Fit.of(prepared, recipe, pipeline, model)


def require_near(model: Model, new_rows: Prepared) -> None:
    dataset, values = new_rows.dataset, new_rows.values
    if not len(values):
        return
    with np.errstate(over="ignore"):
        ends = model.standardise(np.array([values.min(axis=0), values.max(axis=0)]))
    too_far = np.argwhere(np.abs(ends) > FURTHEST * model.deviations[0])
    if len(too_far):
        is_high, column = too_far[0]
        position = np.argmax(values[:, column]) if is_high else np.argmin(values[:, column])
        raise InputError(
            message(
                "Column {column} is too far from the fitted rows on {row} to be projected. "
                "Correct the cell, or empty it.",
                column=quoted(new_rows.names[column]),
                row=dataset.place(int(new_rows.rows[position])),
            )
        )

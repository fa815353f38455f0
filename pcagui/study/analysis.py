"""A Fit is the solver's answer to a Recipe. An Analysis is a Fit under a Cut."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum
from functools import cached_property
from typing import Self

import numpy as np

from pcagui.core.basics import Floats, Indices, InputError, Progress, silent
from pcagui.core.fitting import fit_model
from pcagui.core.model import Model
from pcagui.core.scaling import VarianceOutOfRangeError
from pcagui.core.solvers.spectrum import Keep
from pcagui.data.dataset import Dataset
from pcagui.data.dataset_notes import dataset_notes
from pcagui.data.row_set import Rows
from pcagui.data.table_shapes import require_wide
from pcagui.study.advice.dominant_row import dominant_row_notes
from pcagui.study.advice.model_notes import data_notes, model_notes
from pcagui.study.cache import remember, remember_last
from pcagui.study.preparing import Prepared, prepare
from pcagui.study.recipe import Cut, Recipe
from pcagui.text.notes import Note
from pcagui.text.wording import percent, quoted

MOST_PLOTTED_IN_FULL = 2**23
"""Past this many cells, plots hold their scores in single precision. Exports never do."""


class Loadings(StrEnum):
    EIGENVECTORS = "eigenvectors"
    SCALED = "scaled"
    CORRELATIONS = "correlations"

    @property
    def meaning(self) -> str:
        return {
            Loadings.EIGENVECTORS: "unit eigenvectors",
            Loadings.SCALED: "eigenvectors times sqrt of eigenvalue",
            Loadings.CORRELATIONS: "correlations with the components",
        }[self]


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
            *data_notes(dataset),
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
        return self._projected(silent)

    def project(self, progress: Progress) -> None:
        """Work them out now, in a worker, and not in the first paint."""
        if "whitened" not in vars(self):
            vars(self)["whitened"] = self._projected(progress)

    def _projected(self, progress: Progress) -> Floats:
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


@dataclass(frozen=True, eq=False)
class Analysis:
    fit: Fit
    cut: Cut

    @property
    def dataset(self) -> Dataset:
        return self.fit.dataset

    @cached_property
    def count(self) -> int:
        return self.fit.model.count_for(self.cut.keep)

    @property
    def kept_share(self) -> float:
        return min(1.0, float(self.fit.model.ratios[: self.count].sum()))

    @property
    def threshold(self) -> float:
        """The share that the user chose, or the one that their count reaches."""
        return self.cut.keep if isinstance(self.cut.keep, float) else self.kept_share

    @cached_property
    def signs(self) -> Floats:
        return np.where(np.isin(np.arange(len(self.fit.model)), list(self.cut.flips)), -1.0, 1.0)

    @cached_property
    def kept(self) -> Model:
        """The model of the kept components, with the user's flips."""
        return self.fit.model.leading(self.count, self.signs)

    @property
    def notes(self) -> tuple[Note, ...]:
        if isinstance(self.cut.keep, int) and self.cut.keep > self.count:
            short = Note(
                f"{self.cut.keep:,} components were asked for, but the data have rank "
                f"{self.count:,}, so that many are kept."
            )
            return (*self.fit.notes, short)
        return self.fit.notes

    @property
    def summary(self) -> str:
        model = self.fit.model
        rank = f" of {len(model):,}" if model.exhausted else ""
        noun = "component" if self.count == 1 and (len(model) == 1 or not rank) else "components"
        verb = "keeps" if self.count == 1 else "keep"
        return f"{self.count:,}{rank} {noun} {verb} {percent(self.kept_share)} of the variance"

    def scores(self, component: int) -> Floats:
        """One component's scores as they are shown. The same choice gives the same array."""
        size = 1 if self.cut.whiten else self.fit.model.deviations[component]
        return _scaled(self.fit, component, size * self.signs[component])

    def rebuilt(self, rows: int | slice | Indices) -> Floats:
        model, values = self.fit.model.leading(self.count), self.fit.values[rows]
        return model.rebuild(model.scores(np.atleast_2d(values))).reshape(values.shape)

    def rebuilt_columns(self, columns: Sequence[int]) -> list[Floats]:
        """Of every row, to plot. The other columns are never worked out."""
        return _rebuilt_columns(self.fit, self.count, tuple(columns))

    def loadings(self, kind: Loadings, components: Sequence[int] | None = None) -> Floats:
        """One row for each variable, one column for each component: by default, those kept."""
        model = self.fit.model
        chosen = slice(self.count) if components is None else list(components)
        vectors = model.components[chosen].T * self.signs[chosen] + 0.0
        if kind is Loadings.EIGENVECTORS:
            return vectors
        scaled = vectors * model.deviations[chosen]
        if kind is Loadings.SCALED:
            return scaled
        return scaled / np.where(model.constant, 1, model.spread)[:, None]


@remember(6)
def _scaled(fit: Fit, component: int, factor: float) -> Floats:
    return np.multiply(fit.whitened[:, component], factor, dtype=np.float64)


@remember_last
def _rebuilt_columns(fit: Fit, count: int, columns: tuple[int, ...]) -> list[Floats]:
    model, chosen = fit.model, list(columns)
    weights = model.components[:count, chosen].T * model.deviations[:count]
    sizes = np.abs(weights).max(axis=1, keepdims=True) + np.finfo(np.float64).tiny
    offsets = (weights / sizes).astype(fit.whitened.dtype) @ fit.whitened[:, :count].T
    rebuilt = offsets * (sizes * model.divisor[chosen, None])
    rebuilt += model.mean[chosen, None]
    return list(rebuilt)

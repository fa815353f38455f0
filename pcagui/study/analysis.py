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
from pcagui.study.advice import data_notes, model_notes
from pcagui.study.dataset import Dataset
from pcagui.study.notes import Note
from pcagui.study.preparing import Prepared, prepare
from pcagui.study.recipe import Cut, Recipe
from pcagui.study.roles import dataset_notes
from pcagui.study.rows import Rows
from pcagui.study.wording import percent, quoted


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
            *model_notes(dataset.feature_names, recipe, model),
        )
        return cls(
            **vars(replace(prepared, notes=notes)), dataset=dataset, recipe=recipe, model=model
        )

    @cached_property
    def scores(self) -> Floats:
        """On every component, unflipped and unwhitened, so that a new Cut costs no projection."""
        return self.model.scores(self.values)

    def project(self, progress: Progress) -> None:
        """Work out `scores` now, in a worker, and not in the first paint."""
        if "scores" not in vars(self):
            vars(self)["scores"] = self.model.scores(self.values, progress=progress)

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
        """One component's scores as they are shown and exported."""
        scores: Floats = self.fit.scores[:, component] * self.signs[component]
        return scores / self.fit.model.deviations[component] if self.cut.whiten else scores

    def rebuilt(
        self, rows: int | slice | Indices, columns: slice | list[int] = slice(None)
    ) -> Floats:
        return self.fit.model.rebuild(self.fit.scores[rows, : self.count], columns)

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

"""An Analysis is a Fit under a Cut."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np

from pcagui.core.basics import Floats, Indices
from pcagui.core.model import Model
from pcagui.data.dataset import Dataset
from pcagui.study.cache import cache_latest
from pcagui.study.cut import Cut
from pcagui.study.fit import Fit
from pcagui.text.message import Message, message, plural
from pcagui.text.notes import Note
from pcagui.text.wording import percent


class Loadings(StrEnum):
    EIGENVECTORS = "eigenvectors"
    SCALED = "scaled"
    CORRELATIONS = "correlations"

    @property
    def heading(self) -> str:
        """In an exported table, which is never translated."""
        return {
            Loadings.EIGENVECTORS: "unit eigenvectors",
            Loadings.SCALED: "eigenvectors times sqrt of eigenvalue",
            Loadings.CORRELATIONS: "correlations with the components",
        }[self]

    @property
    def meaning(self) -> Message:
        return {
            Loadings.EIGENVECTORS: message("unit eigenvectors"),
            Loadings.SCALED: message("eigenvectors times sqrt of eigenvalue"),
            Loadings.CORRELATIONS: message("correlations with the components"),
        }[self]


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

    def keeps(self, component: int) -> bool:
        """A chart that asks this, and not for the count, is redrawn only if the answer changes."""
        return component < self.count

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
            text = message(
                "{asked:,} components were asked for, but the data have rank {rank:,}, so that "
                "many are kept.",
                asked=self.cut.keep,
                rank=self.count,
            )
            return (*self.fit.notes, Note(text))
        return self.fit.notes

    @property
    def summary(self) -> Message:
        model, share = self.fit.model, percent(self.kept_share)
        if model.exhausted and len(model) == 1:
            return message("1 of 1 component keeps {share} of the variance", share=share)
        if model.exhausted:
            return plural(
                "{count:,} of {rank:,} components keeps {share} of the variance",
                "{count:,} of {rank:,} components keep {share} of the variance",
                self.count,
                rank=len(model),
                share=share,
            )
        return plural(
            "{count:,} component keeps {share} of the variance",
            "{count:,} components keep {share} of the variance",
            self.count,
            share=share,
        )

    def scores(self, component: int) -> Floats:
        """One component's scores as they are shown. The same choice gives the same array."""
        return _scaled(self.fit, component, self.score_factor(component))

    def score_factor(self, component: int) -> float:
        """From its whitened, unflipped scores to those that are shown."""
        size = 1 if self.cut.whiten else self.fit.model.deviations[component]
        return float(size * self.signs[component])

    def rebuilt(self, rows: int | slice | Indices) -> Floats:
        model, values = self.fit.model.leading(self.count), self.fit.values[rows]
        return model.rebuild(model.scores(np.atleast_2d(values))).reshape(values.shape)

    def loadings(self, kind: Loadings, components: Sequence[int] | None = None) -> Floats:
        """One row for each variable, one column for each component: by default, those kept."""
        model = self.fit.model.linear
        chosen = slice(self.count) if components is None else list(components)
        vectors = model.components[chosen].T * self.signs[chosen] + 0.0
        if kind is Loadings.EIGENVECTORS:
            return vectors
        scaled = vectors * model.deviations[chosen]
        if kind is Loadings.SCALED:
            return scaled
        return scaled / np.where(model.constant, 1, model.spread)[:, None]


@cache_latest(6)
def _scaled(fit: Fit, component: int, factor: float) -> Floats:
    return np.multiply(fit.whitened.on(component), factor, dtype=np.float64)

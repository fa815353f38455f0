"""A Study is a Plan with its answer."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import prod
from typing import Self

import numpy as np

from pcagui.core.model import LinearModel
from pcagui.data.dataset import Dataset, Role
from pcagui.study.advice.model_notes import is_spectral
from pcagui.study.analysis import Analysis
from pcagui.study.fit import Fit
from pcagui.study.plan import Plan
from pcagui.study.view import LoadingStyle, View


@dataclass(frozen=True, eq=False)
class Study:
    plan: Plan
    fit: Fit
    source: Fit | None = None
    """Where the model came from, if the rows of `fit` are only projected into it."""

    @classmethod
    def of(cls, plan: Plan, fit: Fit) -> Self:
        """Choices that this fit cannot show give way to sensible ones."""
        fit = fit.regrouped(plan.dataset)
        return cls(replace(plan, view=_settled(plan.view, fit)), fit)

    @cached_property
    def analysis(self) -> Analysis:
        return Analysis(self.fit, self.plan.cut)

    @property
    def dataset(self) -> Dataset:
        return self.fit.dataset

    @property
    def view(self) -> View:
        return self.plan.view

    @property
    def is_spectral(self) -> bool:
        return self.view.image_shape is None and is_spectral(self.fit.model)

    @property
    def loading_style(self) -> LoadingStyle:
        """The user's choice if it can be drawn, and otherwise what suits the columns."""
        chosen, pixels = self.view.loading_style, self.view.image_shape is not None
        if chosen and (pixels or chosen is not LoadingStyle.IMAGES):
            return chosen
        if pixels:
            return LoadingStyle.IMAGES
        return LoadingStyle.CURVES if self.is_spectral else LoadingStyle.BARS


def _settled(view: View, fit: Fit) -> View:
    dataset, last = fit.dataset, len(fit.model) - 1
    shape_fits = view.image_shape and prod(view.image_shape) == len(dataset.analysed)
    x, y = view.components
    features, columns = set(dataset.feature_names), view.columns
    if not features.issuperset(columns):
        first, second = telling_columns(fit, 2)
        columns = first, second
    labels = dataset.names(Role.LABEL)
    return replace(
        view,
        columns=columns,
        components=(x, y) if max(x, y) <= last else (0, 1),
        current=min(view.current, last),
        colour=view.colour if view.colour in dataset else None,
        shape=view.shape if view.shape in labels else None,
        evaluated=view.evaluated if view.evaluated in labels else None,
        space=view.space if features.issuperset(view.space or ()) else None,
        image_shape=view.image_shape if shape_fits else None,
        row=None if fit.position(view.row) is None else view.row,
    )


def telling_columns(fit: Fit, count: int) -> list[str]:
    """The columns in which the first components show best."""
    names, model = fit.dataset.feature_names, fit.model
    if len(names) <= count:
        return names + [names[-1]] * (count - len(names))
    if not isinstance(model, LinearModel):
        return names[:count]
    weights = np.abs(model.components[:count])
    chosen = []
    for place in range(count):
        chosen.append(int(np.argmax(weights[min(place, len(weights) - 1)])))
        weights[:, chosen[-1]] = -1
    return [names[index] for index in chosen]

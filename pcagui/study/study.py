"""A Study is a Plan with its answer."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import prod
from typing import Self

from pcagui.data.dataset import Dataset, Role
from pcagui.steps.catalogue import SPECTRAL_STEPS
from pcagui.study.advice.model_notes import is_spectral
from pcagui.study.analysis import Analysis
from pcagui.study.fit import Fit
from pcagui.study.plan import Plan
from pcagui.study.telling_columns import telling_pair
from pcagui.study.view import DataStyle, LoadingStyle, Measure, View

FARTHEST_PROBE = 1e6
"""In standard deviations. Much further, the row that it stands for could overflow."""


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
        view = _with_columns(_settled(plan.view, fit), Analysis(fit, plan.cut))
        if view.colour_by is Measure.CLUSTER and plan.cut.clusters is None:
            view = replace(view, colour_by=None)
        if view.colour_by and not view.colour_by.suits(fit.recipe.method):
            view = replace(view, colour_by=None)
        cut = plan.cut
        if cut.regressed is not None and cut.regressed not in fit.dataset.names(Role.LABEL):
            cut = replace(cut, regressed=None)
        return cls(replace(plan, cut=cut, view=view), fit)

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
        """Whether the model's columns are points along a curve."""
        is_named_so = self.has_spectra and self.fit.axis is not None
        return self.view.image_shape is None and (is_named_so or is_spectral(self.fit.model))

    @property
    def has_preparation(self) -> bool:
        """Whether there is anything to show before and after the steps."""
        return self.plan.recipe.has_steps or self.has_spectra

    @property
    def has_spectra(self) -> bool:
        """Whether the names spell an axis, whose unit or treatment is that of a spectrum."""
        axis, steps = self.dataset.axis, self.fit.pipeline.steps
        if axis is None or self.view.image_shape:
            return False
        is_treated_so = any(type(step) in SPECTRAL_STEPS for step in steps)
        return axis.is_of_a_spectrum or is_treated_so or is_spectral(self.fit.model)

    @property
    def shown_names(self) -> list[str]:
        """The model's columns, as figures and the report name them."""
        names, renamed = self.fit.names, dict(self.plan.style.names)
        return [renamed.get(name, name) for name in names] if renamed else names

    @property
    def data_styles(self) -> list[DataStyle]:
        """Those that suit the columns, the best first."""
        if self.view.image_shape:
            return [DataStyle.GALLERY, DataStyle.POINTS]
        return [DataStyle.CURVES, DataStyle.POINTS] if self.is_spectral else [DataStyle.POINTS]

    @property
    def data_style(self) -> DataStyle:
        """The user's choice if it can be drawn, and otherwise what suits the columns."""
        chosen = self.view.data_style
        if chosen and (self.view.image_shape or chosen is not DataStyle.GALLERY):
            return chosen
        return self.data_styles[0]

    @property
    def loading_style(self) -> LoadingStyle:
        """The user's choice if it can be drawn, and otherwise what suits the columns."""
        chosen, pixels = self.view.loading_style, self.view.image_shape is not None
        if chosen and (pixels or chosen is not LoadingStyle.IMAGES):
            return chosen
        if pixels:
            return LoadingStyle.IMAGES
        return LoadingStyle.CURVES if self.is_spectral else LoadingStyle.BARS


def _with_columns(view: View, analysis: Analysis) -> View:
    scale = analysis.fit.recipe.scale
    is_outdated = (
        view.suggested and view.suggested[1:] == view.columns and view.suggested[0] != scale
    )
    if not is_outdated and set(view.columns).issubset(analysis.fit.names):
        return view
    pair = telling_pair(analysis.fit, analysis.count)
    return replace(view, columns=pair, suggested=(scale, *pair))


def _settled(view: View, fit: Fit) -> View:
    dataset, last = fit.dataset, len(fit.model) - 1
    shape_fits = view.image_shape and prod(view.image_shape) == len(fit.names)
    can_probe = last > 0 and all(abs(place) <= FARTHEST_PROBE for place in view.probe or ())
    x, y = view.components
    features = set(fit.names)
    labels = dataset.names(Role.LABEL)
    return replace(
        view,
        components=(x, y) if max(x, y) <= last else (0, 1),
        step=view.step if view.step in range(len(fit.recipe.steps)) else None,
        current=min(view.current, last),
        probe=view.probe if can_probe else None,
        colour=view.colour if view.colour in dataset else None,
        shape=view.shape if view.shape in labels else None,
        row_order=view.row_order if view.row_order in dataset else None,
        evaluated=view.evaluated if view.evaluated in labels else None,
        space=view.space if features.issuperset(view.space or ()) else None,
        image_shape=view.image_shape if shape_fits else None,
        row=None if fit.position(view.row) is None else view.row,
    )

"""What the plotted components are made of, in sentences that claim no more than their weights."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcagui.core.basics import Floats, Indices
from pcagui.core.model import LinearModel
from pcagui.core.scaling import Scale
from pcagui.results.groups.associations import followed_labels
from pcagui.study.analysis import Loadings
from pcagui.study.study import Study
from pcagui.text.message import Message, Text, message, plural
from pcagui.text.wording import component_name, listed, percent, sentences, shortened, span

DOMINANT = 0.9
"""A column stands for a component if its squared weight and squared correlation both reach it."""
STRONG = 0.5
"""Of the largest weight."""
ALIKE = 0.3
"""Of the largest weight. If every column reaches it with one sign, they all rise together."""
LEAST_TOLD = 0.5
"""The share of the squared weights that the columns in a sentence hold between them."""
MOST_TOLD = 12
MOST_NAMED = 3
BRIDGED = 0.02
"""Of a spectrum's length. A range carries on across so short a gap."""
UNEVEN = 10
"""The largest standard deviation over the median one, past which units decide the weights."""
LONGEST_NAME = 80


@dataclass(frozen=True)
class Part:
    """A strong column, or a range of them in a spectrum."""

    name: Text
    is_positive: bool


def interpretation(study: Study) -> Message | None:
    return sentences(from_loadings(study), followed_labels(study))


def from_loadings(study: Study) -> Message | None:
    """None if the model has no loadings."""
    model = study.fit.model
    if not isinstance(model, LinearModel):
        return None
    plotted = [index for index in dict.fromkeys(study.view.components) if index < len(model)]
    tied = {index for run in model.ties() for index in run}
    distinct = [index for index in plotted if index not in tied]
    return sentences(
        *(_made_of(study, index) for index in distinct),
        _arbitrary([index for index in plotted if index in tied]),
        _unsteady(model, distinct),
        *_about_units(study),
    )


def _made_of(study: Study, index: int) -> Message:
    model = study.fit.model
    weights = study.analysis.loadings(Loadings.EIGENVECTORS, [index])[:, 0]
    component = message(
        "{name} ({share})", name=component_name(index), share=percent(model.ratios[index])
    )
    top = int(np.argmax(np.abs(weights)))
    column, is_rising = _name(study, top), weights[top] > 0
    correlation = weights[top] * model.deviations[index] / model.spread[top]
    if min(weights[top] ** 2, correlation**2) >= DOMINANT:
        if is_rising:
            return message("{component} is mostly {column}.", component=component, column=column)
        return message(
            "{component} is mostly {column}, reversed.", component=component, column=column
        )

    varying = weights[~model.constant]
    if len(varying) > MOST_NAMED and np.all(varying / weights[top] >= ALIKE):
        return _all_together(component, len(varying), is_rising)
    parts = _parts(study, weights)
    if study.view.image_shape:
        return _contrast(component, *(_pixels(parts, side) for side in (True, False)))
    if len(parts) > MOST_TOLD:
        return message(
            "{component} is spread over many columns: {column} leads, with {share} of its weight.",
            component=component,
            column=column,
            share=percent(weights[top] ** 2),
        )
    return _contrast(component, *(_named(parts, side) for side in (True, False)))


def _all_together(component: Message, count: int, is_rising: bool) -> Message:
    if is_rising:
        return message(
            "{component} rises with all {columns:,} columns that vary, like an overall size.",
            component=component,
            columns=count,
        )
    return message(
        "{component} falls with all {columns:,} columns that vary, like an overall size reversed.",
        component=component,
        columns=count,
    )


def _contrast(component: Message, high: Text, low: Text) -> Message:
    if high and low:
        return message(
            "{component} sets {high} against {low}.", component=component, high=high, low=low
        )
    if high:
        return message("{component} rises mainly with {high}.", component=component, high=high)
    return message("{component} falls mainly with {low}.", component=component, low=low)


def _parts(study: Study, weights: Floats) -> list[Part]:
    """The strongest first."""
    strong = _strong_columns(weights)
    if not study.is_spectral:
        return [Part(_name(study, column), weights[column] > 0) for column in strong.tolist()]
    in_order = np.sort(strong)
    is_far = np.diff(study.fit.columns[in_order]) > 1 + BRIDGED * len(weights)
    changes_sign = np.diff(weights[in_order] > 0)
    runs = np.split(in_order, 1 + np.flatnonzero(is_far | changes_sign))
    runs.sort(key=lambda run: -np.sum(weights[run] ** 2))
    return [Part(_range(study, run), weights[run[0]] > 0) for run in runs]


def _strong_columns(weights: Floats) -> Indices:
    order = np.argsort(-np.abs(weights), kind="stable")
    sizes = np.abs(weights[order])
    enough = np.searchsorted(np.cumsum(sizes**2), LEAST_TOLD)
    strong: Indices = order[sizes >= min(STRONG * sizes[0], sizes[enough])]
    return strong


def _name(study: Study, column: int) -> str:
    name = study.fit.names[column]
    return shortened(study.plan.style.shown(name), LONGEST_NAME)


def _range(study: Study, run: Indices) -> Text:
    first, last = _name(study, run[0]), _name(study, run[-1])
    return span(first, last) if len(run) > 1 else first


def _named(parts: list[Part], is_positive: bool) -> Text:
    names = [part.name for part in parts if part.is_positive == is_positive]
    shown = names if len(names) <= MOST_NAMED else names[: MOST_NAMED - 1]
    return listed(shown, len(names)) if names else ""


def _pixels(parts: list[Part], is_positive: bool) -> Text:
    names = [part.name for part in parts if part.is_positive == is_positive]
    if len(names) < 2:
        return names[0] if names else ""
    return plural(
        "{count:,} pixel led by {name}", "{count:,} pixels led by {name}", len(names), name=names[0]
    )


def _arbitrary(tied: list[int]) -> Message | None:
    if not tied:
        return None
    return plural(
        "{components} has the same variance as another component, so its direction means nothing.",
        "{components} each have the same variance as another, so their directions mean nothing.",
        len(tied),
        components=listed(map(component_name, tied)),
    )


def _unsteady(model: LinearModel, plotted: list[int]) -> Message | None:
    """North's rule of thumb: an eigenvalue's sampling error is about √(2/n) of it."""
    gaps = 1 - model.ratios[1:] / model.ratios[:-1]
    is_close = gaps < np.sqrt(2 / model.n_samples)
    close = set()
    for first in np.flatnonzero(is_close).tolist():
        if first in plotted or first + 1 in plotted:
            close |= {first, first + 1}
    if not close:
        return None
    return message(
        "{components} are close in variance, so another sample could mix them.",
        components=listed(map(component_name, sorted(close))),
    )


def _about_units(study: Study) -> Iterator[Message]:
    fit = study.fit
    if steps := fit.pipeline.label:
        yield message("After {steps}.", steps=steps)
    spreads = fit.model.spread[~fit.model.constant]
    share_a_unit = study.is_spectral or study.view.image_shape is not None
    is_uneven = spreads.max() > UNEVEN * np.median(spreads)
    if fit.recipe.scale is Scale.NONE and is_uneven and not share_a_unit:
        yield message("Unscaled, the columns that vary most count most.")

"""Some rows as they are before a step, and after it."""

from dataclasses import replace
from typing import NoReturn

from pcagui.core.basics import Indices
from pcagui.steps.step import Prepared
from pcagui.study.fit import Fit


def around_step(fit: Fit, place: int | None, positions: Indices) -> tuple[Prepared, Prepared]:
    """Of the step at this place in the recipe's list, or with None, of all the steps together."""
    dataset = replace(fit.dataset, sample=None).take(fit.rows[positions])
    start, end = (0, len(fit.pipeline.steps)) if place is None else fit.recipe.span_of(place)
    before, after = (fit.pipeline.before(index).run(dataset, _learnt) for index in (start, end))
    return before, after


def _learnt(index: int, table: Prepared) -> NoReturn:
    raise AssertionError("The fit has learnt all that its own rows need.")

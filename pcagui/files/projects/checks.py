"""Whether the parts of a project fit together. Their types were checked as they were read.

A ValueError says which part is wrong, in the format's own terms, as msgspec does.
"""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from pcagui.charts.catalogue import CHARTS
from pcagui.charts.marks.page import MILLIMETRES, RESOLUTIONS
from pcagui.core.basics import Indices
from pcagui.core.kernel import KernelModel
from pcagui.core.model import LinearModel, Model, check_keep
from pcagui.data.dataset import Categories, Dataset, Role
from pcagui.data.guesses import GUESSES
from pcagui.files.projects.choices import Choices
from pcagui.results.diagnostics import check_confidence
from pcagui.results.tables import TABLES
from pcagui.steps.catalogue import parse_step
from pcagui.steps.step import Prepared, State
from pcagui.study.tour import MOST_CHARACTERS, MOST_STOPS

ROWS_COMPARED = 100
FLAGS = "used", "kept"
"""The arrays of a step's state that say yes or no for each column."""
HALF_CHARACTER = re.compile("[\ud800-\udfff]")
"""JSON can spell one, but no export can write it."""


def _require(holds: object, what: str) -> None:
    if not holds:
        raise ValueError(f"wrong {what}")


def _within(indices: Indices, end: int) -> bool:
    return bool(np.all((indices >= 0) & (indices < end)))


def _are_text(texts: Iterable[str]) -> bool:
    return not HALF_CHARACTER.search("".join(texts))


def check_dataset(dataset: Dataset) -> None:
    columns = dataset.columns
    shapes = [(len(columns),)]
    if columns and columns[-1].made_here and not columns[-1].numeric:
        shapes.append((len(columns) - 1,))  # Only earlier releases stored numbers for the groups.
    _require(dataset.numbers.shape[1:] in shapes, "shape of the data")
    rows = len(dataset)
    added = dataset.new_rows.notes if dataset.new_rows else ()
    _require(all(str(note) for note in (*dataset.reading_notes, *added)), "note")
    names = {column.name for column in columns}
    _require(len(names) == len(columns) and _are_text(names), "column names")
    _require(dataset.lines is None or dataset.lines.shape == (rows,), "line numbers")
    _require(0 < dataset.own_rows <= rows, "start of the new rows")
    _require(dataset.file_column is None or dataset.file_column in dataset, "column of files")
    if sample := dataset.sample:
        rising = sample.rows.shape == (dataset.own_rows,) and np.all(np.diff(sample.rows) > 0)
        _require(rising and _within(sample.rows, sample.total), "sample")
    for column in columns:
        _require(column.guess is None or column.guess in GUESSES, "guess")
        _require(column.numeric or column.role is not Role.ANALYSED, "role")
        _require(not column.strays or all(0 <= at < rows for at, _ in column.strays.first), "row")
        if column.made_here:
            check_groups(column.text, rows)
        elif column.text:
            _check_categories(column.text, rows)


def check_groups(groups: Categories | None, rows: int) -> None:
    _require(groups and "" in groups.levels, "groups")
    assert groups
    _check_categories(groups, rows)


def _check_categories(text: Categories, rows: int) -> None:
    _require(text.codes.shape == (rows,) and _within(text.codes, len(text.levels)), "labels")
    _require(_are_text(text.levels), "labels")


def check_choices(choices: Choices, rows: int) -> None:
    recipe, cut, view = choices.recipe, choices.cut, choices.view
    for chosen in recipe.excluded.indices, view.selection.indices, view.named_rows.indices:
        _require(_within(chosen, rows) and np.all(np.diff(chosen) > 0), "rows")
    _require(all(map(parse_step, recipe.steps)), "step")
    _require(all(0 <= place < len(recipe.steps) for place in recipe.steps_off), "step")
    _require(view.asked_for <= TABLES.keys(), "table")
    check_keep(cut.keep)
    check_confidence(view.confidence)
    counts = int(cut.keep), view.current, view.row or 0, *view.components, *cut.flips
    _require(all(0 <= count < 2**32 for count in counts), "count")
    _require(min(view.image_shape or [1]) > 0, "image shape")
    _require(np.isfinite(view.turn).all(), "angle")
    _require(0 <= view.page < len(view.pages_on_show), "page")
    _require(len(choices.tour) <= MOST_STOPS, "length of the tour")
    for stop in choices.tour:
        _require(len(stop.text) <= MOST_CHARACTERS, "length of a text")
        check_choices(Choices.of(stop), rows)
    for page in view.pages:
        _require(all(slot.chart in CHARTS for slot in page.slots), "chart")
        lengths = [page.width] if page.height is None else [page.width, page.height]
        _require(
            all(MILLIMETRES[0] <= each <= MILLIMETRES[1] for each in lengths), "size of a page"
        )
        _require(RESOLUTIONS[0] <= page.dpi <= RESOLUTIONS[1], "resolution of a page")


def check_states(states: Iterable[State | None]) -> None:
    """Their shapes are for the steps to check, as they run."""
    flags = (state[key] for state in states if state for key in FLAGS if key in state)
    _require(all(np.isin(each, (0, 1)).all() for each in flags), "choice of columns")


def check_set_aside(rows: Indices, prepared: Prepared) -> None:
    _require(rows.ndim == 1 and np.isin(rows, prepared.rows[prepared.fitted]).all(), "rows")


def check_model(model: Model, columns: int) -> None:
    count = model.ratios.size
    shapes: list[tuple[Any, tuple[int, ...]]] = [
        (model.deviations, (count,)),
        (model.ratios, (count,)),
    ]
    shapes += [
        (each, (columns,)) for each in (model.mean, model.divisor, model.spread, model.constant)
    ]
    if isinstance(model, KernelModel):
        rows = model.kernel_means.size
        shapes += [(model.support, (rows, columns)), (model.weights, (count, rows))]
        shapes.append((model.kernel_means, (rows,)))
    else:
        shapes.append((model.linear.components, (count, columns)))
    _require(all(each.shape == shape for each, shape in shapes), "shape of the model")
    _require(0 < count < model.n_samples, "number of components")
    sound = all(np.isfinite(each).all() for each, _ in shapes)
    positive = np.all(model.divisor > 0) and np.all(model.deviations > 0)
    _require(sound and positive, "numbers in the model")
    _require(model.spread.max() > 0 and 0 < model.ratios.sum() < 1.001, "variances")
    _require(model.spread.min() >= 0 and not model.spread[model.constant].any(), "constant columns")
    if isinstance(model, KernelModel):
        _check_kernel(model)
    else:
        _check_axes(model.linear)


def _check_kernel(model: KernelModel) -> None:
    rows = len(model.support)
    _require(0 < model.gamma < np.inf and len(model) < rows <= model.n_samples, "kernel")
    _require(
        np.abs(model.support).max() < 1e150 and np.abs(model.kernel_means).max() < 1.001, "kernel"
    )
    lengths = np.linalg.norm(model.weights, axis=1) * model.deviations * np.sqrt(rows - 1)
    _require(np.allclose(lengths, 1, rtol=1e-3), "variances")


def _check_axes(model: LinearModel) -> None:
    _require(len(model) <= len(model.mean), "number of components")
    _require(np.abs(model.components).max() < 1.001, "components")
    size = model.spread.max()
    shares = (model.deviations / size) ** 2 / np.sum((model.spread / size) ** 2)
    _require(np.allclose(shares, model.ratios, rtol=1e-3), "variances")


def check_fitted_rows(model: Model, prepared: Prepared) -> None:
    """No fitted row can lie further than √n deviations from the mean, and not all can lie at it."""
    fitted = np.flatnonzero(prepared.fitted)
    some = prepared.values[fitted[:: max(1, len(fitted) // ROWS_COMPARED)]]
    distances = np.abs(model.standardise(some)).max(axis=0)
    is_near = np.all((distances <= 10 * np.sqrt(model.n_samples) * model.spread) | model.constant)
    sample = prepared.dataset.sample
    # A model that was fitted in parts comes with only a sample of its rows.
    unsampled = sample.total - len(sample.rows) if sample else 0
    absent = model.n_samples - len(fitted)
    # Where those few rows all lie at the mean, the others must supply the spread.
    flat = np.flatnonzero(distances < model.spread / 1000)
    reach = np.abs(prepared.values[np.ix_(fitted, flat)] - model.mean[flat]).max(axis=0)
    is_spread = absent > 0 or np.all(reach / model.divisor[flat] >= model.spread[flat] / 1000)
    if not (0 <= absent <= unsampled and is_near and is_spread):
        raise ValueError("the model is not of these rows")

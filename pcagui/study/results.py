"""The tables that an analysis gives, for export and for display."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from pcagui.core.basics import Floats, Indices
from pcagui.study.analysis import Analysis, Loadings
from pcagui.study.dataset import Categories, Role
from pcagui.study.wording import component_name, unique_names

Key = Categories | Floats
"""A column that says which row this is: text, or numbers that are written as labels."""


@dataclass(frozen=True)
class ResultTable:
    rows: int
    keys: Sequence[tuple[str, Key]]
    value_names: Sequence[str]
    values: Callable[[slice | Indices], Floats]
    """Computes a block of rows, so that a large table is never held whole."""
    source_rows: Indices | None = None
    """The dataset's row for each row, if that is what the rows are."""
    filled: Callable[[int, int], bool] | None = None
    """Whether the value in a row and column was missing in the source."""
    digits: int = 6
    """How many are worth showing on screen."""

    @cached_property
    def header(self) -> list[str]:
        key_names = unique_names((name for name, _ in self.keys), taken=self.value_names)
        return [*key_names, *self.value_names]


def data_table(analysis: Analysis) -> ResultTable:
    """The analysed rows as they were read, with their missing cells filled."""
    fit, dataset = analysis.fit, analysis.dataset

    def values(part: slice | Indices) -> Floats:
        cells = dataset.numbers[fit.rows[part, None], dataset.analysed]
        return np.where(np.isnan(cells), fit.scaling.restore(fit.values[part], part), cells)

    def filled(row: int, column: int) -> bool:
        return bool(np.isnan(dataset.numbers[fit.rows[row], dataset.analysed[column]]))

    keys = row_keys(analysis, dataset.carried + dataset.having(Role.IGNORED))
    names = dataset.feature_names
    return ResultTable(len(fit.rows), keys, names, values, fit.rows, filled, digits=12)


def scores_table(analysis: Analysis) -> ResultTable:
    values, model = analysis.fit.values, analysis.kept
    return ResultTable(
        len(values),
        row_keys(analysis, analysis.dataset.carried),
        component_names(analysis.count),
        lambda part: model.scores(values[part], whiten=analysis.cut.whiten),
        analysis.fit.rows,
    )


def reconstruction_table(analysis: Analysis) -> ResultTable:
    values, model, dataset = analysis.fit.values, analysis.kept, analysis.dataset
    return ResultTable(
        len(values),
        row_keys(analysis, [] if dataset.row_name is None else [dataset.row_name]),
        dataset.feature_names,
        lambda part: analysis.fit.scaling.restore(model.rebuild(model.scores(values[part])), part),
        analysis.fit.rows,
    )


def loadings_table(analysis: Analysis, kind: Loadings = Loadings.EIGENVECTORS) -> ResultTable:
    names = component_names(analysis.count)
    title = f"variable ({kind.meaning})"
    return small_table(title, analysis.dataset.feature_names, names, analysis.loadings(kind))


def variance_table(analysis: Analysis) -> ResultTable:
    model = analysis.fit.model
    kept = np.arange(len(model)) < analysis.count
    cumulative = np.minimum(np.cumsum(model.ratios), 1)
    values = np.column_stack([model.variances, model.ratios, cumulative, kept])
    names = ["variance", "ratio", "cumulative ratio", "kept"]
    return small_table("component", component_names(len(model)), names, values)


def small_table(
    title: str, row_names: Sequence[str], value_names: Sequence[str], values: Floats
) -> ResultTable:
    keys = [(title, Categories(np.arange(len(row_names)), row_names))]
    return ResultTable(len(row_names), keys, value_names, values.__getitem__)


def component_names(count: int) -> list[str]:
    return [component_name(index) for index in range(count)]


def row_keys(analysis: Analysis, columns: Sequence[int]) -> list[tuple[str, Key]]:
    """These columns for the analysed rows, led by row numbers if unnamed rows were left out."""
    dataset, rows = analysis.dataset, analysis.fit.rows
    keys: list[tuple[str, Key]] = []
    if dataset.row_name is None and len(rows) < len(dataset):
        keys.append(("row", analysis.fit.row_numbers))
    for index in columns:
        name, text = dataset.columns[index].name, dataset.columns[index].text
        key = Categories(text.codes[rows], text.levels) if text else dataset.numbers[rows, index]
        keys.append((name, key))
    return keys


TABLES: dict[str, Callable[[Analysis], ResultTable]] = {
    "Data": data_table,
    "Scores": scores_table,
    "Loadings: unit eigenvectors": loadings_table,
    "Loadings: scaled by standard deviation": partial(loadings_table, kind=Loadings.SCALED),
    "Loadings: correlations": partial(loadings_table, kind=Loadings.CORRELATIONS),
    "Reconstruction": reconstruction_table,
    "Variance table": variance_table,
}
"""Every table that the window shows and exports, by title."""

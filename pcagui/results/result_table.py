"""The shape of a table of results, for export and for display."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pcagui.core.basics import Floats, Indices
from pcagui.data.dataset import Categories
from pcagui.data.names import unique_names
from pcagui.study.fit import Fit, Status
from pcagui.text.message import Message
from pcagui.text.wording import component_name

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
    """Whether the source lacks the value in a row of the dataset and a column of values."""
    digits: int = 6
    """How many are worth showing on screen."""
    remark: Message | None = None

    @cached_property
    def header(self) -> list[str]:
        key_names = unique_names((name for name, _ in self.keys), taken=self.value_names)
        return [*key_names, *self.value_names]


def small_table(
    title: str, row_names: Sequence[str], value_names: Sequence[str], values: Floats
) -> ResultTable:
    keys = [(title, Categories(np.arange(len(row_names)), row_names))]
    return ResultTable(len(row_names), keys, value_names, values.__getitem__)


def rows_table(
    fit: Fit,
    value_names: Sequence[str],
    values: Callable[[slice | Indices], Floats],
    columns: Sequence[int] | None = None,
    positions: Indices | slice = slice(None),
) -> ResultTable:
    """Values for the fit's rows, after `columns`: by default the row name and the labels."""
    dataset, rows = fit.dataset, fit.rows[positions]
    keys: list[tuple[str, Key]] = []
    if dataset.row_name is None and (len(rows) < len(dataset) or dataset.new_rows):
        keys.append(("row", dataset.numbers_of(rows)))
    for index in dataset.carried if columns is None else columns:
        name, text = dataset.columns[index].name, dataset.columns[index].text
        key = Categories(text.codes[rows], text.levels) if text else dataset.numbers[rows, index]
        keys.append((name, key))
    if fit.fitted.any() and not fit.fitted.all():
        keys.append(("status", Categories(fit.status[positions], [s.name.lower() for s in Status])))
    return ResultTable(len(rows), keys, value_names, values, rows)


def renumbered(table: ResultTable, fit: Fit, start: int) -> ResultTable:
    """A batch's table with each row's number in the whole file, `start` rows in."""
    is_numbered = len(fit.rows) < len(fit.dataset)
    keys = table.keys[1:] if is_numbered else table.keys
    return replace(table, keys=[("row", start + fit.row_numbers), *keys])


def component_names(count: int) -> list[str]:
    return [component_name(index) for index in range(count)]

"""The shape of a table of results, for export and for display."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pcagui.core.basics import Floats, Indices, Mask
from pcagui.data.dataset import Categories, Dataset
from pcagui.data.names import unique_names
from pcagui.study.fit import Fit, Status
from pcagui.text.message import Message
from pcagui.text.wording import component_name

Key = Categories | Floats
"""A column that says which row this is: text, or numbers that are written as labels."""
SHADES = "#d0267d", "#2f7fcb"
"""Of a negative loading, and of a positive one."""
DEEPEST_SHADE = 0.6
"""Up to this opacity, they leave both dark text and light text legible."""
P_DECIMALS = 3


class Variables(Enum):
    """Where a table has the analysed columns, in their order."""

    IN_ROWS = auto()
    IN_COLUMNS = auto()
    """They are its first columns of values."""


class Sorting(NamedTuple):
    heading: str
    descending: bool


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
    counts: Container[str] = ()
    """The names of the values that are whole numbers, and so take no decimals."""
    usual_decimals: int | None = None
    """Those shown until the user chooses."""
    shade_limit: float | None = None
    """In a table of loadings, the size that gets the deepest shade."""
    variables: Variables | None = None
    usual_order: Sorting | None = None
    """On screen, until the user sorts it, and in the report."""
    p_values: Mask | None = None
    """Which of the values, by row and column, are those of tests."""

    @cached_property
    def header(self) -> list[str]:
        key_names = unique_names((name for name, _ in self.keys), taken=self.value_names)
        return [*key_names, *self.value_names]

    def decimals_of(self, column: int, chosen: int | None) -> int | None:
        """None leaves it to the number, as it always is in a key."""
        if column < len(self.keys):
            return None
        if self.header[column] in self.counts:
            return 0
        return self.usual_decimals if chosen is None else chosen

    def is_p_value(self, row: int, column: int) -> bool:
        if self.p_values is None or column < len(self.keys):
            return False
        return bool(self.p_values[row, column - len(self.keys)])


def p_decimals(chosen: int | None) -> int:
    """The user's choice can only add to a journal's three."""
    return max(P_DECIMALS, chosen or 0)


def p_text(p: float, chosen_decimals: int | None) -> str:
    """As a journal prints it. A tiny p may have underflowed, and must not read as 0."""
    decimals = p_decimals(chosen_decimals)
    least = 1 / 10**decimals
    return f"< {least:.{decimals}f}" if p < least else f"{p:.{decimals}f}"


def with_p_values(table: ResultTable, cells: tuple[int | slice, int]) -> ResultTable:
    """`cells` indexes the values, as `np.s_[:, -1]` does their last column."""
    p_values = np.zeros((table.rows, len(table.value_names)), bool)
    p_values[cells] = True
    return replace(table, p_values=p_values)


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
    if dataset.row_name is None and not _is_as_read(dataset, rows):
        keys.append(("row", dataset.numbers_of(rows)))
    for index in dataset.carried if columns is None else columns:
        name, text = dataset.columns[index].name, dataset.columns[index].text
        key = Categories(text.codes[rows], text.levels) if text else dataset.numbers[rows, index]
        keys.append((name, key))
    if fit.fitted.any() and not fit.fitted.all():
        keys.append(
            (
                "status",
                Categories(
                    fit.status[positions], [s.name.lower().replace("_", " ") for s in Status]
                ),
            )
        )
    return ResultTable(len(rows), keys, value_names, values, rows)


def _is_as_read(dataset: Dataset, rows: Indices) -> bool:
    """Whether a row's place among these is its place in the dataset's file."""
    return len(rows) == len(dataset) and not dataset.new_rows


def reordered(table: ResultTable, order: Indices, dataset: Dataset) -> ResultTable:
    """Rows that were known only by their places get their numbers."""
    keys: list[tuple[str, Key]] = [
        (name, replace(key, codes=key.codes[order]) if isinstance(key, Categories) else key[order])
        for name, key in table.keys
    ]
    rows = None if table.source_rows is None else table.source_rows[order]
    if rows is not None and dataset.row_name is None and _is_as_read(dataset, rows):
        keys.insert(0, ("row", dataset.numbers_of(rows)))
    return replace(
        table,
        keys=keys,
        values=lambda part: table.values(order[part]),
        source_rows=rows,
        p_values=None if table.p_values is None else table.p_values[order],
    )


def renumbered(table: ResultTable, fit: Fit, start: int) -> ResultTable:
    """A batch's table with each row's number in the whole file, `start` rows in."""
    is_numbered = len(fit.rows) < len(fit.dataset)
    keys = table.keys[1:] if is_numbered else table.keys
    return replace(table, keys=[("row", start + fit.row_numbers), *keys])


def component_names(count: int) -> list[str]:
    return [component_name(index) for index in range(count)]

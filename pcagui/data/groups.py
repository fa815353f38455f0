"""The groups of rows that the user names."""

from dataclasses import replace

import numpy as np

from pcagui.core.basics import Indices
from pcagui.data.dataset import Categories, Column, Dataset, Role
from pcagui.data.names import unique_names
from pcagui.data.row_set import Rows


def with_group(dataset: Dataset, rows: Rows, name: str) -> tuple[Dataset, str]:
    """The dataset with these rows named in its column of groups, and that column's name."""
    old = groups_of(dataset) or Categories(np.zeros(len(dataset), np.intp), [""])
    levels = [*dict.fromkeys(filter(None, [*old.levels, name])), ""]
    codes = np.array([levels.index(level) for level in old.levels])[old.codes]
    codes[rows.indices] = levels.index(name)
    return with_groups(dataset, Categories(codes, levels))


def groups_of(dataset: Dataset) -> Categories | None:
    return next((column.text for column in dataset.columns if column.made_here), None)


def with_groups(dataset: Dataset, groups: Categories) -> tuple[Dataset, str]:
    """The dataset with these in place of any earlier groups, and their column's name."""
    if old := next((column for column in dataset.columns if column.made_here), None):
        columns = tuple(replace(c, text=groups) if c is old else c for c in dataset.columns)
        return replace(dataset, columns=columns), old.name
    name = unique_names(["Group"], taken=(column.name for column in dataset.columns))[0]
    column = Column(name, Role.LABEL, numeric=False, text=groups, made_here=True)
    return replace(dataset, columns=(*dataset.columns, column)), name


def with_groups_of(old: Dataset, new: Dataset, places: Indices) -> Dataset:
    if (groups := groups_of(old)) is None:
        return new
    codes = np.full(len(new), groups.levels.index(""))
    codes[places[places >= 0]] = groups.codes[places >= 0]
    return with_groups(new, Categories(codes, groups.levels))[0]

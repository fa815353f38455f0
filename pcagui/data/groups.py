"""The groups of rows that the user names."""

import operator
from dataclasses import fields, replace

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


def is_same_but_for_groups(one: Dataset, other: Dataset) -> bool:
    """If so, a fit of one serves the other. Equal numbers in another array do not count."""
    if one is other:
        return True
    ours, theirs = _apart_from_groups(one), _apart_from_groups(other)
    return len(ours) == len(theirs) and all(map(operator.is_, ours, theirs))


def _apart_from_groups(dataset: Dataset) -> list[object]:
    parts = [getattr(dataset, each.name) for each in fields(dataset) if each.name != "columns"]
    return [*parts, *(column for column in dataset.columns if not column.made_here)]


def with_groups_of(old: Dataset, new: Dataset, places: Indices) -> Dataset:
    if (groups := groups_of(old)) is None:
        return new
    codes = np.full(len(new), groups.levels.index(""))
    codes[places[places >= 0]] = groups.codes[places >= 0]
    return with_groups(new, Categories(codes, groups.levels))[0]

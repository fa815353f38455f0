"""Find a table's rows again in a later reading of its file, which may have been edited."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pcagui.core.basics import Indices
from pcagui.data.dataset import Dataset

Keys = NDArray[np.uint64]
MIXER = np.uint64(0x9E3779B97F4A7C15)


def same_rows(old: Dataset, new: Dataset, *, same_options: bool) -> Indices:
    """Where each row of `old` stands in `new`; −1 if it cannot be told.

    A row is known by its cells, else by its name, else by being like the row that has its place.
    """
    shared = [
        (index, new.index(column.name))
        for index, column in enumerate(old.columns)
        if column.name in new and not _counts_rows(old, index)
    ]
    places = np.full(len(old), -1)
    if shared:
        _match(places, *_keys(old, new, shared), repeats=True)
    if (old.row_name, new.row_name) in shared:
        assert old.row_name is not None and new.row_name is not None
        _match(places, *_keys(old, new, [(old.row_name, new.row_name)]), repeats=False)
    if (lost := np.flatnonzero(places < 0)).size == 0:
        return places

    # A lost row is looked for as far below the last row that was found as it stood before.
    before = np.maximum.accumulate(np.where(places >= 0, np.arange(len(old)), -1))[lost]
    guesses = lost - before + np.where(before >= 0, places[before], -1)
    is_free = (guesses < len(new)) & ~np.isin(guesses, places)
    lost, guesses = lost[is_free], guesses[is_free]
    equal = np.zeros(len(lost), np.intp)
    for pair in shared:
        first, second = _cells(old, new, *pair)
        equal += first[lost] == second[guesses]
    is_alike = (equal >= len(shared) - max(1, len(shared) // 4)) & (equal > 0)
    if not same_options:  # Another decimal mark, say, changes every cell of the same line.
        is_alike |= np.equal(old.lines_of(lost), new.lines_of(guesses)) & (len(old) == len(new))
    is_alike &= (lost < old.own_rows) == (guesses < new.own_rows)
    places[lost[is_alike]] = guesses[is_alike]
    return places


def _counts_rows(dataset: Dataset, index: int) -> bool:
    """A running number moves to another row when one is inserted above it."""
    if index != dataset.row_name:
        return False
    numbers = dataset.column_numbers(index)[: dataset.own_rows]
    if dataset.sample:
        numbers = numbers - dataset.sample.rows + np.arange(len(numbers))
    return bool(numbers[0] in (0, 1) and np.all(np.diff(numbers) == 1))


def _cells(old: Dataset, new: Dataset, first: int, second: int) -> tuple[Keys, Keys]:
    """A number for each cell of one column, the same where the cells are."""

    def as_keys(cells: NDArray[Any]) -> Keys:
        return np.ascontiguousarray(cells).view(np.uint64)

    if old.columns[first].text and new.columns[second].text:
        return as_keys(old.categories(first).hashes()), as_keys(new.categories(second).hashes())
    one, other = (
        np.nan_to_num(numbers, nan=-np.inf)
        for numbers in (old.column_numbers(first), new.column_numbers(second))
    )
    return as_keys(one), as_keys(other)


def _keys(old: Dataset, new: Dataset, shared: list[tuple[int, int]]) -> list[Keys]:
    """A hash of each row's cells in these columns. An own row never matches a new one."""
    keys = [(np.arange(len(each)) >= each.own_rows).astype(np.uint64) for each in (old, new)]
    for pair in shared:
        for key, cells in zip(keys, _cells(old, new, *pair), strict=True):
            key += cells
            key ^= key >> np.uint64(32)
            key *= MIXER
            key ^= key >> np.uint64(29)
    return keys


def _match(places: Indices, old: Keys, new: Keys, *, repeats: bool) -> None:
    """Pair rows of equal keys that have no partner yet; with `repeats`, equal ones in turn."""
    lost = np.flatnonzero(places < 0)
    free = np.flatnonzero(~np.isin(np.arange(len(new)), places))
    if not (lost.size and free.size):
        return
    lost, free = lost[np.argsort(old[lost], stable=True)], free[np.argsort(new[free], stable=True)]
    wanted, offered = old[lost], new[free]
    # The third row with some key is paired with the third that is offered with that key.
    turn = np.arange(len(wanted)) - np.searchsorted(wanted, wanted)
    first, end = np.searchsorted(offered, wanted), np.searchsorted(offered, wanted, "right")
    found = first + turn < end
    if not repeats:
        is_single = np.searchsorted(wanted, wanted, "right") - np.searchsorted(wanted, wanted) == 1
        found &= is_single & (end - first == 1)
    places[lost[found]] = free[(first + turn)[found]]

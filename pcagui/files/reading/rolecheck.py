"""Refuse a streamed table whose later rows contradict the roles guessed from its first."""

from collections.abc import Container

import numpy as np

from pcagui.core.basics import Indices, InputError
from pcagui.study.dataset import Dataset, Role
from pcagui.study.wording import quoted

TOO_LATE = "too late to guess its role. Give it one with --use, --label or --ignore."


class RoleCheck:
    def __init__(self, first: Dataset, chosen: Container[str]) -> None:
        """The roles of the `chosen` columns are the user's, and no guess."""
        self._first, self._chosen = first, chosen
        self._lead = _lead(first)
        """By how many cells each column's numbers outnumber its words."""

    def count(self, batch: Dataset) -> None:
        self._lead += _lead(batch)

    def require_foreseen(self, batch: Dataset) -> None:
        first = self._first
        for index, column in enumerate(batch.columns):
            name = column.name
            was_empty = name not in first or first.columns[first.index(name)].guess == "empty"
            if was_empty and column.role is not Role.IGNORED:
                filled = ~np.isnan(batch.numbers[:, index])
                filled[[row for row, _ in column.strays.first] if column.strays else []] = True
                place = batch.place(int(np.argmax(filled)))
                raise InputError(f"Column {quoted(name)} has no values until {place}, {TOO_LATE}")

    def require_same_majority(self) -> None:
        for index in np.flatnonzero((self._lead < 0) != (_lead(self._first) < 0)):
            column, wordy = self._first.columns[index], self._lead[index] < 0
            if column.name not in self._chosen and wordy == (column.role is Role.ANALYSED):
                raise InputError(
                    f"Column {quoted(column.name)} holds mostly {'text' if wordy else 'numbers'}, "
                    f"unlike its first {len(self._first):,} rows. That shows {TOO_LATE}"
                )


def _lead(batch: Dataset) -> Indices:
    words = np.array([column.strays.count if column.strays else 0 for column in batch.columns])
    return np.asarray(len(batch) - np.isnan(batch.numbers).sum(axis=0) - words)

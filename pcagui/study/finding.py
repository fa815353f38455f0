"""Find rows by what they are called."""

from collections.abc import Sequence

import numpy as np

from pcagui.core.basics import InputError
from pcagui.study.dataset import Dataset, Role
from pcagui.study.rows import Rows
from pcagui.study.wording import quoted


def rows_called(dataset: Dataset, names: Sequence[str]) -> Rows:
    """The own rows with these names; failing that, with these numbers, from 1."""
    found = Rows()
    text = None if dataset.row_name is None or not names else dataset.categories(dataset.row_name)
    for name in names:
        if text and name in text.levels:
            found |= Rows.of(
                np.flatnonzero(text.codes[: dataset.own_rows] == text.levels.index(name))
            )
        elif name.isdecimal() and 1 <= int(name) <= dataset.own_rows:
            found |= Rows.of([int(name) - 1])
        else:
            raise InputError(f"There is no row {quoted(name)}, by name or by number.")
    return found


def search_rows(dataset: Dataset, query: str) -> Rows:
    """Rows whose name or a label holds the query. A whole number must match whole."""
    query = query.strip().casefold()
    matches = np.zeros(len(dataset), bool)
    if query.isdecimal() and dataset.row_name is None and 1 <= int(query) <= dataset.own_rows:
        return Rows.of([int(query) - 1])
    for index in dataset.having(Role.ROW_NAME, Role.LABEL) if query else ():
        text = dataset.categories(index)
        whole = dataset.columns[index].is_all_numbers
        hits = [level == query if whole else query in level.casefold() for level in text.levels]
        matches |= np.array(hits)[text.codes]
    return Rows.of(np.flatnonzero(matches))

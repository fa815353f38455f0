"""Find rows and variables by what they are called."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from pcagui.data.dataset import Dataset
from pcagui.data.row_set import Rows
from pcagui.text.message import message
from pcagui.text.notes import InputError, remedy
from pcagui.text.wording import quoted


def rows_called(dataset: Dataset, names: Sequence[str]) -> Rows:
    """The own rows with these names."""
    if not names:
        return Rows()
    if dataset.row_name is None:
        raise InputError(
            message("The rows have no names."),
            remedy(message("Give their numbers"), exclude_rows=None),
        )
    text = dataset.categories(dataset.row_name)
    codes = {level: code for code, level in enumerate(text.levels)}
    if unknown := [name for name in names if name not in codes]:
        if dataset.sample:
            raise InputError(message("The sample has no row {name}.", name=quoted(unknown[0])))
        raise InputError(message("There is no row {name}.", name=quoted(unknown[0])))
    wanted = [codes[name] for name in names]
    return Rows.of(np.flatnonzero(np.isin(text.codes[: dataset.own_rows], wanted)))


def rows_numbered(dataset: Dataset, ranges: str) -> Rows:
    """The own rows in a list such as "3,10-12", counted from 1 in the whole file."""
    numbers = dataset.numbers_of(np.arange(dataset.own_rows))
    total = dataset.sample.total if dataset.sample else dataset.own_rows
    chosen = np.zeros(dataset.own_rows, bool)
    for part in filter(None, ranges.replace(" ", "").split(",")):
        match = re.fullmatch("([0-9]{1,18})(?:-([0-9]{1,18}))?", part)
        first, last = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
        if not 1 <= first <= last <= total:
            raise InputError(
                message(
                    "There is no row {number}: they run from 1 to {last}.",
                    number=quoted(part),
                    last=total,
                )
            )
        chosen[slice(*np.searchsorted(numbers, [first, last + 1]))] = True
    return Rows.of(np.flatnonzero(chosen))


def as_ranges(dataset: Dataset, rows: Rows) -> str:
    numbers = dataset.numbers_of(rows.indices).astype(np.intp)
    runs = np.split(numbers, np.flatnonzero(np.diff(numbers) > 1) + 1)
    return ",".join(f"{run[0]}" if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)


def search_rows(dataset: Dataset, query: str) -> Rows:
    """Rows whose name or a label holds the query. A whole number must match whole."""
    query = _in_english(query.strip().casefold())
    if dataset.new_rows and (new := re.fullmatch("new rows? ?([0-9]{0,18})", query)):
        rows = np.arange(dataset.own_rows, len(dataset))
        return Rows.of(rows[dataset.numbers_of(rows) == int(new[1])] if new[1] else rows)
    query = re.sub("^row (?=[0-9]+$)", "", query)
    if query.isdecimal() and dataset.row_name is None and 1 <= int(query) <= dataset.own_rows:
        return Rows.of([int(query) - 1])
    if not query:
        return Rows()
    matches = np.zeros(len(dataset), bool)
    for index in dataset.carried:
        text = dataset.categories(index)
        whole = dataset.columns[index].is_all_numbers
        hits = [level == query if whole else query in level.casefold() for level in text.levels]
        matches |= np.array(hits)[text.codes]
    return Rows.of(np.flatnonzero(matches))


def search_columns(
    dataset: Dataset, query: str, shown: Callable[[str], str], *, whole: bool = False
) -> list[str]:
    """The analysed columns whose real or shown name is the query, or failing that, holds it."""
    query = query.strip().casefold()
    if not query:
        return []
    names = {name: (name.casefold(), shown(name).casefold()) for name in dataset.feature_names}
    exact = [name for name, spellings in names.items() if query in spellings]
    if exact or whole:
        return exact
    return [name for name, spellings in names.items() if any(query in each for each in spellings)]


def _in_english(query: str) -> str:
    """The translation of "new rows" or "row 3" as those words. Any other query stays as it is."""
    phrases = [("new rows", message("New rows"))]
    if digits := re.search("[0-9]+", query):
        number = digits[0]
        phrases.append((f"new row {number}", message("New row {number}", number=number)))
        phrases.append((f"row {number}", message("Row {number}", number=number)))
    for english, phrase in phrases:
        translation = str(phrase).casefold()
        # Chinese is typed with or without spaces around a number.
        if translation != english and translation.replace(" ", "") == query.replace(" ", ""):
            return english
    return query

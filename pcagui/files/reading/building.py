"""The last step for every format: from named cells to a Dataset with guessed roles."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np
import polars as pl

from pcagui.core.basics import Floats
from pcagui.data.dataset import Categories, Column, Dataset, Role, Strays
from pcagui.data.names import natural_order
from pcagui.data.read_options import ReadOptions
from pcagui.data.roles import guess_roles
from pcagui.files.reading.cells import NO_ROWS, Cells, final_names
from pcagui.files.reading.values.numbers import Notation
from pcagui.files.reading.values.text_columns import TextColumns
from pcagui.files.reading.values.value_labels import with_value_labels
from pcagui.text.message import message, plural
from pcagui.text.notes import InputError, Note
from pcagui.text.wording import named


def build_dataset(name: str, cells: Cells, options: ReadOptions) -> Dataset:
    return guess_roles(without_spacers(named_columns(name, cells, options), options), cells.steps)


def without_spacers(dataset: Dataset, options: ReadOptions) -> Dataset:
    """A column with neither a name nor a value is only a stray delimiter, or a spacer."""
    given = options.roles()
    kept = [
        index
        for index, column in enumerate(dataset.columns)
        if not column.unnamed or column.role is not Role.IGNORED or column.name in given
    ]
    if not kept:
        raise InputError(message("The table is empty: every cell is blank or missing."))
    if not dataset.has_header:  # Here columns go by position, so one within the table counts.
        kept = list(range(kept[0], kept[-1] + 1))
    in_a_row = kept[-1] - kept[0] == len(kept) - 1
    numbers = dataset.numbers[:, slice(kept[0], kept[-1] + 1) if in_a_row else kept]
    columns = tuple(dataset.columns[index] for index in kept)
    return replace(dataset, columns=columns, numbers=numbers)


def named_columns(name: str, cells: Cells, options: ReadOptions) -> Dataset:
    """Every column, as numbers if it mostly holds them, and otherwise as a label."""
    if not len(cells.numbers):
        raise InputError(NO_ROWS)
    texts = {index: categorise(series) for index, series in cells.texts.items()}
    names = final_names(cells.names)
    read = TextColumns(cells, names, texts, options)
    strays = cells.strays | read.strays
    notes = [*cells.notes, *read.notes, *_apply_missing_codes(cells, Notation(options.na))]

    counts = _number_counts(cells.numbers, strays)
    columns = [
        _column(names[index], not given, counts(index), texts.get(index), strays.get(index))
        for index, given in enumerate(cells.names)
    ]
    for index in texts:
        guess = "category" if index in cells.categorical else read.guesses.get(names[index])
        if guess == "choices" or (guess and columns[index].role is Role.ANALYSED):
            columns[index] = replace(columns[index], role=Role.LABEL, guess=guess)
    wanted = set(options.use)
    # A column that is to be analysed stays numeric even if it is empty, as it may be in new rows.
    columns = [
        replace(c, numeric=True) if c.role is Role.IGNORED and c.name in wanted else c
        for c in columns
    ]
    pairs = zip(cells.names, names, strict=True)
    if repeats := [new for given, new in pairs if given and given != new]:
        notes.append(
            Note(message("Repeated column names were numbered: {names}.", names=named(repeats)))
        )
    dataset = Dataset(
        name,
        tuple(columns),
        cells.numbers,
        cells.lines,
        cells.line_noun,
        tuple(notes),
        conventions=read.conventions,
        file_columns=cells.file_columns,
    )
    return with_value_labels(dataset, cells.value_labels)


def categorise(series: pl.Series) -> Categories:
    """Levels in reading order (2 before 10) where they are few enough to make a legend."""
    series = series.fill_null("").str.strip_chars()
    levels = series.unique(maintain_order=True)
    if len(levels) <= 1000:
        levels = pl.Series(in_reading_order(levels), dtype=pl.String)
    elif len(levels) == len(series):
        return Categories(np.arange(len(series)), levels.to_list())
    codes = series.cast(pl.Enum(levels)).to_physical().to_numpy().astype(np.intp)
    return Categories(codes, levels.to_list())


def in_reading_order(texts: Iterable[str]) -> list[str]:
    return sorted(texts, key=natural_order)


def _apply_missing_codes(cells: Cells, notation: Notation) -> list[Note]:
    notes = []
    for value in notation.coded_values():
        coded = cells.numbers == value
        cells.numbers[coded] = np.nan
        if count := int(coded.sum()):
            text = plural(
                "Read {code} as missing in {count:,} cell.",
                "Read {code} as missing in {count:,} cells.",
                count,
                code=f"{value:g}",
            )
            notes.append(Note(text))
    return notes


def _number_counts(numbers: Floats, strays: dict[int, Strays]) -> Callable[[int], int]:
    """How many numbers a column has; merely 1 for "some" where no strays compete with them."""
    begins_with_gap = np.isnan(numbers[0]).tolist()

    def count(index: int) -> int:
        if index in strays or begins_with_gap[index]:
            return int(np.sum(~np.isnan(numbers[:, index])))
        return 1

    return count


def _column(
    name: str, unnamed: bool, numbers: int, text: Categories | None, strays: Strays | None
) -> Column:
    words = strays.count if strays else 0
    if words > numbers:
        role = Role.LABEL
    elif numbers:
        role = Role.ANALYSED
    else:
        role = Role.IGNORED
    return Column(name, role, numbers > 0, text, strays, unnamed)

"""The last step for every format: from named cells to a Dataset with guessed roles."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import polars as pl

from pcagui.core.basics import Floats, Indices, InputError
from pcagui.files.reading.decimals import find_decimals
from pcagui.files.reading.numbers import WITH_UNIT, Kind, Notation, is_number
from pcagui.study.dataset import Categories, Column, Dataset, Role, Strays
from pcagui.study.notes import Note
from pcagui.study.origin import ReadOptions, reread
from pcagui.study.roles import guess_roles
from pcagui.study.wording import counted, named, quoted, unique_names

STRAYS_NAMED = 3
NINES = [-99, -99.9, -99.99, -999, -999.9, -999.25, -9999, -99999, 999, 999.9, 9999, 99999]


@dataclass
class Cells:
    names: Sequence[str]
    """Empty where a column has no name."""
    numbers: Floats
    """As wide as the table, and ours to write to."""
    texts: dict[int, pl.Series] = field(default_factory=dict)
    """The columns that have yet to be read as numbers, if they hold any."""
    strays: dict[int, Strays] = field(default_factory=dict)
    lines: Indices | None = None
    line_noun: str = "row"
    decimal: str = "."
    notes: list[Note] = field(default_factory=list)
    units: dict[int, str] = field(default_factory=dict)
    marks: dict[int, str] = field(default_factory=dict)
    """The unit and decimal mark of `texts`, once seen. One batch hands them on to the next."""
    steps: Indices | int = 1
    """How many of the table's rows lie from each row to the next; more than 1 in a sample."""
    categorical: set[int] = field(default_factory=set)
    """The `texts` that the source itself declares to be categories, even if they are numbers."""


def final_names(names: Sequence[str]) -> list[str]:
    return unique_names(name or f"V{index + 1}" for index, name in enumerate(names))


def build_dataset(name: str, cells: Cells, options: ReadOptions) -> Dataset:
    dataset = named_columns(name, cells, options)
    # A column with neither a name nor a value is only a stray delimiter, or a spacer.
    given = options.roles()
    kept = [
        i
        for i, c in enumerate(dataset.columns)
        if not c.unnamed or c.role != Role.IGNORED or c.name in given
    ]
    if not kept:
        raise InputError("The table is empty: every cell is blank or missing.")
    if not any(cells.names):  # Here columns go by position, so one within the table counts.
        kept = list(range(kept[0], kept[-1] + 1))
    in_a_row = kept[-1] - kept[0] == len(kept) - 1
    numbers = cells.numbers[:, kept[0] : kept[-1] + 1] if in_a_row else cells.numbers[:, kept]
    columns = tuple(dataset.columns[index] for index in kept)
    return guess_roles(replace(dataset, columns=columns, numbers=numbers), cells.steps)


def named_columns(name: str, cells: Cells, options: ReadOptions) -> Dataset:
    """Every column, as numbers if it mostly holds them, and otherwise as a label."""
    if not len(cells.numbers):
        raise InputError("The table has no rows of data.")
    notation = Notation(options.na, options.decimal)
    texts = {index: categorise(series) for index, series in cells.texts.items()}
    names, strays = final_names(cells.names), dict(cells.strays)
    for index, text in texts.items():
        settled = index in cells.units
        if unit := cells.units[index] if settled else _shared_unit(text.levels, notation):
            cells.notes.append(
                Note(f"Read {quoted(names[index])} without its unit, {quoted(unit)}.")
            )
        if found := _read_numbers(cells, index, text, unit, notation):
            strays[index] = found
        if not np.isnan(cells.numbers[:, index]).all():
            cells.units[index] = unit
    notes = [*cells.notes, *_apply_missing_codes(cells, notation)]
    notes += _suspected_codes(cells.numbers, names, options)

    counts = _number_counts(cells.numbers, strays)
    columns = [
        _column(names[index], not given, counts(index), texts.get(index), strays.get(index))
        for index, given in enumerate(cells.names)
    ]
    for index in cells.categorical:
        if columns[index].role is Role.ANALYSED:
            columns[index] = replace(columns[index], role=Role.LABEL, guess="category")
    wanted = set(options.use)
    # Its cells may all be gaps here, as in a few new rows, and it is a column of numbers still.
    columns = [
        replace(c, numeric=True) if c.role is Role.IGNORED and c.name in wanted else c
        for c in columns
    ]
    pairs = zip(cells.names, names, strict=True)
    if repeats := [new for given, new in pairs if given and given != new]:
        notes.append(Note(f"Repeated column names were numbered: {named(repeats)}."))
    return Dataset(name, tuple(columns), cells.numbers, cells.lines, cells.line_noun, tuple(notes))


def categorise(series: pl.Series) -> Categories:
    """Levels in reading order (2 before 10) where they are few enough to make a legend."""
    series = series.fill_null("").str.strip_chars()
    levels = series.unique(maintain_order=True)
    if len(levels) <= 1000:
        levels = pl.Series(sorted(levels, key=_natural_order), dtype=pl.String)
    elif len(levels) == len(series):
        return Categories(np.arange(len(series)), levels.to_list())
    codes = series.cast(pl.Enum(levels)).to_physical().to_numpy().astype(np.intp)
    return Categories(codes, levels.to_list())


def _natural_order(text: str) -> tuple[bool, str]:
    return not text, re.sub("[0-9]+", lambda digits: digits[0].zfill(20), text.casefold())


def _shared_unit(levels: Sequence[str], notation: Notation) -> str:
    """The unit after every number of a column, as in "12.5 mg"; otherwise nothing."""
    cells = [level for level in levels[:100] if notation.kind(level) is Kind.TEXT]
    found = [
        match for cell in cells if (match := WITH_UNIT.fullmatch(cell)) and is_number(match[1])
    ]
    units = {match[3] for match in found}
    # With no space and no decimals, "12a" is more likely a name.
    measured = any(match[2] or not match[1].isdigit() for match in found)
    shared = len(units) == 1 and 2 * len(found) > max(len(cells), min(len(levels), 100), 2)
    return units.pop() if shared and measured else ""


def _read_numbers(
    cells: Cells, index: int, text: Categories, unit: str, notation: Notation
) -> Strays | None:
    levels = pl.Series(text.levels, dtype=pl.String).str.strip_suffix(unit).str.strip_chars_end()
    found = find_decimals({index: levels.head(100).to_list()}, ",")
    if found.settled:
        cells.marks.setdefault(index, found.usual)
    mark = notation.decimal or cells.marks.get(index, cells.decimal)
    parsed = notation.parse(levels, mark)
    cells.numbers[:, index] = parsed.numbers[text.codes]
    rows = np.flatnonzero(parsed.stray[text.codes])
    first = tuple((int(row), text.levels[text.codes[row]]) for row in rows[:STRAYS_NAMED])
    return Strays(len(rows), first) if len(rows) else None


def _apply_missing_codes(cells: Cells, notation: Notation) -> list[Note]:
    notes = []
    for value in notation.coded_values():
        coded = cells.numbers == value
        cells.numbers[coded] = np.nan
        if count := int(coded.sum()):
            notes.append(Note(f"Read {value:g} as missing in {counted(count, 'cell')}."))
    return notes


def _suspected_codes(numbers: Floats, names: list[str], options: ReadOptions) -> list[Note]:
    """A row of nines, far from the rest of its column, most likely stands for a gap."""
    sample = numbers[:: max(1, min(numbers.size // 100_000, len(numbers) // 10))]
    nines = np.isin(sample, NINES)
    others = np.fmax.reduce(np.abs(np.where(nines, 0, sample)), axis=0)
    suspect = nines & (np.abs(sample) / 3 > others) & (others > 0)
    notes = []
    for value in np.unique(sample[suspect]):
        code, columns = f"{value:g}", np.flatnonzero((suspect & (sample == value)).any(axis=0))
        text = f"{code} in {named([names[i] for i in columns])} looks like a code for missing."
        remedy = reread("Read it as missing", f"--na={code}", na=(*options.na, code))
        notes.append(Note(text, remedy, doubt=True))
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
    role = Role.LABEL if words > numbers else Role.ANALYSED if numbers else Role.IGNORED
    return Column(name, role, numbers > 0, text, strays, unnamed)

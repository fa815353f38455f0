"""Find where a table starts, and what its columns are called."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from pcagui.core.basics import Floats
from pcagui.data.column_axis import is_monotonic
from pcagui.data.dataset import Dataset
from pcagui.data.roles import names_a_label
from pcagui.files.reading.places import place_of
from pcagui.files.reading.structure.records import Record
from pcagui.files.reading.structure.row_shape import COLUMNS_JUDGED, RowShape
from pcagui.files.reading.values.numbers import Kind, Notation
from pcagui.text.message import Message, message, plural
from pcagui.text.notes import InputError, remedy
from pcagui.text.wording import RowNoun, paragraph

AXIS = re.compile(r"wave ?(length|number)\D*|m/z|nm|ppm|cm-1", re.IGNORECASE)
NAME_DELIMITER = remedy(message("Name the delimiter"), delimiter=None)


@dataclass(frozen=True)
class Head:
    body: int
    """The index of the first record of data."""
    rows: list[Record] = field(default_factory=list)
    """The header rows, top first."""
    numeric: bool = False
    """Whether the header is a row of numbers, such as wavelengths."""


def find_head(
    records: Sequence[Record], shape: RowShape, header: bool | None, at_top: bool
) -> Head:
    """With `at_top`, the first record belongs to the table, whatever it looks like."""
    if not shape.numeric:
        return Head(0) if header is False else Head(1, [records[0]])
    first = _first_full_row(records, shape)
    top = 0 if at_top else _top(records, first, shape)
    above = [_uncommented(record) for record in records[top:first]]
    # Rows of gaps just under the header are data.
    worded = [place for place, record in enumerate(above) if _has_only_words(record, shape)]
    if header is False:
        return Head(top)
    count = worded[-1] + 1 if worded else 0
    rows = above[:count]
    record, *below = records[top + count :]
    if rows and _names_the_rows(record, rows[-1]):
        return Head(top + count + 1, [*rows[:-1], _with_corner(rows[-1], record.cells[0])])
    if _is_further_header(record, rows, below, shape) or (header and not rows):
        units = [row for row in below[:1] if _has_only_words(row, shape) and len(below) > 1]
        rows += [_uncommented(record), *units]
        return Head(top + len(rows), rows, numeric=not shape.tally(record)[1])
    return Head(top + count, rows)


def head_like(known: Dataset, records: Sequence[Record], guess: Head) -> Head:
    """A few new rows may be too little to go on, but they have the `known` table's header."""
    if not known.has_header and guess.numeric and len(guess.rows) == 1:
        return Head(guess.body - 1)
    names = set(known.feature_names)
    for index, record in enumerate(records[: guess.body + 1]):
        if 2 * len(names.intersection(record.cells)) > len(names):
            is_found = any(row.line == record.line for row in guess.rows)
            return guess if is_found else Head(index + 1, [record])
    return guess


def _is_further_header(
    record: Record, rows: list[Record], below: Sequence[Record], shape: RowShape
) -> bool:
    """Wavelengths or years may stand alone, or under `rows` that leave columns without a name."""
    if not rows:
        return _names_the_columns(record, below, shape)
    cells = shape.judged(record)
    are_counted = any(cells == [f"({first + i})" for i in range(len(cells))] for first in (1, 2))
    no_units = "-" in cells and set(record.cells) <= {"", "-"}
    if are_counted or no_units:
        return len(cells) > 1 and len(below) > 1
    lacks_names = len(set(shape.judged(rows[-1])) - {""}) < len(cells)
    return lacks_names and not shape.tally(record)[1] and _names_the_columns(record, below, shape)


def _names_the_rows(record: Record, names: Record) -> bool:
    """pandas may give the name of the index a row to itself, under an empty corner."""
    return record.filled == 1 and not names.cells[0] and names_a_label(record.cells[0])


def _with_corner(record: Record, name: str) -> Record:
    return Record(record.line, [name, *record.cells[1:]])


def _has_only_words(record: Record, shape: RowShape) -> bool:
    numbers, words = shape.tally(record)
    # R's header is one cell short, and may then mix words with numbers.
    is_one_short = len(record.cells) == shape.width - 1 and numbers + words < shape.width
    return words > numbers or (is_one_short and numbers > 0 and words > 0)


def _first_full_row(records: Sequence[Record], shape: RowShape) -> int:
    def full_from(start: int, default: int) -> int:
        return next((i for i in range(start, len(records)) if _is_full(records[i], shape)), default)

    first = full_from(0, len(records) - 1)
    names = _names_under_settings(records, first, shape) or _names_under_rows(records, first, shape)
    return full_from(names, first) if names else first


def _is_full(record: Record, shape: RowShape) -> bool:
    numbers, words = shape.tally(record)
    sound = shape.fits(record) and shape.fills_half(record) and not shape.is_comment(record)
    return sound and numbers >= max(words, 1)


def _names_under_settings(records: Sequence[Record], first: int, shape: RowShape) -> int | None:
    """In a narrow table a setting such as "Gain,1.5" looks like data, until the header comes."""
    if shape.width > 3 and shape.numeric != [0, 1]:
        return None
    for index in range(first + 1, min(len(records) - 2, 100)):
        record = records[index]
        before = records[index - 1]
        is_names = shape.tally(record)[1] == len(shape.numeric) and shape.fits(record)
        is_new = all(record.cells != earlier.cells for earlier in records[:index])
        in_words = all(shape.notation.kind(r.cells[0]) is Kind.TEXT for r in records[:index])
        apart = 0 in shape.numeric or record.line > before.line + 1
        over_data = any(_is_full(below, shape) for below in records[index + 1 : index + 3])
        if is_names and is_new and in_words and apart and over_data:
            return index
    return None


def _names_under_rows(records: Sequence[Record], first: int, shape: RowShape) -> int | None:
    """In any table, rows of calibration values may stand over the first full row of names."""
    for index, record in enumerate(records[: min(100, len(records) // 2)]):
        if shape.fits(record) and all(names := shape.judged(record)):
            distinct = len(set(names)) == len(names) > 1
            if index > first and distinct and shape.tally(record) == (0, len(names)):
                return index
            if _has_only_words(record, shape):
                break
    return None


def _top(records: Sequence[Record], first: int, shape: RowShape) -> int:
    """The index of the table's first record. What stands above it is a title or a comment."""

    def could_name(index: int) -> bool:
        record = _uncommented(records[index])
        if shape.is_comment(records[index]) and not _is_commented_header(records, index, shape):
            return False
        wide_enough = len(record.cells) >= shape.width - 1 and shape.fills_half(record)
        alone = record.filled == 1 < shape.width
        return wide_enough and not alone and shape.tally(record)[1] > 0

    top = next((index for index in reversed(range(first)) if could_name(index)), None)
    if top is None:
        top = first
        while top and _is_thin_row(records[top - 1], records[top], shape):
            top -= 1
    while top and _is_upper_header(records[top - 1], records[top], shape):
        top -= 1
    return top


def _is_commented_header(records: Sequence[Record], index: int, shape: RowShape) -> bool:
    """numpy and gnuplot write the names as the last comment."""
    names = _uncommented(records[index])
    is_last = not shape.is_comment(records[index + 1]) and shape.tally(records[index + 1])[0] > 0
    is_setting = any(re.search(r"[:=]", cell) for cell in names.cells)
    return is_last and not is_setting and shape.width in (len(names.cells), names.filled)


def _is_thin_row(record: Record, below: Record, shape: RowShape) -> bool:
    """A row of data with gaps or too few cells, or a header of numbers that is one cell short."""
    numbers, words = shape.tally(record)
    titled = 0 in shape.numeric[:1] and shape.notation.kind(record.cells[0]) is Kind.TEXT
    adjacent = below.line == record.line + 1
    sized = shape.fits(record) or shape.fills_half(record)
    return adjacent and sized and not (words or titled) and (numbers > 0 or record.filled > 1)


def _is_upper_header(record: Record, below: Record, shape: RowShape) -> bool:
    """The names over a row of units, or the groups over a row of names."""
    if below.line != record.line + 1 or shape.is_comment(record):
        return False
    numbers, words = shape.tally(record)
    is_setting = record.cells[0].endswith(":") or (record.filled == 2 < shape.width - 1)
    # Under "Sample" come units, but over it a title, however many commas that has.
    is_title = names_a_label(below.cells[0]) and not names_a_label(record.cells[0])
    is_setting |= is_title and all(record.cells) and len(set(below.cells)) == shape.width
    as_wide = len(record.cells) == len(below.cells) or record.filled == shape.width
    spans = shape.fills_half(record) or not record.cells[0] or record.filled > 2
    return as_wide and spans and not is_setting and words > numbers and shape.tally(below)[1] > 0


def _uncommented(record: Record) -> Record:
    first, *rest = record.cells
    if not first.startswith("#") or (first == "#" and not rest):
        return record
    name = first.lstrip("# ")
    return Record(record.line, [name or first, *rest])


def _names_the_columns(record: Record, below: Sequence[Record], shape: RowShape) -> bool:
    """Whether a first row that is mostly numbers is a header all the same."""
    below = [row for row in below[:20] if shape.fits(row) and shape.tally(row)[0]]
    if len(below) < 2:
        return False
    if shape.tally(record)[1] > max(shape.tally(row)[1] for row in below):
        return True
    if len(record.cells) == shape.width - 1:
        record = Record(record.line, ["", *record.cells])
    if not shape.fits(record):
        return False
    # A text that the rows below never have is a hint, and one such as "Sample" settles it.
    labels = zip(*map(shape.labels, [record, *below]), strict=False)
    new = [(cell, rest) for cell, *rest in labels if cell not in rest]
    if any(names_a_label(cell) or AXIS.fullmatch(cell) for cell, _ in new):
        return True
    columns = [i for i in shape.numeric[:COLUMNS_JUDGED] if record.cells[i] or i]
    first, *others = _numbers([record, *below], columns, shape.notation)
    if len(first) < 2 or not is_monotonic(first):
        # Years start again under each group.
        return len(first) > 3 and _are_years(first) and not any(map(_are_years, np.ravel(others)))
    empty_corner = not record.cells[0] and all(row.cells[0] for row in below)
    whole_over_fractions = _is_whole(first) and not any(map(_is_whole, others))
    far_outside = bool(np.all(np.abs(first) > 5 * np.max(np.abs(np.nan_to_num(others)))))
    even = len(first) > 2 and _is_even(first) and not any(map(_is_even, others))
    alone = len(first) >= 8 and not any(map(is_monotonic, others))
    signs = [
        empty_corner or any(_is_unlike(*label) for label in new),
        whole_over_fractions and (0 not in columns or len(first) >= 5 or first[0] == 0),
        far_outside,
        even,
        alone,
        even and len(first) >= 5,
        _are_years(first),
        whole_over_fractions and np.array_equal(first, np.arange(len(first))),
    ]
    return sum(signs) >= 2


def _is_unlike(cell: str, others: Sequence[str]) -> bool:
    """Whether a label is the only one with no digit, or the only one that does not repeat."""
    has_digit = [bool(re.search("[0-9]", label)) for label in (cell, *others)]
    repeated = 2 * len(set(others)) <= len(others)
    return len(cell) > 1 and not has_digit[0] and (all(has_digit[1:]) or repeated)


def _numbers(records: Sequence[Record], columns: list[int], notation: Notation) -> Floats:
    cells = pl.Series([record.cells[i] for record in records for i in columns], dtype=pl.String)
    return notation.parse(cells, ".").numbers.reshape(len(records), -1).clip(-1e300, 1e300)


def _is_even(numbers: Floats) -> bool:
    steps = np.diff(numbers)
    tolerance = 0.05 * abs(steps[0])
    return bool(tolerance > 0 and np.ptp(steps) <= tolerance)


def _is_whole(numbers: Floats) -> bool:
    return bool(np.all(numbers == np.round(numbers)))


def _are_years(numbers: Floats) -> bool:
    return _is_whole(numbers) and bool(np.all((numbers >= 1900) & (numbers <= 2100)))


def column_names(rows: Sequence[list[str]]) -> list[str]:
    """One name for each column from one or more header rows of equal length."""
    rows = [[" ".join(cell.splitlines()).rstrip(";") for cell in row] for row in rows]
    for row in rows[0], rows[-1]:
        complete = all(row[i] or not any(r[i] for r in rows) for i in range(1, len(row)))
        names = list(filter(None, row))
        if len(rows) == 1 or (complete and len(set(names)) == len(names)):
            return [row[0] or next(filter(None, (r[0] for r in rows)), ""), *row[1:]]
    # A merged cell is saved in the first of its columns.
    groups: list[str] = []
    for cell in rows[0]:
        groups.append(cell or (groups[-1] if groups else ""))
    return [
        " ".join(filter(None, [group if any(cells) else top, *cells]))
        for group, top, *cells in zip(groups, *rows, strict=True)
    ]


def header_mismatch(record: Record, width: int, noun: RowNoun) -> InputError:
    mismatch = width_mismatch(place_of(noun, record.line), record.filled, width)
    return InputError(
        paragraph(mismatch, message("The file may have been misread.")),
        NAME_DELIMITER,
        remedy(message("Skip lines"), skip_rows=None),
    )


def width_mismatch(place: Message, names: int, cells: int) -> Message:
    return plural(
        "The header on {place} has {count} name, but the rows below have {cells} cells.",
        "The header on {place} has {count} names, but the rows below have {cells} cells.",
        names,
        place=place,
        cells=cells,
    )

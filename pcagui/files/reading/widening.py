"""Turn a long table, with a row for each measurement, into one with a row for each sample."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from pcagui.core.basics import Floats, Indices
from pcagui.core.memory_limit import require_memory
from pcagui.data.dataset import Column, Dataset, Role
from pcagui.data.dataset_notes import scoring_notes, stray_notes
from pcagui.data.names import unique_names
from pcagui.data.read_options import ReadOptions, widening_names
from pcagui.files.reading.size_limits import BYTES_PER_CELL, check_columns
from pcagui.text.message import Message, message, plural
from pcagui.text.notes import InputError, Note, remedy
from pcagui.text.wording import RowNoun, listed, named, paragraph, quoted

UNIT_NAMES = {"unit", "units", "uom", "einheit", "unité", "单位"}
PAIRS_NAMED = 3


@dataclass(frozen=True)
class _Groups:
    """Rows with the same key. The groups are numbered as they first appear."""

    of_row: Indices
    first_rows: Indices

    @classmethod
    def of(cls, *keys: Indices) -> Self:
        codes = np.zeros(len(keys[0]), np.intp)
        for key in keys:
            combined = codes * (key.max() + 1) + key
            _, first, codes = np.unique(combined, return_index=True, return_inverse=True)
        return cls(np.argsort(np.argsort(first))[codes], np.sort(first))

    def __len__(self) -> int:
        return len(self.first_rows)

    def each_have_one(self, codes: Indices) -> bool:
        return np.array_equal(codes[self.first_rows][self.of_row], codes)


def widened(long: Dataset, options: ReadOptions) -> Dataset:
    assert options.widen is not None
    names = widening_names(options.widen)
    if options.like and names[-1] not in long:  # New rows may be wide already.
        return long
    *keys, variable, value = map(long.index, names)
    long = long.with_roles({names[-1]: Role.ANALYSED})
    rows = _Groups.of(*(_key_codes(long, key) for key in keys))
    variables = _Groups.of(_key_codes(long, variable))
    _check_size(len(rows), len(variables))
    pairs = _Groups.of(rows.of_row, variables.of_row)
    if len(pairs) < len(long) and not options.average_repeats:
        raise _repeats(long, pairs, [*keys, variable])

    others = [i for i in range(len(long.columns)) if i not in (*keys, variable, value)]
    others = [i for i in others if long.columns[i].role is not Role.IGNORED]
    labels = [i for i in others if rows.each_have_one(long.categories(i).codes)]
    # Numbers, such as wavelengths, are put in order. Names stay as they came.
    order = np.arange(len(variables))
    if long.columns[variable].is_all_numbers and not long.columns[variable].text:
        order = np.argsort(long.numbers[variables.first_rows, variable])
    headings = [long.cell(row, variable) for row in variables.first_rows[order].tolist()]
    values = _means(long.numbers[:, value], rows, variables)[:, order]

    carried = [*keys, *labels]
    samples = long.take(rows.first_rows)
    own_names = unique_names((long.columns[i].name for i in carried), taken=headings)
    columns = [
        replace(samples.columns[i], name=name, role=Role.LABEL, guess=None, strays=None)
        for i, name in zip(carried, own_names, strict=True)
    ]
    if len(keys) == 1:
        columns[0] = replace(columns[0], role=Role.ROW_NAME)
    columns = [replace(column, unnamed=False) for column in columns]
    columns += (Column(name, Role.ANALYSED) for name in headings)
    dropped = [i for i in others if i not in labels]
    notes = [
        _widening_note(long, names, len(long) - len(pairs), dropped),
        *_spelling_notes(long, [*keys, variable]),
        *_unit_notes(long, dropped, variables),
        *_value_notes(long, value),
    ]
    return replace(
        long,
        columns=tuple(columns),
        numbers=np.concatenate([samples.numbers[:, carried].T, values.T]).T,
        lines=None,
        line_noun=RowNoun.ROW,
        file_column=None,
        reading_notes=(*long.reading_notes, *notes),
    )


def _key_codes(long: Dataset, index: int) -> Indices:
    key = long.categories(index)
    if "" in key.levels and len(rows := np.flatnonzero(key.codes == key.levels.index(""))):
        raise InputError(
            message(
                "{name} is empty on {place}, so there is no telling where the value belongs.",
                name=quoted(long.columns[index].name),
                place=long.places(rows),
            )
        )
    return key.codes


def _check_size(rows: int, columns: int) -> None:
    check_columns(columns)
    job = message("Widened to {rows:,} rows by {columns:,} columns, it", rows=rows, columns=columns)
    advice = message("Check which columns name the samples and the variables.")
    require_memory(BYTES_PER_CELL * rows * columns, job, advice)


def _means(values: Floats, rows: _Groups, variables: _Groups) -> Floats:
    """Of the known values of each pair, and NaN where it has none."""
    known = ~np.isnan(values)
    cells = (rows.of_row * len(variables) + variables.of_row)[known]
    size = len(rows) * len(variables)
    with np.errstate(invalid="ignore"):
        means = np.bincount(cells, values[known], size) / np.bincount(cells, minlength=size)
    return means.reshape(len(rows), len(variables))


def _repeats(long: Dataset, pairs: _Groups, keys: list[int]) -> InputError:
    repeated = np.flatnonzero(np.bincount(pairs.of_row) > 1)

    def described(pair: int) -> Message:
        rows = np.flatnonzero(pairs.of_row == pair)
        cells = " / ".join(long.cell(int(rows[0]), key) for key in keys)
        return message("{pair} ({place})", pair=quoted(cells), place=long.places(rows))

    return InputError(
        plural(
            "{count:,} pair of sample and variable is repeated, and a wide table has one cell "
            "for it: {pairs}.",
            "{count:,} pairs of sample and variable are repeated, and a wide table has one cell "
            "for each: {pairs}.",
            len(repeated),
            pairs=listed(map(described, repeated[:PAIRS_NAMED].tolist()), len(repeated)),
        ),
        remedy(message("Average the repeats"), average_repeats=True),
    )


def _widening_note(long: Dataset, names: Sequence[str], repeats: int, dropped: list[int]) -> Note:
    parts = [
        message(
            "Widened {value} to a row for each {keys} and a column for each {variable}.",
            value=quoted(names[-1]),
            keys=named(names[:-2]),
            variable=quoted(names[-2]),
        )
    ]
    if repeats:
        parts.append(
            plural(
                "{count:,} repeat was averaged in.", "{count:,} repeats were averaged in.", repeats
            )
        )
    if dropped:
        parts.append(
            plural(
                "{names} varies within such a row, so it is left out.",
                "{names} vary within such a row, so they are left out.",
                len(dropped),
                names=named([long.columns[index].name for index in dropped]),
            )
        )
    return Note(paragraph(*parts))


def _spelling_notes(long: Dataset, keys: list[int]) -> Iterator[Note]:
    """They are not merged, since Co and CO do differ."""
    for key in keys:
        seen: dict[str, str] = {}
        for level in long.categories(key).levels:
            plain = " ".join(unicodedata.normalize("NFKC", level).casefold().split()).rstrip(".")
            if seen.setdefault(plain, level) != level:
                text = message(
                    "{name} has both {one} and {other}, which were kept apart. If they are the "
                    "same, spell them alike.",
                    name=quoted(long.columns[key].name),
                    one=quoted(seen[plain]),
                    other=quoted(level),
                )
                yield Note(text, doubt=True)
                break


def _unit_notes(long: Dataset, dropped: list[int], variables: _Groups) -> Iterator[Note]:
    for index in dropped:
        name = long.columns[index].name
        if name.casefold() in UNIT_NAMES:
            codes = long.categories(index).codes
            usual = variables.first_rows[variables.of_row]
            if len(rows := np.flatnonzero(codes != codes[usual])):
                text = message(
                    "One variable has two units, and nothing was converted: {name} is {usual} on "
                    "{first}, but {other} on {place}.",
                    name=quoted(name),
                    usual=quoted(long.cell(int(usual[rows[0]]), index)),
                    first=long.place(int(usual[rows[0]])),
                    other=quoted(long.cell(int(rows[0]), index)),
                    place=long.place(int(rows[0])),
                )
                yield Note(text, doubt=True)


def _value_notes(long: Dataset, value: int) -> list[Note]:
    """They are said now, while the cells still have their lines and their words."""
    others = (long.columns[index].name for index in long.analysed if index != value)
    alone = long.with_roles(dict.fromkeys(others, Role.IGNORED))
    return [*scoring_notes(alone), *stray_notes(alone)]

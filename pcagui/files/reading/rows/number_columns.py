"""Settle how the numeric columns of a text table write their numbers."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from pcagui.core.basics import Floats
from pcagui.data.conventions import Conventions
from pcagui.data.read_options import ReadOptions
from pcagui.data.roles import names_a_label
from pcagui.files.reading.structure.layout import Layout
from pcagui.files.reading.structure.row_shape import COLUMNS_JUDGED
from pcagui.files.reading.values.answers import lists_choices
from pcagui.files.reading.values.decimals import (
    Decimals,
    as_fitted,
    find_decimals,
    has_only_decimal_points,
    marks_seen,
)
from pcagui.files.reading.values.numbers import OTHER_MARK, SIGNS, Kind, shared_sign

CODE = re.compile(r"0[0-9]+|[0-9]{17,}")
"""Digits that a float64 would not give back as typed."""
FRACTION = re.compile(r"[0-9]+[.][0-9]+")
ROWS_WITH_SIGNS = 20


def columns_of_numbers(layout: Layout, options: ReadOptions) -> list[int]:
    """The numeric columns, but for those whose exact spelling matters."""
    names = layout.final_names
    shape = layout.shape
    rows = layout.sample[: max(2, 20_000 // shape.width)]
    spelt = {i for row in rows for i, cell in enumerate(row.cells[:10]) if CODE.fullmatch(cell)}
    for index in (i for i in shape.numeric[:COLUMNS_JUDGED] if names_a_label(names[i])):
        cells = [row.cells[index] for row in rows]
        if Kind.TEXT in shape.notation.kinds(cells) or any(map(FRACTION.fullmatch, cells)):
            spelt.add(index)  # As ids, 2.1 and 2.10 differ.
    spelt.update(shape.worded)
    as_text = set(options.label)
    if options.like:
        as_text.update(column.name for column in options.like.columns if column.text)
    return [i for i in shape.numeric if i not in spelt and names[i] not in as_text]


def may_have_lost_spelling(ids: Floats, layout: Layout, index: int) -> bool:
    """Whether some of a column's ids are unlike those that let it be read as numbers."""
    typed = (row.cells[index].strip(" -") for row in layout.sample)
    digits = min((len(cell) for cell in typed if cell.isdigit()), default=1)
    may_be_padded = 1 < digits < 17 and np.any(np.abs(ids) < 10 ** (digits - 1))
    return bool(may_be_padded or np.any(ids >= 2**53) or np.any(ids > np.floor(ids)))


def settle_decimals(
    layout: Layout, options: ReadOptions, later: Sequence[tuple[int, str]] = ()
) -> Decimals:
    """From the layout's sample, and from some `later` cells with their columns."""
    if not (later or options.decimal or options.like) and has_only_decimal_points(
        [row.cells for row in layout.sample], layout.shape.numeric
    ):
        return Decimals(".", seen=".")
    cells = list(zip(*(row.cells for row in layout.sample), strict=False))
    columns = {index: list(cells[index]) for index in layout.shape.numeric}
    for index, cell in later:
        columns[index].append(cell)
    lists = _lists(columns, layout, options)
    columns = {index: cells for index, cells in columns.items() if index not in lists}
    if options.decimal:
        found = Decimals(options.decimal)
    else:
        found = find_decimals(columns, layout.delimiter)
        if options.like:
            fitted = _decimals_of(options.like.conventions, layout.final_names)
            found = as_fitted(found, fitted, columns, layout.delimiter)
    return replace(found, seen=marks_seen(columns), lists=lists)


def _lists(
    columns: Mapping[int, Sequence[str]], layout: Layout, options: ReadOptions
) -> frozenset[int]:
    # Between semicolons a comma is most often decimal, so there it takes more to tell.
    fewest = 4 if layout.delimiter == ";" else 2
    wanted = set(options.use)

    def among(indices: Sequence[int], commas_are_decimal: bool) -> list[int]:
        filled = layout.shape.notation.filled
        return [i for i in indices if lists_choices(filled(columns[i]), commas_are_decimal, fewest)]

    everything = "".join(map("".join, columns.values()))
    if not any(mark in everything for mark in ",;|"):
        return frozenset()
    parted = [i for i, cells in columns.items() if re.search("[,;|]", "".join(cells))]
    found = among([i for i in parted if layout.final_names[i] not in wanted], False)
    if found:
        others = {index: cells for index, cells in columns.items() if index not in found}
        decimal = options.decimal or find_decimals(others, layout.delimiter).usual
        found = among(found, commas_are_decimal=decimal == ",")
    return frozenset(found)


def _decimals_of(conventions: Conventions, names: Sequence[str]) -> Decimals:
    other = OTHER_MARK[conventions.decimal]
    marks = map(conventions.column_decimals.get, names)
    exceptions = frozenset(index for index, mark in enumerate(marks) if mark == other)
    return Decimals(conventions.decimal, exceptions, seen=conventions.marks_seen)


def conventions_of(layout: Layout, decimals: Decimals) -> Conventions:
    names = layout.final_names
    rows = layout.sample[:ROWS_WITH_SIGNS]
    units = {}
    text = "".join("".join(row.cells) for row in rows)
    if any(sign in text for sign in SIGNS):
        signs = ((i, shared_sign([row.cells[i] for row in rows])) for i in layout.shape.numeric)
        units = {names[index]: sign for index, sign in signs if sign}
    exceptions = {names[index]: decimals.mark(index) for index in decimals.exceptions}
    return Conventions(decimals.usual, decimals.seen, exceptions, units)

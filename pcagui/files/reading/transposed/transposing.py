"""Samples in columns: turn the cells round, and read the result as a table of its own."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl

from pcagui.core.basics import Progress
from pcagui.data.read_options import ReadOptions
from pcagui.files.reading.cells import NO_ROWS, Cells
from pcagui.files.reading.formats.text_file import TextFile
from pcagui.files.reading.rows.body import body_chunks
from pcagui.files.reading.rows.delimited import read_delimited
from pcagui.files.reading.rows.stray_rows import judge_odd_rows
from pcagui.files.reading.size_limits import check_cells
from pcagui.files.reading.structure.layout import find_layout
from pcagui.files.reading.structure.records import Record, single_separator, split_records, to_width
from pcagui.files.reading.totals.judged_cells import COLUMNS_JUDGED
from pcagui.files.reading.totals.subtotals import TOTAL_WORD, find_subtotals
from pcagui.files.reading.totals.summary_notes import summary_note
from pcagui.files.reading.totals.table_ends import TALLY
from pcagui.files.reading.transposed.annotations import is_annotation_name
from pcagui.files.reading.transposed.sample_columns import find_sample_columns
from pcagui.files.reading.values.decimals import find_decimals
from pcagui.files.reading.values.numbers import Notation
from pcagui.text.message import message
from pcagui.text.notes import InputError
from pcagui.text.wording import RowNoun

ROWS_FOR_DECIMAL, COLUMNS_FOR_DECIMAL = 100, 200
STRING_COST = 4
"""A cell is a Python string here, and takes this many times the memory."""
VARIABLE = re.compile(
    "(gene|feature|variable|protein|metabolite|otu|asv|taxon|wavelength|wavenumber)s?"
    r"[\W_]*(id|name|symbol|nm)?\W*",
    re.IGNORECASE,
)


@dataclass
class _Table:
    """As the file has it. Every row is as wide as the table."""

    header: list[list[str]]
    body: list[Record]
    delimiter: str
    line_noun: RowNoun

    @cached_property
    def rows(self) -> list[list[str]]:
        return [record.cells for record in self.body]


def read_transposed(text: TextFile, options: ReadOptions, progress: Progress) -> Cells:
    layout = find_layout(text, replace(options, header=None, like=None))
    shape = layout.shape
    line = layout.first_line
    records: list[Record] = []
    for chunk in body_chunks(text, layout):
        progress(message("Transposing"), 0)
        records += split_records(*single_separator(chunk, layout.delimiter), line)
        line += chunk.count(b"\n")
        check_cells(STRING_COST * len(records), shape.width)
    odd = [
        record
        for record in records
        if not shape.fits(record) or record.filled == 1 or shape.is_comment(record)
    ]
    verdict = judge_odd_rows(odd, np.array([r.line for r in records]), layout, text.line_noun)
    dropped = set(verdict.dropped)
    body = [
        Record(line, to_width(cells, shape.width)) for line, cells in records if line not in dropped
    ]
    table = _Table([row.cells for row in layout.header], body, layout.delimiter, text.line_noun)
    cells = _read_turned(table, options, progress)
    notes = [text.encoding_note(), *layout.title_notes, *verdict.notes, *cells.notes]
    cells.notes = [note for note in notes if note]
    return cells


def transposed_cells(cells: Cells, options: ReadOptions, progress: Progress) -> Cells:
    if not (cells.texts or any(cells.names)):
        return Cells([""] * len(cells.numbers), cells.numbers.T, notes=cells.notes)
    check_cells(STRING_COST * len(cells.numbers), len(cells.names))
    columns = [cells.as_text(index).fill_null("").to_list() for index in range(len(cells.names))]
    body = [Record(line, list(row)) for line, row in enumerate(zip(*columns, strict=True), 1)]
    table = _Table([list(cells.names)], body, "\t", cells.line_noun)
    turned = _read_turned(table, replace(options, decimal="."), progress)
    turned.notes = [*cells.notes, *turned.notes]
    return turned


def _read_turned(table: _Table, options: ReadOptions, progress: Progress) -> Cells:
    if not table.body:
        raise InputError(NO_ROWS)
    decimal = options.decimal or _decimal_mark(table)
    columns = find_sample_columns(table.header, table.rows, options, decimal)
    notes = list(columns.notes)

    rows = table.rows
    if not options.keep_totals and (totals := _totals(rows, columns.samples, options, decimal)):
        names = {table.body[row].line: rows[row][0] for row in totals}
        notes.append(summary_note(names, table.line_noun))
        rows = [cells for row, cells in enumerate(rows) if row not in totals]

    # A comma or a semicolon is kept, as a hint of the decimal mark.
    separator = table.delimiter if table.delimiter in ",;" else "\t"
    text = _turned([*_with_corner_for_samples(columns.header), *rows], columns.is_kept, separator)
    options = _options_when_turned(options, columns.header, separator)
    cells = read_delimited(TextFile.of(text, RowNoun.FILE_COLUMN), options, progress)
    cells.notes = notes + cells.notes
    if columns.header:
        cells.file_columns = dict(zip(columns.names[1:], columns.is_kept[1:], strict=True))
    return cells


def _decimal_mark(table: _Table) -> str:
    corner = (row[:COLUMNS_FOR_DECIMAL] for row in table.rows[:ROWS_FOR_DECIMAL])
    columns = dict(enumerate(zip(*corner, strict=True)))
    return find_decimals(columns, table.delimiter).usual


def _options_when_turned(
    options: ReadOptions, header: list[list[str]], separator: str
) -> ReadOptions:
    if options.header is None and header and is_annotation_name(header[-1][0]):
        # The cells under a heading such as "m/z" name the variables, even if they are numbers.
        options = replace(options, header=True)
    return replace(options, delimiter=separator, skip_rows=0)


def _with_corner_for_samples(header: list[list[str]]) -> list[list[str]]:
    """A corner such as "gene" would head the column of sample names once the table is turned."""
    if header and VARIABLE.fullmatch(header[0][0]):
        return [["sample", *header[0][1:]], *header[1:]]
    return header


def _totals(
    rows: Sequence[list[str]], samples: list[int], options: ReadOptions, decimal: str
) -> set[int]:
    """The rows of the file that sum up others, and would otherwise become variables."""
    if not samples:
        return set()
    cells = [row[index] for row in rows for index in samples[:COLUMNS_JUDGED]]
    notation = Notation(options.na, options.decimal)
    values = notation.parse(pl.Series(cells, dtype=pl.String), decimal).numbers
    names = pl.Series([row[0] for row in rows], dtype=pl.String)
    found = find_subtotals(values.reshape(len(rows), -1), names.str.contains(TOTAL_WORD).to_numpy())
    totals = {*found, *names.str.contains(TALLY).arg_true()}
    return totals if len(totals) < len(rows) else set()


def _turned(rows: Sequence[list[str]], is_kept: list[bool], separator: str) -> str:
    """A column that is left out becomes an empty line, so that the others keep their numbers."""
    last = max(index for index, kept in enumerate(is_kept) if kept)
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    for kept, column in zip(is_kept[: last + 1], zip(*rows, strict=True), strict=False):
        writer.writerow(column if kept else [""] * len(column))
    return text.getvalue()

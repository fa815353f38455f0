"""Samples in columns: turn the cells round, and read the result as a table of its own."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from pcagui.core.basics import Progress
from pcagui.data.dataset import Role, number_text
from pcagui.data.read_options import ReadOptions
from pcagui.files.reading.cells import Cells, final_names
from pcagui.files.reading.formats.text_file import TextFile
from pcagui.files.reading.rows.body import body_chunks
from pcagui.files.reading.rows.delimited import read_delimited
from pcagui.files.reading.rows.stray_rows import judge_odd_rows
from pcagui.files.reading.size_limits import check_cells
from pcagui.files.reading.structure.header import column_names
from pcagui.files.reading.structure.layout import find_layout
from pcagui.files.reading.structure.records import Record, single_separator, split_records
from pcagui.files.reading.totals.subtotals import TOTAL_WORD, find_subtotals
from pcagui.files.reading.totals.summary_rows import COLUMNS_JUDGED, TALLY, summary_note
from pcagui.files.reading.transposed.annotations import Annotations, is_annotation_name
from pcagui.files.reading.values.decimals import find_decimals
from pcagui.files.reading.values.numbers import Notation
from pcagui.text.message import message
from pcagui.text.notes import InputError, Note, remedy
from pcagui.text.wording import RowNoun, named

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


def read_transposed(text: TextFile, options: ReadOptions, progress: Progress) -> Cells:
    layout = find_layout(text, replace(options, header=None, like=None))
    shape, line = layout.shape, layout.first_line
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
        Record(line, (cells + [""] * shape.width)[: shape.width])
        for line, cells in records
        if line not in dropped
    ]
    table = _Table([row.cells for row in layout.header], body, layout.delimiter, text.line_noun)
    cells = _read_turned(table, options, progress)
    cells.notes[:0] = filter(None, [text.encoding_note(), *layout.title_notes, *verdict.notes])
    return cells


def transposed_cells(cells: Cells, options: ReadOptions, progress: Progress) -> Cells:
    if not (cells.texts or any(cells.names)):
        return Cells([""] * len(cells.numbers), cells.numbers.T)
    check_cells(STRING_COST * len(cells.numbers), len(cells.names))
    columns = [
        cells.texts[index].fill_null("").to_list()
        if index in cells.texts
        else map(number_text, cells.numbers[:, index].tolist())
        for index in range(len(cells.names))
    ]
    body = [Record(line, list(row)) for line, row in enumerate(zip(*columns, strict=True), 1)]
    table = _Table([list(cells.names)], body, "\t", cells.line_noun)
    return _read_turned(table, replace(options, decimal="."), progress)


def _read_turned(table: _Table, options: ReadOptions, progress: Progress) -> Cells:
    if not table.body:
        raise InputError(message("The table has no rows of data."))
    notation, rows = Notation(options.na, options.decimal), [row.cells for row in table.body]
    some = dict(enumerate(zip(*(row[:200] for row in rows[:100]), strict=True)))
    decimal = options.decimal or find_decimals(some, table.delimiter).usual
    found = Annotations(table.header, rows, notation, decimal)
    header = _with_names_moved_on(table.header, found.axis_copies)
    names = final_names(column_names(header) if header else [""] * len(rows[0]))
    guessed = _guessed_aside(found, rows)
    chosen = _chosen(names, rows, options)
    is_sample = [chosen.get(name, index not in guessed) for index, name in enumerate(names)]
    notes = list(_aside_notes(names, found, [i for i in guessed if names[i] not in chosen]))

    samples = [index for index in range(1, len(names)) if is_sample[index]]
    if not options.keep_totals and (totals := _totals(rows, samples, notation, decimal)):
        lines = {table.body[row].line: rows[row][0] for row in totals}
        notes.append(summary_note(lines, table.line_noun))
        rows = [cells for row, cells in enumerate(rows) if row not in totals]
    if options.header is None and header and is_annotation_name(header[-1][0]):
        options = replace(options, header=True)  # Its values name the variables, numbers or not.

    # A comma or a semicolon is kept, as a hint of the decimal mark.
    separator = table.delimiter if table.delimiter in ",;" else "\t"
    text = _turned([*_with_corner_for_samples(header), *rows], is_sample, separator)
    options = replace(options, delimiter=separator, skip_rows=0)
    cells = read_delimited(TextFile.of(text, RowNoun.FILE_COLUMN), options, progress)
    cells.notes[:0] = notes
    if header:
        cells.file_columns = dict(zip(names[1:], is_sample[1:], strict=True))
    return cells


def _with_names_moved_on(header: list[list[str]], axis_copies: list[int]) -> list[list[str]]:
    """Where each sample has its own copy of the axis, its name stands over that."""
    header = [list(row) for row in header]
    for row in header[:-1] if axis_copies else ():
        for index in 0, *axis_copies:
            if row[index + 1 : index + 2] == [""]:
                row[index], row[index + 1] = "", row[index]
        row[0] = row[0] or "sample"
    return header


def _with_corner_for_samples(header: list[list[str]]) -> list[list[str]]:
    """The corner headed what become the columns' names."""
    if header and VARIABLE.fullmatch(header[0][0]):
        return [["sample", *header[0][1:]], *header[1:]]
    return header


def _guessed_aside(found: Annotations, rows: Sequence[list[str]]) -> list[int]:
    """Where the first column's names repeat, the texts beside it help to tell them apart."""
    texts = list(found.without_numbers)
    if len({row[0] for row in rows}) < len(rows):
        texts = [index for place, index in enumerate(texts, 1) if index != place]
    aside = sorted({*texts, *found.numeric})
    return aside if len(aside) < len(rows[0]) - 1 else []


def _chosen(names: list[str], rows: Sequence[list[str]], options: ReadOptions) -> dict[str, bool]:
    """Whether a column is a sample, where the user has said so, here or for the fitted table."""
    chosen = dict(options.like.file_columns) if options.like else {}
    variables = {row[0] for row in rows}
    for name, role in options.roles().items():
        if name not in variables and role is not Role.ROW_NAME:
            chosen[name] = role is Role.ANALYSED
    return {name: chosen[name] for name in names[1:] if name in chosen}


def _aside_notes(names: list[str], found: Annotations, aside: list[int]) -> Iterator[Note]:
    numeric = set(found.numeric) - set(found.axis_copies)
    if described := [names[index] for index in aside if index in numeric]:
        yield Note(
            message(
                "Left out what seems to describe the variables, and to be no sample: {names}.",
                names=named(described, most=12),
            ),
            remedy(message("Choose the samples"), use=None),
        )
    if copies := [names[index] for index in aside if index in found.axis_copies]:
        yield Note(
            message(
                "Left out the copies of the first column: {names}.", names=named(copies, most=3)
            )
        )
    texts = (names[index] for index in aside if index not in found.numeric)
    if texts_named := [name for name in texts if not re.fullmatch("V[0-9]+", name)]:
        yield Note(
            message(
                "Left out what holds no numbers, and so is no sample: {names}.",
                names=named(texts_named),
            )
        )


def _totals(
    rows: Sequence[list[str]], samples: list[int], notation: Notation, decimal: str
) -> set[int]:
    """Of the file's rows, which would otherwise become variables."""
    if not samples:
        return set()
    cells = [row[index] for row in rows for index in samples[:COLUMNS_JUDGED]]
    values = notation.parse(pl.Series(cells, dtype=pl.String), decimal).numbers
    names = pl.Series([row[0] for row in rows], dtype=pl.String)
    found = find_subtotals(values.reshape(len(rows), -1), names.str.contains(TOTAL_WORD).to_numpy())
    totals = {*found, *names.str.contains(TALLY).arg_true()}
    return totals if len(totals) < len(rows) else set()


def _turned(rows: Sequence[list[str]], is_sample: list[bool], separator: str) -> str:
    """A column that is left out becomes an empty line, so that the others keep their numbers."""
    last = max(index for index, kept in enumerate(is_sample) if kept)
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    for kept, column in zip(is_sample[: last + 1], zip(*rows, strict=True), strict=False):
        writer.writerow(column if kept else [""] * len(column))
    return text.getvalue()

"""Samples in columns: turn the cells round, and read the result as a table of its own."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pcagui.core.basics import Progress
from pcagui.files.reading.body import chunks_from
from pcagui.files.reading.columns import Cells
from pcagui.files.reading.delimited import read_delimited
from pcagui.files.reading.layout import find_layout
from pcagui.files.reading.limits import check_cells
from pcagui.files.reading.oddities import judge_odd_rows
from pcagui.files.reading.records import Record, single_separator, split_records
from pcagui.files.reading.text import Text
from pcagui.study.dataset import number_text
from pcagui.study.origin import ReadOptions

STRING_COST = 4
"""A cell is a Python string here, and takes this many times the memory."""
VARIABLE = re.compile(
    "(gene|feature|variable|protein|metabolite|otu|asv|taxon|wavelength|wavenumber)s?"
    r"[\W_]*(id|name|symbol|nm)?\W*",
    re.IGNORECASE,
)


def read_transposed(text: Text, options: ReadOptions, progress: Progress) -> Cells:
    layout = find_layout(text, replace(options, header=None))
    shape, line = layout.shape, layout.first_line
    records: list[Record] = []
    for chunk in chunks_from(text, line):
        progress("Transposing", 0)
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
    rows = [
        (record.cells + [""] * shape.width)[: shape.width]
        for record in layout.header + records
        if record.line not in dropped
    ]
    cells = _read_turned(rows, layout.delimiter, options, progress)
    cells.notes[:0] = [*layout.title_notes, *verdict.notes]
    return cells


def transposed_cells(cells: Cells, options: ReadOptions, progress: Progress) -> Cells:
    if not (cells.texts or any(cells.names)):
        return Cells([""] * len(cells.numbers), cells.numbers.T)
    check_cells(STRING_COST * len(cells.numbers), len(cells.names))
    columns = [
        [name, *cells.texts[index].fill_null("")]
        if index in cells.texts
        else [name, *map(number_text, cells.numbers[:, index].tolist())]
        for index, name in enumerate(cells.names)
    ]
    rows = list(zip(*columns, strict=True))
    return _read_turned(rows, "\t", replace(options, decimal="."), progress)


def _read_turned(
    rows: Sequence[Sequence[str]], delimiter: str, options: ReadOptions, progress: Progress
) -> Cells:
    if VARIABLE.fullmatch(rows[0][0]):  # The corner headed what are now the columns' names.
        rows = [["sample", *rows[0][1:]], *rows[1:]]
    # A comma or a semicolon is kept, as a hint of the decimal mark.
    separator = delimiter if delimiter in ",;" else "\t"
    turned = io.StringIO()
    csv.writer(turned, delimiter=separator).writerows(zip(*rows, strict=True))
    options = replace(options, delimiter=separator, skip_rows=0)
    return read_delimited(Text.of(turned.getvalue(), "file column"), options, progress)

"""Split lines into cells, keeping each record's line number."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from pcagui.data.read_options import GAPS, SPACES
from pcagui.text.message import message
from pcagui.text.notes import InputError

_SPACED_CELL = {
    SPACES: re.compile(rb'"(?:[^"]|"")*"(?!\S)|\S+'),
    GAPS: re.compile(rb'"(?:[^"]|"")*"(?!\S)|\S+(?: \S+)*'),
}
_END = "\0"
"""A last line, which a quote that is never closed swallows. Text never holds it."""


class Record(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        """The number of cells up to the last one that is not empty."""
        width = len(self.cells)
        while width and not self.cells[width - 1]:
            width -= 1
        return width

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells[:20]))


def single_separator(chunk: bytes, delimiter: str) -> tuple[bytes, str]:
    """The chunk with one character between its cells, and that character."""
    if delimiter not in _SPACED_CELL:
        return chunk, delimiter
    plain = delimiter == SPACES and b'"' not in chunk
    split = bytes.split if plain else _SPACED_CELL[delimiter].findall
    return b"\n".join(b"\t".join(split(line)) for line in chunk.split(b"\n")), "\t"


def split_records(chunk: bytes, separator: str, first_line: int = 1) -> Iterator[Record]:
    """The records that hold anything, with their cells stripped."""
    # A lone carriage return must not join two numbers, since polars would not.
    text = chunk.replace(b"\r\n", b"\n").replace(b"\r", b" ") if b"\r" in chunk else chunk
    lines = map(bytes.decode, io.BytesIO(text + _END.encode()))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = first_line
    try:
        for cells in reader:
            if cells == [_END]:
                return
            next_line = first_line + reader.line_num
            if next_line - line > 1 and _swallows_rows(cells, separator):
                break
            cells = list(map(str.strip, cells))
            if any(cells):
                yield Record(line, cells)
            line = next_line
    except csv.Error:
        pass  # The one error left is a cell that grew past csv's limit of 128 kB.
    raise InputError(
        message(
            'A cell on line {line} does not end: it opens a quote (") that is not closed, '
            "or it is far too long.",
            line=line,
        )
    )


def _swallows_rows(cells: list[str], separator: str) -> bool:
    return cells[-1].endswith(_END) or any(
        _looks_like_rows(cell, len(cells), separator) for cell in cells
    )


def _looks_like_rows(cell: str, width: int, separator: str) -> bool:
    """Whether a quoted cell has a row's worth of delimiters for each line break, and a number."""
    delimiters_needed = cell.count("\n") * (width - 1)
    if delimiters_needed == 0 or cell.count(separator) < delimiters_needed:
        return False
    return bool(re.search(rf"{re.escape(separator)}-?[0-9]", cell))


def to_width(cells: list[str], width: int) -> list[str]:
    """Padded with empty cells, or cut."""
    return (cells + [""] * (width - len(cells)))[:width]

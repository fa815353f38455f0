"""Read all the rows of a text table, chunk by chunk, into one array."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import polars as pl

from pcagui.core.basics import Floats, Indices, Progress
from pcagui.files.reading.formats.text_file import CHUNK_BYTES, TextFile
from pcagui.files.reading.rows.blocks import Block, BlockParser
from pcagui.files.reading.size_limits import check_cells
from pcagui.files.reading.structure.begin_end_marks import begin_mark, find_end_mark
from pcagui.files.reading.structure.layout import Layout
from pcagui.files.reading.structure.records import Record
from pcagui.text.message import message
from pcagui.text.notes import InputError
from pcagui.text.wording import quoted

ROOM_TO_SPARE = 1.1
READING = message("Reading")


@dataclass(frozen=True)
class Body:
    """The blocks of a table, joined. See `Block` for the fields."""

    lines: Indices
    next_line: int
    numbers: Floats
    """As wide as the table; the columns in `texts` are not filled in."""
    texts: dict[int, pl.Series]
    strays: pl.DataFrame | None
    marked: pl.DataFrame | None
    other_mark: list[tuple[int, int, str]]
    with_commas: list[tuple[int, str]]
    odd: list[Record]

    def before(self, line: int) -> Self:
        rows = slice(int(np.searchsorted(self.lines, line)))
        return replace(
            self,
            lines=self.lines[rows],
            next_line=line,
            numbers=self.numbers[rows],
            texts={index: series[rows] for index, series in self.texts.items()},
            odd=[record for record in self.odd if record.line < line],
        )


def body_chunks(text: TextFile, layout: Layout) -> Iterator[bytes]:
    """The text from the first row of data to the table's end."""
    # Each polars call pays for every column, so a wide table takes bigger chunks.
    size = CHUNK_BYTES * min(max(1, layout.shape.width // 2**12), 8)
    line = layout.first_line
    for chunk in text.chunks(size):
        start = 0
        while line > 1 and start < len(chunk):
            start = chunk.index(b"\n", start) + 1
            line -= 1
        end = find_end_mark(chunk, start) if layout.has_bounds else len(chunk)
        if start < end:
            yield chunk[start:end]
        if end < len(chunk):
            if second := begin_mark(chunk[end:]):
                raise InputError(
                    message(
                        "A second table starts at another {mark}. Remove all but one, "
                        "or join them.",
                        mark=quoted(second[0].decode().strip()),
                    )
                )
            return


def read_body(
    chunks: Iterator[bytes], size: int, line: int, parser: BlockParser, progress: Progress
) -> Body:
    """The chunks hold about `size` bytes, and start at `line`."""
    numbers = np.zeros((len(parser.numeric) + len(parser.textual), 0))
    blocks: list[Block] = []
    rows = done = 0
    # While polars parses one chunk, a helper fetches the next and stores the last.
    with ThreadPoolExecutor(1) as helper:
        fetched = helper.submit(next, chunks, b"")
        stored = helper.submit(lambda: None)
        while chunk := fetched.result():
            fetched = helper.submit(next, chunks, b"")
            progress(READING, min(1, done / max(size, 1)))
            block = parser.parse(chunk, line)
            line = block.next_line
            end = rows + len(block.lines)
            done += len(chunk)
            stored.result()
            if end > numbers.shape[1]:
                numbers = _with_room(numbers[:, :rows], int(end * max(1, size / done)))
            stored = helper.submit(_store, block.numbers, numbers[:, rows:end], parser.numeric)
            block.numbers = []  # Stored, so its memory can go.
            rows = end
            blocks.append(block)
        stored.result()

    strays = [block.strays for block in blocks if block.strays is not None]
    marked = [block.marked for block in blocks if block.marked is not None]
    return Body(
        np.concatenate([block.lines for block in blocks]),
        line,
        numbers[:, :rows].T,
        {i: pl.concat([b.texts[slot] for b in blocks]) for slot, i in enumerate(parser.textual)},
        pl.concat(strays) if strays else None,
        pl.concat(marked) if marked else None,
        [cell for block in blocks for cell in block.other_mark],
        [cell for block in blocks for cell in block.with_commas],
        [record for block in blocks for record in block.odd],
    )


def _with_room(numbers: Floats, rows: int) -> Floats:
    check_cells(rows, len(numbers))
    grown = np.empty((len(numbers), int(rows * ROOM_TO_SPARE)))
    grown[:, : numbers.shape[1]] = numbers
    return grown


def _store(columns: Floats | Sequence[pl.Series], target: Floats, indices: list[int]) -> None:
    if isinstance(columns, np.ndarray):
        target[indices] = columns
    else:
        for index, column in zip(indices, columns, strict=True):
            target[index] = column.to_numpy()

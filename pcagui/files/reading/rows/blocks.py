"""Parse one chunk of a table's body: in one polars call if it is clean, by degrees if not."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from pcagui.core.basics import Floats, Indices, Mask
from pcagui.files.reading.rows.long_lines import cut_out, numbers_in
from pcagui.files.reading.structure.layout import Layout
from pcagui.files.reading.structure.records import Record, single_separator, split_records, to_width
from pcagui.files.reading.values.decimals import Decimals
from pcagui.files.reading.values.marked_numbers import FLAGGED, NAME_LIKE, WORDED
from pcagui.files.reading.values.numbers import Kind

UNUSUAL_CELLS = 100
MOST_TAKEN_SINGLY = 2000
"""Columns. With more, copying them all in one call is quicker."""
Columns = tuple[Floats | Sequence[pl.Series], list[pl.Series]]
"""The `numbers` and the `texts` of a Block."""


@dataclass
class Block:
    lines: Indices
    next_line: int
    numbers: Floats | Sequence[pl.Series]
    """One array for each column that is read as numbers."""
    texts: list[pl.Series]
    """One series for each other column."""
    strays: pl.DataFrame | None = None
    """The `line`, `column` and `text` of each stray cell."""
    marked: pl.DataFrame | None = None
    """The same for each number that was read without its mark."""
    other_mark: list[tuple[int, int, str]] = field(default_factory=list)
    """The line, column and text of a few numbers with the other decimal mark."""
    with_commas: list[tuple[int, str]] = field(default_factory=list)
    """The column and text of a few cells that can settle the decimal mark."""
    odd: list[Record] = field(default_factory=list)
    """Rows that are ragged, or short of numbers. They are among the block's rows too."""


class BlockParser:
    def __init__(self, layout: Layout, numeric: Sequence[int], decimals: Decimals) -> None:
        self.numeric = list(numeric)
        self.textual = sorted(set(range(layout.shape.width)) - set(numeric))
        self._layout = layout
        self.decimals = decimals
        self._keys = list(map(str, range(layout.shape.width)))
        cells = {cell for row in layout.sample[:100] for cell in row.cells[:200] if len(cell) < 9}
        kind = layout.shape.notation.kind
        # polars reads an empty cell and NaN unaided, and is faster with no list to check.
        self._gaps = sorted(c for c in cells - {"", "NaN", "nan"} if kind(c) is Kind.MISSING)

    def with_texts(self, columns: set[int]) -> "BlockParser":
        numeric = [index for index in self.numeric if index not in columns]
        return BlockParser(self._layout, numeric, self.decimals)

    def parse(self, chunk: bytes, first_line: int) -> Block:
        chunk, separator = single_separator(chunk, self._layout.delimiter)
        if block := self._parse_clean(chunk, separator, first_line):
            return block
        cells = self._read(chunk, separator, dict.fromkeys(self._keys, pl.String))
        if cells is None:
            return self._parse_ragged(chunk, separator, first_line)
        end = first_line + len(cells)
        return self._convert(cells, np.arange(first_line, end), end, {})

    def _parse_clean(self, chunk: bytes, separator: str, first_line: int) -> Block | None:
        if self.decimals.exceptions or not self.numeric:
            return None
        comma = self.decimals.usual == ","
        columns = self._read_long_lines(chunk, separator, comma)
        columns = columns or self._read_typed(chunk, separator, comma)
        if columns is None:
            return None
        numbers, texts = columns
        if comma and b"." in chunk and chunk.count(b".") != _occurrences(texts, "."):
            return None  # polars would take the point in 31.148 for a decimal mark too.
        if _has_row_of_gaps(map(np.asarray, numbers)):
            return None  # A row with no number needs a closer look.
        if self._gaps and any(text.has_nulls() for text in texts):
            # NA is missing among numbers, but as a label it may be Namibia.
            as_typed = self._read(chunk, separator, dict.fromkeys(self._keys, pl.String))
            if as_typed is None:
                return None
            texts = [as_typed.to_series(index) for index in self.textual]
        end = first_line + len(numbers[0])
        return Block(np.arange(first_line, end), end, numbers, texts)

    def _read_typed(self, chunk: bytes, separator: str, comma: bool) -> Columns | None:
        schema: dict[str, type[pl.DataType]] = dict.fromkeys(self._keys, pl.Float64)
        schema.update((self._keys[index], pl.String) for index in self.textual)
        frame = self._read(chunk, separator, schema, self._gaps, comma)
        if frame is None:
            return None
        texts = [frame.to_series(index) for index in self.textual]
        if len(self.numeric) <= MOST_TAKEN_SINGLY:
            return [frame.to_series(index) for index in self.numeric], texts
        for text in texts:
            frame.drop_in_place(text.name)
        return frame.to_numpy().T, texts

    def _read_long_lines(self, chunk: bytes, separator: str, comma: bool) -> Columns | None:
        """The same, but quicker, where a great many columns of numbers stand side by side."""
        span = range(self.numeric[0], self.numeric[-1] + 1)
        if len(span) != len(self.numeric) or len(span) <= MOST_TAKEN_SINGLY:
            return None
        if not (cut := cut_out(chunk, separator, span, len(self._keys))):
            return None
        parts, others = cut
        keys = [*self._keys[: span.start + 1], *self._keys[span.stop :]]
        frame = self._read(others, separator, dict.fromkeys(keys, pl.String), self._gaps)
        if frame is None or len(frame) != len(parts):
            return None
        numbers = numbers_in(parts, len(span), separator, self._gaps, comma)
        texts = [frame[self._keys[index]] for index in self.textual]
        return None if numbers is None else (numbers.T, texts)

    def _read(
        self,
        chunk: bytes,
        separator: str,
        schema: dict[str, type[pl.DataType]],
        gaps: Sequence[str] = (),
        decimal_comma: bool = False,
    ) -> pl.DataFrame | None:
        """The chunk as a frame, if each of its lines is a row of the right width."""
        quoted = b'"' in chunk
        if quoted and f'{separator} "'.encode() in chunk:
            return None  # polars takes a quote after a space for part of the cell.
        # polars would take text that starts as "x^2" does for compressed data.
        guard = b"\n" if chunk.startswith(b"x") else b""
        try:
            frame = pl.read_csv(
                guard + chunk,
                skip_lines=len(guard),
                has_header=False,
                separator=separator,
                quote_char='"' if quoted else None,
                schema=schema,
                null_values=list(gaps) or None,
                decimal_comma=decimal_comma,
            )
        except pl.exceptions.PolarsError:
            return None
        if frame.is_empty() or (quoted and chunk.count(b"\n") != len(frame)):
            return None
        if frame.to_series(-1).has_nulls():
            # polars pads a short row in silence.
            inside = _occurrences(frame.select(pl.col(pl.String)).get_columns(), separator)
            if chunk.count(separator.encode()) - inside != len(frame) * (frame.width - 1):
                return None
        return frame

    def _parse_ragged(self, chunk: bytes, separator: str, first_line: int) -> Block:
        width = len(self._keys)
        records = list(split_records(chunk, separator, first_line))
        ragged = {
            row: record
            for row, record in enumerate(records)
            if len(record.cells) < width or record.filled > width
        }
        padded = [to_width(record.cells, width) for record in records]
        cells = pl.DataFrame(padded, schema=dict.fromkeys(self._keys, pl.String), orient="row")
        lines = np.array([record.line for record in records], dtype=np.intp)
        return self._convert(cells, lines, first_line + chunk.count(b"\n"), ragged)

    def _convert(
        self, cells: pl.DataFrame, lines: Indices, next_line: int, ragged: dict[int, Record]
    ) -> Block:
        columns = cells.get_columns()
        numbers = np.empty((len(self.numeric), len(cells)))
        block = Block(lines, next_line, numbers, [columns[index] for index in self.textual])
        words = np.zeros(len(cells), np.intp)
        for mark in ".", ",":
            slots = [s for s, i in enumerate(self.numeric) if self.decimals.mark(i) == mark]
            if slots and len(cells):
                words += self._convert_columns(block, numbers, columns, slots, mark)
        found = np.sum(~np.isnan(numbers), axis=0)
        doubtful = found <= words if self.numeric else _has_one_cell_at_most(cells)
        if self.numeric[:1] == [0]:
            doubtful |= columns[0].str.contains("^ *[#%/]").fill_null(False).to_numpy()
        rows = np.flatnonzero(doubtful)
        odd = {
            row: Record(int(lines[row]), [(cell or "").strip() for cell in typed])
            for row, typed in zip(rows.tolist(), cells[rows].iter_rows(), strict=True)
        }
        block.odd = sorted((odd | ragged).values())
        return block

    def _convert_columns(
        self, block: Block, numbers: Floats, columns: list[pl.Series], slots: list[int], mark: str
    ) -> Indices:
        """Fill in the columns that share a decimal mark, and count each row's strays."""
        indices = np.array(self.numeric)[slots]
        rows = len(block.lines)
        # One long series costs one call, however wide the table is.
        stacked = pl.concat([columns[index] for index in indices], rechunk=len(slots) > 100)
        parsed = self._layout.shape.notation.parse(stacked, mark, FLAGGED + NAME_LIKE + WORDED)
        numbers[slots] = parsed.numbers.reshape(len(slots), rows)

        def located(mask: Mask, most: int | None = None) -> pl.DataFrame:
            at = np.flatnonzero(mask)[:most]
            where = {"line": block.lines[at % rows], "column": indices[at // rows]}
            return pl.DataFrame({**where, "text": stacked.gather(at).str.strip_chars()})

        strays, marked = located(parsed.stray), located(parsed.marked)
        block.strays = strays if block.strays is None else block.strays.vstack(strays)
        block.marked = marked if block.marked is None else block.marked.vstack(marked)
        block.other_mark += located(parsed.other_mark, UNUSUAL_CELLS).rows()
        if not self.decimals.settled:
            telling = stacked.str.contains(",|[.].*[.]").fill_null(False).to_numpy()
            block.with_commas += located(telling, UNUSUAL_CELLS).drop("line").rows()
        return np.asarray(parsed.stray.reshape(len(slots), rows).sum(axis=0))


def _has_one_cell_at_most(cells: pl.DataFrame) -> Mask:
    """In a table of words, such a row may be empty or a note. With one column, only empty."""
    filled = cells.select(pl.sum_horizontal(pl.all().str.strip_chars() != "")).to_series()
    return np.asarray(filled.to_numpy() < min(2, cells.width))


def _has_row_of_gaps(columns: Iterable[Floats]) -> bool:
    rows: Indices | None = None
    for column in columns:
        rows = np.flatnonzero(np.isnan(column)) if rows is None else rows[np.isnan(column[rows])]
        if len(rows) == 0:
            return False
    return rows is not None


def _occurrences(texts: Sequence[pl.Series], character: str) -> int:
    return sum(int(text.str.count_matches(character, literal=True).sum()) for text in texts)

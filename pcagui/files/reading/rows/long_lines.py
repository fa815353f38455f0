"""Read the numbers of a wide table as one long column, since polars pays for every column."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from pcagui.core.basics import Floats

CELLS_AT_ONCE = 2**19
"""Few enough that the same memory serves again and again."""


def cut_out(
    chunk: bytes, separator: str, columns: range, width: int
) -> tuple[list[memoryview], bytes] | None:
    """Each line's part in these columns, and the chunk with a 0 in place of those parts.

    None unless every line has `width` cells.
    """
    mark, view, codes = separator.encode(), memoryview(chunk), np.frombuffer(chunk, np.uint8)
    parts: list[memoryview] = []
    others: list[bytes] = []
    start = 0
    while start < len(chunk):
        end = chunk.find(b"\n", start) + 1
        if np.count_nonzero(codes[start:end] == mark[0]) != width - 1:
            return None
        left, right = start, end - (2 if chunk.endswith(b"\r\n", start, end) else 1)
        for _ in range(columns.start):
            left = chunk.index(mark, left) + 1
        for _ in range(width - columns.stop):
            right = chunk.rindex(mark, start, right)
        parts.append(view[left:right])
        others += chunk[start:left], b"0", chunk[right:end]
        start = end
    return parts, b"".join(others)


def numbers_in(
    parts: list[memoryview], columns: int, separator: str, gaps: Sequence[str], decimal_comma: bool
) -> Floats | None:
    """A row for each part, or None unless every cell is a number or a gap."""
    numbers = np.empty((len(parts), columns))
    step = max(1, CELLS_AT_ONCE // columns)
    for start in range(0, len(parts), step):
        # At either end, polars would pass over an empty cell.
        cells = separator.encode().join([b"0", *parts[start : start + step], b"0"])
        if b"\r" in cells:
            return None  # polars would take it for part of a line's end.
        try:
            column = pl.read_csv(
                cells,
                has_header=False,
                eol_char=separator,
                separator="\n",
                quote_char=None,
                schema={"cell": pl.Float64},
                null_values=list(gaps) or None,
                decimal_comma=decimal_comma,
            ).to_series()[1:-1]
        except pl.exceptions.PolarsError:
            return None
        rows = numbers[start : start + step]
        if len(column) != rows.size:
            return None
        np.concatenate([piece.to_numpy() for piece in column.get_chunks()], out=rows.reshape(-1))
    return numbers

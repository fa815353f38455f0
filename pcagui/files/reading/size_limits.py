"""The sizes past which a table is refused, before its memory is asked for."""

from pcagui.core.memory_limit import require_memory
from pcagui.text.notes import InputError

MOST_COLUMNS = 1_000_000
BYTES_PER_CELL = 24
"""A cell, its filled-in copy and its score."""
INSTEAD = (
    "A sample of the rows would work (--sample N), and “pcagui fit” can stream CSV or Parquet."
)


def check_columns(columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise InputError(f"The table has {columns:,} columns, and the limit is {MOST_COLUMNS:,}.")


def check_cells(rows: int, columns: int) -> None:
    check_columns(columns)
    table = f"A table of about {rows:,} rows by {columns:,} columns"
    require_memory(BYTES_PER_CELL * rows * columns, table, INSTEAD)


def check_unpacked(size: int) -> None:
    require_memory(size, "Unpacked, the file", INSTEAD)

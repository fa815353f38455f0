"""The sizes past which a table is refused, before its memory is asked for."""

from pcagui.core.memory_limit import SURELY_THERE, memory, require_memory
from pcagui.text.message import message
from pcagui.text.notes import InputError, remedy

MOST_COLUMNS = 1_000_000
BYTES_PER_CELL = 24
"""A cell, its filled-in copy and its score."""
INSTEAD = message("A sample of the rows would work, and “pcagui fit” can stream CSV or Parquet.")
TAKE_SAMPLE = remedy(message("Take a sample"), sample=None)


def check_columns(columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise InputError(
            message(
                "The table has {columns:,} columns, and the limit is {most:,}.",
                columns=columns,
                most=MOST_COLUMNS,
            )
        )


def most_cells() -> int:
    return max(SURELY_THERE, memory()) // BYTES_PER_CELL


def check_cells(rows: int, columns: int) -> None:
    check_columns(columns)
    table = message(
        "A table of about {rows:,} rows by {columns:,} columns", rows=rows, columns=columns
    )
    require_memory(BYTES_PER_CELL * rows * columns, table, INSTEAD, TAKE_SAMPLE)


def check_unpacked(size: int) -> None:
    require_memory(size, message("Unpacked, the file"), INSTEAD, TAKE_SAMPLE)

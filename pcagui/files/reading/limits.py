"""The sizes past which a table is refused, before its memory is asked for."""

import psutil

from pcagui.core.basics import InputError

MOST_COLUMNS = 1_000_000
BYTES_PER_CELL = 24
"""A cell, its filled-in copy and its score."""


def memory() -> int:
    return int(psutil.virtual_memory().total)


def check_columns(columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise InputError(f"The table has {columns:,} columns, and the limit is {MOST_COLUMNS:,}.")


def check_cells(rows: int, columns: int) -> None:
    check_columns(columns)
    most = memory() // BYTES_PER_CELL
    if rows * columns > most:
        raise InputError(
            f"The table has about {rows:,} rows of {columns:,} cells, and this machine's memory "
            f"sets a limit of {most:,} cells. Try a sample of the rows, or fewer columns."
        )


def check_unpacked(size: int) -> None:
    if size > memory():
        raise InputError(
            f"The file unpacks to more than the limit, which is this machine's memory: "
            f"{memory() / 2**30:.0f} GB."
        )

"""Which files of a folder are tables."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from pcagui.data.names import natural_order

TABLE_SUFFIXES = (
    *(".csv", ".tsv", ".txt", ".tab", ".dat", ".data", ".gz", ".asc", ".dpt", ".prn", ".xy"),
    *(".xlsx", ".xlsm", ".xls", ".ods", ".parquet", ".npy", ".sav", ".zsav", ".dta", ".mat"),
)
HIDDEN = ".", "~$"
"""Excel keeps a file that starts with the second beside each workbook that is open."""


class Listing(NamedTuple):
    tables: list[Path]
    others: list[Path]


def listing(paths: Iterable[Path]) -> Listing:
    """A file stands for itself, and a folder for what lies directly in it, with 2 before 10."""
    found = Listing([], [])
    for path in paths:
        if not path.is_dir():
            found.tables.append(path)
            continue
        for each in sorted(path.iterdir(), key=lambda each: (natural_order(each.name), each.name)):
            if not each.name.startswith(HIDDEN):
                is_table = each.suffix.lower() in TABLE_SUFFIXES and not each.is_dir()
                (found.tables if is_table else found.others).append(each)
    return found

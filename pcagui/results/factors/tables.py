"""The tables of this package, for the catalogue in `results/tables.py`."""

from pcagui.results.table_kind import TableKind

TABLES: dict[str, TableKind] = {}

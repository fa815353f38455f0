"""Read a Parquet file, whole or in batches."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import polars as pl
import polars.selectors as cs

from pcagui.files.reading.cells import Cells
from pcagui.files.reading.formats.parquet_metadata import categorical_names
from pcagui.files.reading.formats.typed_columns import LARGEST_EXACT, as_categories, cells_of_series
from pcagui.files.reading.size_limits import check_cells
from pcagui.text.message import message
from pcagui.text.notes import InputError

BATCH_CELLS = 2**23


class Parquet:
    def __init__(self, path: Path) -> None:
        self._name = path.name
        with self._reported():
            table = pl.scan_parquet(path, glob=False)
            self._names = table.collect_schema().names()
            # Columns go by their places, since polars takes a name such as "*" for a pattern.
            self._table = table.rename({name: str(i) for i, name in enumerate(self._names)})
            self.rows: int = self._table.select(pl.len()).collect().item()
            self.columns = len(self._names)
            self._categorical = categorical_names(pl.read_parquet_metadata(path))

    def cells(self) -> Cells:
        check_cells(self.rows, self.columns)
        return self._cells(self._table)

    def cells_from_across(self, places: int, cells: int) -> Cells:
        size = max(1, cells // max(1, self.columns) // places)
        starts = range(0, self.rows, max(size, self.rows // places))
        return self._cells(pl.concat([self._table.slice(start, size) for start in starts]))

    def batches(self) -> Iterator[tuple[Cells, float]]:
        size = max(1, BATCH_CELLS // max(1, self.columns))
        table = self._table.with_columns(cs.by_name(self._long_ids()).cast(pl.String))
        for start in range(0, max(1, self.rows), size):
            cells = self._cells(table.slice(start, size))
            cells.lines = np.arange(len(cells.numbers)) + start + 1
            yield cells, min(1, (start + size) / max(1, self.rows))

    def _long_ids(self) -> list[str]:
        """The columns that keep their digits as text, which must be the same in every batch."""
        with self._reported():
            largest = self._table.select(cs.integer().cast(pl.Float64).abs().max())
            found = largest.collect(engine="streaming")
        return [each.name for each in found if (each > LARGEST_EXACT).any()]

    def _cells(self, table: pl.LazyFrame) -> Cells:
        with self._reported():
            frame = table.collect()
        columns = [
            as_categories(series) if name in self._categorical else series
            for name, series in zip(self._names, frame.get_columns(), strict=True)
        ]
        return cells_of_series(self._names, columns)

    @contextmanager
    def _reported(self) -> Iterator[None]:
        try:
            yield
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
            raise InputError(
                message("{file} is a truncated or damaged Parquet file.", file=self._name)
            ) from error

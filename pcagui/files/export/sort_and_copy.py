"""Sort and copy the rows of a result, at the speed of polars."""

import numpy as np
import polars as pl

from pcagui.core.basics import Indices, Progress, block_rows, row_blocks
from pcagui.data.dataset import Categories, Dataset
from pcagui.files.export.csv_export import TextGuard, key_series
from pcagui.results.result_table import ResultTable, Sorting, reordered
from pcagui.text.message import message
from pcagui.text.notes import InputError

MOST_COPIED_CELLS = 2_000_000


def sorted_table(
    table: ResultTable, sorting: Sorting | None, dataset: Dataset, progress: Progress
) -> ResultTable:
    if sorting is None or sorting.heading not in table.header:
        return table
    order = sorted_rows(table, table.header.index(sorting.heading), sorting.descending, progress)
    return reordered(table, order, dataset)


def sorted_rows(table: ResultTable, column: int, descending: bool, progress: Progress) -> Indices:
    """The rows in the order of one column, with empty cells last."""
    if column >= len(table.keys):
        values, size = np.empty(table.rows), block_rows(len(table.value_names))
        for part in row_blocks(table.rows, size, message("Sorting"), progress):
            values[part] = table.values(part)[:, column - len(table.keys)]
        series = pl.Series(values)
    elif isinstance(key := table.keys[column][1], Categories):
        series = _ranks(pl.Series(key.levels, dtype=pl.String)).gather(key.codes)
    else:
        series = pl.Series(key)
    rows = pl.DataFrame({"key": series.fill_nan(None)}).with_row_index()
    rows = rows.sort("key", descending=descending, nulls_last=True, maintain_order=True)
    return rows["index"].to_numpy().astype(np.intp)


def _ranks(texts: pl.Series) -> pl.Series:
    """Sample 2 comes before sample 10."""
    padded = texts.replace("", None).str.to_lowercase().str.replace_all("([0-9]+)", "0" * 20 + "$1")
    return padded.str.replace_all("0*([0-9]{20})", "$1").rank("dense").cast(pl.Float64)


def clipboard_text(table: ResultTable, rows: Indices, columns: list[int], decimal: str) -> str:
    """Tab-separated cells, under their header unless there is only one."""
    if len(rows) * len(columns) > MOST_COPIED_CELLS:
        raise InputError(
            message(
                "More than {most:,} cells are selected. Export them instead.",
                most=MOST_COPIED_CELLS,
            )
        )
    guard, keys = TextGuard(), len(table.keys)
    size = block_rows(len(table.value_names))
    wanted = [column - keys for column in columns if column >= keys]
    cells = np.empty((len(rows), len(wanted)))
    for start in range(0, len(rows), size):
        cells[start : start + size] = table.values(rows[start : start + size])[:, wanted]
    series = [key_series(table.keys[c][1], guard).gather(rows) for c in columns if c < keys]
    for place, values in zip(wanted, cells.T, strict=True):
        kind = pl.Int64 if table.value_names[place] in table.counts else pl.Float64
        series.append(pl.Series(values, nan_to_null=True).cast(kind))
    frame = pl.DataFrame([each.alias(str(place)) for place, each in enumerate(series)])
    text = frame.write_csv(separator="\t", include_header=False, decimal_comma=decimal == ",")
    if frame.shape == (1, 1):
        return text.removesuffix("\n")
    header = guard.protect(table.header).gather(columns).to_frame().transpose()
    return header.write_csv(separator="\t", include_header=False) + text

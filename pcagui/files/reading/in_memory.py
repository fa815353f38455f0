"""Take what a caller hands to `show`: a path, an array or a data frame, with labels."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from pcagui.core.basics import Progress
from pcagui.data.dataset import Dataset, Role
from pcagui.data.origin import Origin
from pcagui.data.read_options import ReadOptions
from pcagui.files.reading.building import build_dataset
from pcagui.files.reading.cells import Cells
from pcagui.files.reading.formats.typed_columns import as_series, cells_of_array, cells_of_series
from pcagui.files.reading.opening import read_dataset
from pcagui.text.message import message, plural
from pcagui.text.notes import InputError


def dataset_maker(data: Any, labels: Any) -> tuple[Callable[[Progress], Dataset], Origin | None]:
    """A job that gives the dataset. Data in memory are copied and checked at once."""
    if isinstance(data, str | PathLike):
        origin = Origin(Path(data).absolute())
        return lambda progress: _labelled(read_dataset(origin, progress), labels), origin
    dataset = _labelled(build_dataset("data", _cells(data), ReadOptions()), labels)
    dataset.require_numbers()
    return lambda _: dataset, None


def _cells(data: Any) -> Cells:
    if isinstance(data, pl.DataFrame):
        return cells_of_series(data.columns, data.get_columns())
    if not hasattr(data, "columns"):
        try:
            array = np.asanyarray(data)
        except ValueError as error:
            raise InputError(message("The rows are not all of one length.")) from error
        return cells_of_array(array if np.ma.isMaskedArray(array) else np.asarray(array))
    columns = [(str(name), column) for name, column in data.items()]
    if not np.array_equal(data.index, np.arange(len(data))):
        columns.insert(0, (str(data.index.name or ""), data.index.to_flat_index()))
    return cells_of_series(
        [name for name, _ in columns], [as_series(column) for _, column in columns]
    )


def _labelled(dataset: Dataset, labels: Any) -> Dataset:
    if labels is None:
        return dataset
    if isinstance(labels, str):
        return dataset.with_roles({labels: Role.LABEL})
    if not isinstance(labels, Mapping):
        labels = {getattr(labels, "name", None) or "label": labels}
    columns = [as_series(values) for values in labels.values()]
    for series in columns:
        if len(series) != len(dataset):
            raise InputError(
                plural(
                    "There is {count:,} label for {rows:,} rows.",
                    "There are {count:,} labels for {rows:,} rows.",
                    len(series),
                    rows=len(dataset),
                )
            )
    extra = build_dataset("", cells_of_series(list(map(str, labels)), columns), ReadOptions())
    as_labels = [replace(column, role=Role.LABEL, guess=None) for column in extra.columns]
    return dataset.with_columns(as_labels, extra.numbers)

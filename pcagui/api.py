"""The public functions. They import polars and Qt only when called."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from pcagui.core.basics import Floats, silent
from pcagui.core.missing import low_rank_filling
from pcagui.data.dataset_notes import dataset_notes
from pcagui.data.new_rows import with_roles_of
from pcagui.data.origin import Origin, one_or_several
from pcagui.data.read_options import ReadOptions
from pcagui.text.message import message
from pcagui.text.notes import InputError

if TYPE_CHECKING:
    from PySide6.QtWidgets import QMainWindow


@dataclass(frozen=True, eq=False)
class Table:
    values: Floats
    """The analysed columns, with NaN for a missing cell."""
    feature_names: list[str]
    labels: dict[str, list[str]]
    """The row names and the label columns, as text, by column name."""
    notes: list[str]
    _for_new_rows: ReadOptions | None = field(default=None, repr=False)


def read_table(
    path: str | PathLike[str] | Iterable[str | PathLike[str]],
    *,
    like: Table | None = None,
    **reading_options: Any,
) -> Table:
    """Read a table as the window does, from a file, a folder or a list of files.

    The options are the reading and column options of `pcagui fit`, such as `decimal=","`,
    `header=False`, `na=["-200"]` or `label=["batch"]`. Bad input raises a ValueError.

    `like` is a table that this file has new rows for. They are read as its rows were, and get its
    columns in its order.
    """
    from pcagui.files.reading.opening import read_dataset, read_unassigned

    paths = [Path(path)] if isinstance(path, str | PathLike) else list(map(Path, path))
    if not paths:
        raise InputError(message("The list of files is empty."))
    files = one_or_several(paths)
    options = ReadOptions.from_keywords(reading_options)
    if like and (before := like._for_new_rows) and before.like:
        options = before.amended(options.chosen)
        dataset = with_roles_of(before.like, read_unassigned(Origin(files, options)))
    else:
        dataset = read_dataset(Origin(files, options))
    dataset.require_numbers()
    labels = {dataset.columns[index].name: dataset.texts(index) for index in dataset.carried}
    notes = [str(note) for note in dataset_notes(dataset)]
    names = list(like.feature_names if like else dataset.feature_names)
    return Table(dataset.values(), names, labels, notes, options.for_new_rows(dataset))


def impute(X: ArrayLike, *, fitted: ArrayLike | None = None, random_state: int = 0) -> Floats:
    """X with each NaN filled from a low-rank model, as `--missing iterative` does.

    `fitted` marks the rows that the model is learnt from, if not all.
    """
    values = np.asarray(X, dtype=np.float64)
    known = values if fitted is None else values[np.asarray(fitted)]
    if values.ndim != 2 or np.isinf(values).any() or np.isnan(known).all(axis=0).any():
        raise ValueError("X must be 2-D, with no infinite cell and a number in every column.")
    return low_rank_filling(known, random_state, silent).fill(values)


def show(data: Any, *, labels: Any = None, block: bool = True) -> "QMainWindow":
    """Open the window on a path, an array or a data frame, and return it.

    `labels` has one value for each row, or is a mapping of names to such sequences.
    With `block`, the call returns when the window is closed.
    """
    from pcagui.gui.application import show_data

    return show_data(data, labels, block)

"""The public functions. They import polars and Qt only when called."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from pcagui.core.basics import Floats, InputError, silent
from pcagui.core.missing import low_rank_filling
from pcagui.study.origin import Origin, ReadOptions
from pcagui.study.roles import dataset_notes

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


def read_table(path: str | PathLike[str], **reading_options: Any) -> Table:
    """Read a table as the window does.

    The options are the reading and column options of `pcagui fit`, such as `decimal=","`,
    `header=False`, `na=["-200"]` or `label=["batch"]`. Bad input raises a ValueError.
    """
    from pcagui.files.reading.opening import read_dataset

    dataset = read_dataset(Origin(Path(path), ReadOptions.from_keywords(reading_options)))
    dataset.require_numbers()
    labels = {dataset.columns[index].name: dataset.texts(index) for index in dataset.carried}
    notes = [str(note) for note in dataset_notes(dataset)]
    return Table(dataset.values(), list(dataset.feature_names), labels, notes)


def impute(X: ArrayLike, *, fitted: ArrayLike | None = None, random_state: int = 0) -> Floats:
    """X with each NaN filled from a low-rank model, as `--missing iterative` does.

    `fitted` marks the rows that the model is learnt from, if not all.
    """
    values = np.asarray(X, dtype=np.float64)
    known = values if fitted is None else values[np.asarray(fitted)]
    if values.ndim != 2 or np.isinf(values).any() or np.isnan(known).all(axis=0).any():
        raise InputError("X must be 2-D, with no infinite cell and a number in every column.")
    return low_rank_filling(known, random_state, silent).fill(values)


def show(data: Any, *, labels: Any = None, block: bool = True) -> "QMainWindow":
    """Open the window on a path, an array or a data frame, and return it.

    `labels` has one value for each row, or is a mapping of names to such sequences.
    With `block`, the call returns when the window is closed.
    """
    from pcagui.gui.application import show_data

    return show_data(data, labels, block)

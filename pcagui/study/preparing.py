"""From a dataset to the finite numbers that the solver takes."""

from dataclasses import dataclass

import numpy as np

from pcagui.core.basics import Floats, Indices, InputError, Mask, Progress
from pcagui.core.missing import fill_with_means
from pcagui.study.dataset import Dataset
from pcagui.study.notes import Note, Remedy
from pcagui.study.recipe import Missing, Recipe
from pcagui.study.wording import counted, listed, numbered, quoted


@dataclass(frozen=True, eq=False)
class Prepared:
    values: Floats
    rows: Indices
    """The dataset's row for each row of `values`."""
    notes: tuple[Note, ...] = ()


def prepare(dataset: Dataset, recipe: Recipe, progress: Progress) -> Prepared:
    progress("Checking the cells", 0)
    dataset.require_numbers()
    if len(dataset) < 2:
        raise InputError(f"PCA needs at least 2 rows, but the table has {len(dataset)}.")
    values, rows = dataset.values(), np.arange(len(dataset))
    if np.isfinite(values).all():
        return Prepared(values, rows)
    _refuse_infinite(dataset, values)
    missing = np.isnan(values)
    if recipe.missing is Missing.DROP:
        return _drop_rows(dataset, values, missing)
    progress("Filling missing cells", 0)
    note = Note(
        f"Filled {counted(int(missing.sum()), 'missing cell')} with the column mean: "
        f"{_where(dataset, missing)}.",
        Remedy("Drop those rows", "--missing drop", "recipe", {"missing": Missing.DROP})
        if np.sum(~missing.any(axis=1)) >= 2
        else None,
    )
    return Prepared(fill_with_means(values, missing), rows, (note,))


def _refuse_infinite(dataset: Dataset, values: Floats) -> None:
    infinite = np.isinf(values)
    if infinite.any():
        row = int(np.argmax(infinite.any(axis=1)))
        name = dataset.feature_names[int(np.argmax(infinite[row]))]
        raise InputError(
            f"Column {quoted(name)} is infinite on {dataset.place(row)}. "
            "Correct the cell, or empty it to have it treated as missing."
        )


def _drop_rows(dataset: Dataset, values: Floats, missing: Mask) -> Prepared:
    rows = np.flatnonzero(~missing.any(axis=1))
    if len(rows) < 2:
        raise InputError(
            f"Dropping the rows with missing cells leaves {counted(len(rows), 'row')}, and PCA "
            f"needs 2. The gaps: {_where(dataset, missing)}."
        )
    note = Note(
        f"Dropped {counted(len(values) - len(rows), 'row')} with missing cells: "
        f"{_where(dataset, missing)}.",
        Remedy("Fill them instead", "--missing mean", "recipe", {"missing": Missing.MEAN}),
    )
    return Prepared(values[rows], rows, (note,))


def _where(dataset: Dataset, missing: Mask, most: int = 4) -> str:
    counts = missing.sum(axis=0)
    worst = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    parts = [f"{counts[i]:,} in {quoted(dataset.feature_names[i])}" for i in worst[:most]]
    if len(worst) > most:
        parts.append(f"the rest in {counted(len(worst) - most, 'other column')}")
    rows = np.flatnonzero(missing.any(axis=1))
    lines = rows + 1 if dataset.lines is None else dataset.lines[rows]
    return f"{listed(parts)}, on {numbered(dataset.line_noun, lines.tolist())}"

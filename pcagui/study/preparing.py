"""From a dataset to the finite numbers that the solver takes: drop, log, fill, normalise."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from pcagui.core.basics import Floats, Indices, InputError, Mask, Progress
from pcagui.core.missing import Filling, low_rank_filling, mean_filling
from pcagui.core.transforms import Log, Normalise, RowScaling, row_scaling
from pcagui.study.dataset import Dataset, number_text
from pcagui.study.notes import Note, RemediableError, Remedy
from pcagui.study.recipe import Missing, Recipe
from pcagui.study.wording import counted, listed, named, quoted


@dataclass(frozen=True, eq=False)
class Prepared:
    values: Floats
    """What is analysed: filled and transformed, but before centring and scaling."""
    rows: Indices
    """The dataset's row for each row of `values`."""
    fitted: Mask
    """Which of them the model is fitted to. Filling is learnt from these alone, too."""
    scaling: RowScaling
    filling: Filling | None
    """None until a cell has been missing."""
    notes: tuple[Note, ...]


def prepare(
    dataset: Dataset, recipe: Recipe, progress: Progress, filling: Filling | None = None
) -> Prepared:
    """A `filling` that was learnt from the same rows is not learnt again."""
    dataset.require_numbers()
    if len(dataset) < 2:
        raise InputError(f"PCA needs at least 2 rows, but the table has {len(dataset)}.")

    def learn(values: Floats, rows: Indices) -> Filling:
        fitted = _fitted(dataset, recipe, rows)
        own = values if fitted.all() else values[fitted]
        return filling or learn_filling(dataset, own, recipe, progress)

    prepared = prepare_rows(dataset, recipe, learn, progress, fewest=2)
    return replace(prepared, fitted=_fitted(dataset, recipe, prepared.rows))


def prepare_rows(
    dataset: Dataset,
    recipe: Recipe,
    find_filling: Callable[[Floats, Indices], Filling],
    progress: Progress,
    fewest: int = 0,
) -> Prepared:
    """The rows, with none of them fitted. `find_filling` is asked only if a cell is missing."""
    progress("Checking the cells", 0)
    values, rows = dataset.values(), np.arange(len(dataset))
    notes, filling = [], None
    gaps = _gaps(dataset, values)
    if gaps is not None and recipe.missing is Missing.DROP:
        rows = np.flatnonzero(~gaps.any(axis=1))
        notes.append(_dropped_note(dataset, gaps, len(rows), fewest))
        values, gaps = values[rows], None
    if recipe.log is not Log.NONE:
        _check_log(dataset, values, rows, recipe.log)
        values = recipe.log.of(values)
    if gaps is not None:
        progress("Filling missing cells", 0)
        filling = find_filling(values, rows)
        notes.append(_filled_note(dataset, gaps, filling, recipe))
        values = filling.fill(values)
    scaling = row_scaling(values, recipe.log, recipe.normalise)
    _check_scaling(dataset, scaling, rows)
    fitted = np.zeros(len(rows), bool)
    return Prepared(scaling.apply(values), rows, fitted, scaling, filling, tuple(notes))


def _fitted(dataset: Dataset, recipe: Recipe, rows: Indices) -> Mask:
    fitted = (rows < dataset.own_rows) & ~recipe.excluded.among(rows)
    if fitted.sum() < 2:
        raise InputError(f"That would leave {counted(int(fitted.sum()), 'row')}, and PCA needs 2.")
    return fitted


def require_values(dataset: Dataset, empty: Mask) -> None:
    """`empty` marks the analysed columns that have nothing to fill their gaps from."""
    if empty.any():
        names = named([dataset.feature_names[index] for index in np.flatnonzero(empty)])
        raise InputError(f"The rows to be fitted have no value at all in {names}.")


def learn_filling(dataset: Dataset, values: Floats, recipe: Recipe, progress: Progress) -> Filling:
    require_values(dataset, np.asarray(np.isnan(values).all(axis=0)))
    if recipe.missing is Missing.ITERATIVE:
        return low_rank_filling(values, recipe.seed, progress)
    return mean_filling(values)


def _gaps(dataset: Dataset, values: Floats) -> Mask | None:
    with np.errstate(all="ignore"):
        # A sum is finite only if all its terms are, and BLAS adds faster than numpy looks.
        if np.isfinite(np.ones(len(values)) @ values).all() or np.isfinite(values).all():
            return None
    infinite = np.isinf(values)
    if infinite.any():
        row = int(np.argmax(infinite.any(axis=1)))
        name = dataset.feature_names[int(np.argmax(infinite[row]))]
        raise InputError(
            f"Column {quoted(name)} is infinite on {dataset.place(row)}. "
            "Correct the cell, or empty it to have it treated as missing."
        )
    return np.isnan(values)


def _check_log(dataset: Dataset, values: Floats, rows: Indices, log: Log) -> None:
    refused = log.refuses(values)
    if not refused.any():
        return
    row = int(np.argmax(refused.any(axis=1)))
    column = int(np.argmax(refused[row]))
    columns = [dataset.feature_names[index] for index in np.flatnonzero(refused.any(axis=0))]
    only_zeros = log is Log.LOG10 and not Log.ONE_PLUS.refuses(values).any()
    message = (
        f"The logarithm cannot take values of {0 if log is Log.LOG10 else -1} or less, as in "
        f"{counted(int(refused.sum()), 'cell')} of {named(columns)}. The first is "
        f"{number_text(float(values[row, column]))} in {quoted(dataset.feature_names[column])} "
        f"on {dataset.place(int(rows[row]))}."
    )
    if only_zeros:
        remedy = Remedy("Use log10(1 + x)", "--log log10+1", "recipe", {"log": Log.ONE_PLUS})
        raise RemediableError(f"{message} log10(1 + x) can take them.", remedy)
    raise InputError(message)


def _check_scaling(dataset: Dataset, scaling: RowScaling, rows: Indices) -> None:
    if len(flat := np.flatnonzero(scaling.size == 0)):
        where = dataset.places(rows[flat])
        if scaling.kind is Normalise.SNV:
            raise InputError(f"SNV needs each row to vary, but all cells are equal on {where}.")
        raise InputError(f"Each row needs a sum above zero to be divided by, unlike {where}.")


def _dropped_note(dataset: Dataset, gaps: Mask, left: int, fewest: int) -> Note:
    if left < fewest:
        raise InputError(
            f"Dropping the rows with missing cells leaves {counted(left, 'row')}, and PCA "
            f"needs 2. The gaps: {_where(dataset, gaps)}."
        )
    return Note(
        f"Dropped {counted(len(gaps) - left, 'row')} with missing cells: {_where(dataset, gaps)}.",
        Remedy("Fill them instead", "--missing mean", "recipe", {"missing": Missing.MEAN}),
        doubt=2 * left < len(gaps),
    )


def _filled_note(dataset: Dataset, gaps: Mask, filling: Filling, recipe: Recipe) -> Note:
    how = "with the column mean"
    if filling.rank:
        outcome = "converged" if filling.converged else "had not converged"
        how = f"from a rank-{filling.rank} model, which {outcome} after {filling.rounds} rounds"
    elif recipe.missing is Missing.ITERATIVE:
        how += ", as no low-rank model predicted better"
    drop = Remedy("Drop those rows", "--missing drop", "recipe", {"missing": Missing.DROP})
    return Note(
        f"Filled {counted(int(gaps.sum()), 'missing cell')} {how}: {_where(dataset, gaps)}.",
        drop if 2 * np.sum(gaps.any(axis=1)) <= len(gaps) - 1 else None,
        doubt=not filling.converged,
    )


def _where(dataset: Dataset, gaps: Mask, most: int = 4) -> str:
    counts = gaps.sum(axis=0)
    worst = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    parts = [f"{counts[i]:,} in {quoted(dataset.feature_names[i])}" for i in worst[:most]]
    if len(worst) > most:
        parts.append(f"the rest in {counted(len(worst) - most, 'other column')}")
    return f"{listed(parts)}, on {dataset.places(np.flatnonzero(gaps.any(axis=1)))}"

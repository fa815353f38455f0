"""From a dataset to the finite numbers that the solver takes: drop, log, fill, normalise."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from pcagui.core.basics import Floats, Indices, Mask, Progress
from pcagui.core.missing import Filling, low_rank_filling, mean_filling
from pcagui.core.transforms import Log, RowScaling, row_scaling
from pcagui.data.dataset import Dataset
from pcagui.data.row_set import Rows
from pcagui.study.recipe import Missing, Recipe
from pcagui.study.screening import Screening
from pcagui.text.notes import InputError, Note, remedy
from pcagui.text.old_wording import counted, listed, named, quoted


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
    left_out: Rows
    """Excluded rows that could not be prepared, and so are not among `rows`."""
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

    prepared = prepare_rows(dataset, recipe, learn, progress, fewest=2, excluded=recipe.excluded)
    return replace(prepared, fitted=_fitted(dataset, recipe, prepared.rows))


def prepare_rows(
    dataset: Dataset,
    recipe: Recipe,
    find_filling: Callable[[Floats, Indices], Filling],
    progress: Progress,
    fewest: int = 0,
    excluded: Rows | None = None,
) -> Prepared:
    """The rows, with none of them fitted. `find_filling` is asked only if a cell is missing.

    A row that cannot be prepared is refused, unless it is among `excluded`.
    """
    progress("Checking the cells", 0)
    values, rows = dataset.values(), np.arange(len(dataset))
    screening, notes, filling = Screening(dataset, recipe, excluded), [], None
    is_finite = _is_finite(values)
    if not is_finite:
        values, rows = screening.finite(values, rows)
        if recipe.missing is Missing.DROP and (gaps := np.isnan(values)).any():
            notes.append(_dropped_note(dataset, gaps, rows, fewest))
            complete = ~gaps.any(axis=1)
            values, rows = values[complete], rows[complete]
    if recipe.log is not Log.NONE:
        values, rows = screening.loggable(values, rows)
        values = recipe.log.of(values)
    if not is_finite and np.isnan(values).any():
        progress("Filling missing cells", 0)
        filling = find_filling(values, rows)
        values = filling.fill(values)
    scaling = row_scaling(values, recipe.log, recipe.normalise)
    if (flat := scaling.size[:, 0] == 0).any():
        values, rows = screening.normalisable(values, rows, flat)
        scaling = row_scaling(values, recipe.log, recipe.normalise)
    if filling and (gaps := np.isnan(dataset.values())[rows]).any():
        notes.append(_filled_note(dataset, gaps, rows, filling, recipe))
    return Prepared(
        values=scaling.apply(values),
        rows=rows,
        fitted=np.zeros(len(rows), bool),
        scaling=scaling,
        filling=filling,
        left_out=screening.left_out,
        notes=(*notes, *screening.notes),
    )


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


def _is_finite(values: Floats) -> bool:
    with np.errstate(all="ignore"):
        # A sum is finite only if all its terms are, and BLAS adds faster than numpy looks.
        return bool(np.isfinite(np.ones(len(values)) @ values).all() or np.isfinite(values).all())


def _dropped_note(dataset: Dataset, gaps: Mask, rows: Indices, fewest: int) -> Note:
    dropped, where = int(gaps.any(axis=1).sum()), _where(dataset, gaps, rows)
    left = len(rows) - dropped
    if left < fewest:
        raise InputError(
            f"Dropping the rows with missing cells leaves {counted(left, 'row')}, and PCA "
            f"needs 2. The gaps: {where}."
        )
    return Note(
        f"Dropped {counted(dropped, 'row')} with missing cells: {where}.",
        remedy("Fill them instead", missing="mean"),
        doubt=left < dropped,
    )


def _filled_note(
    dataset: Dataset, gaps: Mask, rows: Indices, filling: Filling, recipe: Recipe
) -> Note:
    how = "with the column mean"
    if filling.rank:
        outcome = "converged" if filling.converged else "had not converged"
        how = f"from a rank-{filling.rank} model, which {outcome} after {filling.rounds} rounds"
    elif recipe.missing is Missing.ITERATIVE:
        how += ", as no low-rank model predicted better"
    drop = remedy("Drop those rows", missing="drop")
    return Note(
        f"Filled {counted(int(gaps.sum()), 'missing cell')} {how}: {_where(dataset, gaps, rows)}.",
        drop if 2 * np.sum(gaps.any(axis=1)) <= len(gaps) - 1 else None,
        doubt=not filling.converged,
    )


def _where(dataset: Dataset, gaps: Mask, rows: Indices, most: int = 4) -> str:
    counts = gaps.sum(axis=0)
    worst = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    parts = [f"{counts[i]:,} in {quoted(dataset.feature_names[i])}" for i in worst[:most]]
    if len(worst) > most:
        parts.append(f"the rest in {counted(len(worst) - most, 'other column')}")
    return f"{listed(parts)}, on {dataset.places(rows[gaps.any(axis=1)])}"

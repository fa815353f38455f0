"""Fit prepared rows by the recipe's method."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pcagui.core.basics import Progress
from pcagui.core.fitting import fit_model
from pcagui.core.kernel import KernelModel, fit_kernel
from pcagui.core.model import Model
from pcagui.core.robust import far_rows
from pcagui.core.solvers.spectrum import Keep
from pcagui.data.row_set import Rows
from pcagui.steps.step import Prepared
from pcagui.study.recipe import Method, Recipe
from pcagui.text.message import message, plural
from pcagui.text.notes import Note, remedy

ORDINARY = remedy(message("Back to ordinary PCA"), method=Method.PCA.value)


def fit_by_method(
    prepared: Prepared, recipe: Recipe, goals: tuple[Keep, ...], progress: Progress
) -> tuple[Prepared, Model]:
    """The rows that robust PCA sets aside are no longer among the fitted ones."""
    if recipe.method is Method.ROBUST:
        fitted = prepared.only(prepared.fitted)
        is_far = far_rows(fitted.values, recipe.scale, recipe.seed, progress)
        prepared = setting_aside(prepared, Rows.of(fitted.rows[is_far]))
    values = prepared.values if prepared.fitted.all() else prepared.values[prepared.fitted]
    if recipe.method is Method.KERNEL:
        return prepared, fit_kernel(
            values, recipe.scale, recipe.gamma, goals, recipe.seed, progress
        )
    return prepared, fit_model(
        values,
        scale=recipe.scale,
        solver=recipe.solver,
        goals=goals,
        seed=recipe.seed,
        progress=progress,
    )


def setting_aside(prepared: Prepared, rows: Rows) -> Prepared:
    if not rows:
        return prepared
    return replace(prepared, fitted=prepared.fitted & ~rows.among(prepared.rows), set_aside=rows)


def method_notes(prepared: Prepared, recipe: Recipe, model: Model) -> Iterator[Note]:
    if recipe.method is Method.ROBUST and not prepared.set_aside:
        yield Note(message("Robust PCA found no far rows, so it is the ordinary PCA."), ORDINARY)
    elif recipe.method is Method.ROBUST:
        text = plural(
            "Robust PCA set aside {count:,} far row, on {rows}. Far need not mean wrong.",
            "Robust PCA set aside {count:,} far rows, on {rows}. Far need not mean wrong.",
            len(prepared.set_aside),
            rows=prepared.dataset.places(prepared.set_aside.indices),
        )
        yield Note(text, ORDINARY)
    elif isinstance(model, KernelModel):
        text = message(
            "Kernel PCA, with γ = {gamma:.3g}, can follow curves, but has no loadings. Its shares "
            "of variance are of the kernel, and cannot be compared across γ.",
            gamma=model.gamma,
        )
        yield Note(text, ORDINARY)
        if len(model.support) < np.sum(prepared.fitted):
            yield Note(
                message(
                    "The kernel is fitted to a sample of {used:,} of the {rows:,} rows, and the "
                    "others are projected.",
                    used=len(model.support),
                    rows=model.n_samples,
                )
            )

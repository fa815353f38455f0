"""Fit again without each part of the rows in turn, to judge a model on unseen rows."""

from collections.abc import Iterator

import numpy as np

from pcagui.core.basics import Indices, Progress, silent
from pcagui.core.fitting import fit_model
from pcagui.core.validation import Fold
from pcagui.data.row_set import Rows
from pcagui.study.fit import Fit
from pcagui.text.message import message
from pcagui.text.notes import InputError
from pcagui.text.wording import paragraph


def folds(fit: Fit, positions: Indices, progress: Progress) -> Iterator[Fold]:
    """Of the fit's rows at `positions`. The steps and the scaling are learnt again in each."""
    values, recipe = fit.values[positions], fit.recipe
    pipeline = fit.pipeline.for_a_fold()
    dataset = fit.dataset.take(fit.rows[positions]) if pipeline else None
    # A model of fewer rows fits new ones worse, which matters most when there are few.
    is_small = len(values) <= 200 and (dataset.numbers if dataset else values).size <= 200_000
    parts = min(len(values), 40 if is_small else 10)
    order = np.random.default_rng(recipe.seed).permutation(len(values))
    for number, held_out in enumerate(np.array_split(order, parts)):
        progress(message("Cross-validating"), number / parts)
        if pipeline and dataset:
            try:
                _, prepared = pipeline.fit(dataset, Rows.of(held_out), recipe.seed, silent)
            except InputError as error:
                cause = message("Cross-validation leaves out some rows, and a step then fails.")
                raise InputError(paragraph(cause, error.message)) from None
            known, unseen = prepared.values[prepared.fitted], prepared.values[~prepared.fitted]
        else:
            known, unseen = np.delete(values, held_out, axis=0), values[held_out]
        try:
            model = fit_model(known, scale=recipe.scale)
        except InputError:
            problem = message("Too few rows differ from one another to cross-validate.")
            raise InputError(problem) from None
        yield model, unseen

"""Regression of a label of numbers on the components."""

from dataclasses import dataclass, replace

import numpy as np

from pcagui.core.basics import Floats, Indices, Mask, Progress, silent
from pcagui.core.fitting import fit_model
from pcagui.core.kernel import fit_kernel
from pcagui.core.model import LinearModel, Model
from pcagui.core.nested_regression import NestedRegression, nested_regression
from pcagui.data.dataset import Role
from pcagui.data.row_set import Rows
from pcagui.results.diagnostics import diagnose_study
from pcagui.results.groups.labels import fitted_scores
from pcagui.results.result_table import ResultTable, Sorting, rows_table
from pcagui.study.cache import cache_last
from pcagui.study.fit import Fit
from pcagui.study.recipe import Method
from pcagui.study.study import Study
from pcagui.text.message import Message, message, plural
from pcagui.text.notes import InputError
from pcagui.text.wording import paragraph, quoted, sentences

FOLDS = 10
MOST_COMPONENTS = 100
FEWEST_ROWS = 4


@dataclass(frozen=True, eq=False)
class Validation:
    errors: Floats
    """The RMSECV on 1, 2, … components."""
    baseline: float
    """That of the other folds' mean."""
    remark: Message | None


def regressed_label(study: Study) -> str:
    if study.plan.cut.regressed is None:
        raise InputError(message("Choose a label of numbers to predict from the components."))
    return study.plan.cut.regressed


def observed(fit: Fit, name: str) -> Floats:
    """For each row of the fit; NaN where it is not known."""
    if name not in fit.dataset:
        return np.full(len(fit.rows), np.nan)
    index = fit.dataset.index(name)
    numbers = fit.dataset.column_numbers(index)[fit.rows]
    return np.where(np.isfinite(numbers) & fit.dataset.columns[index].numeric, numbers, np.nan)


def _targets(fit: Fit, name: str) -> Floats:
    """Those of the fitted rows, if they can be regressed."""
    column, label = fit.dataset.columns[fit.dataset.index(name)], quoted(name)
    if column.role is not Role.LABEL:
        raise InputError(message("{name} is no label, so it cannot be predicted.", name=label))
    if not column.numeric:
        raise InputError(message("{name} holds text, and a regression needs numbers.", name=label))
    numbers = observed(fit, name)[fit.fitted]
    known = numbers[~np.isnan(numbers)]
    if len(known) < FEWEST_ROWS:
        raise InputError(
            message(
                "{name} has a number in under {fewest} fitted rows: too few for a regression.",
                name=label,
                fewest=FEWEST_ROWS,
            )
        )
    if np.ptp(known) == 0:
        raise InputError(message("{name} is constant, so there is nothing to predict.", name=label))
    return numbers


@cache_last
def validate(fit: Fit, name: str, *, progress: Progress = silent) -> Validation:
    numbers = _targets(fit, name)
    unit = float(np.nanmax(np.abs(numbers)))
    numbers = numbers / unit
    squares, baseline, tested = np.zeros(MOST_COMPONENTS), 0.0, 0
    for fold in range(min(FOLDS, len(numbers))):

        def within_fold(stage: Message, fraction: float, fold: int = fold) -> None:
            progress(message("Cross-validating"), fold / FOLDS)

        is_held = np.arange(len(numbers)) % FOLDS == fold
        scores, places = _fold_scores(fit, is_held, within_fold)
        own = numbers[places]
        train, test = (side[places] & ~np.isnan(own) for side in (~is_held, is_held))
        if train.sum() < 2 or not len(line := nested_regression(scores[train], own[train])):
            raise InputError(message("Too few rows differ from one another to cross-validate."))
        count = min(len(line), len(squares))
        misses = line.predict(scores[test], slice(count)) - own[test, None]
        squares = squares[:count] + np.sum(misses**2, axis=0)
        baseline += float(np.sum((own[test] - line.level) ** 2))
        tested += int(test.sum())
    if not tested:
        raise InputError(message("Too few rows differ from one another to cross-validate."))
    untested = int(np.sum(~np.isnan(numbers))) - tested
    left_out = plural(
        "{count:,} row could not be prepared from the other folds, and is left out.",
        "{count:,} rows could not be prepared from the other folds, and are left out.",
        untested,
    )
    remark = sentences(_about_gaps(name, numbers), left_out if untested else None)
    return Validation(unit * np.sqrt(squares / tested), unit * (baseline / tested) ** 0.5, remark)


def _fold_scores(fit: Fit, is_held: Mask, progress: Progress) -> tuple[Floats, Indices]:
    """Whitened scores in a model learnt without the held rows, and the rows that have them."""
    recipe = fit.recipe
    try:
        if any(each.step.learns for each in fit.applied):
            dataset, held = fit.dataset.take(fit.rows[fit.fitted]), Rows.of(np.flatnonzero(is_held))
            _, prepared = recipe.pipeline.fit(dataset, held, recipe.seed, progress)
            values, places = prepared.values, prepared.rows
        else:
            values = fit.values if fit.fitted.all() else fit.values[fit.fitted]
            places = np.arange(len(values))
        known = values[~is_held[places]]
        model = _fold_model(fit, known, progress)
    except InputError as error:
        cause = message("The model cannot be fitted again without one of the folds.")
        raise InputError(paragraph(cause, error.message)) from None
    return model.leading(MOST_COMPONENTS).scores(values, whiten=True, progress=progress), places


def _fold_model(fit: Fit, rows: Floats, progress: Progress) -> Model:
    """Robust PCA is the ordinary PCA of the fitted rows, so only a kernel differs."""
    recipe = fit.recipe
    if recipe.method is Method.KERNEL:
        goals = (min(MOST_COMPONENTS, len(rows) - 1),)
        return fit_kernel(rows, recipe.scale, recipe.gamma, goals, recipe.seed, progress)
    return fit_model(rows, scale=recipe.scale, leading=MOST_COMPONENTS, progress=progress)


@cache_last
def _regression(fit: Fit, name: str, count: int, *, progress: Progress) -> NestedRegression:
    numbers = _targets(fit, name)
    known = ~np.isnan(numbers)
    line = nested_regression(fitted_scores(fit, count, progress)[known], numbers[known])
    if len(line) < count:
        raise InputError(
            message(
                "The rows that have {name} are too few, or too alike, for a regression on "
                "{kept:,} components. Keep fewer.",
                name=quoted(name),
                kept=count,
            )
        )
    return line


def predicted(study: Study, progress: Progress) -> Floats:
    """For every row, from the kept components."""
    fit, count = study.fit, study.analysis.count
    line = _regression(study.source or fit, regressed_label(study), count, progress=progress)
    scores = fit.model.leading(count).scores(fit.values, whiten=True, progress=progress)
    return line.predict(scores, slice(count - 1, count))[:, 0]


def _about_gaps(name: str, numbers: Floats) -> Message | None:
    if not (gaps := int(np.isnan(numbers).sum())):
        return None
    return plural(
        "{name} has no number in {count:,} row, which is left out of the regression.",
        "{name} has no number in {count:,} rows, which are left out of the regression.",
        gaps,
        name=quoted(name),
    )


def validation_table(study: Study, progress: Progress) -> ResultTable:
    name = regressed_label(study)
    found = validate(study.fit, name, progress=progress)
    meaning = message(
        "RMSECV is the typical error in {name} for rows left out of the fit; rows of another kind "
        "may fare worse.",
        name=quoted(name),
    )
    keys = [("components", np.arange(1.0, len(found.errors) + 1))]
    values, remark = found.errors[:, None], sentences(meaning, found.remark)
    return ResultTable(len(values), keys, ["RMSECV"], values.__getitem__, remark=remark)


def predictions_table(study: Study, progress: Progress) -> ResultTable:
    name, estimates = regressed_label(study), predicted(study, progress)
    values = np.column_stack([estimates, observed(study.fit, name) - estimates])
    meaning = plural(
        "{name} is predicted from {count:,} component; the residuals of fitted rows understate "
        "the error for new ones.",
        "{name} is predicted from {count:,} components; the residuals of fitted rows understate "
        "the error for new ones.",
        study.analysis.count,
        name=quoted(name),
    )
    gaps = _about_gaps(name, _targets(study.source or study.fit, name))
    names, about_limits = ["predicted", "residual"], None
    if isinstance(study.fit.model, LinearModel):
        values = np.column_stack([values, diagnose_study(study, progress).flagged])
        names.append("past a limit")
        about_limits = message(
            "Distrust the prediction for a row that is past the {percent:g}% limit of T² or Q.",
            percent=100 * study.view.confidence,
        )
    table = rows_table(study.fit, names, values.__getitem__)
    new_rows_first = Sorting("status", True) if study.dataset.new_rows else None
    return replace(
        table,
        remark=sentences(meaning, about_limits, gaps),
        counts={"past a limit"},
        usual_order=new_rows_first if "status" in table.header else None,
    )


def regression_methods(study: Study) -> Message | None:
    name = study.plan.cut.regressed
    if name is None or name not in study.dataset.names(Role.LABEL):
        return None
    return message(
        "{name} was regressed on the kept components by least squares. The error (RMSECV) was "
        "estimated in {folds} interleaved folds, with the steps, scaling and PCA fitted again in "
        "each.",
        name=quoted(name),
        folds=min(FOLDS, int(study.fit.fitted.sum())),
    )

"""How sure the variances and the loadings are, by the bootstrap."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from pcagui.core.basics import Floats, Progress, silent
from pcagui.core.bootstrap import Intervals, bootstrap_intervals
from pcagui.core.fitting import fit_model
from pcagui.data.row_set import Rows
from pcagui.results.result_table import ResultTable, Variables, component_names, small_table
from pcagui.results.table_kind import OnDemand, TableKind
from pcagui.steps.pipeline import Pipeline
from pcagui.study.cache import cache_last
from pcagui.study.fit import Fit
from pcagui.study.study import Study
from pcagui.text.message import Message, message, plural
from pcagui.text.notes import InputError
from pcagui.text.wording import component_name, listed, paragraph

DRAWS = 1000
SPARE_DRAWS = 1000
"""For those that fail, as when a draw has only copies of one row."""
SPARE_AXES = 3
MOST_LOADINGS = 50_000
"""Each is kept from every draw, so only so many of the first components get intervals for them."""
FEWEST_ROWS = 6
ROWS_PER_COLUMN, TRUSTED_ROWS = 10, 50
MIXED_SHARE = 0.05
STAGE = message("Drawing the rows again")
MEANING = message(
    "The intervals show how much another sample of such rows could differ, but not whether a "
    "component means anything."
)


@cache_last
def intervals(fit: Fit, count: int, *, progress: Progress = silent) -> Intervals:
    """Of the unflipped components."""
    model = fit.model.linear
    if model.n_samples < FEWEST_ROWS:
        raise InputError(message("Intervals need at least {fewest} rows.", fewest=FEWEST_ROWS))
    axes = model.components[: min(count, max(1, MOST_LOADINGS // len(fit.columns)))]
    return bootstrap_intervals(axes, count, _draws(fit, count + SPARE_AXES, progress), DRAWS)


def _draws(fit: Fit, count: int, progress: Progress) -> Iterator[tuple[Floats, Floats]]:
    fitted, done = np.flatnonzero(fit.fitted), 0
    generator = np.random.default_rng(fit.recipe.seed)
    pipeline = _to_learn_again(fit)
    for _ in range(DRAWS + SPARE_DRAWS):
        progress(STAGE, done / DRAWS)
        drawn = np.sort(generator.choice(fitted, len(fitted)))
        with suppress(InputError):
            values, columns = fit.values, fit.columns
            if pipeline:
                dataset = replace(fit.dataset, sample=None).take(fit.rows[drawn])
                _, prepared = pipeline.fit(dataset, Rows(), fit.recipe.seed, silent)
                values, columns = prepared.values, prepared.columns
            rows = values if pipeline else values[drawn]
            model = fit_model(rows, scale=fit.recipe.scale, leading=count).leading(count)
            # A draw may keep other columns. One that it lacks has no weight in it.
            axes = np.zeros((len(model), len(fit.columns)))
            axes[:, np.isin(fit.columns, columns)] = model.components[
                :, np.isin(columns, fit.columns)
            ]
            done += 1
            yield model.variances, axes
        if done == DRAWS:
            return
    raise InputError(
        message("Most draws of these rows cannot be fitted, so there are no intervals.")
    )


def _to_learn_again(fit: Fit) -> Pipeline | None:
    """None if no step has learnt anything. A low-rank filling is kept: each would take seconds."""
    if not any(each.step.learns and not each.step.is_random for each in fit.applied):
        return None
    has_slow_filling = any(step.is_random for step in fit.pipeline.steps)
    return fit.pipeline.for_a_fold() if has_slow_filling else Pipeline.of(fit.pipeline.steps)


def warnings_about(study: Study, found: Intervals) -> Iterator[Message]:
    model = study.fit.model
    rows, columns = model.n_samples, int(np.sum(~model.constant))
    if rows < max(TRUSTED_ROWS, ROWS_PER_COLUMN * columns):
        yield plural(
            "With {rows:,} rows for {count:,} column, the intervals are biased and may well miss "
            "the truth.",
            "With {rows:,} rows for {count:,} columns, the intervals are biased and may well miss "
            "the truth.",
            columns,
            rows=rows,
        )
    if len(lacking := np.flatnonzero(np.isnan(found.variances[0]))):
        yield message(
            "From {component} on there are none, since most draws have too few different rows.",
            component=component_name(int(lacking[0])),
        )
    if mixed := np.flatnonzero(found.mixing > MIXED_SHARE).tolist():
        pairs = (f"{component_name(first)}/{component_name(first + 1)}" for first in mixed[:3])
        yield message("Too close to read apart: {pairs}.", pairs=listed(pairs, len(mixed)))


def intervals_of(study: Study, progress: Progress) -> Intervals:
    return intervals(study.fit, study.analysis.count, progress=progress)


def flipped_ends(study: Study, found: Intervals) -> Floats:
    """The low and the high ends of the loadings, with the user's flips."""
    signs = study.analysis.signs[: found.loadings.shape[1], None]
    return np.sort(found.loadings * signs, axis=0)


def variance_intervals(study: Study, progress: Progress) -> ResultTable:
    found = intervals_of(study, progress)
    table = small_table(
        "component", component_names(study.analysis.count), ["low", "high"], found.variances.T
    )
    return replace(table, remark=paragraph(MEANING, *warnings_about(study, found)))


def loading_intervals(study: Study, progress: Progress) -> ResultTable:
    found = intervals_of(study, progress)
    ends = flipped_ends(study, found)
    shown = ends.shape[1]
    names = [f"{name} {end}" for name in component_names(shown) for end in ("low", "high")]
    values = ends.transpose(2, 1, 0).reshape(-1, len(names))
    table = small_table("variable (unit eigenvectors)", study.fit.names, names, values)
    only = None
    if shown < study.analysis.count:
        only = message("With so many columns, only the first {shown} have them.", shown=shown)
    remark = paragraph(MEANING, *warnings_about(study, found), only)
    return replace(table, remark=remark, variables=Variables.IN_ROWS)


def _about_variances(study: Study) -> Message:
    return message(
        "The 95% intervals of the variances are percentiles of {draws:,} bootstrap samples of the "
        "observations, with the preparation and scaling repeated in each (seed {seed}).",
        draws=DRAWS,
        seed=study.fit.recipe.seed,
    )


def _about_loadings(study: Study) -> Message:
    return message(
        "The 95% intervals of the loadings are percentiles of {draws:,} bootstrap samples, whose "
        "axes were matched with the original ones and aligned in sign.",
        draws=DRAWS,
    )


HOW_SURE = message("How sure")
TABLES = {
    "variance-intervals": TableKind(
        variance_intervals,
        message("Intervals of the variances"),
        (HOW_SURE, message("Variances")),
        streams=False,
        on_demand=OnDemand(_about_variances, ("variance-intervals",)),
    ),
    "loading-intervals": TableKind(
        loading_intervals,
        message("Intervals of the loadings"),
        (HOW_SURE, message("Loadings")),
        streams=False,
        on_demand=OnDemand(_about_loadings, ("loading-intervals",)),
    ),
}

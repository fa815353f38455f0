"""What the worker computes for a plan, so that showing it takes no pass over a large table."""

from dataclasses import replace

from pcagui.charts.plots.data_view import data_chart
from pcagui.charts.plots.scores import scores_chart
from pcagui.core.basics import Progress
from pcagui.results.row_measures import Measuring, row_measure
from pcagui.study.fit import Fit, run_fit
from pcagui.study.plan import Plan
from pcagui.study.study import Study
from pcagui.study.view import Measure

MANY_ROWS = 50_000
MANY_CELLS = 2_000_000


def needs_a_pass(shown: Study, plan: Plan) -> bool:
    """Whether the plots now need one over every cell of a large table, or new clusters."""
    if not shown.fit.whitened.reaches(plan.components_on_show):
        return True
    if plan.view.colour_by is Measure.CLUSTER:
        before, after = (
            (each.view.colour_by, each.cut.keep, each.cut.whiten, each.cut.clusters)
            for each in (shown.plan, plan)
        )
        return before != after
    if plan.view.colour_by is None or shown.fit.values.size <= MANY_CELLS:
        return False
    return (plan.view.colour_by, plan.cut.keep) != (shown.view.colour_by, shown.plan.cut.keep)


def provisional_study(plan: Plan, progress: Progress) -> Study:
    """Advice that is drawn from a few rows could be wrong, so it has only its own note."""
    fit = run_fit(plan.dataset, plan.recipe, plan.goals, progress)
    return Study.of(plan, replace(fit, notes=plan.dataset.reading_notes))


def ready_fit(plan: Plan, progress: Progress, in_hand: Fit | None = None) -> Fit:
    fit = in_hand or run_fit(plan.dataset, plan.recipe, plan.goals, progress)
    precompute(Study.of(plan, fit), progress)
    return fit


def precompute(study: Study, progress: Progress) -> None:
    """Work out here what the first screen needs of every row. The fit remembers it."""
    study.fit.whitened.reach(study.plan.components_on_show, progress)
    if study.view.colour_by:
        row_measure(study.fit, Measuring.of(study, study.view.colour_by), progress)
    if len(study.fit.rows) > MANY_ROWS:
        data_chart(study)
        scores_chart(study)

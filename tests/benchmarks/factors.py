"""Adequacy, rotations and the ranking, each from a fresh fit."""

import numpy as np
from measuring import duration, median_times, report
from samples import dataset_of, low_rank
from sklearn.decomposition._factor_analysis import _ortho_rotation

from pcagui.core.basics import silent
from pcagui.core.scaling import Scale
from pcagui.core.varimax import varimax
from pcagui.results.tables import TABLES
from pcagui.study.cut import Cut, Rotation
from pcagui.study.fit import run_fit
from pcagui.study.plan import Plan
from pcagui.study.recipe import Recipe
from pcagui.study.study import Study


def study_of(values, keep, rotation=None):
    plan = Plan(dataset_of(values), recipe=Recipe(Scale.UNIT), cut=Cut(keep, rotation=rotation))
    return Study.of(plan, run_fit(plan.dataset, plan.recipe, plan.goals))


def alone(work, table, values, keep, rotation=None):
    def job():
        TABLES[table].make(study_of(values, keep, rotation), silent).values(slice(None))

    (seconds,) = median_times(job, rounds=3)
    print(f"| {work} | | {duration(seconds)} | | | |", flush=True)


def compare_varimax(size, values, keep):
    model = study_of(values, keep).analysis.kept
    loadings = model.components.T * model.deviations
    unit = loadings / np.linalg.norm(loadings, axis=1, keepdims=True)
    times = median_times(
        lambda: varimax(loadings, silent),
        lambda: _ortho_rotation(unit, tol=1e-14, max_iter=2000),
        rounds=3,
    )
    report(f"varimax of {len(model)}, {size}", "scikit-learn", *times, at_most=1)


def run(folder):
    tall, wide = low_rank(5000, 50, 10, 1), low_rank(100, 2000, 5, 1)
    alone("fit, KMO and Bartlett's test, 5,000 × 50", "adequacy", tall, 10)
    for rotation in Rotation:
        alone(f"fit, {rotation} of 10 and a ranking, 5,000 × 50", "composite", tall, 10, rotation)
    compare_varimax("100 × 2,000", wide, 0.95)
    alone("fit and oblimin, 100 × 2,000", "pattern", wide, 0.95, Rotation.OBLIMIN)

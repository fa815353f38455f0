"""The limit of Q, judged by how often it flags rows that are known to be normal, or odd."""

import numpy as np
import pytest
from samples import dataset_of, low_rank
from scipy.stats import chi2

from pcagui.core.outlier_limits import new_q_limit, q_limit
from pcagui.core.scaling import Scale
from pcagui.data.new_rows import with_new_rows
from pcagui.results.diagnostics import diagnose
from pcagui.study.fit import run_fit
from pcagui.study.recipe import Recipe


def past_q(values, count, confidence, scale=Scale.NONE, new=None):
    dataset = dataset_of(values)
    if new is not None:
        dataset = with_new_rows(dataset, dataset_of(new))
    found = diagnose(run_fit(dataset, Recipe(scale), (1.0,)), count, confidence)
    return found.q > found.q_limit


@pytest.mark.parametrize(
    ("rows", "columns", "count", "scale", "confidence"),
    [
        (20, 200, 5, Scale.NONE, 0.95),
        (10, 500, 3, Scale.UNIT, 0.95),
        (12, 4, 2, Scale.UNIT, 0.99),
        (30, 120, 3, Scale.PARETO, 0.95),
        (300, 12, 2, Scale.NONE, 0.99),
    ],
)
def test_false_alarms_among_fitted_rows(rows, columns, count, scale, confidence):
    trials = round(60 / (1 - confidence) / max(rows, 20))
    tables = (low_rank(rows, columns, 3, 0.5, seed) for seed in range(trials))
    rate = np.mean([past_q(table, count, confidence, scale) for table in tables])
    assert rate == pytest.approx(1 - confidence, rel=0.3)


@pytest.mark.parametrize(
    ("confidence", "least", "most"), [(0.95, 0.03, 0.08), (0.99, 0.005, 0.025)]
)
def test_false_alarms_among_new_rows_beside_a_small_table(confidence, least, most):
    tables = (low_rank(212, 4, 2, 0.5, seed) for seed in range(60))
    flags = [past_q(table[:12], 2, confidence, new=table[12:])[12:] for table in tables]
    assert least < np.mean(flags) < most


@pytest.mark.parametrize("size", [3, 6, 12])
@pytest.mark.parametrize(("rows", "columns"), [(20, 200), (30, 120), (300, 40)])
def test_a_noisy_row_is_flagged_whether_fitted_or_new(rows, columns, size):
    values = low_rank(rows + 1, columns, 3, 0.05)
    values[-1] += 0.05 * size * np.random.default_rng(1).standard_normal(columns)
    assert past_q(values, 3, 0.99)[-1]
    assert past_q(values[:-1], 3, 0.99, new=values[-1:])[-1]


@pytest.mark.parametrize("limit", [q_limit, new_q_limit])
def test_the_limit_of_very_many_values_is_their_true_quantile(limit):
    observed = np.random.default_rng(0).chisquare(3, 300_000)
    assert chi2.sf(limit(observed, 0.99), 3) == pytest.approx(0.01, rel=0.2)


@pytest.mark.parametrize("value", [0, 0.1, 3e200])
def test_equal_values_do_not_pass_their_limit(value):
    assert q_limit(np.full(50, value), 0.95) >= value

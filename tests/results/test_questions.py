"""Odd rows, how many components, and what they mean: on data where the answer is known."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from samples import dataset_of, low_rank
from scipy.optimize import minimize
from scipy.spatial.transform import Rotation

from pcagui.core.basics import silent
from pcagui.core.ellipses import ellipse
from pcagui.core.neighbours import predict
from pcagui.core.outlier_limits import q_limit
from pcagui.core.retention_rules import broken_stick
from pcagui.core.scaling import Scale
from pcagui.core.varimax import varimax
from pcagui.data.new_rows import with_new_rows
from pcagui.results.diagnostics import diagnose, distance_contributions
from pcagui.results.rules import apply_rules
from pcagui.study.fit import run_fit
from pcagui.study.recipe import Recipe


def fit_of(values, new=None, **recipe):
    dataset = dataset_of(values)
    if new is not None:
        dataset = with_new_rows(dataset, dataset_of(new))
    return run_fit(dataset, Recipe(**recipe), (1.0,))


@pytest.mark.parametrize("scale", [Scale.NONE, Scale.UNIT])
@pytest.mark.parametrize(("rows", "columns", "trials"), [(1000, 12, 4), (60, 401, 16)])
def test_about_one_normal_row_in_twenty_exceeds_each_limit(rows, columns, trials, scale):
    rates = []
    for seed in range(trials):
        values = low_rank(rows + 500, columns, rank=3, noise=0.5, seed=seed)
        fit = fit_of(values[:rows], values[rows:], scale=scale)
        found = diagnose(fit, 3, 0.95)
        over = [found.t2 > found.t2_limit, found.q > found.q_limit]
        rates.append([each[part].mean() for each in over for part in (fit.fitted, ~fit.fitted)])
    assert_allclose(np.mean(rates, axis=0), 0.05, atol=0.02)


def test_planted_outliers_are_found_and_blamed_on_the_right_variable():
    values = low_rank(300, 10, rank=2, noise=0.1)
    values[:, 9] = np.random.default_rng(1).standard_normal(300) * 2
    values[5, 3] += 2
    values[7, 9] = -15
    fit = fit_of(values)
    found = diagnose(fit, 3, 0.99)
    assert (np.argmax(found.q), np.argmax(found.t2)) == (5, 7)
    assert found.flagged[[5, 7]].all()
    q_parts, t2_parts = distance_contributions(fit, 3, 5)[1], distance_contributions(fit, 3, 7)[0]
    assert (np.argmax(q_parts), np.argmin(t2_parts)) == (3, 9)
    assert_allclose([np.sum(q_parts**2), np.sum(t2_parts**2)], [found.q[5], found.t2[7]])


def test_with_every_component_t2_is_the_mahalanobis_distance_and_q_has_no_limit():
    values = low_rank(40, 4, rank=4, noise=0.1)
    found = diagnose(fit_of(values), 4, 0.95)
    centred = values - values.mean(axis=0)
    assert_allclose(found.t2, np.sum(centred @ np.linalg.inv(np.cov(values.T)) * centred, axis=1))
    assert "Q is zero" in str(found.problem)
    assert "needs at least 5 rows" in str(diagnose(fit_of(values[:4]), 3, 0.95).problem)


@pytest.mark.parametrize("scale", [Scale.NONE, Scale.UNIT])
@pytest.mark.parametrize(("rows", "columns", "rank"), [(400, 30, 4), (50, 300, 3), (60_000, 25, 2)])
def test_parallel_analysis_and_cross_validation_recover_a_planted_rank(rows, columns, rank, scale):
    rules = apply_rules(fit_of(low_rank(rows, columns, rank, noise=0.7), scale=scale))
    assert [rule.count for rule in rules.all[2:]] == [rank, rank]
    assert ("sample" in str(rules.remark)) == (rows > 50_000)


def test_noise_has_no_components_to_keep():
    tables = np.random.default_rng(1).standard_normal((20, 250, 10))
    counts = np.array([[rule.count for rule in apply_rules(fit_of(t)).all[1:]] for t in tables])
    assert np.all(np.mean(counts == 0, axis=0) >= 0.85)


def test_the_broken_stick_is_a_stick_broken_at_random():
    pieces = -np.sort(-np.random.default_rng(0).dirichlet(np.ones(5), 40_000), axis=1)
    assert_allclose(broken_stick(5), pieces.mean(axis=0), atol=0.002)


def test_varimax_reaches_the_optimum_that_a_general_search_finds():
    rng = np.random.default_rng(0)
    loadings = rng.standard_normal((12, 3))

    def criterion(rotated):
        return np.var(rotated**2 / np.sum(rotated**2, axis=1, keepdims=True), axis=0).sum()

    def loss(vector):
        return -criterion(loadings @ Rotation.from_rotvec(vector).as_matrix())

    best = min(minimize(loss, start).fun for start in rng.standard_normal((8, 3)))
    rotated, converged = varimax(loadings, silent)
    assert converged
    assert criterion(rotated) == pytest.approx(-best, rel=1e-7)
    assert_allclose(rotated @ rotated.T, loadings @ loadings.T, atol=1e-12)


def inside(outline, points):
    edges, offsets = np.diff(outline, axis=0), points[:, None] - outline[:-1]
    sides = edges[:, 0] * offsets[..., 1] - edges[:, 1] * offsets[..., 0]
    return np.all(sides > 0, axis=1) | np.all(sides < 0, axis=1)


def test_ellipses_hold_what_they_say():
    points = np.random.default_rng(0).multivariate_normal([3, 1], [[4, 1.5], [1.5, 1]], 12_000)
    assert inside(ellipse(points, 0.95, of_mean=False), points).mean() == pytest.approx(
        0.95, abs=0.01
    )
    outlines = (ellipse(few, 0.95, of_mean=True) for few in points.reshape(-1, 6, 2))
    hits = [inside(outline, np.array([[3, 1]])) for outline in outlines]
    assert np.mean(hits) == pytest.approx(0.95, abs=0.015)


def test_a_tied_vote_goes_to_the_smallest_class():
    known = np.arange(6.0)[:, None]
    assert predict(known, np.array([7, 7, 9, 2, 2, 7]), np.array([[0.0]])).tolist() == [2]


@pytest.mark.parametrize("wild", [1, 3, 10])
def test_a_few_wild_rows_do_not_sink_the_q_limit(wild):
    observed = np.random.default_rng(0).chisquare(5, 1000)
    observed[:wild] = 1e9
    assert q_limit(observed, 0.95) == pytest.approx(11.07, rel=0.1)  # χ² with 5 degrees

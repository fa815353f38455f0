from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.datasets import load_digits, load_iris
from sklearn.decomposition import PCA as Oracle

from pcagui.core.fitting import Solver, fit_model
from pcagui.core.scaling import Scale
from pcagui.text.notes import InputError

every_solver = pytest.mark.parametrize("solver", list(Solver))


def cloud(rows=60, columns=5, seed=0):
    rng = np.random.default_rng(seed)
    return rng.standard_normal((rows, columns)) @ rng.standard_normal((columns, columns)) + 10


def planted(rows, columns, deviations, seed=0):
    """A table whose components have exactly these standard deviations."""
    rng = np.random.default_rng(seed)
    left = rng.standard_normal((rows, len(deviations)))
    left = np.linalg.qr(left - left.mean(axis=0)).Q
    right = np.linalg.qr(rng.standard_normal((columns, len(deviations)))).Q
    return (left * deviations) @ right.T * np.sqrt(rows - 1)


def exactly_centred(values):
    columns = [[Fraction(cell) for cell in column] for column in values.T]
    return np.array([[float(x - sum(c) / len(c)) for x in c] for c in columns]).T


@given(st.integers(2, 40), st.integers(1, 25), st.integers(0, 10**6), st.sampled_from(Solver))
def test_every_solver_matches_scikit_learn_signs_included(rows, columns, seed, solver):
    values = cloud(rows, columns, seed)
    model = fit_model(values, solver=solver)
    oracle = Oracle(min(rows - 1, columns), svd_solver="full").fit(values)
    assert_allclose(model.variances, oracle.explained_variance_, rtol=1e-8)
    assert_allclose(model.ratios, oracle.explained_variance_ratio_, rtol=1e-8)
    assert_allclose(model.components, oracle.components_, atol=1e-7)
    assert_allclose(model.rebuild(model.scores(values)), values, atol=1e-8)


@pytest.mark.parametrize("offset", [0, 1000])
@pytest.mark.parametrize("order", ["C", "F"])
def test_many_blocks_add_up(order, offset):
    values = np.asarray(cloud(90_000, 20) - 10 + offset, order=order)
    expected = Oracle(svd_solver="full").fit(values).explained_variance_
    assert_allclose(fit_model(values).variances, expected, rtol=1e-9)


def test_standardised_iris_is_as_in_r():
    assert fit_model(load_iris().data, scale=Scale.UNIT).variances[0] == pytest.approx(2.9185, 1e-4)


@pytest.mark.parametrize("scale", [Scale.UNIT, Scale.PARETO, Scale.RANGE])
def test_scaling_is_division_by_the_stated_divisor(scale):
    values = cloud() * [1, 10, 100, 0.1, 3]
    deviation = values.std(axis=0, ddof=1)
    divisor = {"unit": deviation, "pareto": deviation**0.5, "range": np.ptp(values, axis=0)}[scale]
    expected = Oracle(svd_solver="full").fit_transform(values / divisor)
    assert_allclose(fit_model(values, scale=scale).scores(values), expected, atol=1e-9)


@every_solver
@pytest.mark.parametrize(("size", "offset"), [(1e-3, 1.7e9), (1e4, 9e15), (1e153, 0), (1e-150, 0)])
@pytest.mark.parametrize("shape", [(40, 4), (4, 9)])
def test_offsets_and_extreme_sizes_lose_nothing(solver, size, offset, shape):
    values = cloud(*shape) * size + offset
    oracle = Oracle(3, svd_solver="full").fit(exactly_centred(values) / size)
    model = fit_model(values, solver=solver)
    assert_allclose(model.variances[:3], oracle.explained_variance_ * size**2, rtol=1e-9)


@pytest.mark.parametrize("size", [1e200, 1e-200])
def test_variance_out_of_range_is_refused_unless_scaled_away(size):
    with pytest.raises(InputError, match="for float64"):
        fit_model(cloud() * size)
    expected = np.linalg.eigvalsh(np.corrcoef(cloud().T))[::-1]
    assert_allclose(fit_model(cloud() * size, scale=Scale.UNIT).variances, expected)


@every_solver
@pytest.mark.parametrize("shape", [(50, 6), (7, 30)])
def test_components_far_below_the_first_are_still_right(solver, shape):
    deviations = np.array([1, 0.3, 1e-5, 1e-9])
    model = fit_model(planted(*shape, deviations), solver=solver)
    assert_allclose(model.deviations, deviations, rtol=1e-5)
    assert_allclose(model.components @ model.components.T, np.eye(4), atol=1e-9)


@every_solver
def test_columns_of_very_different_scale(solver):
    values = cloud(50, 4) * [1e-4, 1e4, 1, 1e-2]
    expected = Oracle(svd_solver="full").fit(values).explained_variance_
    assert_allclose(fit_model(values, solver=solver).variances, expected, rtol=1e-6)


@given(
    st.integers(3, 60),
    st.integers(1, 6),
    st.integers(1, 30),
    st.sampled_from([0, 1, 1e6]),
    st.sampled_from(Solver),
    st.sampled_from(Scale),
)
def test_dependent_columns_add_no_rank(rows, rank, extra, offset, solver, scale):
    base = cloud(rows, rank, seed=rows)
    mixes = base @ np.random.default_rng(extra).uniform(0.5, 2, (rank, extra))
    model = fit_model(np.hstack([base, mixes]) + offset, solver=solver, scale=scale)
    assert len(model) == min(rank, rows - 1)
    assert model.exhausted


@every_solver
@pytest.mark.parametrize("rows", [4, 50])
def test_constant_columns_get_zero_weight(solver, rows):
    wobble = 0.3 + np.spacing(0.3) * (np.arange(rows) % 4)
    values = np.column_stack([np.full(rows, 0.1), cloud(rows, 3), wobble, np.zeros(rows)])
    model = fit_model(values, scale=Scale.UNIT, solver=solver)
    assert model.constant.tolist() == [True, False, False, False, True, True]
    assert not model.components[:, model.constant].any()
    assert model.variances.sum() == pytest.approx(3)


@every_solver
def test_the_first_of_equal_entries_is_positive(solver):
    model = fit_model(cloud(40, 2), scale=Scale.UNIT, solver=solver)
    assert_allclose(model.components[:, 0], [0.5**0.5] * 2)


def test_threshold_and_ties():
    model = fit_model(planted(20, 5, np.sqrt([0.49, 0.25, 0.16, 0.05, 0.05])))
    assert [model.count_for(share) for share in (0.49, 0.9, 0.900000001, 1.0)] == [1, 3, 4, 5]
    assert model.ties() == [range(3, 5)]


@pytest.mark.parametrize("solver", [Solver.RANDOMIZED, Solver.GRADIENT])
def test_iterative_solvers_stop_at_the_goal_with_shares_of_the_total(solver):
    digits = load_digits().data
    model = fit_model(digits, solver=solver, goals=(0.95,))
    oracle = Oracle(29, svd_solver="full").fit(digits)
    assert_allclose(model.ratios, oracle.explained_variance_ratio_, rtol=1e-9)
    assert_allclose(model.components, oracle.components_, atol=1e-7)
    assert model.covers(0.95)
    assert not model.covers(30)


def test_every_step_of_a_climb_is_counted_however_wide_the_table():
    stages = []
    model = fit_model(
        planted(6, 30_000, [3, 2.5, 2, 1]),
        solver=Solver.GRADIENT,
        goals=(1,),
        progress=lambda stage, _: stages.append(str(stage)),
    )
    # The last look finds that no step is left to take.
    assert model.iterations == stages.count("Climbing to PC1") - 1 > 2


@pytest.mark.parametrize("solver", [Solver.EIGH, Solver.RANDOMIZED])
def test_reconstruction_error_is_in_original_units(solver):
    values = cloud() * [1, 10, 100, 0.1, 3]
    model = fit_model(values, scale=Scale.UNIT, solver=solver, goals=(2,))
    residual = values - model.rebuild(model.scores(values)[:, :2])
    assert model.reconstruction_error(2) == pytest.approx(np.sqrt(np.mean(residual**2)))

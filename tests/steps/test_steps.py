import numpy as np
import pytest
from numpy.testing import assert_allclose
from samples import dataset_of, low_rank

from pcagui.core.basics import silent
from pcagui.core.missing import low_rank_filling, mean_filling
from pcagui.results.tables import reconstruction
from pcagui.study.cut import Cut
from pcagui.study.fit import run_fit
from pcagui.study.plan import Plan
from pcagui.study.recipe import Log, Missing, Normalise, Recipe
from pcagui.study.study import Study

COUNTS = np.random.default_rng(0).lognormal(3, 1, (20, 5))
SHARES = COUNTS / COUNTS.sum(axis=1, keepdims=True)


def fit(values, **recipe):
    return run_fit(dataset_of(values), Recipe(**recipe), (1.0,))


def snv(values):
    return (values - values.mean(axis=1, keepdims=True)) / values.std(axis=1, ddof=1)[:, None]


@pytest.mark.parametrize(
    ("log", "normalise", "expected"),
    [
        (Log.LOG10, Normalise.NONE, np.log10(COUNTS)),
        (Log.ONE_PLUS, Normalise.NONE, np.log10(1 + COUNTS)),
        (Log.NONE, Normalise.SUM, SHARES),
        (Log.NONE, Normalise.SNV, snv(COUNTS)),
        (Log.LOG10, Normalise.SUM, np.log10(SHARES)),
        (Log.ONE_PLUS, Normalise.SUM, np.log10(1 + 1e6 * SHARES)),
        (Log.LOG10, Normalise.SNV, snv(np.log10(COUNTS))),
    ],
)
def test_transforms_and_the_way_back(log, normalise, expected):
    result = fit(COUNTS, log=log, normalise=normalise)
    assert_allclose(result.values, expected)
    rebuilt = reconstruction(Study(Plan(result.dataset, cut=Cut(1.0)), result), silent).values(
        slice(None)
    )
    assert_allclose(rebuilt, COUNTS)


@pytest.mark.parametrize(
    ("recipe", "cause"),
    [
        ({"log": Log.LOG10}, r"2 cells of “V1” and “V2”. The first is 0 in “V1” on row 2. log10\("),
        ({"normalise": Normalise.SUM}, "sum above zero.* row 2"),
        ({"normalise": Normalise.SNV}, "equal on row 2"),
    ],
)
def test_values_that_a_transform_cannot_take(recipe, cause):
    with pytest.raises(ValueError, match=cause):
        fit([[1, 2], [0, 0], [3, 1]], **recipe)


def test_filling_keeps_a_constant_column_constant():
    values = np.array([[0.1, 1.0], [np.nan, np.nan], [0.1, 4.0], [0.1, 1.0]])
    assert mean_filling(values).fill(values)[1].tolist() == [0.1, 2.0]


@pytest.mark.parametrize("shape", [(300, 12), (30, 80)])
def test_iterative_filling_recovers_low_rank_data_whatever_the_units(shape):
    units = 10.0 ** (np.arange(shape[1]) % 5)
    truth = np.column_stack([low_rank(*shape, rank=3, noise=0.05) * units, np.full(shape[0], 0.1)])
    gaps = np.random.default_rng(1).random(truth.shape) < 0.15
    result = fit(np.where(gaps, np.nan, truth), missing=Missing.ITERATIVE)
    assert np.array_equal(result.values[~gaps], truth[~gaps])
    errors = ((result.values - truth)[:, :-1] / units)[gaps[:, :-1]]
    assert errors.std() < 0.15
    assert result.model.constant[-1]
    assert any("which converged" in note.text for note in result.notes)


def test_iterative_filling_is_seeded_and_does_not_chase_noise():
    rng = np.random.default_rng(0)
    truth = rng.standard_normal((100, 8))
    values = np.where(rng.random(truth.shape) < 0.3, np.nan, truth)
    first, second = (low_rank_filling(values, 5, silent).fill(values) for _ in range(2))
    assert np.array_equal(first, second)
    assert np.std((first - truth)[np.isnan(values)]) < 1.15


def test_a_likely_missing_code_is_pointed_out():
    values = COUNTS.copy()
    values[3, 1] = -999
    assert any("--na=-999" in str(note) for note in fit(values).notes)

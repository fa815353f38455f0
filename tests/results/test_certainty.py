"""Bootstrap intervals, and the count that cross-validation picks."""

from dataclasses import replace

import numpy as np
import pytest
from chart_texts import example_study, own_names, words_of
from numpy.testing import assert_allclose
from pseudo import pseudo_language, untranslated
from samples import dataset_of
from scipy import stats

from pcagui.charts.catalogue import INTERVAL_CHARTS
from pcagui.core.basics import silent
from pcagui.core.validation import fewest_within_an_error
from pcagui.files.export.report import report_html
from pcagui.results import certainty
from pcagui.results.rules import apply_rules
from pcagui.results.tables import TABLES
from pcagui.study.cut import Cut
from pcagui.study.fit import run_fit
from pcagui.study.plan import Plan
from pcagui.study.recipe import Recipe
from pcagui.study.study import Study


@pytest.fixture
def few_draws(monkeypatch):
    monkeypatch.setattr(certainty, "DRAWS", 150)


def simulated(rows, columns, variances, seed, recipe=Recipe(), cut=Cut(3)):
    """The true axes are the first columns."""
    deviations = np.sqrt(np.r_[variances, np.full(columns - len(variances), 0.5)])
    values = np.random.default_rng(seed).standard_normal((rows, columns)) * deviations
    plan = Plan(dataset_of(values), recipe=recipe, cut=cut)
    return Study.of(plan, run_fit(plan.dataset, recipe, (1.0,)))


def table_of(name, study):
    table = TABLES[name].make(study, silent)
    return table.values(slice(None)), str(table.remark)


def test_the_variances_intervals_are_scipy_s():
    study = simulated(200, 4, [9, 4, 2], 0)
    rows = study.fit.values

    def eigenvalues(drawn):
        return np.linalg.eigvalsh(np.cov(rows[drawn].T))[:0:-1]

    oracle = stats.bootstrap(
        [np.arange(200)],
        eigenvalues,
        n_resamples=2000,
        method="percentile",
        vectorized=False,
        rng=0,
    )
    ends, remark = table_of("variance-intervals", study)
    assert_allclose(ends.T, oracle.confidence_interval, rtol=0.03)
    assert "biased" not in remark
    assert "Too close" not in remark


def test_they_cover_the_truth_for_components_that_stand_apart(few_draws):
    truth, variances, loadings = np.array([16, 6, 2.5]), [], []
    for seed in range(25):
        study = simulated(300, 12, truth, seed)
        low, high = table_of("variance-intervals", study)[0].T
        variances.append((low < truth) & (truth < high))
        low, high = table_of("loading-intervals", study)[0].reshape(12, 3, 2).T
        loadings.append(((low < 0) & (high > 0))[~np.eye(3, 12, dtype=bool)])
    assert 0.86 < np.mean(variances) < 0.99
    assert 0.9 < np.mean(loadings) < 0.98


def test_few_rows_and_close_components_are_pointed_out(few_draws):
    assert (
        "30 rows for 120 columns"
        in table_of("variance-intervals", simulated(30, 120, [16, 6, 2.5], 0))[1]
    )
    remark = table_of("loading-intervals", simulated(300, 12, [16, 5, 5], 1))[1]
    assert remark.endswith("Too close to read apart: PC2/PC3.")


def test_axes_that_swap_are_matched_and_follow_a_flip(few_draws):
    study = simulated(300, 6, [5, 5.2], 1, cut=Cut(2, frozenset({1})))
    ends = table_of("loading-intervals", study)[0].reshape(6, 2, 2)
    loadings = study.analysis.kept.components.T
    strongest = np.abs(loadings).argmax(axis=0)
    assert np.all(ends[strongest, [0, 1]].mean(axis=1) * np.sign(loadings[strongest, [0, 1]]) > 0.5)
    assert loadings[strongest[1], 1] < 0


def test_a_draw_chooses_its_columns_again(few_draws):
    study = simulated(40, 6, [9, 0.55, 0.5], 0, Recipe(steps=("top:2",)), Cut(2))
    low, high = table_of("loading-intervals", study)[0][1, 2:]
    assert (low, round(high, 1)) == (0, 1)


@pytest.mark.parametrize("example", ["iris", "spectra"])
def test_the_charts_are_translated_and_reach_the_report_once_asked_for(example, few_draws):
    study = example_study(example, cut=Cut(2))
    charts = [kind.make(study, silent) for kind in INTERVAL_CHARTS.values()]
    assert [chart.id for chart in charts] == list(INTERVAL_CHARTS)
    with pseudo_language():
        assert untranslated(" ".join(map(words_of, charts)), own_names(study)) == []
    view = replace(study.view, asked_for=frozenset({"variance-intervals"}))
    asked = replace(study, plan=replace(study.plan, view=view))
    assert ["bootstrap" in report_html(each) for each in (study, asked)] == [False, True]


def test_the_fewest_within_one_standard_error():
    noise = np.resize([-1.0, 1], 100)[:, None]
    assert fewest_within_an_error(np.array([9, 5.11, 5.09, 5, 6]) + noise) == 2


def test_a_flat_curve_gives_the_count_at_which_it_flattens():
    rng = np.random.default_rng(0)
    values = rng.standard_normal((12, 3)) * [4, 3, 2] @ rng.standard_normal((3, 900))
    rule = apply_rules(
        run_fit(dataset_of(values + rng.normal(0, 2, values.shape)), Recipe(), (1.0,))
    ).validation
    assert rule.count == 3


def test_a_component_that_most_draws_lack_has_no_interval(few_draws):
    study = simulated(10, 40, [9], 0, cut=Cut(9))
    ends, remark = table_of("variance-intervals", study)
    assert np.all(ends[:4] > 0)
    assert np.isnan(ends[7:]).all()
    assert "too few different rows" in remark
    assert INTERVAL_CHARTS["variance-intervals"].make(study, silent).marks

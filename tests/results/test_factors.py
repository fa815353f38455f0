"""Adequacy, rotation and the composite score, against definitions worked out another way."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from chart_texts import example_study, own_names, words_of
from labelled import table_of
from numpy.testing import assert_allclose, assert_array_equal
from pseudo import pseudo_language, untranslated
from samples import dataset_of, low_rank
from scipy import optimize, stats
from studies import study_of

from pcagui.charts.marks.figure import Figure
from pcagui.charts.marks.page import Page
from pcagui.charts.plots.factors.charts import CHARTS
from pcagui.core import varimax
from pcagui.core.basics import silent
from pcagui.core.scaling import Scale
from pcagui.data.dataset import Categories, Column, Dataset, Role
from pcagui.data.origin import Origin
from pcagui.data.row_set import Rows
from pcagui.files.export.figures.rendering import render
from pcagui.files.export.report import report_html
from pcagui.files.export.scripts import python_script
from pcagui.results.factors.tables import TABLES
from pcagui.results.methods_paragraph import methods_paragraph
from pcagui.results.rotation import rotated_loadings
from pcagui.steps.catalogue import parse_step
from pcagui.study.cut import Cut, Rotation
from pcagui.study.fit import run_fit
from pcagui.study.plan import Plan
from pcagui.study.recipe import Recipe
from pcagui.study.study import Study
from pcagui.study.view import View
from pcagui.text.notes import InputError

X = low_rank(80, 9, 3, 0.8)
Z = stats.zscore(X, ddof=1)
STANDARD = Recipe(Scale.UNIT)


def studied(data=X, recipe=STANDARD, keep=3, **cut):
    dataset = data if isinstance(data, Dataset) else dataset_of(data)
    plan = Plan(dataset, recipe=recipe, cut=Cut(keep, **cut))
    return Study.of(plan, run_fit(dataset, recipe, plan.goals))


def values(study, name):
    return TABLES[name].make(study, silent).values(slice(None))


def test_kmo_is_from_the_correlations_of_residuals_and_bartlett_from_the_determinant():
    R, partial = np.corrcoef(X.T), np.zeros((9, 9))
    for i, j in zip(*np.triu_indices(9, 1), strict=True):
        others, pair = np.delete(Z, [i, j], axis=1), Z[:, [i, j]]
        left = pair - others @ np.linalg.lstsq(others, pair)[0]
        partial[i, j] = partial[j, i] = np.corrcoef(left.T)[0, 1]
    plain, partial = ((R - np.eye(9)) ** 2).sum(axis=0), (partial**2).sum(axis=0)
    chi = -(79 - 23 / 6) * np.log(np.linalg.det(R))
    # A constant column and an excluded row play no part, and neither does the scaling.
    padded = np.column_stack([np.vstack([X, 50 * X[0]]), np.ones(81)])
    study = studied(padded, Recipe(excluded=Rows.of([80])))
    expected = [plain.sum() / (plain + partial).sum(), chi, 36, stats.chi2.sf(chi, 36)]
    assert_allclose(values(study, "adequacy")[:, 0], expected)
    assert_allclose(values(study, "communalities")[:, 1], [*plain / (plain + partial), np.nan])
    assert_allclose(values(study, "correlation-matrix"), R)


def test_a_communality_is_the_share_that_the_kept_scores_explain():
    study = studied(recipe=Recipe())
    residuals = np.linalg.lstsq(study.analysis.kept.scores(X), Z)[1]
    assert_allclose(values(study, "communalities")[:, 0], 1 - residuals / 79)


def rejection_rate(rows, columns, batches, tables):
    rng, codes = np.random.default_rng(0), np.arange(rows) % batches
    label = Column("run", Role.LABEL, text=Categories(codes, list(map(str, range(batches)))))
    recipe = Recipe(steps=("batch:run",) if batches > 1 else ())
    assert all(map(parse_step, recipe.steps))
    rejected = 0
    for _ in range(tables):
        cells = rng.normal(size=(rows, columns)) + rng.normal(size=(batches, columns))[codes]
        named = (*dataset_of(cells).columns, label)
        dataset = Dataset("noise", named, np.column_stack([cells, codes]))
        rejected += values(studied(dataset, recipe), "adequacy")[3, 0] < 0.05
    return rejected / tables


@pytest.mark.parametrize("batches", [1, 10])
def test_bartlett_rejects_one_table_of_noise_in_twenty(batches):
    assert 0.025 < rejection_rate(60, 8, batches, 400) < 0.08


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (np.column_stack([X, X[:, 0] + X[:, 4]]), "singular.*“V10”.*combination"),
        (X[:9], "singular.*more rows than columns"),
        (np.column_stack([X[:, 0], np.ones(80)]), "two columns that vary"),
    ],
)
def test_a_matrix_with_no_inverse_gets_a_sentence_and_still_has_communalities(data, words):
    with pytest.raises(InputError, match=words):
        values(studied(data), "adequacy")
    assert np.isfinite(values(studied(data), "communalities")[0]).tolist() == [True, False]


@pytest.mark.parametrize("method", Rotation)
def test_the_tables_of_a_rotation_agree_with_its_scores(method):
    study = studied(rotation=method, rotated_flips=frozenset({1, 7}), flips=frozenset({0}))
    scores, pattern = values(study, "rotated-scores"), values(study, "pattern")
    assert_allclose(scores, Z @ values(study, "score-coefficients"), atol=1e-12)
    assert_allclose(np.cov(scores.T), values(study, "component-correlations"), atol=1e-12)
    assert_allclose(Z.T @ scores / 79, values(study, "structure"), atol=1e-12)
    assert_allclose(np.linalg.lstsq(scores, Z)[0].T, pattern, atol=1e-12)
    variances = values(study, "rotated-variances")[:, 0]
    assert_allclose(variances, np.diag(np.cov(scores.T) @ pattern.T @ pattern))
    assert_array_equal(variances, np.sort(variances)[::-1])
    assert_array_equal(np.sign(pattern[np.abs(pattern).argmax(axis=0), range(3)]), [1, -1, 1])
    assert_allclose(values(study, "composite")[:, 0], scores @ variances / variances.sum())


def test_promax_follows_the_recipe_of_r():
    start = values(studied(rotation=Rotation.VARIMAX), "pattern")
    U = np.linalg.lstsq(start, start * np.abs(start) ** 3)[0]
    expected = start @ U * np.sqrt(np.diag(np.linalg.inv(U.T @ U)))
    found = values(studied(rotation=Rotation.PROMAX), "pattern")
    assert_allclose(np.sort(np.abs(found)), np.sort(np.abs(expected)))


def test_oblimin_reaches_the_minimum_that_a_general_search_finds():
    start = values(studied(rotation=Rotation.VARIMAX), "pattern")
    lengths = np.linalg.norm(start, axis=1, keepdims=True)

    def quartimin(pattern):
        squares = (pattern / lengths) ** 2
        return np.triu(squares.T @ squares, 1).sum()

    def loss(flat):
        turn = flat.reshape(3, 3)
        return quartimin(start @ np.linalg.inv(turn / np.linalg.norm(turn, axis=0)).T)

    best = min(optimize.minimize(loss, x).fun for x in np.random.default_rng(0).normal(size=(4, 9)))
    found = values(studied(rotation=Rotation.OBLIMIN), "pattern")
    assert quartimin(found) == pytest.approx(best, rel=1e-6)


def test_on_a_wide_table_the_climb_ends_where_the_sweeps_alone_do(monkeypatch):
    data = low_rank(40, 2000, 12, 1)
    climbed, remark = rotated_loadings(studied(data).fit, 17)
    assert remark is None
    monkeypatch.setattr(varimax, "NEAR", 0)
    model = studied(data).fit.model.leading(17)
    swept, converged = varimax.varimax(model.components.T * model.deviations, silent)
    assert converged
    assert_allclose(climbed, swept, atol=1e-7)


def test_equal_rows_share_the_better_rank_and_a_flip_changes_the_score():
    data = np.vstack([X, X[:7]])
    scores = studied(data).analysis.kept.scores(data) * [1, -1, 1]
    expected = np.average(scores, axis=1, weights=scores.var(axis=0))
    score, rank = values(studied(data, flips=frozenset({1})), "composite").T
    assert_allclose(score, expected)
    assert_array_equal(rank, stats.rankdata(-expected.round(9), method="min"))


def test_the_sorted_loadings_are_grouped_and_blank_where_small():
    study = studied(rotation=Rotation.OBLIMIN)
    table, pattern = TABLES["sorted-loadings"].make(study, silent), values(study, "pattern")
    frame = pd.DataFrame({"on": abs(pattern).argmax(axis=1), "size": -abs(pattern).max(axis=1)})
    order = frame.sort_values(["on", "size"]).index
    assert table.keys[0][1].levels[:9] == [f"V{index + 1}" for index in order]
    expected = np.where(abs(pattern) < 0.3, np.nan, pattern.round(3))[order]
    assert_array_equal(table.values(slice(9))[:, :3], expected)


def test_a_rotation_that_is_absent_or_impossible_gets_a_sentence():
    with pytest.raises(InputError, match="not rotated"):
        values(studied(), "pattern")
    alone = studied(keep=1, rotation=Rotation.PROMAX)
    with pytest.raises(InputError, match="Promax needs from 2"):
        values(alone, "composite")
    assert "promax" not in str(methods_paragraph(alone))
    with pytest.raises(InputError, match="into the same one"):
        values(example_study("wine", cut=Cut(13, rotation=Rotation.PROMAX)), "pattern")


@pytest.mark.parametrize("method", [None, *Rotation])
@pytest.mark.parametrize("whiten", [False, True])
def test_the_script_gives_the_same_numbers(tmp_path, method, whiten):
    pd.DataFrame(X, columns=list("abcdefghi")).assign(j=2.5).to_csv(tmp_path / "t.csv", index=False)
    cut = Cut(3, frozenset({0}), whiten, rotation=method, rotated_flips=frozenset({1}))
    view = View(asked_for=frozenset({"adequacy", "composite"}))
    recipe = replace(STANDARD, excluded=Rows.of([3]))
    study, found = study_of(Origin(tmp_path / "t.csv"), recipe, cut, view), {}
    exec(python_script(study), found)
    tests = [found[name] for name in ("kmo", "chi_square", "bartlett_p")]
    assert_allclose(tests, values(study, "adequacy")[[0, 1, 3], 0])
    assert_allclose(found["composite"], values(study, "composite")[:, 0], atol=1e-6)
    assert_array_equal(found["rank"], values(study, "composite")[:, 1])
    for name in ("pattern", "structure", "component-correlations", "rotated-scores"):
        if method:
            assert_allclose(found[name.replace("-", "_")], values(study, name), atol=1e-6)


@pytest.fixture(scope="module")
def wine():
    cut = Cut(3, rotation=Rotation.OBLIMIN, rotated_flips=frozenset({1}))
    return example_study("wine", replace(STANDARD, excluded=Rows.of([3])), cut, components=(0, 5))


@pytest.mark.parametrize("name", CHARTS)
def test_a_chart_is_drawn_and_translated(wine, name):
    chart = CHARTS[name].make(wine, silent)
    assert chart.id == name
    assert b"<svg" in render(Figure.of(chart, Page()), "svg").data
    with pseudo_language():
        assert untranslated(words_of(chart), own_names(wine)) == []


def test_a_rotation_is_in_the_report_unasked(wine):
    html = report_html(wine)
    for words in "direct oblimin", "sign of RC2", "Sorted loadings", "Component correlations":
        assert words in html
    assert "Bartlett" not in html


def test_columns_that_fail_the_tests_are_not_said_to_pass():
    noise = np.random.default_rng(1).normal(size=(80, 9))
    failed, passed = (str(TABLES["adequacy"].make(studied(d), silent).remark) for d in (noise, X))
    assert "may not correlate enough" in failed
    assert "So the columns correlate enough" in passed


def test_a_low_kmo_of_shares_is_not_put_down_to_weak_correlation_alone():
    shares = np.random.default_rng(1).dirichlet([8, 4, 2, 1], 60).round(3)
    assert "shares of a whole" in str(TABLES["adequacy"].make(studied(shares), silent).remark)


def test_the_plain_scores_say_that_a_rotation_has_passed_them_by():
    assert table_of(studied(), "scores").remark is None
    assert "not rotated" in str(table_of(studied(rotation=Rotation.OBLIMIN), "scores").remark)

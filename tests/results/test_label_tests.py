from itertools import combinations

import numpy as np
import pytest
from labelled import labelled_study, table_of, values_of
from numpy.testing import assert_allclose
from samples import low_rank
from scipy import stats
from scipy.spatial.distance import pdist

from pcagui.core.scaling import Scale
from pcagui.data.row_set import Rows
from pcagui.results.interpretation import interpretation
from pcagui.study.cut import Cut
from pcagui.study.recipe import Recipe
from pcagui.study.view import View
from pcagui.text.notes import InputError

X = low_rank(40, 6, 3, 0.5)
KIND = np.array(list("abc" * 14)[:40])
DOSE = X[:, 0] + np.random.default_rng(1).normal(size=40)
BATCHED = Recipe(steps=("batch:run",))


def test_associations_are_anova_and_regression_over_the_known_fitted_rows():
    kind, dose = np.where(np.arange(40) == 5, "", KIND), np.where(np.arange(40) == 6, np.nan, DOSE)
    study = labelled_study(X, Recipe(excluded=Rows.of([0])), kind=kind, dose=dose)
    found = values_of(study, "associations").reshape(3, 2, 2)
    for scores, (by_kind, by_dose) in zip(values_of(study, "scores")[1:].T, found, strict=True):
        f, p = stats.f_oneway(*(scores[kind[1:] == level] for level in "abc"))
        assert_allclose(by_kind, [2 * f / (2 * f + 35), p])
        known = ~np.isnan(dose[1:])
        line = stats.linregress(dose[1:][known], scores[known])
        assert_allclose(by_dose, [line.rvalue**2, line.pvalue])
    assert "“kind” is empty in 1 row" in str(table_of(study, "associations").remark)


def test_after_a_batch_step_p_compares_nested_models_and_the_batch_is_not_tested():
    run = np.random.default_rng(2).integers(0, 5, 40)
    study = labelled_study(X, BATCHED, kind=KIND, dose=DOSE, run=run, site=run // 2)
    scores, found = values_of(study, "scores")[:, 0], values_of(study, "associations")
    batches = np.eye(5)[run]
    for added, p in (np.c_[KIND == "a", KIND == "b"], found[0, 1]), (DOSE[:, None], found[1, 1]):
        small, large = (np.linalg.lstsq(d, scores)[1][0] for d in (batches, np.c_[batches, added]))
        used = added.shape[1]
        assert_allclose(
            p, stats.f.sf((small - large) / used / large * (35 - used), used, 35 - used)
        )
    assert np.isnan(found[2:4, 1]).all()
    assert np.isnan(values_of(study, "group-tests")[1:, 2]).all()
    for name in "associations", "group-tests", "categories":
        assert "leaves nothing of “run”" in str(table_of(study, name).remark)


@pytest.mark.parametrize("columns", [5, 30])
def test_permanova_agrees_with_the_distances_and_with_every_permutation(columns):
    values, kind = low_rank(10, columns, 2, 1), np.arange(10) < 4
    scaled = stats.zscore(values, ddof=1)
    total = pdist(scaled, "sqeuclidean").sum() / 10

    def r2(side):
        within = (pdist(scaled[part], "sqeuclidean").sum() / part.sum() for part in (side, ~side))
        return 1 - sum(within) / total

    every = np.array([r2(np.isin(range(10), some)) for some in combinations(range(10), 4)])
    study = labelled_study(values, Recipe(Scale.UNIT), kind=kind)
    [[f, share, p]] = values_of(study, "group-tests")
    assert_allclose([f, share], [8 * r2(kind) / (1 - r2(kind)), r2(kind)])
    assert p == pytest.approx(np.mean(every >= r2(kind) - 1e-12), abs=0.05)
    assert "“kind” (1; 8)" in str(table_of(study, "group-tests").remark)


def test_with_no_effect_one_p_in_twenty_is_small_after_a_batch_step():
    rng, run, found = np.random.default_rng(0), np.arange(24) // 3, []
    for _ in range(150):
        values = rng.normal(size=(24, 8)) + 5 * rng.normal(size=(8, 8))[run]
        labels = {"kind": np.arange(24) % 3, "dose": rng.normal(size=24) + run, "run": run}
        found.append(values_of(labelled_study(values, BATCHED, Cut(6), **labels), "associations"))
    rates = np.mean(np.reshape(found, (-1, 3, 2))[:, :2, 1] < 0.05, axis=0)
    assert_allclose(rates, 0.05, atol=0.02)


def test_supplementary_variables_and_categories_follow_the_flips():
    study = labelled_study(X, cut=Cut(2, frozenset([1])), kind=KIND, dose=DOSE)
    scores = values_of(study, "scores")
    assert_allclose(values_of(study, "supplementary"), np.corrcoef(DOSE, scores.T)[:1, 1:])
    centroid = scores[KIND == "a"].mean(axis=0)
    v = centroid / np.sqrt(scores.var(axis=0) / 14 * (40 - 14) / 39)
    assert_allclose(values_of(study, "categories")[0], [14, *centroid, *v])


@pytest.mark.parametrize(
    ("label", "words"),
    [
        (["a"] * 40, "only one group"),
        ([2.0] * 40, "is constant"),
        (range(40), "differs in every row"),
        (["a", "b"] + [""] * 38, "too few"),
    ],
)
def test_a_label_that_cannot_be_tested_gets_a_sentence(label, words):
    with pytest.raises(InputError, match=words):
        table_of(labelled_study(X, odd=label), "associations")
    assert words in str(table_of(labelled_study(X, odd=label, kind=KIND), "associations").remark)


def test_a_group_of_one_is_tested_and_named():
    study = labelled_study(X, kind=["z", *KIND[1:]])
    for name in "associations", "group-tests", "categories":
        assert np.isfinite(values_of(study, name)).all()
        assert "“z” is a group of one row" in str(table_of(study, name).remark)


def test_the_line_names_a_label_only_once_associations_are_used():
    labels = {"kind": KIND, "side": values_of(labelled_study(X), "scores")[:, 0] > 0}
    assert "follows" not in str(interpretation(labelled_study(X, **labels)))
    study = labelled_study(X, view=View(asked_for=frozenset(["associations"])), **labels)
    assert "PC1 follows side" in str(interpretation(study))
    assert "PC2 follows no label" in str(interpretation(study))

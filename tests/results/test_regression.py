from dataclasses import replace

import numpy as np
import pytest
from labelled import labelled_study, table_of, values_of
from numpy.testing import assert_allclose
from samples import low_rank
from sklearn.decomposition import PCA
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from pcagui.charts.catalogue import CHARTS
from pcagui.core.basics import silent
from pcagui.core.scaling import Scale
from pcagui.data.row_set import Rows
from pcagui.study.cut import Cut
from pcagui.study.recipe import Recipe
from pcagui.text.notes import InputError


def peer(count):
    return make_pipeline(SimpleImputer(), StandardScaler(), PCA(count), LinearRegression())


@pytest.mark.parametrize(("rows", "columns", "counts"), [(43, 5, 5), (12, 30, 9), (6, 3, 3)])
def test_the_error_is_that_of_scikit_learns_pipeline_in_the_same_folds(rows, columns, counts):
    X = low_rank(rows, columns, 2, 0.5)
    y = X[:, 0] + np.sin(np.arange(rows))
    X[2, 1] = np.nan
    found = values_of(
        labelled_study(X, Recipe(Scale.UNIT), Cut(1, regressed="y"), y=y), "regression"
    )
    folds = PredefinedSplit(np.arange(rows) % 10)
    misses = [cross_val_predict(peer(k + 1), X, y, cv=folds) - y for k in range(counts)]
    assert_allclose(found[:, 0], np.sqrt(np.mean(np.square(misses), axis=1)))


def test_excluded_rows_and_gaps_are_predicted_and_not_fitted():
    X = low_rank(30, 5, 2, 0.5)
    y = np.where(np.arange(30) == 7, np.nan, X[:, 0] + np.sin(np.arange(30)))
    cut = Cut(2, frozenset([0]), regressed="y")
    study = labelled_study(X, Recipe(Scale.UNIT, excluded=Rows.of([0, 1])), cut, y=y)
    scores, known = peer(2)[:-1].fit(X[2:]).transform(X), np.isfinite(y) & (np.arange(30) > 1)
    expected = LinearRegression().fit(scores[known], y[known]).predict(scores)
    assert_allclose(values_of(study, "predictions")[:, :2], np.c_[expected, y - expected])
    assert "no number in 1 row" in str(table_of(study, "regression").remark)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        (None, "Choose a label"),
        ("gone", "no column"),
        ("V1", "is no label"),
        ("flat", "is constant"),
        ("kind", "holds text"),
        ("rare", "Keep fewer"),
    ],
)
def test_what_cannot_be_predicted_gets_a_sentence(name, words):
    rare = np.r_[1.0, 2, 4, 3, [np.nan] * 16]
    labels = {"flat": np.ones(20), "kind": np.arange(20) % 2, "rare": rare}
    study = labelled_study(low_rank(20, 6, 2, 0.5), **labels)
    study = replace(study, plan=replace(study.plan, cut=Cut(5, regressed=name)))
    with pytest.raises(InputError, match=words):
        table_of(study, "predictions")


def test_rows_that_have_no_observed_value_have_no_key_in_the_plot():
    X = low_rank(30, 5, 2, 0.5)
    y = np.where(np.arange(30) == 0, np.nan, X[:, 0])

    def keys(*excluded):
        study = labelled_study(X, Recipe(excluded=Rows.of(excluded)), Cut(2, regressed="y"), y=y)
        return [str(key.text) for key in CHARTS["predictions"].make(study, silent).legend]

    assert "Excluded" in keys(0, 1)
    assert "Excluded" not in keys(0)

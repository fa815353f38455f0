"""The statistics that follow a fit are those of its own method."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from samples import low_rank
from sklearn.decomposition import KernelPCA
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from studies import study_of

from pcagui.core.basics import silent
from pcagui.data.origin import Origin
from pcagui.data.read_options import ReadOptions
from pcagui.files.export.scripts import python_script
from pcagui.results.groups.clusters import clusters_in
from pcagui.results.tables import TABLES
from pcagui.study.cut import Cut, Rotation
from pcagui.study.recipe import Method, Recipe
from pcagui.study.view import View

X = low_rank(60, 5, 2, 0.4)
X[:4] += 15 * X.std()
Y = X[:, 0] ** 2 / 10 + X[:, 1]


@pytest.fixture
def origin(tmp_path):
    pd.DataFrame(X).add_prefix("v").assign(y=Y).to_csv(tmp_path / "t.csv", index=False)
    return Origin(tmp_path / "t.csv", ReadOptions(label=("y",)))


def values_of(study, name):
    return TABLES[name].make(study, silent).values(slice(None))


@pytest.mark.parametrize(
    ("method", "rotation"),
    [(Method.ROBUST, None), (Method.ROBUST, Rotation.PROMAX), (Method.KERNEL, None)],
)
def test_the_script_agrees(origin, method, rotation):
    cut = Cut(2, rotation=rotation, clusters="ward:3", regressed="y")
    view = View(asked_for=frozenset({"adequacy", "composite"}))
    study, found = study_of(origin, Recipe(method=method), cut, view), {}
    exec(python_script(study), found)
    assert_allclose(found["kmo"], values_of(study, "adequacy")[0, 0])
    assert_allclose(found["composite"], values_of(study, "composite")[:, 0], atol=1e-7)
    assert_allclose(found["predicted"], values_of(study, "predictions")[:, 0], atol=1e-7)
    assert_array_equal(found["cluster"], clusters_in(study, silent).codes + 1)


def test_the_folds_of_a_regression_use_the_kernel(origin):
    recipe = Recipe(method=Method.KERNEL, gamma=0.02)
    errors = values_of(study_of(origin, recipe, Cut(2, regressed="y"), View()), "regression")
    peer = make_pipeline(KernelPCA(3, kernel="rbf", gamma=0.02), LinearRegression())
    predicted = cross_val_predict(peer, X, Y, cv=PredefinedSplit(np.arange(60) % 10))
    assert_allclose(errors[2, 0], np.sqrt(np.mean((predicted - Y) ** 2)))

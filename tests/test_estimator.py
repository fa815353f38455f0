import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_digits, load_iris
from sklearn.decomposition import PCA as Oracle
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from pcagui import PCA

DIGITS = load_digits().data
IRIS = load_iris()


def test_published_figures_for_digits():
    training = np.delete(DIGITS, np.random.RandomState(666).permutation(1797)[:450], axis=0)
    pca = PCA(0.95).fit(training)
    assert_allclose(pca.explained_variance_ratio_[:2], [0.14566817, 0.13735469], atol=5e-9)
    assert pca.n_components_ == 28
    assert PCA(0.95).fit(DIGITS).n_components_ == 29


@pytest.mark.parametrize("everything", [None, 1.0, 64])
def test_everything_means_the_rank(everything):
    assert PCA(everything).fit(DIGITS).n_components_ == 61


@pytest.mark.parametrize("whiten", [False, True])
def test_it_stands_in_for_scikit_learn(whiten):
    ours = PCA(np.int64(10), whiten=whiten).fit(DIGITS[:1000].astype(np.float32))
    oracle = Oracle(10, whiten=whiten, svd_solver="full").fit(DIGITS[:1000])
    for name in "components_", "explained_variance_", "singular_values_", "mean_":
        assert_allclose(getattr(ours, name), getattr(oracle, name), atol=1e-9)
    scores = oracle.transform(DIGITS[1000:])
    assert_allclose(ours.transform(DIGITS[1000:]), scores, atol=1e-9)
    assert_allclose(ours.inverse_transform(scores), oracle.inverse_transform(scores), atol=1e-9)


def test_grid_search_over_a_pipeline():
    def search(pca):
        pipeline = make_pipeline(pca, KNeighborsClassifier())
        grid = GridSearchCV(pipeline, {"pca__n_components": [1, 2, 3]})
        return grid.fit(IRIS.data, IRIS.target).cv_results_["mean_test_score"]

    assert_allclose(search(PCA()), search(Oracle()), atol=0.01)


def test_it_can_end_a_pipeline():
    scores = make_pipeline(PCA(2)).fit(IRIS.data).transform(IRIS.data)
    assert_allclose(scores, Oracle(2).fit_transform(IRIS.data), atol=1e-9)


@pytest.mark.parametrize(
    ("pca", "data", "cause"),
    [
        (PCA(), [[1, 2], [np.nan, 3], [4, 5]], r"\[1, 0\] is NaN"),
        (PCA(solver="svd"), [[1, 2], [3, np.inf]], r"\[1, 1\] is infinite"),
        (PCA(), [[1, 2]], "2 rows"),
        (PCA(), [1, 2, 3], "2-D"),
        (PCA(), [["a", "b"], ["c", "d"]], "real numbers"),
        (PCA(), [[1j, 2], [3, 4]], "real numbers"),
        (PCA(), [[1, 2], [1, 2]], "constant"),
        (PCA(5), IRIS.data, "at most 4"),
        (PCA(0), IRIS.data, "At least 1"),
        (PCA(1.5), IRIS.data, "at most 1"),
        (PCA("mle"), IRIS.data, "n_components"),
        (PCA(scale="zscore"), IRIS.data, "none, unit, pareto, range"),
    ],
)
def test_bad_input_is_a_value_error_that_names_the_cause(pca, data, cause):
    with pytest.raises(ValueError, match=cause):
        pca.fit(data)


def test_transform_checks_its_input():
    with pytest.raises(ValueError, match="not fitted"):
        PCA().transform(IRIS.data)
    pca = PCA().fit(IRIS.data)
    with pytest.raises(ValueError, match="expecting 4"):
        pca.transform(IRIS.data[:, :3])
    with pytest.raises(ValueError, match="NaN"):
        pca.transform([[1, 2, 3, np.nan]])

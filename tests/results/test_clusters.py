import numpy as np
import pytest
from labelled import labelled_study, table_of, values_of
from numpy.testing import assert_allclose, assert_array_equal
from samples import low_rank
from scipy.cluster.hierarchy import is_valid_linkage, ward
from sklearn.cluster import AgglomerativeClustering, KMeans
from sklearn.metrics import adjusted_rand_score
from sklearn.neighbors import NearestCentroid

from pcagui.core.ward import ward_tree
from pcagui.data.row_set import Rows
from pcagui.results.groups import clusters
from pcagui.study.cut import Cut
from pcagui.study.recipe import Recipe
from pcagui.text.notes import InputError

X = low_rank(90, 6, 3, 0.5)
BLOBS = X + 30 * np.eye(6)[np.arange(90) % 3]


@pytest.mark.parametrize("shape", [(2, 1), (3, 2), (200, 1), (300, 8), (40, 100)])
def test_the_tree_is_scipys(shape):
    points = np.random.default_rng(0).normal(size=shape)
    assert_allclose(ward_tree(points), ward(points))


@pytest.mark.parametrize("points", [np.repeat(X[:9], 5, axis=0), np.eye(30)])
def test_equal_rows_and_equal_distances_give_the_same_heights(points):
    tree = ward_tree(points)
    assert is_valid_linkage(tree)
    assert_allclose(tree[:, 2], ward(points)[:, 2])


@pytest.mark.parametrize("whiten", [False, True])
def test_ward_clusters_the_kept_scores_and_the_rest_go_to_the_nearest_centre(whiten):
    cut = Cut(2, whiten=whiten, clusters="ward:5")
    found = values_of(labelled_study(X, Recipe(excluded=Rows.of(range(10))), cut), "scores")
    scores, numbers = found[:, :2], found[:, 2].astype(int)
    expected = AgglomerativeClustering(5).fit_predict(scores[10:])
    assert adjusted_rand_score(numbers[10:], expected) == 1
    assert np.all(np.diff(np.bincount(numbers[10:])[1:]) <= 0)
    nearest = NearestCentroid().fit(scores[10:], numbers[10:]).predict(scores[:10])
    assert_array_equal(numbers[:10], nearest)


def test_k_means_is_as_tight_as_scikit_learns():
    found = values_of(labelled_study(X, cut=Cut(3, clusters="kmeans:4")), "scores")
    parts = (found[found[:, 3] == number, :3] for number in range(1, 5))
    scatter = sum(len(part) * part.var(axis=0).sum() for part in parts)
    assert scatter <= 1.002 * KMeans(4, n_init=20, random_state=0).fit(found[:, :3]).inertia_


@pytest.mark.parametrize("method", ["ward", "kmeans"])
@pytest.mark.parametrize("limit", [30, 1000])
def test_a_tie_goes_to_the_earlier_row_and_a_sample_is_owned_up_to(method, limit, monkeypatch):
    monkeypatch.setattr(clusters, "MOST_ROWS", limit)
    study = labelled_study(BLOBS, cut=Cut(3, clusters=f"{method}:3"))
    assert_array_equal(values_of(study, "scores")[:, 3], np.arange(90) % 3 + 1)
    is_sampled = (method, limit) == ("ward", 30)
    assert ("sample of 30" in str(table_of(study, "clusters").remark)) == is_sampled


def test_each_cluster_is_described_and_never_tested():
    study = labelled_study(BLOBS, cut=Cut(3, clusters="ward:3"), dose=X[:, 0])
    table = table_of(study, "clusters")
    column = BLOBS[:, table.keys[1][1].codes[0]]
    mean = column[::3].mean()
    v = (mean - column.mean()) / np.sqrt(column.var() / 30 * 60 / 89)
    assert_allclose(table.values(slice(1))[0], [v, mean, column.mean(), 30])
    assert table_of(study, "associations").keys[1][1].levels == ["dose"]


@pytest.mark.parametrize(
    ("asked", "words"),
    [("ward:1", "from 2 to"), ("3", "given as"), ("ward:5", "Only 4"), ("kmeans:5", "Only 4")],
)
def test_impossible_clusters_get_a_sentence(asked, words):
    with pytest.raises(InputError, match=words):
        table_of(labelled_study(np.tile(X[:4], (3, 1)), cut=Cut(2, clusters=asked)), "scores")

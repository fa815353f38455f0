"""Each step done by hand leaves scikit-learn's numbers in its tables."""

import numpy as np
import pytest
from sklearn.decomposition import PCA
from walking import Walk, assert_shown_as

from pcagui.charts.marks.chart import FixedText, Points


def begin(step):
    walk = Walk("step-by-step")
    values = walk.scene.given["X"]
    return walk.at(step), values, PCA().fit(values)


def texts(walk):
    return [str(m.text) for m in walk.plots[1].chart.marks if isinstance(m, FixedText)]


def assert_table_ends_with(walk, values):
    assert_shown_as(values, " ".join(texts(walk)[-values.size :]), walk.step)


def marked(walk):
    """Where the rows a, b and c are drawn."""
    dots = [mark for mark in walk.plots[0].chart.marks if isinstance(mark, Points)]
    return np.array([[m.x[0], m.y[0]] for m in dots if isinstance(m.markers[0].ink, int)])


def printed_rows():
    walk, values, _ = begin("centre")
    return [np.flatnonzero((values == place).all(axis=1))[0] for place in marked(walk)]


def test_the_table_is_called_centred_only_when_it_is():
    walk, values, pca = begin("centre")
    assert "Xc, centred" not in texts(walk.drag([2, 2]))
    assert_table_ends_with(walk, marked(walk))
    assert walk.drag([0.1, -0.1]).scene.done
    assert "Xc, centred" in texts(walk)
    assert_table_ends_with(walk, (values - pca.mean_)[printed_rows()])


def test_c_shows_only_when_every_row_is_added():
    walk, _, pca = begin("covariance")
    assert texts(walk.drag([0, 0]))[-4:] == ["?"] * 4
    assert walk.drag([4, 0]).scene.done
    assert_table_ends_with(walk, pca.get_covariance())


@pytest.mark.parametrize("first", [0, 1])
def test_the_covariance_vanishes_on_either_component(first):
    walk, _, pca = begin("eigenvectors")
    assert walk.drag(pca.components_[first]).scene.done
    assert_table_ends_with(walk, np.diag(pca.explained_variance_[[first, 1 - first]]))


def test_the_badge_sorts_the_columns():
    walk, _, pca = begin("sort")
    assert_table_ends_with(walk, pca.components_[::-1].T)
    assert walk.drag(3 * pca.components_[0]).scene.done
    assert_table_ends_with(walk, pca.components_.T)


def test_turning_the_cloud_gives_the_scores():
    walk, values, pca = begin("projection")
    assert_table_ends_with(walk, (values - pca.mean_)[printed_rows()])
    assert not walk.drag([-1, 0]).scene.done
    assert walk.drag([1, 0.02]).scene.done
    assert_table_ends_with(walk, pca.transform(values)[printed_rows()])


def test_the_answer_is_the_row_that_is_rebuilt_worst():
    walk, values, pca = begin("rebuild")
    one, rows = PCA(1).fit(values), values[printed_rows()]
    rebuilt = one.inverse_transform(one.transform(rows))
    errors = np.linalg.norm(rebuilt - rows, axis=1)
    assert walk.drag(pca.mean_).scene.done
    assert_table_ends_with(walk, np.column_stack([rebuilt, errors]))
    assert walk.scene.answer == np.argmax(errors)

"""The lesson on reading scores, loadings and a biplot, worked as its tasks say."""

import numpy as np
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale
from walking import Walk

from pcagui.charts.marks.chart import Arrows


def test_both_ends_of_pc1_must_be_visited():
    walk = Walk("reading", "scores")
    assert not walk.drag([-3, 0]).scene.done
    assert walk.drag([3, 0]).scene.done
    assert "“body_mass_g”, and lower in “bill_depth_mm”" in str(walk.words.response)
    assert walk.scene.facts["share"] == "88.2%"


def test_each_pulled_column_leaves_its_loadings_as_an_arrow():
    walk = Walk("reading", "loadings")
    for column in range(4):
        assert not walk.scene.done
        walk.drag([2, 0], column, plot=1)
    assert walk.scene.done
    (arrows,) = (mark for mark in walk.plots[0].chart.marks if isinstance(mark, Arrows))
    loadings = PCA(2).fit(scale(walk.scene.given["X"])).components_
    assert_allclose([arrows.x, arrows.y], 3 * loadings, atol=1e-9)


def test_the_row_farthest_along_the_arrow_beats_the_one_by_its_tip():
    walk = Walk("reading", "biplot")
    lesson, given = walk.lesson, walk.scene.given
    places = lesson.plot.scores[lesson.lettered]
    assert "59.6" not in " ".join(map(str, walk.plots[0].chart.texts()))
    for place in places:
        assert not walk.scene.done
        walk.drag(place + 0.1)
    assert walk.scene.done
    assert "B: 59.6" in map(str, walk.plots[0].chart.texts())
    assert walk.scene.answer == np.argmax(given["X"][lesson.lettered, given["j"]])
    to_tip = np.linalg.norm(places - lesson.plot.tips[given["j"]], axis=1)
    assert walk.scene.answer != np.argmin(to_tip)


def test_the_opposite_arrow_has_a_negative_correlation():
    walk = Walk("reading", "angles")
    assert walk.drag([-0.7, 0.7]).scene.done
    assert walk.scene.facts["r"] == "−0.58"  # Of flipper length and bill depth.
    assert str(walk.words.choices[walk.scene.answer]) == "It falls"
    values, species = walk.scene.given["X"], walk.lesson.data.label.text.codes
    pair = values[:, [walk.scene.given["j"], walk.scene.given["k"]]]
    assert all(np.corrcoef(pair[species == each].T)[0, 1] > 0 for each in set(species))
    assert "the opposite" in str(walk.words.response)

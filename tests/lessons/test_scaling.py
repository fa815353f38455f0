"""The lesson on scaling, worked as its tasks say."""

import numpy as np
from chart_texts import example_study
from numpy.testing import assert_allclose
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA
from sklearn.neighbors import NearestCentroid
from sklearn.preprocessing import scale
from walking import Walk

from pcagui.core.basics import silent
from pcagui.lessons.catalogue import start_lesson
from pcagui.text.wording import percent


def weights_shown(walk):
    return walk.plots[1].chart.marks[0].right


def test_only_its_own_rows_are_called_wines():
    for step in "stretch", "dominate":
        assert "wine" in str(Walk("scaling", step).words.text)
        lesson = start_lesson("scaling", example_study("penguins"), silent)
        assert "wine" not in str(Walk("scaling", step, lesson).words.text)
    assert str(Walk("scaling").scene.data.description).endswith("2 of 13 columns")


def test_pc1_swings_towards_the_wider_column():
    walk = Walk("scaling", "stretch")
    assert walk.scene.facts["angle"] == 45
    assert walk.drag([4, 0]).scene.facts["angle"] < 25
    assert not walk.scene.done
    assert walk.drag([1, 0]).scene.facts["angle"] > 65
    assert walk.scene.done


def test_a_larger_unit_hands_pc1_to_another_column():
    walk, values = Walk("scaling", "dominate"), load_wine().data
    assert not walk.drag([2, 0]).scene.done
    assert walk.drag([0, 0]).scene.done
    values[:, -1] /= values[:, -1].std(ddof=1)
    assert_allclose(weights_shown(walk), np.abs(PCA().fit(values).components_[0]), atol=1e-9)
    assert "99.8% and gave “proline” a weight of 1.00" in str(walk.words.response)


def test_standardising_separates_the_cultivars():
    walk = Walk("scaling", "standardise")
    values, classes = load_wine(return_X_y=True)
    assert not walk.drag([1, 0]).scene.done
    assert walk.drag([0, 0]).scene.done
    assert_allclose(weights_shown(walk), np.abs(PCA().fit(scale(values)).components_[0]))
    for table in values, scale(values):
        scores = PCA(2).fit_transform(table)
        share = NearestCentroid().fit(scores, classes).score(scores, classes)
        assert percent(share) in str(walk.words.response)


def test_a_standardised_pc1_ignores_the_unit():
    walk = Walk("scaling", "units")
    before = walk.scene.facts["angle"]
    assert walk.drag([4.5, 0]).scene.done
    assert walk.scene.facts["angle"] == before
    assert str(walk.words.choices[walk.scene.answer]) == "Stay where it is"

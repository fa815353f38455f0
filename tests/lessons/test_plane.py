"""The lesson on the principal plane, worked as its tasks say."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA
from walking import Walk, assert_shown_as


@pytest.fixture
def walk():
    return Walk("plane")


def test_climbing_the_meter_with_the_arrow_keys_finds_the_principal_plane(walk):
    def kept():
        return float(walk.scene.facts["kept"].rstrip("%"))

    for move in 8 * [(12, 0), (0, 12), (-12, 0), (0, -12)]:
        before = -1
        while kept() > before:
            before = kept()
            walk.plots[0].on_turn(*move)
        walk.plots[0].on_turn(*np.negative(move))
    scene = walk.scene
    pca = PCA().fit(scene.given["X"])
    assert scene.done
    assert np.abs(scene.given["screen"] @ pca.components_[2]).max() < 0.2
    assert_shown_as(pca.explained_variance_ratio_[:2].sum(), scene.facts["best"], "best")
    walk.plots[0].on_turn(15, 15)
    assert walk.scene.facts["kept"] != scene.facts["best"]
    assert walk.play().scene.facts["kept"] == scene.facts["best"]


@pytest.mark.parametrize(("move", "way"), [((20, 0), [1, 0]), ((0, 20), [0, -1])])
def test_the_near_side_follows_the_hand(walk, move, way):
    nearest = np.cross(*walk.scene.given["screen"]) * np.linalg.det(walk.lesson.model.components)
    walk.plots[0].on_turn(*move)
    moved = walk.scene.given["screen"] @ nearest
    assert_allclose(moved / np.linalg.norm(moved), way, atol=1e-9)


def test_the_sheet_can_be_turned_edge_on(walk):
    walk, done = walk.at("edge"), []
    for _ in range(20):
        walk.plots[0].on_turn(0, -10)
        done.append(walk.scene.done)
    assert 0 < sum(done) <= 2


def test_the_pressed_cloud_turns_into_the_score_plot(walk):
    walk = walk.at("flatten")
    assert not walk.drag([0, 0.3]).scene.done
    assert walk.drag([0, 0]).scene.done
    layers = [mark for mark in walk.plots[0].chart.marks if hasattr(mark, "markers")]
    scores = PCA().fit_transform(walk.scene.given["X"])
    scores /= np.linalg.norm(scores, axis=1).max()
    for name, expected in zip("xy", scores.T, strict=False):
        drawn = np.concatenate([getattr(layer, name) for layer in layers])
        assert_allclose(np.sort(drawn), np.sort(expected), atol=1e-9)
    assert not walk.use("start_again").scene.done


def test_the_neighbours_are_far_apart(walk):
    walk = walk.at("apart")
    walk.plots[0].on_turn(0, -200)
    values, a, b = walk.scene.given.values()
    scores = PCA(2).fit_transform(values)
    assert np.linalg.norm(values[a] - values[b]) > 4 * np.linalg.norm(scores[a] - scores[b])
    assert walk.scene.done
    assert str(walk.words.choices[walk.scene.answer]) == "Farther than that"

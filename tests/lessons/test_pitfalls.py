"""The lesson on breaking PCA, worked as its tasks say."""

import numpy as np
from scipy.stats import spearmanr
from sklearn.decomposition import PCA, KernelPCA, TruncatedSVD
from sklearn.metrics import roc_auc_score
from walking import Walk


def scores_of(walk):
    return PCA().fit_transform(walk.scene.given["X"])


def test_the_uncentred_line_points_at_the_cloud():
    walk = Walk("pitfalls", "centring")
    assert not walk.drag([4, 2.8]).scene.done
    assert walk.drag([0, 99]).scene.done
    assert walk.scene.given["X"][:, 1].max() < walk.plots[0].chart.y.extent[1]
    assert walk.drag([-2.8, 4]).scene.done
    values = walk.scene.given["X"]
    towards = values.mean(axis=0) / np.linalg.norm(values.mean(axis=0))
    assert abs(TruncatedSVD(1).fit(values).components_[0] @ towards) > 0.99


def test_curling_the_string_scrambles_its_scores():
    walk = Walk("pitfalls", "curve")

    def order():
        return abs(spearmanr(scores_of(walk)[:, 0], np.arange(70)).statistic)

    assert order() > 0.999
    assert walk.drag([1, 3]).scene.done
    assert order() < 0.9
    np.testing.assert_allclose(scores_of(walk)[:, 0], walk.scene.given["X"][:, 0], atol=1e-9)


def test_classes_side_by_side_differ_only_on_pc2():
    walk = Walk("pitfalls", "classes")

    def telling():
        return [abs(2 * roc_auc_score(np.arange(140) < 70, t) - 1) for t in scores_of(walk).T]

    assert telling()[0] > 0.95
    assert not walk.drag([0, 0]).scene.done
    assert walk.drag([0, 1.8]).scene.done
    assert telling()[0] < 0.2
    assert telling()[1] == 1


def test_a_round_population_has_no_pc1():
    walk = Walk("pitfalls", "round")
    assert walk.scene.facts["widest"] < 10
    assert walk.drag([0, 2.5]).scene.done
    axes = np.array([PCA(1).fit(each).components_[0] for each in walk.scene.given["samples"]])
    angles = np.degrees(np.arctan2(axes[:, 1], axes[:, 0])) % 180
    assert np.histogram(angles, 4, (0, 180))[0].min() >= 2
    assert str(walk.words.choices[walk.scene.answer]) == "Point every which way"


def test_far_rows_swing_the_ordinary_line_and_not_the_robust_one():
    walk = Walk("pitfalls", "robust")
    assert not walk.scene.given["far"].any()
    scene = walk.drag([1, 5]).scene
    assert scene.done
    assert np.flatnonzero(scene.given["far"]).tolist() == list(range(60, 69))


def test_a_narrow_kernel_parts_the_ring_from_the_core():
    scene = Walk("pitfalls", "kernel").drag([2, 0]).scene
    core, ring = (
        KernelPCA(1, kernel="rbf", gamma=0.25).fit_transform(scene.given["X"]).reshape(2, -1)
    )
    assert scene.done
    assert core.min() > ring.max() or core.max() < ring.min()

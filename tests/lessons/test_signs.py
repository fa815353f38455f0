"""Signs, tried by hand, against scikit-learn."""

import numpy as np
import pytest
from sklearn.decomposition import PCA
from walking import Walk, assert_shown_as

from pcagui.charts.marks.chart import Area, Arrows, Points
from pcagui.lessons.cloud_charts import direction


def begin(step):
    walk = Walk("signs", step)
    return walk, PCA().fit(walk.scene.given["X"])


def marks(plot, kind):
    return [np.column_stack([m.x, m.y]) for m in plot.chart.marks if isinstance(m, kind)]


def test_the_opposite_arrow_is_as_good():
    walk, pca = begin("peaks")
    first = walk.scene.facts["variance"]
    assert not walk.drag(pca.components_[0]).scene.done
    scene = walk.drag(-pca.components_[0]).scene
    assert (scene.done, scene.facts["variance"]) == (True, first)
    assert_shown_as(pca.explained_variance_[0], first, "variance")


def test_starts_are_shaded_as_they_are_tried_by_where_they_end():
    walk, pca = begin("starts")
    assert not marks(walk.plots[0], Area)[1].any()
    for angle in range(120, 480, 40):
        walk.drag(direction(angle)).assert_code_gives_the_screen()
    assert walk.scene.done
    near, far = (fan @ pca.components_[0] for fan in marks(walk.plots[0], Area))
    assert near.min() > -1e-9 and far.max() < 1e-9 and far.min() < -1
    start, end = marks(walk.plots[0], Arrows)
    assert np.linalg.norm(start) == pytest.approx(np.linalg.norm(end))


@pytest.mark.parametrize(
    ("angle", "flipped"), [(134, False), (136, True), (-44, False), (-46, True)]
)
def test_the_rule_flips_pc1_at_the_diagonal(angle, flipped):
    scene = Walk("signs", "rule").drag(direction(angle)).scene
    assert scene.done == flipped
    assert_shown_as(PCA().fit(scene.given["X"]).components_[0], scene.facts["pc1"], "PC1")


def test_a_flip_mirrors_the_scores_and_moves_no_rebuilt_row():
    walk, pca = begin("flip")
    values = walk.scene.given["X"]
    assert walk.drag(-pca.components_[0]).scene.done
    assert marks(walk.plots[1], Points)[0] == pytest.approx(pca.transform(values) * [-1, 1])
    one = PCA(1).fit(values)
    assert marks(walk.plots[0], Points)[1] == pytest.approx(
        one.inverse_transform(one.transform(values))
    )
    assert "stay" in str(walk.words.choices[walk.scene.answer])

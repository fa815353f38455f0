"""The climb, by hand, against numpy and scikit-learn."""

import numpy as np
import pytest
from chart_texts import example_study
from sklearn.decomposition import PCA
from walking import Walk, assert_shown_as

from pcagui.charts.marks.chart import Arrows, Line
from pcagui.core.basics import silent
from pcagui.lessons.catalogue import start_lesson
from pcagui.lessons.cloud_charts import angle_of, direction
from pcagui.lessons.topics.gradient_ascent_climb import STEP

NAME = "gradient-ascent"


@pytest.fixture(scope="module", params=["iris", "cloud", "wine", "digits"])
def study(request):
    return example_study(request.param)


def begin(step, study):
    walk = Walk(NAME, step, start_lesson(NAME, study, silent))
    return walk, PCA().fit(walk.scene.given["X"])


def tips(plot, ink=None):
    arrows = [m for m in plot.chart.marks if isinstance(m, Arrows) and ink in (None, m.ink)]
    return [np.append(arrow.x, arrow.y) for arrow in arrows]


def joined_angles(hill):
    (line,) = (m for m in hill.chart.marks if isinstance(m, Line) and m.ink == STEP)
    return line.x


def test_the_gradient_points_the_steepest_way_and_leads_past_the_goal(study):
    walk, _ = begin("gradient", study)
    table = walk.scene.given["X"]
    for _ in range(8):
        w, tip = tips(walk.plots[0])
        slopes = [np.var(table @ (w + h)) - np.var(table @ (w - h)) for h in 1e-4 * np.eye(2)]
        assert direction(angle_of(tip - w)) == pytest.approx(slopes / np.linalg.norm(slopes))
        walk.drag(tip)
    assert walk.scene.done


def test_a_step_leaves_the_circle_and_shrinks_back_higher_up(study):
    walk, pca = begin("step", study)
    heights = []
    for _ in range(3):
        assert not walk.scene.done
        (tip,) = tips(walk.plots[0], STEP)
        walk.plots[0].handles.move(0, tip)
        assert np.linalg.norm(walk.plots[0].handles.places[0]) > 1.01
        (w,) = walk.play().plots[0].handles.places
        assert w == pytest.approx(tip / np.linalg.norm(tip))
        heights.append(np.var(walk.scene.given["X"] @ w, ddof=1))
        walk.assert_code_gives_the_screen()
    assert walk.scene.done
    assert heights == sorted(heights)
    assert heights[-1] == pytest.approx(pca.explained_variance_[0], rel=0.01)
    assert not walk.use("restart").scene.done


def test_only_a_start_on_pc2_fails_to_climb(study):
    walk, pca = begin("starts", study)
    for angle in angle_of(pca.components_[1]) + np.array([-4, 4, 60, 140, 184]):
        scene = walk.drag(direction(angle)).scene
        assert not scene.done
        assert_shown_as(pca.explained_variance_[0], scene.facts["variance"], "the top")
    scene = walk.drag(-pca.components_[1]).scene
    assert scene.done
    assert_shown_as(pca.explained_variance_[1], scene.facts["variance"], "the bottom")


def test_large_steps_zig_zag_and_past_the_limit_never_settle(study):
    walk, pca = begin("overshoot", study)
    limit = 1 / -np.diff(pca.explained_variance_)[0]
    for place, zig_zags, settles in (0.25, False, True), (0.65, True, True), (0.85, True, False):
        scene = walk.drag([place, 0], plot=2).scene
        before, last = joined_angles(walk.plots[1])[-2:]
        assert (before * last < 0, abs(last) < 0.1) == (zig_zags, settles)
        assert (scene.given["size"] < limit, not scene.done) == (settles, settles)


def test_the_climb_in_many_columns_ends_at_pc1(study):
    walk, pca = begin("columns", study)
    scene = walk.drag([1000, 0]).scene
    assert scene.done
    assert scene.facts["angle"] == "0.0"
    assert scene.data.values.shape == scene.given["X"].shape
    assert float(scene.facts["variance"]) == pytest.approx(pca.explained_variance_[0], rel=1e-4)


def test_the_header_names_the_table_that_is_climbed():
    assert str(Walk(NAME, "columns").scene.data.description).endswith("150 rows, 4 columns")


def test_with_pc1_removed_the_climb_ends_at_pc2(study):
    walk, pca = begin("second", study)
    assert abs(tips(walk.plots[0])[0] @ pca.components_[0]) == pytest.approx(1)
    scene = walk.drag([0, 0]).scene
    assert scene.done
    assert abs(tips(walk.plots[0])[0] @ pca.components_[1]) == pytest.approx(1)
    assert "right angles" in str(walk.words.choices[scene.answer])

"""The best line, done by hand, against scikit-learn."""

from dataclasses import replace

import numpy as np
import pytest
from chart_texts import example_study
from sklearn.decomposition import PCA
from walking import Walk, assert_shown_as

from pcagui.core.basics import silent
from pcagui.lessons.catalogue import start_lesson
from pcagui.lessons.cloud_charts import direction


def begin(step):
    walk = Walk("best-line", step)
    return walk, PCA().fit(walk.scene.given["X"])


def test_the_shadows_spread_most_on_pc1():
    walk, pca = begin("shadows")
    assert not walk.drag(pca.mean_ + pca.components_[1]).scene.done
    scene = walk.drag(pca.mean_ + pca.components_[0]).scene
    assert scene.done
    assert_shown_as(pca.explained_variance_[0], scene.facts["kept"], "kept")
    on_number_line = walk.plots[1].chart.marks[-1].x
    assert on_number_line == pytest.approx(pca.transform(scene.given["X"])[:, 0])
    assert not walk.at("error").scene.done


def test_the_triangle_keeps_its_long_side_and_can_take_another_row():
    walk, pca = begin("triangle")
    before = walk.scene
    after = walk.drag(pca.mean_ + direction(before.given["angle"] + 60)).scene
    assert after.done
    assert after.facts["d2"] == before.facts["d2"]
    assert after.facts["t2"] != before.facts["t2"]
    point = before.given["X"][7]
    assert_shown_as(np.sum((point - pca.mean_) ** 2), walk.drag(point, 1).scene.facts["d2"], "d2")


def test_the_least_error_is_on_pc1_too():
    walk, pca = begin("error")
    errors = [float(walk.drag(pca.mean_ + direction(a)).scene.facts["error"]) for a in range(180)]
    scene = walk.drag(pca.mean_ - pca.components_[0]).scene
    assert scene.done
    assert float(scene.facts["error"]) == min(errors)
    assert_shown_as(pca.explained_variance_[1], scene.facts["error"], "error")
    assert str(walk.words.choices[scene.answer]) == "PC1 itself"


def test_the_score_plot_follows_moved_and_added_rows():
    walk, pca = begin("move")
    rows = len(walk.scene.given["X"])
    walk.drag(pca.mean_ + np.array([4, -1]), 5).plots[0].on_click(
        None, pca.mean_ + np.array([-4, 1])
    )
    values, drawn = walk.scene.given["X"], walk.plots[1].chart.marks[3]
    assert walk.scene.done
    assert len(values) == rows + 1
    assert pytest.approx(np.abs(PCA().fit_transform(values))) == np.abs([drawn.x, drawn.y]).T
    assert not walk.use("start_again").scene.done


def test_an_outlier_inside_the_frame_turns_pc1_all_the_way():
    walk, pca = begin("outlier")
    chart = walk.plots[0].chart
    far = pca.mean_ + 11 * pca.components_[1]
    assert chart.x.extent[0] < far[0] and far[1] < chart.y.extent[1]
    scene = walk.drag(far).scene
    assert (scene.done, scene.facts["turned"]) == (True, 90)
    assert "90°" in str(walk.words.choices[scene.answer])


def test_own_columns_keep_the_axes_of_the_data_view():
    study = example_study("iris")
    pair = tuple(study.dataset.feature_names[index] for index in (2, 0))
    plan = replace(study.plan, view=replace(study.view, columns=pair))
    lesson = start_lesson("best-line", type(study)(plan, study.fit), silent)
    chart = Walk("best-line", lesson=lesson).plots[0].chart
    assert (chart.x.title, chart.y.title) == pair

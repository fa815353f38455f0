"""Eigenvectors, found by hand, against scikit-learn."""

import numpy as np
import pytest
from chart_texts import example_study
from sklearn.decomposition import PCA
from walking import Walk, assert_shown_as

from pcagui.charts.marks.chart import Line, Points
from pcagui.core.basics import silent
from pcagui.lessons.catalogue import start_lesson
from pcagui.lessons.cloud_charts import angle_of, direction


def begin(step):
    walk = Walk("why-eigenvectors", step)
    return walk, PCA().fit(walk.scene.given["X"])


def test_both_lines_must_be_found():
    walk, pca = begin("turns")
    first, second = pca.components_
    assert not walk.drag(first).drag(-first).scene.done
    scene = walk.drag(-second).scene
    assert scene.done
    assert_shown_as(-second * pca.explained_variance_[1], scene.facts["product"], "Cv")


def test_at_the_peak_the_sideways_part_is_gone():
    walk, pca = begin("peak")
    assert not walk.drag(pca.components_[1]).scene.done
    scene = walk.drag(pca.components_[0]).scene
    assert (scene.done, scene.facts["sideways"]) == (True, "0.00")
    assert_shown_as(pca.explained_variance_[0], scene.facts["variance"], "variance")
    assert "gone" in str(walk.words.choices[scene.answer])


def test_the_tangent_has_the_slope_of_the_variance():
    walk, pca = begin("slope")
    values = walk.drag([80, 0], plot=1).scene.given["X"]
    before, after = np.var(values @ direction(np.array([79.99, 80.01])).T, axis=0, ddof=1)
    tangent = next(m for m in walk.plots[1].chart.marks if isinstance(m, Line) and len(m.x) == 2)
    assert np.diff(tangent.y) / np.diff(tangent.x) == pytest.approx((after - before) / 0.02)
    assert walk.drag([angle_of(pca.components_[1]), 0], plot=1).scene.done


def cloud(plot):
    points = next(mark for mark in plot.chart.marks if isinstance(mark, Points))
    return np.column_stack([points.x, points.y])


def test_the_scores_covary_by_the_sideways_part():
    walk, pca = begin("uncorrelated")
    assert_shown_as(np.cov(cloud(walk.plots[1]).T)[0, 1], walk.scene.facts["sideways"], "s")
    assert walk.drag(pca.components_[0]).scene.done
    assert np.cov(cloud(walk.plots[1]).T) == pytest.approx(np.diag(pca.explained_variance_))


def test_both_tips_on_the_circle_whiten_the_scores():
    walk, _ = begin("whiten")
    assert not walk.drag([1.05, 0.3]).scene.done
    assert walk.drag([0.2, 0.95], 1).scene.done
    white = PCA(whiten=True).fit_transform(walk.scene.given["X"])
    assert cloud(walk.plots[0]) == pytest.approx(white)


def test_a_whitened_cloud_has_no_best_direction():
    walk, _ = begin("round")
    assert {walk.drag(direction(a)).scene.facts["variance"] for a in (20, 70, 120)} == {"1.00"}
    assert walk.scene.done
    assert str(walk.words.choices[walk.scene.answer]) == "Every direction"


def test_any_units_leave_v_and_cv_of_like_length():
    lesson = start_lesson("why-eigenvectors", example_study("spectra"), silent)
    assert 1.5 < float(Walk("why-eigenvectors", lesson=lesson).scene.facts["large"]) < 2.7

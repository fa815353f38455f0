"""The three lines, done by hand, against scipy and scikit-learn."""

import numpy as np
import pytest
from samples import dataset_of
from scipy.stats import linregress
from sklearn.decomposition import PCA
from walking import Walk, assert_shown_as

from pcagui.core.basics import silent
from pcagui.lessons.catalogue import start_lesson
from pcagui.study.fit import run_fit
from pcagui.study.plan import Plan
from pcagui.study.study import Study


def slopes(points):
    x, y = points.T
    across, up = PCA().fit(points).components_[0]
    return {
        "y_on_x": linregress(x, y).slope,
        "x_on_y": 1 / linregress(y, x).slope,
        "pc1": up / across,
    }


def assert_angles_shown(scene):
    for name, slope in slopes(scene.given["X"]).items():
        assert_shown_as(np.degrees(np.arctan(slope)), scene.facts[name], name)


@pytest.mark.parametrize("step", ["y_on_x", "x_on_y", "pc1"])
@pytest.mark.parametrize("tilt", [1, -1])
def test_each_step_is_done_on_its_own_line_and_on_no_other(step, tilt):
    points = Walk("regression").scene.given["X"] * [1, tilt]
    plan = Plan(dataset_of(points))
    study = Study.of(plan, run_fit(plan.dataset, plan.recipe, (1.0,)))
    walk, errors = Walk("regression", step, start_lesson("regression", study, silent)), {}
    for name, slope in slopes(points).items():
        scene = walk.drag(points.mean(axis=0) + np.array([1, slope])).scene
        assert scene.done == (name == step)
        errors[name] = float(scene.facts["error"])
        walk.assert_code_gives_the_screen()
    assert min(errors, key=errors.get) == step
    assert_angles_shown(walk.scene)


def test_x_from_y_is_the_steeper():
    walk = Walk("regression", "x_on_y")
    found = slopes(walk.scene.given["X"])
    assert found["y_on_x"] < found["pc1"] < found["x_on_y"]
    assert "steeper" in str(walk.words.choices[walk.scene.answer])


def test_a_rounder_cloud_parts_the_regressions_and_leaves_pc1():
    walk = Walk("regression", "thicken")
    thin, round_cloud = slopes(walk.scene.given["X"]), walk.drag([0, 9]).scene
    thick = slopes(round_cloud.given["X"])
    assert round_cloud.done
    assert thick["pc1"] == pytest.approx(thin["pc1"])
    assert thick["y_on_x"] < thin["y_on_x"] < thin["x_on_y"] < thick["x_on_y"]
    assert_angles_shown(round_cloud)


def test_only_y_from_x_stays_on_the_law():
    walk = Walk("regression", "noise").drag([-3, 2])
    found = slopes(walk.scene.given["X"])
    assert walk.scene.done
    assert found["y_on_x"] == pytest.approx(0.5)
    assert min(found["pc1"], found["x_on_y"]) > 1
    assert str(walk.words.choices[walk.scene.answer]) == "The line for y from x"

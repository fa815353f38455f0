"""The SVD, taken apart by hand, against numpy and scikit-learn."""

import numpy as np
import pytest
from chart_texts import example_study
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA
from walking import Walk, assert_shown_as

from pcagui.charts.marks.chart import Arrows, FixedText, Points
from pcagui.core.basics import silent
from pcagui.lessons.catalogue import start_lesson
from pcagui.lessons.runnable import runnable

NAME = "eigen-and-svd"


@pytest.fixture(scope="module", params=["iris", "penguins", "wine", "digits"])
def study(request):
    return example_study(request.param)


def begin(step, study):
    return Walk(NAME, step, start_lesson(NAME, study, silent))


def run(walk):
    names = {}
    exec(runnable(walk.words.code, walk.scene.given), names)
    return names


def places(plot, kind):
    return [np.column_stack([m.x, m.y]) for m in plot.chart.marks if isinstance(m, kind)]


def printed(plot):
    texts = [m for m in plot.chart.marks if isinstance(m, FixedText)]
    return " ".join(str(m.text) for m in texts if str(m.text)[-1].isdigit())


def test_the_three_moves_carry_each_arrow_to_its_row(study):
    walk = begin("build", study)
    code = run(walk)
    u, sigma, vt, table = code["U"], code["sigma"], code["Vt"], code["X"]
    assert np.linalg.det(vt) == pytest.approx(1)
    for moves, expected in enumerate([u, u * sigma, table], 1):
        assert not walk.scene.done
        walk.drag([moves / 3, 0], plot=2)
        assert np.vstack(places(walk.plots[0], Arrows)) == pytest.approx(expected)
    assert walk.scene.done
    numbers = np.concatenate([table, u, np.diag(sigma), vt])
    assert_shown_as(numbers, printed(walk.plots[1]), "the matrices")


def test_small_drags_of_the_cube_add_up():
    walk = Walk(NAME, "build")
    for _ in range(400):
        walk.plots[0].on_turn(1, 0)
    assert walk.scene.done


def test_the_level_cloud_is_the_scores_and_unstretched_it_is_u(study):
    walk = begin("turn", study)
    table = walk.scene.given["X"]
    assert walk.drag([1, 0]).scene.done
    scores = run(walk)["turned"]
    assert np.abs(scores) == pytest.approx(np.abs(PCA().fit_transform(table)))
    assert_shown_as(scores, printed(walk.plots[1]), "scores")
    walk = walk.at("stretch")
    assert_shown_as(scores, printed(walk.plots[1]), "scores")
    assert not walk.drag([1, 0]).scene.done
    assert walk.drag([0, 1], handle=1).scene.done
    assert_shown_as(run(walk)["U"], printed(walk.plots[1]), "U")


def test_a_sample_is_nearest_to_its_own_mean(study):
    walk = begin("centre", study)
    for _ in range(10):
        given = walk.use("another").scene.given
        assert not walk.scene.done
        assert walk.drag([given["sample"].mean(), 0]).scene.done
        assert_shown_as(2 * given["sample"].var(ddof=1), walk.scene.facts["squares"], "squares")
        assert run(walk)["own"] <= run(walk)["true"]


def test_only_n_minus_1_guesses_right(study):
    walk = begin("divisor", study)
    truth = walk.scene.given["population"].var()
    sizes, guesses = places(walk.plots[0], Points)[0].T
    assert guesses == pytest.approx(truth * (sizes - 1) / sizes, rel=0.04)
    assert not walk.drag([2, 1.3 * truth]).scene.done
    assert walk.drag([2, truth]).scene.done
    assert places(walk.plots[0], Points)[0][:, 1] == pytest.approx(truth, rel=0.04)


def test_each_row_of_vt_lands_on_the_same_numbers(study):
    walk = begin("match", study)
    code, pca = run(walk), PCA().fit(walk.scene.given["X"])
    assert code["Vt"] == pytest.approx(pca.components_)
    assert pytest.approx(pca.components_) == code["V"].T

    def column_of_v(pc):
        texts = [m for m in walk.plots[0].chart.marks if isinstance(m, FixedText)]
        return [str(m.text) for m in texts if abs(m.x - 6.4 - pc) < 0.1 and m.y < 0.5]

    for pc, (x, y) in enumerate(walk.plots[0].handles.places):
        assert not walk.scene.done
        assert column_of_v(pc) == 5 * ["?"]
        walk.drag([x + 0.7, y], handle=pc)
        *numbers, verdict = column_of_v(pc)
        assert_shown_as([*pca.components_[pc], pca.explained_variance_[pc]], " ".join(numbers), pc)
        assert verdict == "✓ Same"
    assert walk.scene.done
    assert not walk.use("start_again").scene.done


def test_the_column_is_another_line_and_the_picture_shows_its_variance(study):
    walk = begin("mistake", study)
    assert str(walk.plots[1].chart.title).endswith(walk.scene.facts["right"])
    scene = walk.drag([0, -4]).scene
    assert scene.done
    assert str(walk.plots[1].chart.title).endswith(scene.facts["wrong"])
    assert "another line" in str(walk.words.choices[scene.answer])
    walk.assert_code_gives_the_screen()


def test_the_last_steps_run_on_the_whole_of_iris():
    scene, pca = Walk(NAME, "match").scene, PCA().fit(load_iris().data)
    assert str(scene.data.description).endswith("150 rows, 4 columns")
    assert_shown_as(pca.singular_values_[0], scene.facts["largest"], "σ")

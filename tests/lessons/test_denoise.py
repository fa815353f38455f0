"""Removing noise, tried by hand, against scikit-learn."""

import numpy as np
import pytest
from chart_texts import example_study
from sklearn.decomposition import PCA
from walking import Walk, assert_shown_as

from pcagui.charts.marks.chart import Bars, Line
from pcagui.core.basics import silent
from pcagui.core.scaling import Scale
from pcagui.lessons.catalogue import start_lesson
from pcagui.lessons.topics.denoise_trials import worth_keeping
from pcagui.study.recipe import Recipe


def noisy(walk):
    clean, deviation = walk.scene.given["X"], walk.scene.given["s"]
    return clean + deviation * np.random.default_rng(0).standard_normal(clean.shape)


def errors(walk):
    """Against the clean rows, with 0, 1, … components."""
    pca = PCA().fit(noisy(walk))
    scores = pca.transform(noisy(walk))
    rebuilt = (pca.mean_ + scores[:, :k] @ pca.components_[:k] for k in range(65))
    return np.array([np.mean((rows - walk.scene.given["X"]) ** 2) for rows in rebuilt])


def test_the_small_eigenvalues_rise_with_the_floor():
    walk = Walk("denoise", "floor")
    for variance, is_done in (1, False), (14, True), (70, True):
        assert walk.drag([0, np.log10(variance)]).scene.done == is_done
        bars = 10 ** next(m.top for m in walk.plots[0].chart.marks if isinstance(m, Bars))
        assert bars == pytest.approx(PCA().fit(noisy(walk)).explained_variance_)
        assert bars[-10:] == pytest.approx(walk.scene.given["s"] ** 2, rel=0.3)


def test_a_cut_at_the_dashed_line_halves_the_error_and_is_nearly_the_best():
    walk = Walk("denoise", "cut")
    count, curve = walk.scene.given["k"], errors(walk)
    assert not any(walk.drag([count + off, 0]).scene.done for off in (-0.5, 2.5))
    assert walk.drag([count + 0.5, 0]).scene.done
    assert curve[count] < min(curve[-1] / 2, 1.01 * curve.min())


def test_the_limit_runs_from_twice_the_floor_to_the_published_one_for_a_square_table():
    assert worth_keeping(10**7, 3) == pytest.approx(2, rel=1e-3)
    assert worth_keeping(10**4, 10**4) == pytest.approx((4 / np.sqrt(3)) ** 2, rel=1e-3)


def test_the_bottom_counts_once_the_curve_is_seen_to_rise_again():
    walk = Walk("denoise", "bottom")
    curve = errors(walk)
    assert not walk.drag([curve.argmin(), 0]).scene.done
    assert walk.drag([64, 0]).drag([curve.argmin(), 0]).scene.done
    lost, let_in, total = (m.y for m in walk.plots[0].chart.marks if isinstance(m, Line))
    assert total == pytest.approx(curve)
    assert np.all(np.diff(lost) <= 0) and np.all(np.diff(let_in) >= 0)


def test_louder_noise_leaves_fewer_components_worth_keeping():
    walk = Walk("denoise", "louder")
    quiet = errors(walk).argmin()
    assert walk.drag([0, 9]).scene.done
    loud, facts = errors(walk).argmin(), walk.scene.facts
    assert_shown_as([quiet, loud], (facts["when_quiet"], facts["when_loud"]), "best counts")
    assert loud < quiet and "Fewer" in str(walk.words.choices[walk.scene.answer])


@pytest.mark.parametrize("scale", Scale)
def test_spectra_are_drawn_as_spectra_however_they_are_scaled(scale):
    study = example_study("spectra", Recipe(scale))
    walk = Walk("denoise", "floor", start_lesson("denoise", study, silent))
    chart = walk.plots[1].chart
    assert str(chart.x.title) == "Wavelength (nm)"
    assert chart.marks[-1].y == pytest.approx(study.fit.values[0])


@pytest.mark.parametrize("example", ["spectra", "wine"])
def test_the_code_gives_the_screen_on_other_tables(example):
    lesson = start_lesson("denoise", example_study(example), silent)
    for step in lesson.steps:
        Walk("denoise", step, lesson).assert_code_gives_the_screen()

"""How many components, tried by hand, against scikit-learn."""

import numpy as np
import pytest
from chart_texts import example_study
from sklearn.decomposition import PCA
from walking import Walk, assert_shown_as

from pcagui.charts.marks.chart import Bars, Image
from pcagui.core.basics import silent
from pcagui.lessons.catalogue import start_lesson


def begin(step):
    walk = Walk("how-many", step)
    return walk, walk.scene.given["X"]


def marks(plot, kind):
    return [mark for mark in plot.chart.marks if isinstance(mark, kind)]


def test_the_knobs_at_the_scores_build_the_rebuilt_digit():
    walk, values = begin("build")
    pca, row = PCA(3).fit(values), walk.scene.given["row"]
    scores = pca.transform(values)[row]
    assert marks(walk.plots[1], Image)[0].pixels.ravel() == pytest.approx(pca.mean_)
    for index, (x, y) in enumerate(walk.plots[0].handles.places):
        assert not walk.scene.done
        per_unit = walk.drag([x + 1, y], index).scene.given["t"][index]
        walk.drag([x + scores[index] / per_unit, y], index)
    built, target = (image.pixels.ravel() for image in marks(walk.plots[1], Image))
    assert walk.scene.done
    assert built == pytest.approx(pca.inverse_transform([scores])[0])
    assert target == pytest.approx(values[row])
    assert not walk.use("another").scene.done
    assert walk.scene.given["row"] != row


def test_only_the_fewest_that_reach_95_percent_will_do():
    walk, values = begin("share")
    needed = PCA(0.95).fit(values).n_components_
    assert [count for count in range(41) if walk.drag([count, 0]).scene.done] == [needed]
    assert "94.99%" in str(walk.drag([needed - 1, 0]).plots[0].chart.title)


def test_the_elbow_is_the_bar_furthest_from_the_straight_band():
    walk, values = begin("elbow")
    tops = PCA(30).fit(values).explained_variance_
    across = np.array([tops[-1] - tops[0], -29])
    elbow = 1 + np.argmax(np.column_stack([np.arange(30), tops]) @ across)
    assert not any(walk.drag([count, 0]).scene.done for count in (3, 20))
    assert walk.drag([elbow, 0]).scene.done
    assert walk.scene.facts["elbow"] == elbow


def test_shuffling_evens_the_eigenvalues_and_keeps_their_total():
    walk, values = begin("shuffle")
    before = marks(walk.plots[0], Bars)[0].top
    assert before == pytest.approx(PCA(30).fit(values).explained_variance_)
    assert walk.drag([1, 0], plot=2).scene.done
    assert np.ptp(marks(walk.plots[0], Bars)[0].top) < np.ptp(before) / 4
    assert_shown_as(values.var(axis=0, ddof=1).sum(), walk.scene.facts["total"], "total")
    assert "alike" in str(walk.words.choices[walk.scene.answer])


def test_parallel_analysis_keeps_what_beats_other_shuffles_too():
    walk, values = begin("chance")
    rng = np.random.default_rng(1)
    trials = [PCA().fit(rng.permuted(values, axis=0)).explained_variance_ for _ in range(40)]
    above = np.argmin(PCA().fit(values).explained_variance_ > np.percentile(trials, 95, axis=0))
    assert not walk.drag([above - 0.5, 0]).scene.done
    assert walk.drag([above + 0.5, 0]).scene.done
    assert f"PC{above + 1}:" in str(walk.plots[0].chart.title)
    assert not walk.drag([above + 1.5, 0]).scene.done
    assert "Fewer" in str(walk.words.choices[walk.scene.answer])


@pytest.mark.parametrize("example", ["spectra", "wine"])
def test_the_code_gives_the_screen_on_other_tables(example):
    lesson = start_lesson("how-many", example_study(example), silent)
    for step in lesson.steps:
        Walk("how-many", step, lesson).assert_code_gives_the_screen()

"""The other methods, the control chart and the intervals, in the window."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_iris
from sklearn.decomposition import KernelPCA

from pcagui.results import certainty
from pcagui.results.methods_paragraph import methods_paragraph
from pcagui.study.view import Measure


@pytest.mark.parametrize("method", ["robust", "kernel"])
def test_every_tab_shows_a_chart_or_a_sentence_and_a_note_leads_back(iris, method):
    iris.press("more").pick("method", method)
    for index in range(iris.window.tabs.count()):
        iris.window.tabs.setCurrentIndex(index)
        assert iris.wait().problem is None
        assert "Working it out" not in iris.wait().texts()
    assert ("no loadings" in iris.tab("variables").texts(iris["variables_tab"])) == (
        method == "kernel"
    )
    assert iris.press("remedy_method").study.plan.recipe.method == "pca"


@pytest.mark.parametrize("measure", [Measure.COS2, Measure.T2, Measure.Q])
def test_a_colour_that_needs_loadings_gives_way_to_kernel_pca(iris, measure):
    iris.pick("colour", measure).press("more").pick("method", "kernel")
    assert (iris.problem, iris.picked("colour")) == (None, "species")
    assert len(iris["scores_view"].chart.targets.x) == 150
    assert measure not in iris["colour"].values
    assert iris.command("undo").picked("colour") is measure


def test_the_slider_sets_gamma(iris):
    assert not iris["gamma"].isVisible()
    usual = iris.press("more").pick("method", "kernel").study.fit.model.gamma
    gamma = iris.slide("gamma", 10).wait().study.fit.model.gamma
    assert gamma == pytest.approx(10 * usual, rel=0.01)
    oracle = KernelPCA(1, kernel="rbf", gamma=gamma).fit_transform(load_iris().data)[:, 0]
    assert_allclose(np.abs(iris["scores_view"].chart.targets.x), np.abs(oracle), atol=1e-8)


def test_a_click_in_the_control_chart_gives_that_row_s_contributions(iris):
    view = iris.tab("outliers").press("control_page").control("control_view")
    targets = view.chart.targets
    highest = int(np.argmax(targets.y[:150]))
    iris.click(view, targets.x[highest], targets.y[highest])
    assert str(iris.wait()["t2_contributions_view"].chart.title).startswith(f"Row {highest + 1}:")
    assert iris["verdict"].text().startswith(f"Row {highest + 1} is past ")
    assert f"of Row {highest + 1}." in iris.press("parts_table_page").texts()


def test_the_intervals_are_computed_on_demand_and_then_are_in_the_methods(iris, monkeypatch):
    monkeypatch.setattr(certainty, "DRAWS", 100)
    assert "bootstrap" not in str(methods_paragraph(iris.tab("retention").study))
    assert iris.press("certainty_page").control("variance-intervals_view").chart.marks
    assert "bootstrap" in str(methods_paragraph(iris.study))
    assert "bootstrap" not in str(methods_paragraph(iris.command("undo").study))


def test_the_control_chart_has_its_confidence_and_the_largest_part_comes_first(iris):
    iris.tab("outliers").press("control_page").pick("confidence", 0.99)
    assert "99% limits" in map(str, (key.text for key in iris["control_view"].chart.legend))
    cells = iris.press("parts_table_page").wait()["outliers_cells"].model()
    percents = [float(cells.index(row, 4).data()) for row in range(4)]
    assert percents == sorted(percents, reverse=True)
    assert sum(percents) == pytest.approx(100, abs=0.01)

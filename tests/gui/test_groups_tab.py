import numpy as np

from pcagui.charts.marks.chart import Threshold
from pcagui.charts.parts.colouring import colouring
from pcagui.core.scaling import Scale
from pcagui.study.view import Measure


def test_a_click_anywhere_in_a_cell_shows_its_boxes_and_puts_it_in_the_line(iris):
    iris.tab("groups")
    assert not iris.study.view.asked_for
    iris.click(iris["associations_view"], 1.2, 0.2)
    assert str(iris.wait()["association_view"].chart.title) == "PC2 against species"
    assert "PC1 follows species (R² = 0.93)." in iris.tab("overview").wait().texts()


def test_dragging_the_cut_makes_a_label_that_follows_the_fit(iris):
    view = iris.tab("groups").press("clusters_page")["dendrogram_view"]
    assert iris.study.plan.cut.clusters is None
    assert iris["clusters_cells"].model().rowCount() > 0
    [cut] = (mark for mark in view.chart.marks if isinstance(mark, Threshold))
    iris.drag(view, (40, cut.y), (40, 15), (40, 10), (40, 9))
    assert iris.wait().study.plan.cut.clusters == "ward:3"
    assert iris.picked("colour") is Measure.CLUSTER
    before = colouring(iris.study)
    assert [key.text for key in before.legend] == ["1", "2", "3"]
    iris.pick("scale", Scale.UNIT)
    assert not np.array_equal(colouring(iris.study).codes, before.codes)
    assert iris.command("undo").command("undo").study.plan.cut.clusters is None


def test_k_means_has_no_tree_and_clusters_give_the_colours_back(iris):
    iris.tab("groups").press("clusters_page").pick("cluster_method", "kmeans").wait()
    assert "K-means makes no tree" in iris.texts()
    assert iris.type_in(iris["cluster_count"], "4").study.plan.cut.clusters == "kmeans:4"
    iris.press("use_clusters")
    assert (iris.study.plan.cut.clusters, iris.study.view.colour_by) == (None, None)
    assert Measure.CLUSTER not in iris["colour"].values


def test_a_column_to_predict_leaves_the_analysis_and_a_click_keeps_a_count(iris):
    name = iris.study.fit.names[-1]
    iris.tab("groups").press("regression_page").pick("regressed", name).wait()
    assert name not in iris.study.fit.names
    iris.click(iris["regression_view"], 3, 0.3)
    assert "On 3 components" in str(iris.wait()["predictions_view"].chart.caption)

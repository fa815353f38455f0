"""A panel is drawn again only when something that it read has changed."""

import gc
import weakref
from collections import Counter

import pytest

from pcagui.data.row_set import Rows
from pcagui.gui.canvas.chart_view import ChartView
from pcagui.gui.tabs.table_tab import TablePanel
from pcagui.study.view import Ellipses


@pytest.fixture
def redrawn(monkeypatch):
    """Makes a change, and counts the charts that each plot is then given."""
    counts, show_chart = Counter(), ChartView.show_chart

    def counting(view, *arguments):
        counts[view.objectName().removesuffix("_view")] += 1
        show_chart(view, *arguments)

    def count(app, change):
        counts.clear()
        change(app.window.workspace)
        app.wait()
        return dict(counts)

    monkeypatch.setattr(ChartView, "show_chart", counting)
    return count


def keep(amount):
    return lambda workspace: workspace.keep(amount)


def flip(workspace):
    workspace.change_cut(flips=frozenset({0}))


def select(workspace):
    workspace.select(Rows.of([1, 2]))


def view(**changes):
    return lambda workspace: workspace.change_view(**changes)


@pytest.mark.parametrize(
    ("tab", "change", "plots"),
    [
        ("overview", keep(0.96), "scree"),
        ("overview", keep(3), "data scree row"),
        ("overview", keep(1), "data scores scree row"),
        ("overview", flip, "data scores"),
        ("overview", select, "data scores"),
        ("overview", view(ellipses=Ellipses.DATA), "scores"),
        ("overview", view(confidence=0.99), ""),
        ("overview", lambda workspace: workspace.set_hover(7), "data row"),
        ("variables", keep(3), ""),
        ("variables", flip, "biplot circle loadings"),
        ("variables", view(supplementary=False), "circle"),
        ("pairs", keep(1), "3d"),
        ("pairs", view(turn=(10.0, 10.0)), "3d"),
        ("outliers", keep(0.96), ""),
        ("outliers", flip, ""),
        ("outliers", select, "outliers"),
        ("outliers", keep(1), "outliers t2_contributions q_contributions"),
        ("outliers", view(confidence=0.99), "outliers t2_contributions q_contributions"),
        ("retention", flip, ""),
        ("retention", keep(3), "rules validation accuracy time"),
    ],
)
def test_a_change_redraws_the_plots_that_show_it(iris, redrawn, tab, change, plots):
    assert redrawn(iris.tab(tab), change) == dict.fromkeys(plots.split(), 1)


def test_a_drag_within_one_count_moves_only_the_line(iris, redrawn):
    def drag(workspace):
        iris.drag(iris["scree_view"], (2.5, 70), (2.5, 60), (2.5, 50))

    iris.window.workspace.keep(0.7)
    assert redrawn(iris.wait(), drag) == {"scree": 2}


def test_points_that_a_change_leaves_alone_keep_their_clouds(iris):
    before = set(iris["data_view"].layer.clouds.values())
    assert before == set(iris.press("flip_sign")["data_view"].layer.clouds.values()) != set()


def test_a_table_is_made_again_only_for_what_it_read(iris, monkeypatch):
    panel = iris.tab("table").window.findChild(TablePanel)
    iris.pick("table_choice", "scores")
    fills = []
    monkeypatch.setattr(panel.grid, "fill", lambda *arguments: fills.append(arguments))
    for change in select, keep(0.96), view(confidence=0.99):
        change(iris.window.workspace)
        iris.wait()
    assert not fills
    iris.press("flip_sign")
    assert fills


def test_a_change_while_a_result_is_worked_out_is_not_lost(iris):
    workspace = iris.tab("outliers").window.workspace
    for count in 1, 3:
        workspace.keep(count)
    assert "3 components" in str(iris.wait().wait()["outliers_view"].chart.x.title)


def test_a_hidden_tab_lets_go_of_the_table_before(iris):
    numbers = weakref.ref(iris.study.dataset.numbers)
    for tab in "variables", "pairs", "outliers", "table", "overview":
        iris.tab(tab)
    iris.open_example("wine")
    gc.collect()
    assert numbers() is None
    assert iris.tab("table")["cells"].model().rowCount() == 178

"""Selecting, excluding and the later tabs, with real events."""

from itertools import combinations

import numpy as np
import pandas as pd
from driving import EXACTLY, LEFT, inked, pixels
from numpy.testing import assert_allclose
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog, QPushButton
from samples import low_rank
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA as Oracle

from pcagui.charts.marks.chart import Arrows, Image, Points
from pcagui.charts.marks.palette import LIGHT
from pcagui.data.dataset import Role
from pcagui.data.row_set import Rows

IRIS = load_iris().data
SCORES = Oracle(svd_solver="full").fit_transform(IRIS)
SHIFT = Qt.KeyboardModifier.ShiftModifier


def selected(app):
    return app.study.view.selection.indices.tolist()


def box_setosa(app):
    app.drag(app["scores_view"], (-3.4, -1.35), (-3, 0), (-1.8, 1.45))
    return app.wait()


def marks(view, kind):
    return [mark for mark in view.chart.marks if isinstance(mark, kind)]


def test_a_box_selects_in_every_plot_and_in_the_table(iris, tmp_path):
    assert selected(box_setosa(iris)) == list(range(50))
    assert (
        len(inked(iris["data_view"], LIGHT.groups[1]))
        == 0
        < len(inked(iris["data_view"], LIGHT.groups[0]))
    )
    iris.click(iris["scores_view"], *SCORES[131, :2], keys=SHIFT)
    assert "51 rows selected" in iris.texts()
    iris.press("export_selection").answer_file_dialog(tmp_path / "some.csv")
    saved = pd.read_csv(tmp_path / "some.csv")
    assert_allclose(saved["PC1"], SCORES[[*range(50), 131], 0])
    grid = iris.tab("table").control("cells")
    iris.qtbot.mouseClick(
        grid.viewport(), LEFT, pos=grid.visualRect(grid.model().index(4, 1)).center()
    )
    assert selected(iris) == [4]


def test_a_lasso_takes_only_what_it_encloses(iris):
    iris.press("tool_lasso")
    iris.drag(iris["scores_view"], (-1, -1.5), (1.5, -1.5), (4, -1.5), (4, 1.5))
    above_the_slope = SCORES[:, 1] - (-1.5 + 0.6 * (SCORES[:, 0] + 1))
    assert set(np.flatnonzero(above_the_slope < -0.03)) <= set(selected(iris))
    assert not set(np.flatnonzero(above_the_slope > 0.03)) & set(selected(iris))


def test_a_search_selects_and_a_selection_becomes_a_group(iris):
    iris.qtbot.keyClicks(iris.control("find_rows"), "VIRG")
    assert selected(iris.wait()) == list(range(100, 150))
    dialog = iris.press("name_group").window.findChild(QInputDialog)
    dialog.setTextValue("big")
    dialog.accept()
    assert [str(key.text) for key in iris.wait()["scores_view"].chart.legend] == [
        "big",
        "(no group)",
    ]


def test_excluded_rows_are_projected_and_can_be_restored(iris):
    box_setosa(iris).press("exclude")
    oracle = Oracle(2, svd_solver="full").fit(IRIS[50:])
    _, hollow, *_ = marks(iris["scores_view"], Points)
    assert all(marker.hollow for marker in hollow.markers)
    assert_allclose(hollow.x, oracle.transform(IRIS[:50])[:, 0])
    cosines = np.sum(iris.study.analysis.kept.components[:2] * Oracle(2).fit(IRIS).components_, 1)
    assert np.all(cosines > 0.5)
    iris.press("restore_all")
    assert_allclose(marks(iris["scores_view"], Points)[0].y, SCORES[:, 1], atol=1e-12)
    assert not iris.study.plan.cut.flips


def test_new_rows_are_matched_by_name_and_a_missing_column_is_named(iris, tmp_path):
    names = iris.study.dataset.feature_names
    new = pd.DataFrame(IRIS[:5], columns=names).assign(weight=1.5)
    new.iloc[:, ::-1].to_csv(tmp_path / "new.csv", index=False)
    new.iloc[:, 1:].to_csv(tmp_path / "short.csv", index=False)
    iris.command("new_rows").answer_file_dialog(tmp_path / "new.csv")
    assert_allclose(marks(iris["scores_view"], Points)[2].x, SCORES[:5, 0])
    assert "does not use its “weight”" in iris.texts()
    assert "of 5 other rows" in str(iris.tab("outliers")["outliers_view"].chart.caption)
    iris.command("new_rows").answer_file_dialog(tmp_path / "short.csv")
    assert names[0] in iris.problem
    assert len(iris.study.dataset) == 155


def test_a_click_on_the_legend_hides_its_group_from_sight_and_from_selection(iris):
    legend = iris["scores_view"].parent().legend
    iris.qtbot.mouseClick(
        legend.viewport(),
        LEFT,
        pos=legend.visualItemRect(legend.findItems("setosa", EXACTLY)[0]).center(),
    )
    assert len(inked(iris["scores_view"], LIGHT.groups[0])) == 0
    assert selected(box_setosa(iris)) == []


def test_the_biplot_rebuilds_the_data_and_its_labels_do_not_overlap(iris):
    iris.press("points").press("row_names")
    view = iris.tab("variables")["biplot_view"]
    pixels(view)
    [arrows], placed = marks(view, Arrows), view.layer.labels.placed
    zoom = float(str(view.chart.caption).rpartition("× ")[2].partition(". ")[0])
    order = [iris.study.dataset.feature_names.index(each.text) for each in placed[:4]]
    oracle = Oracle(2).fit(IRIS)
    assert_allclose(np.array([arrows.x, arrows.y]) / zoom, oracle.components_[:, order])
    assert len(placed) > 30
    for a, b in combinations(placed, 2):
        assert np.any(np.abs(a.centre - b.centre) >= (a.size + b.size) / 2 - 1e-9)


def test_the_circle_shows_a_column_that_was_not_analysed(app, tmp_path):
    pd.DataFrame(IRIS, columns=list("abcd")).to_csv(tmp_path / "t.csv", index=False)
    app.open(tmp_path / "t.csv").window.workspace.change_roles({"d": Role.IGNORED})
    extra = marks(app.wait().tab("variables")["circle_view"], Arrows)[1]
    expected = np.corrcoef(IRIS[:, 3], Oracle(2).fit_transform(IRIS[:, :3]).T)[0, 1:]
    assert_allclose([*extra.x, *extra.y], expected)


def test_loadings_suit_their_columns(app, tmp_path):
    assert (
        len(marks(app.open_example("digits").tab("variables")["loadings_view"], Image)) == 8 + 1
    )  # A scale.
    app.pick("loadings", None)
    assert str(app["loadings_view"].chart.title) == "Varimax"
    peaks = np.exp(-(((np.arange(200) - np.array([[50], [120]])) / 40) ** 2))
    np.save(tmp_path / "spectra.npy", low_rank(30, 2, 2, 0.1) @ peaks)
    app.open(tmp_path / "spectra.npy")
    assert app.picked("loading_style") == "curves"


def test_a_drag_turns_the_3d_view_as_a_rigid_body(iris):
    view = iris.tab("pairs")["3d_view"]
    assert "scales differ" in str(view.chart.caption)
    before = marks(view, Points)[0]
    iris.drag(view, (0, 0), (0.2, 0), (0.5, 0.1))
    after = marks(view, Points)[0]
    assert np.abs(after.x - before.x).max() > 0.1
    space = np.column_stack([SCORES[:, :3] / np.ptp(SCORES[:, :3], axis=0), np.ones(150)])
    turn = np.linalg.lstsq(space, np.column_stack([after.x, after.y]))[0][:3]
    assert_allclose(turn.T @ turn / np.sum(turn[:, 0] ** 2), np.eye(2), atol=1e-9)


def test_clicking_an_outlier_blames_its_variable(app, tmp_path):
    values = low_rank(100, 8, rank=2, noise=0.05)
    values[17, 5] += 1.5
    np.save(tmp_path / "odd.npy", values)
    view = app.open(tmp_path / "odd.npy").tab("outliers")["outliers_view"]
    targets = view.chart.targets
    app.click(view, targets.x.max(), targets.y[np.argmax(targets.x)])
    app.click(view, targets.x[np.argmax(targets.y)], targets.y.max())
    chart = app["q_contributions_view"].chart
    assert (str(chart.title).split(":")[0], chart.y.ticks[-1][1]) == ("Row 18", "V6")
    app.type_in(app["component_count"], "8")
    assert "Q is zero" in app.texts()
    assert not view.isVisible()


def test_a_rule_is_adopted_in_a_click_and_a_label_is_predicted(app):
    app.open_example("wine").pick("scale", "unit").tab("retention")
    assert "3 components hold more than the mean share" in app.texts()
    assert app.press("adopt_kaiser")["component_count"].value() == 3
    assert str(app["accuracy_view"].chart.legend[0].text).startswith("Without PCA: 9")


def test_a_cancelled_question_can_be_asked_again(app):
    app.open_example("digits").window.tabs.setCurrentWidget(app["retention_tab"])
    app.window.cancel()
    assert "Stopped before" in app.wait().texts()
    app["rules_view"].parent().sentence.findChild(QPushButton).click()
    assert "14 components hold more" in app.wait().texts()


def test_every_tab_has_a_picture_or_a_sentence_for_two_rows_of_one_column(app, tmp_path):
    (tmp_path / "tiny.csv").write_text("mass\n1.5\n2.5\n")
    app.open(tmp_path / "tiny.csv").press("points").pick("ellipses", "data")
    assert "only one" in app.tab("variables").texts()
    assert "three components" in app.tab("pairs").texts()
    assert "needs at least 3 rows" in app.tab("outliers").texts()
    assert "nothing to choose" in app.tab("retention").texts()


def test_signs_follow_the_previous_axes_as_ordinary_flips(app, tmp_path):
    """Without its last row, the other column is the larger, and the sign rule turns PC1 round."""
    line = np.linspace(-1, 1, 20)[:, None] * [1, -1.05]
    np.save(tmp_path / "turn.npy", np.vstack([line + np.tile([[0.01], [-0.01]], (10, 1)), [3, -2]]))
    app.open(tmp_path / "turn.npy").qtbot.keyClicks(app.control("find_rows"), "21")
    before = app.wait()["scores_view"].chart.targets.x
    after = app.press("exclude")["scores_view"].chart.targets.x
    assert np.corrcoef(before, after)[0, 1] > 0.99
    assert app["flip_sign"].isChecked()


def test_one_far_row_gives_the_outlier_plot_a_log_scale(app, tmp_path):
    values = low_rank(300, 6, 2, 0.01)
    values[7, 0] += 1
    np.save(tmp_path / "far.npy", values)
    view = app.open(tmp_path / "far.npy").tab("outliers")["outliers_view"]
    assert "log scale" in str(view.chart.y.title)
    app.hover(view, view.chart.targets.x[7], view.chart.targets.y[7])
    assert f"Q: {10 ** view.chart.targets.y[7]:.5g}" in app.texts(view)


def test_the_legend_hides_excluded_rows_and_the_frame_lets_them_go(iris):
    view = iris["scores_view"]
    iris.window.workspace.select(Rows.of([118]))  # The farthest along PC1.
    wide = iris.press("exclude")["scores_view"].chart.x.extent[1]
    legend = view.parent().legend
    iris.qtbot.mouseClick(
        legend.viewport(),
        LEFT,
        pos=legend.visualItemRect(legend.findItems("Excluded", EXACTLY)[0]).center(),
    )
    assert 118 not in view.chart.targets.positions
    assert view.chart.x.extent[1] < wide


def test_pointing_is_safe_beside_a_plot_that_has_become_a_sentence(iris):
    iris.tab("pairs").open_example("cloud")
    assert "needs three components" in iris.texts()
    view = iris["pairs_view"]
    iris.hover(view, view.chart.targets.x[299], view.chart.targets.y[299])
    assert iris.window.workspace.hover == 299

"""The Prepare list and tab, the choice of rows, and the figures of the columns."""

import numpy as np
import pandas as pd
import pytest
from driving import EXACTLY, LEFT, inked, pixel_of, pixels
from numpy.testing import assert_allclose
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from scipy import signal, stats
from sklearn.datasets import load_iris

from pcagui.charts.marks.chart import Area, Bars, Line
from pcagui.charts.marks.palette import LIGHT
from pcagui.data.dataset import Role
from pcagui.data.row_set import Rows
from pcagui.files.examples import EXAMPLES
from pcagui.study.recipe import Log

IRIS = load_iris().data
SPECTRA = pd.read_csv(EXAMPLES["spectra"].path).filter(like="nm")


def add(app, id):
    menu = app["add_step"].menu()
    menu.aboutToShow.emit()
    next(each for each in menu.findChildren(QAction)[::-1] if each.objectName() == id).trigger()
    return app.wait()


def listed(app):
    return [app["steps"].item(line).text() for line in range(app["steps"].count())]


def click_item(app, view, line, x=90):
    place = QPoint(x, view.visualItemRect(view.item(line)).center().y())
    app.qtbot.mouseClick(view.viewport(), LEFT, pos=place)
    return app.wait()


def is_offered(app):
    return app.window.tabs.isTabVisible(app.window.tabs.indexOf(app["prepare_tab"]))


def test_iris_has_one_quiet_line_and_no_tab(iris):
    assert iris.window.sidebar.prepare.height() < 2 * iris.window.fontMetrics().height()
    assert not is_offered(iris)
    assert is_offered(add(iris, "step_ln"))


def test_the_order_shown_is_the_order_run_and_each_change_can_be_undone(iris):
    shares = IRIS / IRIS.sum(axis=1, keepdims=True)
    roots = np.sqrt(IRIS)
    stages = [
        (lambda: add(iris, "step_sum"), shares),
        (lambda: add(iris, "step_sqrt"), np.sqrt(shares)),
        (lambda: iris.press("step_up"), roots / roots.sum(axis=1, keepdims=True)),
        (lambda: click_item(iris, iris["steps"], 0, x=9), shares),
        (lambda: iris.qtbot.keyClick(iris["steps"], Qt.Key.Key_Space), None),
        (lambda: iris.qtbot.keyClick(iris["steps"], Qt.Key.Key_Delete), shares),
    ]
    before = []
    for act, expected in stages:
        before.append((listed(iris), iris.study.fit.values))
        act()
        values = iris.wait().study.fit.values
        assert_allclose(values, before[3][1] if expected is None else expected)
    assert before[3][0] == ["√x", "Rows sum to 1"]
    assert iris.window.tabs.currentIndex() == 0
    for titles, values in before[::-1]:
        assert_allclose(iris.command("undo").study.fit.values, values)
        assert listed(iris) == titles


def test_a_step_that_cannot_apply_leaves_the_analysis_and_offers_what_would(app):
    fit = app.open_example("digits").study.fit
    assert "“log2(x)” cannot be applied" in add(app, "step_log2").problem
    assert (app.study.fit, listed(app)) == (fit, [])
    assert listed(app.press("remedy_step")) == ["log2(1 + x)"]
    assert_allclose(app.study.fit.values, np.log2(1 + fit.values))


def test_choosing_a_step_shows_a_box_for_each_sample_before_and_after(app, tmp_path):
    rng = np.random.default_rng(0)
    counts = rng.poisson(rng.lognormal(4, 2, 700) * np.linspace(1, 4, 6)[:, None])
    pd.DataFrame(counts).add_prefix("gene").to_csv(tmp_path / "c.csv", index=False)
    app.open(tmp_path / "c.csv").press("remedy_step")
    assert len(app.study.fit.names) == 500
    click_item(app, app["steps"], 0)
    before, after = (
        np.concatenate(
            [mark.top for mark in app.control(view).chart.marks if isinstance(mark, Bars)]
        )
        for view in ("before_view", "after_view")
    )
    assert_allclose(before, np.percentile(counts, 75, axis=1))
    assert after.max() / after.min() < 1.1


def test_the_arguments_of_a_step_are_edited_above_its_curves(app):
    add(app.open_example("spectra"), "preset_spectra")
    click_item(app, app["steps"], 1).type_in(app.control("derivative"), "2")
    expected = signal.savgol_filter(stats.zscore(SPECTRA, axis=1, ddof=1), 11, 2, 2)
    assert_allclose(app.study.fit.values, expected, atol=1e-12)
    drawn = np.array([mark.y for mark in app["after_view"].chart.marks])
    assert_allclose(np.sort(drawn, axis=0), np.sort(expected, axis=0), atol=1e-12)
    app.type_in(app.control("window"), "12")
    assert "must be odd" in app.texts(app["prepare_tab"])
    assert (app.control("window").value(), app.study.plan.recipe.steps[1]) == (11, "savgol:11,2,2")


def test_a_drag_across_the_curves_crops_and_a_click_selects(app):
    view = app.open_example("spectra").tab("prepare").control("after_view")
    assert len(view.chart.marks) == len(SPECTRA)
    highest = int(SPECTRA.iloc[:, 120].argmax())
    app.click(view, 120, SPECTRA.iloc[highest, 120])
    assert app.wait().study.view.selection == Rows.of([highest])
    app.drag(view, (29.5, 0.5), (60, 0.6), (90.5, 0.6))
    assert app.wait().study.fit.names == list(SPECTRA.columns[30:91])
    app.drag(app.control("before_view"), (9.5, 0.5), (60, 0.6), (150.5, 0.6))
    assert listed(app.wait()) == ["Crop 1170 to 2150"]


def test_no_curve_crosses_the_columns_that_are_left_out(app):
    app.open_example("spectra").window.workspace.change_roles(
        dict.fromkeys(SPECTRA.columns[60:100], Role.IGNORED)
    )
    view = app.wait()["row_view"]
    left, right = (pixel_of(view, x, 0).x() for x in (62, 97))
    inked_at = inked(view, LIGHT.main)[:, 1]
    assert inked_at.min() < left < right < inked_at.max()
    assert not np.any((inked_at > left) & (inked_at < right))


def test_contributions_are_curves_over_the_band_of_the_fitted_rows(app):
    fit = app.open_example("spectra").tab("outliers").study.fit
    (view,) = (
        v
        for v in app["outliers_tab"].findChildren(type(app["row_view"]))
        if v.chart.id == "q-contributions"
    )
    (band,) = (mark for mark in view.chart.marks if isinstance(mark, Area))
    centred = SPECTRA.to_numpy() - SPECTRA.to_numpy().mean(axis=0)
    axes = np.linalg.svd(centred, full_matrices=False).Vh[: app.study.analysis.count]
    low = np.percentile(centred - centred @ axes.T @ axes, 2.5, axis=0)
    assert_allclose(band.y[: len(fit.names)], low, atol=1e-9)
    assert isinstance(view.chart.marks[-1], Line)


def test_the_export_of_a_rebuilt_derivative_gives_its_units(app, tmp_path):
    add(app.open_example("spectra"), "preset_spectra").command("export_reconstruction")
    app.answer_file_dialog(tmp_path / "r.csv")
    assert "after SNV, first derivative" in app.texts()


def test_a_batch_is_shown_as_scores_whose_groups_come_together(iris):
    add(iris, "step_batch_species")
    spreads = []
    for view in "before_view", "after_view":
        points = iris.control(view).chart.marks[-1]
        spreads.append(pd.Series(points.x).groupby(points.codes).mean().std())
    assert spreads[0] > 2
    assert spreads[1] < 1e-9
    chart = iris.control("before_view").chart
    setosa = next(key.marker for key in chart.legend if key.text == "setosa")
    points = chart.marks[-1]
    assert points.x[points.codes == points.markers.index(setosa)].max() < -2


def test_only_some_rows_are_kept_until_that_is_removed(iris):
    add(iris, "choose_rows")
    click_item(iris, iris["where_values"], 0, x=9)
    assert_allclose(iris.study.fit.values, IRIS[50:])
    assert listed(iris) == ["Only species: versicolor and virginica"]
    assert [str(key.text) for key in iris["scores_view"].chart.legend] == [
        "versicolor",
        "virginica",
    ]
    click_item(iris.press("where_none"), iris["where_values"], 2, x=9)
    assert_allclose(iris.study.fit.values, IRIS[100:])
    iris["steps"].setCurrentRow(0)
    assert len(iris.press("close").press("step_remove").study.fit.rows) == 150


def test_the_logarithm_of_an_option_is_listed_and_can_be_removed(iris):
    iris.window.workspace.change_recipe(log=Log.LOG10)
    assert listed(iris.wait()) == ["log10(x)"]
    click_item(iris, iris["steps"], 0).press("step_remove")
    assert_allclose(iris.study.fit.values, IRIS)


@pytest.mark.parametrize(("field", "figure"), [(3, "mean"), (4, "std")])
def test_the_columns_show_their_figures_and_sort_by_them(app, field, figure):
    grid = app.open_example("penguins").press("edit_roles")["column_roles"]
    table, header, model = (
        pd.read_csv(EXAMPLES["penguins"].path),
        grid.horizontalHeader(),
        grid.model(),
    )
    heading = QPoint(header.sectionViewportPosition(field) + 10, 8)
    app.qtbot.mouseClick(header.viewport(), LEFT, pos=heading)
    expected = table.select_dtypes("number").agg(figure).sort_values()
    lines = range(len(expected))
    assert [model.index(line, 0).data() for line in lines] == list(expected.index)
    shown = [float(model.index(line, field).data().replace(",", "")) for line in lines]
    assert_allclose(shown, expected, rtol=1e-3)
    (mass,) = model.match(model.index(0, 0), Qt.ItemDataRole.DisplayRole, "body_mass_g", 1, EXACTLY)
    assert mass.siblingAtColumn(5).data() == "0.6%"
    cell = grid.visualRect(mass.siblingAtColumn(6))
    histogram = pixels(grid.viewport())[cell.top() : cell.bottom(), cell.left() : cell.right()]
    assert np.mean(np.ptp(histogram, axis=2) > 60) > 0.1
    app.press("close")


def test_a_selection_does_not_pass_to_another_column_when_the_list_is_sorted_anew(iris):
    grid = iris.press("edit_roles")["column_roles"]
    grid.horizontalHeader().setSortIndicator(1, Qt.SortOrder.AscendingOrder)
    grid.selectRow(0)
    chosen = grid.model().index(0, 0).data()
    iris.press("role_ignored")
    assert iris.study.dataset.names(Role.IGNORED) == [chosen]
    assert {index.data() for index in grid.selectionModel().selectedRows()} <= {chosen}
    iris.press("close")

import numpy as np
import pandas as pd
import pytest
from driving import inked, pixel_of, pixels
from numpy.testing import assert_allclose
from PySide6.QtCore import Qt
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA as Oracle

from pcagui.charts.marks.chart import Arrows, Image
from pcagui.charts.marks.palette import DARK, LIGHT
from pcagui.gui.panels.data_panel import DataPanel

IRIS = load_iris().data
SCORES = Oracle(svd_solver="full").fit_transform(IRIS)


def test_opening_gives_the_whole_picture(iris):
    assert "2 of 4 components keep 97.8% of the variance" in iris.texts()
    view = iris["scores_view"]
    assert str(view.chart.x.title) == "PC1 (92.5%)"
    for species, colour in enumerate(LIGHT.groups[:3]):
        middle = pixel_of(view, *SCORES[50 * species : 50 * species + 50, :2].mean(axis=0))
        assert_allclose(inked(view, colour).mean(axis=0), [middle.y(), middle.x()], atol=8)


def test_dragging_the_line_moves_the_boxes_and_the_reconstruction_with_no_refit(iris):
    fit, before = iris.study.fit, pixels(iris["data_view"])
    iris.drag(iris["scree_view"], (2.5, 95), (2.5, 80), (2.5, 60), release=False)
    assert iris["component_count"].value() == 1
    assert iris["variance_threshold"].value() == pytest.approx(60, abs=1)
    assert (pixels(iris["data_view"]) != before).any()
    assert iris.study.fit is fit


def test_dragging_past_the_top_keeps_everything(iris):
    iris.drag(iris["scree_view"], (2.5, 95), (2.5, 85), (2.5, 108))
    assert (iris["component_count"].value(), iris["variance_threshold"].value()) == (4, 100)


def test_the_boxes_move_each_other_and_the_line(iris):
    iris.type_in(iris["component_count"], "3")
    assert iris["variance_threshold"].value() == 99.47
    assert iris["scree_view"].threshold.value() == pytest.approx(99.4788, abs=1e-3)
    iris.type_in(iris["variance_threshold"], "50")
    assert iris["component_count"].value() == 1
    line = np.bincount(inked(iris["scree_view"], LIGHT.contrast)[:, 0]).argmax()
    assert line == pytest.approx(pixel_of(iris["scree_view"], 1, 50).y(), abs=2)


def test_clicking_a_bar_sets_the_count(iris):
    iris.click(iris["scree_view"], 3, 1)
    assert iris["component_count"].value() == 3


def test_a_flip_turns_the_arrow_mirrors_the_scores_and_leaves_the_reconstruction(iris):
    def where(name, colour):
        return inked(iris[name], colour)[:, 1].mean()

    arrow, setosa = where("data_view", LIGHT.contrast), where("scores_view", LIGHT.groups[0])
    iris.press("layer_axes")
    points = pixels(iris["data_view"])
    iris.press("flip_sign")
    assert (pixels(iris["data_view"]) == points).all()
    iris.press("layer_axes")
    assert where("data_view", LIGHT.contrast) < pixel_of(iris["data_view"], 5.84, 3).x() < arrow
    assert setosa < pixel_of(iris["scores_view"], 0, 0).x() < where("scores_view", LIGHT.groups[0])


def test_the_export_is_what_is_shown(iris, tmp_path):
    iris.type_in(iris["component_count"], "3")
    iris.qtbot.mouseClick(iris["flip_sign"], Qt.MouseButton.LeftButton)
    iris.qtbot.keyClick(iris.window, Qt.Key.Key_E, Qt.KeyboardModifier.ControlModifier)
    iris.answer_file_dialog(tmp_path / "out", kind="european")
    table = pd.read_csv(tmp_path / "out.csv", sep=";", decimal=",")
    assert list(table) == ["species", "PC1", "PC2", "PC3"]
    assert_allclose(table.iloc[:, 1:], SCORES[:, :3] * [-1, 1, 1], atol=1e-12)


def test_each_layer_can_be_switched_off(app):
    app.open_example("cloud").type_in(app["component_count"], "1")
    for layer in "rebuilt", "residuals", "axes", "data":
        before = pixels(app["data_view"])
        app.press(f"layer_{layer}")
        assert (pixels(app["data_view"]) != before).any()
    assert len(inked(app["data_view"], LIGHT.main)) == 0


@pytest.mark.parametrize("scale", ["none", "unit"])
def test_right_angles_look_right(app, scale):
    app.open_example("cloud").pick("scale", scale)
    app.type_in(app["component_count"], "2")
    view = app["data_view"]
    arrows = [mark for mark in view.layer.marks if isinstance(mark, Arrows)]
    first, second = (
        np.array((pixel_of(view, *each.x, *each.y) - pixel_of(view, *each.start)).toTuple())
        for each in arrows
    )
    assert abs(first @ second) < 0.06 * np.linalg.norm(first) * np.linalg.norm(second)


def test_the_row_view_follows_the_pointer_and_keeps_a_clicked_row(iris):
    view = iris["scores_view"]
    iris.hover(view, *SCORES[131, :2])
    assert "Row 132\nspecies: virginica" in iris.texts(view)
    assert_allclose(iris["row_view"].chart.marks[0].y, IRIS[131])
    iris.click(view, *SCORES[106, :2])
    iris.hover(view, -1.5, 1)
    assert str(iris["row_view"].chart.title) == "Row 107"


def test_what_the_pointer_was_told_goes_with_its_table(iris):
    view = iris["scores_view"]
    iris.hover(view, *SCORES[131, :2])
    assert "virginica" not in iris.open_example("wine").texts(view)


def test_digits_come_as_images(app):
    marks = app.open_example("digits")["row_view"].chart.marks
    shapes = [mark.pixels.shape for mark in marks if isinstance(mark, Image)]
    assert shapes == [(8, 8)] * 3 + [(1, 8)] * 2  # Two are colour bars.
    assert app["component_count"].value() == 29


def test_an_iterative_solver_computes_more_when_asked(app):
    app.open_example("digits").type_in(app["component_count"], "2")
    app.press("more").pick("solver", "randomized")
    assert len(app.study.fit.model) < 10
    app.type_in(app["variance_threshold"], "95")
    assert app["component_count"].value() == 29


def test_one_column_fills_every_view(app, tmp_path):
    (tmp_path / "one.csv").write_text("mass\n1.5\n2.5\n4.0\n")
    app.open(tmp_path / "one.csv")
    for name in "data_view", "scores_view", "scree_view", "row_view":
        assert len(inked(app[name], LIGHT.main)) > 10


def test_a_large_cloud_shows_a_lone_outlier(app, tmp_path):
    values = np.random.default_rng(0).standard_normal((40_000, 2)) * [2, 1]
    values[0] = 30, 0
    np.savetxt(tmp_path / "large.csv", values, delimiter=",")
    view = app.open(tmp_path / "large.csv")["scores_view"]
    spot = pixel_of(view, *Oracle().fit_transform(values)[0])
    around = pixels(view)[spot.y() - 3 : spot.y() + 4, spot.x() - 3 : spot.x() + 4]
    assert (around[..., 2] - around[..., 0]).max() > 50


def test_the_dark_theme_reaches_the_plots(iris):
    iris.command("dark_theme")
    assert len(inked(iris["scree_view"], DARK.paper, 2)) > 40_000


def test_names_stay_text(app, tmp_path):
    (tmp_path / "odd.csv").write_text("<b>x</b>,a&b\n1.5,2\n2.5,1\n4,7.5\n")
    axes = app.open(tmp_path / "odd.csv")["data_view"].axes
    assert [axes[side].label.toPlainText().strip() for side in ("bottom", "left")] == [
        "<b>x</b>",
        "a&b",
    ]


def test_an_axis_comes_to_rest_at_every_size(iris):
    view, widths = iris["scores_view"], []
    view.axes["left"].geometryChanged.connect(lambda: widths.append(view.axes["left"].width()))
    iris.window.findChild(DataPanel).hide()
    for width in range(700, 1400, 12):
        iris.window.resize(width, 640)
        widths.clear()
        for _ in range(8):
            iris.qtbot.wait(1)
        assert len(widths) <= 3

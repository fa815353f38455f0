"""The data view's controls, the probe, and the room that panels take, with the real mouse."""

import numpy as np
from driving import LEFT, inked, pixel_of, pixels
from numpy.testing import assert_allclose
from PySide6.QtCore import Qt
from sklearn.datasets import load_digits, load_iris
from sklearn.decomposition import PCA as Oracle

from pcagui.charts.marks.chart import Image
from pcagui.charts.marks.palette import LIGHT
from pcagui.study.view import DataStyle

IRIS = load_iris().data
ORACLE = Oracle(2).fit(IRIS)


def x_title(app):
    return str(app["data_view"].chart.x.title)


def test_the_cloud_opens_with_something_left_out_and_nothing_unsaved(app):
    assert "1 of 2 components" in app.open_example("cloud").texts()
    assert not app.window.workspace.unsaved
    assert not app["data_style"].isVisible()


def test_the_row_under_the_pointer_is_brought_out_and_the_cloud_is_not_made_again(iris):
    view = iris["data_view"]
    clouds = set(view.layer.clouds.values())
    before = len(inked(view, LIGHT.text))
    iris.hover(iris["scores_view"], *ORACLE.transform(IRIS)[131])
    assert clouds < set(view.layer.clouds.values())
    assert len(inked(view, LIGHT.text)) > before + 30


def test_the_gallery_follows_the_pointer_and_gives_way_to_points(app):
    view = app.open_example("digits")["data_view"]
    first = view.chart.marks[0]
    app.click(view, first.left + 4, first.bottom + 4)
    assert load_digits().target[app.study.view.row] == 0
    assert_allclose([m for m in view.chart.marks if isinstance(m, Image)][-2].pixels, first.pixels)
    assert not app["column_x"].isVisible()
    assert app.pick("data_style", DataStyle.POINTS)["column_x"].isVisible()


def test_the_cloud_turns_into_the_scores_and_back_from_half_way(iris):
    start = x_title(iris)
    iris.qtbot.mouseClick(iris["turn_data"], LEFT)
    iris.qtbot.waitUntil(lambda: x_title(iris) != start)
    iris.qtbot.mouseClick(iris["turn_data"], LEFT)
    iris.qtbot.waitUntil(lambda: x_title(iris) == start)
    iris.press("turn_data").press("flip_sign")
    iris.qtbot.waitUntil(lambda: x_title(iris) == "PC1 (92.5%)")
    assert_allclose(iris["data_view"].chart.targets.x, -ORACLE.transform(IRIS)[:, 0])
    assert x_title(iris.open_example("wine")) == "proline"


def test_without_motion_it_turns_at_once(iris):
    iris.window.theme.motion = False
    iris.qtbot.mouseClick(iris["turn_data"], LEFT)
    assert x_title(iris) == "PC1 (92.5%)"


def test_the_probe_is_dragged_clicked_and_nudged_on_a_still_frame(iris):
    scores, row = iris.press("probe")["scores_view"], iris["row_view"]
    frame, steps = row.chart.y.extent, len(iris.window.workspace.history.past)

    def stands_for(place):
        assert_allclose(row.chart.marks[0].y, ORACLE.inverse_transform([place])[0], atol=0.05)
        assert row.chart.y.extent == frame
        spot = pixel_of(scores, *place)
        assert_allclose(
            inked(scores, LIGHT.contrast, 25).mean(axis=0), [spot.y(), spot.x()], atol=4
        )

    iris.drag(scores, (0, 0), (-1, 1), (-2, 1.5), (3.5, 1.9))
    stands_for((3.5, 1.9))
    assert len(iris.window.workspace.history.past) == steps + 1
    iris.click(scores, -1.5, -1.5)
    stands_for((-1.5, -1.5))
    before = iris.study.view.probe
    iris.qtbot.keyClick(scores, Qt.Key.Key_Up)
    assert iris.study.view.probe[1] > before[1]
    assert not iris.study.view.selection
    assert not iris.window.workspace.unsaved
    assert str(iris.press("probe")["row_view"].chart.title) == "Row 1"


def test_the_probe_waits_while_one_component_is_on_both_axes(app):
    before = pixels(app.open_example("digits")["data_view"])
    app.press("probe").window.workspace.change_view(components=(0, 0))
    assert "Choose two different components" in app.wait().texts()
    assert (pixels(app["data_view"]) == before).all()


def test_the_line_under_the_plots_follows_a_flip(iris):
    assert "PC1 (92.5%) rises mainly with petal length (cm)." in iris.texts()
    assert "PC1 (92.5%) falls mainly with" in iris.press("flip_sign").texts()


def test_how_many_picks_a_label_and_gives_up_the_room_without_one(iris, tmp_path):
    assert iris.tab("retention")["accuracy_view"].chart
    assert not iris.window.workspace.unsaved
    shared = iris["rules_view"].height()
    assert iris.pick("evaluated", None)["rules_view"].height() > 2 * shared
    assert iris.pick("evaluated", "species")["rules_view"].height() < 1.2 * shared
    np.save(tmp_path / "bare.npy", IRIS)
    assert iris.open(tmp_path / "bare.npy")["rules_view"].height() > 2 * shared
    assert not iris["evaluated"].isVisible()

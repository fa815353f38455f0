"""Change a chart by pointing at it, and put charts on a page."""

import numpy as np
import pytest
from driving import EXACTLY, LEFT, inked, pixel_of, pixels
from pypdf import PdfReader
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from pcagui.charts.marks.chart import Marker, Points
from pcagui.charts.marks.palette import LIGHT, RAMP
from pcagui.data.row_set import Rows
from pcagui.gui.canvas.card import ChartCard
from pcagui.gui.canvas.legend import swatch
from pcagui.gui.canvas.parts import Part
from pcagui.gui.editors.editor import Editor
from pcagui.study.style import LegendPlace, Scheme, Style
from pcagui.study.view import Ellipses, Measure


@pytest.fixture(autouse=True)
def closing_editors(app):
    yield
    for each in app.window.findChildren(Editor) + app.window.findChildren(QMenu):
        each.close()


def card_of(app, name="scores"):
    return next(c for c in app.window.findChildren(ChartCard) if c.view is app[f"{name}_view"])


def editor(app):
    (found,) = (each for each in app.window.findChildren(Editor) if each.isVisible())
    return found


def double_click(app, view, where):
    app.qtbot.mouseDClick(view.viewport(), LEFT, pos=where)
    return editor(app.wait())


def on_axis(view, side):
    axis = view.axes[side]
    return view.mapFromScene(axis.mapToScene(axis.rect().center()))


def click_marker(app, label):
    legend = card_of(app).legend
    rect = legend.visualItemRect(legend.findItems(label, EXACTLY)[0])
    app.qtbot.mouseClick(legend.viewport(), LEFT, pos=QPoint(rect.left() + 9, rect.center().y()))
    return editor(app.wait())


def retype(app, field, text):
    field.selectAll()
    app.qtbot.keyClick(field, Qt.Key.Key_Delete)
    app.qtbot.keyClicks(field, text)
    app.wait()


def label_of(view, id):
    return next(each for each in view.layer.labels.placed if each.id == id)


def in_data(view, pixel):
    return np.array(view.box.mapToView(QPointF(*pixel)).toTuple())


def test_a_groups_colour_name_and_turn(iris):
    legend = click_marker(iris, "versicolor")
    code = legend.focusWidget()
    iris.type_in(code, "no colour")
    assert "not a colour" in iris.texts(legend)
    retype(iris, code, "00ff00")
    iris.qtbot.keyClick(code, Qt.Key.Key_Tab)
    iris.qtbot.keyClicks(legend.focusWidget(), "<b>V")
    iris.press("up", code.parent().parent())
    for view in iris["scores_view"], iris["data_view"]:
        assert len(inked(view, "#26ff26")) > 300
        assert len(inked(view, LIGHT.groups[1])) == 0
    assert [key.text for key in iris["scores_view"].chart.legend] == ["<b>V", "setosa", "virginica"]
    assert not iris.study.view.hidden_groups
    for name in "Legend order", "Rename", "Group colour":
        assert str(iris.window.workspace.undoable) == name
        iris.command("undo")
    assert iris.study.plan.style == Style()


@pytest.mark.parametrize("place", LegendPlace)
def test_the_legends_place(iris, place):
    iris.pick("legend_place", place, click_marker(iris, "setosa"))
    card = card_of(iris)
    assert card.legend.isVisible() == (place is not LegendPlace.NONE)
    middle = card.legend.mapTo(card, card.legend.rect().center()) - card.rect().center()
    if place not in (LegendPlace.NONE, LegendPlace.BELOW):
        assert (middle.x() > 0) == ("right" in place)
        assert not card.legend.verticalScrollBar().isVisible()
    if "-" in place or place is LegendPlace.BELOW:
        assert (middle.y() < 0) == ("top" in place)


def test_an_axis_title_and_range(iris):
    view = iris["scores_view"]
    axis = double_click(iris, view, on_axis(view, "bottom"))
    retype(iris, iris.control("text", axis), "Size (92.5%)")
    iris.type_in(iris.control("low", axis), "9")
    assert "lower number" in iris.texts(axis)
    iris.type_in(iris.control("low", axis), "0")
    assert view.frame[0][0] == 0
    assert len(inked(view, LIGHT.groups[0])) == 0
    assert "outside the axes" in view.caption.text()
    assert iris.pick("scale", "unit")["scores_view"].chart.x.title == "Size (73.0%)"


def test_a_title_and_a_caption_can_be_removed_and_brought_back(iris):
    iris.window.workspace.change_view(ellipses=Ellipses.DATA)
    card = card_of(iris.wait())
    iris.press("remove", double_click(iris, card.view, card.view.caption.geometry().center()))
    iris.qtbot.mouseDClick(card.title, LEFT)
    iris.press("remove", editor(iris.wait()))
    assert (card.figure.title, card.figure.caption) == ("", "")
    iris.press("edit_chart", card).command("edit_caption").press("reset", editor(iris))
    assert "95%" in card.view.caption.text()


def test_points(iris):
    view = iris["scores_view"]
    before = len(inked(view, LIGHT.groups[0], 60))
    points = double_click(
        iris, view, pixel_of(view, view.chart.targets.x[0], view.chart.targets.y[0])
    )
    iris.type_in(iris.control("point_size", points), "14")
    iris.window.workspace.select(Rows())
    assert len(inked(iris.wait()["scores_view"], LIGHT.groups[0], 60)) > 1.5 * before


def test_a_column_is_renamed_in_every_plot_but_not_in_tables(iris):
    view = iris.tab("variables")["circle_view"]
    label = label_of(view, "sepal width (cm)")
    names = double_click(iris, view, pixel_of(view, *in_data(view, label.centre)))
    iris.qtbot.keyClicks(names.focusWidget(), "Sepal")
    for name in "circle", "biplot", "loadings":
        assert "Sepal" in iris.wait()[f"{name}_view"].chart.texts()
    assert "sepal width (cm)" in iris.study.dataset.feature_names
    bars = iris["loadings_view"]
    assert len(double_click(iris, bars, on_axis(bars, "left")).findChildren(QLineEdit)) == 4


def test_a_dragged_label_stays_there(iris, tmp_path):
    view, id = iris.tab("variables")["circle_view"], "sepal width (cm)"
    pixels(view)  # The axes take their final widths as they are first painted.
    start = in_data(iris.wait()["circle_view"], label_of(view, id).centre)
    iris.drag(view, start, (-0.4, 0), (-0.5, -0.6))
    assert np.allclose(in_data(view, label_of(view, id).centre), (-0.5, -0.6), atol=0.03)
    assert label_of(view, id).leader is not None
    iris.command("save").answer_file_dialog(tmp_path / "p.pcagui").command("undo")
    assert np.allclose(in_data(view, label_of(view, id).centre), start)
    iris.open(tmp_path / "p.pcagui")
    assert np.allclose(in_data(view, label_of(view, id).centre), (-0.5, -0.6), atol=0.03)


def test_chosen_rows_stay_named(iris):
    view = iris["scores_view"]
    iris.window.workspace.select(Rows.of([41, 131]))
    iris.command("name_rows").command("select_nothing")
    assert sorted(each.text for each in view.layer.labels.placed) == ["132", "42"]


def test_colour_by_a_measure_and_in_grey(iris):
    iris.pick("colour", Measure.COS2)
    assert {str(key.heading) for key in iris["scores_view"].chart.legend} == {"cos²"}
    iris.pick("colour", "species").press("style").pick("palette", Scheme.GREY)
    assert iris.study.view.colour_by is None
    assert np.mean(np.ptp(pixels(iris["scree_view"]), axis=2) > 60) < 0.01


def test_the_ends_of_the_ramp_are_not_keyed_in_the_colours_of_groups():
    def painted(ink):
        return swatch(Marker(ink), LIGHT).pixmap(24).toImage().pixelColor(12, 12).name()

    assert [painted(ink) for ink in (0, 1, 0.0, 1.0)] == [*LIGHT.groups[:2], RAMP[0], RAMP[-1]]


def test_a_style_is_saved_for_other_data(iris, tmp_path):
    iris.press("style").pick("palette", Scheme.MUTED).press("points").press("hulls")
    iris.command("save_style").answer_file_dialog(tmp_path / "mine.pcastyle")
    iris.open_example("wine").command("apply_style").answer_file_dialog(tmp_path / "mine.pcastyle")
    assert (iris.study.plan.style.palette, iris.study.view.hulls) == (Scheme.MUTED, True)
    (tmp_path / "bad.pcastyle").write_text("{}")
    iris.command("apply_style").answer_file_dialog(tmp_path / "bad.pcastyle")
    assert "bad.pcastyle" in iris.problem
    assert iris.command("reset_style").study.plan.style == Style()


def test_a_plot_fills_the_window_and_returns(iris):
    card = card_of(iris)
    size = card.size()
    iris.press("fill_window", card)
    assert card.width() > 0.95 * iris.window.width()
    assert card.height() > 0.8 * iris.window.height()
    assert iris.command("flip").command("undo").command("flip").study.plan.cut.flips == {0}
    assert iris.command("cancel")["data_view"].isVisible()
    assert card.size() == size
    iris.command("fill_window").tab("variables")
    assert iris.window.sidebar.isVisible()
    assert iris.tab("overview")["scree_view"].isVisible()


def test_points_glide_and_input_does_not_wait(iris):
    def drawn():
        return next(mark for mark in view.layer.marks if isinstance(mark, Points)).x[0]

    view = iris.command("motion")["scores_view"]
    start = drawn()
    iris["flip_sign"].click()
    assert view.chart.targets.x[0] == -start
    assert drawn() < 0
    iris.qtbot.waitUntil(lambda: not view.layer.is_gliding)
    assert drawn() == -start
    iris.command("motion")["flip_sign"].click()
    assert drawn() == start


def test_a_page_is_composed_saved_and_kept(iris, tmp_path):
    iris.tab("variables")["circle_view"].setFocus()
    iris.command("add_to_page").command("add_scores")
    tab = iris["figure_tab"]
    iris.type_in(iris.control("slot_y", tab), "3").press("up", tab).pick("page_size", (85, None))
    preview = iris.control("preview", tab)
    assert len(inked(preview, LIGHT.groups[0], 60)) > 100
    iris.press("save_page").answer_file_dialog(tmp_path / "f.pdf")
    page = PdfReader(tmp_path / "f.pdf").pages[0]
    assert float(page.mediabox.width) == pytest.approx(85 / 25.4 * 72)
    shape = float(page.mediabox.height / page.mediabox.width)
    assert preview.image.height() / preview.image.width() == pytest.approx(shape, rel=0.01)
    assert all(text in page.extract_text() for text in ("PC3", "PC2", "virginica"))
    pages = iris.study.view.pages
    assert [slot.chart for slot in pages[0].slots] == ["scores", "circle"]
    iris.command("save").answer_file_dialog(tmp_path / "p.pcagui").open_example("wine")
    assert iris.open(tmp_path / "p.pcagui").study.view.pages == pages


def test_the_buttons_of_a_page_stay_put(iris):
    def places():
        ids = "add_page", "add_chart", "edit_slot", "up", "down", "remove_chart", "save_page"
        return [iris.control(id, tab).mapTo(iris.window, QPoint()) for id in ids]

    tab = iris.tab("figure")["figure_tab"]
    first = places()
    for _ in range(2):  # The loadings are left, and then nothing.
        iris.press("remove_chart")
        assert places() == first
    iris.command("add_scree")
    assert places() == first


def test_a_chart_is_changed_on_the_page(iris):
    preview = iris.tab("figure").control("preview")
    iris.qtbot.mouseDClick(
        preview, LEFT, pos=QPoint(preview.width() * 4 // 5, preview.height() // 2)
    )
    code = editor(iris.command("edit_colours")).focusWidget()
    assert len(inked(iris.type_in(code, "#00ff00")["preview"], "#00ff00")) > 5000
    assert iris["slots"].currentRow() == 1


def test_an_editor_closes_with_its_chart(iris):
    click_marker(iris.press("flip_sign"), "setosa")
    assert not [
        each for each in iris.tab("variables").window.findChildren(Editor) if each.isVisible()
    ]
    card_of(iris.tab("overview").open_example("wine")).edit_wanted.emit("names", "")
    assert editor(iris.wait())
    assert not [
        each for each in iris.command("undo").window.findChildren(Editor) if each.isVisible()
    ]


def test_the_editor_of_a_ramp_closes_when_another_column_colours_the_points(iris):
    card_of(iris.pick("colour", "sepal width (cm)")).edit_wanted.emit(Part.LEGEND, "")
    legend = editor(iris.wait())
    iris.press("flip_sign")
    assert legend.isVisible()
    iris.pick("colour", "petal width (cm)")
    assert not [each for each in iris.window.findChildren(Editor) if each.isVisible()]


def test_a_page_that_cannot_be_drawn_says_why(iris):
    tab = iris.tab("figure").press("add_page")["figure_tab"]
    assert "empty" in iris.texts(tab)
    iris.command("add_scree").command("add_circle").type_in(iris.control("slot_y", tab), "1")
    assert "Chart B: Choose two different components." in iris.texts(tab)
    assert not tab.findChild(QWidget, "save_page").isEnabled()
    assert iris.press("delete_page").control("preview", tab).isVisible()


def test_the_legend_of_curves_has_colours_and_no_markers(app):
    card = card_of(app.open_example("spectra"), "data")
    card.edit_wanted.emit(Part.LEGEND, card.view.chart.legend[0].group[1])
    legend = editor(app.wait())
    assert not any(box.isVisible() for box in legend.findChildren(QWidget, "group_shape"))
    app.type_in(legend.focusWidget(), "#00ff00")
    assert len(inked(card.view, "#00ff00", tolerance=110)) > 300

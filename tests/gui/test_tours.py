import numpy as np
import pytest
from PySide6.QtCore import Qt

from pcagui.core.scaling import Scale
from pcagui.data.dataset import Role
from pcagui.data.row_set import Rows
from pcagui.files.examples import EXAMPLES
from pcagui.files.projects.recovery import Settings
from pcagui.gui.lessons.tour_editor import TourEditor


def keep_view(app, text):
    editor = app.command("keep_view").window.findChild(TourEditor)
    app.qtbot.keyClicks(editor.focusWidget(), text)
    return editor


def key(app, which):
    app.window.activateWindow()
    app.qtbot.waitUntil(app.window.isActiveWindow)
    app.qtbot.keyClick(app.window, which)
    return app.wait()


@pytest.fixture
def toured(app, tmp_path):
    """Two steps, and the scores that each showed."""
    (tmp_path / "t.csv").write_bytes(EXAMPLES["iris"].path.read_bytes())
    workspace = app.open(tmp_path / "t.csv").window.workspace
    scores = [app.study.analysis.scores(0)]
    keep_view(app, "<b>Raw")
    app.pick("scale", Scale.UNIT).press("flip_sign")
    workspace.change_roles({"sepal width (cm)": Role.IGNORED})
    app.wait().window.workspace.change_recipe(excluded=Rows.of([3]))
    app.wait().tab("variables")["circle_view"].setFocus()
    app.press("fill_window", app["circle_view"].parent())
    scores.append(app.study.analysis.scores(0))
    keep_view(app, "Scaled").close()
    return app.wait(), scores


def test_a_class_plays_it_from_the_project_and_nothing_is_changed(toured, tmp_path):
    app, scores = toured
    app.command("save").answer_file_dialog(tmp_path / "p.pcagui").open_example("wine")
    before = app.tab("table").open(tmp_path / "p.pcagui").study.plan
    assert "tour of 2 steps" in app.texts()
    assert "<b>Raw" in app.press("tour_play").texts()
    assert np.allclose(app.study.analysis.scores(0), scores[0])
    assert app["scores_view"].isVisible()
    app.window.workspace.keep(1)
    assert "Scaled" in key(app, Qt.Key.Key_PageDown).texts()
    assert np.allclose(app.study.analysis.scores(0), scores[1])
    assert app["circle_view"].width() > 0.9 * app.window.width()
    assert not app.window.workspace.unsaved_work
    assert app.press("tour_next").study.plan == before
    assert app["table_tab"].isVisible()
    assert app.window.sidebar.isVisible()
    assert app.window.workspace.undoable is None


def test_steps_come_in_the_order_that_they_were_kept(iris):
    for text in "ABC":
        keep_view(iris, text).close()
        iris.wait()
    assert [stop.text for stop in iris.study.plan.tour] == ["A", "B", "C"]


def test_in_a_hall_the_words_are_as_large_as_leaves_room_for_the_plots(iris):
    keep_view(iris, "The first component tells the species apart.")
    editor = iris.command("keep_view").window.findChild(TourEditor)
    editor.focusWidget().setPlainText("A great many words. " * 40)
    editor.close()
    words = iris.command("play_tour").window.tour.text
    usual = words.fontMetrics().height()
    screen = key(iris, Qt.Key.Key_F11).window.height()
    assert words.fontMetrics().height() > screen / 22
    assert key(iris, Qt.Key.Key_PageDown).window.tabs.height() > screen / 2
    key(iris, Qt.Key.Key_PageUp)
    key(iris, Qt.Key.Key_Escape)
    assert words.fontMetrics().height() == usual


def test_steps_are_ordered_changed_and_undone(toured):
    app, scores = toured
    editor = app.command("edit_tour").window.findChild(TourEditor)
    assert np.allclose(app.press("tour_show", editor).study.analysis.scores(0), scores[0])
    app.press("down", editor).press("flip_sign").press("tour_update", editor)
    assert [(stop.text, len(stop.cut.flips)) for stop in app.study.plan.tour][1] == ("<b>Raw", 1)
    assert len(app.press("tour_remove", editor).study.plan.tour) == 1
    assert str(app.window.workspace.undoable) == "Change the tour"
    assert len(app.command("undo").study.plan.tour) == app["tour_steps"].count() == 2
    editor.close()


def test_its_rows_follow_a_reload_and_it_survives_a_crash(toured, tmp_path):
    app, _ = toured
    header, *lines = (tmp_path / "t.csv").read_text().splitlines()
    (tmp_path / "t.csv").write_text("\n".join([header, *lines[1:]]))
    plan = app.command("reload").study.plan
    assert plan.tour[1].recipe.excluded == Rows.of([2])
    Settings.of(plan, None).write(tmp_path / "kept", lambda *_: None)
    assert Settings.read(tmp_path / "kept").restored(lambda *_: None).tour == plan.tour


def test_opening_a_table_ends_it_and_keeps_the_unsaved_work(toured):
    app, _ = toured
    before = app.study.plan
    assert not app.command("play_tour").open_example("wine").window.tour.isVisible()
    assert app.command("undo").study.plan == before


def test_a_step_keeps_the_page_and_the_table_within_its_tab(iris, tmp_path):
    iris.tab("outliers").press("control_page").press("parts_table_page")
    keep_view(iris.pick("outliers_table_choice", "alarms"), "Alarms").close()
    iris.wait().command("save").answer_file_dialog(tmp_path / "p.pcagui")
    iris.pick("outliers_table_choice", "contributions").press("parts_page").press("outliers_page")
    iris.tab("overview").open(tmp_path / "p.pcagui").press("tour_play").wait()
    assert iris["control_view"].isVisible()
    assert iris["control_page"].isChecked()
    assert iris.picked("outliers_table_choice") == "alarms"
    assert iris["outliers_cells"].isVisible()

import pytest
from driving import pixels
from PySide6.QtCore import Qt
from studies import assert_same

from pcagui.data.row_set import Rows


def undo(app, key=Qt.Key.Key_Z):
    app.qtbot.keyClick(app.window, key, Qt.KeyboardModifier.ControlModifier)
    return app.wait()


def offered(app):
    actions = map(app.action, ["undo", "redo"])
    return [action.text() for action in actions if action.isEnabled()]


def name_a_group(app):
    app.window.workspace.request(app.study.plan.with_group("odd"))


EDITS = {
    "Scale": lambda app: app.pick("scale", "unit"),
    "Components kept": lambda app: app.drag(app["scree_view"], (3, 95), (3, 80), (3, 70), (3, 60)),
    "Flip": lambda app: app.press("flip_sign"),
    "Selection": lambda app: app.window.workspace.select(Rows.of([3, 41])),
    "Exclude or restore rows": lambda app: app.press("exclude"),
    "Name a group": name_a_group,
    "Layers": lambda app: app.press("layer_residuals"),
    "Read again": lambda app: app.command("reload"),
}


@pytest.mark.parametrize("room", [2**30, 0])
def test_undoing_everything_gives_the_start_and_redoing_the_end(iris, monkeypatch, room):
    """With no room for old fits, they are worked out again."""
    monkeypatch.setattr("pcagui.study.history.MOST_BYTES", room)
    states, picture = [iris.study], pixels(iris["scores_view"])
    edits = list(EDITS.items())[: None if room else 5]
    assert offered(iris) == []
    for name, edit in edits:
        edit(iris)
        assert offered(iris.wait()) == [f"&Undo: {name}"]
        states.append(iris.study)
    for state in states[-2::-1]:
        assert_same(undo(iris).study, state)
        assert iris.study.dataset is state.dataset
        assert iris.study.fit is state.fit or not room
    assert offered(iris) == ["&Redo: Scale"]
    assert (pixels(iris["scores_view"]) == picture).all()
    for state in states[1:]:
        assert_same(undo(iris, Qt.Key.Key_Y).study, state)


def test_two_drags_are_two_steps_and_a_new_change_ends_redo(iris):
    iris.drag(iris["scree_view"], (3, 95), (3, 80), (3, 70))
    iris.drag(iris["scree_view"], (3, 70), (3, 60), (3, 50))
    assert undo(iris)["variance_threshold"].value() == pytest.approx(70, abs=1)
    assert offered(iris.press("flip_sign")) == ["&Undo: Flip"]


def test_undo_during_a_fit_takes_back_that_change_alone(iris):
    iris.press("flip_sign").pick("scale", "range", wait=False)
    assert offered(iris) == ["&Undo: Scale"]
    assert undo(iris).picked("scale") == "none"
    assert iris["flip_sign"].isChecked()


def test_opening_another_table_loses_no_unsaved_work(iris):
    before = iris.press("flip_sign").study
    assert "Undo brings back" in iris.open_example("wine").texts()
    assert undo(iris).study.plan == before.plan
    assert iris.window.windowTitle().startswith("iris.csv")
    assert iris.window.isWindowModified()


def test_undo_works_from_the_box_that_made_the_change(iris):
    box = iris["component_count"]
    box.setFocus()
    iris.type_in(box, "3")
    iris.qtbot.keyClick(box, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert iris.study.analysis.count == box.value() == 2


def test_quitting_asks_about_work_that_was_left_behind(iris):
    iris.press("flip_sign").open_example("wine").open_example("cloud").command("quit")
    assert "Save the analysis of iris.csv" in iris.texts()
    assert not iris.press("discard").window.isVisible()

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QDialog, QMenu, QWidget


def controls(within):
    """What the Tab key stops at."""
    widgets = (w for w in within.findChildren(QWidget) if w.isVisible() and w.isEnabled())
    return [w for w in widgets if w.focusPolicy() & Qt.FocusPolicy.TabFocus and not w.focusProxy()]


def unnamed(within):
    def name(widget):
        spoken = QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)
        return widget.accessibleName() or spoken

    return [type(widget).__name__ for widget in controls(within) if not name(widget)]


@pytest.mark.parametrize("tab", range(7))
def test_every_control_has_a_name_and_is_reached_by_the_keyboard(iris, tab):
    iris.window.tabs.setCurrentIndex(tab)
    iris.press(["points", "style", "more"][tab % 3])
    assert unnamed(iris.window) == []
    wanted, reached = set(controls(iris.window)), set()
    for _ in range(2 * len(wanted)):
        iris.qtbot.keyClick(QApplication.focusWidget() or iris.window, Qt.Key.Key_Tab)
        reached.add(QApplication.focusWidget())
    # Arrow keys move within a group of buttons.
    assert [w.accessibleName() for w in wanted - reached if not getattr(w, "group", list)()] == []


@pytest.mark.parametrize(
    "command", ["import_settings", "edit_roles", "save_figure", "lesson_signs"]
)
def test_so_has_every_control_of_a_dialog_or_a_lesson(iris, command):
    assert unnamed(iris.command(command).window) == []
    for dialog in iris.window.findChildren(QDialog):
        dialog.close()


def test_no_two_commands_share_a_key(iris):
    keys = [key.toString() for a in iris.window.findChildren(QAction) for key in a.shortcuts()]
    assert len(keys) == len(set(keys))
    for menu in iris.window.findChildren(QMenu):
        letters = [QKeySequence.mnemonic(action.text()).toString() for action in menu.actions()]
        assert sorted(filter(None, letters)) == sorted(set(filter(None, letters)))


def test_every_command_and_menu_has_an_id_of_its_own(iris):
    menus = [menu for menu in iris.window.findChildren(QMenu) if menu.title()]
    actions = [a for menu in menus for a in menu.actions() if a.text() and not a.menu()]
    ids = [each.objectName() for each in (*menus, *actions)]
    assert all(ids)
    assert len(ids) == len(set(ids))


def test_the_keys_zoom_pan_and_turn_a_plot(iris):
    view = iris["scores_view"]
    before = view.box.viewRect()
    for key in Qt.Key.Key_Plus, Qt.Key.Key_Right:
        iris.qtbot.keyClick(view, key)
        iris.wait()
    assert view.box.viewRect().width() == pytest.approx(0.8 * before.width())
    assert view.box.viewRect().center().x() > before.center().x()
    azimuth = iris.tab("pairs").study.view.turn[0] % 360
    iris.qtbot.keyClick(iris["3d_view"], Qt.Key.Key_Left)
    assert iris.study.view.turn[0] > azimuth

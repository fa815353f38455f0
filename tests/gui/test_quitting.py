import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from unittest.mock import Mock

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication, QDialog, QMessageBox
from studies import assert_same

import pcagui
from pcagui.files.projects.project import open_project
from pcagui.files.projects.recovery import Settings
from pcagui.study.history import History

DONT_SAVE = "discard"


def questions(app):
    return [box.text() for box in app.window.findChildren(QMessageBox) if box.isVisible()]


def kept(folder):
    return {each.name: each for each in map(Settings.read, folder.rglob("*.settings"))}


def state(app):
    workspace = app.window.workspace
    return workspace.study, workspace.history, workspace.document, app.window.windowTitle()


@pytest.fixture
def both(iris):
    """Unsaved work on wine, which is on show, and on iris."""
    return iris.press("flip_sign").open_example("wine").press("flip_sign")


@pytest.mark.parametrize("in_file_dialog", [False, True])
@pytest.mark.parametrize("present_unsaved", [False, True])
def test_cancel_leaves_everything_as_it_was(both, present_unsaved, in_file_dialog):
    if not present_unsaved:
        both.window.workspace.undo()
    before = state(both)
    both.command("quit")
    if present_unsaved:
        assert "wine.csv" in questions(both)[0]
        both.press(DONT_SAVE)
    assert "iris.csv" in questions(both)[0]
    if in_file_dialog:
        both.press("save")
    (dialog,) = (each for each in both.window.findChildren(QDialog) if each.isVisible())
    both.qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    assert both.wait().window.isVisible()
    assert not questions(both)
    assert state(both) == before
    assert len(both.window.workspace.unsaved_work) == 1 + present_unsaved


@pytest.mark.parametrize("fit_given_up", [False, True])
def test_each_table_is_saved_in_turn(iris, tmp_path, fit_given_up):
    earlier = iris.press("flip_sign").study
    present = iris.open_example("wine").press("flip_sign").study
    if fit_given_up:
        past = iris.window.workspace.history.past
        iris.window.workspace.history = History(tuple(replace(step, fit=None) for step in past))
    iris.command("quit").press("save").answer_file_dialog(tmp_path / "wine.pcagui")
    assert iris.study is present
    iris.press("save").answer_file_dialog(tmp_path / "iris.pcagui")
    assert not iris.window.isVisible()
    assert_same(present, open_project(tmp_path / "wine.pcagui"))
    assert_same(earlier, open_project(tmp_path / "iris.pcagui"))
    assert not kept(tmp_path)


def test_qts_quit_asks_once_and_keeps_both_tables(both, tmp_path):
    for _ in range(2):
        event = QEvent(QEvent.Type.Quit)
        QApplication.sendEvent(QApplication.instance(), event)
        assert not event.isAccepted()
    assert len(questions(both)) == 1
    assert {name for name, each in kept(tmp_path).items() if each.choices.cut.flips} == {
        "iris.csv",
        "wine.csv",
    }
    assert not both.press(DONT_SAVE).press(DONT_SAVE).window.isVisible()
    assert not kept(tmp_path)


@pytest.mark.parametrize("may_ask", [False, True])
def test_logging_out_asks_if_it_may_and_keeps_the_work(iris, tmp_path, may_ask):
    session = Mock(allowsInteraction=lambda: may_ask)  # Only Qt can make a QSessionManager.
    iris.window.quitter.before_logout(session)
    assert not session.cancel.called
    iris.window.workspace.keep(3)
    for _ in range(2):
        iris.window.quitter.before_logout(session)
    assert kept(tmp_path)["iris.csv"].choices.cut.keep == 3
    assert session.cancel.called == may_ask
    assert len(questions(iris)) == may_ask


def test_a_scripts_close_asks_nothing(both, tmp_path):
    assert both.window.close()
    assert not questions(both)
    assert not kept(tmp_path)


def run_program(tmp_path, on_opened, start="cli.run()"):
    """`on_opened` runs in the real event loop, once iris is on show."""
    script = f"""
import sys
from PySide6.QtCore import QEvent, QSettings, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox
import pcagui
from pcagui import cli
from pcagui.files.examples import EXAMPLES
from pcagui.gui.window import MainWindow

def act(window):
    app, workspace = QApplication.instance(), window.workspace
    {on_opened}

QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, {str(tmp_path)!r})
MainWindow._on_opened = lambda window: QTimer.singleShot(0, lambda: act(window))
sys.argv = ["pcagui", "--example", "iris"]
{start}
"""
    root = Path(pcagui.__file__).parents[1]
    environment = os.environ | {"PYTHONPATH": str(root)}
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0
    assert "Traceback" not in done.stderr
    return done.stdout


QUITS = ["app.quit()", "app.sendEvent(app, QEvent(QEvent.Type.Quit))"]


@pytest.mark.parametrize("quit", QUITS)
def test_qts_quit_ends_a_program_with_nothing_unsaved(tmp_path, quit):
    assert run_program(tmp_path, f"{quit}; print(window.isVisible())") == "False\n"


def test_qts_quit_ends_the_program_after_the_answer(tmp_path):
    answer = f"[b.click() for b in box.buttons() if b.objectName() == {DONT_SAVE!r}]"
    steps = f"workspace.keep(3); app.quit(); box = window.findChild(QMessageBox); {answer}"
    assert run_program(tmp_path, f"{steps}; print(window.isVisible())") == "False\n"
    assert not kept(tmp_path)


@pytest.mark.parametrize("ending", ["app.exit()", "app.quit(); __import__('os')._exit(0)"])
def test_a_program_that_is_ended_anyway_leaves_its_last_change(tmp_path, ending):
    run_program(tmp_path, f"workspace.keep(3); {ending}")
    assert kept(tmp_path)["iris.csv"].choices.cut.keep == 3


@pytest.mark.parametrize("ending", ["app.quit()", "workspace.keep(3); window.close()"])
def test_a_script_can_show_one_window_after_another(tmp_path, ending):
    start = "for _ in range(2): pcagui.show(EXAMPLES['iris'].path)"
    assert run_program(tmp_path, f"print('shown'); {ending}", start) == "shown\nshown\n"
    assert not kept(tmp_path)

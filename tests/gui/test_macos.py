"""What macOS does differently, as far as another system can stand in for it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

import pcagui
from pcagui.data.row_set import Rows
from pcagui.gui import desktop_files

PROGRAM = """
import os
from pathlib import Path
from PySide6.QtCore import QEventLoop, QSettings, QTimer
from PySide6.QtGui import QFileOpenEvent, QFont, QFontInfo
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget
from pcagui.gui import application

QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "ini")

def wait(milliseconds=20):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()

def settle():
    wait(300)
    while any(worker.busy for worker in window.workers):
        wait()

def hand_over(*names):
    for name in names:
        QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(str(Path(name).absolute())))

def make_window(make=application.MainWindow):
{before_the_window}
    return make()

application.MainWindow = make_window
window = application._new_window()
{steps}
os._exit(0)
"""


def printed_by(before_the_window, steps, **variables):
    """In a process of its own, since pytest has made this one's application."""
    program = PROGRAM.format(before_the_window=before_the_window, steps=steps)
    environment = os.environ | {"PYTHONPATH": str(Path(pcagui.__file__).parents[1])} | variables
    command = [sys.executable, "-u", "-c", program]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    return done.stdout.splitlines()


def backspace(app, focus):
    focus.setFocus()
    app.qtbot.keyClick(app.window.windowHandle(), Qt.Key.Key_Backspace)
    return app.wait().study.plan.recipe.excluded


def test_backspace_excludes_and_restores(iris):
    iris.window.workspace.select(Rows.of([1, 2]))
    assert backspace(iris, iris["scores_view"]) == Rows.of([1, 2])
    iris.window.workspace.select(Rows.of([1, 2]))
    assert not backspace(iris.tab("table"), iris["cells"])


@pytest.mark.parametrize("in_number", [False, True])
def test_backspace_still_deletes_in_a_box(iris, in_number):
    box = iris.window.sidebar.controls.count.lineEdit() if in_number else iris["find_rows"]
    box.setText("3")
    iris.wait().window.workspace.select(Rows.of([1, 2]))
    assert not backspace(iris, box)
    assert box.text() == ""


def test_backspace_still_removes_a_step(iris):
    iris["add_step"].menu().aboutToShow.emit()
    iris.command("step_sqrt").window.workspace.select(Rows.of([1, 2]))
    assert iris["steps"].count() == 1
    assert not backspace(iris, iris["steps"])
    assert iris["steps"].count() == 0


def test_files_from_the_finder_open(iris):
    iris.command("save").answer_file_dialog(Path("my flowers.pcagui").absolute())
    for name, count in {"a.csv": 4, "b.csv": 5}.items():
        rows = (f"{n % 3},{n * n},{n % 2}\n" for n in range(count))
        Path(name).write_text("x,y,z\n" + "".join(rows))
    steps = """
def show():
    settle()
    print(len(window.workspace.study.dataset), window.isMinimized())

show()
window.showMinimized()
hand_over("b.csv", "a.csv")
show()
question = QMessageBox(window)
question.open()
hand_over("my flowers.pcagui")
show()
question.close()
show()
print(window.workspace.document.path.name)
"""
    printed = printed_by("    hand_over('a.csv'); wait(300)", steps)
    assert printed == ["4 False", "9 False", "9 False", "150 False", "my flowers.pcagui"]


def test_qt_is_told_which_files_are_only_arguments(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        patch.setattr(sys, "orig_argv", ["python", "bin/pcagui", "a.csv", "--style", "b.json"])
        assert desktop_files._arguments() == ["pcagui", "bin/pcagui", "a.csv", "b.json"]


def test_no_text_is_tiny_at_72_dpi():
    fonts = f"""
    QApplication.setFont(QFont({QApplication.font().family()!r}, 13))
    for kind, points in ("QToolButton", 10), ("QHeaderView", 11):
        QApplication.setFont(QFont(QApplication.font().family(), points), kind)
"""
    steps = """
def show():
    settle()
    shown = [each for each in window.findChildren(QWidget) if each.isVisible()]
    print(min(QFontInfo(each.font()).pixelSize() for each in shown))

window.importer.open_example("iris")
show()
window.tabs.setCurrentWidget(window.findChild(QWidget, "table_tab"))
show()
window.start_lesson("signs")
show()
"""
    smallest = list(map(int, printed_by(fonts, steps, QT_FONT_DPI="72")))
    assert len(smallest) == 3
    assert all(12 <= pixels <= 14 for pixels in smallest)

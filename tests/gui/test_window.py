import subprocess
import sys
import threading

import numpy as np
import pandas as pd
import polars as pl
import pytest
from driving import LEFT, PLAIN, Driver
from PySide6.QtCore import QMimeData, QPoint, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

import pcagui
from pcagui.files.examples import EXAMPLES
from pcagui.gui.dialogs.problem import ProblemDialog
from pcagui.gui.window import MainWindow
from pcagui.study.recipe import Log
from pcagui.text.message import message


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "a&b.csv"
    path.write_text("x,y,z\n1.5,2,3\n2.5,1,9\n4,7.5,1\n3,3,3\n")
    return path


def open_endlessly(app):
    """Start a job that only ends by being cancelled; the event says that it has."""
    stopped = threading.Event()

    def never(progress):
        try:
            while not stopped.wait(0.005):
                progress(message("Reading"), 0.5)
        finally:
            stopped.set()

    app.window.importer.open_dataset(never)
    app.qtbot.waitUntil(lambda: "Reading…" in app.texts())
    return stopped


def test_the_welcome_screen_opens_an_example(app):
    assert "178 rows, 13 columns" in app.press("example_wine").texts()


def test_a_note_carries_its_remedy(app):
    assert "“proline” holds 99.8% of the variance" in app.open_example("wine").texts()
    assert "10 of 13 components keep 96.2%" in app.press("remedy_scale").texts()


def test_opening_by_menu_is_remembered(app, table, qtbot):
    app.command("open").answer_file_dialog(table)
    assert "4 rows, 3 columns" in app.texts()
    app.window.resize(700, 560)
    app.window.close()
    later = MainWindow()
    qtbot.addWidget(later)
    assert later.preferences.recent_files == [table]
    assert later.height() == 560


def test_a_dropped_file_opens(app, table):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(table)])
    for kind in QDragEnterEvent, QDropEvent:
        event = kind(QPoint(300, 300), Qt.DropAction.CopyAction, data, LEFT, PLAIN)
        QApplication.sendEvent(app.window, event)
    assert app.wait().study.dataset.name == "a&b.csv"


@pytest.mark.parametrize(
    ("text", "cause"), [("", "empty"), ("a,b\n1,2\n3,inf\n5,1\n", "“b” is infinite on line 3")]
)
def test_bad_input_leaves_the_open_analysis(iris, tmp_path, text, cause):
    study = iris.study
    (tmp_path / "bad.csv").write_text(text)
    assert cause in iris.open(tmp_path / "bad.csv").problem
    assert iris.study is study


def test_a_refused_recipe_puts_the_control_back(app, tmp_path):
    (tmp_path / "gaps.csv").write_text("a,b\n1.5,\n,2.5\n3,1\n,4\n")
    app.open(tmp_path / "gaps.csv").press("more").pick("missing", "drop")
    assert "leaves 1 row" in app.problem
    assert app.picked("missing") == "mean"


def test_the_input_is_not_overwritten(app, table):
    before = table.read_bytes()
    app.open(table).command("export_scores").answer_file_dialog(table)
    assert "is the input file" in app.problem
    assert table.read_bytes() == before


def test_cancel_stops_the_job_and_keeps_the_study(iris):
    study, stopped = iris.study, open_endlessly(iris)
    iris.press("cancel_job")
    assert stopped.wait(10)
    assert iris.study is study
    assert iris["scale"].isEnabled()


def test_the_newest_request_wins(iris):
    stopped = open_endlessly(iris)
    for name in "digits", "wine":
        iris.window.importer.open_example(name)
    iris.wait()
    for scale in "pareto", "range", "unit":
        iris.pick("scale", scale, wait=False)
    iris["component_count"].setValue(5)
    assert "5 of 13 components keep 80.2%" in iris.wait().texts()
    assert stopped.wait(10)


def test_closing_stops_the_job(iris):
    stopped = open_endlessly(iris)
    iris.window.close()
    assert stopped.wait(10)


def test_a_job_s_thread_outlives_the_window(iris):
    threads = []
    iris.window.workers[0].start(lambda progress: threading.current_thread(), threads.append)
    iris.wait().window.close()
    threads[0].join(0.1)
    assert threads[0].is_alive()


def test_an_unexpected_exception_is_shown_and_the_window_lives(qtbot):
    seen = []

    def look():
        window = next(w for w in QApplication.topLevelWidgets() if isinstance(w, ProblemDialog))
        window.copy.click()
        seen.append(window.parent().isVisible())
        window.parent().close()
        window.close()

    QTimer.singleShot(0, lambda: 1 / 0)
    QTimer.singleShot(300, look)
    qtbot.addWidget(pcagui.show(EXAMPLES["iris"].path))
    assert seen == [True]
    assert "ZeroDivisionError" in QApplication.clipboard().text()


COLUMNS = {"x": [1.5, 2, 4, 3], "y": [2.5, 1, 7, 0], "kind": ["a", "b", "a", "b"]}


@pytest.mark.parametrize(
    ("data", "labels"),
    [
        (pd.DataFrame(COLUMNS), None),
        (pl.DataFrame(COLUMNS), None),
        (np.column_stack([COLUMNS["x"], COLUMNS["y"]]), COLUMNS["kind"]),
    ],
)
def test_show_takes_frames_and_arrays(qtbot, data, labels):
    window = pcagui.show(data, labels=labels, block=False)
    qtbot.addWidget(window)
    app = Driver(qtbot, window).wait()
    assert app.study.fit.values.T.tolist() == [COLUMNS["x"], COLUMNS["y"]]
    assert [str(key.text) for key in app["scores_view"].chart.legend] == ["a", "b"]


def test_show_refuses_labels_of_another_length():
    with pytest.raises(ValueError, match="2 labels for 3 rows"):
        pcagui.show(np.eye(3), labels=["a", "b"], block=False)


def test_quitting_does_not_wait_for_a_job_that_cannot_be_stopped():
    script = """
import sys, threading
from PySide6.QtCore import QSettings, QTimer
from pcagui import cli
from pcagui.gui.commands import opening

def open_example(self, name):
    self.open_dataset(lambda progress: threading.Event().wait())
    QTimer.singleShot(100, self.parent().close)

opening.Importer.open_example = open_example
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, ".")
sys.argv = ["pcagui", "--example", "iris"]
cli.run()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert done.returncode == 0
    assert b"Traceback" not in done.stderr


def test_a_refused_logarithm_offers_the_one_that_works(app, tmp_path):
    (tmp_path / "t.csv").write_text("a,b\n0,9\n99,3\n9,1\n")
    app.open(tmp_path / "t.csv").window.workspace.change_recipe(log=Log.LOG10)
    assert app.wait().press("remedy_log").problem is None
    assert app.study.fit.values[:, 0] == pytest.approx([0, 2, 1])

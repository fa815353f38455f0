import shutil
import subprocess
import sys

import pytest
from driving import Driver, pixels
from numpy.testing import assert_allclose
from PIL import Image
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox
from studies import ODD_NAMES, assert_same, scores_of, write_table

from pcagui.charts.marks import same_mark
from pcagui.files.projects.project import open_project
from pcagui.gui.dialogs.figure import FigureDialog
from pcagui.gui.window import MainWindow
from pcagui.study.rows import Rows


@pytest.fixture
def worked(app, tmp_path):
    app.open(write_table(tmp_path / "t.csv")).press("Treat -200 as missing").press("⇅ Flip")
    app.window.workspace.select(Rows.of([4, 9]))
    app.window.workspace.request(app.study.plan.with_group("odd"))
    app.wait().window.workspace.select(Rows.of([5]))
    return app.wait().press("Exclude")


def another_window(qtbot):
    window = MainWindow()
    qtbot.addWidget(window)
    window.resize(1280, 720)
    window.show()
    return Driver(qtbot, window)


def test_a_project_looks_the_same_with_its_source_gone(worked, qtbot, tmp_path):
    assert worked.window.isWindowModified()
    worked.command("Save project").answer_file_dialog(tmp_path / "work")
    assert not worked.window.isWindowModified()
    (tmp_path / "t.csv").unlink()
    again = another_window(qtbot).open(tmp_path / "work.pcagui")
    assert_same(worked.study, again.study)
    for name in "data_view", "scores_view", "scree_view":
        pairs = zip(again[name].chart.marks, worked[name].chart.marks, strict=True)
        assert all(same_mark(*pair) for pair in pairs)
    again.press("⇅ Flip").command("Save project")
    assert not open_project(tmp_path / "work.pcagui").plan.cut.flips
    (tmp_path / "bad.pcagui").write_text("a,b")
    assert "damaged" in again.open(tmp_path / "bad.pcagui").problem
    assert again.study.dataset.name == "t.csv"


def test_quitting_asks_about_unsaved_work(worked, tmp_path):
    def answer(text):
        box = next(
            b for b in worked.command("Quit").window.findChildren(QMessageBox) if b.isVisible()
        )
        return worked.press(text, box)

    assert answer("Cancel").window.isVisible()
    answer("Save").answer_file_dialog(tmp_path / "work.pcagui")
    assert not worked.window.isVisible()
    assert_same(worked.study, open_project(tmp_path / "work.pcagui"))


@pytest.mark.parametrize("changed", [False, True])
def test_after_a_crash_the_settings_are_offered_back(worked, qtbot, tmp_path, changed):
    folder = worked.window.preferences.recovery_folder
    qtbot.waitUntil(lambda: any(folder.glob("*.settings")), timeout=30_000)
    later = another_window(qtbot)
    later.window.recovery.offer(later.window.banner, later.window.importer)
    assert later.problem is None  # Its owner is alive.
    shutil.copy(next(folder.glob("*.settings")), folder / "left.settings")
    worked.window.close()
    if changed:
        write_table(tmp_path / "t.csv", seed=5)
    later.window.recovery.offer(later.window.banner, later.window.importer)
    later.press("Restore it")
    assert later.window.isWindowModified()
    assert not (folder / "left.settings").exists()
    if changed:
        assert "has changed" in later.texts()
        assert later.study.fit.fitted.all()
        assert later["flip_sign"].isChecked()
    else:
        assert_same(worked.study, later.study)


def test_the_copied_script_gives_the_scores_on_screen(worked):
    worked.command("Copy as Python")
    script = QGuiApplication.clipboard().text() + "print(*scores[:, 0])"
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    assert_allclose(list(map(float, printed.split())), worked["scores_view"].chart.targets.x)
    assert_allclose(scores_of(worked.study)[:, 0], worked["scores_view"].chart.targets.x)


def test_a_figure_is_previewed_saved_and_copied(worked, tmp_path):
    worked.choose(worked.control("Colour"), "kind").command("Dark theme").command("Save figure…")
    dialog = worked.window.findChild(FigureDialog)
    worked.type_in(worked.control("Width"), "127")
    assert (pixels(dialog.preview)[240, 300:320] > 200).any()
    worked.press("Save…", dialog).answer_file_dialog(tmp_path / "f", "PNG")
    assert Image.open(tmp_path / "f.png").size == (1500, 1417)
    worked.command("Copy figure")
    assert QGuiApplication.clipboard().image().width() == 1500
    worked["scores_view"].setFocus()
    worked.command("Save figure…").press("Save…").answer_file_dialog(tmp_path / "f", "SVG")
    assert ODD_NAMES[1] in (tmp_path / "f.svg").read_text("utf-8")
    worked.command("Report…").answer_file_dialog(tmp_path / "r")
    assert "PC1 was reversed" in (tmp_path / "r.html").read_text("utf-8")


def test_ipython_keeps_the_window_alive():
    code = "import pcagui; pcagui.show([[1, 2], [3, 5], [4, 4]], block=False)"
    code += "; print(get_ipython().active_eventloop)"
    command = [
        sys.executable,
        "-m",
        "IPython",
        "--quick",
        "--HistoryManager.enabled=False",
        "-c",
        code,
    ]
    assert "qt" in subprocess.run(command, capture_output=True, text=True, check=True).stdout

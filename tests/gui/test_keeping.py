import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from driving import Driver, pixels
from numpy.testing import assert_allclose
from PIL import Image
from PySide6.QtGui import QGuiApplication, QImageReader
from PySide6.QtWidgets import QMessageBox
from studies import ODD_NAMES, assert_same, scores_of, write_table

from pcagui.charts.marks.chart import same_mark
from pcagui.cli import main
from pcagui.data.row_set import Rows
from pcagui.files.projects.project import open_project
from pcagui.gui.dialogs.figure_dialog import FigureDialog
from pcagui.gui.window import MainWindow
from pcagui.results.methods_paragraph import methods_paragraph


@pytest.fixture
def worked(app, tmp_path):
    app.open(write_table(tmp_path / "t.csv")).press("remedy_na").press("flip_sign")
    app.window.workspace.select(Rows.of([4, 9]))
    app.window.workspace.request(app.study.plan.with_group("odd"))
    app.wait().window.workspace.select(Rows.of([5]))
    return app.wait().press("exclude")


def another_window(qtbot):
    window = MainWindow()
    qtbot.addWidget(window)
    window.resize(1280, 720)
    window.show()
    return Driver(qtbot, window)


def test_a_project_looks_the_same_with_its_source_gone(worked, qtbot, tmp_path):
    assert worked.window.isWindowModified()
    worked.command("save").answer_file_dialog(tmp_path / "work")
    assert not worked.window.isWindowModified()
    (tmp_path / "t.csv").unlink()
    again = another_window(qtbot).open(tmp_path / "work.pcagui")
    assert_same(worked.study, again.study)
    for name in "data_view", "scores_view", "scree_view":
        pairs = zip(again[name].chart.marks, worked[name].chart.marks, strict=True)
        assert all(same_mark(*pair) for pair in pairs)
    again.press("flip_sign").command("save")
    assert not open_project(tmp_path / "work.pcagui").plan.cut.flips
    (tmp_path / "bad.pcagui").write_text("a,b")
    assert "damaged" in again.open(tmp_path / "bad.pcagui").problem
    assert again.study.dataset.name == "t.csv"


def test_quitting_asks_about_unsaved_work(worked, tmp_path):
    def answer(id):
        box = next(
            b for b in worked.command("quit").window.findChildren(QMessageBox) if b.isVisible()
        )
        return worked.press(id, box)

    assert answer("cancel").window.isVisible()
    answer("save").answer_file_dialog(tmp_path / "work.pcagui")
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
    later.press("recover")
    assert later.window.isWindowModified()
    assert not (folder / "left.settings").exists()
    if changed:
        assert "has changed" in later.texts()
        assert later.study.fit.fitted.all()
        assert later["flip_sign"].isChecked()
    else:
        assert_same(worked.study, later.study)


def test_the_copied_script_gives_the_scores_on_screen(worked):
    worked.command("copy_script")
    script = QGuiApplication.clipboard().text() + "print(*scores[:, 0])"
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    assert_allclose(list(map(float, printed.split())), worked["scores_view"].chart.targets.x)
    assert_allclose(scores_of(worked.study)[:, 0], worked["scores_view"].chart.targets.x)


def test_a_figure_is_previewed_saved_and_copied(worked, tmp_path):
    worked.pick("colour", "kind").command("dark_theme").command("save_figure")
    dialog = worked.window.findChild(FigureDialog)
    worked.type_in(worked.control("width"), "127")
    assert (pixels(dialog.preview)[240, 300:320] > 200).any()
    worked.press("save", dialog).answer_file_dialog(tmp_path / "f", "png")
    assert Image.open(tmp_path / "f.png").size == (1500, 1417)
    worked.command("copy_figure")
    assert QGuiApplication.clipboard().image().width() == 1500
    worked["scores_view"].setFocus()
    worked.command("save_figure").press("save").answer_file_dialog(tmp_path / "f", "svg")
    assert ODD_NAMES[1] in (tmp_path / "f.svg").read_text("utf-8")
    worked.command("report").answer_file_dialog(tmp_path / "r")
    assert "PC1 was reversed" in (tmp_path / "r.html").read_text("utf-8")


def test_a_copied_figure_may_be_past_qt_s_limit_for_images(iris):
    QImageReader.setAllocationLimit(1)
    assert iris.command("copy_figure").problem is None
    assert QGuiApplication.clipboard().image().sizeInBytes() > 2**20


def test_a_copied_figure_has_the_style_that_only_paper_shows(iris):
    def copied():
        iris.command("copy_figure")
        return QGuiApplication.clipboard().image()

    usual = copied()
    iris.window.workspace.change("style", axis_width=5.0)
    assert copied() != usual


@pytest.mark.parametrize(
    ("stored", "command", "name", "first_kind"),
    [
        ({}, "export_row-cos2", "iris-row-cos2.csv", "csv"),
        ({"kind/table": "european"}, "export_scores", "iris-scores.csv", "european"),
        ({"kind/table": "unknown"}, "report", "iris-report.html", "html"),
        (
            {"kind/CSV": "CSV with semicolons and decimal commas (*.csv)"},
            "export_scores",
            "iris-scores.csv",
            "european",
        ),
    ],
)
def test_an_export_is_named_by_its_id_and_remembers_its_kind(
    iris, stored, command, name, first_kind
):
    for key, value in stored.items():
        iris.window.preferences.setValue(key, value)
    dialog = iris.command(command).file_dialog
    assert (dialog.path.name, dialog.kinds[0].id) == (name, first_kind)
    dialog.reject()


@pytest.mark.parametrize(
    ("command", "typed", "written"),
    [
        ("save", "run 1.5", "run 1.5.pcagui"),
        ("report", "Appendix A. Iris", "Appendix A. Iris.html"),
        ("export_scores", "scores.txt", "scores.txt"),
    ],
)
def test_a_dot_in_a_name_is_not_taken_for_a_suffix(iris, tmp_path, command, typed, written):
    iris.command(command).answer_file_dialog(tmp_path / typed)
    assert [path.name for path in tmp_path.iterdir() if path.is_file()] == [written]


def test_a_name_that_was_completed_overwrites_nothing_unasked(iris, tmp_path):
    def export():
        return iris.command("export_scores").answer_file_dialog(tmp_path / "v1.2", "european")

    (old := tmp_path / "v1.2.csv").write_text("old")
    assert "v1.2.csv already exists" in export().texts()
    iris.press("rename").answer_file_dialog(tmp_path / "v1.3")
    assert old.read_text() == "old"
    export().press("overwrite")
    assert old.read_text() == (tmp_path / "v1.3.csv").read_text()
    assert old.read_text().startswith("species;PC1")


def test_save_as_does_not_pass_on_an_odd_suffix(iris, project):
    iris.open(project.rename(project.with_name("run 1.5")))
    iris.command("save_as").answer_file_dialog(project.with_name("copy"))
    assert kept_count(project.with_stem("copy")) == 2


def test_a_cancelled_export_adds_nothing_to_the_report(iris, tmp_path):
    iris.command("export_adequacy").file_dialog.reject()
    assert not iris.wait().window.isWindowModified()
    iris.command("export_adequacy").answer_file_dialog(tmp_path / "a")
    assert "Bartlett" in str(methods_paragraph(iris.study))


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


def kept_count(path):
    return open_project(path).analysis.count


def save_with(app, count):
    app.window.workspace.keep(count)
    return app.wait().command("save")


@pytest.fixture
def project(iris, tmp_path):
    save_with(iris, 2).answer_file_dialog(tmp_path / "work.pcagui")
    return tmp_path / "work.pcagui"


def test_a_save_from_another_window_is_not_overwritten_unasked(iris, project, qtbot):
    other = save_with(another_window(qtbot).open(project), 3)
    assert "changed on disk" in save_with(iris, 1).texts()
    assert iris.press("cancel").window.isWindowModified()
    assert kept_count(project) == 3
    iris.command("save").press("overwrite")
    assert kept_count(project) == 1
    assert "changed on disk" in save_with(other, 4).texts()
    other.press("rename").answer_file_dialog(project.with_stem("mine"))
    assert (kept_count(project), kept_count(project.with_stem("mine"))) == (1, 4)
    assert other.window.windowTitle().startswith("mine.pcagui")


def test_a_change_while_the_question_is_open_is_asked_about_too(iris, project):
    project.write_text("not a project")
    assert "changed on disk" in save_with(iris, 1).texts()
    main(["fit", str(iris.study.plan.origin.path), "--components=3", f"--save={project}"])
    assert "changed on disk" in iris.press("overwrite").texts()
    assert kept_count(project) == 3


@pytest.mark.parametrize("harmless", [lambda path: os.utime(path, (0, 0)), Path.unlink])
def test_a_project_that_holds_nothing_new_is_saved_unasked(iris, project, harmless):
    harmless(project)
    save_with(save_with(iris, 1), 3)
    assert kept_count(project) == 3


def test_restored_work_does_not_overwrite_its_project_unasked(iris, project, qtbot):
    folder = iris.window.preferences.recovery_folder
    iris.window.workspace.keep(1)
    iris.window.recovery.keep_now()
    shutil.copy(next(folder.glob("*.settings")), folder / "left.settings")
    save_with(iris, 3)
    later = another_window(qtbot)
    later.window.recovery.offer(later.window.banner, later.window.importer)
    assert "may have been changed" in later.press("recover").command("save").texts()
    assert kept_count(project) == 3
    later.press("overwrite")
    assert kept_count(project) == 1
    save_with(later, 4)
    assert kept_count(project) == 4


def hold_open(monkeypatch, path, winerror):
    """As Excel does on Windows."""
    replace = Path.replace

    def refusing(draft, target):
        if target != path.resolve():
            return replace(draft, target)
        error = PermissionError(13, "Access is denied")
        error.winerror = winerror
        raise error

    monkeypatch.setattr(Path, "replace", refusing)


@pytest.mark.parametrize("winerror", [5, 32, 33])
def test_an_export_to_an_open_file_gets_another_name(iris, tmp_path, monkeypatch, winerror):
    for name in "s.csv", "s (2).csv":
        (tmp_path / name).write_text("old")
    hold_open(monkeypatch, tmp_path / "s.csv", winerror)
    iris.command("export_scores").answer_file_dialog(tmp_path / "s.csv", "european")
    assert "open in another program" in iris.problem
    assert iris["save_elsewhere"].text() == "Save as s (3).csv"
    assert iris.press("save_elsewhere").problem is None
    assert (tmp_path / "s (3).csv").read_text().startswith("species;PC1;PC2\n")
    assert (tmp_path / "s.csv").read_text() == (tmp_path / "s (2).csv").read_text() == "old"
    assert not list(tmp_path.glob("*.part"))


def test_another_refusal_is_not_blamed_on_a_program(iris, tmp_path, monkeypatch):
    hold_open(monkeypatch, tmp_path / "s.csv", None)
    iris.command("export_scores").answer_file_dialog(tmp_path / "s.csv")
    assert iris.problem.endswith("Access is denied.")
    assert not iris.window.banner.offers


@pytest.mark.parametrize("works_on", [False, True])
def test_a_project_that_is_open_elsewhere_gets_another_name(iris, project, monkeypatch, works_on):
    hold_open(monkeypatch, project, 32)
    iris.window.workspace.keep(1)
    assert "open in another program" in iris.command("quit").press("save").problem
    assert iris.window.isWindowModified()
    if works_on:
        iris.window.workspace.keep(3)
    iris.press("save_elsewhere")
    assert kept_count(project) == 2
    assert kept_count(project.with_stem("work (2)")) == (3 if works_on else 1)
    assert iris.window.isVisible() == works_on

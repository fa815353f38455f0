"""Run by `make windows-test`, with the installed Python: use pcagui as Windows offers it.

Screenshots go to the folder that is named. The tests' own libraries are not there.
"""

import ctypes
import os
import subprocess
import sys
import tempfile
import time
import winreg
import zipfile
from pathlib import Path

import numpy as np
import polars as pl
import pyreadstat
from PIL import Image
from PySide6.QtCore import QLibraryInfo, QSettings, QTranslator
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton
from scipy.io import savemat

import pcagui
from pcagui.files.examples import EXAMPLES
from pcagui.files.export.figures.formats import FORMATS
from pcagui.files.export.scripts import fit_command
from pcagui.lessons.catalogue import LESSONS

INSTALLED = Path(sys.prefix).parent
WINDOWED = INSTALLED / "bin" / "pcagui-window.exe"
SCREENSHOTS = Path(sys.argv[1])
VALUES = np.random.default_rng(0).normal(size=(30, 3)) * [3, 2, 1]
COLUMNS = pl.DataFrame(VALUES, ["长度", "宽度", "重量"])
WM_CLOSE = 0x10


def in_new_prompt(line):
    """With the PATH that a Command Prompt would get if it were opened now."""
    with winreg.OpenKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
        path = winreg.QueryValueEx(key, "Path")[0].split(";")[-1]
    # Another Python's settings must not reach ours.
    environment = os.environ | {"PATH": path, "PYTHONHOME": "C:\\nowhere"}
    done = subprocess.run(line, shell=True, env=environment, capture_output=True)
    printed = (done.stdout + done.stderr).decode("utf-8")
    assert done.returncode == 0, printed
    return printed


def assert_scores(scores):
    left, sizes, _ = np.linalg.svd(VALUES - VALUES.mean(axis=0), full_matrices=False)
    np.testing.assert_allclose(abs(scores["PC1"].to_numpy()), abs(left[:, 0] * sizes[0]), 1e-5)


def write_each_format(table):
    figures = " ".join(f'--figure "biplot=双标 图.{kind}"' for kind in FORMATS)
    others = "--scores 得分.csv --workbook 表.xlsx --report 报告.html --save 项目.pcagui"
    printed = in_new_prompt(f'pcagui fit "{table}" {figures} {others}')
    assert "“组别”" in printed, printed
    assert "font" not in printed, printed
    assert_scores(pl.read_csv("得分.csv"))
    assert_scores(pl.read_excel("表.xlsx", sheet_name="scores"))
    assert "长度" in Path("报告.html").read_text("utf-8")
    assert zipfile.ZipFile("项目.pcagui").testzip() is None
    for kind, mark in ("pdf", b"%PDF"), ("eps", b"%!PS"), ("svg", b"<svg"):
        assert mark in Path(f"双标 图.{kind}").read_bytes()[:400]
    for kind in "png", "tiff":
        with Image.open(f"双标 图.{kind}") as image:
            assert image.format == kind.upper()
            assert image.convert("L").getextrema()[0] < 100
    Path("双标 图.png").replace(SCREENSHOTS / "figure.png")


def read_with_no_console():
    pyreadstat.write_sav(COLUMNS, "table.sav")
    pyreadstat.write_dta(
        COLUMNS.rename(dict(zip(COLUMNS.columns, "abc", strict=True))), "table.dta"
    )
    savemat("table.mat", {"x": VALUES})
    for kind in "sav", "dta", "mat":
        file = Path(f"table.{kind}").rename(f"问卷 一.{kind}")
        command = [WINDOWED, "fit", file, "--scores", f"{kind}.csv"]
        subprocess.run(command, creationflags=subprocess.DETACHED_PROCESS, check=True)
        assert_scores(pl.read_csv(f"{kind}.csv"))


def close_window_of(name):
    """Once a window has this in its title."""
    user32, title = ctypes.windll.user32, ctypes.create_unicode_buffer(300)
    for _ in range(600):
        time.sleep(0.5)
        handle = 0
        while handle := user32.FindWindowExW(0, handle, None, None):
            user32.GetWindowTextW(handle, title, len(title))
            if name in title.value:
                user32.PostMessageW(handle, WM_CLOSE, 0, 0)
                return
    raise AssertionError(f"No window showed {name}")


def open_as_explorer_does(file):
    """Wine's own ShellExecute knows only the file types that are registered for every user."""
    kind = winreg.QueryValue(winreg.HKEY_CURRENT_USER, r"Software\Classes\.pcagui")
    key = rf"Software\Classes\{kind}\shell\open\command"
    command = winreg.QueryValue(winreg.HKEY_CURRENT_USER, key).replace("%1", str(file.resolve()))
    with subprocess.Popen(command, creationflags=subprocess.DETACHED_PROCESS) as program:
        try:
            close_window_of(file.stem)
            assert program.wait(60) == 0
        finally:
            program.kill()


def look(window, name=None):
    QTest.qWait(100)
    while any(worker.busy for worker in window.workers):
        QTest.qWait(20)
    assert not window.banner.isVisible(), window.banner.message.text()
    if name:
        QTest.qWait(1000)
        shown = QApplication.activeModalWidget() or window
        assert shown.grab().save(str(SCREENSHOTS / f"{name}.png"))


def use_the_window(table):
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(Path.cwd()))
    window = pcagui.show(table, block=False)
    assert QApplication.platformName() == "windows"
    assert not window.windowIcon().pixmap(32).isNull()
    catalogues = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    assert QTranslator().load("qtbase_zh_CN", catalogues)
    look(window, "chinese-table")
    in_new_prompt(fit_command(window.workspace.study))
    assert_scores(pl.read_csv("scores.csv"))
    for name, example in EXAMPLES.items():
        window.importer.open_example(name)
        look(window, name)
        assert window.workspace.study.dataset.name == example.file
    window.importer.open_example("wine")
    for index in range(window.tabs.count()):
        window.tabs.setCurrentIndex(index)
        look(window, window.tabs.currentWidget().objectName())
    window.findChild(QAction, "about").trigger()
    look(window, "about")
    window.findChild(QPushButton, "licences").click()
    look(window, "licences")
    names = QApplication.activeModalWidget().names
    assert {"python", "numpy"} <= {names.item(row).text() for row in range(names.count())}
    while dialog := QApplication.activeModalWidget():
        dialog.close()
    for name in LESSONS:
        window.start_lesson(name)
        look(window, f"lesson-{name}")
        assert window.player.name == name
    window.close()


assert Path(pcagui.__file__).is_relative_to(INSTALLED)
assert "GNU LESSER GENERAL PUBLIC LICENSE" in (INSTALLED / "Licences.txt").read_text("utf-8")
os.chdir(tempfile.mkdtemp(prefix="R&D 数据 "))
table = Path("run(2) 测量.csv").resolve()
COLUMNS.with_columns(组别=pl.Series(["甲", "乙", "丙"] * 10)).write_csv(table)
write_each_format(table)
read_with_no_console()
open_as_explorer_does(Path("项目.pcagui"))
open_as_explorer_does(Path("问卷 一.sav"))
use_the_window(table)
print("The installed program wrote each format, and opened its window, examples and lessons.")

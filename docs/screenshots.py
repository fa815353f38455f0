"""Make the pictures in the docs and on the welcome screen: `make screenshots`."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import sample_tables
from PIL import Image, ImageQt
from PySide6.QtCore import QSettings
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from pcagui.core.scaling import Scale
from pcagui.data.origin import Origin
from pcagui.data.read_options import ReadOptions
from pcagui.gui.language import speak
from pcagui.gui.window import MainWindow
from pcagui.study.cut import Cut
from pcagui.study.presets import PRESETS
from pcagui.study.recipe import Recipe
from pcagui.study.view import Ellipses, View

IMAGES = Path(__file__).parent / "images"


def settle(window):
    QTest.qWait(100)
    while any(worker.busy for worker in window.workers):
        QTest.qWait(50)
    QTest.qWait(300)


def save(window, name):
    settle(window)
    window.grab().save(str(IMAGES / f"{name}.png"))


@contextmanager
def window_in(language):
    speak(language)
    window = MainWindow()
    window.resize(1280, 720)
    window.show()
    yield window
    window.close()


def take_pictures(window):
    window.importer.open_example("iris")
    settle(window)
    window.workspace.change_view(row=100)
    save(window, "overview")

    window.importer.open_example("wine")
    settle(window)
    window.workspace.change_recipe(scale=Scale.UNIT)
    window.workspace.change_view(ellipses=Ellipses.DATA)
    window.tabs.setCurrentIndex(1)
    save(window, "variables")

    colours = zip(("class_0", "class_1", "class_2"), ("#0072b2", "#e69f00", "#009e73"), strict=True)
    names = {"class_0": "Barolo", "class_1": "Grignolino", "class_2": "Barbera"}
    names["od280/od315_of_diluted_wines"] = "OD280/OD315"
    window.workspace.change("style", group_colours=tuple(colours), names=tuple(names.items()))
    window.tabs.setCurrentIndex(window.tabs.count() - 2)
    save(window, "page")

    window.importer.open_example("spectra")
    settle(window)
    window.workspace.change_recipe(steps=PRESETS["spectra"].steps)
    settle(window)
    window.workspace.change_view(step=1)
    window.tabs.setCurrentIndex(window.tabs.count() - 1)
    window.status.announce("")
    save(window, "prepare")


def show_jobs(window, folder):
    sample_tables.write_all(folder)
    workspace = window.workspace

    def job(name, file, tab, buttons, recipe, cut, view=View(), **reading):
        window.importer.open(Origin(folder / file, ReadOptions(**reading)), view, cut, recipe)
        settle(window)
        window.findChild(QAction, f"{tab}_tab").trigger()
        for button in buttons:
            settle(window)
            window.findChild(QAbstractButton, button).click()
        window.status.announce("")
        save(window, f"job-{name}")
        workspace.document.saved = workspace.plan

    joined = {"transpose": True, "join": (str(folder / "samples.csv"),)}
    counts = Recipe(steps=PRESETS["counts"].steps)
    job("counts", "counts.csv", "groups", [], counts, Cut(3), **joined)
    unit = Recipe(Scale.UNIT)
    job("survey", "survey.sav", "variables", ["rotation_page", "rotate_oblimin"], unit, Cut(3))
    reversing = Recipe(Scale.UNIT, steps=("reverse:debt",))
    job("ranking", "regions.csv", "variables", ["ranking_page"], reversing, Cut(2))
    spectra, cut = Recipe(steps=PRESETS["spectra"].steps), Cut(3, regressed="octane")
    job("calibration", "fuel.csv", "groups", ["regression_page"], spectra, cut, label=("octane",))
    job("control", "process.csv", "outliers", ["control_page"], unit, Cut(2), View(confidence=0.99))


def film_a_lesson(window):
    window.resize(1100, 620)
    window.start_lesson("best-line")
    settle(window)
    card, frames = window.player.stage.cards[0], []
    centre = window.player.open.lesson.model.mean
    start = np.arctan2(*(card.plot.handles.places[0] - centre)[::-1])
    for angle in start + np.radians(np.arange(0, 180, 4)):
        card.plot.handles.move(0, centre + np.array([np.cos(angle), np.sin(angle)]))
        card.acted.emit(True)
        QTest.qWait(20)
        frame = ImageQt.fromqpixmap(window.player.grab()).convert("RGB")
        frames.append(frame.resize((frame.width * 2 // 3, frame.height * 2 // 3)))
    colours = frames[-1].quantize(48)
    first, *rest = (frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames)
    first.save(IMAGES / "lesson.gif", save_all=True, append_images=rest, duration=110, loop=0)


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    # In a process of its own, since it draws for a denser screen.
    subprocess.run([sys.executable, Path(__file__).with_name("welcome_pictures.py")], check=True)
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, scratch)
        application = QApplication([])
        application.setStyle("Fusion")
        with window_in("en") as window:
            take_pictures(window)
            show_jobs(window, Path(scratch))
            film_a_lesson(window)
        with window_in("zh") as window:
            window.importer.open_example("iris")
            save(window, "chinese")

"""Random use that waits for nothing. `make stress` runs it at length."""

import gc
import os
import random
import re
import threading
from dataclasses import replace

import numpy as np
import pandas as pd
import psutil
from numpy.testing import assert_allclose
from PySide6.QtCore import QEvent
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QMenu,
    QSpinBox,
)
from samples import low_rank
from studies import assert_same, write_table

from pcagui.charts.pages import figure_of
from pcagui.core.basics import silent
from pcagui.data.dataset import Dataset
from pcagui.files.export.figures.rendering import render
from pcagui.files.languages import LANGUAGES, use_language
from pcagui.files.projects.project import open_project, save_project
from pcagui.gui.canvas.chart_view import ChartView
from pcagui.gui.canvas.parts import Part
from pcagui.lessons.catalogue import LESSONS
from pcagui.results.groups.clusters import clusters_in
from pcagui.study.analysis import Analysis
from pcagui.study.fit import run_fit
from pcagui.study.recipe import Method
from pcagui.text.notes import InputError

ACTIONS = int(os.environ.get("PCAGUI_STRESS_ACTIONS", "300"))
SEED = int(os.environ.get("PCAGUI_STRESS_SEED", "0"))
FILES = max(12, ACTIONS // 100)
TYPED = "2", "-1", "1e9", "0", "#1b9e77", "<b>$x^2$ & {0}", "a long name, " * 9, ""
COMMANDS = (
    *("undo", "undo", "undo", "redo", "cancel", "reload", "flip", "exclude", "restore_all"),
    *("keep_more", "keep_fewer", "reset_zoom", "copy_script", "select_nothing"),
    *("add_to_page", "name_rows", "reset_style", "copy_command", "fill_window", "dark_theme"),
)


class Monkey:
    def __init__(self, app, folder):
        self.app, self.window, self.folder = app, app.window, folder
        self.random, self.project = random.Random(SEED), folder / "work.pcagui"
        (folder / "bad.csv").write_text("a,b\n1,inf\n2,3\n")
        (folder / "tiny.csv").write_text("a,b\n1,2\n2,5\n")
        (folder / "one.csv").write_text("a\n1.5\n2\n7\n")
        np.save(folder / "wide.npy", low_rank(12, 40, 3, 0.1))
        np.save(folder / "tall.npy", low_rank(16_000, 4, 2, 0.1))
        write_table(folder / "odd.csv")
        self.files = [*sorted(folder.glob("*.*")), self.project]

    def one(self, kind, within=None):
        found = (within or self.window).findChildren(kind)
        found = [w for w in found if w.isVisible() and w.isEnabled()]
        return self.random.choice(found) if found else None

    def open(self):
        if self.random.random() < 0.3:
            self.window.importer.open_example(self.random.choice(["iris", "wine", "cloud"]))
        else:
            self.window.importer.open_file(self.random.choice(self.files))

    def command(self):
        self.app.action(self.random.choice(COMMANDS)).trigger()

    def choose(self):
        if (box := self.one(QComboBox)) and box.count():
            box.setCurrentIndex(self.random.randrange(box.count()))

    def step(self):
        if box := self.one(QSpinBox):
            box.setValue(self.random.randint(box.minimum(), box.maximum()))

    def press(self):
        button = self.one(QAbstractButton)
        if button and not getattr(button, "menu", lambda: None)():
            button.click()
        self.dismiss()

    def dismiss(self):
        for each in (
            *self.window.findChildren(QDialog),
            *self.window.findChildren(QMenu, "chart_menu"),
        ):
            each.close()

    def drag(self):
        if (view := self.one(ChartView)) and view.chart:
            ranges = view.box.viewRange()
            places = [[self.random.uniform(*each) for each in ranges] for _ in range(3)]
            self.app.drag(view, *places[: self.random.choice([1, 3])])

    def tab(self):
        self.window.tabs.setCurrentIndex(self.random.randrange(self.window.tabs.count()))

    def group(self):
        if (plan := self.window.workspace.plan) and plan.view.selection:
            self.window.workspace.request(plan.with_group(self.random.choice("ab")))

    def prepare(self):
        if self.window.workspace.plan and self.window.sidebar.prepare.isEnabled():
            menu = self.app["add_step"].menu()
            menu.aboutToShow.emit()
            self.random.choice([a for a in menu.findChildren(QAction) if a.objectName()]).trigger()
            self.dismiss()

    def method(self):
        self.window.workspace.change_recipe(method=self.random.choice(list(Method)))

    def style(self):
        """Change something in the editor of a part of a chart."""
        if not ((view := self.one(ChartView)) and view.chart):
            return
        view.edit_wanted.emit(self.random.choice(list(Part)), "")
        if editor := self.one(QDialog):
            if (box := self.one(QComboBox, editor)) and box.count():
                box.setCurrentIndex(self.random.randrange(box.count()))
            if line := self.one(QLineEdit, editor):
                line.clear()
                QTest.keyClicks(line, self.random.choice(TYPED))
                line.editingFinished.emit()
        self.dismiss()

    def tour(self):
        if self.window.tour.is_playing:
            self.window.tour.leave()
        else:
            self.app.action(self.random.choice(["keep_view", "play_tour"])).trigger()
        self.dismiss()

    def language(self):
        use_language(self.random.choice(list(LANGUAGES)))

    def save(self):
        if (document := self.window.workspace.document) and self.app.action("save").isEnabled():
            document.path = self.project
            self.window.saver.save()

    def lesson(self):
        if self.window.in_lesson:
            self.window.player.leave()
        else:
            self.window.start_lesson(self.random.choice(list(LESSONS)))

    def act(self):
        weights = {self.command: 10, self.choose: 7, self.drag: 5, self.press: 5, self.step: 3}
        weights |= {self.tab: 3, self.open: 2, self.group: 1, self.save: 1, self.lesson: 0.5}
        weights |= {
            self.prepare: 3,
            self.method: 1,
            self.style: 3,
            self.tour: 1,
            self.language: 0.5,
        }
        self.random.choices(list(weights), list(weights.values()))[0]()
        if self.random.random() < 0.7:
            QApplication.processEvents()

    def check(self):
        """The screen, an export and a fresh computation must agree."""
        self.app.wait().window.player.leave()
        self.window.tour.leave()
        self.app.wait().window.figures.show_all_plots()
        for _ in "lecture mode", "the course":
            self.app.wait().window.escape()
        self.window.tabs.setCurrentIndex(0)
        self.give_up_impossible_clusters()
        plan, shown = self.app.wait().window.workspace.plan, self.app["scores_view"].chart.targets
        assert plan is self.app.study.plan
        fresh = Analysis(run_fit(plan.dataset, plan.recipe, plan.goals), plan.cut)
        assert self.app["component_count"].value() == fresh.count
        assert self.app["flip_sign"].isChecked() == (plan.view.current in plan.cut.flips)
        assert self.app.picked("scale") == plan.recipe.scale
        (out := self.folder / "out" / "scores.csv").parent.mkdir(exist_ok=True)
        out.unlink(missing_ok=True)
        self.app.command("export_scores").answer_file_dialog(out)
        exported, across = pd.read_csv(out), plan.view.components[0]
        tied = {index for run in fresh.fit.model.ties() for index in run}
        for index in {*range(min(fresh.count, 3)), across} - tied:
            scores = fresh.scores(index)
            near = {"atol": 1e-5 * np.abs(scores).max()}
            if index < fresh.count:
                assert_allclose(exported[f"PC{index + 1}"], scores, **near)
            if index == across:
                assert_allclose(
                    shown.x, scores if shown.positions is None else scores[shown.positions], **near
                )
        assert not self.project.exists() or open_project(self.project)
        self.check_reopening(out.with_suffix(".pcagui"))

    def give_up_impossible_clusters(self):
        """With too few distinct rows for them, an export of scores would rightly be refused."""
        if self.app.wait().study.plan.cut.clusters:
            try:
                clusters_in(self.app.study, silent)
            except InputError:
                self.window.workspace.change("cut", clusters=None)

    def check_reopening(self, path):
        save_project(study := self.app.study, path, silent)
        reopened = open_project(path)
        assert_same(study, reopened)
        assert page_of(reopened) == page_of(study)


def page_of(study):
    """As SVG, or else why there is none. A time differs from one run to the next."""
    page = study.view.open_page
    page = replace(page, slots=tuple(slot for slot in page.slots if slot.chart != "time"))
    try:
        return re.sub(rb"<dc:date>.*</dc:date>", b"", render(figure_of(study, page), "svg").data)
    except InputError as error:
        return str(error)


def tidy():
    """As the program's own loop and collector would."""
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()


def test_nothing_raises_and_everything_agrees(iris, tmp_path):
    monkey = Monkey(iris, tmp_path)
    for number in range(1, ACTIONS + 1):
        monkey.act()
        if number % 50 == 0:
            monkey.check()
            tidy()
    for _ in range(20):  # The window is closed with work under way.
        monkey.act()


def test_opening_many_files_leaves_nothing_behind(app, tmp_path):
    def census():
        app.window.recovery.keep_now()  # Until its timer fires, it holds on to earlier tables.
        app.wait()
        tidy()
        tables = sum(type(each) is Dataset for each in gc.get_objects())
        items = sum(len(view.scene().items()) for view in app.window.findChildren(ChartView))
        return len(QApplication.allWidgets()), items, tables

    counts, threads, megabytes = [], [], []
    for number in range(FILES):
        app.open(write_table(tmp_path / "t.csv", 200, gaps=False)).press("flip_sign")
        app.window.tabs.setCurrentIndex(number % 6)
        app.wait().window.tabs.setCurrentIndex(0)
        if number % 6 == 5:
            counts.append(census())
            threads.append(threading.active_count())
            megabytes.append(psutil.Process().memory_info().rss >> 20)
    print(f"{FILES} files: widgets, items and tables {counts[-1]}, MB {megabytes}")
    assert counts[-1] == counts[0]
    assert threads[-1] <= threads[0] + 2

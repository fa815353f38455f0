"""Several files, long tables and samples in columns, by pointing and clicking."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import scipy.io
from driving import LEFT, PLAIN
from numpy.testing import assert_allclose, assert_array_equal
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMenu

from pcagui.gui.dialogs.import_settings import ImportSettings
from pcagui.gui.state.preferences import Preferences

RANDOM = np.random.default_rng(0)
COUNTS = pd.DataFrame(
    RANDOM.poisson(np.exp(RANDOM.normal(4, 1, (30, 1))), (30, 6)),
    pd.Index([f"g{i}" for i in range(30)], name="gene"),
    [f"lib{i}" for i in range(6)],
)
LONG = COUNTS.melt(var_name="sample", value_name="reads", ignore_index=False)


@pytest.fixture
def parts(tmp_path):
    (tmp_path / "runs").mkdir()
    paths = [tmp_path / "runs" / name for name in ("run2.csv", "run10.csv")]
    COUNTS.T[:3].to_csv(paths[0])
    COUNTS.T[3:].to_csv(paths[1])
    return paths


def drop(app, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    how = Qt.DropAction.CopyAction, data, LEFT, PLAIN
    QApplication.sendEvent(app.window, QDragEnterEvent(QPoint(99, 99), *how))
    QApplication.sendEvent(app.window, QDropEvent(QPointF(99, 99), *how))
    return app.wait()


def settings(app):
    return app.command("import_settings").window.findChild(ImportSettings)


def test_dropped_files_are_one_table_and_one_recent_entry(app, parts):
    assert_array_equal(drop(app, *parts[::-1]).study.fit.values, COUNTS.T)
    assert app.study.view.colour == "file"
    assert Preferences().recent_files == [tuple(parts)]
    menu = app.open_example("iris").window.findChild(QMenu, "recent_menu")
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    assert app.wait().study.dataset.name == "run2+run10.csv"


def test_several_files_are_chosen(app, parts):
    app.command("open").file_dialog.setDirectory(str(parts[0].parent))
    assert_array_equal(app.answer_file_dialog('"run2.csv" "run10.csv"').study.fit.values, COUNTS.T)


def test_a_folder_is_reloaded_and_a_misfit_changes_nothing(app, parts):
    folder = parts[0].parent
    assert len(app.command("open_folder").answer_file_dialog(folder).study.dataset) == 6
    COUNTS.T[:2].to_csv(folder / "run11.csv")
    assert len(app.command("reload").study.dataset) == 8
    COUNTS.to_csv(folder / "odd.csv")
    assert "Nothing was changed. odd.csv does not fit" in app.command("reload").problem
    assert len(app.study.dataset) == 8


def test_import_settings_says_what_each_file_is(app, tmp_path):
    for name in COUNTS:
        COUNTS[name].set_axis(range(400, 430)).to_csv(f"{name}.csv", index_label="x")
    assert_array_equal(drop(app, tmp_path).study.fit.values, COUNTS.T)
    dialog = settings(app)
    app.pick("combine", "parts")
    assert "does not fit" in dialog.notes.toPlainText()
    assert app.pick("combine", "spectra").press("open", dialog).problem is None


def test_a_long_table_is_widened_and_averaged_by_two_clicks(app):
    long = pd.concat([LONG, LONG[:1].assign(reads=1)])
    long.to_csv("t.csv")
    assert "“lib0 / g0”" in app.open(Path("t.csv")).press("remedy_widen").problem
    assert "--" not in app.texts()
    expected = long.pivot_table("reads", "sample", "gene")[COUNTS.index]
    assert_allclose(app.press("remedy_average_repeats").study.fit.values, expected)
    dialog = settings(app)
    assert app.picked("widen_rows") == ("sample",)
    app.pick("widen_rows", ("gene",)).pick("widen_columns", ("sample",)).press("open", dialog)
    assert_allclose(app.study.fit.values, expected.T)


def test_a_note_transposes(app):
    COUNTS.to_csv("t.csv")
    assert app.open(Path("t.csv")).window.findChild(ImportSettings) is None
    assert_array_equal(app.press("remedy_transpose").study.fit.values, COUNTS.T)
    assert "look like genes" not in app.texts()


@pytest.mark.parametrize("table", [COUNTS, COUNTS.set_axis(pd.RangeIndex(400, 430, name="nm"))])
def test_a_join_that_names_the_columns_transposes_and_joins(app, tmp_path, table):
    table.to_csv("t.csv")
    pd.Series(list("aabbab"), COUNTS.columns, name="dose")[::-1].to_csv("s.csv", index_label="id")
    app.open(Path("t.csv")).command("join_labels").answer_file_dialog(tmp_path / "s.csv")
    app.press("remedy_transpose", app.window.banner)
    dataset = app.study.dataset
    assert_array_equal(dataset.values(), COUNTS.T)
    assert (app.study.view.colour, dataset.texts(dataset.index("dose"))) == ("dose", list("aabbab"))


def test_a_matrix_is_chosen_as_a_sheet_is(app):
    scipy.io.savemat("m.mat", {"X": (X := RANDOM.random((9, 4))), "Y": X[:5, :3]})
    dialog = app.open(Path("m.mat")).press("remedy_sheet").window.findChild(ImportSettings)
    assert_array_equal(app.pick("sheet", "Y").press("open", dialog).study.fit.values, X[:5, :3])

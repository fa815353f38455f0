from itertools import product

import numpy as np
import openpyxl
import pandas as pd
import pytest
from driving import LEFT, pixels
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA as Oracle

SCORES = Oracle(2).fit_transform(load_iris().data)


def sort_by(app, column):
    header = app["cells"].horizontalHeader()
    place = QPoint(header.sectionViewportPosition(column) + 20, 8)
    app.qtbot.mouseClick(header.viewport(), LEFT, pos=place)
    return app.wait()


def text(app, row, column):
    return app["cells"].model().index(row, column).data()


def background(app, row, column):
    grid = app["cells"]
    corner = grid.visualRect(grid.model().index(row, column)).topLeft()
    return pixels(grid.viewport())[corner.y() + 1, corner.x() + 1]


def luminance(colour):
    """As WCAG defines it."""
    shares = np.array(colour[:3]) / 255
    linear = np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]


def test_decimals_change_what_is_shown_and_not_what_is_copied(iris):
    iris.tab("table").pick("table_choice", "scores").type_in(iris["decimals"], "2")
    assert text(iris, 0, 1) == "-2.68"
    iris.press("copy_cells")
    copied = QApplication.clipboard().text().splitlines()[1].split("\t")[1]
    assert float(copied) == pytest.approx(SCORES[0, 0], abs=1e-12)
    iris.pick("table_choice", "variance-table")
    assert [text(iris, 0, column) for column in (1, 4)] == ["4.23", "1"]
    assert text(iris.command("undo"), 0, 1) == "4.22824"


@pytest.mark.parametrize("dark", [False, True])
def test_loadings_have_a_hue_for_each_sign_and_stay_legible(iris, dark):
    if dark:
        iris.command("dark_theme")
    assert not iris.tab("table")["shaded"].isVisible()
    iris.pick("table_choice", "correlations")
    ink = luminance(QColor(iris.window.theme.palette.text).getRgb())
    for sign in 1, -1:
        assert sign * float(text(iris, 2, 1)) > 0.99
        red, _, blue = shade = background(iris, 2, 1)
        assert sign * (blue - red) > 30
        low, high = sorted([ink, luminance(shade)])
        assert (high + 0.05) / (low + 0.05) > 4.5
        iris.press("flip_sign")
    iris.press("shaded")
    assert list(background(iris, 2, 1)) == list(background(iris, 2, 0))


def test_the_table_on_show_is_exported_as_it_is_sorted(iris, tmp_path):
    sort_by(sort_by(iris.tab("table").pick("table_choice", "scores"), 2), 2)
    iris.press("export_table").answer_file_dialog(tmp_path / "button.csv")
    iris.command("export_scores").answer_file_dialog(tmp_path / "menu", "xlsx")
    for table in pd.read_csv("button.csv"), pd.read_excel("menu.xlsx"):
        assert table["PC2"].is_monotonic_decreasing
        np.testing.assert_allclose(table[["PC1", "PC2"]], SCORES[table["row"] - 1], atol=1e-10)
        assert list(table["species"]) == list(load_iris().target_names[(table["row"] - 1) // 50])


def test_any_other_is_exported_in_its_own_order(iris, tmp_path):
    sort_by(iris.tab("table").pick("table_choice", "scores"), 2)
    iris.command("export_row-cos2").answer_file_dialog(tmp_path / "other.csv")
    assert not pd.read_csv("other.csv")["PC2"].is_monotonic_increasing
    iris.tab("overview").command("export_scores").answer_file_dialog(tmp_path / "hidden.csv")
    np.testing.assert_allclose(pd.read_csv("hidden.csv").iloc[:, 1:], SCORES, atol=1e-10)


def test_a_typed_suffix_wins_over_the_file_type(iris, tmp_path):
    iris.command("export_scores").answer_file_dialog(tmp_path / "a.XLSX", "csv")
    assert (tmp_path / "a.XLSX").read_bytes().startswith(b"PK")
    iris.command("export_scores").answer_file_dialog(tmp_path / "b.csv", "xlsx")
    assert (tmp_path / "b.csv").read_text().startswith("species,")


def test_a_table_is_not_saved_under_the_name_of_another_format(iris, tmp_path):
    iris.command("export_scores").answer_file_dialog(tmp_path / "scores.sav")
    assert ".csv or .xlsx" in iris.problem
    assert not (tmp_path / "scores.sav").exists()


def test_the_workbook(iris, tmp_path):
    iris.command("workbook").answer_file_dialog(tmp_path / "all")
    assert openpyxl.load_workbook("all.xlsx").sheetnames[:3] == ["methods", "data", "scores"]
    assert "Saved all.xlsx." in iris.texts()


def test_a_tiny_p_reads_as_a_journal_prints_it_wherever_it_is_sorted(app, tmp_path):
    app.open_example("digits").tab("table").pick("table_choice", "adequacy")
    assert [text(app, 3, column) for column in (0, 1)] == ["p", "< 0.001"]
    sort_by(app, 1)
    assert [text(app, 0, column) for column in (0, 1)] == ["p", "< 0.001"]
    assert "<" not in text(app, 3, 1)
    app.type_in(app["decimals"], "5")
    assert text(app, 0, 1) == "< 0.00001"
    app.press("export_table").answer_file_dialog(tmp_path / "out.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert (sheet["B2"].value, sheet["B2"].number_format) == (0, '[<0.00001]"< 0.00001";0.00000')
    assert sheet["B5"].number_format == "0.00000"


def test_flags_are_copied_whole(iris):
    iris.tab("table").pick("table_choice", "variance-table").press("copy_cells")
    lines = QApplication.clipboard().text().splitlines()
    assert [line.split("\t")[-1] for line in lines] == ["kept", "1", "1", "0", "0"]


def test_a_table_without_rows_can_be_sorted_copied_and_exported(app, tmp_path):
    corners = np.array(list(product((-1, 1), repeat=4))) * [8, 4, 2, 1]
    pd.DataFrame(corners, columns=list("abcd")).to_csv("in.csv", index=False)
    app.open(tmp_path / "in.csv").tab("table").pick("table_choice", "alarms")
    app.window.workspace.change_view(confidence=0.999)
    assert app.wait()["cells"].model().rowCount() == 0
    sort_by(app, 2).press("copy_cells")
    assert QApplication.clipboard().text().startswith("row\tT2\tQ")
    app.press("export_table").answer_file_dialog(tmp_path / "out.csv")
    assert pd.read_csv(tmp_path / "out.csv").empty


def test_a_table_opens_with_its_names_in_sight(app):
    app.open_example("wine").tab("outliers").press("parts_table_page")
    grid = app["outliers_cells"]
    assert grid.columnAt(0) == 0
    grid.horizontalScrollBar().setValue(grid.horizontalScrollBar().maximum())
    assert app.pick("outliers_table_choice", "alarms")["outliers_cells"].columnAt(0) == 0

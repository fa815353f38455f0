import numpy as np
import pandas as pd
import pytest
from driving import pixels
from PySide6.QtCore import Qt


def find(app, query):
    return app.type_in(app["find_rows"], query)


def found(app):
    return app.study.view.selection.indices.tolist(), sorted(app.study.view.found_columns)


def is_marked(app, row, column):
    grid = app["cells"]
    cell = grid.visualRect(grid.model().index(row, column))
    assert grid.viewport().rect().contains(cell)
    red, green, blue = pixels(grid.viewport())[cell.top() + 1, cell.left() + 1]
    return green > max(red, blue)


@pytest.fixture
def wide(app, tmp_path):
    names = [f"gene{number}" for number in range(1, 121)]
    values = np.random.default_rng(0).normal(size=(130, len(names)))
    pd.DataFrame(values, columns=names).to_csv(tmp_path / "wide.csv", index=False)
    return app.open(tmp_path / "wide.csv")


def test_rows_and_variables_are_found_in_one_step(iris):
    iris["find_rows"].setText("S")
    iris.qtbot.keyClick(iris["find_rows"], Qt.Key.Key_E)
    assert found(iris.wait()) == (list(range(50)), ["sepal length (cm)", "sepal width (cm)"])
    assert "Found 50 rows. Found the variables “sepal length (cm)” and" in iris.texts()
    assert found(iris.command("undo")) == ([], [])


def test_a_variable_is_found_by_its_shown_name(iris):
    iris.window.workspace.change("style", names=(("petal width (cm)", "Breadth"),))
    assert found(find(iris, "bread")) == ([], ["petal width (cm)"])
    assert "No row or variable matches." in find(iris, "zzz").texts()


def test_an_exact_name_wins_and_a_vague_one_marks_only_some(wide):
    assert found(find(wide, "GENE1")) == ([], ["gene1"])
    assert len(found(find(wide, "gene"))[1]) == 36
    assert "Found 120 variables, and marked the first 36." in wide.texts()


def test_a_number_still_names_a_row(wide):
    assert found(find(wide, "11")) == ([10], [])
    assert wide.study.view.row == 10


@pytest.mark.parametrize(
    "clear",
    [
        lambda app: app.command("select_nothing"),
        lambda app: app.press("unmark_variables"),
        lambda app: app.qtbot.keyClick(app["find_rows"], Qt.Key.Key_Backspace),
    ],
)
def test_the_marks_can_be_cleared(iris, clear):
    assert found(find(iris, "w"))[1]
    clear(iris)
    assert found(iris.wait()) == ([], [])


def test_the_table_marks_the_variable_and_scrolls_to_it(wide):
    find(wide, "gene110").tab("table")
    assert is_marked(wide, 0, 109) and not is_marked(wide, 0, 108)
    wide.pick("table_choice", "loadings")
    assert is_marked(wide, 109, 0) and not is_marked(wide, 108, 0)
    assert is_marked(find(wide, "gene2"), 1, 0)
    assert not is_marked(wide.pick("table_choice", "scores"), 1, 1)

import numpy as np
import pytest
from driving import LEFT, pixels
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from pcagui.data.read_options import ReadOptions
from pcagui.gui.dialogs.import_settings import ImportSettings
from pcagui.gui.dialogs.roles_dialog import RolesDialog
from pcagui.gui.forms.encoding_box import ENCODINGS, EncodingBox
from pcagui.gui.forms.reading_form import ReadingForm
from pcagui.gui.tabs.table_tab import TablePanel

TABLE = "id,x,y,year\ns10,1.5,20,2001\ns2,3,,2002\ns1,4,80,2001\ns3,2,-200,2002\n"


@pytest.fixture
def opened(app, tmp_path):
    def open_text(text=TABLE):
        (tmp_path / "t.csv").write_text(text)
        return app.open(tmp_path / "t.csv")

    return open_text


def cells(grid):
    model = grid.model()
    columns = range(model.columnCount())
    return [[model.index(r, c).data() for c in columns] for r in range(model.rowCount())]


def test_pasted_cells_open(app):
    QApplication.clipboard().setText("a\tb\n1,5\t2\n3,25\t1\n4\t8\n")
    app.qtbot.keyClick(app.window, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    assert app.wait().study.fit.values.tolist() == [[1.5, 2], [3.25, 1], [4, 8]]


def test_an_ambiguous_file_is_plotted_and_its_settings_offered(opened):
    app = opened("a\tb\n4,411\t3,343\n3,360\t3,589\n5,120\t1,001\n").wait()
    dialog = app.window.findChild(ImportSettings)
    assert app.study.fit.values[0, 0] == 4.411
    assert "2 │ 4,411\t3,343" in dialog.raw.toPlainText()
    app.pick("decimal", ".")
    assert cells(dialog.grid)[0] == ["4411", "3343"]
    assert app.press("open", dialog).study.fit.values[0, 0] == 4411


def test_a_refused_file_can_be_rescued(opened):
    app = opened("gene:s1:s2:s3\nA:1.5:2:3\nB:4:-1:5\n")
    assert "No delimiter was found" in app.problem
    dialog = app.press("import_settings").window.findChild(ImportSettings)
    assert not dialog.ok.isEnabled()
    app.pick("delimiter", ":").press("transpose", dialog)
    app.qtbot.keyClicks(app["na"], "-1")
    assert cells(app.wait().window.findChild(ImportSettings).grid)[1] == ["s2", "2", "missing"]
    assert app.press("open", dialog).study.dataset.feature_names == ["A", "B"]


def test_the_samples_of_a_transposed_file_are_ticked(opened):
    app = opened("gene,Length,odd,s1,s2,s3\nA,900,70,1,2,6\nB,800,90,5,3,4\nC,950,80,2,2,3\n")
    dialog = app.command("import_settings").window.findChild(ImportSettings)
    assert not dialog.samples.isVisible()
    app.press("transpose", dialog)
    app.qtbot.waitUntil(dialog.samples.isVisible)
    box = dialog.samples.visualItemRect(dialog.samples.item(1)).topLeft() + QPoint(10, 8)
    app.qtbot.mouseClick(dialog.samples.viewport(), LEFT, pos=box)
    dataset = app.wait().press("open", dialog).study.dataset
    assert dataset.texts(dataset.row_name) == ["s1", "s2", "s3"]
    assert app.command("reload").study.plan.origin.options.ignore == ("odd",)


def test_an_encoding_is_chosen_from_a_list_or_typed(app, tmp_path):
    (tmp_path / "t.csv").write_bytes("Größe,y\n1.5,2\n3,1\n4,8\n".encode("cp850"))
    dialog = (
        app.open(tmp_path / "t.csv").command("import_settings").window.findChild(ImportSettings)
    )
    box = app["encoding"]
    assert box.currentText() == "Automatic"
    box.setCurrentIndex(box.findData("cp850"))
    app.wait()
    assert "Größe" in dialog.raw.toPlainText()
    for typed, name in [("cp866", "GrФсe"), ("latin1", "áe"), ("cp437", "Größe")]:
        box.lineEdit().selectAll()
        app.qtbot.keyClicks(box, typed)
        assert name in (app.wait() and dialog.raw.toPlainText())
    assert app.press("open", dialog).study.dataset.feature_names == ["Größe", "y"]


@pytest.mark.parametrize("encoding", [None, "cp437", *ENCODINGS])
def test_the_form_keeps_its_encoding(qtbot, encoding):
    form = ReadingForm(ReadOptions(encoding=encoding))
    qtbot.addWidget(form)
    assert form.applied_to(ReadOptions()).encoding == encoding
    assert form.findChild(EncodingBox).chosen() == encoding


def test_reload_keeps_the_settings(opened, tmp_path):
    app = opened().press("remedy_label").press("remedy_na")
    app.pick("scale", "range")
    (tmp_path / "t.csv").write_text(TABLE + "s4,5,50,2003\n")
    fit = app.command("reload").study.fit
    assert fit.values[:, 1].tolist() == [20, 50, 80, 50, 50]
    assert (fit.dataset.feature_names, fit.recipe.scale) == (["x", "y"], "range")


def test_roles_change_from_a_searchable_list(iris):
    dialog = iris.press("edit_roles").window.findChild(RolesDialog)
    iris.qtbot.keyClicks(dialog.editor.search, "PETAL")
    iris.press("role_ignored", dialog)
    assert [row[1] for row in cells(dialog.editor.grid)] == ["ignored", "ignored"]
    assert iris.study.dataset.feature_names == ["sepal length (cm)", "sepal width (cm)"]
    dialog.close()


def test_joined_labels_colour_the_points(opened, tmp_path):
    (tmp_path / "l.csv").write_text("id,group\ns1,wet\ns2,dry\ns3,wet\n")
    app = opened().command("join_labels").answer_file_dialog(tmp_path / "l.csv")
    assert [str(key.text) for key in app["scores_view"].chart.legend] == ["dry", "wet", "(empty)"]
    assert "no match for 1 row: “s10”" in app.texts()


def test_the_table_marks_sorts_and_copies(opened):
    app = opened().press("remedy_na")
    panel = app.tab("table").window.findChild(TablePanel)
    grid, header = panel.grid, app.wait() and panel.grid.horizontalHeader()

    def is_orange(row):
        corner = grid.visualRect(grid.model().index(row, 2)).topLeft() + QPoint(4, 4)
        red, _, blue = pixels(grid.viewport())[corner.y(), corner.x()]
        return red - blue > 50

    assert [is_orange(row) for row in range(4)] == [False, True, False, True]
    app.qtbot.mouseClick(header.viewport(), LEFT, pos=QPoint(20, 8))
    assert [row[0] for row in cells(app.wait() and grid)] == ["s1", "s2", "s3", "s10"]
    grid.selectRow(0)
    app.qtbot.keyClick(grid, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    app.wait()
    assert QApplication.clipboard().text() == "id\tx\ty\tyear\ns1\t4.0\t80.0\t2001.0\n"
    app.pick("table_choice", "scores")
    assert np.allclose([float(row[1]) for row in cells(grid)], [-30, 0, 30, 0], atol=0.2)


def test_a_table_too_large_for_memory_is_offered_as_a_sample(opened, monkeypatch):
    monkeypatch.setattr("pcagui.core.memory_limit.SURELY_THERE", 0)
    monkeypatch.setattr("pcagui.core.memory_limit.memory", lambda: 20_000)
    monkeypatch.setattr("pcagui.files.reading.rows.body.CHUNK_BYTES", 2**10)
    monkeypatch.setattr("pcagui.gui.commands.opening.SAMPLE_ROWS", 50)
    app = opened("a,b\n" + "".join(f"{i % 17}.5,{i % 13}.5\n" for i in range(1000)))
    assert "pcagui fit" in app.problem
    assert "sample of 50 of the 1,000 rows" in app.press("open_sample").texts()

"""Under the pseudo-language, no English is left anywhere in the window."""

import html
import re

import pytest
from pseudo import pseudo_language, untranslated
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QComboBox,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
    QListWidget,
    QMenu,
    QPlainTextEdit,
    QTabBar,
    QTableView,
    QWidget,
)

from pcagui.data.row_set import Rows
from pcagui.gui.canvas.chart_view import ChartView
from pcagui.gui.canvas.parts import Part
from pcagui.gui.dialogs.problem import show_problem
from pcagui.gui.forms.encoding_box import ENCODINGS
from pcagui.results.tables import TABLES

# No name here has a Latin letter, so any that the window shows are its own.
ROWS = [
    f"{i % 7}.5,{i * i % 11}.25,{9 * i % 40}0.5,{i % 5}.{i},{'да' if i % 2 else 'нет'}"
    for i in range(24)
]
TABLE = "\n".join(["α,β,γ,δ,вид", *ROWS, "1.5,,20.5,3.5,да"])
SYMBOLS = [
    "log10",
    ".csv",
    "PDF",
    "SVG",
    "PNG",
    "EPS",
    "TIFF",
    "eigh",
    "svd",
    "English",
    "KMO",
    "MSA",
    "RMSECV",
    *ENCODINGS,
]
TABS = [
    "overview",
    "variables",
    "pairs",
    "groups",
    "outliers",
    "retention",
    "table",
    "figure",
    "prepare",
]


@pytest.fixture
def empty(request):
    with pseudo_language():
        app = request.getfixturevalue("app")
        yield app
        for dialog in app.window.findChildren(QDialog):
            dialog.close()


@pytest.fixture
def opened(empty, tmp_path):
    (tmp_path / "т.csv").write_text(TABLE, "utf-8")
    empty.open(tmp_path / "т.csv").window.workspace.keep(2)
    empty.window.workspace.select(Rows.of([1, 2]))
    return empty.wait()


def grid_texts(grid):
    model = grid.model()
    columns = range(model.columnCount())
    headings = [model.headerData(column, Qt.Orientation.Horizontal) for column in columns]
    cells = [model.index(row, col).data() for row in range(model.rowCount()) for col in columns]
    return headings + cells


def chart_texts(view):
    chart = view.chart
    return [chart.x.title, chart.y.title, *(key.text for key in chart.legend)] if chart else []


TEXTS = {
    QWidget: lambda w: [w.windowTitle(), w.accessibleName(), w.toolTip()],
    QLabel | QAbstractButton: lambda w: [w.text()],
    QLineEdit: lambda w: [w.placeholderText()],
    QPlainTextEdit: lambda w: [w.placeholderText()],
    QAbstractSpinBox: lambda w: [w.specialValueText(), w.text()],
    QComboBox: lambda w: [w.itemText(index) for index in range(w.count())],
    QListWidget: lambda w: [w.item(index).text() for index in range(w.count())],
    QTabBar: lambda w: [w.tabText(index) for index in range(w.count())],
    QTableView: grid_texts,
    ChartView: chart_texts,
}


def texts_in(parent):
    if isinstance(parent, QFileDialog):  # The rest of it is Qt's, or the desktop's.
        filters = [re.sub(r"\(\*.*\)", "", each) for each in parent.nameFilters()]
        return [parent.windowTitle(), *filters]
    widgets = [w for w in parent.findChildren(QWidget) if not is_qts_own(w)]
    return [
        text
        for widget in [parent, *widgets]
        for kind, texts in TEXTS.items()
        if isinstance(widget, kind)
        for text in texts(widget)
    ]


def is_qts_own(widget):
    """Such as a tab bar's scroll buttons, which Qt's own catalogues translate."""
    return isinstance(widget.parent(), QTabBar)


def assert_translated(texts):
    plain = {html.unescape(re.sub("</?qt>|<br>", " ", str(text))).strip() for text in texts if text}
    english = sorted(text for text in plain if untranslated(text, SYMBOLS))
    assert not english, "\n".join(f"Untranslated: {text}" for text in english)


def open_dialog(app):
    (dialog,) = (each for each in app.window.findChildren(QDialog) if each.isVisible())
    return dialog


def test_the_welcome_page(empty):
    assert_translated(texts_in(empty.window))


def test_the_menus(opened):
    opened.press("flip_sign").command("undo").window.preferences.remove("recent")
    opened["recent_menu"].aboutToShow.emit()
    menus = opened.window.findChildren(QMenu)
    actions = [action for menu in menus for action in menu.actions()]
    assert_translated([*(menu.title() for menu in menus), *(a.text() for a in actions)])


@pytest.mark.parametrize("tab", TABS)
def test_a_tab(opened, tab):
    assert opened.window.tabs.count() == len(TABS)
    texts = texts_in(opened.press("exclude").tab(tab).window)
    opened.window.workspace.change_view(evaluated="вид", loadings=None, space=("α", "β", "γ"))
    assert_translated(texts + texts_in(opened.wait().window))


def test_what_is_said_about_each_table(opened):
    page, texts = opened.tab("table")["table_tab"], []
    for id in TABLES:
        opened.pick("table_choice", id)
        texts += texts_in(page)
    assert_translated(texts)


def test_import_settings(opened):
    dialog = open_dialog(opened.command("import_settings"))
    texts = [*texts_in(dialog), dialog.notes.toPlainText()]
    opened["encoding"].setEditText("?")
    assert_translated([*texts, *texts_in(dialog), dialog.notes.toPlainText()])


@pytest.mark.parametrize(
    "command",
    [
        *("edit_roles", "save_figure", "name_group", "quit", "about", "keep_view"),
        *("open", "join_labels", "new_rows", "save_as", "report", "export_scores"),
    ],
)
def test_a_dialog(opened, command):
    assert_translated(texts_in(open_dialog(opened.command(command))))


@pytest.mark.parametrize("part", Part)
def test_an_editor(opened, part):
    opened.tab("variables")["biplot_view"].edit_wanted.emit(part, "")
    texts = [text for text in texts_in(open_dialog(opened)) if not text.startswith("#")]
    assert_translated(texts)


def test_saving_a_figure(opened):
    opened.command("save_figure").press("save")
    assert_translated(texts_in(opened.file_dialog))


def test_overwriting(opened, tmp_path):
    opened.command("save").answer_file_dialog(tmp_path / "т.pcagui")
    news = opened.window.status.news.text()
    (tmp_path / "т.pcagui").write_text("changed")
    assert_translated([news, *texts_in(open_dialog(opened.command("save")))])


def test_a_fault(opened):
    show_problem(opened.window, ZeroDivisionError())
    assert_translated(texts_in(open_dialog(opened)))


def test_a_refused_file(opened, tmp_path):
    (tmp_path / "ж.csv").write_text("")
    assert_translated(texts_in(opened.open(tmp_path / "ж.csv").window.banner))

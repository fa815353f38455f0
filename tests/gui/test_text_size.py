import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication

from pcagui.data.row_set import Rows
from pcagui.gui import theme
from pcagui.gui.state.preferences import Preferences
from pcagui.gui.window import MainWindow


@pytest.fixture(autouse=True)
def same_font_afterwards(qapp):
    font = qapp.font()
    yield
    qapp.setFont(font)


def enlarge_by_half(app):
    for _ in range(3):
        app.qtbot.keyClick(app.window, Qt.Key.Key_Plus, Qt.KeyboardModifier.ControlModifier)
    assert app.window.theme.text_scale == 1.5
    return app.wait()


def test_everything_grows_at_once_and_goes_back(iris):
    def sizes():
        texts = iris["scores_view"], iris["caption"], iris["file_menu"], iris.window.status.summary
        for text in texts:
            text.ensurePolished()
        widths = iris.window.sidebar.width(), iris["find_rows"].width()
        grid = iris["cells"].rowHeight(0), iris["cells"].columnWidth(1)
        icon = iris["tool_box"].iconSize().width()
        return [*(text.fontMetrics().height() for text in texts), *widths, *grid, icon]

    iris.tab("table")
    before = sizes()
    enlarge_by_half(iris)
    assert sizes() == pytest.approx([1.5 * size for size in before], rel=0.16)
    iris.command("normal_text")
    assert sizes() == before


def test_a_lesson_grows(app):
    before = app.command("lesson_signs")["prose"].font().pointSizeF()
    after = enlarge_by_half(app)["prose"].font().pointSizeF()
    assert after == pytest.approx(1.5 * before, rel=0.01)


def test_small_text_follows_the_system(monkeypatch, request):
    monkeypatch.setattr(theme, "_system_font", lambda: QFont(QApplication.font().family(), 13))
    assert 11 < request.getfixturevalue("iris")["caption"].font().pointSizeF() < 13


def test_large_text_fits_a_small_screen(iris):
    enlarge_by_half(iris).press("more").window.workspace.select(Rows.of([1, 2]))
    for index in range(iris.window.tabs.count()):
        iris.window.tabs.setCurrentIndex(index)
        assert iris.wait().window.size().toTuple() == (1280, 720)


def test_the_size_is_remembered_and_has_an_end(app, qtbot):
    for _ in range(5):
        app.command("smaller_text")
    later = MainWindow()
    qtbot.addWidget(later)
    assert later.theme.text_scale == 0.8


def test_a_spoilt_preference_is_ignored(request):
    Preferences().setValue("text_scale", "huge")
    assert request.getfixturevalue("app").window.theme.text_scale == 1

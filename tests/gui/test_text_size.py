import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from pcagui.data.row_set import Rows
from pcagui.gui import theme
from pcagui.gui.canvas.card import ChartCard
from pcagui.gui.canvas.threshold import ThresholdLine
from pcagui.gui.state.preferences import Preferences
from pcagui.gui.widgets import ElidedLabel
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
    iris = request.getfixturevalue("app").open_example("iris")
    assert 11 < iris["caption"].font().pointSizeF() < 13


def test_large_text_fits_a_small_screen(iris):
    enlarge_by_half(iris).press("more").window.workspace.select(Rows.of([1, 2]))
    for index in range(iris.window.tabs.count()):
        iris.window.tabs.setCurrentIndex(index)
        assert iris.wait().window.size().toTuple() == (1280, 720)


def clipped_texts(parent):
    """Buttons and plain labels that lack the room they ask for, and titles beside controls."""
    widgets = [*parent.findChildren(QAbstractButton), *parent.findChildren(QLabel)]
    whole = [each for each in widgets if not isinstance(each, ElidedLabel)]
    whole = [each for each in whole if not (isinstance(each, QLabel) and each.wordWrap())]
    whole += [card.title for card in parent.findChildren(ChartCard) if card.header.count() > 2]
    shown = (each for each in whole if each.isVisible() and each.text())
    return [each.text() for each in shown if each.width() < each.sizeHint().width()]


@pytest.mark.parametrize(
    ("tab", "page"),
    [
        ("overview", None),
        ("variables", None),
        ("variables", "rotation_page"),
        ("outliers", None),
        ("outliers", "control_page"),
        ("retention", None),
        ("retention", "certainty_page"),
    ],
)
def test_large_text_is_not_clipped_on_the_cards(iris, tab, page):
    iris.tab(tab)
    if page:
        iris.press(page)
    assert clipped_texts(enlarge_by_half(iris).wait()[f"{tab}_tab"]) == []


def test_controls_go_beneath_a_title_only_while_room_is_short(iris):
    def is_beside_title():
        card = iris["scores_view"].parent()
        return iris["component_x"].parent().y() < card.title.geometry().bottom()

    assert is_beside_title()
    enlarge_by_half(iris)
    assert not is_beside_title()
    iris.command("normal_text").wait()
    assert is_beside_title()


def test_the_size_is_remembered_and_has_an_end(app, qtbot):
    for _ in range(5):
        app.command("smaller_text")
    later = MainWindow()
    qtbot.addWidget(later)
    assert later.theme.text_scale == 0.8


def test_a_spoilt_preference_is_ignored(request):
    Preferences().setValue("text_scale", "huge")
    assert request.getfixturevalue("app").window.theme.text_scale == 1


def test_the_label_of_the_threshold_stays_inside_a_low_plot(iris):
    for _ in range(3):
        iris.command("larger_text")
    view = iris["scree_view"]
    (line,) = (item for item in view.scene().items() if isinstance(item, ThresholdLine))
    assert line.label.sceneBoundingRect().top() >= view.box.sceneBoundingRect().top() - 4

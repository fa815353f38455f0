"""Which language the window speaks, and typing in it."""

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QDialogButtonBox,
    QLineEdit,
    QPlainTextEdit,
)

from pcagui.data.row_set import Rows
from pcagui.gui import language
from pcagui.gui.canvas.parts import Part
from pcagui.gui.state.preferences import Preferences
from pcagui.text.message import tr


@pytest.fixture(autouse=True)
def english_afterwards(isolated):
    yield
    language.speak("en")
    for each in QApplication.topLevelWidgets():
        each.hide()


def on_a_system_in(monkeypatch, name):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale(name))


@pytest.mark.parametrize(
    ("system", "preferred", "asked", "word"),
    [
        ("zh_CN", None, None, "载荷"),
        ("de_DE", None, None, "Loadings"),
        ("zh_CN", "en", None, "Loadings"),
        ("en_GB", "zh", None, "载荷"),
        ("zh_CN", "zh", "en", "Loadings"),
    ],
)
def test_the_option_beats_the_preference_which_beats_the_system(
    monkeypatch, system, preferred, asked, word
):
    on_a_system_in(monkeypatch, system)
    Preferences().language = preferred
    assert language.speak(asked) is None
    assert tr("Loadings") == word


def test_qt_s_own_words():
    language.speak("zh")
    box = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    assert "取消" in box.buttons()[0].text()


def test_without_a_chinese_font_the_window_says_so_in_english(monkeypatch):
    monkeypatch.setattr(language, "has_chinese_font", lambda: False)
    assert "no Chinese font" in str(language.speak("zh"))


def test_the_menu_stores_the_preference(app):
    app.command("language_zh")
    assert Preferences().language == "zh"
    assert "下次启动" in app.window.status.news.text()
    assert not app.action("language_system").isChecked()


def compose(box, spelling, text):
    """As an input method does: the spelling is shown, and then gives way to the characters."""
    QApplication.sendEvent(box, QInputMethodEvent(spelling, []))
    QApplication.processEvents()
    done = QInputMethodEvent()
    done.setCommitString(text)
    QApplication.sendEvent(box, done)


def test_every_text_box_takes_an_input_method(iris):
    iris.window.workspace.select(Rows.of([1]))
    for command in "edit_roles", "keep_view", "import_settings", "name_group":
        iris.command(command)
    iris["scores_view"].edit_wanted.emit(Part.LEGEND, "")
    window = iris.wait().window
    boxes = [
        box
        for box in [*window.findChildren(QLineEdit), *window.findChildren(QPlainTextEdit)]
        if not (box.isReadOnly() or isinstance(box.parent(), QAbstractSpinBox))
    ]
    assert len(boxes) > 8
    for box in boxes:
        compose(box, "hua", "花")
        assert "花" in (box.text() if isinstance(box, QLineEdit) else box.toPlainText())


def test_a_chinese_name_is_found_and_suggested_for_exports(app, tmp_path):
    rows = [
        f"{name},{i},{i * i % 5}.5" for i, name in enumerate(["北京", "上海", "广东", "四川"], 3)
    ]
    (tmp_path / "各省 指标.csv").write_text("\n".join(["地区,产值,利润", *rows]), "gbk")
    app.open(tmp_path / "各省 指标.csv")
    compose(app.window.finder.search, "shanghai", "上海")
    app.qtbot.waitUntil(lambda: app.study.view.selection == Rows.of([1]))
    assert (
        app.command("export_scores").file_dialog.selectedFiles()[0].endswith("各省 指标-scores.csv")
    )

import pytest
from driving import Driver, inked
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QLabel

from pcagui.files.examples import EXAMPLES
from pcagui.gui.panels.tiles import PICTURES, picture_path
from pcagui.gui.state.preferences import Preferences
from pcagui.gui.window import MainWindow
from pcagui.lessons.catalogue import LESSONS

TILES = [*(f"example_{name}" for name in EXAMPLES), *(f"lesson_{name}" for name in LESSONS)]


def launch(qtbot, path):
    window = MainWindow()
    qtbot.addWidget(window)
    window.show()
    window.importer.open_file(path)
    return Driver(qtbot, window).wait()


def test_each_example_and_lesson_has_a_small_picture_in_each_theme():
    wanted = {picture_path(id, dark=dark) for id in TILES for dark in (False, True)}
    assert set(PICTURES.iterdir()) == wanted, "Run: make screenshots"
    for path in wanted:
        assert QImage(path).colorCount() > 4
        assert path.stat().st_size < 30_000


def test_the_pictures_follow_the_theme(app):
    for _ in range(2):
        tile, colours = app.wait()["lesson_scaling"], app.window.theme.palette
        assert len(inked(tile, colours.paper, 3)) > tile.width() * tile.height() / 2
        assert len(inked(tile, colours.main, 10)) > 100
        app.command("dark_theme")


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (800, 500)])
def test_no_tile_covers_another_or_cuts_its_words(app, size):
    app.wait().window.resize(*size)
    tiles = [app.wait()[TILES[0]], *(app[id] for id in TILES[1:])]
    places = [QRect(tile.mapTo(app.window, tile.rect().topLeft()), tile.size()) for tile in tiles]
    for tile, place in zip(tiles, places, strict=True):
        assert sum(map(place.intersects, places)) == 1
        assert place.right() < size[0]
        for words in tile.findChildren(QLabel):
            assert words.height() >= words.heightForWidth(words.width())


def test_the_keys_reach_every_tile_and_open_one(app):
    def press(key):
        app.qtbot.keyClick(QApplication.focusWidget() or app.window, key)
        return QApplication.focusWidget()

    app.wait().window.resize(1280, 400)
    app.wait()["open_table"].setFocus()
    for id in "paste_table", *TILES:
        reached = press(Qt.Key.Key_Tab)
        assert reached.objectName() == id
        assert reached.accessibleName() or reached.text()
        assert not reached.visibleRegion().isEmpty()
    app[TILES[0]].setFocus()
    assert press(Qt.Key.Key_Down).objectName() == f"lesson_{next(iter(LESSONS))}"
    press(Qt.Key.Key_Return)
    assert app.wait().window.in_lesson


def test_a_recent_file_opens_and_one_that_is_gone_says_so(request, tmp_path):
    (tmp_path / "here.csv").write_text("x,y\n1.5,2\n2.5,1\n4,7.5\n")
    for name in "here.csv", "gone.csv":
        Preferences().add_recent(tmp_path / name)
    app = request.getfixturevalue("app").wait().wait()
    assert "No longer in" in app.texts(app["recent_0"])
    assert "No longer in" not in app.texts(app["recent_1"])
    assert "gone.csv was not opened" in app.press("recent_0").problem
    assert app.press("recent_1").study.dataset.name == "here.csv"


def test_pasting(app):
    QApplication.clipboard().setText("x\ty\n1.5\t2\n2.5\t1\n4\t7.5\n")
    assert "3 rows, 2 columns" in app.wait().press("paste_table").texts()


def test_a_launch_with_a_file_builds_no_welcome_screen(qtbot):
    assert launch(qtbot, EXAMPLES["iris"].path)["open_table"] is None


def test_unless_the_file_is_refused(qtbot, tmp_path):
    assert launch(qtbot, tmp_path / "absent.csv")["open_table"].isVisible()

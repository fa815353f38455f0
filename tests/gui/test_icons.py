import numpy as np
import pytest
from driving import inked
from PySide6.QtCore import QSize

from pcagui.gui.icons import ICONS, icon
from pcagui.gui.state.preferences import Preferences
from pcagui.gui.window import MainWindow


def opacity(name, density):
    image = icon(name).pixmap(QSize(16, 16), density).toImage()
    side = range(image.width())
    return np.array([[image.pixelColor(x, y).alpha() for x in side] for y in side])


def test_every_icon_has_a_drawing_of_its_own():
    drawings = [opacity(path.stem, 1) for path in ICONS.glob("*.svg")]
    assert all(drawing.any() and not drawing.all() for drawing in drawings)
    assert len({drawing.tobytes() for drawing in drawings}) == len(drawings) > 20


def test_an_icon_is_drawn_for_the_screen_and_not_stretched():
    dense = opacity("table", 4)
    assert dense.shape == (64, 64)
    assert (dense > 240).sum() > 0.55 * (dense > 0).sum()


@pytest.mark.parametrize("tool", ["box", "lasso", "pan"])
def test_an_icon_follows_the_theme(iris, tool):
    button, theme = iris[f"tool_{tool}"], iris.window.theme
    for _ in range(2):
        assert len(inked(button, theme.palette.text, tolerance=60)) > 10
        iris.command("dark_theme")


def test_motion_is_on_until_it_is_turned_off(qtbot):
    Preferences().remove("motion")
    first = MainWindow()
    assert first.theme.motion
    first.theme.toggle_motion()
    second = MainWindow()
    assert not second.theme.motion
    for window in first, second:
        qtbot.addWidget(window)

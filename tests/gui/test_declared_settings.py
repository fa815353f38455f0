"""A setting that is declared with a section needs no code in the window."""

from dataclasses import dataclass

import pytest
from PySide6.QtWidgets import QWidget

from pcagui.data.read_options import ReadOptions
from pcagui.data.settings import Section, Words, setting
from pcagui.gui.forms.reading_form import ReadingForm
from pcagui.study.setting_groups import GROUPS
from pcagui.study.view import View
from pcagui.text.message import message

SIZES = {"small": message("Small"), "large": message("Large")}


@dataclass(frozen=True)
class RicherView(View):
    size: str = setting("small", Words(message("Size"), choices=SIZES, section=Section.POINTS))
    grid: bool = setting(False, Words(message("Grid"), section=Section.POINTS))
    rings: int = setting(1, Words(message("Rings"), bounds=(0, 9), section=Section.POINTS))
    opacity: float | None = setting(
        None, Words(message("Opacity"), bounds=(0, 1), section=Section.POINTS)
    )
    tags: tuple[str, ...] = setting(
        (), Words(message("Tags"), section=Section.POINTS, undo=message("Tagging"))
    )
    glance: bool = setting(
        False, Words(message("Glance"), section=Section.POINTS, is_pointing=True)
    )


@pytest.fixture
def richer(monkeypatch, request):
    monkeypatch.setitem(GROUPS, "view", RicherView)
    monkeypatch.setattr("pcagui.gui.commands.opening.View", RicherView)
    return request.getfixturevalue("app").open_example("iris").press("points")


def shown(control):
    readers = "currentText", "isChecked", "text"
    return next(getattr(control, name)() for name in readers if hasattr(control, name))


@pytest.mark.parametrize(
    ("name", "act", "value", "undo"),
    [
        ("size", lambda app: app.pick("size", "large"), "large", "Size"),
        ("grid", lambda app: app.press("grid"), True, "Grid"),
        ("rings", lambda app: app.type_in(app["rings"], "7"), 7, "Rings"),
        ("opacity", lambda app: app["opacity"].stepUp(), 0, "Opacity"),
        ("tags", lambda app: app.qtbot.keyClicks(app["tags"], "a;"), ("a",), "Tagging"),
    ],
)
def test_a_new_setting_appears_works_and_is_undone(richer, name, act, value, undo):
    before = shown(richer.control(name))
    act(richer)
    assert getattr(richer.study.view, name) == value
    assert richer.action("undo").text() == f"&Undo: {undo}"
    assert richer.window.isWindowModified()
    assert getattr(richer.command("undo").study.view, name) == getattr(RicherView(), name)
    assert shown(richer[name]) == before


def test_pointing_is_not_unsaved_work(richer):
    assert richer.press("glance").study.view.glance
    assert not richer.window.isWindowModified()


def test_a_new_reading_option_is_in_import_settings(qtbot):
    @dataclass(frozen=True)
    class RicherOptions(ReadOptions):
        footer: int | None = setting(
            None, Words(message("Footer"), bounds=(0, 99), section=Section.IMPORT)
        )

    form = ReadingForm(RicherOptions(footer=1))
    qtbot.addWidget(form)
    for footer in 0, None:
        with qtbot.waitSignal(form.changed):
            form.findChild(QWidget, "footer").stepDown()
        assert form.applied_to(RicherOptions()).footer == footer

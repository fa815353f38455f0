"""Choose the colours of what is no group: bars, curves and arrows."""

from functools import partial

from PySide6.QtWidgets import QWidget

from pcagui.charts.marks.palette import LIGHT
from pcagui.data.settings import words_of
from pcagui.gui.editors.editor import Editor, PlainChart
from pcagui.gui.forms.colour_field import ColourField
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.widgets import label, start_typing
from pcagui.study.plan import Plan
from pcagui.study.style import Style
from pcagui.text.message import tr


class ColoursEditor(Editor):
    def __init__(self, parent: QWidget, workspace: Workspace, chart: PlainChart) -> None:
        super().__init__(parent, workspace, chart, tr("Bars and arrows"))
        self._main, self._accent = map(self._add, ("main_colour", "accent_colour"))

    def show_plan(self, plan: Plan) -> None:
        palette = LIGHT.in_style(plan.style)
        self._main.show_colour(palette.main)
        self._accent.show_colour(palette.contrast)

    def reset(self) -> None:
        self.restyle(main_colour=None, accent_colour=None)

    def focus_on(self, name: str) -> None:
        start_typing(self._main.code)

    def _add(self, name: str) -> ColourField:
        words = words_of(Style, name)
        field = ColourField(words.title, partial(self._choose, name))
        field.refused.connect(self.refuse)
        self.form.addRow(str(words.title), field)
        self.form.addRow("", label(words.tip or "", "quiet"))
        return field

    def _choose(self, name: str, colour: str) -> None:
        self.restyle(**{name: colour})

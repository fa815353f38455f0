"""Edit a chart's title or its caption."""

from PySide6.QtWidgets import QWidget

from pcagui.charts.styling import as_stored, caption_key, live_words, own_text, title_key
from pcagui.gui.canvas.parts import Part
from pcagui.gui.editors.editor import Editor, PlainChart, show_text
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.widgets import button, row, start_typing
from pcagui.study.plan import Plan
from pcagui.study.style import with_entry
from pcagui.text.message import Text, tr


class TextEditor(Editor):
    def __init__(
        self, parent: QWidget, workspace: Workspace, chart: PlainChart, part: Part
    ) -> None:
        self._is_title = part is Part.TITLE
        name = tr("Title") if self._is_title else tr("Caption")
        super().__init__(parent, workspace, chart, name)
        self._field = self.text_field("text", name, self._write)
        remove = button(tr("Remove"), lambda: self._write(""), id="remove")
        self.form.addRow(name, row(self._field, remove))

    def show_plan(self, plan: Plan) -> None:
        show_text(self._field, own_text(plan.style, self._key, live_words(self._usual)))

    def reset(self) -> None:
        self._write(str(self._usual))

    def focus_on(self, name: str) -> None:
        start_typing(self._field)

    @property
    def _key(self) -> str:
        return title_key(self.chart) if self._is_title else caption_key(self.chart)

    @property
    def _usual(self) -> Text:
        return self.chart.title if self._is_title else self.chart.caption

    def _write(self, text: str) -> None:
        own = as_stored(text, live_words(self._usual))
        self.restyle(texts=with_entry(self.look.texts, self._key, own))

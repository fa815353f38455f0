"""Choose how columns are shown, beginning with those that a chart names."""

from functools import partial

from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from pcagui.charts.marks.chart import Chart
from pcagui.gui.editors.editor import Editor, PlainChart, scrolling, show_text
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.widgets import label, start_typing
from pcagui.study.plan import Plan
from pcagui.study.style import with_entry
from pcagui.text.message import tr
from pcagui.text.wording import shortened

MOST_LISTED = 100


def _columns_named(chart: Chart, plan: Plan) -> list[str]:
    """By their real names."""
    texts, shown = set(map(str, chart.texts())), dict(plan.style.names)
    names = (column.name for column in plan.dataset.columns)
    return [name for name in names if shown.get(name, name) in texts]


class NamesEditor(Editor):
    def __init__(
        self, parent: QWidget, workspace: Workspace, chart: PlainChart, first: str
    ) -> None:
        """Of very many columns, it lists the one shown as `first` and those after it."""
        super().__init__(parent, workspace, chart, tr("Names of columns"))
        assert workspace.plan is not None
        named = _columns_named(self.chart, workspace.plan)
        names = list(dict.fromkeys([*named, *workspace.plan.dataset.feature_names]))
        if len(names) > MOST_LISTED:
            shown = list(map(self.look.shown, names))
            start = shown.index(first) if first in shown else 0
            names = names[start : start + MOST_LISTED]
        self._fields: dict[str, QLineEdit] = {}
        rows = QFormLayout()
        for name in names:
            field = self.text_field("shown_name", name, partial(self._rename, name))
            field.setPlaceholderText(name)
            rows.addRow(label(shortened(name, 30)), field)
            self._fields[name] = field
        hint = tr("Figures and the report show these names. Tables keep the real ones.")
        self.form.addRow(label(hint, "quiet"))
        self.form.addRow(scrolling(rows))

    def show_plan(self, plan: Plan) -> None:
        for name, field in self._fields.items():
            show_text(field, dict(plan.style.names).get(name, ""))

    def reset(self) -> None:
        self.restyle(names=tuple(pair for pair in self.look.names if pair[0] not in self._fields))

    def focus_on(self, name: str) -> None:
        named = [field for real, field in self._fields.items() if self.look.shown(real) == name]
        if fields := named or list(self._fields.values()):
            start_typing(fields[0])

    def _rename(self, name: str, shown: str) -> None:
        self.restyle(names=with_entry(self.look.names, name, shown or None))

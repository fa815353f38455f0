"""Edit an axis's title and its range."""

from PySide6.QtWidgets import QLineEdit, QWidget

from pcagui.charts.marks.chart import Axis
from pcagui.charts.styling import Side, as_stored, axis_title_key, live_words, range_key, styled
from pcagui.gui.editors.editor import Editor, PlainChart, show_text
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.widgets import explained, label, row, start_typing
from pcagui.study.plan import Plan
from pcagui.study.style import check_range, with_entry
from pcagui.text.message import in_context, message, tr
from pcagui.text.notes import InputError
from pcagui.text.wording import quoted


class AxisEditor(Editor):
    def __init__(
        self, parent: QWidget, workspace: Workspace, chart: PlainChart, side: Side
    ) -> None:
        super().__init__(parent, workspace, chart, tr("The {axis} axis", axis=side))
        self._side = side
        self._title = self.text_field("text", tr("Title"), self._write_title)
        self.form.addRow(tr("Title"), self._title)
        tip = tr("Leave it empty to fit the data")
        self._ends = [
            explained(QLineEdit(), tr("From"), tip, id="low"),
            explained(QLineEdit(), tr("To"), tip, id="high"),
        ]
        for end in self._ends:
            end.editingFinished.connect(self._write_range)
        self._range = row(self._ends[0], label(tr("to"), "quiet"), self._ends[1])
        self.form.addRow(str(in_context("of an axis", "Range")), self._range)

    def show_plan(self, plan: Plan) -> None:
        shown: Axis = getattr(styled(self.chart, plan), self._side)
        show_text(self._title, shown.title)
        self.form.setRowVisible(self._range, shown.ticks is None)
        for field, usual, end in zip(self._ends, self._usual.extent, shown.extent, strict=True):
            field.setPlaceholderText(f"{usual:.4g}")
            show_text(field, "" if end == usual else f"{end:.12g}")

    def reset(self) -> None:
        chart, style = self.chart, self.look
        self.restyle(
            texts=with_entry(style.texts, axis_title_key(chart, self._side), None),
            ranges=with_entry(style.ranges, self._range_key, None),
        )
        self.sync()

    def focus_on(self, name: str) -> None:
        start_typing(self._title)

    @property
    def _usual(self) -> Axis:
        return self.chart.x if self._side == "x" else self.chart.y

    @property
    def _range_key(self) -> str:
        assert self.workspace.plan is not None
        return range_key(self.chart, self._side, self.workspace.plan)

    def _write_title(self, text: str) -> None:
        own = as_stored(text, live_words(self._usual.title, self._usual))
        key = axis_title_key(self.chart, self._side)
        self.restyle(texts=with_entry(self.look.texts, key, own))

    def _write_range(self) -> None:
        if not self.isVisible():  # Closing takes the focus, and so finishes the editing again.
            return
        usual_low, usual_high = self._usual.extent
        try:
            low, high = (_number(field.text()) for field in self._ends)
            check_range(usual_low if low is None else low, usual_high if high is None else high)
        except InputError as error:
            self.refuse(error.message)
            return
        self.problem.hide()
        own = None if low is None and high is None else (low, high)
        self.restyle(ranges=with_entry(self.look.ranges, self._range_key, own))


def _number(text: str) -> float | None:
    try:
        return float(text.replace("−", "-")) if text.strip() else None
    except ValueError:
        raise InputError(
            message("{text} is not a number such as -2.5.", text=quoted(text))
        ) from None

"""Lead from what is pointed at in a chart, or chosen from its menu, to the change that is meant."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QPoint
from PySide6.QtWidgets import QMenu

from pcagui.charts.marks.chart import Chart
from pcagui.charts.marks.label_layout import Placed
from pcagui.charts.styling import pin_key
from pcagui.data.row_set import Rows
from pcagui.gui.canvas.card import ChartCard
from pcagui.gui.canvas.parts import Part
from pcagui.gui.editors.axis import AxisEditor
from pcagui.gui.editors.editor import Editor
from pcagui.gui.editors.legend import LegendEditor
from pcagui.gui.editors.names import NamesEditor, columns_named
from pcagui.gui.editors.points import PointsEditor
from pcagui.gui.editors.texts import TextEditor
from pcagui.gui.icons import icon_button
from pcagui.gui.state.workspace import Workspace
from pcagui.study.style import with_entry
from pcagui.text.message import message, tr

MENU_TEXTS = {
    Part.TITLE: message("Title…"),
    Part.CAPTION: message("Caption…"),
    Part.X_AXIS: message("Horizontal axis…"),
    Part.Y_AXIS: message("Vertical axis…"),
    Part.LEGEND: message("Colours and legend…"),
    Part.POINTS: message("Points and ellipses…"),
    Part.NAMES: message("Names of columns…"),
}


class ChartEditing(QObject):
    def __init__(self, card: ChartCard, workspace: Workspace) -> None:
        super().__init__(card)
        self.chart: Chart | None = None
        """The one on show, before the user's own texts and ranges."""
        self.has_rows = False
        """Whether its points are the rows."""
        self._card = card
        self._workspace = workspace
        card.view.is_editable = True
        card.view.label_moved.connect(self._pin)
        card.edit_wanted.connect(self.open)
        card.extend_menu = self._fill_menu
        tip = tr("Change or save this plot. A double click on any part of it changes that part.")
        card.corner.insertWidget(0, icon_button("style", tip, card.show_menu, id="edit_chart"))

    def open(self, part: Part, name: str = "") -> None:
        """One editor is open at a time."""
        if part not in self._parts():
            return
        window = self._card.window()
        for other in window.findChildren(Editor):
            other.close()
        editor = self._editor(Part(part), name)
        editor.sync()
        editor.adjustSize()
        editor.move(self._beside_the_card(editor))
        editor.show()
        editor.activateWindow()
        editor.focus_on(name)

    def _editor(self, part: Part, name: str) -> Editor:
        usual = self._card, self._workspace, lambda: self.chart
        match part:
            case Part.TITLE | Part.CAPTION:
                return TextEditor(*usual, part)
            case Part.X_AXIS:
                return AxisEditor(*usual, "x")
            case Part.Y_AXIS:
                return AxisEditor(*usual, "y")
            case Part.LEGEND:
                return LegendEditor(*usual)
            case Part.POINTS:
                return PointsEditor(*usual)
            case Part.NAMES:
                return NamesEditor(*usual, name)

    def _parts(self) -> list[Part]:
        chart, plan = self.chart, self._workspace.plan
        if chart is None or plan is None:
            return []
        present = {
            Part.X_AXIS: chart.x.ticks != (),
            Part.Y_AXIS: chart.y.ticks != (),
            Part.LEGEND: bool(chart.legend),
            Part.POINTS: self.has_rows,
            Part.NAMES: bool(columns_named(chart, plan)),
        }
        return [part for part in Part if present.get(part, True)]

    def _beside_the_card(self, editor: Editor) -> QPoint:
        """On the side with more room, so that the plot stays in sight."""
        card, window = self._card, self._card.window()
        corner = card.mapTo(window, QPoint())
        is_on_the_right = 2 * corner.x() + card.width() > window.width()
        x = corner.x() - editor.width() - 4 if is_on_the_right else corner.x() + card.width() + 4
        x = min(x, window.width() - editor.width())
        y = min(corner.y() + 24, window.height() - editor.height())
        return window.mapToGlobal(QPoint(max(x, 0), max(y, 0)))

    def _fill_menu(self, menu: QMenu) -> None:
        for part in self._parts():
            action = menu.addAction(str(MENU_TEXTS[part]), partial(self.open, part, ""))
            action.setObjectName(f"edit_{part}")
        plan = self._workspace.plan
        if self.chart and plan:
            start = pin_key(self.chart, "")
            others = tuple(pin for pin in plan.style.pins if not pin[0].startswith(start))
            if others != plan.style.pins:
                unpin = partial(self._workspace.change, "style", pins=others)
                menu.addAction(tr("Put the labels back"), lambda: unpin()).setObjectName("unpin")
        menu.addSeparator()

    def _pin(self, placed: Placed, pin: tuple[float, float]) -> None:
        """A row's name that has been moved stays on show."""
        if not (self.chart and (plan := self._workspace.plan)):
            return
        pins = with_entry(plan.style.pins, pin_key(self.chart, placed.id), pin)
        view, labels = plan.view, placed.labels
        if labels.rows:
            row = labels.rows[placed.index]
            view = replace(view, named_rows=view.named_rows | Rows.of([row]))
        self._workspace.request(replace(plan, view=view, style=replace(plan.style, pins=pins)))

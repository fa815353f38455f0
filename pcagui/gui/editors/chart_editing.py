"""Lead from what is pointed at in a chart, or chosen from its menu, to the change that is meant."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtWidgets import QMenu, QWidget

from pcagui.charts.marks.chart import Chart
from pcagui.charts.styling import pin_key
from pcagui.gui.canvas.parts import Part
from pcagui.gui.editors.axis import AxisEditor
from pcagui.gui.editors.colours import ColoursEditor
from pcagui.gui.editors.editor import Editor
from pcagui.gui.editors.legend import LegendEditor
from pcagui.gui.editors.names import NamesEditor
from pcagui.gui.editors.points import PointsEditor
from pcagui.gui.editors.texts import TextEditor
from pcagui.gui.state.workspace import Workspace
from pcagui.text.message import message, tr

MENU_TEXTS = {
    Part.TITLE: message("Title…"),
    Part.CAPTION: message("Caption…"),
    Part.X_AXIS: message("Horizontal axis…"),
    Part.Y_AXIS: message("Vertical axis…"),
    Part.LEGEND: message("Groups and legend…"),
    Part.POINTS: message("Points and ellipses…"),
    Part.COLOURS: message("Bars and arrows…"),
    Part.NAMES: message("Names of columns…"),
}


class ChartEditing(QObject):
    def __init__(self, owner: QWidget, workspace: Workspace) -> None:
        super().__init__(owner)
        self.chart: Chart | None = None
        """The one on show, before the user's own texts and ranges."""
        self.has_rows = False
        """Whether its points are the rows."""
        self._owner = owner
        self._workspace = workspace
        owner.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A hidden chart is not kept up to date, so its editor could not be."""
        if event.type() == QEvent.Type.Hide and not event.spontaneous():
            self._close_editors()
        return False

    def forget_chart(self) -> None:
        self.chart = None
        self._close_editors()

    def _close_editors(self) -> None:
        for editor in self._owner.findChildren(Editor):
            editor.close()

    def open(self, part: Part, name: str = "") -> None:
        """One editor is open at a time."""
        if part == Part.POINTS and not self.has_rows:
            part = Part.COLOURS
        if part not in self._parts():
            return
        window = self._owner.window()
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
        usual = self._owner, self._workspace, lambda: self.chart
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
            case Part.COLOURS:
                return ColoursEditor(*usual)
            case Part.NAMES:
                return NamesEditor(*usual, name)

    def _parts(self) -> list[Part]:
        if (chart := self.chart) is None:
            return []
        present = {
            Part.X_AXIS: chart.x.ticks != (),
            Part.Y_AXIS: chart.y.ticks != (),
            Part.LEGEND: bool(chart.legend),
            Part.POINTS: self.has_rows,
        }
        return [part for part in Part if present.get(part, True)]

    def _beside_the_card(self, editor: Editor) -> QPoint:
        """On the side with more room, so that the plot stays in sight."""
        card, window = self._owner, self._owner.window()
        corner = card.mapTo(window, QPoint())
        is_on_the_right = 2 * corner.x() + card.width() > window.width()
        x = corner.x() - editor.width() - 4 if is_on_the_right else corner.x() + card.width() + 4
        x = min(x, window.width() - editor.width())
        y = min(corner.y() + 24, window.height() - editor.height())
        return window.mapToGlobal(QPoint(max(x, 0), max(y, 0)))

    def fill_menu(self, menu: QMenu) -> None:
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

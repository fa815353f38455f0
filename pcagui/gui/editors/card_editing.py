"""Editing for a chart in a card, where its parts can be pointed at and its labels dragged."""

from dataclasses import replace

from pcagui.charts.marks.label_layout import Placed
from pcagui.charts.styling import pin_key
from pcagui.data.row_set import Rows
from pcagui.gui.canvas.card import ChartCard
from pcagui.gui.editors.chart_editing import ChartEditing
from pcagui.gui.icons import icon_button
from pcagui.gui.state.workspace import Workspace
from pcagui.study.style import with_entry
from pcagui.text.message import tr


class CardEditing(ChartEditing):
    def __init__(self, card: ChartCard, workspace: Workspace) -> None:
        super().__init__(card, workspace)
        card.view.is_editable = True
        card.view.label_moved.connect(self._pin)
        card.edit_wanted.connect(self.open)
        card.extend_menu = self.fill_menu
        tip = tr("Change or save this plot. A double click on any part of it changes that part.")
        card.corner.insertWidget(0, icon_button("style", tip, card.show_menu, id="edit_chart"))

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

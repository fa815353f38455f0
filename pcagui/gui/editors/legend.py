"""Edit a legend: its title and place, and each group's colour, marker, name and turn."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from pcagui.charts.marks.chart import Key
from pcagui.charts.marks.palette import LIGHT
from pcagui.charts.parts.group_markers import SYMBOLS, group_key
from pcagui.charts.styling import heading_key, legend_place
from pcagui.gui.editors.editor import Editor, PlainChart, scrolling, show_text
from pcagui.gui.forms.colour_field import ColourField
from pcagui.gui.forms.declared import DeclaredRows
from pcagui.gui.icons import icon_button
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.widgets import STRETCH, Choice, column, explained, row, start_typing
from pcagui.study.plan import Plan
from pcagui.study.style import LEGEND_PLACES, SHAPES, LegendPlace, Shape, Style, with_entry
from pcagui.text.message import tr

SHAPE_OF = {symbol: shape for shape, symbol in SYMBOLS.items()}


class LegendEditor(Editor):
    def __init__(self, parent: QWidget, workspace: Workspace, chart: PlainChart) -> None:
        super().__init__(parent, workspace, chart, tr("Legend"))
        self._made_for = self._outline()
        self._headings: dict[str, QLineEdit] = {}
        for name in self._columns():
            field = self.text_field("text", tr("Title"), partial(self._write_heading, name))
            self.form.addRow(tr("Title"), field)
            self._headings[name] = field
        self._place = explained(Choice(self._move_legend), tr("Place"), "", id="legend_place")
        self.form.addRow(tr("Place"), self._place)
        self._rows = DeclaredRows(self.form, workspace)
        self._rows.add("style", "palette")
        self._groups = [GroupRow(self) for _ in self.group_keys]
        if self._groups:
            self.form.addRow(scrolling(column(*self._groups, STRETCH, spacing=4)))

    @property
    def group_keys(self) -> list[Key]:
        return [key for key in self.chart.legend if key.column and key.group and key.group[1]]

    def show_plan(self, plan: Plan) -> None:
        if self._outline() != self._made_for:  # The points are now coloured by something else.
            self.close()
            return
        self._rows.show_plan(plan)
        place = legend_place(self.chart, plan.style)
        self._place.offer(list(LEGEND_PLACES), place, LEGEND_PLACES.__getitem__)
        for name, field in self._headings.items():
            show_text(field, plan.style.text(heading_key(name), self._usual_heading(name)))
        keys = self.group_keys
        for group, key in zip(self._groups, keys, strict=True):
            group.show_key(key, [each for each in keys if each.column == key.column], plan)

    def reset(self) -> None:
        style, labels = self.look, {group.key for group in self._groups}
        headings = set(map(heading_key, self._headings))
        self.restyle(
            legend_places=with_entry(style.legend_places, self.chart.id, None),
            palette=Style.palette,
            group_order=tuple(label for label in style.group_order if label not in labels),
            group_colours=tuple(each for each in style.group_colours if each[0] not in labels),
            group_shapes=tuple(each for each in style.group_shapes if each[0] not in labels),
            names=tuple(each for each in style.names if each[0] not in labels),
            texts=tuple(each for each in style.texts if each[0] not in headings),
        )

    def focus_on(self, name: str) -> None:
        codes = [group.code for group in self._groups if group.label == name]
        if fields := codes or list(self._headings.values()):
            start_typing(fields[0])

    def _move_legend(self, place: LegendPlace) -> None:
        own = None if place is self.look.legend else place
        self.restyle(legend_places=with_entry(self.look.legend_places, self.chart.id, own))

    def _columns(self) -> list[str]:
        return list(dict.fromkeys(key.column for key in self.chart.legend if key.column))

    def _outline(self) -> object:
        return self._columns(), [key.column for key in self.group_keys]

    def _usual_heading(self, name: str) -> str:
        return next((str(key.heading) for key in self.chart.legend if key.column == name), "")

    def _write_heading(self, name: str, text: str) -> None:
        own = None if text == self._usual_heading(name) else text
        self.restyle(texts=with_entry(self.look.texts, heading_key(name), own))


class GroupRow(QWidget):
    def __init__(self, editor: LegendEditor) -> None:
        super().__init__()
        self._editor = editor
        self.label = self.key = ""
        self._in_order: list[str] = []
        self._colour = ColourField(tr("Colour"), self._recolour)
        self._colour.refused.connect(editor.refuse)
        self.code = self._colour.code
        self._name = editor.text_field("group_name", tr("Shown name"), self._rename)
        self._name.setMinimumWidth(self._name.minimumWidth() // 2)
        self._shape = Choice(self._reshape, characters=7)
        explained(self._shape, tr("Marker"), tr("This group’s marker"), id="group_shape")
        self._up = icon_button("up", tr("Move up"), partial(self._move, -1), id="up")
        self._down = icon_button("down", tr("Move down"), partial(self._move, 1), id="down")
        parts = self._colour, self._name, self._shape, self._up, self._down
        self.setLayout(row(*parts, spacing=4))

    def show_key(self, key: Key, neighbours: list[Key], plan: Plan) -> None:
        """`neighbours` are all the groups of its column, in their order."""
        assert key.group is not None
        name, self.label = key.group
        self.key = group_key(plan.dataset, name, self.label)
        self._in_order = [group_key(plan.dataset, *each.group) for each in neighbours if each.group]
        self._colour.show_colour(LIGHT.in_style(plan.style).colour(key.marker.ink))
        self._name.setPlaceholderText(self.label)
        show_text(self._name, dict(plan.style.names).get(self.key, ""))
        shape = SHAPE_OF.get(key.marker.symbol)
        self._shape.setVisible(shape is not None)  # A curve has no marker.
        self._shape.offer(list(SHAPES), shape, SHAPES.__getitem__)
        is_cluster = name not in plan.dataset
        self._colour.setEnabled(
            is_cluster or (name == plan.view.colour and not plan.view.colour_by)
        )
        self._shape.setEnabled(plan.view.shape in (None, name))
        self._up.setEnabled(self.key != self._in_order[0])
        self._down.setEnabled(self.key != self._in_order[-1])

    def _recolour(self, colour: str) -> None:
        colours = with_entry(self._editor.look.group_colours, self.key, colour)
        self._editor.restyle(group_colours=colours)

    def _rename(self, shown: str) -> None:
        self._editor.restyle(names=with_entry(self._editor.look.names, self.key, shown or None))

    def _reshape(self, shape: Shape) -> None:
        shapes = with_entry(self._editor.look.group_shapes, self.key, shape)
        self._editor.restyle(group_shapes=shapes)

    def _move(self, step: int) -> None:
        order = [label for label in self._in_order if label != self.key]
        order.insert(self._in_order.index(self.key) + step, self.key)
        others = [label for label in self._editor.look.group_order if label not in order]
        self._editor.restyle(group_order=(*order, *others))

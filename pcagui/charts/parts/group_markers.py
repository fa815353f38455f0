"""The marker of each group: the palette's, unless the user has chosen one."""

from dataclasses import dataclass
from typing import Self

from pcagui.charts.marks.chart import Marker, Symbol
from pcagui.charts.marks.palette import GROUP_COLOURS, Tone
from pcagui.study.style import ByName, Scheme, Shape, Style

SYMBOLS = {
    Shape.CIRCLE: Symbol.CIRCLE,
    Shape.TRIANGLE: Symbol.TRIANGLE,
    Shape.SQUARE: Symbol.SQUARE,
    Shape.DIAMOND: Symbol.DIAMOND,
    Shape.WEDGE: Symbol.WEDGE,
    Shape.STAR: Symbol.STAR,
    Shape.HEXAGON: Symbol.HEXAGON,
}
*GROUP_SYMBOLS, SPARE_SYMBOL = SYMBOLS.values()
MOST_GROUPS = 30


@dataclass(frozen=True)
class GroupStyle:
    """The part of a Style that groups depend on. No other change of style sorts the rows again."""

    palette: Scheme
    colours: ByName[str]
    shapes: ByName[Shape]
    order: tuple[str, ...]
    names: ByName[str]

    @classmethod
    def of(cls, style: Style) -> Self:
        return cls(
            style.palette, style.group_colours, style.group_shapes, style.group_order, style.names
        )

    def shown(self, name: str) -> str:
        return dict(self.names).get(name, name)

    def coloured_markers(self, *, with_shapes: bool) -> list[Marker]:
        """As many as can be told apart. Once the colours run out, the symbol changes too."""
        count = len(GROUP_COLOURS[self.palette])
        if not with_shapes:
            return [Marker(index) for index in range(count)]
        kinds = len(GROUP_SYMBOLS)
        if self.palette is Scheme.GREY:  # Shades alone are too weak, so the symbol leads.
            return [Marker(i + i // kinds, GROUP_SYMBOLS[i % kinds]) for i in range(count * kinds)]
        most = min(MOST_GROUPS, count * kinds)
        return [Marker(index, GROUP_SYMBOLS[index // count]) for index in range(most)]

    def marker(self, label: str, usual: Marker) -> Marker:
        """A group that is told by its shape alone stays uncoloured."""
        ink, shape = dict(self.colours).get(label), dict(self.shapes).get(label)
        return Marker(
            usual.ink if ink is None or usual.ink is Tone.MUTED else ink,
            usual.symbol if shape is None else SYMBOLS[shape],
        )

    def place(self, label: str) -> int:
        """To sort a legend by."""
        return self.order.index(label) if label in self.order else len(self.order)

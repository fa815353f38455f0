"""The marker of each group: the palette's, unless the user has chosen one."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from pcagui.charts.marks.chart import Marker, Symbol
from pcagui.charts.marks.palette import GROUP_COLOURS, Tone
from pcagui.core.basics import Indices
from pcagui.data.dataset import Dataset, Role
from pcagui.study.style import ByName, Scheme, Shape, Style, Value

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

    def group_name(self, column: str, label: str) -> str:
        return _entry(self.names, column, label) or label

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

    def marker(self, column: str, label: str, usual: Marker) -> Marker:
        """A group that is told by its shape alone stays uncoloured."""
        ink, shape = _entry(self.colours, column, label), _entry(self.shapes, column, label)
        return Marker(
            usual.ink if ink is None or usual.ink is Tone.MUTED else ink,
            usual.symbol if shape is None else SYMBOLS[shape],
            usual.hollow,
        )

    def place(self, column: str, label: str) -> int:
        """To sort a legend by."""
        keys = [key for key in (within_column(column, label), label) if key in self.order]
        return self.order.index(keys[0]) if keys else len(self.order)


def largest_groups(sizes: Indices, most: int) -> list[int]:
    """The codes of those that have rows, in their own order."""
    by_size = np.argsort(-sizes, kind="stable")[:most]
    return sorted(by_size[sizes[by_size] > 0].tolist())


def group_key(dataset: Dataset, column: str, label: str) -> str:
    """What a Style knows a group by: its label alone, unless that also names something else."""
    others = (
        index for index in dataset.having(Role.LABEL) if dataset.columns[index].name != column
    )
    is_shared = label in dataset or any(label in dataset.categories(i).levels for i in others)
    return within_column(column, label) if is_shared else label


def within_column(column: str, label: str) -> str:
    return f"{column}\t{label}"


def _entry(entries: ByName[Value], column: str, label: str) -> Value | None:
    known = dict(entries)
    return known.get(within_column(column, label), known.get(label))

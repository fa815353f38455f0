"""One legend for all the charts of a page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from math import ceil
from typing import Self

from pcagui.charts.marks.chart import Chart, Marker, Points, Symbol
from pcagui.charts.marks.figure import LETTERS
from pcagui.files.export.figures.lettering import Block, Type, Writing
from pcagui.text.message import Text, message
from pcagui.text.wording import with_comma

# In ems.
DOT_WIDTH, DASH_WIDTH, SWATCH_GAP, COLUMN_GAP, SECTION_GAP, ROW_GAP = 0.9, 2.2, 0.35, 1.1, 2, 0.2


@dataclass(frozen=True)
class Section:
    heading: Text
    keys: Sequence[tuple[str, Marker]]


@dataclass(frozen=True)
class Swatch:
    marker: Marker
    x: float
    y: float
    width: float
    size: float
    """Of the type beside it."""


@dataclass(frozen=True)
class Legend:
    """It hangs from its top left corner, which is at (0, 0) until it is moved."""

    width: float = 0
    height: float = 0
    writings: tuple[Writing, ...] = ()
    swatches: tuple[Swatch, ...] = ()

    def moved(self, x: float, y: float) -> Self:
        return replace(
            self,
            writings=tuple(replace(w, x=w.x + x, y=w.y + y) for w in self.writings),
            swatches=tuple(replace(s, x=s.x + x, y=s.y + y) for s in self.swatches),
        )

    def beside(self, other: "Legend", gap: float) -> "Legend":
        return self._joined(other, self.width + gap if self.width else 0, 0)

    def above(self, other: "Legend", gap: float) -> "Legend":
        return self._joined(other, 0, self.height + gap if self.height else 0)

    def _joined(self, other: "Legend", right: float, down: float) -> "Legend":
        other = other.moved(right, -down)
        return Legend(
            max(self.width, right + other.width),
            max(self.height, down + other.height),
            self.writings + other.writings,
            self.swatches + other.swatches,
        )


def letters(panels: Sequence[int]) -> Text:
    names: list[Text] = [LETTERS[panel] for panel in panels]
    return reduce(with_comma, names)


def sections_of(charts: Sequence[Chart]) -> list[Section]:
    """Each key once. Those that could be taken for another panel's are under their own letters."""
    owners: dict[tuple[str, str, Marker], dict[int, None]] = {}
    for panel, chart in enumerate(charts):
        for key in chart.printed_keys:
            owners.setdefault((str(key.heading), str(key.text), key.marker), {})[panel] = None
    grouped: dict[tuple[str, tuple[int, ...]], list[tuple[str, Marker]]] = {}
    for (heading, text, marker), users in owners.items():
        grouped.setdefault((heading, tuple(users)), []).append((text, marker))
    plain, lettered = [], []
    for (heading, panels), keys in grouped.items():
        others = (chart for panel, chart in enumerate(charts) if panel not in panels)
        symbols = {marker.symbol for _, marker in keys}
        if any(symbols & _symbols_in(chart) for chart in others):
            lettered.append(Section(_lettered(heading, panels), keys))
        else:
            plain.append(Section(heading, keys))
    # After the others, the plain ones would seem to belong to the letters before them.
    return plain + lettered


def _symbols_in(chart: Chart) -> set[Symbol]:
    """Of its keys, and of its points, which may have none."""
    markers = [key.marker for key in chart.legend]
    markers += [each for mark in chart.marks if isinstance(mark, Points) for each in mark.markers]
    return {marker.symbol for marker in markers}


def _lettered(heading: str, panels: Sequence[int]) -> Text:
    if heading:
        return message("{heading} ({panels})", heading=heading, panels=letters(panels))
    return message("({panels})", panels=letters(panels))


def wide_legend(sections: Sequence[Section], width: float, type: Type) -> Legend:
    """In as few lines as the width allows."""
    lines = [Legend()]
    for section in sections:
        part = min(_wide_forms(section, width, type), key=lambda each: round(each.height, 3))
        longer = lines[-1].beside(part, SECTION_GAP * type.size)
        if longer.width <= width:
            lines[-1] = longer
        else:
            lines.append(part)
    return reduce(lambda a, b: a.above(b, 2 * ROW_GAP * type.size), lines)


def tall_legend(
    sections: Sequence[Section], width: float, height: float, type: Type
) -> Legend | None:
    """In as few columns as the height allows. None if it cannot fit."""
    for columns in range(1, 5):
        legend = Legend()
        for section in sections:
            room = (width - (columns - 1) * COLUMN_GAP * type.size) / columns
            if _needed(section, type) > room:
                return None
            keys = _keys(section, room, type)
            grid = _grid(keys, ceil(len(keys) / columns), type)
            part = _text(type.heavy.block(section.heading, width)).above(grid, ROW_GAP * type.size)
            legend = legend.above(part, 0.8 * type.size)
        if legend.height <= height:
            return legend
    return None


def _wide_forms(section: Section, width: float, type: Type) -> Iterator[Legend]:
    """With its heading beside the keys or above them, and long names on one line or on more."""
    heading = _text(type.heavy.block(section.heading, width))
    gap = COLUMN_GAP * type.size
    for beside in (True, False) if heading.width < width / 3 else (False,):
        room = width - (heading.width + gap if beside and heading.width else 0)
        for parts in 1, 2:
            key_room = (room - (parts - 1) * gap) / parts
            if (beside or parts > 1) and _needed(section, type) > key_room:
                continue
            keys = _keys(section, key_room, type)
            rows = next((n for n in range(1, len(keys)) if _width(keys, n, gap) <= room), len(keys))
            grid = _grid(keys, rows, type)
            yield heading.beside(grid, gap) if beside else heading.above(grid, ROW_GAP * type.size)


def _needed(section: Section, type: Type) -> float:
    """The width below which a word would be split."""
    indent = (DASH_WIDTH + SWATCH_GAP) * type.size
    return indent + max(type.widest_word(text) for text, _ in section.keys)


def _keys(section: Section, width: float, type: Type) -> list[Legend]:
    keys = []
    for text, marker in section.keys:
        swatch = type.size * (DASH_WIDTH if marker.symbol is Symbol.DASH else DOT_WIDTH)
        sample = Swatch(marker, swatch / 2, -type.line / 2, swatch, type.size)
        name = _text(type.block(text, width - swatch - SWATCH_GAP * type.size))
        keys.append(Legend(swatch, type.line, (), (sample,)).beside(name, SWATCH_GAP * type.size))
    return keys


def _text(block: Block) -> Legend:
    return Legend(block.width, block.height, (Writing(block, 0, 0),))


def _columns(keys: list[Legend], rows: int) -> list[list[Legend]]:
    return [keys[start : start + rows] for start in range(0, len(keys), rows)]


def _width(keys: list[Legend], rows: int, gap: float) -> float:
    return sum(max(key.width for key in column) + gap for column in _columns(keys, rows)) - gap


def _grid(keys: list[Legend], rows: int, type: Type) -> Legend:
    """Filled column by column."""
    grid = Legend()
    for column in _columns(keys, rows):
        stack = reduce(lambda a, b: a.above(b, ROW_GAP * type.size), column)
        grid = grid.beside(stack, COLUMN_GAP * type.size)
    return grid

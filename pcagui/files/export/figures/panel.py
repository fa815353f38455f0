"""One chart's frame on the page, and the titles and ticks round it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

from pcagui.charts.marks.chart import Axis, Chart, FixedText
from pcagui.core.geometry import Frame
from pcagui.files.export.figures.lettering import Block, Box, Type, Writing
from pcagui.files.export.figures.ranges import ranges_in
from pcagui.files.export.figures.ticks import Ticks, level_ticks, upright_ticks

# In ems.
TICK, TICK_GAP, TITLE_GAP, HEADING_GAP, LETTER_GAP = 0.38, 0.25, 0.4, 0.45, 0.6
NAMES_SHARE = 0.31
"""Of a cell's width or height, for the names along an axis."""
Stroke = list[tuple[float, float]]


class Margins(NamedTuple):
    left: float = 0
    bottom: float = 0
    right: float = 0
    top: float = 0


@dataclass(frozen=True, eq=False)
class Panel:
    chart: Chart
    cell: Box
    """All the room that it has."""
    frame: Box
    ranges: Frame
    type: Type
    letter: Block
    title: Block
    x_ticks: Ticks
    y_ticks: Ticks
    right_ticks: Ticks
    x_title: Block
    y_title: Block
    right_title: Block

    @classmethod
    def of(cls, chart: Chart, cell: Box, frame: Box, letter: str, type: Type) -> Self:
        x, y = ranges = ranges_in(chart, frame.width, frame.height)
        small = type.lesser
        right_title, right_ticks = type.block(""), Ticks()
        # An axis title may overhang its axis a little.
        across, upright = frame.width + type.size, frame.height + 2 * type.size
        if chart.right:
            name, scale = chart.right
            span = scale * y[0], scale * y[1]
            right_ticks = upright_ticks(Axis("", span), span, frame.height, 0, small)
            right_title = type.block(name, upright)
        mark = type.scaled(1.3).heavy.block(letter)
        indent = mark.width + LETTER_GAP * type.size if letter else 0
        return cls(
            chart,
            cell,
            frame,
            ranges,
            type,
            mark,
            (type if letter else type.heavy).scaled(1.1).block(chart.title, cell.width - indent),
            level_ticks(chart.x, x, frame.width, NAMES_SHARE * cell.height, small),
            upright_ticks(chart.y, y, frame.height, NAMES_SHARE * cell.width, small),
            right_ticks,
            type.block(chart.x.title, across),
            type.block(chart.y.title, upright),
            right_title,
        )

    @property
    def margins(self) -> Margins:
        """What its texts need on each side of the frame."""
        gap, frame = TITLE_GAP * self.type.size, self.frame
        left = self._y_depth + self.y_title.height_with(gap)
        right = self._right_depth + self.right_title.height_with(gap)
        bottom = self._x_depth + self.x_title.height_with(gap)
        top = 0.0
        for share, block in [*self.x_ticks.marks, (0.5, self.x_title)]:
            half = (
                block.height if self.x_ticks.turned and block is not self.x_title else block.width
            ) / 2
            left = max(left, half - share * frame.width)
            right = max(right, half - (1 - share) * frame.width)
        reaches = [(s, block.height) for s, block in [*self.y_ticks.marks, *self.right_ticks.marks]]
        for share, height in [*reaches, (0.5, self.y_title.width), (0.5, self.right_title.width)]:
            bottom = max(bottom, height / 2 - share * frame.height)
            top = max(top, height / 2 - (1 - share) * frame.height)
        if any(isinstance(mark, FixedText) for mark in self.chart.marks):
            bottom = max(bottom, self.type.size)
        return Margins(left, bottom, right, top + self._heading_height)

    def writings(self) -> Iterator[Writing]:
        frame, cell, em = self.frame, self.cell, self.type.size
        yield Writing(self.letter, cell.left, cell.top)
        if self.letter.lines:
            # On the letter's baseline.
            drop = 0.92 * (self.letter.size - self.title.size)
            yield Writing(
                self.title, cell.left + self.letter.width + LETTER_GAP * em, cell.top - drop
            )
        else:
            fits = frame.left + self.title.width <= cell.right
            yield Writing(self.title, frame.left if fits else cell.left, cell.top)
        offset, gap = (TICK + TICK_GAP) * em, TITLE_GAP * em
        for share, block in self.x_ticks.marks:
            x, y = frame.left + share * frame.width, frame.bottom - offset
            yield (
                Writing(block, x, y, 1, 0.5, True)
                if self.x_ticks.turned
                else Writing(block, x, y, 0.5)
            )
        for share, block in self.y_ticks.marks:
            yield Writing(block, frame.left - offset, frame.bottom + share * frame.height, 1, 0.5)
        for share, block in self.right_ticks.marks:
            yield Writing(block, frame.right + offset, frame.bottom + share * frame.height, 0, 0.5)
        x, y = (frame.left + frame.right) / 2, (frame.bottom + frame.top) / 2
        yield Writing(self.x_title, x, frame.bottom - self._x_depth - gap, 0.5)
        yield Writing(self.y_title, frame.left - self._y_depth - gap, y, 0.5, 1, turned=True)
        yield Writing(self.right_title, frame.right + self._right_depth + gap, y, 0.5, turned=True)

    def strokes(self) -> Iterator[Stroke]:
        """The lines of the axes, and their ticks."""
        frame, tick = self.frame, TICK * self.type.size
        if self.chart.x.ticks != ():
            yield [(frame.left, frame.bottom), (frame.right, frame.bottom)]
        for share, _ in self.x_ticks.marks:
            x = frame.left + share * frame.width
            yield [(x, frame.bottom), (x, frame.bottom - tick)]
        for x, ticks, reach, drawn in (
            (frame.left, self.y_ticks, -tick, self.chart.y.ticks != ()),
            (frame.right, self.right_ticks, tick, self.chart.right is not None),
        ):
            if drawn:
                yield [(x, frame.bottom), (x, frame.top)]
            for share, _ in ticks.marks:
                y = frame.bottom + share * frame.height
                yield [(x, y), (x + reach, y)]

    @property
    def label_room(self) -> Box:
        """Labels keep clear of the axes, and may run on past a side that has none."""
        frame, gap = self.frame, TICK_GAP * self.type.size
        right = frame.right - gap if self.chart.right else self.cell.right
        return Box(frame.left + gap, frame.bottom + gap, right, frame.top)

    @property
    def _heading_height(self) -> float:
        gap = HEADING_GAP * self.type.size
        drop = max(0, self.letter.size - self.title.size) if self.letter.lines else 0
        return max(self.letter.height_with(gap), self.title.height_with(gap + drop))

    @property
    def _x_depth(self) -> float:
        ticks = self.x_ticks
        return self._depth(ticks.widest if ticks.turned else ticks.tallest)

    @property
    def _y_depth(self) -> float:
        return self._depth(self.y_ticks.widest)

    @property
    def _right_depth(self) -> float:
        return self._depth(self.right_ticks.widest)

    def _depth(self, texts: float) -> float:
        return texts and texts + (TICK + TICK_GAP) * self.type.size

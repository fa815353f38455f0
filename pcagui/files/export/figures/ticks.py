"""The numbers or names along an axis: wrapped, turned or thinned to fit, but never cut."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, pairwise, product
from math import ceil, floor, log10

import numpy as np

from pcagui.charts.marks.chart import Axis, power_of_ten
from pcagui.files.export.figures.lettering import Block, Type
from pcagui.text.message import Text

Span = tuple[float, float]
Names = Sequence[tuple[float, Text]]
MOST_TURNED = 60
MOST_LEVEL_LINES = 3


@dataclass(frozen=True)
class Ticks:
    marks: Sequence[tuple[float, Block]] = ()
    """Each one's share of the way along the axis, and its text."""
    turned: bool = False
    unnamed: int = 0
    """The names that had no room."""

    @property
    def widest(self) -> float:
        return max((block.width for _, block in self.marks), default=0)

    @property
    def tallest(self) -> float:
        return max((block.height for _, block in self.marks), default=0)


def level_ticks(axis: Axis, span: Span, length: float, depth: float, type: Type) -> Ticks:
    """For an axis that runs across the page. `depth` is the room for names that are turned."""
    if axis.ticks is None:
        return _numbers(span, length, type, level=True)
    names = _in_view(axis.ticks, span)
    if len(names) <= MOST_TURNED:
        pitch = length * min((b - a for (a, _), (b, _) in pairwise(names)), default=1)
        for each in type, type.scaled(0.85):
            room = pitch - 0.5 * each.size
            if all(each.widest_word(name) <= room for _, name in names):
                ticks = Ticks(_set(names, each, room))
                if ticks.tallest <= MOST_LEVEL_LINES * each.line + 1e-6:
                    return ticks
        if not all(_is_number(name) for _, name in names):
            for each in type, type.smallest:
                ticks = Ticks(_set(names, each, depth), turned=True)
                if _apart(ticks, length, level=False):
                    return ticks
    return _thinned(names, length, type, max(length / 3, 8 * type.size), level=True)


def upright_ticks(axis: Axis, span: Span, length: float, depth: float, type: Type) -> Ticks:
    """For an axis that runs up the page. Names take `depth`, or twice that if they must."""
    if axis.ticks is None:
        return _numbers(span, length, type, level=False)
    names, smallest = _in_view(axis.ticks, span), type.smallest
    if (len(names) - 1) * smallest.size <= length:
        small = type.scaled(0.85)
        for each, share in (type, 1), (small, 1), (small, 1.3), (smallest, 1.6), (smallest, 2):
            word = max((each.widest_word(name) for _, name in names), default=0)
            ticks = Ticks(_set(names, each, float(np.clip(word, share * depth, 2 * depth))))
            if _apart(ticks, length, level=False):
                return ticks
    return _thinned(names, length, smallest, 2 * depth, level=False)


def _in_view(names: Names, span: Span) -> Names:
    low, high = span
    return [((place - low) / (high - low), name) for place, name in names if low <= place <= high]


def _set(names: Names, type: Type, width: float) -> list[tuple[float, Block]]:
    return [(share, type.block(name, width)) for share, name in names]


def _is_number(name: Text) -> bool:
    return not any(map(str.isalpha, str(name)))


def _apart(ticks: Ticks, length: float, level: bool, ems: float = 0.8) -> bool:
    """Level texts need a space between them. Stacked lines can lose their leading."""

    def needed(a: Block, b: Block) -> float:
        if level:
            return (a.width + b.width) / 2 + ems * a.size
        is_plain = len(a.lines) == len(b.lines) == 1
        return a.size if is_plain else (a.height + b.height) / 2 + 0.2 * a.size

    return all(abs(q - p) * length >= needed(a, b) for (p, a), (q, b) in pairwise(ticks.marks))


def _thinned(names: Names, length: float, type: Type, width: float, level: bool) -> Ticks:
    """Every name, or every second, third, fifth, tenth and so on."""
    for step in (round(digit * 10**power) for power in count() for digit in (1, 2, 2.5, 3, 4, 5)):
        some = names[::step]
        if (len(some) - 1) * type.size <= length:
            ticks = Ticks(_set(some, type, width), unnamed=len(names) - len(some))
            if _apart(ticks, length, level, ems=0.6 if step == 1 else 1.2):
                break
    return ticks


def _numbers(span: Span, length: float, type: Type, level: bool) -> Ticks:
    """Round numbers, about five of them, and at least three where they fit."""
    most = int(np.clip(length / (3.2 * type.size), 4, 8))
    ticks = _round_numbers(span, length, type, level, (1, 2, 5), most)
    if len(ticks.marks) < 3:
        ticks = _round_numbers(span, length, type, level, (1, 2, 3, 4, 5, 6, 8), 5)
    return ticks


def _round_numbers(
    span: Span, length: float, type: Type, level: bool, digits: Sequence[int], most: int
) -> Ticks:
    """With the smallest step that leaves them apart."""
    low, high = span
    first = floor(log10(high - low)) - 1
    for power, digit in product(range(first, first + 3), digits):
        step = digit * 10.0**power
        multiples = range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)
        if len(multiples) <= most:
            values = [multiple * step for multiple in multiples]
            shares = [(value - low) / (high - low) for value in values]
            ticks = Ticks(list(zip(shares, map(type.block, _written(values, power)), strict=True)))
            if _apart(ticks, length, level, ems=0.6):
                return ticks
    return Ticks()


def _written(values: list[float], place: int) -> list[str]:
    """Down to the digit for 10 to the `place`, with one power of ten and a true minus."""
    power = floor(log10(1.0001 * max(map(abs, values), default=0) or 1))
    if -4 <= power < 6 or (power > 0 and place < power - 3):
        texts = [f"{value:z.{max(0, -place)}f}" for value in values]
    else:
        factor = f"×{power_of_ten(power)}"
        texts = [
            f"{value / 10.0**power:.{max(0, power - place)}f}{factor}" if value else "0"
            for value in values
        ]
    return [text.replace("-", "−") for text in texts]

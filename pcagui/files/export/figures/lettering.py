"""Texts measured and placed on the page, in points from its bottom left corner."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from pcagui.files.export.figures.fonts import Fonts
from pcagui.files.export.figures.wrapping import LONGEST_NAME, printable, words, wrapped
from pcagui.text.message import Text

SMALLEST_TYPE = 6
"""In points: what journals accept."""
LEADING = 1.17


@dataclass(frozen=True)
class Box:
    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom


@dataclass(frozen=True)
class Block:
    """Some lines of text. With none, it takes no room."""

    lines: Sequence[str]
    size: float
    width: float
    bold: bool = False
    italic: bool = False

    @property
    def height(self) -> float:
        return len(self.lines) * LEADING * self.size

    def height_with(self, gap: float) -> float:
        return self.height + gap if self.lines else 0


@dataclass(frozen=True)
class Writing:
    block: Block
    x: float
    y: float
    across: float = 0
    down: float = 0
    """The spot of the block that lies on the place, as it is read: (0, 0) is its top left."""
    turned: bool = False
    """Whether it reads upward."""


@dataclass(frozen=True)
class Type:
    """A size and a weight of the figure's fonts."""

    fonts: Fonts
    size: float
    bold: bool = False

    @property
    def line(self) -> float:
        return LEADING * self.size

    @property
    def heavy(self) -> Self:
        return replace(self, bold=True)

    @property
    def lesser(self) -> Self:
        """For ticks and legends."""
        return self.scaled(0.9) if self.size > 7 else self

    @property
    def smallest(self) -> Self:
        return replace(self, size=min(self.size, SMALLEST_TYPE))

    def scaled(self, factor: float) -> Self:
        """Never made smaller than journals accept."""
        return replace(self, size=max(round(factor * self.size, 1), self.smallest.size))

    def width(self, line: str) -> float:
        return self.size * self.fonts.width(line, self.bold)

    def widest_word(self, text: Text) -> float:
        return max((self.width(word.rstrip()) for word in words(printable(text))), default=0)

    def block(
        self,
        text: Text,
        width: float = float("inf"),
        longest: int = LONGEST_NAME,
        even: bool = True,
    ) -> Block:
        lines = wrapped(printable(text, longest), max(width, 2 * self.size), self.width, even)
        return Block(lines, self.size, max(map(self.width, lines), default=0), self.bold)

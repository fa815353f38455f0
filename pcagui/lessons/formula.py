"""Set a formula as mathematics, with each symbol in the colour of its mark."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pcagui.charts.marks.palette import Ink, Tone
from pcagui.core.basics import Floats

SIZE = 100
"""It is set this large, since small sizes are rounded to whole pixels."""
LINE_GAP = 0.25


@dataclass(frozen=True, eq=False)
class Glyph:
    """An outline, with matplotlib's codes for its points. The unit is the size of the type."""

    points: Floats
    codes: NDArray[np.uint8]
    ink: Ink


def typeset(tex: str, inks: Mapping[str, Ink]) -> list[Glyph]:
    """Each line of `tex` goes under the last. Raises ValueError for what is no formula.

    `inks` has a colour for a symbol, as "w", or for a symbol with its subscript, as "t1".
    """
    glyphs: list[Glyph] = []
    top = 0.0
    for line in filter(str.strip, tex.splitlines()):
        found = _line(line, inks)
        heights = np.concatenate([glyph.points[:, 1] for glyph in found] or [np.zeros(1)])
        shift = np.array([0, top - heights.max()])
        glyphs += [Glyph(glyph.points + shift, glyph.codes, glyph.ink) for glyph in found]
        top -= np.ptp(heights) + LINE_GAP
    return glyphs


def _line(tex: str, inks: Mapping[str, Ink]) -> list[Glyph]:
    from matplotlib.font_manager import FontProperties
    from matplotlib.ft2font import LoadFlags
    from matplotlib.mathtext import MathTextParser
    from matplotlib.path import Path

    face = FontProperties(size=SIZE, math_fontfamily="stix")
    parsed = MathTextParser("path").parse(f"${tex}$", 72, face)
    glyphs = []
    # matplotlib 3.11 has a glyph's index after its code, and 3.10 does not.
    placed = [(font, size, code, x, y) for font, size, code, *_, x, y in parsed.glyphs]
    for (font, size, code, x, y), ink in zip(placed, _inks(placed, inks), strict=True):
        font.set_size(size, 72)
        font.load_char(code, LoadFlags.NO_HINTING)
        points, codes = font.get_path()
        if len(points):
            glyphs.append(Glyph((points + np.array([x, y])) / SIZE, codes.astype(np.uint8), ink))
    for x, y, width, height in parsed.rects:
        bar = Path.unit_rectangle()
        points = (np.array(bar.vertices) * [width, height] + [x, y]) / SIZE
        glyphs.append(Glyph(points, np.array(bar.codes, np.uint8), Tone.TEXT))
    return glyphs


def _inks(glyphs: list[Any], inks: Mapping[str, Ink]) -> list[Ink]:
    """The letters of an upright word, such as "var", are no symbols."""
    found: list[Ink] = [Tone.TEXT] * len(glyphs)
    for place, (font, size, code, _, y) in enumerate(glyphs):
        symbol = chr(code)
        if font.style_name == "Regular" and symbol.isascii():
            continue
        subscript = ""
        if place + 1 < len(glyphs):
            _, next_size, next_code, _, next_y = glyphs[place + 1]
            subscript = chr(next_code) if next_size < size and next_y < y - 0.05 * size else ""
        if (ink := inks.get(symbol + subscript, inks.get(symbol))) is not None:
            found[place : place + 1 + len(subscript)] = [ink] * (1 + len(subscript))
    return found

"""Break a text into lines without losing any of it."""

import re
import unicodedata
from collections.abc import Callable

from pcagui.text.message import Text

LONGEST_NAME = 200
LONGEST_CAPTION = 2000
"""In characters. Only a longer text is cut."""
_IDEOGRAPH = "[\u2e80-\u9fff\uf900-\ufaff\uff01-\uff1f\U00020000-\U0003ffff]"
"""With the punctuation that goes with them."""
_OPENING, _CLOSING = "（「『《“‘(", "、。，．：；！？）」』》”’)%"
_BREAKS = re.compile(
    r"(?<= )(?! )"
    r"|(?<=[^\s_/-][_/])(?=\w)"
    r"|(?<=\w-)(?=[^\W\d])"
    r"|(?<=[^\W\d]{2}[.,;:])(?=[^\W\d]{2})"
    r"|(?<=[a-z]{2})(?=[A-Z][a-z])"
    rf"|(?:(?<={_IDEOGRAPH})|(?<=.)(?={_IDEOGRAPH}))(?<![{_OPENING}])(?![{_CLOSING} ])"
)


def printable(text: Text, longest: int = LONGEST_NAME) -> str:
    """Control characters have no glyph, and would make an SVG file unreadable."""
    whole = str(text)
    kept = whole if len(whole) <= longest else whole[: longest - 1] + "…"
    return "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in kept).strip()


def words(text: str) -> list[str]:
    """The pieces between the places where a line may end."""
    return [piece for piece in _BREAKS.split(text) if piece]


def wrapped(
    text: str, width: float, measure: Callable[[str], float], even: bool = True
) -> list[str]:
    """A word is split only if it is wider than a line. `even` lines are alike in length."""
    if measure(text) <= width:
        return [text] if text else []
    pieces = []
    for word in words(text):
        pieces += [word] if measure(word.rstrip()) <= width else _letters(word)
    lines = _filled(pieces, width, measure)
    if even:
        for share in 0.55, 0.65, 0.75, 0.85, 0.93:
            if len(narrower := _filled(pieces, share * width, measure)) == len(lines):
                return narrower
    return lines


def _filled(pieces: list[str], width: float, measure: Callable[[str], float]) -> list[str]:
    lines, used = [""], 0.0
    for piece in pieces:
        if lines[-1] and used + measure(piece.rstrip()) > width:
            lines.append("")
            used = 0
        lines[-1] += piece
        used += measure(piece)
    return [line.strip() for line in lines if line.strip()]


def _letters(word: str) -> list[str]:
    """Each with the marks that are written on it."""
    letters = [""]
    for character in word:
        if unicodedata.category(character).startswith("M"):
            letters[-1] += character
        else:
            letters.append(character)
    return letters

"""Find a font on this machine for every character of a figure."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from matplotlib import font_manager

USUAL = "DejaVu Sans"


def families_for(texts: Iterable[str]) -> tuple[list[str], str]:
    """The families to try in turn, and the characters that none of them has."""
    wanted = {character for text in texts for character in text if not character.isspace()}
    families, wanted = [USUAL], wanted - _covered(font_manager.findfont(USUAL), wanted)
    for entry in _fonts() if wanted else ():
        if entry.name not in families and _covered(entry.fname, wanted):
            families.append(entry.name)
            chosen = font_manager.findfont(font_manager.FontProperties(family=[entry.name]))
            wanted -= _covered(chosen, wanted)
        if not wanted:
            break
    return families, "".join(sorted(wanted))


def _covered(file: str, characters: set[str]) -> set[str]:
    try:
        font = font_manager.get_font(file)
    except (OSError, RuntimeError):  # matplotlib's list may be older than the font's removal.
        return set()
    return {character for character in characters if font.get_char_index(ord(character))}


@cache
def _fonts() -> list[font_manager.FontEntry]:
    """Upright sans-serif first, with those installed since matplotlib made its list."""
    manager = font_manager.fontManager
    for file in set(font_manager.findSystemFonts()) - {entry.fname for entry in manager.ttflist}:
        with suppress(OSError, RuntimeError, NotImplementedError):
            manager.addfont(file)
    usable = (e for e in manager.ttflist if e.style == "normal" and "Last Resort" not in e.name)
    return sorted(usable, key=lambda e: ("Sans" not in e.name, "Mono" in e.name, e.name))

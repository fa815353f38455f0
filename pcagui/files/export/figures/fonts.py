"""Find a font on this machine for every character of a figure."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

USUAL = "DejaVu Sans"


@dataclass
class Fonts:
    families: list[str]
    """To try in turn."""
    lacking: set[str]
    all_truetype: bool = True


def fonts_for(texts: Iterable[str]) -> Fonts:
    fonts = Fonts(
        [], {character for text in texts for character in text if not character.isspace()}
    )
    _add(fonts, USUAL)
    for truetype in True, False:
        for entry in _installed() if fonts.lacking else ():
            font = _loaded(entry.fname)
            if font and _is_truetype(font) == truetype and _covered(font, fonts.lacking):
                _add(fonts, entry.name)
            if not fonts.lacking:
                break
    return fonts


def _add(fonts: Fonts, family: str) -> None:
    font = _loaded(font_manager.findfont(font_manager.FontProperties(family=[family])))
    if font and family not in fonts.families:
        fonts.families.append(family)
        fonts.lacking -= _covered(font, fonts.lacking)
        fonts.all_truetype &= _is_truetype(font)


def _loaded(file: str) -> FT2Font | None:
    try:
        return font_manager.get_font(file)
    except (OSError, RuntimeError):  # matplotlib's list may be older than the font's removal.
        return None


def _covered(font: FT2Font, characters: set[str]) -> set[str]:
    return {character for character in characters if font.get_char_index(ord(character))}


def _is_truetype(font: FT2Font) -> bool:
    """A font with PostScript outlines has version 0.5 of this table."""
    profile = font.get_sfnt_table("maxp")
    return profile is not None and profile["version"][0] == 1


@cache
def _installed() -> list[font_manager.FontEntry]:
    """Upright sans-serif first, with those installed since matplotlib made its list."""
    manager = font_manager.fontManager
    for file in set(font_manager.findSystemFonts()) - {entry.fname for entry in manager.ttflist}:
        with suppress(OSError, RuntimeError, NotImplementedError):
            manager.addfont(file)
    usable = (e for e in manager.ttflist if e.style == "normal" and "Last Resort" not in e.name)
    return sorted(usable, key=lambda e: ("Sans" not in e.name, "Mono" in e.name, e.name))

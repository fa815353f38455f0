"""Find a font on this machine for every character of a figure."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font, LoadFlags

JOURNAL_FACES = ("Arial", "Helvetica", "Liberation Sans", "Arimo", "Nimbus Sans", "FreeSans")
BUNDLED = "DejaVu Sans"


@dataclass
class Fonts:
    families: list[str]
    """To try in turn."""
    lacking: set[str]
    all_truetype: bool = True
    has_other_scripts: bool = False
    """Whether some characters are beyond the bundled font."""
    unknown: str | None = None
    """The family that was asked for, if it is not installed."""
    _widths: dict[tuple[str, bool], float] = field(default_factory=dict)

    def width(self, line: str, bold: bool = False) -> float:
        """In ems, without kerning."""
        for character in line:
            if (character, bold) not in self._widths:
                self._widths[character, bold] = self._advance(character, bold)
        return sum(self._widths[character, bold] for character in line)

    def _advance(self, character: str, bold: bool) -> float:
        for family in self.families:
            font = _font_of(family, bold)
            if font and (index := font.get_char_index(ord(character))):
                font.set_size(100, 72)
                return font.load_glyph(index, LoadFlags.NO_HINTING).linearHoriAdvance / 65536 / 100
        return 1.15  # The box that is drawn in its place.


def families() -> list[str]:
    """Those that a figure can be set in."""
    return sorted({entry.name for entry in _installed()}, key=str.casefold)


def fonts_for(texts: Iterable[str], family: str | None = None) -> Fonts:
    fonts = Fonts(
        [], {character for text in texts for character in text if not character.isspace()}
    )
    if bundled := _font_of(BUNDLED):
        fonts.has_other_scripts = _covered(bundled, fonts.lacking) != fonts.lacking
    chosen = _spelling(family) if family else None
    if family and not chosen:
        fonts.unknown = family
    for each in filter(None, [chosen, usual_family(), BUNDLED]):
        _add(fonts, each)
    for truetype in True, False:
        for entry in _installed() if fonts.lacking else ():
            font = _loaded(entry.fname)
            if font and _is_truetype(font) == truetype and _covered(font, fonts.lacking):
                _add(fonts, entry.name)
            if not fonts.lacking:
                break
    return fonts


def usual_family() -> str:
    """The first of the journals' faces that can be embedded as TrueType."""
    names = {entry.name for entry in _installed()}
    for family in JOURNAL_FACES:
        if family in names and (font := _font_of(family)) and _is_truetype(font):
            return family
    return BUNDLED


def _spelling(family: str) -> str | None:
    """The name of an installed family, whatever the case of `family`."""
    return next((name for name in families() if name.casefold() == family.casefold()), None)


def _font_of(family: str, bold: bool = False) -> FT2Font | None:
    wanted = font_manager.FontProperties(family=[family], weight="bold" if bold else "normal")
    return _loaded(font_manager.findfont(wanted))


def _add(fonts: Fonts, family: str) -> None:
    font = _font_of(family)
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

"""A Figure as the bytes of a file."""

import io
import logging
import threading
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib.style
from PIL import Image

from pcagui.charts.marks.figure import Figure
from pcagui.charts.marks.palette import LIGHT
from pcagui.core.basics import Progress, silent
from pcagui.files.atomic import atomic_file
from pcagui.files.export.figures.annotating import Shortfall, annotate
from pcagui.files.export.figures.drawing import draw_marks
from pcagui.files.export.figures.fonts import Fonts, fonts_for, usual_family
from pcagui.files.export.figures.formats import format_of
from pcagui.files.export.figures.layout import Layout, lay_out_page
from pcagui.files.export.figures.pen import Pen, pixel_for
from pcagui.files.export.figures.ranges import with_side_room
from pcagui.files.export.figures.sheet import Sheet
from pcagui.files.export.figures.wrapping import LONGEST_CAPTION, printable
from pcagui.text.message import Message, message, plural
from pcagui.text.notes import Note
from pcagui.text.wording import quoted

DEFAULTS: dict[str, Any] = {
    "text.parse_math": False,
    "text.hinting": "no_hinting",
    "svg.fonttype": "none",
    "svg.hashsalt": "pcagui",
    "image.aspect": "auto",
    "image.interpolation": "none",
    "image.composite_image": False,
}
PIXEL_FORMATS: dict[str, dict[str, Any]] = {"png": {}, "tiff": {"compression": "tiff_lzw"}}
_ONE_AT_A_TIME = threading.Lock()
"""matplotlib's settings are global."""

# It would tell of every font that lacks a bold weight.
logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)


@dataclass(frozen=True)
class Picture:
    data: bytes
    notes: list[Note]
    middles: list[tuple[float, float]]
    """Of each chart, as shares of the page's width and height from its top left corner."""


class _Drawing(NamedTuple):
    layout: Layout
    sheet: Sheet
    shortfalls: list[Shortfall]

    @property
    def crowded(self) -> int:
        return sum(each.is_crowded for each in self.shortfalls)


def render(figure: Figure, kind: str, progress: Progress = silent) -> Picture:
    """`kind` is one of FORMATS."""
    stage = message("Drawing the figure")
    with _ONE_AT_A_TIME, matplotlib.style.context(["default", DEFAULTS]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        progress(stage, 0)
        texts = (text for chart in figure.charts for text in chart.texts())
        fonts = fonts_for((printable(text, LONGEST_CAPTION) for text in texts), figure.style.font)
        _use(fonts)
        progress(stage, 0.2)
        layout, sheet, shortfalls = _untangled(figure, fonts, opaque=kind == "eps")
        progress(stage, 0.6)
        data = _encoded(sheet, kind, figure.page.dpi)
    width, height = figure.page.size_in_points
    frames = [panel.frame for panel in layout.panels]
    middles = [
        ((f.left + f.right) / 2 / width, 1 - (f.bottom + f.top) / 2 / height) for f in frames
    ]
    return Picture(data, list(map(Note, _remarks(fonts, layout, shortfalls, kind))), middles)


def save_figure(figure: Figure, path: Path, progress: Progress = silent) -> list[Note]:
    figure.page.check()
    picture = render(figure, format_of(path), progress)
    with atomic_file(path) as stream:
        stream.write(picture.data)
    return picture.notes


def _use(fonts: Fonts) -> None:
    first, *others = fonts.families
    # An SVG file lists these, for a machine that lacks the first.
    matplotlib.rcParams["font.sans-serif"] = [usual_family(), "Arial", "Helvetica"]
    matplotlib.rc("font", family=[first, "sans-serif", *others])
    # Journals prefer Type 42, but matplotlib embeds only TrueType fonts validly that way.
    matplotlib.rc("pdf", fonttype=42 if fonts.all_truetype else 3)
    # In PostScript, it takes many seconds over a Chinese font, and then loses the glyphs.
    matplotlib.rc("ps", fonttype=42 if fonts.all_truetype and not fonts.has_other_scripts else 3)


def _untangled(figure: Figure, fonts: Fonts, opaque: bool) -> _Drawing:
    """Where the names of arrows are crowded, a longer x axis may give them room."""
    drawing = _drawn(figure, fonts, opaque)
    if drawing.layout.fits and drawing.crowded:
        charts = zip(figure.charts, drawing.shortfalls, strict=True)
        roomier = tuple(with_side_room(c) if each.is_crowded else c for c, each in charts)
        other = _drawn(replace(figure, charts=roomier), fonts, opaque)
        if other.layout.fits and other.crowded < drawing.crowded:
            return other
    return drawing


def _drawn(figure: Figure, fonts: Fonts, opaque: bool) -> _Drawing:
    layout, sheet, shortfalls = lay_out_page(figure, fonts), Sheet(figure.page), []
    pixel = min(pixel_for(panel.frame.width, panel.frame.height) for panel in layout.panels)
    pen = Pen(LIGHT.in_style(figure.style), pixel, opaque)
    for panel in layout.panels:
        draw_marks(sheet.axes(panel), panel.chart, pen)
        sheet.rule(panel.strokes(), figure.style.axis_width)
        for writing in panel.writings():
            sheet.write(writing)
        shortfalls.append(annotate(sheet, panel, pen, layout.legend_box))
    sheet.add_legend(layout.legend, pen, backing=layout.legend_box)
    for writing in layout.captions:
        sheet.write(writing)
    return _Drawing(layout, sheet, shortfalls)


def _encoded(sheet: Sheet, kind: str, dpi: float) -> bytes:
    stream = io.BytesIO()
    if kind in PIXEL_FORMATS:
        sheet.figure.set_dpi(dpi)
        pixels, size = sheet.canvas.print_to_buffer()  # type: ignore[no-untyped-call]
        image = Image.frombuffer("RGBA", size, pixels).convert("RGB")
        image.save(stream, kind, dpi=(dpi, dpi), **PIXEL_FORMATS[kind])
    else:
        sheet.figure.savefig(stream, format=kind, dpi=dpi)
    return stream.getvalue()


def _remarks(
    fonts: Fonts, layout: Layout, shortfalls: list[Shortfall], kind: str
) -> Iterator[Message]:
    if fonts.unknown:
        yield message(
            "The font {wanted} is not installed, so the figure is set in {used}.",
            wanted=quoted(fonts.unknown),
            used=fonts.families[0],
        )
    if fonts.lacking and kind != "svg":
        yield message(
            "No font on this machine has {characters}, so the figure shows boxes.",
            characters=quoted("".join(sorted(fonts.lacking))),
        )
    if not layout.fits:
        yield message("The figure is too small for its text. Make it larger, or the text smaller.")
    elif layout.unnamed_bars:
        yield plural(
            "{count:,} bar has no room for its name. Make the figure taller.",
            "{count:,} bars have no room for their names. Make the figure taller.",
            layout.unnamed_bars,
        )
    if rows := sum(each.unnamed_rows for each in shortfalls):
        yield plural(
            "{count:,} row has no room for its name. Make the figure larger.",
            "{count:,} rows have no room for their names. Make the figure larger.",
            rows,
        )
    if layout.fits and any(each.is_crowded for each in shortfalls):
        yield message(
            "The arrows’ names are crowded, and could be misread. Make the figure larger, show "
            "fewer variables, or drag the names apart."
        )
    if layout.fits and (unnamed_arrows := sum(each.unnamed_arrows for each in shortfalls)):
        yield plural(
            "{count:,} arrow has no room for its name. Make the figure larger.",
            "{count:,} arrows have no room for their names. Make the figure larger.",
            unnamed_arrows,
        )
    if layout.legend_moved:
        yield message("The legend has no room where it was wanted, so it stands below the plot.")

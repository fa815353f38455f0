"""A Figure as the bytes of a PDF, an SVG or a PNG."""

import io
import logging
import threading
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import matplotlib.style

from pcagui.charts.marks.figure import Figure
from pcagui.charts.marks.palette import LIGHT
from pcagui.core.basics import Progress, silent
from pcagui.files.atomic import atomic_file
from pcagui.files.export.figures.drawing import draw_marks, printable
from pcagui.files.export.figures.fonts import fonts_for
from pcagui.files.export.figures.formats import format_of
from pcagui.files.export.figures.frame import lay_out_frames
from pcagui.text.message import message
from pcagui.text.notes import Note
from pcagui.text.wording import quoted

DEFAULTS: dict[str, Any] = {
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "pcagui",
    "image.aspect": "auto",
    "image.interpolation": "none",
    "image.composite_image": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "legend.handlelength": 1.1,
    "legend.handletextpad": 0.4,
    "legend.columnspacing": 1.2,
    "legend.borderaxespad": 0,
    **dict.fromkeys(["text.color", "axes.labelcolor"], LIGHT.text),
    **dict.fromkeys(["axes.edgecolor", "xtick.color", "ytick.color"], LIGHT.muted),
}
NARROW_MILLIMETRES = 110
_ONE_AT_A_TIME = threading.Lock()
"""matplotlib's settings are global."""

# It would tell of every font that lacks a bold weight.
logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)


@dataclass(frozen=True)
class Picture:
    data: bytes
    notes: list[Note]


def render(figure: Figure, kind: str, progress: Progress = silent) -> Picture:
    stage = message("Drawing the figure")
    with _ONE_AT_A_TIME, matplotlib.style.context(["default", DEFAULTS]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|constrained_layout not applied")
        progress(stage, 0)
        fonts = fonts_for(printable(text) for chart in figure.charts for text in chart.texts())
        matplotlib.rc("font", family=[*fonts.families, "sans-serif"], size=_font_size(figure))
        matplotlib.rc("axes", linewidth=figure.style.axis_width)
        # Journals prefer Type 42, but matplotlib embeds only TrueType fonts validly that way.
        matplotlib.rc("pdf", fonttype=42 if fonts.all_truetype else 3)
        sheet, frames = lay_out_frames(figure)
        progress(stage, 0.4)
        for axes, chart in zip(frames, figure.charts, strict=True):
            draw_marks(axes, chart)
        progress(stage, 0.6)
        stream = io.BytesIO()
        sheet.savefig(stream, format=kind, dpi=figure.page.dpi)
    notes = []
    if fonts.lacking and kind != "svg":
        lacking = quoted("".join(sorted(fonts.lacking)))
        notes.append(
            Note(
                message(
                    "No font on this machine has {characters}, so the figure shows boxes.",
                    characters=lacking,
                )
            )
        )
    return Picture(stream.getvalue(), notes)


def save_figure(figure: Figure, path: Path, progress: Progress = silent) -> list[Note]:
    figure.page.check()
    picture = render(figure, format_of(path), progress)
    with atomic_file(path) as stream:
        stream.write(picture.data)
    return picture.notes


def _font_size(figure: Figure) -> float:
    is_narrow = min(figure.cell.width, 1.5 * figure.cell.height) < NARROW_MILLIMETRES
    return figure.style.font_size or (7 if is_narrow else 9)

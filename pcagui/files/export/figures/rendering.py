"""A Chart as the bytes of a PDF, an SVG or a PNG."""

import io
import logging
import threading
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import matplotlib.style

from pcagui.charts.marks.chart import Chart, Labels, Text
from pcagui.charts.marks.palette import LIGHT
from pcagui.core.basics import Progress, silent
from pcagui.files.atomic import atomic_file
from pcagui.files.export.figures.drawing import draw_marks, printable
from pcagui.files.export.figures.fonts import fonts_for
from pcagui.files.export.figures.frame import lay_out_frame
from pcagui.files.export.figures.page import Page, format_of
from pcagui.text.notes import Note
from pcagui.text.old_wording import quoted

STYLE: dict[str, Any] = {
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "pcagui",
    "image.aspect": "auto",
    "image.interpolation": "none",
    "image.composite_image": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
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


def render(chart: Chart, page: Page, kind: str, progress: Progress = silent) -> Picture:
    with _ONE_AT_A_TIME, matplotlib.style.context(["default", STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|constrained_layout not applied")
        progress("Drawing the figure", 0)
        fonts = fonts_for(map(printable, _texts(chart)))
        size = 7 if min(page.width, 1.5 * page.height) < NARROW_MILLIMETRES else 9
        matplotlib.rc("font", family=[*fonts.families, "sans-serif"], size=size)
        # Journals prefer Type 42, but matplotlib embeds only TrueType fonts validly that way.
        matplotlib.rc("pdf", fonttype=42 if fonts.all_truetype else 3)
        figure, axes = lay_out_frame(chart, page)
        progress("Drawing the figure", 0.4)
        draw_marks(axes, chart)
        progress("Drawing the figure", 0.6)
        stream = io.BytesIO()
        figure.savefig(stream, format=kind, dpi=page.dpi)
    lacking = "".join(sorted(fonts.lacking))
    note = Note(f"No font on this machine has {quoted(lacking)}, so the figure shows boxes.")
    return Picture(stream.getvalue(), [note] if lacking and kind != "svg" else [])


def save_figure(chart: Chart, page: Page, path: Path, progress: Progress = silent) -> list[Note]:
    page.check()
    picture = render(chart, page, format_of(path), progress)
    with atomic_file(path) as stream:
        stream.write(picture.data)
    return picture.notes


def _texts(chart: Chart) -> Iterator[str]:
    yield from (chart.title, chart.caption, chart.x.title, chart.y.title)
    yield from (key.text for key in chart.legend)
    yield from (name for axis in (chart.x, chart.y) for _, name in axis.ticks or ())
    for mark in chart.marks:
        if isinstance(mark, Labels | Text):
            yield from mark.texts if isinstance(mark, Labels) else [mark.text]

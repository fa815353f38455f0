"""The page as matplotlib has it. Places are in points, whatever the resolution."""

from collections.abc import Iterable, Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch, Rectangle
from matplotlib.text import Text
from matplotlib.textpath import TextPath, text_to_path
from matplotlib.transforms import Affine2D

from pcagui.charts.marks.chart import Symbol
from pcagui.charts.marks.page import INCH, POINTS_PER_INCH, Page
from pcagui.charts.marks.palette import Tone
from pcagui.files.export.figures.legend import Legend
from pcagui.files.export.figures.lettering import LEADING, Box, Writing
from pcagui.files.export.figures.panel import Panel, Stroke
from pcagui.files.export.figures.pen import BLACK, THINNEST, Colour, Pen

BASELINE = 0.92
"""In ems from the top of a line, which puts the middle of a digit at the middle of the line."""
ALIGNMENTS = {0: "left", 0.5: "center", 1: "right"}


class Sheet:
    """What is added here lies over the marks, in the order given."""

    def __init__(self, page: Page) -> None:
        self.figure = Figure((page.width / INCH, page.height / INCH), POINTS_PER_INCH)
        self.canvas = FigureCanvasAgg(self.figure)
        self._points = Affine2D().scale(1 / POINTS_PER_INCH) + self.figure.dpi_scale_trans

    def axes(self, panel: Panel) -> Axes:
        """Bare ones, since the panel has its own ticks. Until saving, their pixels are points."""
        frame, (width, height) = panel.frame, self.figure.bbox.size
        axes = self.figure.add_axes(
            (frame.left / width, frame.bottom / height, frame.width / width, frame.height / height)
        )
        axes.set(xlim=panel.ranges[0], ylim=panel.ranges[1], autoscale_on=False)
        axes.set_axis_off()
        return axes

    def rule(self, strokes: Iterable[Stroke], width: float, colour: Colour = BLACK) -> None:
        if width:
            lines = LineCollection(list(strokes), linewidths=width, colors=[colour])
            lines.set_capstyle("projecting")
            self._add(lines)

    def write(self, writing: Writing, colour: Colour = BLACK, halo: bool = False) -> None:
        block = writing.block
        font = FontProperties(size=block.size, weight="bold" if block.bold else "normal")
        font.set_style("italic" if block.italic else "normal")
        angle, side = 90 * writing.turned, ALIGNMENTS[round(2 * writing.across) / 2]
        for number, line in enumerate(block.lines):
            down = (LEADING * number + BASELINE) * block.size - writing.down * block.height
            x, y = (
                (writing.x + down, writing.y) if writing.turned else (writing.x, writing.y - down)
            )
            text = Text(x, y, line, color=colour, fontproperties=font, rotation=angle)
            text.set(ha=side, va="baseline", rotation_mode="anchor")
            if halo:
                self._add_halo(text, writing.across)
            self._add(text)

    def add_legend(self, legend: Legend, pen: Pen, backing: Box | None) -> None:
        if backing:
            # Its rim keeps its keys from passing for data.
            box = Rectangle(
                (backing.left - 2, backing.bottom - 2), backing.width + 4, backing.height + 4
            )
            box.set(facecolor="white", edgecolor=pen.colour(Tone.MUTED), linewidth=THINNEST)
            self._add(box)
        for swatch in legend.swatches:
            marker, x, y = swatch.marker, swatch.x, swatch.y
            xs: Sequence[float]
            style: dict[str, Any]
            if marker.symbol is Symbol.DASH:
                xs = x - swatch.width / 2, x + swatch.width / 2
                style = pen.line(marker.ink, 0.14 * swatch.size / pen.pixel, marker.dashed)
            else:
                xs, style = [x], pen.marker(marker, 0.68 * swatch.size)
            self._add(Line2D(xs, [y] * len(xs), **style))
        for writing in legend.writings:
            self.write(writing)

    def _add_halo(self, text: Text, across: float) -> None:
        """A rim of paper round the letters. It is a path of its own, so that text stays text."""
        (x, y), font = text.get_position(), text.get_fontproperties()
        left = (
            x - across * text_to_path.get_text_width_height_descent(text.get_text(), font, False)[0]
        )
        outline = TextPath((left, y), text.get_text(), prop=font)
        width = 0.22 * font.get_size_in_points()
        self._add(PathPatch(outline, color="white", linewidth=width, joinstyle="round"))

    def _add(self, artist: Artist) -> None:
        artist.set(transform=self._points, zorder=1, snap=False)
        self.figure.add_artist(artist)

"""Where everything but the marks goes on a page: panels, the legend and captions."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from pcagui.charts.marks.chart import Chart, FixedText
from pcagui.charts.marks.figure import Figure, shared_legend_place
from pcagui.charts.marks.proportions import bars_named
from pcagui.files.export.figures.fonts import Fonts
from pcagui.files.export.figures.grid import Grid, lay_out_grid
from pcagui.files.export.figures.legend import (
    Legend,
    Section,
    letters,
    sections_of,
    tall_legend,
    wide_legend,
)
from pcagui.files.export.figures.lettering import SMALLEST_TYPE, Box, Type, Writing
from pcagui.files.export.figures.panel import Panel
from pcagui.files.export.figures.ranges import clear_of, cropped
from pcagui.files.export.figures.wrapping import LONGEST_CAPTION
from pcagui.study.style import LegendPlace

EDGE = 3
"""In points."""
GAP = 0.7
"""In ems."""
NARROW_MILLIMETRES = 110
CORNERS = {
    LegendPlace.TOP_LEFT: (0, 0),
    LegendPlace.TOP_RIGHT: (1, 0),
    LegendPlace.BOTTOM_LEFT: (0, 1),
    LegendPlace.BOTTOM_RIGHT: (1, 1),
}
"""Across, and down."""


@dataclass(frozen=True)
class Layout:
    panels: Sequence[Panel]
    fits: bool
    legend: Legend = field(default_factory=Legend)
    legend_box: Box | None = None
    """Where the legend is, if it is inside a frame."""
    legend_moved: bool = False
    """Whether it is below the charts because there was no room where it was wanted."""
    captions: Sequence[Writing] = ()

    @property
    def unnamed_bars(self) -> int:
        return sum(panel.y_ticks.unnamed for panel in self.panels if bars_named(panel.chart))


def lay_out_page(figure: Figure, fonts: Fonts) -> Layout:
    """An automatic size of type is the largest of the usual ones at which everything fits."""
    is_narrow = min(figure.cell.width, 1.5 * figure.cell.height) < NARROW_MILLIMETRES
    sizes: list[float] = [7, SMALLEST_TYPE] if is_narrow else [9, 7, SMALLEST_TYPE]
    for size in [figure.style.font_size] if figure.style.font_size else sizes:
        layout = _in_type(figure, Type(fonts, size))
        if layout.fits and not layout.unnamed_bars and not _is_cramped(layout):
            break
    return layout


def _is_cramped(layout: Layout) -> bool:
    return any(min(p.frame.width, p.frame.height) < 7 * p.type.size for p in layout.panels)


def _in_type(figure: Figure, type: Type) -> Layout:
    page = figure.page
    charts = [cropped(c if page.titled else replace(c, title="")) for c in figure.charts]
    width, height = page.size_in_points
    area = Box(EDGE, EDGE, width - EDGE, height - EDGE)
    captions, used = _captions(charts if page.captioned else [], area, type.scaled(0.88))
    area = replace(area, bottom=area.bottom + used)
    columns = min(figure.columns, len(charts))
    layout = _with_legend(_Parts(charts, columns, sections_of(charts), area, type))
    return replace(layout, captions=captions)


def _captions(charts: Sequence[Chart], area: Box, type: Type) -> tuple[list[Writing], float]:
    """At the foot of the area, by letter, and the height that they take."""
    owners: dict[str, list[int]] = {}
    for panel, chart in enumerate(charts):
        if caption := str(chart.caption).strip():
            owners.setdefault(caption, []).append(panel)
    marks = [type.heavy.block(letters(each) if len(charts) > 1 else "") for each in owners.values()]
    indent = max((mark.width + 0.6 * type.size for mark in marks if mark.lines), default=0)
    writings: list[Writing] = []
    top = area.bottom
    for mark, caption in reversed(list(zip(marks, owners, strict=True))):
        block = type.block(caption, area.width - indent, LONGEST_CAPTION, even=False)
        top += block.height
        writings[:0] = [Writing(mark, area.left, top), Writing(block, area.left + indent, top)]
    return writings, top - area.bottom + GAP * type.size if writings else 0


@dataclass(frozen=True)
class _Parts:
    charts: Sequence[Chart]
    columns: int
    sections: Sequence[Section]
    area: Box
    type: Type

    def grid(self, area: Box, centred: bool = True) -> Grid:
        return lay_out_grid(self.charts, self.columns, area, self.type, centred)


def _with_legend(parts: _Parts) -> Layout:
    place = shared_legend_place(parts.charts)
    if place is LegendPlace.NONE:
        grid = parts.grid(parts.area)
        return Layout(grid.panels, grid.fits)
    if place in CORNERS:
        layout = _in_corner(parts, *CORNERS[place])
    else:
        layout = _in_vacant_cell(parts) or (
            _on_right(parts) if place is LegendPlace.RIGHT else None
        )
    return layout or replace(_below(parts), legend_moved=place is not LegendPlace.BELOW)


def _below(parts: _Parts) -> Layout:
    area = parts.area
    legend = wide_legend(parts.sections, area.width, parts.type.lesser)
    gap = GAP * parts.type.size
    grid = parts.grid(replace(area, bottom=area.bottom + legend.height + gap))
    middle = (min(p.frame.left for p in grid.panels) + max(p.frame.right for p in grid.panels)) / 2
    left = max(area.left, min(middle - legend.width / 2, area.right - legend.width))
    return Layout(grid.panels, grid.fits, legend.moved(left, grid.panels[-1].cell.bottom - gap))


def _on_right(parts: _Parts) -> Layout | None:
    area = parts.area
    for share in 0.28, 0.42:
        if legend := tall_legend(
            parts.sections, share * area.width, area.height, parts.type.lesser
        ):
            break
    else:
        return None
    left = area.right - legend.width
    grid = parts.grid(replace(area, right=left - 1.5 * GAP * parts.type.size))
    middle = (grid.panels[0].frame.top + grid.panels[-1].frame.bottom) / 2
    top = max(area.bottom + legend.height, min(middle + legend.height / 2, area.top))
    return Layout(grid.panels, grid.fits, legend.moved(left, top)) if grid.fits else None


def _in_vacant_cell(parts: _Parts) -> Layout | None:
    if len(parts.charts) % parts.columns == 0:
        return None
    grid = parts.grid(parts.area, centred=False)
    # In line with the frames above it and beside it.
    left = grid.panels[len(parts.charts) % parts.columns].frame.left
    top, bottom = grid.panels[-1].frame.top, grid.panels[-1].cell.bottom
    legend = tall_legend(parts.sections, parts.area.right - left, top - bottom, parts.type.lesser)
    return Layout(grid.panels, grid.fits, legend.moved(left, top)) if legend else None


def _in_corner(parts: _Parts, across: int, down: int) -> Layout | None:
    grid = parts.grid(parts.area)
    index = next(index for index, chart in enumerate(parts.charts) if chart.printed_keys)
    panel, inset = grid.panels[index], GAP * parts.type.size
    if any(isinstance(mark, FixedText) for mark in panel.chart.marks):
        return None  # Headings within the frame keep their places, whatever its range.
    frame = panel.frame
    for share in 0.5, 0.9:
        size = share * frame.width - inset, 0.45 * frame.height
        if legend := tall_legend(parts.sections, *size, parts.type.lesser):
            break
    else:
        return None
    left = frame.right - inset - legend.width if across else frame.left + inset
    top = frame.bottom + inset + legend.height if down else frame.top - inset / 2
    box = Box(left, top - legend.height, left + legend.width, top)
    if (chart := clear_of(panel.chart, frame, box)) is None:
        return None
    charts = [*parts.charts[:index], chart, *parts.charts[index + 1 :]]
    grid = replace(parts, charts=charts).grid(parts.area)
    # The new range has new ticks, which may have moved the frame a little.
    moved = grid.panels[index].frame
    left += moved.right - frame.right if across else moved.left - frame.left
    top += moved.bottom - frame.bottom if down else moved.top - frame.top
    box = Box(left, top - legend.height, left + legend.width, top)
    return Layout(grid.panels, grid.fits, legend.moved(left, top), box)

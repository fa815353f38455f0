"""Each row as a curve along the columns: alone, or with its reconstruction beside it."""

from dataclasses import replace
from math import ceil

import numpy as np

from pcagui.charts.marks.chart import (
    Axis,
    Chart,
    FixedText,
    Key,
    Mark,
    Marker,
    Symbol,
    Targets,
    extent,
    upright_line,
)
from pcagui.charts.marks.palette import GROUP_COLOURS, Ink, Tone
from pcagui.charts.parts.captions import caption_of
from pcagui.charts.parts.colouring import colouring, status_group
from pcagui.charts.parts.column_places import ColumnPlaces, column_places
from pcagui.charts.parts.drawn_rows import at_most, selected_rows, shown_rows
from pcagui.charts.parts.found import with_found
from pcagui.charts.parts.profiles import Profiles
from pcagui.charts.parts.row_marks import row_legend, row_targets
from pcagui.charts.plots.probe import PROBE_INK
from pcagui.core.basics import Floats, Indices
from pcagui.results.probe import has_probe, probed_row
from pcagui.study.fit import Status
from pcagui.study.study import Study
from pcagui.study.style import Scheme
from pcagui.text.message import Message, Text, message, plural

MOST_CURVES = 500
MOST_PAIRS = 60
"""Fewer, since they are painted again whenever the pointer moves."""
USUAL_COLUMNS = 1000
"""Longer curves are drawn in proportionately smaller numbers."""
FEWEST_CURVES = 5
UNSAMPLED_DEVIATIONS = 3
TARGETS_PER_CURVE = 60
GAP = 0.06
"""Between the originals and the rebuilt curves, as a share of their width."""
SHORT_NAME = 7


def curves_chart(study: Study) -> Chart:
    profiles = Profiles.of(study)
    rows, sample = drawn_rows(study, MOST_CURVES)
    heights = profiles.heights(study.fit.values[rows])
    chart = rows_as_curves(study, rows, profiles.places, profiles.x_axis, profiles.y_title, heights)
    return with_found(replace(chart, caption=caption_of(sample, profiles.remark)), study)


def rows_as_curves(
    study: Study, rows: Indices, places: ColumnPlaces, x_axis: Axis, y_title: Text, heights: Floats
) -> Chart:
    """A row that is selected alone is drawn bold. The heights may have gaps."""
    known = heights[~np.isnan(heights)]
    marks = _lines(study, rows, places, heights)
    if len(study.view.selection) == 1:
        chosen = heights[np.isin(rows, study.fit.positions(study.view.selection))]
        marks += [places.line(curve, Tone.TEXT, 2) for curve in chosen]
    return Chart(
        message("Curves"),
        x_axis,
        Axis(y_title, extent(known if known.size else np.zeros(1))),
        marks,
        legend=_legend(study),
        targets=_targets(study, rows, places.x, heights),
        id="curves",
    )


def paired_curves_chart(study: Study) -> Chart:
    """The frame is that of the originals, so that a cut does not move it."""
    profiles = Profiles.of_variation(study)
    rows, sample = drawn_rows(study, MOST_PAIRS)
    originals = profiles.heights(study.fit.values[rows])
    rebuilt = profiles.heights(study.analysis.rebuilt(rows))
    model = study.fit.model
    # A row that is not in the sample needs room too, when it is pointed at.
    reach = (UNSAMPLED_DEVIATIONS if sample else 0) * model.spread * model.divisor
    low, high = extent(originals, profiles.heights(model.mean + np.outer([-1, 1], reach)))
    y_axis = Axis(profiles.y_title, (low, high + 0.1 * (high - low)))
    columns, (_, shift) = profiles.all_places.width, paired_starts(study)
    source = plural(
        "Rebuilt from {count:,} component",
        "Rebuilt from {count:,} components",
        study.analysis.count,
    )
    headings = (0, message("Original")), (shift, source)
    marks = [
        upright_line((columns - 1 + shift) / 2, y_axis, Tone.FAINT, dashed=False),
        *_lines(study, rows, profiles.places, originals),
        *_lines(study, rows, profiles.places.shifted(shift), rebuilt),
        *(
            FixedText(start + columns / 2, y_axis.extent[1], text, Tone.TEXT, (0.5, 0))
            for start, text in headings
        ),
    ]
    return Chart(
        message("Data"),
        _paired_axis(profiles.all_places, shift),
        y_axis,
        marks,
        legend=_legend(study),
        caption=caption_of(sample, profiles.remark),
        targets=_targets(
            study, rows, np.r_[profiles.x, profiles.x + shift], np.c_[originals, rebuilt]
        ),
        id="data",
    )


def paired_starts(study: Study) -> tuple[float, float]:
    """The x of the first column among the originals, and among the rebuilt curves."""
    # A multiple of both counts of ticks, so that they fall on the same columns in both halves.
    return 0, 6 * ceil((1 + GAP) * column_places(study).width / 6)


def curve_pointers(study: Study, focus: int | None) -> list[Mark]:
    """The row in focus on both sides, and the probe among the rebuilt curves."""
    profiles, (_, shift) = Profiles.of_variation(study), paired_starts(study)
    left, right, width = profiles.places, profiles.places.shifted(shift), profiles.bold_width
    marks: list[Mark] = []
    if focus is not None:
        marks += [
            left.line(profiles.heights(study.fit.values[focus]), Tone.TEXT, width),
            right.line(profiles.heights(study.analysis.rebuilt(focus)), Tone.TEXT, width),
        ]
    if has_probe(study):
        marks.append(right.line(profiles.heights(probed_row(study)), PROBE_INK, width))
    return marks


def drawn_rows(
    study: Study, most: int, *, whatever_their_length: bool = False
) -> tuple[Indices, Message | None]:
    """The rows to draw, with the selected ones on top, and a remark if they are a sample."""
    if not whatever_their_length:
        columns = max(len(study.dataset.analysed), USUAL_COLUMNS)
        most = max(FEWEST_CURVES, most * USUAL_COLUMNS // columns)
    shown, selected = shown_rows(study), selected_rows(study)
    if len(study.view.selection) == 1:
        selected = np.intersect1d(shown, study.fit.positions(study.view.selection))
    # Shuffled, so that the last group in the table does not cover the others.
    rows = np.random.default_rng(0).permutation(at_most(most, shown))
    if selected is not None:
        on_top = at_most(most, selected)
        rows = np.r_[rows[~np.isin(rows, on_top)], on_top]
    if len(rows) == len(shown):
        return rows, None
    return rows, message("A sample of {used:,} of {rows:,} rows.", used=len(rows), rows=len(shown))


def _lines(study: Study, rows: Indices, places: ColumnPlaces, heights: Floats) -> list[Mark]:
    """Rows that were not fitted are dashed."""
    colours, selected = colouring(study), selected_rows(study)
    inks = _inks(study)
    usual = study.plan.style.opacity * min(1, max(0.35, (25 / max(len(rows), 1)) ** 0.4))
    if study.plan.style.palette is Scheme.GREY:
        usual = 1  # Lines that show through each other would make another group's grey.
    opacities = np.full(len(rows), usual)
    if selected is not None:
        opacities = np.where(np.isin(rows, selected), 1, usual / 4)
    return [
        places.line(
            curve,
            inks[colours.markers[code].ink],
            1,
            dashed=not is_fitted,
            opacity=float(opacity),
        )
        for curve, code, is_fitted, opacity in zip(
            heights, colours.codes[rows], study.fit.fitted[rows], opacities, strict=True
        )
    ]


def _inks(study: Study) -> dict[Ink, Ink]:
    """A curve has no symbol, so groups that outnumber the colours take shades of the ramp."""
    inks = [marker.ink for marker in colouring(study).markers]
    groups = sorted({ink for ink in inks if isinstance(ink, int)})
    usual: dict[Ink, Ink] = {ink: ink for ink in inks}
    if len(groups) <= len(GROUP_COLOURS[study.plan.style.palette]):
        return usual
    return usual | dict(zip(groups, np.linspace(0, 1, len(groups)).tolist(), strict=True))


def _legend(study: Study) -> list[Key]:
    """The colours, and the rows that were not fitted. A curve has no shape."""
    view, statuses = study.view, {status_group(status) for status in Status}
    keys, inks = [], _inks(study)
    for key in row_legend(study):
        is_shape = key.group and view.shape != view.colour and key.group[0] == view.shape
        if not is_shape:
            marker = Marker(
                inks.get(key.marker.ink, key.marker.ink), Symbol.DASH, dashed=key.group in statuses
            )
            keys.append(replace(key, marker=marker))
    return keys


def _paired_axis(places: ColumnPlaces, shift: float) -> Axis:
    names, extent = places.names, (-0.5, shift + places.width - 0.5)
    if places.spelled:
        half = places.axis(most_ticks=3)
        inner = [tick for tick in half.ticks or () if tick[0] < (1 - GAP) * places.width]
        ticks = [(start + place, text) for start in (0, shift) for place, text in inner]
        return Axis(half.title, extent, ticks)
    step = int(shift) // (3 if max(map(len, names)) <= SHORT_NAME else 2)
    columns = range(min(step // 2, len(names) - 1), len(names), step)
    return Axis("", extent, [(start + at, names[at]) for start in (0, shift) for at in columns])


def _targets(study: Study, rows: Indices, x: Floats, heights: Floats) -> Targets:
    """Places all along each curve stand for its row."""
    step = max(1, len(x) // (2 * TARGETS_PER_CURVE))
    x, heights = x[::step], heights[:, ::step]
    curves, corners = np.nonzero(~np.isnan(heights))
    return row_targets(study, x[corners], heights[curves, corners], positions=rows[curves])

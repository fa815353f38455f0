"""What sums up each group of rows: an ellipse, a hull and a centroid."""

from dataclasses import dataclass, field

import numpy as np

from pcagui.charts.marks.chart import Area, Line, Marker, Points
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.colouring import colouring
from pcagui.charts.parts.row_marks import row_size
from pcagui.core.basics import Floats, Mask
from pcagui.core.ellipses import ellipse
from pcagui.core.geometry import convex_hull
from pcagui.study.study import Study
from pcagui.study.view import Ellipses
from pcagui.text.message import Message, message, plural
from pcagui.text.wording import sentences

FEWEST_IN_ELLIPSE = 3
Group = tuple[Marker, Floats]
"""Its marker, and the (x, y) of its rows."""


@dataclass(frozen=True)
class Outlines:
    below: list[Area | Line] = field(default_factory=list)
    above: list[Points] = field(default_factory=list)
    """Below and above the rows' own points."""
    caption: Message | None = None


def group_outlines(study: Study, x: Floats, y: Floats) -> Outlines:
    """Of the fitted rows of each colour."""
    view = study.view
    if view.ellipses is Ellipses.NONE and not view.hulls and not view.centroids:
        return Outlines()
    groups = [
        (marker, np.column_stack([x[members], y[members]]))
        for marker, members in _coloured_groups(study)
        if members.any()
    ]
    ellipses, about_ellipses = _ellipses(groups, view.ellipses, view.ellipse_level)
    hulls = [
        mark
        for marker, points in (groups if view.hulls else ())
        for mark in _filled(convex_hull(points), marker, width=1)
    ]
    centroids = _centroids(groups, row_size(study, len(x))) if view.centroids and groups else []
    caption = sentences(
        about_ellipses,
        message("Polygons: convex hulls.") if hulls else None,
        message("Large markers: centroids.") if centroids else None,
    )
    return Outlines([*ellipses, *hulls], centroids, caption)


def _ellipses(
    groups: list[Group], kind: Ellipses, level: float
) -> tuple[list[Area | Line], Message | None]:
    if kind is Ellipses.NONE:
        return [], None
    large = [(marker, points) for marker, points in groups if len(points) >= FEWEST_IN_ELLIPSE]
    marks = []
    for marker, points in large:
        marks += _filled(ellipse(points, level, of_mean=kind is Ellipses.MEAN), marker, width=1.3)
    if kind is Ellipses.MEAN:
        meaning = message("Ellipses: {level:g}% confidence of the mean.", level=100 * level)
    else:
        meaning = message("Ellipses: {level:g}% of the data.", level=100 * level)
    if too_small := len(groups) - len(large):
        lacking = plural(
            "None for {count:,} group of under {fewest} rows.",
            "None for {count:,} groups of under {fewest} rows.",
            too_small,
            fewest=FEWEST_IN_ELLIPSE,
        )
        return marks, sentences(meaning, lacking)
    return marks, meaning


def _filled(outline: Floats, marker: Marker, width: float) -> list[Area | Line]:
    x, y = outline.T
    return [Area(x, y, marker.ink), Line(x, y, marker.ink, width)]


def _centroids(groups: list[Group], row_size: float) -> list[Points]:
    """Each is drawn on a larger, dark twin, which gives it a rim."""
    x, y = np.array([points.mean(axis=0) for _, points in groups]).T
    markers = [marker for marker, _ in groups]
    rims = [Marker(Tone.TEXT, marker.symbol) for marker in markers]
    codes, size = np.arange(len(groups)), max(11, 1.7 * row_size)
    return [Points(x, y, rims, codes, size + 4), Points(x, y, markers, codes, size)]


def _coloured_groups(study: Study) -> list[tuple[Marker, Mask]]:
    """The fitted rows of each label on show, or all of them if the colours are not groups."""
    colours, fitted = colouring(study), study.fit.fitted
    if colours.shown is not None:
        fitted = fitted & colours.shown
    if colours.groups is None:
        return [(Marker(Tone.MAIN), fitted)]
    groups = []
    for place, key in enumerate(colours.legend):
        if key.group and not key.hidden:
            column, label = key.group
            if column == colours.legend[0].column and label:
                groups.append((key.marker, fitted & (colours.groups == place)))
    return groups

"""The 3-D view: three components, or three columns with their principal plane."""

from dataclasses import replace
from itertools import product

import numpy as np

from pcagui.charts.marks.chart import Area, Arrows, Axis, Chart, Labels, Line, Mark, segments
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.captions import caption_of
from pcagui.charts.parts.row_marks import (
    about_names,
    row_labels,
    row_legend,
    row_marks,
    row_targets,
)
from pcagui.charts.plots.scores import component_title
from pcagui.core.basics import Floats
from pcagui.core.fitting import fit_model
from pcagui.core.geometry import camera
from pcagui.core.model import LinearModel
from pcagui.study.cache import cache_last
from pcagui.study.fit import Fit
from pcagui.study.study import Study
from pcagui.text.message import Text, message
from pcagui.text.notes import InputError
from pcagui.text.wording import component_name, percent

SIDES = np.array(list(product((-1, 1), repeat=3)))
PLANE_DEVIATIONS = 2.2
THINNEST = 0.05
FLATTEST = 0.6
"""Units are equal until the box's shortest side would be less than this share of its longest."""


def three_d_chart(study: Study) -> Chart:
    """The frame is the smallest that holds the box at every angle."""
    fit, view = study.fit, study.view
    titles: list[Text]
    if view.space is None:
        if len(fit.model) < 3:
            raise InputError(message("A 3-D view of the scores needs three components."))
        titles = [component_title(study.analysis, index) for index in range(3)]
        ids = [component_name(index) for index in range(3)]
        points = np.array([study.analysis.scores(index) for index in range(3)])
    else:
        titles = [study.plan.style.shown(name) for name in view.space]
        ids = list(view.space)
        points, own = _columns(fit, view.space)
    low, high = points.min(axis=1), points.max(axis=1)
    reaches = (high - low) / 2
    is_equal = reaches.min() >= FLATTEST * reaches.max()
    units = np.full(3, reaches.max()) if is_equal else np.where(reaches > 0, reaches, 1)
    half = np.maximum(reaches / units, THINNEST)
    right, up, towards = camera(*view.turn)
    screen = np.array([right, up]) / units
    middle = (low + high) / 2
    x, y = screen @ points - (screen @ middle)[:, None]

    behind, names = _box(half, np.array([right, up]), towards, titles)
    marks = [*behind, *row_marks(study, x, y)]
    caption: Text = ""
    if view.space is not None:
        axes = own.components[:2] * own.deviations[:2, None] * PLANE_DEVIATIONS @ screen.T
        marks += _plane(screen @ (own.mean - middle), axes)
        share = percent(own.ratios[:2].sum())
        caption = message("Their own plane holds {share}.", share=share)
    # The upright axis stays upright, so it adds nothing to the width.
    across, upward = 1.03 * float(np.linalg.norm(half[:2])), float(np.linalg.norm(half))
    return Chart(
        message("3-D"),
        Axis("", (-across, across), ()),
        Axis("", (-upward, upward), ()),
        [*marks, *row_labels(study, x, y), replace(names, ids=ids)],
        legend=row_legend(study),
        caption=caption_of(
            caption, None if is_equal else message("The three scales differ."), about_names(study)
        ),
        aspect=1,
        hint=message("Drag to turn."),
        targets=row_targets(study, x, y),
        id="3d",
    )


@cache_last
def _columns(fit: Fit, names: tuple[str, str, str]) -> tuple[Floats, LinearModel]:
    """The columns as they were scaled, one row each, and the PCA of these three alone."""
    if len(set(names)) < 3:
        raise InputError(message("Choose three different columns."))
    chosen = [fit.names.index(name) for name in names]
    points = (fit.values[:, chosen] - fit.model.mean[chosen]) / fit.model.divisor[chosen]
    return np.ascontiguousarray(points.T), fit_model(points[fit.fitted])


def _box(
    half: Floats, screen: Floats, towards: Floats, titles: list[Text]
) -> tuple[list[Mark], Labels]:
    """The three far walls, and an arrow along an outer edge for each axis."""
    near = np.where(towards > 0, 1, -1)
    marks: list[Mark] = []
    anchors = []
    for axis in range(3):
        starts = SIDES[SIDES[:, axis] < 0]
        # For each edge along this axis: how many of its two walls face the viewer.
        facing = np.sum(np.delete(starts == near, axis, axis=1), axis=1)
        ends = starts + 2 * np.eye(3)[axis]
        starts, ends = starts * half @ screen.T, ends * half @ screen.T
        marks.append(
            Line(*segments(starts[facing < 2], ends[facing < 2]), Tone.FAINT, 1, pairs=True)
        )
        middles = (starts + ends) / 2
        # Of the edges on the outline, the leftmost for the upright axis, and else the lowest.
        places = middles[:, 0] if axis == 2 else middles[:, 1]
        edge = np.argmin(np.where(facing == 1, places, np.inf))
        tip = ends[edge : edge + 1]
        marks.append(Arrows(tuple(starts[edge]), tip[:, 0], tip[:, 1], Tone.MUTED, 1.2))
        # Beside the upright axis there is no room for a name, but above it there is.
        anchors.append(ends[edge] if axis == 2 else middles[edge])
    x, y = np.array(anchors).T
    return marks, Labels(x, y, titles, away_from=(0, 0))


def _plane(centre: Floats, axes: Floats) -> list[Mark]:
    start = float(centre[0]), float(centre[1])
    tips = centre + axes
    marks: list[Mark] = [Arrows(start, tips[:, 0], tips[:, 1], Tone.CONTRAST, 2)]
    if len(axes) == 2:
        x, y = (centre + np.array([[1, 1], [1, -1], [-1, -1], [-1, 1], [1, 1]]) @ axes).T
        marks += [Area(x, y, Tone.CONTRAST, 0.12), Line(x, y, Tone.CONTRAST, 1, opacity=0.6)]
    return marks

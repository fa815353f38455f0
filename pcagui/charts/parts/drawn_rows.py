"""Which rows to draw, where drawing them all would show none."""

import numpy as np

from pcagui.charts.marks.chart import Marker
from pcagui.charts.parts.colouring import colouring, framed_rows
from pcagui.core.basics import Floats, Indices
from pcagui.study.cache import cache_last, cache_latest
from pcagui.study.fit import Fit
from pcagui.study.study import Study


def shown_rows(study: Study) -> Indices:
    """The positions of the rows that no hidden group holds."""
    shown = colouring(study).shown
    return _all_positions(study.fit) if shown is None else np.flatnonzero(shown)


@cache_last
def _all_positions(fit: Fit) -> Indices:
    return fit.rows if len(fit.rows) == len(fit.dataset) else np.arange(len(fit.rows))


def selected_rows(study: Study) -> Indices | None:
    """Those on show, if the selection is one that dims the other rows."""
    if len(study.view.selection) < 2:
        return None
    selected, shown = study.fit.positions(study.view.selection), colouring(study).shown
    return selected if shown is None else selected[shown[selected]]


def score_ends(study: Study, component: int) -> Floats:
    """The least and the greatest score of the rows that the axes frame."""
    framed, analysis = framed_rows(study), study.analysis
    if not isinstance(framed, slice):
        return _ends(analysis.scores(component)[framed])
    return _whitened_ends(study.fit, component) * analysis.score_factor(component)


def column_ends(study: Study, column: int) -> Floats:
    framed = framed_rows(study)
    if not isinstance(framed, slice):
        return _ends(study.fit.values[framed, column])
    return _column_ends(study.fit, column)


@cache_latest(8)
def _whitened_ends(fit: Fit, component: int) -> Floats:
    return _ends(fit.whitened.on(component))


@cache_latest(8)
def _column_ends(fit: Fit, column: int) -> Floats:
    return _ends(fit.values[:, column])


def _ends(values: Floats) -> Floats:
    return np.array([values.min(), values.max()], np.float64)


def at_most(count: int, positions: Indices) -> Indices:
    """A random sample, which is the same each time."""
    if len(positions) <= count:
        return positions
    return np.sort(np.random.default_rng(0).choice(positions, count, replace=False))


def marker_of(study: Study, position: int) -> Marker:
    colours = colouring(study)
    return colours.markers[int(colours.codes[position])]

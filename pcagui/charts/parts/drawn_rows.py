"""Which rows to draw, where drawing them all would show none."""

import numpy as np

from pcagui.charts.marks.chart import Marker
from pcagui.charts.parts.colouring import colouring
from pcagui.core.basics import Indices
from pcagui.study.study import Study


def shown_rows(study: Study) -> Indices:
    """The positions of the rows that no hidden group holds."""
    shown = colouring(study).shown
    return np.arange(len(study.fit.rows)) if shown is None else np.flatnonzero(shown)


def selected_rows(study: Study) -> Indices | None:
    """Those on show, if the selection is one that dims the other rows."""
    if len(study.view.selection) < 2:
        return None
    selected, shown = study.fit.positions(study.view.selection), colouring(study).shown
    return selected if shown is None else selected[shown[selected]]


def at_most(count: int, positions: Indices) -> Indices:
    """A random sample, which is the same each time."""
    if len(positions) <= count:
        return positions
    return np.sort(np.random.default_rng(0).choice(positions, count, replace=False))


def marker_of(study: Study, position: int) -> Marker:
    colours = colouring(study)
    return colours.markers[int(colours.codes[position])]

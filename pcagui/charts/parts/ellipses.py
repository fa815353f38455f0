"""An ellipse for each group of rows."""

import numpy as np

from pcagui.charts.marks.chart import Area, Line
from pcagui.charts.marks.palette import Ink, Tone
from pcagui.charts.parts.colouring import colouring
from pcagui.core.basics import Floats, Mask
from pcagui.core.ellipses import ellipse
from pcagui.study.study import Study
from pcagui.study.view import ELLIPSES, Ellipses
from pcagui.text.message import Message, message, plural
from pcagui.text.wording import paragraph

FEWEST_IN_ELLIPSE = 3


def group_ellipses(study: Study, x: Floats, y: Floats) -> tuple[list[Area | Line], Message | None]:
    """An ellipse for the fitted rows of each colour, and a sentence on what they are."""
    kind = study.view.ellipses
    if kind is Ellipses.NONE:
        return [], None
    groups = _coloured_groups(study)
    marks: list[Area | Line] = []
    too_small = 0
    for ink, members in groups:
        if members.sum() >= FEWEST_IN_ELLIPSE:
            points = np.column_stack([x[members], y[members]])
            xs, ys = ellipse(points, study.view.ellipse_level, of_mean=kind is Ellipses.MEAN).T
            marks += [Area(xs, ys, ink), Line(xs, ys, ink, width=1.3)]
        else:
            too_small += 1
    sentence = message("Ellipses: {kind}.", kind=ELLIPSES[kind])
    if too_small:
        lacking = plural(
            "None for {count:,} group of under {fewest} rows.",
            "None for {count:,} groups of under {fewest} rows.",
            too_small,
            fewest=FEWEST_IN_ELLIPSE,
        )
        sentence = paragraph(sentence, lacking)
    return marks, sentence


def _coloured_groups(study: Study) -> list[tuple[Ink, Mask]]:
    """The fitted rows of each label on show, or all of them if the colours are not groups."""
    colours, fitted = colouring(study), study.fit.fitted
    if colours.groups is None:
        return [(Tone.MAIN, fitted)]
    groups = []
    for place, key in enumerate(colours.legend):
        if key.group and not key.hidden:
            column, label = key.group
            if column == study.view.colour and label:
                groups.append((key.marker.ink, fitted & (colours.groups == place)))
    return groups

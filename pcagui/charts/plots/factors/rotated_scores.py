"""The rows on two rotated components."""

from dataclasses import dataclass

import numpy as np

from pcagui.charts.marks.chart import Axis, Chart, extent, origin_lines
from pcagui.charts.parts.captions import caption_of, with_share, written
from pcagui.charts.parts.colouring import framed_rows
from pcagui.charts.parts.group_outlines import group_outlines
from pcagui.charts.parts.row_marks import (
    about_names,
    row_labels,
    row_legend,
    row_marks,
    row_targets,
)
from pcagui.core.basics import Floats, Progress, block_rows, row_blocks
from pcagui.results.factors.loadings import is_oblique
from pcagui.results.rotation import Rotated, rotated_name, rotation_of
from pcagui.study.cut import ROTATIONS
from pcagui.study.study import Study
from pcagui.text.message import message
from pcagui.text.wording import percent

TITLE = message("Rotated scores")


@dataclass(frozen=True, eq=False)
class RotatedPlane:
    """The slow part of the chart, which a change of colour or selection leaves as it is."""

    rotated: Rotated
    pair: tuple[int, int]
    scores: Floats
    """Two rows: across, and up."""


def rotated_pair(study: Study) -> tuple[int, int]:
    """The view's pair may lie past the kept components, which alone are rotated."""
    return study.view.components if max(study.view.components) < study.analysis.count else (0, 1)


def rotated_plane(study: Study, progress: Progress) -> RotatedPlane:
    rotated, pair = rotation_of(study, progress), rotated_pair(study)
    study.fit.whitened.reach(count := len(rotated.turn), progress)
    whitened = study.fit.whitened.leading
    scores = np.empty((2, len(whitened)))
    for part in row_blocks(len(whitened), block_rows(count), message("Projecting"), progress):
        scores[:, part] = (whitened[part, :count] @ rotated.turn[:, pair]).T
    return RotatedPlane(rotated, pair, scores)


def rotated_scores_chart(study: Study, plane: RotatedPlane) -> Chart:
    (x, y), (across, up) = plane.scores, plane.pair
    outlines, framed = group_outlines(study, x, y), framed_rows(study)

    def axis(index: int, *values: Floats) -> Axis:
        name, share = rotated_name(index), plane.rotated.shares[index]
        part = percent(share)
        return Axis(with_share(name, share), extent(*values), None, name, part, part)

    x_axis = axis(across, x[framed], *(each.x for each in outlines.below))
    y_axis = axis(up, y[framed], *(each.y for each in outlines.below))
    assert study.plan.cut.rotation is not None
    method = ROTATIONS[study.plan.cut.rotation]
    about = message("{method}, in standard deviations.", method=method)
    correlated = message(
        "The two correlate at {correlation}.",
        correlation=written(plane.rotated.correlations[across, up], ".2f"),
    )
    return Chart(
        TITLE,
        x_axis,
        y_axis,
        [
            origin_lines(x_axis, y_axis),
            *outlines.below,
            *row_marks(study, x, y),
            *outlines.above,
            *row_labels(study, x, y),
        ],
        legend=row_legend(study),
        caption=caption_of(
            about,
            correlated if is_oblique(study) else None,
            plane.rotated.remark,
            outlines.caption,
            about_names(study),
        ),
        aspect=1,
        targets=row_targets(study, x, y, (rotated_name(across), rotated_name(up))),
        id="rotated-scores",
    )
